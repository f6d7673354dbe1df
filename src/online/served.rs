//! The pack that a server offers. Games play a copy in memory, which a thread of its own keeps up with the folder.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::ensure;
use parking_lot::Mutex;
use tracing::{info, warn};

use crate::game::content::{EFFECT_FOLDER, MUSIC_FOLDER, PackContent, SPRITE_FOLDER, THEME_FOLDER};
use crate::game::level::{LoadedLevel, Pack};
use crate::game::library::SharedLevels;
use crate::game::store::Track;
use crate::online::Playlist;
use crate::online::database::Database;
use crate::sim::Rules;
use crate::support::{FileError, FileVersion, Folder, Waker};

/// How soon a change to the folder is noticed.
const POLL: Duration = Duration::from_secs(1);

const NONE_PLAYABLE: &str = "none of the levels can be played";

pub struct ServedPack {
    rules: Rules,
    levels: SharedLevels,
    latest: Mutex<Arc<Offer>>,
}

/// The levels that can be played, as they were at one moment.
struct Offer {
    pack: Arc<Pack>,
    /// One for each level.
    tracks: Vec<Track>,
    /// Once a room has asked.
    playlist: OnceLock<Arc<Playlist>>,
}

/// Reads the folder, and remembers enough to tell what has changed.
struct Reader {
    /// `None` for the campaign.
    path: Option<PathBuf>,
    rules: Rules,
    levels: SharedLevels,
    database: Database,
    /// With the levels that cannot be played.
    listed: Pack,
    content: PackContent,
    /// One for each of those listed, with its track if it can be played.
    checks: Vec<(Option<FileVersion>, Option<Track>)>,
}

impl ServedPack {
    /// Fails unless there is at least one level to play.
    pub fn open(
        path: Option<&Path>,
        rules: Rules,
        levels: SharedLevels,
        database: Database,
    ) -> anyhow::Result<Arc<Self>> {
        let mut reader = Reader {
            path: path.map(Path::to_owned),
            rules: rules.clone(),
            levels: levels.clone(),
            database,
            listed: Pack::default(),
            content: PackContent::default(),
            checks: Vec::new(),
        };
        let offer = reader.read_changes()?.ok_or_else(|| anyhow::anyhow!(NONE_PLAYABLE))?;
        let served = Arc::new(Self { rules, levels, latest: Mutex::new(offer.into()) });
        if path.is_some() {
            served.follow(reader)?;
        }
        Ok(served)
    }

    /// The thread ends with the pack.
    fn follow(self: &Arc<Self>, mut reader: Reader) -> std::io::Result<()> {
        let (served, mut last_error) = (Arc::downgrade(self), String::new());
        let follow = move || {
            loop {
                thread::sleep(POLL);
                let Some(served) = served.upgrade() else { return };
                match reader.read_changes().map_err(one_line) {
                    Ok(None) => last_error.clear(),
                    Ok(Some(offer)) => {
                        let count = offer.tracks.len();
                        *served.latest.lock() = offer.into();
                        info!("the levels have changed, and there are {count} now");
                    }
                    Err(error) if error != last_error => {
                        warn!("the list of levels stays as it was: {error}");
                        last_error = error;
                    }
                    Err(_) => {}
                }
            }
        };
        thread::Builder::new().name("levels".into()).spawn(follow).map(drop)
    }

    /// The levels that can be played now. While the folder has none, it is those that it last had.
    pub fn pack(&self) -> Arc<Pack> {
        self.latest.lock().pack.clone()
    }

    /// Those of the levels in [`pack`](Self::pack), under the host's rules.
    pub fn tracks(&self) -> Vec<Track> {
        self.latest.lock().tracks.clone()
    }

    /// What a room that opens now can vote for.
    pub fn playlist(&self) -> Arc<Playlist> {
        let offer = self.latest.lock().clone();
        let list = || {
            let packs = Vec::from_iter([offer.pack.clone()].into_iter().chain(Pack::two_by_two().map(Arc::new)));
            Arc::new(Playlist::new(&packs, &self.levels, &self.rules))
        };
        offer.playlist.get_or_init(list).clone()
    }
}

impl Reader {
    /// `None` if nothing has changed. Only the levels that have are checked again.
    fn read_changes(&mut self) -> anyhow::Result<Option<Offer>> {
        let version_of = |path: Option<PathBuf>| FileVersion::of(&path?).ok();
        let is_one_file = self.listed.unpacked.is_some();
        if is_one_file && self.checks.first().is_some_and(|check| check.0 == version_of(self.path.clone())) {
            return Ok(None);
        }
        let listed = self.path.as_deref().map_or_else(Pack::built_in, Pack::load)?;
        let versions = Vec::from_iter(listed.levels.iter().map(|it| version_of(listed.path(it).or(self.path.clone()))));
        let content = listed.content();
        let is_same_pack = listed.pins == self.listed.pins && content == self.content;
        if is_same_pack && listed == self.listed && versions.iter().eq(self.checks.iter().map(|check| &check.0)) {
            return Ok(None);
        }
        let mut pack = in_memory(&listed, &content);
        let mut checks = Vec::new();
        for (level, version) in listed.levels.iter().zip(versions) {
            let mut before = self.listed.levels.iter().zip(&self.checks);
            let unchanged = before.find(|(known, check)| known.file == level.file && check.0 == version);
            checks.push(match unchanged.filter(|_| is_same_pack) {
                Some((_, check)) => check.clone(),
                // A file that could not be copied is read again, for the reason.
                None => (version, self.check(listed.source(&level.file).and_then(|_| self.levels.level(&pack, level)))),
            });
        }
        let mut are_playable = checks.iter().map(|(_, track)| track.is_some());
        pack.levels.retain(|_| are_playable.next() == Some(true));
        let tracks = Vec::from_iter(checks.iter().filter_map(|(_, track)| track.clone()));
        (self.listed, self.content, self.checks) = (listed, content, checks);
        ensure!(!tracks.is_empty(), NONE_PLAYABLE);
        Ok(Some(Offer { pack: pack.into(), tracks, playlist: OnceLock::new() }))
    }

    fn check(&self, loaded: Result<LoadedLevel, FileError>) -> Option<Track> {
        let loaded = loaded.inspect_err(|error| warn!("skipped {}", error.one_line())).ok()?;
        let track = Track::new(&loaded, &self.rules);
        let refiled = track.clone();
        self.database.change_until_done(&Waker::default(), move |database| database.refile(&refiled));
        Some(track)
    }
}

/// A copy of a pack's levels, art and sound, without the files that cannot be read.
fn in_memory(pack: &Pack, content: &PackContent) -> Pack {
    let Folder::Disk(folder) = pack.files() else { return pack.clone() };
    if let Some(problem) = content.first_problem() {
        warn!("{problem}");
    }
    let levels = pack.levels.iter().filter_map(|it| Some((it.file.clone(), pack.source(&it.file).ok()?.text().into())));
    let names = [SPRITE_FOLDER, THEME_FOLDER, EFFECT_FOLDER, MUSIC_FOLDER].map(|it| content.files.names_in(it));
    let art =
        names.into_iter().flatten().filter_map(|name| Some((name.clone(), content.files.read(name).ok()?.into())));
    let characters = pack.outer.as_deref().unwrap_or(pack).characters.clone();
    Pack { unpacked: Some(Folder::in_memory(&folder, levels.chain(art))), characters, outer: None, ..pack.clone() }
}

fn one_line(error: anyhow::Error) -> String {
    error.downcast_ref().map_or_else(|| format!("{error:#}"), FileError::one_line)
}
