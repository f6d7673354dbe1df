//! Which way the player means to go, when nothing says that a key was let go.

use super::repeat::{RepeatRate, Stroke, Ticks};
use crate::sim::{Facing, Footing, Input, TICK};

/// After a landing, another jump within this time goes the same way.
const CHAIN: Ticks = 18;
/// About a third of a tile.
const STEP: Ticks = 7;
/// A swimmer never lands, so a direction outlasts a stroke by this time.
const STROKE: Ticks = 45;
/// Where the hero's middle stops before a ledge, in tiles.
const LEDGE_MARGIN: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Steering {
    side: Facing,
    grip: Grip,
    /// Until the grip runs out, for those that do.
    remaining: Ticks,
    /// Whether a ledge held the hero back in the last tick.
    balked: bool,
    /// Setting off from rest on what may be a tap, which goes half as far at a walk.
    setting_off: bool,
}

/// Why a direction is thought to be wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Grip {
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

impl Steering {
    fn new(side: Facing, grip: Grip, remaining: Ticks) -> Self {
        Steering { side, grip, remaining, balked: false, setting_off: false }
    }

    pub fn hold(&mut self, side: Facing, stroke: Stroke, rate: RepeatRate) {
        let insists = self.balked && self.side == side && self.grip == Grip::Unsure;
        let setting_off = matches!(self.grip, Grip::None | Grip::Step);
        *self = match stroke {
            Stroke::Press if insists => Self::new(side, Grip::Held, rate.patience_after_press()),
            Stroke::Press => Self { setting_off, ..Self::new(side, Grip::Unsure, rate.first_slide()) },
            _ => Self::new(side, Grip::Held, rate.patience_after_repeat()),
        };
    }

    pub fn latch(&mut self, side: Facing) {
        *self = Self::new(side, Grip::Latched, 0);
    }

    pub fn step(&mut self, side: Facing) {
        *self = Self::new(side, Grip::Step, STEP);
    }

    /// Whether there was anything to stop.
    pub fn stop(&mut self) -> bool {
        std::mem::take(self).grip != Grip::None
    }

    pub fn jump(&mut self) {
        if matches!(self.grip, Grip::Unsure | Grip::Held | Grip::Landed) {
            *self = Self::new(self.side, Grip::Carried, 0);
        }
    }

    /// Goes the way that a wall jump throws the hero.
    pub fn rebound(&mut self, side: Facing) {
        *self = Self::new(side, if self.grip == Grip::Latched { Grip::Latched } else { Grip::Carried }, 0);
    }

    /// Some other key has ended the direction's repeats. Leaves time to press it again.
    pub fn interrupt(&mut self, rate: RepeatRate) {
        self.setting_off = false;
        if self.grip == Grip::Held {
            *self = Self::new(self.side, Grip::Unsure, rate.patience_after_press());
        }
    }

    /// Whether to walk even though running is switched on.
    pub fn is_careful(&self) -> bool {
        self.grip == Grip::Step || self.setting_off
    }

    /// `is_launching` covers a jump or a dash that has been asked for and may not show yet.
    pub fn tick(&mut self, footing: &Footing, is_launching: bool) -> Input {
        self.setting_off &= footing.grounded;
        match self.grip {
            Grip::Unsure if footing.on_wall => self.jump(),
            Grip::Carried if is_launching || footing.dashing => {}
            Grip::Carried if footing.climbing => *self = Self::default(),
            Grip::Carried if footing.swimming => *self = Self::new(self.side, Grip::Unsure, STROKE),
            Grip::Carried if footing.grounded && !footing.rising => *self = Self::new(self.side, Grip::Landed, CHAIN),
            Grip::Carried | Grip::Latched => {}
            _ if self.remaining == 0 => *self = Self::default(),
            _ => self.remaining -= 1,
        }
        let wanted = match self.grip {
            Grip::None | Grip::Landed => Input::empty(),
            _ => towards(self.side),
        };
        let minds_ledges = matches!(self.grip, Grip::Unsure | Grip::Landed | Grip::Step);
        let instead = keep_footing(self.side, footing).filter(|_| minds_ledges && !footing.swimming);
        self.balked = instead.is_some();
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
