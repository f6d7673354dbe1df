//! What passes between the keys and the simulation.

use super::{Facing, Vec2};

bitflags::bitflags! {
    /// The buttons held during one tick. A press is a button that was not held the tick before.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Input: u16 {
        const LEFT = 1;
        const RIGHT = 2;
        const DOWN = 4;
        const JUMP = 8;
        const RUN = 16;
        const FIRE = 32;
        const UP = 64;
        const DASH = 128;
        /// Not a button: in a world of several, this hero's player is not there, and so neither is the hero.
        const AWAY = 256;
    }
}

impl Input {
    /// The direction held. Left and right together cancel.
    pub fn direction(self) -> Option<Facing> {
        match (self.contains(Self::LEFT), self.contains(Self::RIGHT)) {
            (true, false) => Some(Facing::Left),
            (false, true) => Some(Facing::Right),
            _ => None,
        }
    }

    /// The way held along each axis: -1, 0 or 1.
    pub fn aim(self) -> Vec2 {
        let held = |button| f64::from(u8::from(self.contains(button)));
        Vec2::new(held(Self::RIGHT) - held(Self::LEFT), held(Self::DOWN) - held(Self::UP))
    }
}

/// Solo play is a world of one hero.
impl AsRef<[Input]> for Input {
    fn as_ref(&self) -> &[Input] {
        std::slice::from_ref(self)
    }
}

/// What held keys need to know about the hero, to choose the next tick's buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footing {
    pub grounded: bool,
    pub rising: bool,
    pub facing: Facing,
    pub vx: f64,
    /// How far the hero would slide if the keys were let go now.
    pub stopping_distance: f64,
    /// How far the hero's middle is from a drop, spikes or lava on the left. Infinite if none is near.
    pub ledge_left: f64,
    pub ledge_right: f64,
    pub climbing: bool,
    pub swimming: bool,
    /// Sliding down a wall.
    pub on_wall: bool,
    pub gliding: bool,
    pub dashing: bool,
    /// Whether the camera is looking up or down.
    pub looking: bool,
    /// Whether a press of jump, off the ground, would do something at once.
    pub can_jump_again: bool,
    pub can_glide: bool,
    /// Whether a press of down would pound, now or when a dash is over.
    pub can_pound: bool,
    /// Whether a dash could begin in the next tick.
    pub can_dash: bool,
    /// Whether an earlier press of dash still counts in the next tick.
    pub dash_is_buffered: bool,
    /// The direction that is forced just after a wall jump.
    pub wall_kick: Option<Facing>,
}
