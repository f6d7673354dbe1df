//! Who is in a room, who is ready, and what they want to play.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use super::door::Door;
use super::playlist::Listings;
use super::{Member, PlaylistEntry};
use crate::game::level::LoadedLevel;
use crate::render::Tint;

/// How many levels players may add. It is more than can have votes at once.
const MOST_ADDED: usize = 10;
/// It takes this many to begin, unless the owner starts.
const FEWEST: usize = 2;
/// How long those who are ready wait for the rest, so that one who has walked away stops nobody.
pub const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Default)]
pub struct Lobby {
    /// In the order that they came.
    pub players: Vec<LobbyPlayer>,
    /// When it begins without those who are not ready.
    pub deadline: Option<Duration>,
    /// The server's levels, and then those that players have added.
    pub listings: Listings,
    /// The listing after the last of the server's that was played.
    pub(super) next: Option<usize>,
    pub door: Door,
    /// Whether the owner has asked to begin at once.
    pub(super) is_hurried: bool,
}

#[derive(Clone)]
pub struct LobbyPlayer {
    pub member: Arc<Member>,
    pub tint: Tint,
    pub ready: bool,
    /// Their link has stalled, so nobody waits for them.
    pub is_away: bool,
    /// A listing.
    pub vote: Option<usize>,
    /// The listing that their saved game has come to.
    pub place: Option<usize>,
}

impl Lobby {
    pub(super) fn add(&mut self, member: &Arc<Member>) {
        let tint = Tint::all().find(|&tint| self.players.iter().all(|player| player.tint != tint)).unwrap_or_default();
        let member = member.clone();
        self.players.push(LobbyPlayer { member, tint, ready: false, is_away: false, vote: None, place: None });
    }

    /// Whoever opened the room or, while they are not here, whoever came next.
    pub fn owner(&self) -> Option<&Arc<Member>> {
        let mut members = self.players.iter().map(|player| &player.member);
        let opener = self.door.opener.as_deref();
        members.clone().find(|member| opener.is_some() && member.player.key() == opener).or(members.next())
    }

    pub fn is_owner(&self, member: &Member) -> bool {
        self.owner().is_some_and(|owner| **owner == *member)
    }

    /// Gives the level's listing. Past the limit, it replaces an added level that has no vote.
    pub(super) fn add_level(&mut self, level: &LoadedLevel) -> usize {
        if let Some(known) = self.listings.iter().position(|entry| entry.is_added_as(level)) {
            return known;
        }
        let added = Vec::from_iter((0..self.listings.len()).filter(|&index| self.listings[index].place().is_none()));
        let spare = added.iter().find(|&&index| added.len() >= MOST_ADDED && self.votes_for(index) == 0);
        let (listings, entry) = (Arc::make_mut(&mut self.listings), Arc::new(PlaylistEntry::added(level)));
        match spare {
            Some(&index) => {
                listings[index] = entry;
                index
            }
            None => {
                listings.push(entry);
                listings.len() - 1
            }
        }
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

    /// The listing with the most votes. A tie goes to whoever came first. With no votes it is the next one or, at
    /// first, the earliest that a player's saved game has come to.
    pub fn favourite(&self) -> usize {
        let votes = self.players.iter().filter_map(|player| player.vote);
        let earliest = || self.players.iter().filter_map(|player| player.place).min();
        votes.min_by_key(|&listing| Reverse(self.votes_for(listing))).or(self.next).or_else(earliest).unwrap_or(0)
    }

    /// Whether it is time to begin.
    pub(super) fn is_due(&mut self, now: Duration) -> bool {
        let ready = self.players.iter().filter(|player| player.ready).count();
        if std::mem::take(&mut self.is_hurried) && ready > 0 {
            return true;
        }
        if ready < FEWEST {
            self.deadline = None;
            return false;
        }
        self.players.iter().all(|player| player.ready || player.is_away)
            || *self.deadline.get_or_insert(now + PATIENCE) <= now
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
