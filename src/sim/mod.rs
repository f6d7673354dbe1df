//! The simulation: a [`World`] that advances a sixtieth of a second at a time.
//!
//! It knows no file, clock or terminal, so the same inputs give the same run on every machine.

mod event;
mod geometry;
mod input;
mod scene;
mod theme;
mod tile;

pub use event::{Death, Event, Motion, Outcome, Step, Sweep};
pub use geometry::{EPSILON, Facing, GridSize, Rect, Sides, TilePos, TileSpan, Vec2};
pub use input::{Footing, Input};
pub use scene::{BossBar, Effect, Figure, Scene};
pub use theme::{ColorRole, Look, Rgb, Theme};
pub use tile::{Content, Scenery, Tile};

pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick, in seconds.
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// A kind's place in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KindId(u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Form {
    #[default]
    Small,
    Big,
    Fire,
    Ice,
}
