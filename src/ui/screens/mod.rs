//! Every screen. Start with [`play`].

mod assists;
mod doctor;
pub mod editor;
mod help;
mod keys;
pub mod menus;
mod onward;
mod painters;
mod play;
mod settings;
mod site;
mod story;
pub mod together;
mod tour;
mod tuning;

pub use doctor::{Diagnosis, Doctor};
pub use help::{Help, explain_keys};
pub use onward::Onward;
pub use play::{Play, Purpose, Rival, Summary, Terms, emote, medal_style};
pub use settings::{SettingsMenu, change_ghost, ghost_name};
pub use site::{Lock, Site};
pub use tour::Tour;
