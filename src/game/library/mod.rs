//! Where a player's levels come from. Screens ask their [`Library`], and never the disk.

mod clipboard;
mod files;
mod memory;
mod shared;
mod shelf;
#[cfg(test)]
mod tests;
mod watch;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clipboard::Clipboard;
pub use files::Files;
pub use memory::Memory;
pub use shared::SharedLevels;
pub use shelf::{RecoveredWork, RecoveryCopy, RecoverySlot, Shelf, WriteState};
pub use watch::Watch;

use crate::game::level::{LoadedLevel, Pack, is_level_name};
use crate::game::load;
use crate::support::jobs::Pool;
use crate::support::{FileError, Folder};

/// One player's [`Shelf`], whose methods it has, and the levels that they share with others.
#[derive(Clone)]
pub struct Library {
    shelf: Arc<dyn Shelf>,
    pub shared: SharedLevels,
    /// Writes recovery copies, which must not wait behind a solver.
    pub autosave_pool: Pool,
    pub clipboard: Clipboard,
    /// Whether the shelf's levels are [limited](LoadedLevel::limited), as on a server.
    pub is_limited: bool,
}

impl Library {
    pub fn new(shelf: impl Shelf + 'static, shared: SharedLevels) -> Self {
        Self {
            shelf: Arc::new(shelf),
            shared,
            autosave_pool: Pool::new(1),
            clipboard: Clipboard::Memory(Arc::default()),
            is_limited: false,
        }
    }

    pub fn on_server(shelf: impl Shelf + 'static, shared: SharedLevels) -> Self {
        Self { is_limited: true, ..Self::new(shelf, shared) }
    }

    /// For a player on this machine.
    pub fn local(data_dir: Option<PathBuf>) -> Self {
        let library = Self::new(Files::new(data_dir.clone()), SharedLevels::default());
        let Some(data_dir) = data_dir else { return library };
        Self { clipboard: Clipboard::File(data_dir.join("clipboard.toml")), ..library }
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.is_file(path) || self.is_folder(path)
    }

    pub fn level(&self, path: &Path) -> Result<LoadedLevel, FileError> {
        let loaded = load::open_on(&**self, path)?.level()?;
        if self.is_limited { loaded.limited() } else { Ok(loaded) }
    }

    pub fn pack(&self, path: &Path) -> Result<Pack, FileError> {
        Ok(Pack { is_limited: self.is_limited, ..load::open_on(&**self, path)?.into_pack()? })
    }

    /// See [`load::pack_of`].
    pub fn pack_of(&self, level: &Path) -> Result<Option<Pack>, FileError> {
        load::pack_of(&**self, level)
    }

    /// See [`load::files_beside`].
    pub fn files_beside(&self, manifest: &Path) -> Folder {
        load::files_beside(&**self, manifest)
    }

    /// See [`load::files_to_watch`].
    pub fn pack_files(&self, level: &Path) -> Vec<PathBuf> {
        load::files_to_watch(&**self, level)
    }

    /// What in `folder`, going by the names, are levels.
    pub fn levels_in(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = self.list(folder);
        paths.retain(|path| is_level_name(path) && self.is_file(path));
        paths
    }

    /// The packs and then the levels in the shelf's home.
    pub fn contents(&self) -> Vec<PathBuf> {
        let Some(home) = self.home() else { return Vec::new() };
        let mut paths = self.list(&home);
        paths.retain(|path| self.is_folder(path) && !self.levels_in(path).is_empty());
        paths.extend(self.levels_in(&home));
        paths
    }

    /// `name` in `folder`, with a number after its first part if that is taken.
    pub fn free_path(&self, folder: &Path, name: &Path) -> PathBuf {
        let mut parts = name.iter();
        let first = Path::new(parts.next().unwrap_or_default());
        let stem = first.file_stem().unwrap_or_default().to_string_lossy();
        let extension = first.extension().map_or(String::new(), |it| format!(".{}", it.to_string_lossy()));
        let numbered = (2..).map(|number| folder.join(format!("{stem}-{number}{extension}")));
        let mut candidates = std::iter::once(folder.join(first)).chain(numbered);
        let mut path = candidates.find(|path| !self.exists(path)).unwrap_or_default();
        path.extend(parts);
        path
    }
}

impl Deref for Library {
    type Target = dyn Shelf;

    fn deref(&self) -> &Self::Target {
        &*self.shelf
    }
}
