//! Holding the jump button on the player's behalf, after a single key press.

use super::repeat::Ticks;
use crate::sim::{Footing, Input};

/// How long a press made in the air waits for the ground: longer than the usual jump buffer.
const WAIT: Ticks = 12;
/// Ticks of rising after which a hop lets go.
const HOP: Ticks = 4;
const DROP: Ticks = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AutoJump {
    #[default]
    None,
    /// Pressed, and not yet rising.
    Asked {
        full: bool,
        waited: Ticks,
    },
    /// Held until landing, so that springs and stomps also give their full height.
    Full,
    /// Asked for a glide on the way up. Letting go now would cut the jump, so the new press waits for its top.
    Unfurling,
    Hop(Ticks),
    Drop(Ticks),
}

impl AutoJump {
    pub const JUMP: AutoJump = AutoJump::Asked { full: true, waited: 0 };
    pub const HOP: AutoJump = AutoJump::Asked { full: false, waited: 0 };
    pub const DROP: AutoJump = AutoJump::Drop(0);

    pub fn is_starting(self) -> bool {
        matches!(self, AutoJump::Asked { waited: 0, .. } | AutoJump::Drop(0))
    }

    /// This tick's buttons, given the last tick's.
    pub fn tick(&mut self, footing: &Footing, previous: Input) -> Input {
        if *self == AutoJump::Unfurling && !footing.rising {
            *self = AutoJump::JUMP;
        }
        let jumps_again = *self == AutoJump::JUMP && footing.can_jump_again;
        *self = match *self {
            AutoJump::JUMP if footing.rising && footing.can_glide && !jumps_again => AutoJump::Unfurling,
            AutoJump::Unfurling => AutoJump::Unfurling,
            AutoJump::HOP if footing.gliding => AutoJump::None,
            AutoJump::Full if footing.climbing => AutoJump::None,
            // On the way up, another jump changes nothing and a hop cuts this one short.
            AutoJump::Asked { full, waited: 0 } if footing.rising && !jumps_again => {
                if full && previous.contains(Input::JUMP) { AutoJump::Full } else { AutoJump::None }
            }
            // The simulation sees a press only after a tick with the button up.
            _ if self.is_starting() && previous.contains(Input::JUMP) => return Input::empty(),
            AutoJump::Asked { full: true, .. } if footing.rising => AutoJump::Full,
            AutoJump::Asked { full: false, .. } if footing.rising => AutoJump::Hop(1),
            AutoJump::Asked { full, waited } if waited < WAIT => AutoJump::Asked { full, waited: waited + 1 },
            AutoJump::Asked { full: true, .. } | AutoJump::Full if !footing.grounded => AutoJump::Full,
            AutoJump::Hop(risen) if risen + 1 < HOP => AutoJump::Hop(risen + 1),
            AutoJump::Drop(held) if held < DROP => AutoJump::Drop(held + 1),
            _ => AutoJump::None,
        };
        match self {
            AutoJump::None => Input::empty(),
            AutoJump::Drop(_) => Input::DOWN | Input::JUMP,
            _ => Input::JUMP,
        }
    }
}
