//! One file for each family of actors. A new one is declared here and listed in the catalog.

pub(super) mod ball;
pub(super) mod barrier;
pub(super) mod boss;
pub(super) mod cannon;
pub(super) mod checkpoint;
mod enemy;
pub(super) mod falling_platform;
pub(super) mod flag;
pub(super) mod lift;
pub(super) mod markers;
pub(super) mod plant;
pub(super) mod power_up;
pub(super) mod shelled;
pub(super) mod throwable;
pub(super) mod walker;
pub(super) mod weapon;
pub(super) mod wind;
