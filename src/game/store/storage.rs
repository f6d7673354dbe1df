//! Where a profile is kept: a local player's in a file, and a server's in its database.

use std::{fmt, io};

use super::Profile;

pub trait SaveStorage: Send + Sync {
    /// Applies `change` to what is kept now, with other writers locked out.
    /// A damaged profile is first put out of the way, and `set_aside` hears where.
    fn update(&self, change: &dyn Fn(&mut Profile), set_aside: &dyn Fn(&str)) -> Result<(), StorageError>;
}

#[derive(Debug)]
pub enum StorageError {
    Damaged,
    Newer(u32),
    /// The server has as many saves as it may.
    Full,
    Io(io::Error),
}

impl fmt::Display for StorageError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Damaged => f.write_str("it is damaged"),
            Self::Newer(format) => write!(f, "it is from a newer Tilehop (format {format}), and is left as it is"),
            Self::Full => f.write_str("the server has no room for more saves"),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for StorageError {}

impl From<io::Error> for StorageError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
