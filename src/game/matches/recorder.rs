//! `--record`: the file that keeps the last attempt, unless it holds a better win.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use crate::game::output::{Output, OutputGuard};
use crate::game::run::Run;

pub struct Recorder {
    path: PathBuf,
    guard: OutputGuard,
    /// Of the latest attempt that it was given, if there has been one.
    pub result: Option<Result<()>>,
}

impl Recorder {
    /// It is better to hear now than after a fine run that the file cannot be written.
    pub fn new(path: PathBuf, guard: OutputGuard) -> Result<Self> {
        let real = guard.check(&path, Output::Run)?;
        let nearest = real.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&real);
        tempfile::tempfile_in(nearest).with_context(|| format!("cannot write the recording to {}", path.display()))?;
        Ok(Self { path, guard, result: None })
    }

    /// The error says why the file was left as it was.
    pub fn keep(&mut self, run: &Run) -> Result<()> {
        self.result
            .insert(self.guard.write_run(&self.path, run))
            .as_ref()
            .copied()
            .map_err(|error| anyhow!("{error:#}"))
    }
}
