//! A server's boards, as one player reads them and sets times on them.

use std::sync::Arc;

use super::Presence;
use super::database::{self, Database, Rank, Standing};
use crate::game::level::LoadedLevel;
use crate::game::store::{Player, TimedRun, Track};
use crate::sim::{Rules, World};
use crate::support::{Subscription, Waker};

#[derive(Clone)]
pub struct Leaderboard {
    pub player: Player,
    /// The host's, which are the only ones under which a time counts.
    pub rules: Rules,
    pub(super) database: Database,
    pub(super) presence: Arc<Presence>,
}

impl Leaderboard {
    pub fn track(&self, level: &LoadedLevel) -> Track {
        Track::new(level, &self.rules)
    }

    /// Whether a time in this world would count.
    pub fn accepts(&self, world: &World) -> bool {
        self.rules.pinned(&world.level().pins) == *world.rules()
    }

    pub fn fastest(&self, track: &Track, most: usize) -> Vec<Standing> {
        self.database.board(track, most)
    }

    pub fn ranking(&self, tracks: &[Track]) -> Vec<Rank> {
        self.database.ranking(tracks)
    }

    /// Gives the time's place, from 1, if it improves the player's. Whoever loses the record hears of it.
    pub fn submit(&self, track: &Track, run: &TimedRun) -> database::Result<Option<usize>> {
        let placing = self.database.submit(track, &self.player, run)?;
        if let Some(record) = placing.dethroned {
            let news = format!("{} has beaten your record on {}.", self.player.name(), track.level());
            self.presence.tell(&record.player, &news);
        }
        Ok(placing.place)
    }

    /// Tells when any board has changed.
    pub fn listen(&self, waker: &Waker) -> Subscription {
        self.database.listen(waker)
    }
}
