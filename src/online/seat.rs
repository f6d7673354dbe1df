//! What one player can do in a room.

use std::sync::Arc;
use std::time::Duration;

use super::bell::Listening;
use super::{Going, Heat, Member, Outing, Pass, Performer, Plaza, Room, Round};
use crate::game::matches::Match;

/// Dropping it leaves the room, however the player went.
pub struct Seat {
    pub room: Arc<Room>,
    pub member: Arc<Member>,
    plaza: Arc<Plaza>,
    _listening: Listening,
}

impl Seat {
    pub(super) fn new(pass: &Pass, room: Arc<Room>) -> Self {
        let Pass { plaza, member } = pass;
        member.state().room = Arc::downgrade(&room);
        plaza.wake_everybody();
        Self { _listening: room.listen(&member.waker), room, member: member.clone(), plaza: plaza.clone() }
    }

    pub fn vote(&self, listing: Option<usize>) {
        self.room.change(|state| {
            if let Some(sitter) = state.lobby.sitter_mut(&self.member) {
                sitter.vote = listing.filter(|&listing| listing < self.room.listings().len());
            }
        });
    }

    /// While a co-op game is under way, to be ready is to drop in.
    pub fn set_ready(&self, ready: bool) {
        self.room.change(|state| match (&mut state.round, state.lobby.sitter_mut(&self.member)) {
            (Some(Round::Coop(outing)), Some(sitter)) if ready => outing.drop_in(sitter),
            (_, Some(sitter)) => sitter.ready = ready,
            (_, None) => {}
        });
    }

    /// Gives up a race, or drops out of a co-op game, and stays in the room.
    pub fn leave_round(&self) {
        self.room.leave_round(&self.member);
    }

    /// Takes their place at the start, where the other racers see them.
    pub fn line_up(&self, heat: &Heat, game: &Match) -> Performer {
        let tint = heat.racer(&self.member).map_or(self.member.tint, |racer| racer.tint);
        Performer::new(&self.plaza, &self.member, tint, heat.fixture.crowd.clone(), game)
    }

    /// A report for a heat that has ended meanwhile is not taken for the next.
    pub fn report(&self, heat: &Heat, ticks: u32, going: Going, now: Duration) {
        if let Some(Round::Race(current)) = &mut self.room.state().round
            && Arc::ptr_eq(&current.fixture, &heat.fixture)
        {
            current.report(&self.member, ticks, going, now);
        }
        if going == Going::Finished {
            self.room.bell.ring();
        }
    }

    /// `None` if no co-op game is under way.
    pub fn with_outing<T>(&self, act: impl FnOnce(&mut Outing, &Member) -> T) -> Option<T> {
        match &mut self.room.state().round {
            Some(Round::Coop(outing)) => Some(act(outing, &self.member)),
            _ => None,
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.member.state().room = Default::default();
        self.plaza.vacate(&self.room, &self.member);
    }
}
