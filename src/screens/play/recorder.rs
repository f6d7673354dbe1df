//! `--record`: the file that keeps the last attempt.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::run::Run;
use crate::sim::Rules;
use crate::store::write_atomically;

pub struct Recorder {
    path: PathBuf,
    /// Of the latest write.
    pub result: anyhow::Result<()>,
}

impl Recorder {
    /// Refuses a file that holds anything but a run, so that a slip cannot destroy a level.
    pub fn new(path: PathBuf) -> anyhow::Result<Self> {
        let is_empty = |metadata: std::fs::Metadata| metadata.is_file() && metadata.len() == 0;
        let free = path.metadata().map_or(true, is_empty) || Run::load(&path, &Rules::default()).is_ok();
        ensure!(free, "{} is not a run, so recording will not replace it", path.display());
        Ok(Self { path, result: Ok(()) })
    }

    pub fn keep(&mut self, run: &Run) -> &anyhow::Result<()> {
        let written = write_atomically(&self.path, run.to_toml());
        self.result = written.with_context(|| format!("cannot write the recording to {}", self.path.display()));
        &self.result
    }
}
