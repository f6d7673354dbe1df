//! From the paths on the command line to the levels that they stand for.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::game::config;
use crate::game::import::{self, Imported};
use crate::game::level::{LoadedLevel, PACK_FILE, Pack, PackLevel, is_level_name};
use crate::support::{Field, Fields, FileError, Problem, Source, is_zip, same_name};

const RUN_EXTENSION: &str = "run.toml";
/// A pack's folders for what is not levels, though it may be TOML.
const CONTENT_FOLDERS: [&str; 4] = ["sprites", "themes", "sounds", "music"];

pub struct Target {
    pub path: PathBuf,
    /// Where its run goes, inside the folder for runs.
    pub run_file: PathBuf,
    origin: Origin,
}

enum Origin {
    File,
    Zip(Arc<Pack>, PackLevel),
    Map(Box<Imported>),
    /// A pack, a folder or a map that could not give its levels.
    Broken(FileError),
}

impl Target {
    /// Whether it is a file of Tilehop's own, which can be written to.
    pub fn is_file(&self) -> bool {
        matches!(self.origin, Origin::File)
    }

    /// A config has nothing outside its tables, where a level has its tiles. If that cannot be told, the name decides.
    pub fn is_config(&self) -> bool {
        let only_tables = |mut file: Fields| {
            file.take("format");
            let fields = file.rest();
            let is_levels = |field: &Field| ["legend", "colors"].iter().any(|name| same_name(field.key, name));
            let has_tiles = fields.iter().any(|field| same_name(field.key, "tiles"));
            let is_settings = !fields.is_empty() && fields.iter().all(|field| field.is_table() && !is_levels(field));
            Ok((has_tiles || is_settings).then_some(is_settings))
        };
        let by_content = || Source::read(&self.path).and_then(|source| source.parse(only_tables)).ok().flatten();
        let by_name = self.path.file_name().is_some_and(|name| name == config::FILE_NAME);
        // A pipe can be read only once.
        self.is_file() && self.path.is_file().then(by_content).flatten().unwrap_or(by_name)
    }

    /// The text of the run that is kept beside it.
    pub fn stored_run(&self) -> Result<Source, FileError> {
        match &self.origin {
            Origin::Zip(pack, level) => {
                pack.source(&Path::new(&level.file).with_extension(RUN_EXTENSION).to_string_lossy())
            }
            _ => Source::read(&self.path.with_extension(RUN_EXTENSION)),
        }
    }

    pub fn load(&self) -> Result<LoadedLevel, FileError> {
        match &self.origin {
            Origin::File => LoadedLevel::load(&self.path),
            Origin::Zip(pack, level) => pack.level(level),
            Origin::Map(imported) => imported.load(&self.path),
            Origin::Broken(error) => Err(error.clone()),
        }
    }
}

pub fn find(paths: &[PathBuf]) -> Vec<Target> {
    let mut finder = Finder::default();
    for path in paths {
        let parent = path.parent().unwrap_or(path);
        let before = finder.offered;
        if path.is_dir() {
            finder.add_folder(path, path);
        } else if Pack::is_at(path) {
            finder.add_pack(path, parent);
        } else if import::is_map(path) {
            finder.add_map(path, parent);
        } else {
            finder.add(path, parent, Origin::File);
        }
        if finder.offered == before {
            finder.add(path, parent, Origin::Broken(whole(path, "holds no levels")));
        }
    }
    finder.targets
}

/// Two levels of one name, from different arguments, would write the same run file.
pub fn ensure_distinct_runs(targets: &[Target]) -> Result<()> {
    let mut writers = BTreeMap::new();
    for target in targets.iter().filter(|target| !matches!(target.origin, Origin::Broken(_))) {
        let first = *writers.entry(&target.run_file).or_insert(&target.path);
        ensure!(
            *first == target.path,
            "the runs of {} and {} would both be saved as {}; name the folder that holds both instead",
            first.display(),
            target.path.display(),
            target.run_file.display()
        );
    }
    Ok(())
}

#[derive(Default)]
struct Finder {
    targets: Vec<Target>,
    seen: BTreeSet<PathBuf>,
    /// Counts those named twice too.
    offered: usize,
}

impl Finder {
    fn add(&mut self, path: &Path, root: &Path, origin: Origin) {
        self.offered += 1;
        if self.seen.insert(path.into()) {
            let run_file = path.strip_prefix(root).unwrap_or(path).with_extension(RUN_EXTENSION);
            self.targets.push(Target { path: path.into(), run_file, origin });
        }
    }

    fn add_pack(&mut self, file: &Path, root: &Path) {
        match Pack::load(file).map(Arc::new) {
            Ok(pack) if is_zip(file) => {
                for level in &pack.levels {
                    self.add(&file.join(&level.file), file, Origin::Zip(pack.clone(), level.clone()));
                }
            }
            Ok(pack) => {
                pack.levels.iter().for_each(|level| self.add(&file.with_file_name(&level.file), root, Origin::File))
            }
            Err(error) => self.add(file, root, Origin::Broken(error)),
        }
    }

    fn add_map(&mut self, file: &Path, root: &Path) {
        let mut project = match import::open(file) {
            Ok(project) => project,
            Err(error) => return self.add(file, root, Origin::Broken(error)),
        };
        project.levels[0].notes.append(&mut project.notes);
        let is_alone = project.levels.len() == 1;
        for ((name, _), imported) in project.pack_files().into_iter().zip(project.levels) {
            let path = if is_alone { file.into() } else { file.join(name) };
            self.add(&path, if is_alone { root } else { file }, Origin::Map(imported.into()));
        }
    }

    /// A pack's levels come first, in its order. Links to folders are not followed, since they may loop.
    fn add_folder(&mut self, folder: &Path, root: &Path) {
        if Pack::is_at(folder) {
            self.add_pack(&folder.join(PACK_FILE), root);
        }
        match sorted_entries(folder) {
            Err(error) => self.add(folder, root, Origin::Broken(whole(folder, &format!("cannot be read: {error}")))),
            Ok(entries) => {
                for path in entries {
                    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
                    let is_content = CONTENT_FOLDERS.contains(&&*name) && Pack::is_at(folder);
                    if path.is_dir() && !path.is_symlink() && !name.starts_with('.') && !is_content {
                        self.add_folder(&path, root);
                    } else if path.is_file() && is_level_name(&name) {
                        self.add(&path, root, Origin::File);
                    }
                }
            }
        }
    }
}

fn sorted_entries(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
}

fn whole(path: &Path, message: &str) -> FileError {
    Source::new(&path.to_string_lossy(), "").error(Problem::whole(message))
}
