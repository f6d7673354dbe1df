//! The levels that a room can vote for.

use std::sync::{Arc, OnceLock};

use super::RoomKind;
use super::nearby::NearbyPlayers;
use crate::game::level::{LoadedLevel, Pack, PackLevel};
use crate::game::library::SharedLevels;
use crate::game::solve::DistanceToGo;
use crate::sim::{Look, Rules, World};
use crate::support::FileError;

pub struct Playlist {
    race: Vec<PlaylistEntry>,
    coop: Vec<PlaylistEntry>,
    levels: SharedLevels,
    /// The host's: in a room, nobody plays by their own.
    rules: Rules,
}

#[derive(Clone)]
pub struct PlaylistEntry {
    pub name: String,
    pub look: Look,
    /// How many it takes to win.
    pub heroes: usize,
    pack: Arc<Pack>,
    index: usize,
}

/// A level that a room is playing.
pub struct RoomLevel {
    /// Its place among the listings.
    pub listing: usize,
    pub level: LoadedLevel,
    pub start: World,
    pub(super) nearby: Arc<NearbyPlayers>,
    distance_to_go: OnceLock<DistanceToGo>,
}

impl Playlist {
    /// Every level of `packs` that can be read.
    pub fn new(packs: &[Arc<Pack>], levels: &SharedLevels, rules: &Rules) -> Self {
        let list = |pack: &Arc<Pack>, index: usize| {
            let LoadedLevel { level, heroes, .. } = levels.level(pack, &pack.levels[index]).ok()?;
            Some(PlaylistEntry { name: level.name.clone(), look: level.look, heroes, pack: pack.clone(), index })
        };
        let places = packs.iter().flat_map(|pack| (0..pack.levels.len()).map(move |index| (pack, index)));
        let coop = Vec::from_iter(places.filter_map(|(pack, index)| list(pack, index)));
        let race = coop.iter().filter(|listing| listing.heroes == 1).cloned().collect();
        Self { race, coop, levels: levels.clone(), rules: rules.clone() }
    }

    pub fn listings(&self, mode: RoomKind) -> &[PlaylistEntry] {
        match mode {
            RoomKind::Race => &self.race,
            RoomKind::Coop => &self.coop,
        }
    }

    pub(super) fn room_level(&self, mode: RoomKind, listing: usize) -> Result<RoomLevel, FileError> {
        let listed = &self.listings(mode)[listing];
        let level = self.levels.level(&listed.pack, listed.entry())?;
        let start = self.levels.world(&level, &self.rules);
        Ok(RoomLevel {
            listing,
            level,
            start,
            nearby: Arc::new(NearbyPlayers::of_rivals()),
            distance_to_go: OnceLock::new(),
        })
    }
}

impl PlaylistEntry {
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

impl RoomLevel {
    /// The first call is slow in a large level, so a racer makes it during the countdown.
    pub fn distance_to_go(&self) -> &DistanceToGo {
        self.distance_to_go.get_or_init(|| DistanceToGo::new(&self.start))
    }
}
