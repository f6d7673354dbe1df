//! Where a player's levels come from.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};

use crate::level::{Pack, PackLevel};
use crate::source::printable;
use crate::store::toml_files;

/// A pack, or a folder's level files in order of name.
pub fn pack_at(path: &Path) -> anyhow::Result<Pack> {
    let shown = printable(&path.to_string_lossy());
    let pack = if Pack::is_at(path) {
        Pack::load(path)?
    } else {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let files = level_files(path).with_context(|| format!("cannot read {shown}"))?;
        Pack {
            title: printable(&name(&std::path::absolute(path)?)),
            levels: files.iter().map(|file| PackLevel { file: name(file), ..PackLevel::default() }).collect(),
            folder: Some(path.into()),
            ..Pack::default()
        }
    };
    ensure!(!pack.levels.is_empty(), "there are no levels in {shown}");
    Ok(pack)
}

/// The files in `folder` that, going by their names, are levels.
pub fn level_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = toml_files(folder)?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let other_kind = name.ends_with(".run.toml") || matches!(&*name, "config.toml" | "pack.toml");
        file.is_file() && !name.starts_with('.') && !other_kind
    });
    Ok(files)
}
