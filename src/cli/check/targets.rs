//! From the paths on the command line to the files that they stand for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};

use super::{art_and_sound, locks};
use crate::game::config;
use crate::game::content::{THING_FOLDER, is_content_path};
use crate::game::level::{PACK_FILE, is_level_name, is_pack_file};
use crate::game::library::Files;
use crate::game::load::{KnownPacks, LevelEntry, Loaded};
use crate::support::{Field, Fields, FileError, Problem, Source, same_name};

pub const RUN_EXTENSION: &str = "run.toml";

pub enum Target {
    Level(Box<LevelTarget>),
    Config(PathBuf),
    /// A file of art or sound, or a path that could not give its levels.
    Broken(PathBuf, FileError),
}

pub struct LevelTarget {
    pub entry: LevelEntry,
    /// Where its run goes, inside the folder for runs.
    pub run_file: PathBuf,
    /// Why a game of its pack can never open it.
    pub lock: Option<Problem>,
    /// Those about its pack's art and sound, which the pack's first level carries.
    pub pack_warnings: Vec<FileError>,
}

pub fn of_loaded(loaded: Loaded) -> Vec<Target> {
    let mut finder = Finder::default();
    finder.add_loaded(loaded, Path::new(""));
    finder.targets
}

pub fn find(paths: &[PathBuf]) -> Vec<Target> {
    let mut finder = Finder::default();
    for path in paths {
        let before = finder.offered;
        if path.is_dir() {
            finder.add_folder(path, path);
        } else {
            finder.add_file(path, path.parent().unwrap_or(path));
        }
        if finder.offered == before {
            finder
                .add(path, Target::Broken(path.clone(), FileError::whole(path, "holds no levels").coded("no-levels")));
        }
    }
    finder.targets
}

/// Two levels of one name, from different arguments, would write the same run file.
pub fn ensure_distinct_runs(targets: &[Target]) -> Result<()> {
    let mut writers = HashMap::default();
    for target in targets {
        let Target::Level(target) = target else { continue };
        let LevelTarget { entry: level, run_file, .. } = &**target;
        let first = *writers.entry(run_file).or_insert(&level.path);
        ensure!(
            *first == level.path,
            "the runs of {} and {} would both be saved as {}; name the folder that holds both instead",
            first.display(),
            level.path.display(),
            run_file.display()
        );
    }
    Ok(())
}

#[derive(Default)]
struct Finder {
    targets: Vec<Target>,
    seen: BTreeSet<PathBuf>,
    known_packs: KnownPacks,
    /// The folders of the packs whose art and sound have been checked.
    packs: HashSet<Option<PathBuf>>,
    /// Counts those named twice too.
    offered: usize,
}

impl Finder {
    fn add(&mut self, path: &Path, target: Target) {
        self.offered += 1;
        if self.seen.insert(path.into()) {
            self.targets.push(target);
        }
    }

    fn add_file(&mut self, path: &Path, root: &Path) {
        if self.seen.contains(path) {
            return self.offered += 1;
        }
        if let Some(manifest) = pack_of_things(path) {
            return self.add_file(&manifest, root);
        }
        if is_config(path) {
            return self.add(path, Target::Config(path.into()));
        }
        match self.known_packs.open(&Files::new(None), path) {
            Ok(loaded) => self.add_loaded(loaded, root),
            Err(error) => self.add(path, Target::Broken(path.into(), error)),
        }
    }

    fn add_loaded(&mut self, loaded: Loaded, root: &Path) {
        let mut locked_out = locks::locked_out(&loaded);
        locked_out.extend(super::doors::unreached(&loaded));
        for entry in loaded.levels {
            let mut pack_warnings = Vec::new();
            if let Some(pack) = entry.pack.as_ref().filter(|pack| self.packs.insert(pack.folder.clone())) {
                let errors;
                (errors, pack_warnings) = art_and_sound::examine(pack, entry.content());
                self.targets.extend(errors.into_iter().map(|error| Target::Broken(error.source.name().into(), error)));
            }
            // The runs of a zip or a map are named from inside it.
            let inside = entry.path.strip_prefix(&loaded.path).ok().filter(|name| !name.as_os_str().is_empty());
            let name = inside.or(entry.path.strip_prefix(root).ok()).unwrap_or(&entry.path);
            let (run_file, lock) = (name.with_extension(RUN_EXTENSION), locked_out.remove(&entry.file));
            self.add(&entry.path.clone(), Target::Level(LevelTarget { entry, run_file, lock, pack_warnings }.into()));
        }
    }

    /// A pack's levels come first, in its order. Links to folders are not followed, since they may loop.
    fn add_folder(&mut self, folder: &Path, root: &Path) {
        let is_pack = folder.join(PACK_FILE).is_file();
        if is_pack {
            self.add_file(&folder.join(PACK_FILE), root);
        }
        let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let entries: BTreeSet<PathBuf> = match entries {
            Ok(entries) => entries,
            Err(error) => {
                return self.add(folder, Target::Broken(folder.into(), FileError::unreadable(folder, &error)));
            }
        };
        for path in entries {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_skipped = path.is_symlink() || name.starts_with('.') || (is_pack && is_content_path(&name));
            if path.is_dir() && !is_skipped {
                self.add_folder(&path, root);
            } else if path.is_file() && is_level_name(&path) {
                self.add_file(&path, root);
            }
        }
    }
}

/// The pack.toml that takes in `path`, if that is a file of things. Such a file is checked with its whole pack.
fn pack_of_things(path: &Path) -> Option<PathBuf> {
    let folder = path.ancestors().skip(1).find(|it| it.file_name().is_some_and(|name| name == THING_FOLDER))?;
    let is_level = || Source::read(path).and_then(|source| source.parse(|file| Ok(file.has("tiles")))).unwrap_or(false);
    Some(folder.with_file_name(PACK_FILE)).filter(|manifest| manifest.is_file() && path.is_file() && !is_level())
}

/// A config has nothing outside its tables, where a level has its tiles. If that cannot be told, the name decides.
fn is_config(path: &Path) -> bool {
    let only_tables = |mut file: Fields| {
        file.take("format");
        let fields = file.rest();
        let is_levels = |field: &Field| ["legend", "colors"].iter().any(|name| same_name(field.key, name));
        let has_tiles = fields.iter().any(|field| same_name(field.key, "tiles"));
        let is_settings = !fields.is_empty() && fields.iter().all(|field| field.is_table() && !is_levels(field));
        Ok((has_tiles || is_settings).then_some(is_settings))
    };
    let by_content = || Source::read(path).and_then(|source| source.parse(only_tables)).ok().flatten();
    let by_name = path.file_name().is_some_and(|name| name == config::FILE_NAME);
    // A pipe can be read only once.
    !is_pack_file(path) && path.is_file().then(by_content).flatten().unwrap_or(by_name)
}
