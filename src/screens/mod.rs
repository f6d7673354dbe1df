//! The application: events in, a buffer out.
//!
//! An [`App`] is a stack of [`Screen`]s that share a [`Context`]. A local terminal and an SSH
//! connection drive the same one.

mod app;
mod context;
mod doctor;
mod editor;
mod help;
mod host;
mod keys;
mod levels;
mod notices;
mod play;
mod screen;
mod settings;
mod story;
#[cfg(test)]
mod tests;
mod title;
mod tour;
mod tuning;
mod vista;
mod widgets;

pub use app::App;
pub use context::{Context, Flags};
pub use doctor::{Diagnosis, Doctor};
pub use editor::open_editor;
pub use host::{Host, pack_at};
pub use play::{Play, Recorder};
pub use screen::{Screen, Transition};
pub use title::Title;
pub use widgets::stopwatch;
