//! What one player can do in a room.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use super::{
    CoopSession, LiveGameSender, Lobby, LobbyPlayer, Login, Member, Presence, RaceProgress, RaceState, Room, RoomKind,
    Round,
};
use crate::game::level::LoadedLevel;
use crate::game::matches::Match;
use crate::support::Subscription;

/// Dropping it leaves the room, however the player went.
pub struct Seat {
    pub room: Arc<Room>,
    pub member: Arc<Member>,
    presence: Arc<Presence>,
    /// Whether the player has chosen to go.
    is_given_up: Cell<bool>,
    _subscription: Subscription,
}

/// How a player has lost their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unseated {
    /// By a later connection of their own key.
    Replaced,
    PutOut,
}

impl Unseated {
    pub(super) fn befall(self, member: &Member) {
        member.leave_room();
        member.state().unseated = Some(self);
        member.waker.wake();
    }
}

impl Seat {
    pub(super) fn new(login: &Login, room: Arc<Room>) -> Self {
        let Login { presence, member } = login;
        presence.wake_everybody();
        let (_subscription, is_given_up) = (room.listen(&member.waker), Cell::new(false));
        Self { _subscription, is_given_up, room, member: member.clone(), presence: presence.clone() }
    }

    pub fn lost(&self) -> Option<Unseated> {
        self.member.state().unseated
    }

    /// Says that the player is about to leave by choice, so that the seat is not kept for them.
    pub fn give_up(&self) {
        self.is_given_up.set(true);
    }

    /// Puts a level on the room's list, and votes for it. The error is for the player.
    pub fn add_level(&self, level: &LoadedLevel) -> Result<(), String> {
        if self.room.mode == RoomKind::Race && level.heroes > 1 {
            return Err(format!("{} takes {} heroes, so it cannot be raced", level.level.name, level.heroes));
        }
        self.room.change(|state| {
            let listing = state.lobby.add_level(level);
            if let Some(player) = state.lobby.player_mut(&self.member) {
                player.vote = Some(listing);
            }
        });
        Ok(())
    }

    /// `place` is the listing that their saved game has come to.
    pub fn set_place(&self, place: Option<usize>) {
        self.change_own(|player| player.place = place);
    }

    pub fn set_away(&self, is_away: bool) {
        let was_away = self.room.state().lobby.player(&self.member).map(|player| player.is_away);
        if was_away == Some(!is_away) {
            self.change_own(|player| player.is_away = is_away);
        }
    }

    fn change_own(&self, change: impl FnOnce(&mut LobbyPlayer)) {
        self.room.change(|state| state.lobby.player_mut(&self.member).map(change));
    }

    /// Does nothing unless the player owns the room.
    fn as_owner<T>(&self, act: impl FnOnce(&mut Lobby) -> T) -> Option<T> {
        self.room.change(|state| state.lobby.is_owner(&self.member).then(|| act(&mut state.lobby)))
    }

    pub fn set_locked(&self, is_locked: bool) {
        self.as_owner(|lobby| lobby.door.is_locked = is_locked);
        self.presence.wake_everybody();
    }

    /// They cannot come back or watch for as long as the room is open.
    pub fn put_out(&self, other: &Member) {
        let seated = self.as_owner(|lobby| {
            lobby.door.bar(&other.player);
            lobby.door.let_in(&other.player);
            // They may have connected again since the owner chose them.
            let mut members = lobby.players.iter().map(|player| &player.member);
            members.find(|member| member.is_same_player(other)).cloned()
        });
        if let Some(member) = seated.flatten() {
            Unseated::PutOut.befall(&member);
            self.presence.vacate(&self.room, &member, true);
        }
    }

    /// Begins co-op with whoever is ready, if only the owner. The rest can drop in.
    pub fn start_now(&self) {
        self.as_owner(|lobby| lobby.is_hurried = self.room.mode == RoomKind::Coop);
    }

    pub fn vote(&self, listing: Option<usize>) {
        let listed = self.room.state().lobby.listings.len();
        self.change_own(|player| player.vote = listing.filter(|&listing| listing < listed));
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

    /// Tells of a tick that was `due` at that time. A report for a race that has ended meanwhile is not taken for the next.
    pub fn report(&self, race: &RaceState, game: &Match, progress: RaceProgress, due: Duration) {
        if let Some(Round::Race(current)) = &mut self.room.state().round
            && Arc::ptr_eq(&current.room_level, &race.room_level)
        {
            current.report(&self.member, progress, game.world().respawn(), due);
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
        self.member.leave_room();
        self.presence.vacate(&self.room, &self.member, self.is_given_up.get());
    }
}
