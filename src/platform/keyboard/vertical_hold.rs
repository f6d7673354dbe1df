//! Up and down, when nothing says that a key was let go: crouching, climbing, looking and aiming a dash.

use super::KeyMode;
use super::repeat::{Arrival, RepeatRate, Ticks};
use crate::sim::{Footing, Input};

/// How long after its press up or down still aims a dash.
const AIM: Ticks = 42;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct VerticalHold {
    /// Up, down or neither.
    way: Input,
    remaining: Ticks,
    /// Pressed anew, and not yet passed on.
    is_fresh: bool,
    /// The way last pressed and for how much longer it aims. A direction ends a crouch, but not this.
    aim: (Input, Ticks),
}

impl VerticalHold {
    pub fn press(&mut self, way: Input, arrival: Arrival, is_climbing: bool, rate: RepeatRate) {
        let is_fresh = arrival == Arrival::Press;
        let remaining = if is_fresh { rate.timeout_after_press() } else { rate.timeout_after_repeat() };
        let brakes_a_climb = is_climbing && self.held() == opposite(way);
        *self = if brakes_a_climb { Self::default() } else { Self { way, remaining, is_fresh, aim: (way, AIM) } };
    }

    pub fn held(&self) -> Input {
        if self.remaining > 0 { self.way } else { Input::empty() }
    }

    pub fn let_go(&mut self) {
        self.remaining = 0;
    }

    pub fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    pub fn aims_down(&self) -> bool {
        self.aim.0 == Input::DOWN && self.aim.1 > 0
    }

    /// Holds nothing, but aims the next dash down.
    pub fn only_aim_down(&mut self) {
        *self = Self { way: Input::DOWN, aim: (Input::DOWN, AIM), ..Self::default() };
    }

    /// For a down that was only a brake.
    pub fn forget_down(&mut self) {
        if self.way == Input::DOWN {
            *self = Self::default();
        }
    }

    /// Holds the way last pressed for a dash that begins now, if it is recent enough.
    pub fn aim_dash(&mut self) {
        let (way, remaining) = std::mem::take(&mut self.aim);
        if remaining > 0 {
            *self = Self { way, remaining: self.remaining.max(1), ..Self::default() };
        }
    }

    /// Whether the button must be up for this tick, so that a door sees a new press in the next.
    pub fn is_pressing_again(&self, footing: &Footing, previous: Input) -> bool {
        self.is_fresh && self.way == Input::UP && footing.grounded && previous.intersects(self.held())
    }

    pub fn tick(&mut self, footing: &Footing, previous: Input, mode: KeyMode) -> Input {
        let input = if self.is_pressing_again(footing, previous) { Input::empty() } else { self.held() };
        let is_looking_up = footing.looking && self.way == Input::UP;
        let is_latched = mode == KeyMode::Latch && (footing.climbing || is_looking_up);
        if !is_latched && !footing.dashing {
            self.remaining = self.remaining.saturating_sub(1);
        }
        self.aim.1 = self.aim.1.saturating_sub(1);
        self.is_fresh = false;
        input
    }
}

fn opposite(way: Input) -> Input {
    (Input::UP | Input::DOWN) - way
}
