//! What the heroes have done in a level between them, and what a checkpoint remembers of it.

use super::course::PlacementId;
use super::{BitSet, Event, HeroId, World};

/// Gems and keys are numbered from 0, from left to right. Channels go by their own numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct LevelProgress {
    pub gems: BitSet,
    /// Every key picked up, whether or not it has been used.
    pub keys: BitSet,
    /// The locks that have been opened.
    pub locks: BitSet,
    /// The channels that are on.
    pub channels: BitSet,
    /// The channels whose enemies and bosses have all fallen.
    pub beaten: BitSet,
    /// The gifts of the jars that have burst.
    pub gifts: BitSet,
    /// The scenes that have been played, by their order in the level.
    pub scenes: BitSet,
}

impl LevelProgress {
    /// Each part, by its name in a run file.
    pub fn parts(&mut self) -> [(&'static str, &mut BitSet); 7] {
        [
            ("gems", &mut self.gems),
            ("keys", &mut self.keys),
            ("locks", &mut self.locks),
            ("channels", &mut self.channels),
            ("beaten", &mut self.beaten),
            ("gifts", &mut self.gifts),
            ("scenes", &mut self.scenes),
        ]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gems {
    pub taken: BitSet,
    /// How many the level has.
    pub total: usize,
}

/// The way that a level was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Exit {
    Main,
    Secret,
}

impl World {
    pub fn progress(&self) -> LevelProgress {
        self.terrain.progress
    }

    pub fn gems(&self) -> Gems {
        Gems { taken: self.terrain.progress.gems, total: self.terrain.course.gems.len() }
    }

    /// How many keys the heroes hold.
    pub fn keys(&self) -> usize {
        self.terrain.progress.keys.len().saturating_sub(self.terrain.progress.locks.len())
    }

    /// `None` until the level is won.
    pub fn exit(&self) -> Option<Exit> {
        self.exit
    }

    /// Wins by `exit`, unless the attempt has already ended.
    pub(super) fn leave_by(&mut self, exit: Exit, hero: HeroId) -> bool {
        let won = self.win(hero);
        if won {
            self.exit = Some(exit);
            self.events.extend((exit == Exit::Secret).then_some(Event::SecretFound));
        }
        won
    }

    /// Opens what a boss kept shut: its channel if it was the last on that, and the exit if it was the last of all.
    /// It stays beaten through a death, with or without a checkpoint after it.
    pub(super) fn note_fall(&mut self, boss: PlacementId) {
        let course = self.terrain.course.clone();
        self.fallen.push(boss);
        self.bosses_left -= 1;
        self.fighting = None;
        self.respawn.bosses_beaten = self.bosses_left == 0;
        if let Some(number) = course.bosses.iter().take(BitSet::MOST).position(|&other| other == boss) {
            self.respawn.fallen_bosses.set(number, true);
        }
        if let Some(channel) = course.channel_set_by(boss) {
            self.turn_on_if_all_fell(channel);
        }
        if self.bosses_left == 0 {
            self.terrain.gates_open = true;
            self.events.push(Event::ExitOpened);
        }
    }
}
