//! The one way from a path to levels, with the rules, art and sound that they take from their pack.
//!
//! Play, `check`, `export`, `replay`, the editor and the server all come through [`open`], so they cannot disagree.

mod packs;
#[cfg(test)]
mod tests;
mod usage;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use packs::SharedPack;
pub use packs::{KnownPacks, files_beside, files_to_watch, pack_of};
pub use usage::Usage;

use crate::game::content::{PackContent, is_content_path};
use crate::game::import;
use crate::game::level::{LoadedLevel, PACK_FILE, Pack, PackLevel, is_level_name, is_pack_file, map_as_level};
use crate::game::library::{Files, Shelf};
use crate::game::run::Run;
use crate::sim::Rules;
use crate::support::{FileError, Folder, Problem, Source, is_zip, printable, unzip_bytes};

/// What a path stands for. A level is built when it is asked for, so a broken one does not stop the others.
pub struct Loaded {
    pub path: PathBuf,
    pub levels: Vec<LevelEntry>,
    /// The levels as one game. A level's own file has none, even if it lies in a pack.
    pub pack: Option<Arc<Pack>>,
    /// Whether the path is a level's file or a map of one level, which is played with no title screen.
    pub is_one_level: bool,
}

/// One level, and the pack that it takes its rules and content from.
pub struct LevelEntry {
    /// What messages call it. Inside a zip or a map, it is no place on the disk.
    pub path: PathBuf,
    pub pack: Option<Arc<Pack>>,
    /// Its path from the pack's folder, or else its file's name.
    pub file: String,
    content: Arc<OnceLock<PackContent>>,
    origin: Origin,
    warnings: Vec<Problem>,
}

enum Origin {
    Disk,
    /// A zip, or a pack on a shelf that is not the disk.
    Pack(Arc<Pack>),
    /// A level of a map, or one on such a shelf.
    Text(Source),
}

/// Opens a level, a pack's folder or pack.toml, a plain folder, a zip or a map, on the disk.
pub fn open(path: &Path) -> Result<Loaded, FileError> {
    open_on(&Files::new(None), path)
}

pub fn open_on(shelf: &dyn Shelf, path: &Path) -> Result<Loaded, FileError> {
    KnownPacks::default().open(shelf, path)
}

impl KnownPacks {
    /// As [`open_on`], for one of many paths.
    pub fn open(&mut self, shelf: &dyn Shelf, path: &Path) -> Result<Loaded, FileError> {
        let is_map = || shelf.is_disk() && import::is_map(path);
        if is_pack_file(path) || (shelf.is_disk() && is_zip(path)) {
            Ok(Loaded::of_pack(path, self.read(shelf, path)?))
        } else if shelf.is_file(&path.join(PACK_FILE)) {
            Ok(Loaded::of_pack(path, self.read(shelf, &path.join(PACK_FILE))?))
        } else if shelf.is_disk() && path.is_dir() {
            Loaded::of_plain_folder(shelf, path, self)
        } else if is_map() && !self.find(shelf, path)?.is_some_and(|(shared, file)| shared.pack.lists(&file)) {
            Loaded::of_map(path)
        } else {
            let levels = vec![LevelEntry::of_file(shelf, path, self)?];
            Ok(Loaded { path: path.into(), levels, pack: None, is_one_level: true })
        }
    }
}

/// Opens a zip that is in memory. Messages call it `path`.
pub fn open_zip(path: &Path, bytes: &[u8]) -> Result<Loaded, FileError> {
    let files = unzip_bytes(path, bytes, PACK_FILE).map_err(|error| packs::not_a_zip(path, &error))?;
    open_files(path, files)
}

/// Opens files that are in memory: a pack, or levels with no pack.toml.
pub fn open_files(path: &Path, files: Folder) -> Result<Loaded, FileError> {
    Ok(Loaded::of_pack(path, Pack::unpacked(path, files)?.into()))
}

/// A run, with the level at `level` or else the one that it holds.
pub fn run(path: &Path, level: Option<&Path>, rules: &Rules) -> Result<(Run, LoadedLevel), FileError> {
    let run = Run::load(path, rules)?;
    let no_level = || FileError::whole(path, "it holds no level; name one, as with `replay --level`");
    let level = level.map(LoadedLevel::load).or_else(|| run.own_level()).ok_or_else(no_level)??;
    Ok((run, level))
}

impl LoadedLevel {
    /// The level that [`open`] finds at `path`.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        open(path)?.level()
    }
}

impl Pack {
    /// The pack that [`open`] finds at `path`.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        open(path)?.into_pack()
    }
}

impl Loaded {
    fn of_pack(path: &Path, SharedPack { pack, content }: SharedPack) -> Self {
        let entry = |level: &PackLevel| {
            let (path, origin) = match pack.unpacked {
                Some(_) => (pack.files().shown(&level.file), Origin::Pack(pack.clone())),
                None if is_pack_file(path) => (path.with_file_name(&level.file), Origin::Disk),
                None => (path.join(&level.file), Origin::Disk),
            };
            let (pack, content) = (Some(pack.clone()), content.clone());
            LevelEntry { path, pack, content, file: level.file.clone(), origin, warnings: Vec::new() }
        };
        Self {
            path: path.into(),
            levels: pack.levels.iter().map(entry).collect(),
            pack: Some(pack),
            is_one_level: false,
        }
    }

    /// Its level files in order of name. If it lies inside a pack, they have that pack's rules and content.
    fn of_plain_folder(shelf: &dyn Shelf, path: &Path, known: &mut KnownPacks) -> Result<Self, FileError> {
        path.read_dir().map_err(|error| FileError::unreadable(path, &error))?;
        let files = shelf.list(path).into_iter().filter(|file| is_level_name(file) && shelf.is_file(file));
        let levels = files.map(|file| LevelEntry::of_file(shelf, &file, known)).collect::<Result<Vec<_>, _>>()?;
        let outer = levels.first().and_then(|level| level.pack.clone());
        let listing = |level: &LevelEntry| PackLevel { file: file_name(&level.path), ..PackLevel::default() };
        let pack = Pack {
            title: printable(&file_name(&std::path::absolute(path).unwrap_or_default())),
            levels: levels.iter().map(listing).collect(),
            pins: outer.as_ref().map(|pack| pack.pins.clone()).unwrap_or_default(),
            folder: Some(path.into()),
            all_open: true,
            outer,
            ..Pack::default()
        };
        Ok(Self { path: path.into(), levels, pack: Some(pack.into()), is_one_level: false })
    }

    /// The importer's notes become warnings. Messages point into the text that `import` would write.
    fn of_map(path: &Path) -> Result<Self, FileError> {
        let mut project = import::open(path)?;
        project.levels[0].notes.append(&mut project.notes);
        let mut loaded = Self::of_pack(path, project.pack(path)?.into());
        loaded.is_one_level = loaded.levels.len() == 1;
        for (entry, imported) in loaded.levels.iter_mut().zip(project.levels) {
            if loaded.is_one_level {
                entry.path = path.into();
            }
            let name = format!("{} as imported", entry.path.display());
            entry.origin = Origin::Text(Source::new(&name, entry.source()?.text()));
            entry.warnings = imported.notes.iter().map(import_note).collect();
        }
        Ok(loaded)
    }

    /// Its one level, or the first of a map's.
    pub fn level(&self) -> Result<LoadedLevel, FileError> {
        match self.levels.first() {
            Some(entry) if self.is_one_level || matches!(entry.origin, Origin::Text(_)) => entry.load(),
            _ => Err(FileError::whole(&self.path, "this is a whole pack; name one level")),
        }
    }

    /// It has at least one level.
    pub fn into_pack(self) -> Result<Pack, FileError> {
        self.ensure_levels()?;
        let Self { path, pack, .. } = self;
        pack.map(Arc::unwrap_or_clone).ok_or_else(|| FileError::whole(&path, "this is not a folder, a zip or a map"))
    }

    pub fn ensure_levels(&self) -> Result<(), FileError> {
        let message = || format!("there are no levels in {}", self.path.display());
        if self.levels.is_empty() { Err(FileError::whole(&self.path, message()).coded("no-levels")) } else { Ok(()) }
    }

    /// The level files in its pack that the pack.toml does not list.
    pub fn unlisted(&self) -> Vec<String> {
        let Some(pack) = self.pack.as_ref().filter(|pack| !pack.all_open) else { return Vec::new() };
        let mut names = pack.files().list("");
        names.retain(|name| is_level_name(name) && !is_content_path(name) && !pack.lists(name));
        names
    }
}

impl LevelEntry {
    fn of_file(shelf: &dyn Shelf, path: &Path, known: &mut KnownPacks) -> Result<Self, FileError> {
        let (shared, file) = known.find(shelf, path)?.unzip();
        let (pack, content) = shared.map(|shared| (shared.pack, shared.content)).unzip();
        let (file, content) = (file.unwrap_or_else(|| file_name(path)), content.unwrap_or_default());
        let unlisted = pack.as_ref().filter(|pack| !pack.lists(&file)).map(|pack| {
            let manifest = pack.files().shown(PACK_FILE);
            let message =
                format!("{} does not list this level, so a game of the pack leaves it out", manifest.display());
            Problem::whole(message).coded("unlisted").warning()
        });
        let origin = if shelf.is_disk() { Origin::Disk } else { Origin::Text(shelf.source(path)?) };
        Ok(Self { path: path.into(), pack, content, file, origin, warnings: Vec::from_iter(unlisted) })
    }

    /// Whether it is a level's file of its own on the disk, which can be written to.
    pub fn is_file(&self) -> bool {
        matches!(self.origin, Origin::Disk) && !self.is_listed_map()
    }

    /// Whether it is a Tiled or LDtk map that its pack lists as a level.
    pub fn is_listed_map(&self) -> bool {
        matches!(self.origin, Origin::Disk) && import::is_map(&self.path)
    }

    /// Its pack's art, sound and things, as they were when first asked for.
    pub fn content(&self) -> &PackContent {
        self.content.get_or_init(|| self.pack.as_deref().map(Pack::content).unwrap_or_default())
    }

    /// Its text. A file is read afresh each time.
    pub fn source(&self) -> Result<Source, FileError> {
        match &self.origin {
            Origin::Disk if self.is_listed_map() => Ok(map_as_level(&self.path)?.0),
            Origin::Disk => Source::read(&self.path),
            Origin::Pack(pack) => pack.source(&self.file),
            Origin::Text(source) => Ok(source.clone()),
        }
    }

    /// The text of the file beside it that has its name and `extension`.
    pub fn source_beside(&self, extension: &str) -> Result<Source, FileError> {
        match &self.origin {
            Origin::Pack(pack) => pack.source(&Path::new(&self.file).with_extension(extension).to_string_lossy()),
            _ => Source::read(&self.path.with_extension(extension)),
        }
    }

    pub fn load(&self) -> Result<LoadedLevel, FileError> {
        if !self.is_listed_map() {
            return self.build(self.source()?);
        }
        let (source, notes) = map_as_level(&self.path)?;
        let mut loaded = self.build(source)?;
        loaded.warnings.extend(notes.iter().map(import_note));
        Ok(loaded)
    }

    /// The level as it would be if `source` were its text.
    pub fn build(&self, source: Source) -> Result<LoadedLevel, FileError> {
        let mut loaded = match &self.pack {
            Some(pack) => pack.build_with(source, self.content().clone())?,
            None => LoadedLevel::parse(source)?,
        };
        loaded.warnings.splice(..0, self.warnings.iter().cloned());
        Ok(loaded)
    }
}

fn import_note(note: impl AsRef<str>) -> Problem {
    Problem::whole(note).coded("import-note").warning()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
