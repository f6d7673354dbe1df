//! A hero is in one mode at a time. Each is a file, with its way in, its tick and its way out.

mod endings;
mod on_foot;

pub(in crate::sim) use endings::POLE_SPEED;

use super::Hero;
use super::movement::Turn;
use crate::sim::terrain::Terrain;
use crate::sim::{Event, Motion, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    /// On the ground or in the air. Every other mode ends in this one, but for the endings.
    #[default]
    OnFoot,
    Ending(endings::Ending),
}

impl Hero {
    /// The hero's own part of a tick.
    pub(in crate::sim) fn step(&mut self, terrain: &Terrain, rules: &Rules, events: &mut Vec<Event>) -> Motion {
        let turn = &mut Turn { terrain, rules, events };
        self.run_timers(&rules.physics);
        match self.mode {
            Mode::OnFoot => on_foot::update(self, turn),
            Mode::Ending(_) => Motion::at_rest(self.hitbox(), self.touched()),
        }
    }
}
