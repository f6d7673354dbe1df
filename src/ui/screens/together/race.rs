//! Running a race: the play screen, held back for the countdown, with the places under it.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::Event;

use super::signs::{Places, draw_countdown, next_glance};
use crate::game::matches::{Match, Turn};
use crate::game::sound::Cue;
use crate::online::{Going, Heat, Racer, Round, RoundResults, Seat};
use crate::platform::terminal::Surface;
use crate::render::Hud;
use crate::sim::{Entry, Outcome};
use crate::ui::screens::{Play, Purpose, Terms};
use crate::ui::{Context, Screen, Transition};

/// How long a racer who is done still sees their own hero.
const LINGER: Duration = Duration::from_secs(1);

pub struct Race {
    seat: Rc<Seat>,
    /// As it was last seen.
    heat: Heat,
    play: Play,
    places: Places,
    now: Duration,
    closes_at: Option<Duration>,
}

/// Counts a racer's ticks, through deaths and restarts, and tells the room.
struct Racing {
    seat: Rc<Seat>,
    heat: Heat,
    ticks: u32,
    /// From where they last had a footing.
    way_left: u32,
}

impl Purpose for Racing {
    fn terms(&self) -> Terms {
        Terms {
            counts: false,
            is_live: false,
            allows_steps: false,
            guards_restart: true,
            restart_label: "Go back to the start",
            quit_label: "Give up the race",
            ..Terms::TIME_TRIAL
        }
    }

    fn follow(&mut self, game: &Match, turn: &Turn, context: &mut Context) {
        self.way_left = self.heat.fixture.compass().way_left(game.world()).unwrap_or(self.way_left);
        let going = match (turn.ended, game.world().outcome()) {
            (Some(Outcome::Won), _) => Going::Finished,
            (_, Outcome::Won) => return,
            _ => Going::Running(self.way_left),
        };
        self.ticks += 1;
        self.seat.report(&self.heat, self.ticks, going, context.now);
    }

    fn amend_hud(&self, _: &Match, hud: &mut Hud) {
        hud.clock = Some(self.ticks);
    }
}

impl Race {
    pub fn new(seat: &Rc<Seat>, heat: Heat, context: &mut Context) -> Self {
        let game = Match::new(heat.fixture.level.clone(), &heat.fixture.start, Entry::default());
        let performer = seat.line_up(&heat, &game);
        heat.fixture.compass();
        let racing = Racing { seat: seat.clone(), heat: heat.clone(), ticks: 0, way_left: u32::MAX };
        let play = Play::new(game, None, racing, context).seen_as(performer);
        Self { seat: seat.clone(), heat, play, places: Places::default(), now: context.now, closes_at: None }
    }

    /// `None` once the room has gone on to another.
    fn latest_heat(&self) -> Option<Heat> {
        let state = self.seat.room.state();
        let heat = match (&state.round, state.results.as_deref()) {
            (Some(Round::Race(heat)), _) | (None, Some(RoundResults::Race(heat))) => heat,
            _ => return None,
        };
        Arc::ptr_eq(&heat.fixture, &self.heat.fixture).then(|| heat.clone())
    }
}

impl Screen for Race {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if self.closes_at.is_some() { Transition::Stay } else { self.play.handle(event, context) }
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.now < self.heat.starts_at && self.heat.starts_at <= context.now {
            context.play(Cue::Go);
        }
        self.now = context.now;
        if self.now >= self.heat.starts_at {
            let _ = self.play.advance(context);
        }
        let Some(heat) = self.latest_heat() else { return Transition::Close };
        self.heat = heat;
        if !self.heat.racer(&self.seat.member).is_some_and(Racer::is_running) {
            self.closes_at.get_or_insert(self.now + LINGER);
        }
        if self.closes_at.is_some_and(|at| at <= self.now) { Transition::Close } else { Transition::Stay }
    }

    fn next_wake(&self) -> Option<Duration> {
        let glance = next_glance(self.now);
        if self.now < self.heat.starts_at {
            return Some(glance.min(self.heat.starts_at));
        }
        self.play.next_wake().or(Some(glance))
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let styles = context.styles();
        self.play.draw(context, surface);
        self.places.draw(&self.heat, &self.seat.member, &styles, surface);
        draw_countdown(self.heat.starts_at, context.now, &styles, surface);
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
