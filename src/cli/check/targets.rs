//! From the paths on the command line to the levels that they stand for.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::config;
use crate::level::{LoadedLevel, PACK_FILE, Pack};
use crate::source::{FileError, Problem, Source};

const RUN_EXTENSION: &str = "run.toml";

pub struct Target {
    pub path: PathBuf,
    /// Where its run goes, inside the folder for runs.
    pub run_file: PathBuf,
    /// Set for a pack or a folder that could not give its levels.
    broken: Option<FileError>,
}

impl Target {
    pub fn is_config(&self) -> bool {
        self.path.file_name().is_some_and(|name| name == config::FILE_NAME)
    }

    pub fn load(&self) -> Result<LoadedLevel, FileError> {
        self.broken.clone().map_or_else(|| LoadedLevel::load(&self.path), Err)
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
        } else {
            finder.add(path, parent, None);
        }
        if finder.offered == before {
            finder.add(path, parent, Some(whole(path, "holds no levels")));
        }
    }
    finder.targets
}

/// Two levels of one name, from different arguments, would write the same run file.
pub fn ensure_distinct_runs(targets: &[Target]) -> Result<()> {
    let mut writers = BTreeMap::new();
    for target in targets.iter().filter(|target| target.broken.is_none()) {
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
    fn add(&mut self, path: &Path, root: &Path, broken: Option<FileError>) {
        self.offered += 1;
        if self.seen.insert(path.into()) {
            let run_file = path.strip_prefix(root).unwrap_or(path).with_extension(RUN_EXTENSION);
            self.targets.push(Target { path: path.into(), run_file, broken });
        }
    }

    fn add_pack(&mut self, file: &Path, root: &Path) {
        match Pack::load(file) {
            Ok(pack) => pack.levels.iter().for_each(|level| self.add(&file.with_file_name(&level.file), root, None)),
            Err(error) => self.add(file, root, Some(error)),
        }
    }

    /// A pack's levels come first, in its order. Links to folders are not followed, since they may loop.
    fn add_folder(&mut self, folder: &Path, root: &Path) {
        if Pack::is_at(folder) {
            self.add_pack(&folder.join(PACK_FILE), root);
        }
        match sorted_entries(folder) {
            Err(error) => self.add(folder, root, Some(whole(folder, &format!("cannot be read: {error}")))),
            Ok(entries) => {
                for path in entries {
                    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
                    if path.is_dir() && !path.is_symlink() && !name.starts_with('.') {
                        self.add_folder(&path, root);
                    } else if path.is_file() && names_a_level(&name) {
                        self.add(&path, root, None);
                    }
                }
            }
        }
    }
}

fn sorted_entries(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
}

fn names_a_level(name: &str) -> bool {
    let is_other = name.starts_with('.')
        || name.ends_with(&format!(".{RUN_EXTENSION}"))
        || [PACK_FILE, config::FILE_NAME].contains(&name);
    name.ends_with(".toml") && !is_other
}

fn whole(path: &Path, message: &str) -> FileError {
    Source::new(&path.to_string_lossy(), "").error(Problem::whole(message))
}
