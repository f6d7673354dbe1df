//! Every screen. Start with [`play`].

mod assists;
mod credits;
mod doctor;
pub mod editor;
mod help;
mod keys;
pub mod menus;
mod next_screen;
mod painters;
mod play;
mod playthrough;
mod position;
mod settings;
mod sound_check;
mod story;
pub mod together;
mod tuning;

pub use credits::Credits;
pub use doctor::{Diagnosis, Doctor};
pub use help::Help;
pub use next_screen::NextScreen;
pub use play::{
    GameMode, HeroLabel, MatchView, ModeOptions, Play, Rival, Summary, emote, medal_style, switch_watchers,
    watchers_label,
};
pub use playthrough::Playthrough;
pub use position::{Lock, PackPosition};
pub use settings::{SettingsMenu, change_ghost, ghost_name};
