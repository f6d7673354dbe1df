//! What every player on a server shares, and each one's part of it.

use std::path::Path;
use std::sync::Arc;

use super::{Leaderboard, Login, Presence, ServedPack};
use crate::game::config::Config;
use crate::game::library::SharedLevels;
use crate::game::store::Player;
use crate::online::database::{Database, PrivateShelf};
use crate::online::publishing::{PublishService, PublishingLimits};
use crate::render::Art;
use crate::support::Waker;
use crate::support::jobs::Pool;

/// All that one player may reach on a server. The title screen hands each screen the part that it needs.
#[derive(Clone)]
pub struct Account {
    pub player: Player,
    pub login: Arc<Login>,
    pub leaderboard: Leaderboard,
    pub served: Arc<ServedPack>,
    /// `None` unless the host allows publishing.
    pub publish_service: Option<PublishService>,
    /// Where the player's own levels are kept, if they may keep any.
    pub shelf: Option<PrivateShelf>,
}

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

    /// Brings a player online, under the name that they ask for if they may have it.
    pub fn admit(&self, asking: &Player, waker: &Waker) -> Account {
        let (database, presence, rules) = (self.database.clone(), self.presence.clone(), self.config.rules.clone());
        let player = database.admit(asking);
        let login = Arc::new(presence.admit(player.clone(), waker.clone()));
        if player != *asking {
            let is_taken = database.key_named(asking.name()).is_ok_and(|owner| owner.is_some());
            let reason = if is_taken { "That name belongs to another key" } else { "Your key can take no new name" };
            login.member.tell(format!("{reason}, so you are {}.", player.name()));
        }
        let key = player.key().filter(|_| self.publish_service.is_some());
        Account {
            shelf: key.map(|key| database.shelf(key, self.most_saves)),
            leaderboard: Leaderboard { player: player.clone(), rules, database, presence },
            served: self.served.clone(),
            publish_service: self.publish_service.clone(),
            login,
            player,
        }
    }

    pub fn allowing_publishing(self, limits: PublishingLimits) -> Self {
        let (database, rules, jobs) = (self.database.clone(), self.config.rules.clone(), self.jobs.clone());
        Self { publish_service: Some(PublishService { database, rules, limits, jobs }), ..self }
    }
}
