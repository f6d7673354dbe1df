//! One file for each family of things. A new one is declared here and listed in the catalog.

pub(super) mod ball;
pub(super) mod barrier;
pub(super) mod boss;
pub(super) mod cannon;
mod enemy;
pub(super) mod falling_platform;
pub(super) mod flag;
pub(super) mod lift;
pub(super) mod markers;
pub(super) mod plant;
pub(super) mod power_up;
pub(super) mod shelled;
pub(super) mod throwable;
pub(super) mod tiles;
pub(super) mod walker;
pub(super) mod weapon;

/// What nearly every kind needs.
mod prelude {
    pub(super) use crate::sim::actor::{
        Actor, Attack, Behavior, Contact, Mode, Nature, Status, Surface, Surroundings, Touch,
    };
    pub(super) use crate::sim::kind::Spec;
    pub(super) use crate::sim::{
        Category, Effect, Event, Facing, Figure, Input, Kind, Rect, Setting, Shape, TICK, Tile, Vec2, World, ticks,
    };
}
