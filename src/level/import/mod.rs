//! Other programs' levels, turned into ours. `docs/importing.md` lists what becomes what.

mod draft;
#[cfg(test)]
mod tests;
mod text;
mod tmx;
mod xml;

use std::path::Path;

use anyhow::Result;
pub use tmx::LayerNames;

use super::LevelFile;
use crate::source::{LARGEST_FILE, read_text};

/// Maps spell a tile with up to twenty characters, in each of several layers.
const LARGEST_SOURCE: u64 = 8 * LARGEST_FILE;

pub struct Imported {
    /// It builds without errors.
    pub level: LevelFile,
    /// What was dropped or guessed.
    pub notes: Vec<String>,
}

pub fn import(path: &Path, layers: &LayerNames) -> Result<Imported> {
    let text = read(path)?;
    let is_tiled = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tmx"))
        || ["<?xml", "<map"].iter().any(|opening| text.trim_start().starts_with(opening));
    let draft = if is_tiled { tmx::read(path, &text, layers)? } else { text::read(&text)? };
    draft.finish(&path.file_stem().unwrap_or_default().to_string_lossy())
}

fn read(path: &Path) -> std::io::Result<String> {
    Ok(read_text(path, LARGEST_SOURCE)?.trim_start_matches('\u{feff}').into())
}
