//! The names and folders of the files that the editor makes.

use std::path::{Path, PathBuf};

use crate::source::printable;

/// Where spare copies of unsaved work are kept.
pub fn recovery_folder(data_dir: Option<&Path>) -> PathBuf {
    data_dir.map_or_else(|| std::env::temp_dir().join("tilehop-recovery"), |folder| folder.join("recovery"))
}

pub fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// `name` in `folder`, with a number after its first part if that is taken.
pub fn free_path(folder: &Path, name: &Path) -> PathBuf {
    let mut parts = name.iter();
    let first = Path::new(parts.next().unwrap_or_default());
    let (stem, extension) = (first.file_stem().unwrap_or_default().to_string_lossy(), first.extension());
    let extension = extension.map_or(String::new(), |extension| format!(".{}", extension.to_string_lossy()));
    let numbered = (2..).map(|number| folder.join(format!("{stem}-{number}{extension}")));
    let mut path = std::iter::once(folder.join(first)).chain(numbered).find(|path| !path.exists()).unwrap_or_default();
    path.extend(parts);
    path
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

/// A path as someone used to a shell would type it.
pub fn typed_path(typed: &str) -> PathBuf {
    typed.strip_prefix("~/").zip(std::env::home_dir()).map_or(typed.into(), |(rest, home)| home.join(rest))
}
