//! What was last copied in the editor, as the text of a level.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::support::{LARGEST_FILE, read_text, write_atomically};

#[derive(Clone)]
pub enum Clipboard {
    /// It lasts from one level to another.
    Memory(Arc<Mutex<Option<String>>>),
    /// It also lasts from one run of the editor to another, and two that are open share it.
    File(PathBuf),
}

impl Clipboard {
    pub fn put(&self, text: &str) -> io::Result<()> {
        match self {
            Self::Memory(kept) => *kept.lock() = Some(text.into()),
            Self::File(path) => write_atomically(path, text)?,
        }
        Ok(())
    }

    pub fn text(&self) -> Option<String> {
        match self {
            Self::Memory(kept) => kept.lock().clone(),
            Self::File(path) => read_text(path, LARGEST_FILE).ok(),
        }
    }
}
