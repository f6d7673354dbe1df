//! A server's table of best times: one file for each course.
//!
//! The files are the only copy, so the host can remove an entry while the server runs.

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::file::{StoredFile, toml_files};
use super::player::plain_name;
use super::{Disk, Lap, Player, Track};

/// How many entries a table has room for.
const PLACES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    level: String,
    /// Fastest first, one for each player. Each keeps its run, in case those above it are removed.
    pub entries: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    name: String,
    pub key: Option<String>,
    #[serde(flatten)]
    pub lap: Lap,
}

impl Standing {
    pub fn name(&self) -> String {
        plain_name(&self.name)
    }

    /// A short name for this entry in the table of `course`, which stays the same as others come and go.
    pub fn id(&self, course: &str) -> String {
        let whose = self.key.as_deref().unwrap_or(&self.name);
        super::hexadecimal(&Sha256::digest(format!("{course} {} {whose}", self.lap.ticks))[..4])
    }

    /// Guests are told apart by name alone.
    pub fn belongs_to(&self, player: &Player) -> bool {
        self.key.as_deref() == player.key() && (self.key.is_some() || self.name == player.name())
    }
}

impl Table {
    pub fn level(&self) -> String {
        self.level.replace(char::is_control, "")
    }

    /// The place that `lap` takes, from 1, unless it is too slow or the player has done better.
    /// Of two equal times the earlier stays ahead.
    pub fn enter(&mut self, player: &Player, lap: &Lap) -> Option<usize> {
        let ahead = self.entries.partition_point(|entry| entry.lap.ticks <= lap.ticks);
        if ahead >= PLACES || self.entries[..ahead].iter().any(|entry| entry.belongs_to(player)) {
            return None;
        }
        self.entries.retain(|entry| !entry.belongs_to(player));
        let entry = Standing { name: player.name().to_owned(), key: player.key().map(str::to_owned), lap: lap.clone() };
        self.entries.insert(ahead, entry);
        self.entries.truncate(PLACES);
        Some(ahead + 1)
    }
}

#[derive(Clone)]
pub struct Times {
    folder: PathBuf,
}

impl Times {
    pub fn new(data_dir: &Path) -> Self {
        Self { folder: data_dir.join("times") }
    }

    fn file(&self, fingerprint: &str) -> StoredFile {
        StoredFile::new(self.folder.join(format!("{fingerprint}.toml")))
    }

    /// Empty if it cannot be read.
    pub fn table(&self, track: &Track) -> Table {
        self.file(&track.text_key).read().unwrap_or_default()
    }

    /// Enters a time in the background.
    pub fn submit(&self, disk: &Disk, track: Track, player: Player, lap: Lap) {
        let file = self.file(&track.text_key);
        disk.submit(move || {
            let enter = |table: &mut Table| {
                table.level = track.level;
                table.enter(&player, &lap);
            };
            let set_aside = |kept: &Path| tracing::warn!(?kept, "a damaged table of times was set aside");
            if let Err(fault) = file.update(enter, set_aside) {
                tracing::warn!(%fault, "a best time was not saved");
            }
        });
    }

    /// Every table, with the fingerprint of its course.
    pub fn all(&self) -> anyhow::Result<Vec<(String, Table)>> {
        let mut tables = Vec::new();
        for path in toml_files(&self.folder).with_context(|| format!("cannot read {}", self.folder.display()))? {
            let fingerprint = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let table = self.file(&fingerprint).read().with_context(|| format!("cannot read {}", path.display()))?;
            tables.push((fingerprint, table));
        }
        Ok(tables)
    }

    /// Takes the entries that `unwanted` picks out of one course's table, and returns them.
    pub fn remove(&self, fingerprint: &str, unwanted: impl Fn(&Standing) -> bool) -> anyhow::Result<Vec<Standing>> {
        let mut removed = Vec::new();
        let remove = |table: &mut Table| removed.extend(table.entries.extract_if(.., |entry| unwanted(entry)));
        self.file(fingerprint)
            .update(remove, |_| {})
            .with_context(|| format!("cannot write to {}", self.folder.display()))?;
        Ok(removed)
    }
}
