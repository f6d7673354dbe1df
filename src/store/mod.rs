//! What the game keeps between runs: saves, and a server's best times.

mod atomic;

use std::io;
use std::path::PathBuf;

pub use atomic::write_atomically;
use etcetera::BaseStrategy;

/// Where this user's saves and levels are kept. It may not exist yet.
pub fn data_dir() -> io::Result<PathBuf> {
    Ok(etcetera::choose_base_strategy().map_err(io::Error::other)?.data_dir().join("tilehop"))
}

/// Where a server keeps its files unless it is told otherwise.
pub fn server_dir() -> io::Result<PathBuf> {
    Ok(data_dir()?.join("server"))
}
