//! What the game keeps between runs: each player's progress, settings and bests.

mod assistance;
mod bests;
mod disk;
mod file;
mod lap;
mod medals;
mod name;
mod player;
mod profile;
mod progress;
mod saves;
mod storage;
#[cfg(test)]
mod tests;
mod track;

use std::io;
use std::path::PathBuf;

pub use assistance::Assistance;
use bests::Bests;
pub use bests::Difference;
pub use disk::Disk;
use etcetera::BaseStrategy;
pub use file::parse_stored;
pub use lap::TimedRun;
pub use medals::MedalLevel;
pub use name::{check_name, skeleton};
pub use player::{NAME_WIDTH, Player};
pub use profile::{GhostChoice, Profile, Settings};
pub use progress::{CheckpointSave, PackId, Progress, SavedPlaythrough};
pub use saves::Saves;
pub use storage::{SaveStorage, StorageError};
pub use track::Track;

/// Where this user's saves and levels are kept. It may not exist yet.
pub fn data_dir() -> io::Result<PathBuf> {
    Ok(etcetera::choose_base_strategy().map_err(io::Error::other)?.data_dir().join("tilehop"))
}

/// Where a server keeps its files unless it is told otherwise.
pub fn server_dir() -> io::Result<PathBuf> {
    Ok(data_dir()?.join("server"))
}

pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
