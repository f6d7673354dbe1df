//! Fixed orders in which to use the moves during one jump, for working out how high and how far it can go.

use super::{HeroId, Input, Moves, World};

/// A late move is made this far above the take-off, in tiles.
const LOW: f64 = 0.5;

/// The double jump, then each dash, then the glide.
#[derive(Clone, Copy)]
pub(super) struct AirCombo {
    /// Each move waits until the hero has fallen back, which goes far. Otherwise it is made at the top.
    is_late: bool,
    dash: Input,
}

impl AirCombo {
    /// All that are worth trying. `None` is a plain jump.
    pub fn all(moves: Moves) -> impl Iterator<Item = Option<Self>> {
        let aims = [Input::UP, Input::UP | Input::RIGHT, Input::RIGHT];
        let air_combos = aims.into_iter().flat_map(|dash| [false, true].map(|is_late| Some(Self { is_late, dash })));
        air_combos.filter(move |_| moves.any()).chain([None])
    }

    /// The buttons for the next tick of a jump to the right that left a floor at `take_off`.
    pub fn input(self, world: &World, held: Input, take_off: f64) -> Input {
        let (hero, left) = (world.hero(), world.available_moves(HeroId::FIRST));
        let is_falling = hero.velocity().y >= 0.0;
        let is_due = is_falling && (!self.is_late || hero.hitbox().bottom() > take_off - LOW);
        let fresh_jump = if hero.held.contains(Input::JUMP) { held } else { held | Input::JUMP };
        match () {
            _ if hero.is_dashing() => (held - Input::RIGHT) | self.dash,
            _ if is_due && left.double_jump => fresh_jump,
            _ if is_due && left.dashes > 0 && hero.held.contains(Input::DASH) => held,
            _ if is_due && left.dashes > 0 => (held - Input::RIGHT) | self.dash | Input::DASH,
            _ if is_falling && world.moves().glide && !left.double_jump && !hero.is_gliding() => fresh_jump,
            _ => held | Input::JUMP,
        }
    }
}
