//! The world map: a pack's levels, a world at a time, with all that has been found in them.

mod landscape;
mod legends;
mod overview;
mod wind;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use landscape::{Hop, Landscape};
use overview::{PackOverview, Record, Share, Totals};
use wind::Wind;

use crate::game::level::{Medals, Pack};
use crate::game::matches::TICK;
use crate::render::{Scale, Viewport};
use crate::support::printable;
use crate::ui::prelude::*;
use crate::ui::screens::{Lock, NextScreen, PackPosition, Playthrough};

const HOP_TIME: Duration = Duration::from_millis(240);
/// The hop on from a level that has just been cleared is one to watch.
const ARRIVAL_TIME: Duration = Duration::from_millis(600);

pub struct WorldMap {
    overview: PackOverview,
    records: Vec<Record>,
    worlds: Vec<Range<usize>>,
    /// The game that is under way.
    saved: Option<Playthrough>,
    chosen: usize,
    hopping: Option<Hopping>,
    /// In a pack that has jars.
    wind: Option<Wind>,
    has_kept_medals: bool,
}

struct Hopping {
    from: usize,
    began: Duration,
    lasts: Duration,
    next_frame: Duration,
}

impl WorldMap {
    /// Whether a pack's levels are grouped into worlds, or hide any behind gems or secret exits.
    pub fn suits(pack: &Pack) -> bool {
        pack.levels.iter().any(|level| !level.world.is_empty() || level.is_extra())
    }

    /// `pack` must be one that a map [suits](Self::suits).
    pub fn new(pack: &Arc<Pack>, context: &Context) -> Self {
        let overview = PackOverview::new(pack, context);
        let (records, saved) = (overview.records(context), Playthrough::saved(pack, context));
        let first_uncleared = records.iter().position(|record| record.lock.is_none() && !record.is_cleared);
        let chosen = saved.as_ref().map(|playthrough| playthrough.position.index).or(first_uncleared).unwrap_or(0);
        let (worlds, wind) = (overview.worlds(), wind_of(&records, context));
        Self { worlds, overview, records, saved, chosen, hopping: None, wind, has_kept_medals: false }
    }

    /// For a game that has just passed the level at `left`.
    pub fn after(left: &PackPosition, context: &Context) -> Self {
        let mut map = Self::new(&left.pack, context);
        map.go_on_from(left.index, true, context.now);
        map
    }

    /// Hops from a level that has just been passed to the one to play next. Its jar's wind rises meanwhile.
    fn go_on_from(&mut self, left: usize, has_game_moved: bool, now: Duration) {
        let is_new = |&index: &usize| self.records[index].lock.is_none() && !self.records[index].is_cleared;
        let secret = self.overview.positions[left].secret().map(|secret| secret.index).filter(is_new);
        let (game, later) = (self.game_level(), (left + 1..self.records.len()).find(is_new));
        let next = secret.or(game.filter(|_| has_game_moved)).or(later).or(game);
        self.chosen = left;
        self.go_to(next.unwrap_or(left), now);
        self.hopping.iter_mut().for_each(|hopping| hopping.lasts = ARRIVAL_TIME);

        let jars = Totals::of(&self.records).jars;
        let before = Share { found: jars.found - usize::from(self.records[left].jar == Some(true)), ..jars };
        self.wind = before.fraction().zip(jars.fraction()).map(|(before, strength)| {
            let mut wind = Wind::new(before, now);
            wind.rise_to(strength);
            wind
        });
    }

    /// The level that the game under way has come to.
    fn game_level(&self) -> Option<usize> {
        self.saved.as_ref().map(|playthrough| playthrough.position.index)
    }

    /// Which world the chosen level is in.
    fn world_number(&self) -> usize {
        self.worlds.partition_point(|world| world.end <= self.chosen)
    }

    fn world(&self) -> Range<usize> {
        self.worlds[self.world_number()].clone()
    }

    fn go_to(&mut self, index: usize, now: Duration) {
        if index != self.chosen && index < self.records.len() {
            let hop = Hopping { from: self.chosen, began: now, lasts: HOP_TIME, next_frame: now + TICK };
            self.hopping = self.world().contains(&index).then_some(hop);
            self.chosen = index;
        }
    }

    fn turn_page(&mut self, by: isize, now: Duration) {
        if let Some(world) = self.world_number().checked_add_signed(by).and_then(|number| self.worlds.get(number)) {
            self.go_to(world.start, now);
        }
    }

    fn game_here(&self) -> Option<&Playthrough> {
        self.saved.as_ref().filter(|playthrough| playthrough.position.index == self.chosen)
    }

    /// The level that the game has come to goes on with that game. Any other is a time trial, which leads back here
    /// when it is first cleared.
    fn play(&mut self, context: &mut Context) -> Transition {
        let (position, record) = (self.overview.positions[self.chosen].clone(), &self.records[self.chosen]);
        if let Some(playthrough) = self.game_here() {
            return playthrough.clone().over_map().next_screen().push(context);
        }
        if record.lock.is_some() {
            return Transition::Stay;
        }
        let is_newcomer = self.saved.is_none() && !record.is_cleared;
        match Playthrough::new(&position.pack, context)
            .filter(|playthrough| is_newcomer && playthrough.position.index == position.index)
        {
            Some(playthrough) => playthrough.over_map().begin(context).push(context),
            None => position.trial((!record.is_cleared).then(NextScreen::back)).push(context),
        }
    }

    fn draw_heading(&self, context: &Context, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        let position = &self.overview.positions[self.chosen];
        let name = position.world_name().unwrap_or(&position.pack.title);
        let title = match self.worlds.len() {
            1 => format!(" {name}"),
            count => format!(" World {} of {count}: {name}", self.world_number() + 1),
        };
        let best_game =
            position.progress(context).and_then(|progress| match progress.best_game(&position.pack.edition) {
                Some(ticks) => Some(("Best game", ticks)),
                None => Some(("Earlier game", progress.best_game_in_any_edition()?)),
            });
        let completion = legends::completion(&self.records, best_game, styles);
        let charts = (0..self.records.len()).filter_map(|index| self.overview.chart(index));
        let has_medals = charts.map(|chart| chart.medals).any(|medals| medals != Medals::default());

        let [first, second] = Layout::vertical([Constraint::Length(1); 2]).areas(area);
        let columns = [Constraint::Fill(1), Constraint::Length(completion.width() as u16)];
        let [left, right] = Layout::horizontal(columns).areas(first);
        Line::styled(title, styles.title).render(left, buffer);
        completion.render(right, buffer);
        legends::totals(&self.records, has_medals, styles).render(second, buffer);
    }

    fn draw_world(&self, context: &Context, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        let world = self.world();
        let to = self.chosen - world.start;
        let hop = self.hopping.as_ref().map_or(Hop { from: to, to, share: 1.0 }, |hopping| {
            let share = context.now.saturating_sub(hopping.began).div_duration_f64(hopping.lasts).min(1.0);
            Hop { from: hopping.from - world.start, to, share }
        });
        let look =
            world.clone().find_map(|index| self.overview.chart(index)).map_or(Look::default(), |chart| chart.look);
        let (positions, records) = (&self.overview.positions[world.clone()], &self.records[world.clone()]);
        let landscape = Landscape::new(
            positions,
            records,
            look,
            hop,
            self.wind.as_ref(),
            Scale::fitting(context.medium(), buffer.area),
            area,
        );
        landscape.draw(context, buffer);
        for (place, index) in world.enumerate() {
            if let Some(top) = landscape.face(place) {
                let text = legends::plaque(index + 1, &self.records[index], index == self.chosen, styles);
                legends::draw_plaque(text, top, styles, area, buffer);
            }
        }
    }

    fn draw_details(&self, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        let (record, chart) = (&self.records[self.chosen], self.overview.chart(self.chosen));
        let name = match (record.lock, chart) {
            (Some(Lock::Secret), _) => Lock::SECRET_NAME,
            (_, Some(chart)) => &chart.name,
            (_, None) => &self.overview.positions[self.chosen].listing().file,
        };
        let text = match record.lock {
            Some(lock) => Text::styled(lock.explanation(), styles.dim),
            None => legends::details(record, chart.map_or(Medals::default(), |chart| chart.medals), styles),
        };
        let enter = if self.game_here().is_some() { Some("continue") } else { record.lock.is_none().then_some("play") };
        let mut keys = Vec::from_iter(enter.map(|what| ("Enter", what)));
        keys.push((styles.symbol("←→", "Left/Right"), "level"));
        keys.extend((self.worlds.len() > 1).then_some((styles.symbol("↑↓", "Up/Down"), "world")));
        keys.push(("Esc", "back"));
        let title = Line::from(format!(" {} ", printable(name))).centered();
        let block = styles.block().title_top(title).title_bottom(hints(&keys, styles).centered());
        Paragraph::new(text).centered().block(block).render(area, buffer);
    }
}

fn wind_of(records: &[Record], context: &Context) -> Option<Wind> {
    Some(Wind::new(Totals::of(records).jars.fraction()?, context.now))
}

impl Screen for WorldMap {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        self.wind.iter_mut().for_each(|wind| wind.keep_blowing(context.now));
        match Nav::of(event) {
            Some(Nav::Left) => self.go_to(self.chosen.saturating_sub(1), context.now),
            Some(Nav::Right) => self.go_to(self.chosen + 1, context.now),
            Some(Nav::Up | Nav::PageUp) => self.turn_page(-1, context.now),
            Some(Nav::Down | Nav::PageDown) => self.turn_page(1, context.now),
            Some(Nav::Confirm) => return self.play(context),
            Some(Nav::Back) => return Transition::Close,
            None => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.overview.catch_up() {
            self.records = self.overview.records(context);
            (self.wind, self.has_kept_medals) = (wind_of(&self.records, context), false);
        }
        if !std::mem::replace(&mut self.has_kept_medals, true) {
            self.overview.keep_medals(context);
        }
        self.wind.iter_mut().for_each(|wind| wind.advance(context.now, context.render_options().decoration));
        if let Some(hopping) = self.hopping.as_mut().filter(|hopping| hopping.next_frame <= context.now) {
            hopping.next_frame = context.now + TICK;
            self.hopping.take_if(|hopping| hopping.began + hopping.lasts <= context.now);
        }
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        let hop = self.hopping.as_ref().map(|hopping| hopping.next_frame);
        hop.into_iter().chain(self.wind.as_ref().and_then(Wind::next_frame)).min()
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        buffer.set_style(buffer.area, styles.panel);
        let area = Viewport::for_play(buffer.area, context.medium()).area;
        let rows = [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(4)];
        let [heading, world, details] = Layout::vertical(rows).areas(area);
        self.draw_heading(context, &styles, heading, buffer);
        self.draw_world(context, &styles, world, buffer);
        self.draw_details(&styles, details, buffer);
    }

    /// Stays on a level that was tried, and goes on from one that was passed.
    fn uncovered(&mut self, context: &mut Context) {
        let (tried, was_cleared, game_before) = (self.chosen, self.records[self.chosen].is_cleared, self.game_level());
        *self = Self::new(&self.overview.positions[0].pack, context);
        self.chosen = tried;
        let has_game_moved = self.game_level() != game_before && self.game_here().is_none();
        if has_game_moved || self.records[tried].is_cleared && !was_cleared {
            self.go_on_from(tried, has_game_moved, context.now);
        }
    }
}
