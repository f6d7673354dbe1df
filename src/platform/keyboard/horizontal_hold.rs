//! Which way the player means to go, when nothing says that a key was let go.

use super::repeat::{Arrival, RepeatRate, Ticks};
use crate::sim::{Facing, Footing, Input, TICK};

/// After a landing, another jump within this time goes the same way.
const CHAIN: Ticks = 18;
/// How long a step key moves the hero: about a third of a tile.
const STEP: Ticks = 7;
/// A swimmer never lands, so a direction outlasts a stroke by this time.
const STROKE: Ticks = 45;
/// Where the hero's middle stops before a ledge, in tiles.
const LEDGE_MARGIN: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HorizontalHold {
    side: Facing,
    reason: HoldReason,
    /// Until the direction is let go, for the reasons that time out.
    remaining: Ticks,
    /// Whether a ledge held the hero back in the last tick.
    stopped_at_ledge: bool,
    /// Setting off from rest on what may be a tap, which goes half as far at a walk.
    setting_off: bool,
}

/// Why a direction is thought to be wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum HoldReason {
    #[default]
    None,
    /// The key may be down or up. It moves the hero, but not over a ledge.
    Unsure,
    /// Repeats show that the key is down.
    Held,
    /// A jump has silenced the key's repeats.
    Carried,
    /// Not moving, but ready for another jump.
    Landed,
    Step,
    Latched,
}

impl HorizontalHold {
    fn new(side: Facing, reason: HoldReason, remaining: Ticks) -> Self {
        HorizontalHold { side, reason, remaining, stopped_at_ledge: false, setting_off: false }
    }

    pub fn hold(&mut self, side: Facing, arrival: Arrival, rate: RepeatRate) {
        let insists = self.stopped_at_ledge && self.side == side && self.reason == HoldReason::Unsure;
        let setting_off = matches!(self.reason, HoldReason::None | HoldReason::Step);
        *self = match arrival {
            Arrival::Press if insists => Self::new(side, HoldReason::Held, rate.timeout_after_press()),
            Arrival::Press => Self { setting_off, ..Self::new(side, HoldReason::Unsure, rate.first_push()) },
            _ => Self::new(side, HoldReason::Held, rate.timeout_after_repeat()),
        };
    }

    pub fn latch(&mut self, side: Facing) {
        *self = Self::new(side, HoldReason::Latched, 0);
    }

    pub fn step(&mut self, side: Facing) {
        *self = Self::new(side, HoldReason::Step, STEP);
    }

    /// Whether there was anything to stop.
    pub fn stop(&mut self) -> bool {
        std::mem::take(self).reason != HoldReason::None
    }

    pub fn jump(&mut self) {
        if matches!(self.reason, HoldReason::Unsure | HoldReason::Held | HoldReason::Landed) {
            *self = Self::new(self.side, HoldReason::Carried, 0);
        }
    }

    /// Goes the way that a wall jump throws the hero.
    pub fn rebound(&mut self, side: Facing) {
        *self = Self::new(
            side,
            if self.reason == HoldReason::Latched { HoldReason::Latched } else { HoldReason::Carried },
            0,
        );
    }

    /// Some other key has ended the direction's repeats. Leaves time to press it again.
    pub fn interrupt(&mut self, rate: RepeatRate) {
        self.setting_off = false;
        if self.reason == HoldReason::Held {
            *self = Self::new(self.side, HoldReason::Unsure, rate.timeout_after_press());
        }
    }

    /// Whether to walk even though running is switched on.
    pub fn is_careful(&self) -> bool {
        self.reason == HoldReason::Step || self.setting_off
    }

    /// `is_launching` covers a jump or a dash that has been asked for and may not show yet.
    pub fn tick(&mut self, footing: &Footing, is_launching: bool) -> Input {
        self.setting_off &= footing.grounded;
        match self.reason {
            HoldReason::Unsure if footing.on_wall => self.jump(),
            HoldReason::Carried if is_launching || footing.dashing => {}
            HoldReason::Carried if footing.climbing => *self = Self::default(),
            HoldReason::Carried if footing.swimming => *self = Self::new(self.side, HoldReason::Unsure, STROKE),
            HoldReason::Carried if footing.grounded && !footing.rising => {
                *self = Self::new(self.side, HoldReason::Landed, CHAIN)
            }
            HoldReason::Carried | HoldReason::Latched => {}
            _ if self.remaining == 0 => *self = Self::default(),
            _ => self.remaining -= 1,
        }
        let wanted = match self.reason {
            HoldReason::None | HoldReason::Landed => Input::empty(),
            _ => towards(self.side),
        };
        let minds_ledges = matches!(self.reason, HoldReason::Unsure | HoldReason::Landed | HoldReason::Step);
        let instead = keep_footing(self.side, footing).filter(|_| minds_ledges && !footing.swimming);
        self.stopped_at_ledge = instead.is_some();
        instead.unwrap_or(wanted)
    }
}

/// What to press so as not to go over a ledge on `side`, if going on would.
fn keep_footing(side: Facing, footing: &Footing) -> Option<Input> {
    let ledge = match side {
        Facing::Left => footing.ledge_left,
        Facing::Right => footing.ledge_right,
    };
    let speed = footing.vx * side.sign();
    let slide = if speed > 0.0 { footing.stopping_distance } else { 0.0 };
    // One more tick of pushing moves the hero and lengthens the slide.
    let one_more_tick = 3.0 * speed.max(0.0) * TICK;
    if !footing.grounded || ledge - slide - one_more_tick > LEDGE_MARGIN {
        None
    } else if speed > 1.0 && ledge - slide < LEDGE_MARGIN / 2.0 {
        Some(towards(side.reversed()))
    } else if footing.facing != side && speed <= 1.0 {
        Some(towards(side))
    } else {
        Some(Input::empty())
    }
}

fn towards(side: Facing) -> Input {
    match side {
        Facing::Left => Input::LEFT,
        Facing::Right => Input::RIGHT,
    }
}
