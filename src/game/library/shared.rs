//! One copy of each level, however many are playing it.

use std::sync::Arc;

use foldhash::HashSet;
use parking_lot::{Mutex, MutexGuard};

use crate::game::level::{LoadedLevel, Pack, PackLevel};
use crate::sim::{Entry, Pins, Rules, World};
use crate::support::FileError;

/// How many tiles of levels that nobody is playing are kept ready. It holds the largest level.
const IDLE_TILES: usize = 4 << 20;
const MOST_IDLE: usize = 64;
/// An idle level keeps all of its pack's files and art, so few published ones are kept.
const MOST_IDLE_CODES: usize = 4;

/// The levels in use, and the latest of the rest. Its clones share them.
#[derive(Clone, Default)]
pub struct SharedLevels(Arc<Mutex<Vec<CachedLevel>>>);

struct CachedLevel {
    loaded: LoadedLevel,
    pack_pins: Pins,
    /// Its first world, whose clones share the index of its actors.
    world: Option<World>,
}

impl SharedLevels {
    /// One of a pack's levels. Its text is read each time, and built again only if it has changed.
    pub fn level(&self, pack: &Pack, level: &PackLevel) -> Result<LoadedLevel, FileError> {
        let (source, content) = (pack.source(&level.file)?, pack.content());
        // The lock is held while building, so that ten who come at once make one copy.
        let mut all = self.all();
        let known = all.iter().position(|kept| {
            (&kept.loaded.code, kept.loaded.level.is_limited) == (&pack.code, pack.is_limited)
                && kept.loaded.source == source
                && kept.pack_pins == pack.pins
                && kept.loaded.content == content
        });
        let kept = match known {
            Some(index) => all.remove(index),
            None => CachedLevel { loaded: pack.level(level)?, pack_pins: pack.pins.clone(), world: None },
        };
        let loaded = kept.loaded.clone();
        all.insert(0, kept);
        forget_idle(&mut all);
        Ok(loaded)
    }

    /// A fresh world, which shares all that never changes with others of the same level and rules.
    pub fn world(&self, loaded: &LoadedLevel, rules: &Rules) -> World {
        let build = || World::new(loaded.level.clone(), rules, Entry::default());
        let mut all = self.all();
        let Some(kept) = all.iter_mut().find(|kept| Arc::ptr_eq(&kept.loaded.level, &loaded.level)) else {
            drop(all);
            return build();
        };
        kept.world.take_if(|world| *world.rules() != rules.pinned(&loaded.level.pins));
        kept.world.get_or_insert_with(build).clone()
    }

    fn all(&self) -> MutexGuard<'_, Vec<CachedLevel>> {
        self.0.lock()
    }
}

fn forget_idle(all: &mut Vec<CachedLevel>) {
    let (mut idle, mut tiles, mut codes) = (0, 0, HashSet::default());
    all.retain(|kept| {
        let own_references = 1 + usize::from(kept.world.is_some());
        if Arc::strong_count(&kept.loaded.level) > own_references {
            return true;
        }
        idle += 1;
        tiles += kept.loaded.level.tiles.len();
        codes.extend(kept.loaded.code.clone());
        idle <= MOST_IDLE && tiles <= IDLE_TILES && (kept.loaded.code.is_none() || codes.len() <= MOST_IDLE_CODES)
    });
}
