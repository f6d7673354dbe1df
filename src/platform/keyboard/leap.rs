//! Holding the jump button on the player's behalf, after a single key press.

use super::repeat::Ticks;
use crate::sim::{Footing, Input};

/// How long a press made in the air waits for the ground: longer than the usual jump buffer.
const WAIT: Ticks = 12;
/// Ticks of rising after which a hop lets go.
const HOP: Ticks = 4;
const DROP: Ticks = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Leap {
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

impl Leap {
    pub const JUMP: Leap = Leap::Asked { full: true, waited: 0 };
    pub const HOP: Leap = Leap::Asked { full: false, waited: 0 };
    pub const DROP: Leap = Leap::Drop(0);

    pub fn is_starting(self) -> bool {
        matches!(self, Leap::Asked { waited: 0, .. } | Leap::Drop(0))
    }

    /// This tick's buttons, given the last tick's.
    pub fn tick(&mut self, footing: &Footing, previous: Input) -> Input {
        if *self == Leap::Unfurling && !footing.rising {
            *self = Leap::JUMP;
        }
        let jumps_again = *self == Leap::JUMP && footing.can_jump_again;
        *self = match *self {
            Leap::JUMP if footing.rising && footing.can_glide && !jumps_again => Leap::Unfurling,
            Leap::Unfurling => Leap::Unfurling,
            Leap::HOP if footing.gliding => Leap::None,
            Leap::Full if footing.climbing => Leap::None,
            // On the way up, another jump changes nothing and a hop cuts this one short.
            Leap::Asked { full, waited: 0 } if footing.rising && !jumps_again => {
                if full && previous.contains(Input::JUMP) { Leap::Full } else { Leap::None }
            }
            // The simulation sees a press only after a tick with the button up.
            _ if self.is_starting() && previous.contains(Input::JUMP) => return Input::empty(),
            Leap::Asked { full: true, .. } if footing.rising => Leap::Full,
            Leap::Asked { full: false, .. } if footing.rising => Leap::Hop(1),
            Leap::Asked { full, waited } if waited < WAIT => Leap::Asked { full, waited: waited + 1 },
            Leap::Asked { full: true, .. } | Leap::Full if !footing.grounded => Leap::Full,
            Leap::Hop(risen) if risen + 1 < HOP => Leap::Hop(risen + 1),
            Leap::Drop(held) if held < DROP => Leap::Drop(held + 1),
            _ => Leap::None,
        };
        match self {
            Leap::None => Input::empty(),
            Leap::Drop(_) => Input::DOWN | Input::JUMP,
            _ => Input::JUMP,
        }
    }
}
