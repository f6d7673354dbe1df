//! Reads a pack, and says which pack a level's file belongs to.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::file_name;
use crate::game::content::{PackContent, THING_FOLDER};
use crate::game::level::{DEEPEST, PACK_FILE, Pack};
use crate::game::library::{Shelf, Watch};
use crate::support::{FileError, Folder, folder_of, is_zip, printable, unzip};

/// A pack as its levels share it, so that its art and sound are listed once for them all.
#[derive(Clone)]
pub(super) struct SharedPack {
    pub pack: Arc<Pack>,
    pub content: Arc<OnceLock<PackContent>>,
}

impl From<Pack> for SharedPack {
    fn from(pack: Pack) -> Self {
        Self { pack: pack.into(), content: Arc::default() }
    }
}

/// The packs that have been read, so that opening many levels of one pack reads its pack.toml once.
#[derive(Default)]
pub struct KnownPacks(HashMap<PathBuf, Result<SharedPack, FileError>>);

impl KnownPacks {
    pub(super) fn read(&mut self, shelf: &dyn Shelf, path: &Path) -> Result<SharedPack, FileError> {
        self.0.entry(path.into()).or_insert_with(|| read(shelf, path).map(SharedPack::from)).clone()
    }

    /// The nearest pack that lists the level, or else the nearest, broken or not. With it comes the level's path in it.
    pub(super) fn find(&mut self, shelf: &dyn Shelf, path: &Path) -> Result<Option<(SharedPack, String)>, FileError> {
        let mut nearest = None;
        for (manifest, file) in manifests_above(shelf, path) {
            match self.read(shelf, &manifest) {
                Ok(shared) if shared.pack.lists(&file) => return Ok(Some((shared, file))),
                other => _ = nearest.get_or_insert(other.map(|shared| (shared, file))),
            }
        }
        nearest.transpose()
    }
}

/// Reads a pack.toml or a zip. The levels are built later, as they are needed.
fn read(shelf: &dyn Shelf, path: &Path) -> Result<Pack, FileError> {
    if shelf.is_disk() && is_zip(path) {
        return Pack::unpacked(path, unzip(path, PACK_FILE).map_err(|error| not_a_zip(path, &error))?);
    }
    let manifest = shelf.source(path)?;
    let beside = files_beside(shelf, path);
    let mut pack = Pack::parse_in(&manifest, &beside)?;
    if !shelf.is_disk() {
        let folder = path.parent().unwrap_or(path);
        let names = pack.levels.into_iter().map(|level| level.file).chain(pack.characters.thing_files);
        let files = read_all(shelf, folder, names).chain([(PACK_FILE.into(), manifest.text().into())]);
        return Pack::unpacked(folder, Folder::in_memory(folder, files));
    }
    let folder = folder_of(path);
    if pack.title.is_empty() {
        pack.title = printable(&file_name(&std::path::absolute(folder).unwrap_or_default()));
    }
    Ok(Pack { folder: Some(folder.into()), ..pack })
}

/// The files that the pack.toml at `manifest` is read with.
pub fn files_beside(shelf: &dyn Shelf, manifest: &Path) -> Folder {
    if shelf.is_disk() {
        return Folder::Disk(folder_of(manifest).into());
    }
    let folder = manifest.parent().unwrap_or(manifest);
    let names = shelf.list(&folder.join(THING_FOLDER)).into_iter();
    Folder::in_memory(folder, read_all(shelf, folder, names.map(|path| format!("{THING_FOLDER}/{}", file_name(&path)))))
}

/// Those of the files `names` in `folder` that can be read, each with its bytes.
fn read_all(
    shelf: &dyn Shelf,
    folder: &Path,
    names: impl Iterator<Item = String>,
) -> impl Iterator<Item = (String, Vec<u8>)> {
    names.filter_map(|name| shelf.read(&folder.join(&name)).ok()?.map(|text| (name, text.into())))
}

pub(super) fn not_a_zip(path: &Path, error: &std::io::Error) -> FileError {
    FileError::whole(path, format!("cannot be read as a zip: {error}")).coded("unreadable")
}

/// The pack whose rules and content the level at `path` has. The level does not have to exist yet.
pub fn pack_of(shelf: &dyn Shelf, path: &Path) -> Result<Option<Pack>, FileError> {
    let found = KnownPacks::default().find(shelf, path)?;
    Ok(found.map(|(shared, _)| Arc::unwrap_or_clone(shared.pack)))
}

/// The files that the level at `path` takes its rules and its content from, or would if they were there.
pub fn files_to_watch(shelf: &dyn Shelf, path: &Path) -> Vec<PathBuf> {
    let mut files = vec![path.with_file_name(PACK_FILE)];
    for (manifest, _) in manifests_above(shelf, path) {
        // A broken file of things breaks its pack, and mending it must be noticed.
        files.extend([manifest.with_file_name(THING_FOLDER).join(Watch::ANY_FILE), manifest]);
    }
    if let Ok(Some(pack)) = pack_of(shelf, path) {
        files.extend(pack.content().files.folders().map(|folder| folder.join(Watch::ANY_FILE)));
    }
    files
}

/// Each pack.toml that is near enough to list the level, nearest first, with the name that it would list it by.
fn manifests_above(shelf: &dyn Shelf, path: &Path) -> Vec<(PathBuf, String)> {
    // Links are followed only to make sense of `..`, since a pack's level or sub-folder may be a link.
    let whole = if shelf.is_disk() && !path.components().any(|part| part == Component::ParentDir) {
        std::path::absolute(path).unwrap_or_else(|_| path.into())
    } else {
        shelf.identity(folder_of(path)).join(file_name(path))
    };
    let candidate = |(depth, folder): (usize, &Path)| {
        let file = whole.strip_prefix(folder).ok()?;
        // Messages keep to the path as it was typed, where that reaches far enough.
        let typed = path.ancestors().nth(depth).filter(|_| shelf.is_disk() && path.ends_with(file));
        let name = Vec::from_iter(file.iter().map(|part| part.to_string_lossy())).join("/");
        Some((typed.unwrap_or(folder).join(PACK_FILE), name)).filter(|(manifest, _)| shelf.is_file(manifest))
    };
    whole.ancestors().enumerate().skip(1).take(DEEPEST + 1).filter_map(candidate).collect()
}
