//! The world map: a pack's levels, a world at a time, with all that has been found in them.

mod landscape;
mod legends;
mod overview;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use landscape::{Hop, Landscape};
use overview::{PackOverview, Record};

use crate::game::level::{Medals, Pack};
use crate::game::matches::TICK;
use crate::render::{Scale, Viewport};
use crate::support::printable;
use crate::ui::prelude::*;
use crate::ui::screens::{Lock, Playthrough};

const HOP_TIME: Duration = Duration::from_millis(240);

pub struct WorldMap {
    overview: PackOverview,
    records: Vec<Record>,
    worlds: Vec<Range<usize>>,
    /// The game that is under way.
    saved: Option<Playthrough>,
    chosen: usize,
    hopping: Option<Hopping>,
}

struct Hopping {
    from: usize,
    began: Duration,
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
        Self { worlds: overview.worlds(), overview, records, saved, chosen, hopping: None }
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
            let hop = Hopping { from: self.chosen, began: now, next_frame: now + TICK };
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

    /// The level that the game has come to goes on with that game. Any other is a time trial.
    fn play(&mut self, context: &mut Context) -> Transition {
        let (position, record) = (self.overview.positions[self.chosen].clone(), &self.records[self.chosen]);
        if let Some(playthrough) = self.game_here() {
            return playthrough.clone().next_screen().push(context);
        }
        if record.lock.is_some() {
            return Transition::Stay;
        }
        let is_newcomer = self.saved.is_none() && !record.is_cleared;
        match Playthrough::new(&position.pack, context)
            .filter(|playthrough| is_newcomer && playthrough.position.index == position.index)
        {
            Some(playthrough) => playthrough.begin(context).push(context),
            None => position.trial(None).push(context),
        }
    }

    fn draw_heading(&self, context: &Context, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        let position = &self.overview.positions[self.chosen];
        let name = position.world_name().unwrap_or(&position.pack.title);
        let title = match self.worlds.len() {
            1 => format!(" {name}"),
            count => format!(" World {} of {count}: {name}", self.world_number() + 1),
        };
        let best_game = position.progress(context).and_then(|progress| progress.best_ticks);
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
            let share = context.now.saturating_sub(hopping.began).div_duration_f64(HOP_TIME).min(1.0);
            Hop { from: hopping.from - world.start, to, share }
        });
        let look =
            world.clone().find_map(|index| self.overview.chart(index)).map_or(Look::default(), |chart| chart.look);
        let (positions, records) = (&self.overview.positions[world.clone()], &self.records[world.clone()]);
        let landscape =
            Landscape::new(positions, records, look, hop, Scale::fitting(context.painter(), buffer.area), area);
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

impl Screen for WorldMap {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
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
        }
        if let Some(hopping) = self.hopping.as_mut().filter(|hopping| hopping.next_frame <= context.now) {
            hopping.next_frame = context.now + TICK;
            self.hopping.take_if(|hopping| hopping.began + HOP_TIME <= context.now);
        }
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        self.hopping.as_ref().map(|hopping| hopping.next_frame)
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        buffer.set_style(buffer.area, styles.panel);
        let area = Viewport::for_play(buffer.area, context.painter()).area;
        let rows = [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(4)];
        let [heading, world, details] = Layout::vertical(rows).areas(area);
        self.draw_heading(context, &styles, heading, buffer);
        self.draw_world(context, &styles, world, buffer);
        self.draw_details(&styles, details, buffer);
    }

    /// Stays on a level that was tried, and follows a game that has gone on.
    fn uncovered(&mut self, context: &mut Context) {
        let tried = self.game_here().is_none().then_some(self.chosen);
        *self = Self::new(&self.overview.positions[0].pack, context);
        self.chosen = tried.unwrap_or(self.chosen);
    }
}
