//! The pack that a server offers, which follows its folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use parking_lot::{Mutex, MutexGuard};
use tracing::warn;

use crate::game::level::{LoadedLevel, Pack};
use crate::game::library::SharedLevels;
use crate::game::store::Track;
use crate::online::Playlist;
use crate::online::database::Database;
use crate::sim::Rules;
use crate::support::{FileError, FileVersion, Waker};

pub struct ServedPack {
    /// `None` for the campaign.
    path: Option<PathBuf>,
    rules: Rules,
    levels: SharedLevels,
    database: Database,
    latest: Mutex<Snapshot>,
}

#[derive(Default)]
struct Snapshot {
    /// With the levels that cannot be played.
    listed: Pack,
    /// One for each of those listed, with its track if it can be played.
    checks: Vec<(Option<FileVersion>, Option<Track>)>,
    playable: Arc<Pack>,
    /// Of the playable levels, once a room has asked.
    playlist: Option<Arc<Playlist>>,
    /// Why the folder could last not be read, so that it is logged once.
    error: String,
}

impl ServedPack {
    /// Fails unless there is at least one level to play.
    pub fn open(path: Option<&Path>, rules: Rules, levels: SharedLevels, database: Database) -> anyhow::Result<Self> {
        let served = Self { path: path.map(Path::to_owned), rules, levels, database, latest: Mutex::default() };
        served.read_again(&mut served.latest())?;
        Ok(served)
    }

    /// The levels that can be played now. While the folder has none, it is those that it last had.
    pub fn pack(&self) -> Arc<Pack> {
        let mut latest = self.latest();
        if self.path.is_some() {
            let error = self.read_again(&mut latest).err().map(one_line).unwrap_or_default();
            if !error.is_empty() && error != latest.error {
                warn!("the list of levels stays as it was: {error}");
            }
            latest.error = error;
        }
        latest.playable.clone()
    }

    /// Those of the levels in [`pack`](Self::pack), under the host's rules.
    pub fn tracks(&self) -> Vec<Track> {
        self.latest().checks.iter().filter_map(|(_, track)| track.clone()).collect()
    }

    /// What a room that opens now can vote for.
    pub fn playlist(&self) -> Arc<Playlist> {
        let packs = Vec::from_iter([self.pack()].into_iter().chain(Pack::two_by_two().map(Arc::new)));
        self.latest().playlist.get_or_insert_with(|| Arc::new(Playlist::new(&packs, &self.levels, &self.rules))).clone()
    }

    fn latest(&self) -> MutexGuard<'_, Snapshot> {
        self.latest.lock()
    }

    /// Only the files that have changed are loaded.
    fn read_again(&self, latest: &mut Snapshot) -> anyhow::Result<()> {
        let listed = self.path.as_deref().map_or_else(Pack::built_in, Pack::load)?;
        let same_rules = (&listed.pins, &listed.characters) == (&latest.listed.pins, &latest.listed.characters);
        let mut checks = Vec::new();
        for level in &listed.levels {
            let version = listed.path(level).or(self.path.clone()).and_then(|path| FileVersion::of(&path).ok());
            let mut before = latest.listed.levels.iter().zip(&latest.checks);
            let unchanged = before.find(|(known, check)| known.file == level.file && check.0 == version);
            checks.push(match unchanged.filter(|_| same_rules) {
                Some((_, check)) => check.clone(),
                None => (version, self.check(self.levels.level(&listed, level))),
            });
        }
        let mut playable = listed.clone();
        let mut tracks = checks.iter();
        playable.levels.retain(|_| tracks.next().is_some_and(|(_, track)| track.is_some()));
        if checks != latest.checks {
            latest.playlist = None;
        }
        (latest.listed, latest.checks) = (listed, checks);
        ensure!(!playable.levels.is_empty(), "none of the levels can be played");
        if playable != *latest.playable {
            latest.playable = Arc::new(playable);
        }
        Ok(())
    }

    fn check(&self, loaded: Result<LoadedLevel, FileError>) -> Option<Track> {
        let loaded = loaded.inspect_err(|error| warn!("skipped {}", error.one_line())).ok()?;
        let track = Track::new(&loaded, &self.rules);
        let refiled = track.clone();
        self.database.change_until_done(&Waker::default(), move |database| database.refile(&refiled));
        Some(track)
    }
}

fn one_line(error: anyhow::Error) -> String {
    error.downcast_ref().map_or_else(|| format!("{error:#}"), FileError::one_line)
}
