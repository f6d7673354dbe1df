//! A player's best times and scores. None is ever dropped.

use serde::{Deserialize, Serialize};

use super::{TimedRun, Track};

/// In the order in which they were last played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bests(Vec<Best>);

/// A player's bests on one track.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    level: String,
    #[serde(alias = "course")]
    track: String,
    /// As [`Track`] has it. Format 1 did not say.
    physics: Option<String>,
    pub score: u32,
    pub lap: Option<TimedRun>,
    /// The best time of a hero who began with a power-up. It earns a medal, and no place on a board.
    powered_ticks: Option<u32>,
}

/// How the track of an older best differs from the one at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    Version,
    Physics,
}

impl Best {
    /// The time that its medal is for.
    pub fn medal_ticks(&self) -> Option<u32> {
        self.lap.iter().map(|lap| lap.ticks).chain(self.powered_ticks).min()
    }

    fn absorb(&mut self, other: Self) {
        self.score = self.score.max(other.score);
        self.powered_ticks = self.powered_ticks.into_iter().chain(other.powered_ticks).min();
        self.lap = [other.lap, self.lap.take()].into_iter().flatten().min_by_key(|lap| lap.ticks);
    }
}

impl Bests {
    pub fn on(&self, track: &Track) -> Option<Best> {
        self.0.iter().filter(|best| track.has_key(&best.track)).cloned().reduce(|mut best, other| {
            best.absorb(other);
            best
        })
    }

    /// The bests on other versions of the track's level, or under other physics, latest first.
    pub fn earlier<'a>(&'a self, track: &'a Track) -> impl Iterator<Item = (Difference, &'a Best)> {
        let others = self.0.iter().rev().filter(|best| !track.has_key(&best.track) && track.is_version_of(&best.level));
        others.map(|best| match &best.physics {
            Some(physics) if *physics != track.physics => (Difference::Physics, best),
            _ => (Difference::Version, best),
        })
    }

    /// The time of the last version of the level that has one, under the same physics.
    pub fn earlier_ticks(&self, track: &Track) -> Option<u32> {
        let mut versions = self.earlier(track).filter(|(difference, _)| *difference == Difference::Version);
        versions.find_map(|(_, best)| Some(best.lap.as_ref()?.ticks))
    }

    /// The time that a medal was for on the version of `track`'s level that has `key` under the default rules.
    pub(super) fn medal_ticks_on_version(&self, key: &str, track: &Track) -> Option<u32> {
        // Under other physics that version's key cannot be known, so the level's name must do.
        let is_namesake =
            |best: &Best| !track.physics.is_empty() && !track.has_key(&best.track) && track.is_version_of(&best.level);
        let under_same_physics = self.0.iter().filter(|best| best.physics.as_ref() == Some(&track.physics));
        under_same_physics.filter(|best| best.track == key || is_namesake(best)).filter_map(Best::medal_ticks).min()
    }

    /// Keeps whichever of `score` and `lap` beats what is there.
    pub fn finish(&mut self, track: &Track, score: u32, lap: Option<&TimedRun>) {
        self.keep(track, score, lap.cloned(), None);
    }

    /// The same for a win by a hero who began with a power-up.
    pub fn finish_powered(&mut self, track: &Track, score: u32, ticks: u32) {
        self.keep(track, score, None, Some(ticks));
    }

    fn keep(&mut self, track: &Track, score: u32, lap: Option<TimedRun>, powered_ticks: Option<u32>) {
        let (level, physics) = (track.level.clone(), Some(track.physics.clone()));
        let mut best = Best { level, track: track.key.clone(), physics, score, lap, powered_ticks };
        self.0.extract_if(.., |known| track.has_key(&known.track)).for_each(|known| best.absorb(known));
        self.0.push(best);
    }

    /// Keeps the better of each.
    pub(super) fn absorb(&mut self, others: Self) {
        for other in others.0 {
            match self.0.iter_mut().find(|best| best.track == other.track) {
                Some(best) => best.absorb(other),
                None => self.0.push(other),
            }
        }
    }

    /// Whether a best still has the key of format 1, which any edit of the level's text would change.
    pub(super) fn needs_refiling(&self, track: &Track) -> bool {
        self.0.iter().any(|best| best.track == track.text_key)
    }

    pub(super) fn refile(&mut self, track: &Track) {
        if self.needs_refiling(track) {
            self.finish(track, 0, None);
        }
    }
}
