//! The guard through which every command writes its files, so that a slip of the hand destroys nothing.
//!
//! Without `--force` it never replaces one of the command's inputs, a file of another kind, or a win by a worse run.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashSet;

use crate::game::run::Run;
use crate::sim::Rules;
use crate::support::{real_path, write_atomically};

/// Enough to hold the first line of an asciicast.
const OPENING_BYTES: u64 = 4096;

/// What is being written, which decides what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// A level, a pack or a config. One that is there may be somebody's work, so it replaces nothing.
    Work,
    Run,
    Gif,
    Cast,
}

#[derive(Clone, Debug, Default)]
pub struct OutputGuard {
    /// By their real paths.
    inputs: HashSet<PathBuf>,
    force: bool,
}

/// Why a run was not written. It is no failure, since the file holds a better one.
#[derive(Clone, Debug)]
pub struct KeptBetterRun(PathBuf);

impl std::fmt::Display for KeptBetterRun {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} holds a better run, which was kept; --force replaces it", self.0.display())
    }
}

impl std::error::Error for KeptBetterRun {}

impl OutputGuard {
    /// For a command that reads `inputs`.
    pub fn new(force: bool, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self { inputs: inputs.into_iter().filter_map(|path| real_path(path.as_ref()).ok()).collect(), force }
    }

    /// For a command that reads nothing.
    pub fn without_inputs(force: bool) -> Self {
        Self { force, ..Self::default() }
    }

    /// Whether `output` may go to `path`. Ask before long work. It gives the file's real path.
    pub fn check(&self, path: &Path, output: Output) -> Result<PathBuf> {
        let real = real_path(path).with_context(|| cannot_write(path))?;
        let Ok(existing) = real.metadata() else { return Ok(real) };
        ensure!(existing.is_file(), "{}: it is not a regular file", cannot_write(path));
        let is_empty = existing.len() == 0;
        let refusal = match output {
            _ if self.force => return Ok(real),
            _ if self.inputs.contains(&real) => "is an input of this command",
            Output::Work => "already exists",
            Output::Run if !is_empty && Run::load(&real, &Rules::default()).is_err() => "is not a run",
            Output::Gif if !is_empty && !opening(&real).starts_with(b"GIF8") => "is not a GIF",
            Output::Cast if !is_empty && !is_cast(&opening(&real)) => "is not an asciicast",
            _ => return Ok(real),
        };
        bail!("{} {refusal}; pass --force to replace it", path.display())
    }

    pub fn write(&self, path: &Path, output: Output, contents: impl AsRef<[u8]>) -> Result<()> {
        write_atomically(&self.check(path, output)?, contents).with_context(|| cannot_write(path))
    }

    /// The error may be a [`KeptBetterRun`].
    pub fn write_run(&self, path: &Path, run: &Run) -> Result<()> {
        let real = self.check(path, Output::Run)?;
        if !self.force && Run::load(&real, &run.rules).is_ok_and(|earlier| earlier.is_better_than(run)) {
            bail!(KeptBetterRun(path.into()));
        }
        write_atomically(&real, run.to_toml()).with_context(|| cannot_write(path))
    }

    /// Writes files of [`Output::Work`] that belong together. If one fails, the files and folders that it made are removed.
    pub fn write_all(&self, files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<()> {
        let mut made = BTreeSet::new();
        for (path, _) in files {
            made.extend(self.check(path, Output::Work)?.ancestors().take_while(|it| !it.exists()).map(PathBuf::from));
        }
        let written = files.iter().try_for_each(|(path, contents)| self.write(path, Output::Work, contents));
        if written.is_err() {
            // A folder sorts before what it holds.
            for path in made.iter().rev() {
                fs::remove_file(path).or_else(|_| fs::remove_dir(path)).ok();
            }
        }
        written
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn opening(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut bytes)).ok();
    bytes
}

fn is_cast(opening: &[u8]) -> bool {
    let header = opening.split(|&byte| byte == b'\n').next().unwrap_or_default();
    serde_json::from_slice::<serde_json::Value>(header).is_ok_and(|it| it["version"] == 2 && it["width"].is_number())
}
