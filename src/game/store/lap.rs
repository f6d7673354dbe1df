//! A timed run.

use serde::{Deserialize, Serialize};

use crate::game::run::Inputs;

/// A run with more text than this keeps its time and loses its ghost, so that saves stay small.
const LONGEST_GHOST: usize = 32 * 1024;

/// A winning run from the level's start, with no power-up carried in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedRun {
    pub ticks: u32,
    /// The entries of a run file, with commas between them.
    #[serde(default)]
    inputs: String,
}

impl TimedRun {
    pub fn new(inputs: &Inputs) -> Self {
        let text = Vec::from_iter(inputs.entries()).join(",");
        Self { ticks: inputs.ticks(), inputs: if text.len() <= LONGEST_GHOST { text } else { String::new() } }
    }

    /// `entries` are as [`entries`](Self::entries) gave them.
    pub fn stored(ticks: u32, entries: String) -> Self {
        Self { ticks, inputs: entries }
    }

    pub fn entries(&self) -> &str {
        &self.inputs
    }

    pub fn inputs(&self) -> Option<Inputs> {
        let mut inputs = Inputs::default();
        self.inputs.split(',').try_for_each(|entry| inputs.push_entry(entry)).ok()?;
        Some(inputs)
    }
}
