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

use super::Hero;
use super::movement::Turn;
use crate::sim::terrain::Terrain;
use crate::sim::{Event, Motion, Rules, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    /// On the ground or in the air. Every other mode ends in this one, but for the endings.
    #[default]
    OnFoot,
    Dash(dash::Dash),
    Ladder,
    Swim,
    Pound(pound::Pounding),
    Wall,
    Glide,
    Slide,
    Ending(endings::Ending),
}

impl Hero {
    /// The hero's own part of a tick.
    pub(in crate::sim) fn step(&mut self, terrain: &Terrain, rules: &Rules, events: &mut Vec<Event>) -> Motion {
        let turn = &mut Turn { terrain, rules, moves: terrain.moves(), events };
        self.run_timers(&rules.physics);
        self.note_peering();
        wall::feel_for(self, turn);
        // The first that can begin does.
        let begun = dash::begin(self, turn)
            .or_else(|| ladder::begin(self, turn))
            .or_else(|| swim::begin(self, turn))
            .or_else(|| pound::begin(self, turn))
            .or_else(|| wall::begin(self, turn))
            .or_else(|| glide::begin(self, turn))
            .or_else(|| slide::begin(self, turn));
        self.mode = begun.unwrap_or(self.mode);
        let motion = match self.mode {
            Mode::OnFoot => on_foot::update(self, turn),
            Mode::Dash(dash) => dash::update(self, turn, dash),
            Mode::Ladder => ladder::update(self, turn),
            Mode::Swim => swim::update(self, turn),
            Mode::Pound(stage) => pound::update(self, turn, stage),
            Mode::Wall => wall::update(self, turn),
            Mode::Glide => glide::update(self, turn),
            Mode::Slide => slide::update(self, turn),
            Mode::Ending(_) => Motion::at_rest(self.hitbox(), self.touched()),
        };
        self.wind = Vec2::ZERO;
        motion
    }

    /// Whether the hero is under their own steering, with nothing but air or ground about them.
    fn is_free_moving(&self) -> bool {
        matches!(self.mode, Mode::OnFoot | Mode::Wall | Mode::Glide | Mode::Slide)
    }
}
