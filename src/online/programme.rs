//! The levels that a room can vote for.

use std::sync::{Arc, OnceLock};

use super::RoomKind;
use super::crowd::Crowd;
use crate::game::level::{LoadedLevel, Pack, PackLevel};
use crate::game::library::SharedLevels;
use crate::game::solve::Compass;
use crate::sim::{Look, Rules, World};
use crate::support::FileError;

pub struct Programme {
    race: Vec<Listing>,
    coop: Vec<Listing>,
    levels: SharedLevels,
    /// The host's: in a room, nobody plays by their own.
    rules: Rules,
}

#[derive(Clone)]
pub struct Listing {
    pub name: String,
    pub look: Look,
    /// How many it takes to win.
    pub heroes: usize,
    pack: Arc<Pack>,
    index: usize,
}

/// A level that a room is playing.
pub struct Fixture {
    /// Its place among the listings.
    pub listing: usize,
    pub level: LoadedLevel,
    pub start: World,
    pub(super) crowd: Arc<Crowd>,
    compass: OnceLock<Compass>,
}

impl Programme {
    /// Every level of `packs` that can be read.
    pub fn new(packs: &[Arc<Pack>], levels: &SharedLevels, rules: &Rules) -> Self {
        let list = |pack: &Arc<Pack>, index: usize| {
            let LoadedLevel { level, heroes, .. } = levels.level(pack, &pack.levels[index]).ok()?;
            Some(Listing { name: level.name.clone(), look: level.look, heroes, pack: pack.clone(), index })
        };
        let places = packs.iter().flat_map(|pack| (0..pack.levels.len()).map(move |index| (pack, index)));
        let coop = Vec::from_iter(places.filter_map(|(pack, index)| list(pack, index)));
        let race = coop.iter().filter(|listing| listing.heroes == 1).cloned().collect();
        Self { race, coop, levels: levels.clone(), rules: rules.clone() }
    }

    pub fn listings(&self, mode: RoomKind) -> &[Listing] {
        match mode {
            RoomKind::Race => &self.race,
            RoomKind::Coop => &self.coop,
        }
    }

    pub(super) fn fixture(&self, mode: RoomKind, listing: usize) -> Result<Fixture, FileError> {
        let listed = &self.listings(mode)[listing];
        let level = self.levels.level(&listed.pack, listed.entry())?;
        let start = self.levels.world(&level, &self.rules);
        Ok(Fixture { listing, level, start, crowd: Arc::new(Crowd::of_rivals()), compass: OnceLock::new() })
    }
}

impl Listing {
    fn entry(&self) -> &PackLevel {
        &self.pack.levels[self.index]
    }

    /// What its pack tells before it.
    pub fn story(&self) -> &str {
        &self.entry().story
    }

    /// What its pack tells after it, if it is the last.
    pub fn ending(&self) -> Option<&str> {
        (self.index + 1 == self.pack.levels.len()).then_some(&self.pack.ending)
    }
}

impl Fixture {
    /// The first call is slow in a large level, so a racer makes it during the countdown.
    pub fn compass(&self) -> &Compass {
        self.compass.get_or_init(|| Compass::new(&self.start))
    }
}
