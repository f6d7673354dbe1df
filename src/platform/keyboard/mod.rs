//! From key events to one `Input` a tick.
//!
//! [`Bindings`] says which [`Action`] a key has, on any [`Layout`]. [`HeldKeys`] turns the keys into buttons:
//! exactly where the terminal reports releases, and from the rhythm of key repeats where it does not.

mod action;
mod auto_jump;
mod bindings;
mod down_keys;
mod held;
mod horizontal_hold;
mod key;
mod layout;
mod pound_filter;
mod press_only;
mod repeat;
mod repeat_detector;
#[cfg(test)]
mod tests;
mod vertical_hold;

pub use action::Action;
pub use bindings::Bindings;
pub use held::{HeldKeys, KeyMode};
pub use key::Key;
pub use layout::{Keycap, Layout, is_foreign, latin};
pub use repeat::RepeatRate;
pub use repeat_detector::RepeatDetector;
