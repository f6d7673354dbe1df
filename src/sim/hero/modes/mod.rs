//! A hero is in one mode at a time. Each is a file, with its way in, its tick and its way out.

mod dash;
mod endings;
mod glide;
mod ladder;
mod on_foot;
mod pound;
mod slide;
mod swim;
pub(super) mod wall;

pub(in crate::sim) use endings::POLE_SPEED;

use super::move_traits::moves;
use super::movement::HeroTick;
use super::{Hero, jumping};
use crate::sim::terrain::Terrain;
use crate::sim::{Event, Motion, Vec2};

// The moves that can be switched on. Run files keep a jar's gift by its number, so a new move takes the next.
moves! {
    /// Slide down walls, and jump off them
    wall_jump: WallJump = 1, wall::TRAITS;
    /// A burst in any of eight directions
    dash: Dash = 2, dash::TRAITS;
    /// One more jump in the air
    double_jump: DoubleJump = 3, jumping::DOUBLE_JUMP_TRAITS;
    /// Hold jump in a fall to drift down on the scarf
    glide: Glide = 5, glide::TRAITS;
    /// Drop from the air and hit the ground hard
    pound: Pound = 4, pound::TRAITS;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    /// On the ground or in the air. Every other mode ends in this one, but for the endings.
    #[default]
    OnFoot,
    Dash(dash::Dash),
    Ladder,
    Swim,
    Pound(pound::PoundPhase),
    Wall,
    Glide,
    Slide,
    Ending(endings::Ending),
}

impl Hero {
    /// The hero's own part of a tick.
    pub(in crate::sim) fn step(&mut self, terrain: &Terrain, events: &mut Vec<Event>) -> Motion {
        let (rules, moves) = match terrain.course.area_rules_on(self.hitbox()) {
            Some(area) => (&area.rules, area.moves(terrain.moves())),
            None => (&terrain.course.rules, terrain.moves()),
        };
        let tick = &mut HeroTick { terrain, rules, moves, events };
        self.run_timers(&rules.physics);
        self.note_looking();
        wall::detect(self, tick);
        // The first that can begin does.
        let begun = dash::begin(self, tick)
            .or_else(|| ladder::begin(self, tick))
            .or_else(|| swim::begin(self, tick))
            .or_else(|| pound::begin(self, tick))
            .or_else(|| wall::begin(self, tick))
            .or_else(|| glide::begin(self, tick))
            .or_else(|| slide::begin(self, tick));
        self.mode = begun.unwrap_or(self.mode);
        let motion = match self.mode {
            Mode::OnFoot => on_foot::update(self, tick),
            Mode::Dash(dash) => dash::update(self, tick, dash),
            Mode::Ladder => ladder::update(self, tick),
            Mode::Swim => swim::update(self, tick),
            Mode::Pound(phase) => pound::update(self, tick, phase),
            Mode::Wall => wall::update(self, tick),
            Mode::Glide => glide::update(self, tick),
            Mode::Slide => slide::update(self, tick),
            Mode::Ending(_) => Motion::at_rest(self.hitbox(), self.touched()),
        };
        self.wind = Vec2::ZERO;
        motion
    }

    /// Whether the hero steers as usual: not dashing, pounding, climbing or swimming.
    pub(super) fn is_free_moving(&self) -> bool {
        matches!(self.mode, Mode::OnFoot | Mode::Wall | Mode::Glide | Mode::Slide)
    }
}
