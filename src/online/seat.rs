//! What one player can do in a room.

use std::sync::Arc;
use std::time::Duration;

use super::{CoopSession, LiveGameSender, Login, Member, Presence, RaceProgress, RaceState, Room, Round};
use crate::game::matches::Match;
use crate::support::Subscription;

/// Dropping it leaves the room, however the player went.
pub struct Seat {
    pub room: Arc<Room>,
    pub member: Arc<Member>,
    presence: Arc<Presence>,
    _subscription: Subscription,
}

impl Seat {
    pub(super) fn new(login: &Login, room: Arc<Room>) -> Self {
        let Login { presence, member } = login;
        member.state().room = Arc::downgrade(&room);
        presence.wake_everybody();
        Self { _subscription: room.listen(&member.waker), room, member: member.clone(), presence: presence.clone() }
    }

    pub fn vote(&self, listing: Option<usize>) {
        self.room.change(|state| {
            if let Some(player) = state.lobby.player_mut(&self.member) {
                player.vote = listing.filter(|&listing| listing < self.room.listings().len());
            }
        });
    }

    /// While a co-op game is under way, to be ready is to drop in.
    pub fn set_ready(&self, ready: bool) {
        self.room.change(|state| match (&mut state.round, state.lobby.player_mut(&self.member)) {
            (Some(Round::Coop(coop)), Some(player)) if ready => coop.drop_in(player),
            (_, Some(player)) => player.ready = ready,
            (_, None) => {}
        });
    }

    /// Gives up a race, or drops out of a co-op game, and stays in the room.
    pub fn leave_round(&self) {
        self.room.leave_round(&self.member);
    }

    /// Takes their place at the start, where the other racers see them.
    pub fn line_up(&self, race: &RaceState, game: &Match) -> LiveGameSender {
        let tint = race.racer(&self.member).map_or(self.member.tint, |racer| racer.tint);
        LiveGameSender::new(&self.presence, &self.member, tint, race.room_level.nearby.clone(), game)
    }

    /// A report for a race that has ended meanwhile is not taken for the next.
    pub fn report(&self, race: &RaceState, ticks: u32, progress: RaceProgress, now: Duration) {
        if let Some(Round::Race(current)) = &mut self.room.state().round
            && Arc::ptr_eq(&current.room_level, &race.room_level)
        {
            current.report(&self.member, ticks, progress, now);
        }
        if progress == RaceProgress::Finished {
            self.room.listeners.notify();
        }
    }

    /// `None` if no co-op game is under way.
    pub fn with_coop<T>(&self, act: impl FnOnce(&mut CoopSession, &Member) -> T) -> Option<T> {
        match &mut self.room.state().round {
            Some(Round::Coop(coop)) => Some(act(coop, &self.member)),
            _ => None,
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.member.state().room = Default::default();
        self.presence.vacate(&self.room, &self.member);
    }
}
