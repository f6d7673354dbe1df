//! The names of the files that the editor makes.

use std::path::Path;

use crate::support::printable;

pub fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// A name as part of a file's: `Up & Away!` gives `up-away`.
pub fn slug(name: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".into() } else { words.join("-").to_lowercase().chars().take(50).collect() }
}

/// A name for what is in a file or folder: `up-away.toml` gives `Up away`.
pub fn title_of(path: &Path) -> String {
    let words = printable(&path.file_stem().unwrap_or_default().to_string_lossy()).replace(['-', '_'], " ");
    let mut letters = words.trim().chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
