//! Tilehop, a platformer for the terminal. `docs/architecture.md` is the tour.
//!
//! The stable interface is the `tilehop` command and its files. The library offers [`run`] alone.

mod cli;
mod game;
mod online;
mod platform;
mod render;
mod sim;
mod support;
#[cfg(test)]
mod tests;
mod ui;

pub use cli::run;

/// The crate's insides, for its benchmarks. Nothing here is a stable interface.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! reexport {
        ($($module:ident),*) => {$(pub mod $module { pub use crate::$module::*; })*};
    }
    reexport!(game, online, platform, render, sim, support, ui);
}
