//! What screens are made of: events in, a buffer out.
//!
//! An [`App`] is a stack of [`Screen`]s that share a [`Context`]. A local terminal and an SSH
//! connection drive the same one.

mod app;
mod context;
mod notices;
pub mod painters;
mod screen;
pub mod screens;
pub mod vista;
pub mod widgets;

pub use app::{App, TICK};
pub use context::{Context, Flags, Visit};
pub use screen::{Screen, Transition};
