//! What a hero does once the player has no control: tumble away, step out, or take the flag down and wave.

use super::Mode;
use crate::sim::hero::{Form, Hero, HeroState, Timers};
use crate::sim::mover::{Body, Mover};
use crate::sim::terrain::Terrain;
use crate::sim::{Motion, Sides, TICK, TICKS_PER_SECOND, Vec2};

/// How fast the hero, and the flag with them, slide down the pole, in tiles/s.
pub const POLE_SPEED: f64 = 7.0;

// A dead hero's last hop, in tiles/s and tiles/s².
const HOP_SPEED: f64 = 12.0;
const GRAVITY: f64 = 30.0;
const FASTEST_FALL: f64 = 15.0;

/// How long a fallen hero waits before coming back beside a friend.
const COMEBACK_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Struck,
    Tumbling,
    Away,
    Sliding { pole_foot: Vec2 },
    Waving,
}

impl Hero {
    pub fn is_alive(&self) -> bool {
        !matches!(self.mode, Mode::Ending(Ending::Struck | Ending::Tumbling | Ending::Away))
    }

    /// Whether they are out of the world, and not to be drawn.
    pub fn is_away(&self) -> bool {
        self.mode == Mode::Ending(Ending::Away)
    }

    pub(in crate::sim::hero) fn is_in_control(&self) -> bool {
        !matches!(self.mode, Mode::Ending(_))
    }

    pub(in crate::sim) fn die(&mut self) {
        self.begin_ending(Ending::Struck, HeroState::Dead);
        self.body.velocity = Vec2::ZERO;
        self.timers.comeback = COMEBACK_TICKS;
        self.damage = 0;
    }

    /// Leaving is no way to undo a death: a hero who had died still waits, and still comes back small.
    pub(in crate::sim) fn step_out(&mut self) {
        let (form, comeback) = (self.form_to_come_back_in(), self.timers.comeback);
        self.begin_ending(Ending::Away, HeroState::Idle);
        (self.form, self.timers.comeback, self.wake_zone) = (form, comeback, None);
    }

    pub(in crate::sim) fn come_back(&mut self, body: Body, terrain: &Terrain) {
        let Self { facing, held, damage, .. } = *self;
        *self = Self { body, facing, held, damage, form: self.form_to_come_back_in(), ..Self::default() };
        self.settle(terrain);
    }

    /// Whether they go where a friend goes, and touch nothing.
    pub(in crate::sim) fn is_carried(&self) -> bool {
        self.carried_for.is_some()
    }

    /// Takes a friend's place, speed and hold on a ladder.
    pub(in crate::sim) fn keep_up_with(&mut self, friend: &Hero, terrain: &Terrain) {
        (self.body, self.facing, self.state) = (friend.body, friend.facing, friend.state);
        self.mode = if friend.is_climbing() { Mode::Ladder } else { Mode::OnFoot };
        self.settle(terrain);
    }

    fn form_to_come_back_in(&self) -> Form {
        if self.is_alive() || self.is_away() { self.form } else { Form::Small }
    }

    pub(in crate::sim) fn catch_pole(&mut self, pole_foot: Vec2) {
        self.begin_ending(Ending::Sliding { pole_foot }, HeroState::Climb);
    }

    fn begin_ending(&mut self, ending: Ending, state: HeroState) {
        self.mode = Mode::Ending(ending);
        self.state = state;
        self.timers = Timers::default();
        self.carried_for = None;
    }

    /// One tick of the ending. A hero who has none stays as they are.
    pub(in crate::sim) fn play_out(&mut self, terrain: &Terrain) -> Motion {
        let depth = f64::from(terrain.course.level.size.height);
        // No last hop for one who is already out of sight.
        if self.mode == Mode::Ending(Ending::Struck) && self.hitbox().y < depth {
            self.mode = Mode::Ending(Ending::Tumbling);
            self.body.velocity.y = -HOP_SPEED;
        }
        match self.mode {
            Mode::Ending(Ending::Struck | Ending::Tumbling) if self.hitbox().y < depth + 2.0 => {
                self.body.hitbox.y += self.body.fall(GRAVITY, FASTEST_FALL);
            }
            Mode::Ending(Ending::Sliding { pole_foot }) => self.slide_down(terrain, pole_foot),
            _ => {}
        }
        Motion::at_rest(self.hitbox(), Sides::empty())
    }

    fn slide_down(&mut self, terrain: &Terrain, pole_foot: Vec2) {
        // To one side of the pole, but within its column, where the way down is clear.
        let beside = pole_foot.x - self.facing.sign() * (0.5 - self.hitbox().w / 2.0).max(0.0);
        let across = terrain.sweep_x(self.hitbox(), beside - self.hitbox().center().x).resolved;
        let drop = (pole_foot.y - across.bottom()).max(0.0);
        let slide = terrain.sweep_y(across, drop.min(POLE_SPEED * TICK), Mover::Dropping);
        self.body = Body::at(slide.resolved);
        if slide.blocked || drop <= POLE_SPEED * TICK {
            self.begin_ending(Ending::Waving, HeroState::Wave);
        }
    }
}
