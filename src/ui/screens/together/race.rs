//! Running a race: the play screen, held back for the countdown, with the places under it.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::Event;

use super::signs::{Places, draw_countdown, next_glance};
use crate::game::matches::{Match, MatchTick};
use crate::game::sound::Cue;
use crate::online::{RaceProgress, RaceState, Racer, Round, RoundResults, Seat};
use crate::platform::terminal::Surface;
use crate::render::Hud;
use crate::sim::{Entry, Outcome};
use crate::ui::screens::{GameMode, ModeOptions, Play};
use crate::ui::{Context, Screen, Transition};

/// How long a racer who is done still sees their own hero.
const LINGER: Duration = Duration::from_secs(1);

pub struct Race {
    seat: Rc<Seat>,
    /// As it was last seen.
    race: RaceState,
    play: Play,
    places: Places,
    now: Duration,
    closes_at: Option<Duration>,
}

/// Counts a racer's ticks, through deaths and restarts, and tells the room.
struct Racing {
    seat: Rc<Seat>,
    race: RaceState,
    ticks: u32,
    /// From where they last had a footing.
    way_left: u32,
}

impl GameMode for Racing {
    fn options(&self) -> ModeOptions {
        ModeOptions {
            counts: false,
            is_live: false,
            allows_steps: false,
            guards_restart: true,
            restart_label: "Go back to the start",
            quit_label: "Give up the race",
            ..ModeOptions::TIME_TRIAL
        }
    }

    fn follow(&mut self, game: &Match, turn: &MatchTick, context: &mut Context) {
        self.way_left = self.race.room_level.distance_to_go().way_left(game.world()).unwrap_or(self.way_left);
        let progress = match (turn.ended, game.world().outcome()) {
            (Some(Outcome::Won), _) => RaceProgress::Finished,
            (_, Outcome::Won) => return,
            _ => RaceProgress::Running(self.way_left),
        };
        self.ticks += 1;
        self.seat.report(&self.race, self.ticks, progress, context.now);
    }

    fn amend_hud(&self, _: &Match, hud: &mut Hud) {
        hud.clock = Some(self.ticks);
    }
}

impl Race {
    pub fn new(seat: &Rc<Seat>, race: RaceState, context: &mut Context) -> Self {
        let game = Match::new(race.room_level.level.clone(), &race.room_level.start, Entry::default());
        let sender = seat.line_up(&race, &game);
        race.room_level.distance_to_go();
        let racing = Racing { seat: seat.clone(), race: race.clone(), ticks: 0, way_left: u32::MAX };
        let play = Play::new(game, None, racing, context).seen_as(sender);
        Self { seat: seat.clone(), race, play, places: Places::default(), now: context.now, closes_at: None }
    }

    /// `None` once the room has gone on to another.
    fn latest_race(&self) -> Option<RaceState> {
        let state = self.seat.room.state();
        let race = match (&state.round, state.results.as_deref()) {
            (Some(Round::Race(race)), _) | (None, Some(RoundResults::Race(race))) => race,
            _ => return None,
        };
        Arc::ptr_eq(&race.room_level, &self.race.room_level).then(|| race.clone())
    }
}

impl Screen for Race {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if self.closes_at.is_some() { Transition::Stay } else { self.play.handle(event, context) }
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.now < self.race.starts_at && self.race.starts_at <= context.now {
            context.play(Cue::Go);
        }
        self.now = context.now;
        if self.now >= self.race.starts_at {
            let _ = self.play.advance(context);
        }
        let Some(race) = self.latest_race() else { return Transition::Close };
        self.race = race;
        if !self.race.racer(&self.seat.member).is_some_and(Racer::is_running) {
            self.closes_at.get_or_insert(self.now + LINGER);
        }
        if self.closes_at.is_some_and(|at| at <= self.now) { Transition::Close } else { Transition::Stay }
    }

    fn next_wake(&self) -> Option<Duration> {
        let glance = next_glance(self.now);
        if self.now < self.race.starts_at {
            return Some(glance.min(self.race.starts_at));
        }
        self.play.next_wake().or(Some(glance))
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let styles = context.styles();
        self.play.draw(context, surface);
        self.places.draw(&self.race, &self.seat.member, &styles, surface);
        draw_countdown(self.race.starts_at, context.now, &styles, surface);
    }

    fn music(&self) -> Option<&str> {
        self.play.music()
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.play.uncovered(context);
    }

    fn pause(&mut self, context: &mut Context) {
        self.play.pause(context);
    }
}
