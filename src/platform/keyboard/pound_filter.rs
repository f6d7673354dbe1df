//! Keeps a down that aims a dash, or brakes, from pounding.
//!
//! The simulation takes any new press of down in the air for a pound, unless a dash begins in the same tick. So down is
//! kept from it until a dash begins, or the player asks for a pound.

use super::repeat::Ticks;
use crate::sim::{Footing, Input};

/// Down that is let go within this time, with no dash, was a tap.
const TAP: Ticks = 15;
/// How long a pound waits for a dash to end.
const WAIT: Ticks = 12;

#[derive(Clone, Copy, Debug, Default)]
pub struct PoundFilter {
    /// How much longer a pound that was asked for may wait.
    asked: Ticks,
    /// How much longer the release of down would make it a tap.
    tap: Ticks,
    was_held: bool,
}

impl PoundFilter {
    pub fn ask(&mut self) {
        self.asked = WAIT;
    }

    /// Takes the buttons that are known to be held, each tick. To aim, down must be held, so a tap of it can pound.
    pub fn watch_for_tap(&mut self, held: Input, footing: &Footing) {
        let is_held = held.contains(Input::DOWN);
        if !is_held && self.tap > 0 {
            self.ask();
        }
        self.tap = match (std::mem::replace(&mut self.was_held, is_held), is_held) {
            _ if !footing.can_pound || footing.dashing || held.contains(Input::DASH) => 0,
            (false, true) => TAP,
            (true, true) => self.tap.saturating_sub(1),
            (_, false) => 0,
        };
    }

    /// This tick's buttons, given those that are wanted and the last tick's.
    pub fn tick(&mut self, mut wanted: Input, previous: Input, footing: &Footing) -> Input {
        let dash_begins = footing.can_dash && (footing.dash_is_buffered || (wanted - previous).contains(Input::DASH));
        let was_down = previous.contains(Input::DOWN);
        if !footing.can_pound || dash_begins {
            self.asked = 0;
        } else if footing.dashing {
            self.asked = self.asked.saturating_sub(1);
        } else if self.asked > 0 {
            // The simulation sees a press only after a tick with the button up.
            wanted.set(Input::DOWN, !was_down);
            self.asked = Ticks::from(was_down);
        } else if !was_down {
            wanted -= Input::DOWN;
        }
        wanted
    }
}
