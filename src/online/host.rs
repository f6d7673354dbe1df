//! What every player on a server shares.

use std::path::Path;
use std::sync::Arc;

use super::served::ServedPack;
use crate::game::config::Config;
use crate::game::library::SharedLevels;
use crate::online::Presence;
use crate::online::database::Database;
use crate::online::publishing::{PublishService, PublishingLimits};
use crate::render::Art;
use crate::support::jobs::Pool;

pub struct Host {
    pub config: Config,
    pub art: Art,
    pub most_saves: usize,
    pub jobs: Pool,
    pub levels: SharedLevels,
    pub served: Arc<ServedPack>,
    pub presence: Arc<Presence>,
    pub database: Database,
    /// `None` unless the host allows publishing.
    pub publish_service: Option<PublishService>,
}

impl Host {
    /// Serves the pack or the folder of levels at `path`, or else the campaign.
    pub fn open(config: Config, path: Option<&Path>, data_dir: &Path, most_saves: usize) -> anyhow::Result<Self> {
        let (levels, database) = (SharedLevels::default(), Database::open(data_dir)?);
        let served = Arc::new(ServedPack::open(path, config.rules.clone(), levels.clone(), database.clone())?);
        let (art, jobs) = (Art::load(), Pool::for_this_machine());
        Ok(Self {
            config,
            art,
            most_saves,
            jobs,
            levels,
            served,
            presence: Arc::default(),
            database,
            publish_service: None,
        })
    }

    pub fn allowing_publishing(self, limits: PublishingLimits) -> Self {
        let (database, rules, jobs) = (self.database.clone(), self.config.rules.clone(), self.jobs.clone());
        Self { publish_service: Some(PublishService { database, rules, limits, jobs }), ..self }
    }
}
