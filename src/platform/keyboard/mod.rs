//! From key events to one `Input` a tick.
//!
//! [`Bindings`] says which [`Action`] a key has, on any [`Layout`]. [`HeldKeys`] turns the keys into buttons:
//! exactly where the terminal reports releases, and from the rhythm of key repeats where it does not.

mod action;
mod bindings;
mod held;
mod key;
mod keyboard;
mod layout;
mod lean;
mod leap;
mod repeat;
mod sieve;
mod steering;
#[cfg(test)]
mod tests;
mod typing;

pub use action::Action;
pub use bindings::Bindings;
pub use held::{HeldKeys, KeyMode};
pub use key::Key;
pub use layout::{Keycap, Layout, is_foreign, latin};
pub use repeat::RepeatRate;
pub use sieve::Sieve;
