//! The game around the simulation, with no screen: its files, saves and matches, and the tools that work on levels.

pub mod camera;
pub mod config;
pub mod content;
pub mod edit;
pub mod generate;
pub mod import;
pub mod level;
pub mod library;
pub mod load;
pub mod matches;
pub mod output;
pub mod run;
pub mod schema;
pub mod solve;
pub mod sound;
pub mod store;
pub mod things;
