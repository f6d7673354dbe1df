//! The machine that the game runs on: its terminal, its keyboard and its sound device.

pub mod audio;
pub mod keyboard;
pub mod terminal;
