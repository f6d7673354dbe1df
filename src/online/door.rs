//! Who may come into a room, and who decides that.

use std::time::{Duration, Instant};

use super::Member;
use crate::game::store::Player;

/// How long a seat is kept for a key whose connection was lost. Nobody waits for them meanwhile.
const SEAT_KEPT: Duration = Duration::from_secs(120);
const MOST_ABSENT: usize = 32;

#[derive(Clone, Default)]
pub struct Door {
    pub is_locked: bool,
    /// The key that opened the room, until it leaves by choice.
    pub(super) opener: Option<String>,
    /// Those who were put out.
    barred: Vec<Player>,
    /// The keys that lost their connection here, with when. Latest first.
    absent: Vec<(String, Instant)>,
}

impl Door {
    pub(super) fn opened_by(member: &Member) -> Self {
        Self { opener: member.player.key().map(String::from), ..Self::default() }
    }

    pub(super) fn bar(&mut self, player: &Player) {
        self.barred.push(player.clone());
    }

    pub(super) fn bars(&self, player: &Player) -> bool {
        self.barred.iter().any(|barred| barred.is(player))
    }

    pub(super) fn keep_seat(&mut self, player: &Player, now: Instant) {
        if let Some(key) = player.key() {
            self.absent.insert(0, (key.into(), now));
            self.absent.truncate(MOST_ABSENT);
        }
    }

    pub(super) fn expects(&self, player: &Player) -> bool {
        self.absent.iter().any(|(key, _)| player.key() == Some(key))
    }

    /// Why a player with no seat cannot have one of the `free` ones, if they cannot.
    pub(super) fn refusal(&self, player: &Player, free: usize, now: Instant) -> Option<&'static str> {
        let is_kept = |(key, since): &&(String, Instant)| player.key() != Some(key) && now < *since + SEAT_KEPT;
        match () {
            _ if self.bars(player) => Some("has put you out"),
            _ if self.is_locked && !self.expects(player) => Some("is locked"),
            _ => (free <= self.absent.iter().filter(is_kept).count()).then_some("is full"),
        }
    }

    pub(super) fn let_in(&mut self, player: &Player) {
        self.absent.retain(|(key, _)| player.key() != Some(key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_is_kept_only_for_a_while() {
        let (mut door, now) = (Door::default(), Instant::now());
        let [ann, bob] = [1, 2].map(|byte| Player::new("pip", Some([byte; 32])));
        door.keep_seat(&ann, now);
        assert_eq!([&ann, &bob].map(|player| door.refusal(player, 1, now)), [None, Some("is full")]);
        assert_eq!(door.refusal(&bob, 1, now + SEAT_KEPT), None);
    }
}
