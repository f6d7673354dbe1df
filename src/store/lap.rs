//! A timed run, and what it was run on.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::config::write_changed_rules;
use crate::level::LoadedLevel;
use crate::run::Inputs;
use crate::sim::{RULES_VERSION, Rules};

/// A run with more text than this keeps its time and loses its ghost, so that saves stay small.
const LONGEST_GHOST: usize = 32 * 1024;

/// A level's text under a set of rules. Times are compared only on the same course.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub(super) level: String,
    #[serde(rename = "course")]
    pub(super) fingerprint: String,
}

impl Course {
    pub fn new(loaded: &LoadedLevel, rules: &Rules) -> Self {
        let hash = Sha256::new()
            .chain_update(RULES_VERSION.to_le_bytes())
            .chain_update(write_changed_rules(&rules.pinned(&loaded.level.pins)))
            .chain_update(loaded.source.text())
            .finalize();
        Self { level: loaded.level.name.clone(), fingerprint: super::hexadecimal(&hash[..12]) }
    }
}

/// A winning run from the level's start, begun small.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lap {
    pub ticks: u32,
    /// The entries of a run file, with commas between them.
    #[serde(default)]
    inputs: String,
}

impl Lap {
    pub fn new(inputs: &Inputs) -> Self {
        let text = Vec::from_iter(inputs.entries()).join(",");
        Self { ticks: inputs.ticks(), inputs: if text.len() <= LONGEST_GHOST { text } else { String::new() } }
    }

    pub fn inputs(&self) -> Option<Inputs> {
        let mut inputs = Inputs::default();
        self.inputs.split(',').try_for_each(|entry| inputs.push_entry(entry)).ok()?;
        Some(inputs)
    }
}
