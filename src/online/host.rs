//! What every player on a server shares, and each one's part of it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{Leaderboard, LinkCodes, Login, PlayerData, Presence, ServedPack, Visit, Visits};
use crate::game::config::Config;
use crate::game::library::SharedLevels;
use crate::game::store::{Player, Saves};
use crate::online::database::{DEFAULT_MOST_SAVES, DEFAULT_MOST_SHELVES, Database, PrivateShelf};
use crate::online::publishing::{PublishService, PublishingLimits};
use crate::render::Art;
use crate::support::Waker;
use crate::support::jobs::Pool;

/// How long one player's job may keep the others waiting. The solver's whole budget usually takes a few seconds.
const LONGEST_TURN: Duration = Duration::from_secs(30);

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
    /// False for a guest, and when the server has no room for their save.
    pub is_saved: bool,
    pub message_of_the_day: Option<String>,
    /// For logging in again, under another name.
    pub host: Arc<Host>,
    pub visit: Arc<Visit>,
}

/// Its clones share everything.
#[derive(Clone)]
pub struct Host {
    pub config: Config,
    pub art: Art,
    pub most_saves: usize,
    pub most_shelves: usize,
    pub jobs: Pool,
    pub levels: SharedLevels,
    pub served: Arc<ServedPack>,
    pub presence: Arc<Presence>,
    pub visits: Arc<Visits>,
    pub link_codes: Arc<LinkCodes>,
    pub database: Database,
    /// `None` unless the host allows publishing.
    pub publish_service: Option<PublishService>,
}

impl Host {
    /// Serves the pack or the folder of levels at `path`, or else the campaign.
    pub fn open(config: Config, path: Option<&Path>, database: Database) -> anyhow::Result<Self> {
        let levels = SharedLevels::default();
        Ok(Self {
            served: ServedPack::open(path, config.rules.clone(), levels.clone(), database.clone())?,
            config,
            art: Art::load(),
            most_saves: DEFAULT_MOST_SAVES,
            most_shelves: DEFAULT_MOST_SHELVES,
            jobs: Pool::for_this_machine().with_longest_turn(LONGEST_TURN),
            levels,
            presence: Arc::default(),
            visits: Arc::default(),
            link_codes: Arc::default(),
            database,
            publish_service: None,
        })
    }

    pub fn allowing_publishing(self, limits: PublishingLimits) -> Self {
        let (database, rules, jobs) = (self.database.clone(), self.config.rules.clone(), self.jobs.clone());
        Self { publish_service: Some(PublishService::new(database, rules, limits, jobs, self.levels.clone())), ..self }
    }

    /// Brings a player online, where the others see them.
    pub fn log_in(&self, visit: Arc<Visit>, data: PlayerData, waker: &Waker) -> (Account, Saves) {
        let PlayerData { player, save, shelf, message_of_the_day, notice } = data;
        let (database, presence, rules) = (self.database.clone(), self.presence.clone(), self.config.rules.clone());
        let login = Arc::new(presence.admit(player.clone(), waker.clone()));
        visit.set_member(&login.member);
        notice.inspect(|notice| login.member.tell(notice));
        let account = Account {
            shelf: shelf.map(|shelf| shelf.waking(waker)),
            leaderboard: Leaderboard { player: player.clone(), rules, database, presence, waker: waker.clone() },
            served: self.served.clone(),
            publish_service: self.publish_service.clone(),
            is_saved: save.as_ref().is_some_and(|save| !save.has_no_room()),
            host: Arc::new(self.clone()),
            message_of_the_day,
            visit,
            login,
            player,
        };
        (account, save.map_or_else(Saves::in_memory, |save| save.open(waker.clone())))
    }

    /// For tests and benchmarks: a visit by a player who takes their name, or a numbered one, without being asked.
    #[cfg(any(test, feature = "internals"))]
    pub fn admit(&self, asking: &Player) -> (Arc<Visit>, PlayerData) {
        let (user, key) = (asking.name().into(), asking.key().map(String::from));
        let visitor = super::Visitor { user, key, address: std::net::IpAddr::from([127, 0, 0, 1]).into() };
        let player = self.database.free_name(asking).expect("the database works");
        let data = self.take_name(player).expect("the database works").expect("the name is free");
        (self.visits.begin(visitor, |_| {}), data)
    }
}
