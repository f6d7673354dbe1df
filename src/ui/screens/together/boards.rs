//! A server's boards and its overall ranking, which follow what is played while they are open.

use std::sync::Arc;

use crate::game::level::{LoadedLevel, Pack};
use crate::game::run::Run;
use crate::game::store::{Player, TimedRun, Track};
use crate::online::database::{Live, Pending, Rank, Standing, TeamStanding};
use crate::online::{Leaderboard, ServedPack};
use crate::sim::Entry;
use crate::ui::prelude::*;
use crate::ui::screens::Play;
use crate::ui::widgets::draw_frame;

/// Enough for a hundred keys behind all the guests that a board can have.
const MOST_PLACES: u32 = 200;
const LIST_WIDTH: u16 = 28;

type Row = Item<Option<TimedRun>>;

/// Where the level of a board is found.
enum Origin {
    Pack(Arc<Pack>),
    Alone(Box<LoadedLevel>),
}

pub struct Boards {
    leaderboard: Leaderboard,
    origin: Origin,
    tracks: Vec<Track>,
    /// An index into the tracks, or `None` for the ranking.
    list: Menu<Option<usize>>,
    places: Menu<Option<TimedRun>>,
    is_on_places: bool,
    query: Query,
    /// The answer to the query, once there is one, and the rows that go under it.
    rows: Option<Vec<Row>>,
    team_rows: Vec<Row>,
    earlier_rows: Vec<Row>,
}

enum Query {
    Board(Live<Vec<Standing>>, Live<Vec<TeamStanding>>, Pending<Vec<Standing>>),
    Ranking(Live<Vec<Rank>>),
}

impl Query {
    /// For the board of one of `tracks`, or else for their ranking.
    fn new(leaderboard: &Leaderboard, tracks: &[Track], index: Option<usize>) -> Self {
        match index {
            Some(index) => Self::Board(
                leaderboard.fastest(&tracks[index], MOST_PLACES),
                leaderboard.fastest_teams(&tracks[index], MOST_PLACES),
                leaderboard.fastest_earlier(&tracks[index], tracks, MOST_PLACES),
            ),
            None => Self::Ranking(leaderboard.ranking(tracks)),
        }
    }
}

impl Boards {
    /// Those of all the server's levels, opened at the ranking.
    pub fn all(served: &ServedPack, leaderboard: &Leaderboard) -> Self {
        let (pack, mut tracks) = (served.pack(), served.tracks());
        let mut for_teams = served.playlist().team_tracks.clone();
        for_teams.retain(|track| tracks.iter().all(|known| known.key() != track.key()));
        tracks.extend(for_teams);
        Self::new(Origin::Pack(pack), tracks, leaderboard.clone())
    }

    /// That of any one level.
    pub fn of(level: LoadedLevel, leaderboard: &Leaderboard) -> Self {
        let tracks = vec![leaderboard.track(&level)];
        Self { is_on_places: true, ..Self::new(Origin::Alone(level.into()), tracks, leaderboard.clone()) }
    }

    fn new(origin: Origin, tracks: Vec<Track>, leaderboard: Leaderboard) -> Self {
        let ranking = matches!(origin, Origin::Pack(_)).then(|| Item::new(None, "Overall ranking"));
        let levels = tracks.iter().enumerate().map(|(index, track)| Item::new(Some(index), track.level()));
        let list = Menu::new(ranking.into_iter().chain(levels));
        let query = Query::new(&leaderboard, &tracks, list.current().copied().flatten());
        let (places, rows, team_rows, earlier_rows) = (Menu::new([]), None, Vec::new(), Vec::new());
        Self { leaderboard, origin, tracks, list, places, is_on_places: false, query, rows, team_rows, earlier_rows }
    }

    fn track(&self) -> Option<usize> {
        self.list.current().copied().flatten()
    }

    fn take_rows(&mut self, context: &mut Context) -> Option<Vec<Row>> {
        let viewer = &self.leaderboard.player;
        let row = |place: u32, player: &Player, lap| {
            Item::new(lap, format!("{place:>2} {player}{}", if player.is(viewer) { " (you)" } else { "" }))
        };
        Some(match &mut self.query {
            Query::Board(board, ..) => (context.answer(board.take())?.into_iter())
                .map(|it| row(it.place, &it.player, Some(it.lap.clone())).value(stopwatch(it.lap.ticks)))
                .collect(),
            Query::Ranking(ranking) => (0..)
                .zip(context.answer(ranking.take())?)
                .filter(|(index, rank)| *index < MOST_PLACES || rank.player.is(viewer))
                .map(|(_, it)| row(it.place, &it.player, None).value(format!("{:>4} {:>7}", it.points, it.records)))
                .collect(),
        })
    }

    fn take_team_rows(&mut self, context: &mut Context) -> Option<Vec<Row>> {
        let Query::Board(_, teams, _) = &mut self.query else { return None };
        let teams = context.answer(teams.take())?;
        let heading = (!teams.is_empty()).then(|| Item::new(None, "Teams in co-op").dimmed(true));
        let row = |TeamStanding { place, players, ticks }| {
            let names = Vec::from_iter(players.iter().map(Player::to_string)).join(", ");
            Item::new(None, format!("{place:>2} {names}")).value(stopwatch(ticks))
        };
        Some(heading.into_iter().chain(teams.into_iter().map(row)).collect())
    }

    /// Their runs do not fit the level as it is, so they cannot be watched.
    fn take_earlier_rows(&mut self, context: &mut Context) -> Option<Vec<Row>> {
        let Query::Board(.., earlier) = &self.query else { return None };
        let earlier = context.answer(earlier.take())?;
        let heading = (!earlier.is_empty()).then(|| Item::new(None, "On an earlier version"));
        let row =
            |it: Standing| Item::new(None, format!("{:>2} {}", it.place, it.player)).value(stopwatch(it.lap.ticks));
        Some(heading.into_iter().chain(earlier.into_iter().map(row)).map(|row| row.dimmed(true)).collect())
    }

    fn watch(&self, lap: &TimedRun, context: &mut Context) -> Result<Play, String> {
        let index = self.track().ok_or("There is no run to watch.")?;
        let level = match &self.origin {
            Origin::Alone(level) => Some(LoadedLevel::clone(level)),
            Origin::Pack(pack) => {
                pack.levels.get(index).and_then(|level| context.library.shared.level(pack, level).ok())
            }
        };
        let level = level.filter(|level| self.leaderboard.track(level).key() == self.tracks[index].key());
        let level = level.ok_or("That level has changed since the boards were opened.")?;
        let inputs = lap.inputs().ok_or("That run was too long to keep.")?;
        let start = context.library.shared.world(&level, &self.leaderboard.rules);
        let run = Run { ending: None, ..Run::record(&level, Entry::default(), inputs, &start) };
        Ok(Play::replay(run, level, context))
    }
}

impl Screen for Boards {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        let Some(nav) = Nav::of(event) else { return Transition::Stay };
        let has_list = matches!(self.origin, Origin::Pack(_));
        match (nav, self.is_on_places) {
            (Nav::Back | Nav::Left, true) if has_list => self.is_on_places = false,
            (Nav::Back, _) => return Transition::Close,
            (Nav::Confirm | Nav::Right, false) => {
                self.is_on_places = self.rows.is_none() || self.places.current().is_some()
            }
            (_, false) => {
                self.list.navigate(nav);
                (self.places, self.rows, self.team_rows) = (Menu::new([]), None, Vec::new());
                self.earlier_rows.clear();
                self.query = Query::new(&self.leaderboard, &self.tracks, self.track());
            }
            (_, true) => match self.places.navigate(nav).cloned().flatten().map(|lap| self.watch(&lap, context)) {
                Some(Ok(replay)) => return Transition::push(replay),
                Some(Err(reason)) => context.notices.warn(reason),
                None => {}
            },
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.rows = self.take_rows(context).or(self.rows.take());
        if let Some(rows) = self.take_team_rows(context) {
            self.team_rows = rows;
        }
        if let Some(rows) = self.take_earlier_rows(context) {
            self.earlier_rows = rows;
        }
        if let Some(rows) = &self.rows {
            self.places.set_items(rows.iter().chain(&self.team_rows).chain(&self.earlier_rows).cloned());
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        MenuBackdrop::new(Look::default()).draw(context, buffer);
        let enter = match (self.is_on_places, self.places.current()) {
            (true, Some(Some(_))) => Some(("Enter", "watch this run")),
            (true, _) => None,
            (false, _) => Some(("Enter", "open")),
        };
        let keys = Vec::from_iter(enter.into_iter().chain([("Esc", "back")]));
        let inner = draw_frame("Boards", &keys, Size::new(80, 30), &styles, buffer);

        let list_width = match (inner.width >= 66, self.is_on_places) {
            (true, _) => LIST_WIDTH,
            (false, true) => 0,
            (false, false) => inner.width,
        };
        let [list, board] = Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)]).areas(inner);
        let [heading, places] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(board);
        // Only the side that has the keys shows a cursor in full.
        let resting = Styles { selected: styles.accent, ..styles };
        let (list_styles, places_styles) = if self.is_on_places { (resting, styles) } else { (styles, resting) };
        self.list.draw(&list_styles, list, buffer);
        self.places.draw(&places_styles, places, buffer);
        let (name, columns) =
            self.track().map_or(("Overall ranking", "points records  "), |index| (self.tracks[index].level(), ""));
        Line::styled(format!("  {name}"), styles.title).render(heading, buffer);
        Line::styled(columns, styles.dim).right_aligned().render(heading, buffer);
        if self.rows.is_some() && self.places.current().is_none() {
            let nobody =
                if self.track().is_some() { "  No times yet." } else { "  No player with a key has a time yet." };
            Line::styled(nobody, styles.dim).render(places, buffer);
        }
    }
}
