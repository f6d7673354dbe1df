//! What every player on a server shares.

use std::path::Path;
use std::sync::Arc;

use super::served::Served;
use crate::game::config::Config;
use crate::game::library::SharedLevels;
use crate::online::Plaza;
use crate::online::database::Database;
use crate::online::publishing::{Publisher, PublishingLimits};
use crate::render::Art;
use crate::support::jobs::Pool;

pub struct Host {
    pub config: Config,
    pub art: Art,
    pub most_saves: usize,
    pub jobs: Pool,
    pub levels: SharedLevels,
    pub served: Arc<Served>,
    pub plaza: Arc<Plaza>,
    pub database: Database,
    /// `None` unless the host allows publishing.
    pub publisher: Option<Publisher>,
}

impl Host {
    /// Serves the pack or the folder of levels at `path`, or else the campaign.
    pub fn open(config: Config, path: Option<&Path>, data_dir: &Path, most_saves: usize) -> anyhow::Result<Self> {
        let (levels, database) = (SharedLevels::default(), Database::open(data_dir)?);
        let served = Arc::new(Served::open(path, config.rules.clone(), levels.clone(), database.clone())?);
        let (art, jobs) = (Art::load(), Pool::for_this_machine());
        Ok(Self { config, art, most_saves, jobs, levels, served, plaza: Arc::default(), database, publisher: None })
    }

    pub fn allowing_publishing(self, limits: PublishingLimits) -> Self {
        let (database, rules, jobs) = (self.database.clone(), self.config.rules.clone(), self.jobs.clone());
        Self { publisher: Some(Publisher { database, rules, limits, jobs }), ..self }
    }
}
