//! Tilehop, a platformer for the terminal. `docs/architecture.md` is the tour.
//!
//! The stable interface is the `tilehop` command and its files. The library offers [`run`] alone.

mod cli;
mod config;
mod content;
mod database;
mod edit;
mod film;
mod generate;
mod import;
mod input;
mod jobs;
mod level;
mod library;
mod matches;
mod menus;
mod online;
mod publishing;
mod run;
mod schema;
mod screens;
mod serve;
mod sim;
mod solve;
mod sound;
mod source;
mod store;
mod term;
#[cfg(test)]
mod tests;
mod together;
mod ui;
mod view;

pub use cli::run;

/// The crate's insides, for its benchmarks. Nothing here is a stable interface.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! reexport {
        ($($module:ident),*) => {$(pub mod $module { pub use crate::$module::*; })*};
    }
    reexport!(database, menus, publishing, store);
    reexport!(config, edit, input, level, run, screens, sim, solve, source, term, ui, view);
}
