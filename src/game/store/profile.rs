//! What is saved for one player.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Assistance, Bests, PackId, Progress};
use crate::game::config::{Painter, View};
use crate::platform::keyboard::{Action, KeyMode, RepeatRate};
use crate::support::ColorDepth;

const MOST_REMEMBERED_FILES: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub settings: Settings,
    progress: Vec<Progress>,
    /// Format 1's progress. Several packs may have one title, so each starts from a copy.
    #[serde(rename = "packs", skip_serializing_if = "BTreeMap::is_empty")]
    by_title: BTreeMap<String, Progress>,
    /// Level files made outside the user's own folder of levels, newest first.
    elsewhere: Vec<String>,
    pub bests: Bests,
}

/// Choices made on the settings screen. What is not chosen follows the config and the terminal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub key_mode: Option<KeyMode>,
    pub color: Option<ColorDepth>,
    pub painter: Option<Painter>,
    pub view: Option<View>,
    pub shake: Option<bool>,
    pub flash: Option<bool>,
    /// In per cent.
    pub volume: Option<u8>,
    pub music_volume: Option<u8>,
    pub muted: Option<bool>,
    pub bell: Option<bool>,
    pub ghost: GhostChoice,
    /// Of the players on a server who are in the same level.
    pub hides_others: bool,
    pub refuses_watchers: bool,
    pub assists: Assistance,
    /// The game detects this; the player does not set it.
    pub repeat_rate: Option<RepeatRate>,
    /// The key mode that was last explained.
    pub explained: Option<KeyMode>,
    /// The name of the first key of each action that was rebound.
    pub keys: BTreeMap<Action, String>,
}

/// Whose run to race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GhostChoice {
    #[default]
    Own,
    /// The server's record holder.
    Record,
    Off,
}

impl Profile {
    pub fn progress(&self, pack: &PackId) -> Option<&Progress> {
        let by_title = || self.by_title.get(&pack.title).filter(|progress| pack.fits(progress));
        pack.find(&self.progress).map(|at| &self.progress[at]).or_else(by_title)
    }

    pub fn progress_mut(&mut self, pack: &PackId) -> &mut Progress {
        let at = pack.find(&self.progress).unwrap_or_else(|| {
            self.progress.push(self.progress(pack).cloned().unwrap_or_default());
            self.progress.len() - 1
        });
        self.progress[at].follow(pack);
        &mut self.progress[at]
    }

    /// Adds all that another profile has achieved. The settings stay as they are.
    pub fn absorb(&mut self, other: Self) {
        self.bests.absorb(other.bests);
        for theirs in other.progress {
            match self.progress.iter_mut().find(|ours| ours.is_of_same_pack(&theirs)) {
                Some(ours) => ours.absorb(theirs),
                None => self.progress.push(theirs),
            }
        }
        for (title, theirs) in other.by_title {
            self.by_title.entry(title).or_default().absorb(theirs);
        }
    }

    pub fn remembered_files(&self) -> impl Iterator<Item = PathBuf> {
        self.elsewhere.iter().map(PathBuf::from)
    }

    pub fn remember_file(&mut self, path: &str) {
        self.elsewhere.retain(|known| known != path);
        self.elsewhere.insert(0, path.to_owned());
        self.elsewhere.truncate(MOST_REMEMBERED_FILES);
    }
}
