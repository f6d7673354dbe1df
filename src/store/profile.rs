//! What is saved for one player.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Course, Lap};
use crate::config::Painter;
use crate::input::{Action, KeyMode, RepeatRate};
use crate::sim::Form;
use crate::term::ColorDepth;

/// Each edit of a level, and each change of physics, makes a new course. The latest few are kept.
const MOST_COURSES_OF_A_LEVEL: usize = 8;
const MOST_REMEMBERED_FILES: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub settings: Settings,
    /// By the pack's title.
    pub packs: BTreeMap<String, Progress>,
    /// Level files made outside the user's own folder of levels, newest first.
    elsewhere: Vec<String>,
    /// Oldest first.
    bests: Vec<Best>,
}

/// Choices made on the settings screen. What is not chosen follows the config and the terminal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub key_mode: Option<KeyMode>,
    pub color: Option<ColorDepth>,
    pub painter: Option<Painter>,
    /// In per cent.
    pub volume: Option<u8>,
    pub muted: Option<bool>,
    pub bell: Option<bool>,
    pub ghost: GhostChoice,
    /// Learnt, not chosen.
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

/// How far a player has come in one pack. Levels go by file name, so a pack may be reordered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub cleared: BTreeSet<String>,
    pub high_score: u32,
    /// The game that "Continue" takes up.
    pub journey: Option<Journey>,
}

/// A game through a pack, as it stands at the start of an attempt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Journey {
    pub level: String,
    pub lives: u32,
    pub coins: u32,
    pub score: u32,
    pub form: Form,
}

/// A player's bests on one course.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    #[serde(flatten)]
    course: Course,
    pub score: u32,
    pub lap: Option<Lap>,
}

impl Profile {
    pub fn progress_mut(&mut self, pack: &str) -> &mut Progress {
        self.packs.entry(pack.to_owned()).or_default()
    }

    pub fn remembered_files(&self) -> impl Iterator<Item = PathBuf> {
        self.elsewhere.iter().map(PathBuf::from)
    }

    pub fn remember_file(&mut self, path: &str) {
        self.elsewhere.retain(|known| known != path);
        self.elsewhere.insert(0, path.to_owned());
        self.elsewhere.truncate(MOST_REMEMBERED_FILES);
    }

    pub fn best(&self, course: &Course) -> Option<&Best> {
        self.bests.iter().find(|best| best.course.fingerprint == course.fingerprint)
    }

    /// Keeps whichever of `score` and `lap` beats what is there.
    pub fn finish(&mut self, course: &Course, score: u32, lap: Option<&Lap>) {
        let known = self.bests.iter().position(|best| best.course.fingerprint == course.fingerprint);
        let mut best = known.map_or(Best { course: course.clone(), score, lap: None }, |at| self.bests.remove(at));
        best.score = best.score.max(score);
        best.lap = [best.lap, lap.cloned()].into_iter().flatten().min_by_key(|lap| lap.ticks);
        self.bests.push(best);

        let mut of_level = (0..self.bests.len()).rev().filter(|&at| self.bests[at].course.level == course.level);
        if let Some(oldest) = of_level.nth(MOST_COURSES_OF_A_LEVEL) {
            self.bests.remove(oldest);
        }
    }
}
