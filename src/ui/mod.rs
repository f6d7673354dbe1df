//! What screens are made of: events in, a buffer out.
//!
//! An [`App`] is a stack of [`Screen`]s that share a [`Context`]. A local terminal and an SSH
//! connection drive the same one.

mod app;
mod context;
mod menu_backdrop;
mod notices;
pub mod painters;
mod picture_surface;
mod preferences;
mod prelude;
mod screen;
pub mod screens;
pub mod widgets;

pub use app::App;
pub use context::Context;
pub use preferences::Flags;
pub use screen::{Screen, Transition};
