//! The medals that a player has won in a pack. They go by a level's file, and so outlive its layout and its times.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{PackId, Profile, Saves, Track};
use crate::game::level::{Medal, Medals, PackLevel};

/// By physics, and then by file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeptMedals(BTreeMap<String, BTreeMap<String, Medal>>);

impl KeptMedals {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn keep(&mut self, physics: &str, file: &str, medal: Medal) {
        let kept = self.0.entry(physics.into()).or_default().entry(file.into()).or_insert(medal);
        *kept = medal.max(*kept);
    }

    /// Keeps the better of each.
    pub(super) fn absorb(&mut self, others: &Self) {
        for (physics, medals) in &others.0 {
            medals.iter().for_each(|(file, &medal)| self.keep(physics, file, medal));
        }
    }
}

/// One of a pack's levels as it is today.
#[derive(Clone, Copy)]
pub struct MedalLevel<'a> {
    pub pack: &'a PackId,
    pub listing: &'a PackLevel,
    pub track: &'a Track,
    pub medals: Medals,
}

impl MedalLevel<'_> {
    fn physics(&self) -> &str {
        if self.track.physics.is_empty() { "default" } else { &self.track.physics }
    }
}

impl Profile {
    /// The best medal that has been won in any version of the level.
    pub fn medal(&self, level: MedalLevel) -> Option<Medal> {
        let today = self.bests.on(level.track).and_then(|best| level.medals.earned(best.medal_ticks()?));
        let earlier = level.listing.earlier_medals.iter().filter_map(|earlier| {
            earlier.medals.earned(self.bests.medal_ticks_on_version(&earlier.track, level.track)?)
        });
        today.max(earlier.max()).max(self.kept_medal(level))
    }

    fn kept_medal(&self, level: MedalLevel) -> Option<Medal> {
        self.progress(level.pack)?.medals.0.get(level.physics())?.get(&level.listing.file).copied()
    }
}

impl Saves {
    /// Writes down the medal that the player's times come to, if it is not yet.
    pub fn keep_medal(&mut self, level: MedalLevel) {
        let kept = self.profile().kept_medal(level);
        if let Some(medal) = self.profile().medal(level).filter(|&medal| Some(medal) > kept) {
            let (physics, file) = (level.physics().to_owned(), level.listing.file.clone());
            self.change_progress(level.pack, move |progress, _| progress.medals.keep(&physics, &file, medal));
        }
    }
}
