//! The play screen, and the screens that open from it or on the way to it.

mod doctor;
mod help;
mod keys;
mod play;
mod settings;
mod story;
mod tour;
mod tuning;

pub use doctor::{Diagnosis, Doctor};
pub use help::Help;
pub use play::Play;
pub use settings::{SettingsMenu, change_ghost, ghost_name};
pub use tour::Tour;
