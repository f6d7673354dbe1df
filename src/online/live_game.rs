//! A game in a world of one's own, which others can see: passers-by as a figure, and watchers whole.

use std::sync::Arc;
use std::time::Duration;

use super::nearby::NearbyPlayers;
use super::{Broadcast, Member, Presence};
use crate::game::matches::{Match, MatchTick};
use crate::render::{Other, PlayerRole, Tint};
use crate::sim::Scene;

pub struct LiveGame {
    pub broadcast: Arc<Broadcast>,
    member: Arc<Member>,
    nearby: Arc<NearbyPlayers>,
}

/// The player's end of a [`LiveGame`]. Dropping it takes them out of the level.
pub struct LiveGameSender {
    live_game: Arc<LiveGame>,
    tint: Tint,
    presence: Arc<Presence>,
}

impl LiveGame {
    /// The nearest few in the same level.
    pub fn others(&self, now: Duration, shows: impl Fn(PlayerRole) -> bool) -> Vec<Other> {
        self.nearby.around(&self.member, now, shows)
    }
}

impl LiveGameSender {
    pub(super) fn new(
        presence: &Arc<Presence>,
        member: &Arc<Member>,
        tint: Tint,
        nearby: Arc<NearbyPlayers>,
        game: &Match,
    ) -> Self {
        let live_game = Arc::new(LiveGame { broadcast: Broadcast::new(game), member: member.clone(), nearby });
        member.state().live_game = Arc::downgrade(&live_game);
        let sender = Self { live_game, tint, presence: presence.clone() };
        sender.show(game, &MatchTick::default());
        presence.wake_everybody();
        sender
    }

    /// Call it after each tick.
    pub fn show(&self, game: &Match, tick: &MatchTick) {
        let LiveGame { broadcast, member, nearby, .. } = &*self.live_game;
        nearby.place(member, self.tint, game.world().hero_figure(), game.world().tick());
        broadcast.send(game, tick);
    }

    pub fn others(&self, now: Duration, shows: impl Fn(PlayerRole) -> bool) -> Vec<Other> {
        self.live_game.others(now, shows)
    }
}

impl Drop for LiveGameSender {
    fn drop(&mut self) {
        let LiveGame { member, nearby, .. } = &*self.live_game;
        nearby.remove(member);
        // The next level may have begun already.
        let mut state = member.state();
        if state.live_game.ptr_eq(&Arc::downgrade(&self.live_game)) {
            state.live_game = Default::default();
        }
        drop(state);
        self.presence.wake_everybody();
    }
}
