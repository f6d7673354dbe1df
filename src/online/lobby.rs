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
    pub sitters: Vec<Sitter>,
    /// When it begins without those who are not ready.
    pub deadline: Option<Duration>,
    /// The listing that is played if nobody votes.
    pub next: usize,
}

#[derive(Clone)]
pub struct Sitter {
    pub member: Arc<Member>,
    pub tint: Tint,
    pub ready: bool,
    /// A listing.
    pub vote: Option<usize>,
}

impl Lobby {
    pub(super) fn add(&mut self, member: &Arc<Member>) {
        let tint = Tint::all().find(|&tint| self.sitters.iter().all(|sitter| sitter.tint != tint)).unwrap_or_default();
        self.sitters.push(Sitter { member: member.clone(), tint, ready: false, vote: None });
    }

    pub fn sitter(&self, member: &Member) -> Option<&Sitter> {
        self.sitters.iter().find(|sitter| *sitter.member == *member)
    }

    pub(super) fn sitter_mut(&mut self, member: &Member) -> Option<&mut Sitter> {
        self.sitters.iter_mut().find(|sitter| *sitter.member == *member)
    }

    pub fn votes_for(&self, listing: usize) -> usize {
        self.sitters.iter().filter(|sitter| sitter.vote == Some(listing)).count()
    }

    /// The listing with the most votes. A tie goes to whoever came first.
    pub fn favourite(&self) -> usize {
        let votes = self.sitters.iter().filter_map(|sitter| sitter.vote);
        votes.min_by_key(|&listing| Reverse(self.votes_for(listing))).unwrap_or(self.next)
    }

    /// Whether it is time to begin.
    pub(super) fn is_due(&mut self, now: Duration) -> bool {
        let ready = self.sitters.iter().filter(|sitter| sitter.ready).count();
        if ready < FEWEST {
            self.deadline = None;
            return false;
        }
        ready == self.sitters.len() || *self.deadline.get_or_insert(now + PATIENCE) <= now
    }

    /// Gives those who are ready, and clears the lobby for the next round.
    pub(super) fn send_off(&mut self) -> Vec<Sitter> {
        let ready = self.sitters.iter().filter(|sitter| sitter.ready).cloned().collect();
        for sitter in &mut self.sitters {
            (sitter.ready, sitter.vote) = (false, None);
        }
        self.deadline = None;
        ready
    }
}
