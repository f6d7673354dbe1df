//! What a hero could do just now, for the overlay, the camera and the solver.

use super::Hero;
use crate::sim::{Facing, HeroId, Input, World};

/// How long up or down is held, standing still, before the camera looks that way.
const LOOK_TICKS: u32 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AvailableMoves {
    /// Ticks left in which a jump from the ground, or from a ledge just left, works.
    pub coyote: u32,
    /// Ticks left in which a press of jump is remembered.
    pub jump_buffer: u32,
    /// The side of the wall that could be jumped off.
    pub wall: Option<Facing>,
    pub dashes: u32,
    pub dash_cooldown: u32,
    pub double_jump: bool,
}

impl AvailableMoves {
    pub fn can_dash(self) -> bool {
        self.dashes > 0 && self.dash_cooldown == 0
    }
}

impl World {
    pub fn available_moves(&self, hero: HeroId) -> AvailableMoves {
        let Hero { timers, spent, wall, .. } = self.heroes[hero];
        let moves = self.moves_of(hero);
        let dashes = if moves.dash { self.rules_of(hero).dashes() } else { 0 };
        AvailableMoves {
            coyote: timers.coyote,
            jump_buffer: timers.jump_buffer,
            wall: (timers.wall_grace > 0).then_some(wall),
            dashes: dashes.saturating_sub(spent.dashes),
            dash_cooldown: timers.dash_cooldown,
            double_jump: moves.double_jump && !spent.double_jump,
        }
    }
}

impl Hero {
    /// -1 when looking up, 1 when looking down, else 0.
    pub fn looking(&self) -> f64 {
        if self.looking >= LOOK_TICKS { self.held.aim().y } else { 0.0 }
    }

    pub(super) fn note_looking(&mut self) {
        let is_still = self.grounded() && self.body.velocity.x == 0.0;
        let looks = is_still && self.held.intersects(Input::UP | Input::DOWN);
        self.looking = if looks { self.looking.saturating_add(1) } else { 0 };
    }
}
