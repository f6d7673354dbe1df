//! From key events to one `Input` a tick.

mod action;
mod bindings;
mod key;

pub use action::Action;
pub use bindings::Bindings;
pub use key::{Key, UnknownName};
