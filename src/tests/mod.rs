//! The whole application, driven by keys and a pretend clock.

mod camera;
mod campaign;
mod clears;
mod editor;
mod fuzz;
mod keyboards;
mod layers;
mod menus;
mod pixels;
mod play;
mod publishing;
mod racing;
mod redrawing;
mod rig;
mod round_trips;
mod scenes;
mod together;
mod tour;

pub use rig::{Home, Rig};

/// Holding right wins in about a second.
const SHORT: &str = "name = 'Short'\ntiles = '''\n@.o..F\n######\n'''";
/// Holding right falls into the pit.
const PIT: &str = "name = 'Pit'\ntiles = '''\n@.......F\n##....###\n'''";
/// Long enough that nothing happens.
const PLAIN: &str = "name = 'Plain'\ntiles = '''\n@......................................F\n########################################\n'''";
