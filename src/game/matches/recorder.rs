//! `--record`: the file that keeps the last attempt.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::game::run::Run;
use crate::game::store::write_atomically;
use crate::sim::Rules;

pub struct Recorder {
    path: PathBuf,
    /// Of the latest write, if there has been one.
    pub result: Option<anyhow::Result<()>>,
}

impl Recorder {
    /// Refuses a file that holds anything but a run, so that a slip cannot destroy a level.
    pub fn new(path: PathBuf) -> anyhow::Result<Self> {
        let is_empty = |metadata: std::fs::Metadata| metadata.is_file() && metadata.len() == 0;
        let free = path.metadata().map_or(true, is_empty) || Run::load(&path, &Rules::default()).is_ok();
        ensure!(free, "{} is not a run, so recording will not replace it", path.display());
        // Better to hear of an unwritable folder now than after a fine run.
        let whole_path = std::path::absolute(&path)?;
        let nearest = whole_path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&whole_path);
        tempfile::tempfile_in(nearest).with_context(|| cannot_write(&path))?;
        Ok(Self { path, result: None })
    }

    pub fn keep(&mut self, run: &Run) -> &anyhow::Result<()> {
        let written = write_atomically(&self.path, run.to_toml());
        self.result.insert(written.with_context(|| cannot_write(&self.path)))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the recording to {}", path.display())
}
