//! Running a race: a match of one's own, under the race's clock, which tells the room how far it is.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::places::Places;
use crate::game::matches::{Match, MatchTick};
use crate::online::{RaceProgress, RaceState, Racer, Round, RoundResults, Seat};
use crate::render::Hud;
use crate::sim::{Entry, Outcome};
use crate::ui::prelude::*;
use crate::ui::screens::{GameMode, ModeOptions, Play};
use crate::ui::widgets::next_clock_check;

/// How long a racer who is done still sees their own hero.
const LINGER: Duration = Duration::from_secs(1);

pub struct Race {
    seat: Rc<Seat>,
    /// As it was last seen.
    race: RaceState,
    /// When the latest tick was due.
    due: Duration,
    now: Duration,
    /// From where they last had a footing.
    way_left: u32,
    places: Places,
    closes_at: Option<Duration>,
}

impl Race {
    /// `None` unless the player is still running in a race.
    pub fn play(seat: &Rc<Seat>, context: &mut Context) -> Option<Play> {
        let race = match &seat.room.state().round {
            Some(Round::Race(race)) if race.racer(&seat.member).is_some_and(Racer::is_running) => race.clone(),
            _ => return None,
        };
        let entry = race.racer(&seat.member)?.checkpoint;
        let game = Match::new(race.room_level.level.clone(), &race.room_level.start, entry);
        let sender = seat.line_up(&race, &game);
        race.room_level.distance_to_go();
        let (places, closes_at, due) = Default::default();
        let mode = Self { seat: seat.clone(), race, due, now: context.now, way_left: u32::MAX, places, closes_at };
        Some(Play::new(game, None, mode, context).seen_as(sender))
    }

    /// `None` once the room has gone on to another.
    fn latest(&self) -> Option<RaceState> {
        let state = self.seat.room.state();
        let race = match (&state.round, state.results.as_deref()) {
            (Some(Round::Race(race)), _) | (None, Some(RoundResults::Race(race))) => race,
            _ => return None,
        };
        Arc::ptr_eq(&race.room_level, &self.race.room_level).then(|| race.clone())
    }
}

impl GameMode for Race {
    fn options(&self) -> ModeOptions {
        ModeOptions {
            is_race: true,
            starts_at: Some(self.race.starts_at),
            pause_note: Some("The clock runs on."),
            restart_label: "Go back to the start",
            quit_label: "Give up the race",
            ..ModeOptions::IN_A_ROOM
        }
    }

    fn advance(&mut self, context: &mut Context) -> ControlFlow<()> {
        self.seat.room.advance(context.now);
        let Some(race) = self.latest() else { return ControlFlow::Break(()) };
        (self.race, self.now) = (race, context.now);
        let Some(racer) = self.race.racer(&self.seat.member).filter(|_| self.seat.lost().is_none()) else {
            return ControlFlow::Break(());
        };
        if !racer.is_running() {
            self.closes_at.get_or_insert(context.now + LINGER);
        }
        if self.closes_at.is_some_and(|at| at <= context.now) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn next_wake(&self, now: Duration) -> Option<Duration> {
        Some(next_clock_check(now))
    }

    fn tick_is_due(&mut self, at: Duration) {
        self.due = at;
    }

    fn follow(&mut self, game: &Match, tick: &MatchTick, _: &mut Context) {
        self.way_left = self.race.room_level.distance_to_go().way_left(game.world()).unwrap_or(self.way_left);
        let progress = match (tick.ended, game.world().outcome()) {
            (Some(Outcome::Won), _) => RaceProgress::Finished,
            (_, Outcome::Won) => return,
            _ => RaceProgress::Running(self.way_left),
        };
        self.seat.report(&self.race, game, progress, self.due);
    }

    fn restart(&mut self, _: &Match, _: &mut Context) -> Option<Entry> {
        self.closes_at.is_none().then(Entry::default)
    }

    fn quit(&mut self, _: &Match, _: &mut Context) -> Transition {
        self.seat.leave_round();
        Transition::Close
    }

    fn amend_hud(&self, _: &Match, hud: &mut Hud) {
        let done = self.race.racer(&self.seat.member).filter(|racer| !racer.is_running());
        (hud.clock, hud.is_running) = (Some(done.map_or(self.race.clock(self.now), |racer| racer.ticks)), true);
    }

    fn draw_strip(&mut self, _: &Match, context: &Context, surface: &mut dyn Surface) {
        self.places.draw(&self.race, &self.seat.member, context, surface);
    }
}
