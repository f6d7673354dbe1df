//! The play screen, and the screens that open from it or on the way to it.

mod assists;
mod doctor;
mod help;
mod keys;
mod onward;
mod painters;
mod play;
mod settings;
mod site;
mod story;
mod tour;
mod tuning;

pub use doctor::{Diagnosis, Doctor};
pub use help::{Help, explain_keys};
pub use onward::Onward;
pub use play::{Play, Purpose, Rival, Summary, Terms, emote, medal_style};
pub use settings::{SettingsMenu, change_ghost, ghost_name};
pub use site::{Lock, Site};
pub use tour::Tour;
