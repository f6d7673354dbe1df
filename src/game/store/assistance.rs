//! The help that a player has asked for.

use serde::{Deserialize, Serialize};

use crate::sim::Assists;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assistance {
    speed: u8,
    pub invincible: bool,
    pub extra_dashes: u32,
    pub always_run: bool,
    /// Whether the pause menu offers to skip the level.
    pub skipping: bool,
}

impl Default for Assistance {
    fn default() -> Self {
        Self { speed: Self::FULL_SPEED, invincible: false, extra_dashes: 0, always_run: false, skipping: false }
    }
}

impl Assistance {
    pub const SLOWEST: u8 = 50;
    pub const FULL_SPEED: u8 = 100;
    /// As many extra dashes as the rules allow, which nobody runs out of.
    pub const ENDLESS_DASHES: u32 = 99;

    /// The game's speed, in per cent.
    pub fn speed(self) -> u8 {
        self.speed.clamp(Self::SLOWEST, Self::FULL_SPEED)
    }

    pub fn set_speed(&mut self, percent: u8) {
        self.speed = percent.clamp(Self::SLOWEST, Self::FULL_SPEED);
    }

    pub fn is_slowed(self) -> bool {
        self.speed() < Self::FULL_SPEED
    }

    /// Whether it makes playing any different. Being able to skip does not.
    pub fn changes_play(self) -> bool {
        self.is_slowed() || self.always_run || self.over(Assists::default()) != Assists::default()
    }

    /// The part that the simulation sees, together with what the config asks for.
    pub fn over(self, configured: Assists) -> Assists {
        Assists {
            invincible: configured.invincible || self.invincible,
            extra_dashes: configured.extra_dashes.max(self.extra_dashes.min(Self::ENDLESS_DASHES)),
        }
    }
}
