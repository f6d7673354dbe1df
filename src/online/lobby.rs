//! Who is in a room, who is ready, and what they want to play.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use super::Member;
use crate::render::Tint;

/// It takes this many to begin.
const FEWEST: usize = 2;
/// How long those who are ready wait for the rest, so that one who has walked away stops nobody.
pub const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Default)]
pub struct Lobby {
    /// In the order that they came.
    pub players: Vec<LobbyPlayer>,
    /// When it begins without those who are not ready.
    pub deadline: Option<Duration>,
    /// The listing that is played if nobody votes.
    pub next: usize,
}

#[derive(Clone)]
pub struct LobbyPlayer {
    pub member: Arc<Member>,
    pub tint: Tint,
    pub ready: bool,
    /// A listing.
    pub vote: Option<usize>,
}

impl Lobby {
    pub(super) fn add(&mut self, member: &Arc<Member>) {
        let tint = Tint::all().find(|&tint| self.players.iter().all(|player| player.tint != tint)).unwrap_or_default();
        self.players.push(LobbyPlayer { member: member.clone(), tint, ready: false, vote: None });
    }

    pub fn player(&self, member: &Member) -> Option<&LobbyPlayer> {
        self.players.iter().find(|player| *player.member == *member)
    }

    pub(super) fn player_mut(&mut self, member: &Member) -> Option<&mut LobbyPlayer> {
        self.players.iter_mut().find(|player| *player.member == *member)
    }

    pub fn votes_for(&self, listing: usize) -> usize {
        self.players.iter().filter(|player| player.vote == Some(listing)).count()
    }

    /// The listing with the most votes. A tie goes to whoever came first.
    pub fn favourite(&self) -> usize {
        let votes = self.players.iter().filter_map(|player| player.vote);
        votes.min_by_key(|&listing| Reverse(self.votes_for(listing))).unwrap_or(self.next)
    }

    /// Whether it is time to begin.
    pub(super) fn is_due(&mut self, now: Duration) -> bool {
        let ready = self.players.iter().filter(|player| player.ready).count();
        if ready < FEWEST {
            self.deadline = None;
            return false;
        }
        ready == self.players.len() || *self.deadline.get_or_insert(now + PATIENCE) <= now
    }

    /// Gives those who are ready, and clears the lobby for the next round.
    pub(super) fn send_off(&mut self) -> Vec<LobbyPlayer> {
        let ready = self.players.iter().filter(|player| player.ready).cloned().collect();
        for player in &mut self.players {
            (player.ready, player.vote) = (false, None);
        }
        self.deadline = None;
        ready
    }
}
