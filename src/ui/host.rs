//! What every player on a server shares.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::Config;
use crate::jobs::Pool;
use crate::level::Pack;
use crate::library::{SharedLevels, pack_at};
use crate::store::Disk;
use crate::view::Art;

pub struct Host {
    pub(super) config: Config,
    pub(super) art: Art,
    pub(super) data_dir: PathBuf,
    pub(super) disk: Disk,
    pub(super) most_saves: usize,
    pub(super) jobs: Pool,
    pub levels: SharedLevels,
    pub pack: Arc<Pack>,
}

impl Host {
    /// Serves the pack or the folder of levels at `levels`, or else the campaign.
    /// A level that cannot be played is an error now, rather than a player's surprise later.
    pub fn open(config: Config, levels: Option<&Path>, data_dir: &Path, most_saves: usize) -> anyhow::Result<Self> {
        let pack = levels.map_or_else(|| Ok(Pack::built_in()?), pack_at)?;
        let levels = SharedLevels::default();
        for level in &pack.levels {
            levels.level(&pack, level)?;
        }
        let (art, disk) = (Art::load(), Disk::start());
        Ok(Self {
            config,
            art,
            data_dir: data_dir.into(),
            disk,
            most_saves,
            jobs: Pool::for_this_machine(),
            levels,
            pack: Arc::new(pack),
        })
    }

    /// Waits until every save and time so far is on disk.
    pub fn flush(&self) {
        self.disk.flush();
    }
}
