//! The levels that a room can vote for.

use std::sync::{Arc, OnceLock};

use super::RoomKind;
use super::nearby::NearbyPlayers;
use crate::game::level::{LoadedLevel, Pack, PackLevel};
use crate::game::library::SharedLevels;
use crate::game::solve::DistanceToGo;
use crate::game::store::{PackId, Track};
use crate::sim::{Look, Rules, World};
use crate::support::FileError;

/// Clones of a room's list are cheap, and it is copied only when a level is added.
pub type Listings = Arc<Vec<Arc<PlaylistEntry>>>;

/// The server's own levels, which every room begins with.
pub struct Playlist {
    race: Listings,
    coop: Listings,
    /// Of the levels that take several heroes.
    pub team_tracks: Vec<Track>,
    levels: SharedLevels,
    /// The host's: in a room, nobody plays by their own.
    rules: Rules,
}

pub struct PlaylistEntry {
    pub name: String,
    pub look: Look,
    /// How many it takes to win.
    pub heroes: usize,
    origin: Origin,
}

enum Origin {
    Pack(PackPlace),
    /// A player has added it to their room.
    Added(Box<LoadedLevel>),
}

/// Where a level stands in one of the server's packs.
pub struct PackPlace {
    pub pack: Arc<Pack>,
    pub pack_id: Arc<PackId>,
    pub index: usize,
}

/// A level that a room is playing.
pub struct RoomLevel {
    pub entry: Arc<PlaylistEntry>,
    pub level: LoadedLevel,
    pub start: World,
    pub(super) nearby: Arc<NearbyPlayers>,
    distance_to_go: OnceLock<DistanceToGo>,
}

impl Playlist {
    /// Every level of `packs` that can be read.
    pub fn new(packs: &[Arc<Pack>], levels: &SharedLevels, rules: &Rules) -> Self {
        let (mut coop, mut team_tracks) = (Vec::new(), Vec::new());
        for pack in packs {
            let pack_id = Arc::new(PackId::of(pack));
            for (index, listed) in pack.levels.iter().enumerate() {
                let Ok(level) = levels.level(pack, listed) else { continue };
                team_tracks.extend((level.heroes > 1).then(|| Track::new(&level, rules)));
                let place = PackPlace { pack: pack.clone(), pack_id: pack_id.clone(), index };
                coop.push(Arc::new(PlaylistEntry::new(&level, Origin::Pack(place))));
            }
        }
        let race = Arc::new(coop.iter().filter(|listing| listing.heroes == 1).cloned().collect());
        Self { race, coop: Arc::new(coop), team_tracks, levels: levels.clone(), rules: rules.clone() }
    }

    pub(super) fn listings(&self, mode: RoomKind) -> &Listings {
        match mode {
            RoomKind::Race => &self.race,
            RoomKind::Coop => &self.coop,
        }
    }

    pub fn level(&self, entry: &PlaylistEntry) -> Result<LoadedLevel, FileError> {
        match &entry.origin {
            Origin::Pack(place) => self.levels.level(&place.pack, place.listed()),
            Origin::Added(level) => Ok(LoadedLevel::clone(level)),
        }
    }

    pub(super) fn room_level(&self, entry: &Arc<PlaylistEntry>) -> Result<RoomLevel, FileError> {
        let level = self.level(entry)?;
        Ok(RoomLevel {
            entry: entry.clone(),
            start: self.levels.world(&level, &self.rules),
            level,
            nearby: Arc::new(NearbyPlayers::of_rivals()),
            distance_to_go: OnceLock::new(),
        })
    }
}

impl PackPlace {
    pub fn listed(&self) -> &PackLevel {
        &self.pack.levels[self.index]
    }
}

impl PlaylistEntry {
    fn new(loaded: &LoadedLevel, origin: Origin) -> Self {
        Self { name: loaded.level.name.clone(), look: loaded.level.look, heroes: loaded.heroes, origin }
    }

    pub(super) fn added(level: &LoadedLevel) -> Self {
        Self::new(level, Origin::Added(level.clone().into()))
    }

    pub(super) fn is_added_as(&self, level: &LoadedLevel) -> bool {
        matches!(&self.origin, Origin::Added(own) if own.code == level.code && own.source == level.source)
    }

    /// `None` for a level that a player has added.
    pub fn place(&self) -> Option<&PackPlace> {
        match &self.origin {
            Origin::Pack(place) => Some(place),
            Origin::Added(_) => None,
        }
    }

    /// What its pack tells before it.
    pub fn story(&self) -> &str {
        self.place().map_or("", |place| &place.listed().story)
    }

    /// What its pack tells after it, if it is the last.
    pub fn ending(&self) -> Option<&str> {
        self.place().filter(|place| place.index + 1 == place.pack.levels.len()).map(|place| &*place.pack.ending)
    }
}

impl RoomLevel {
    /// The first call is slow in a large level, so a racer makes it during the countdown.
    pub fn distance_to_go(&self) -> &DistanceToGo {
        self.distance_to_go.get_or_init(|| DistanceToGo::new(&self.start))
    }
}
