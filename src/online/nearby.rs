//! Players who are in the same level, each in a world of their own.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::Member;
use crate::render::{Other, PlayerRole, Tint};
use crate::sim::{Figure, HeroState, LARGEST_VIEW, Vec2};

/// More would hide the level.
const MOST_SHOWN: usize = 3;
/// Rivals stay in view, where passers come and go, and so cost more to send.
const MOST_RIVALS_SHOWN: usize = 2;

pub struct NearbyPlayers {
    passersby: Mutex<Vec<Passerby>>,
    /// How they look to each other.
    role: PlayerRole,
    most_shown: usize,
}

struct Passerby {
    member: Arc<Member>,
    tint: Tint,
    figure: Figure,
}

impl Default for NearbyPlayers {
    fn default() -> Self {
        Self { passersby: Mutex::default(), role: PlayerRole::Passerby, most_shown: MOST_SHOWN }
    }
}

impl NearbyPlayers {
    pub fn of_rivals() -> Self {
        Self { role: PlayerRole::Rival, most_shown: MOST_RIVALS_SHOWN, ..Self::default() }
    }

    /// A rival moves on every other `tick`, and in between scrolls with the level for nothing. A new pose shows at once.
    pub fn place(&self, member: &Arc<Member>, tint: Tint, figure: Figure, tick: u32) {
        let mut passersby = self.passersby.lock();
        match passersby.iter_mut().find(|passerby| passerby.member == *member) {
            Some(passerby)
                if self.role == PlayerRole::Rival && tick % 2 == 1 && passerby.figure.pose == figure.pose => {}
            Some(passerby) => passerby.figure = figure,
            None => passersby.push(Passerby { member: member.clone(), tint, figure }),
        }
    }

    pub fn remove(&self, member: &Member) {
        self.passersby.lock().retain(|passerby| *passerby.member != *member);
    }

    /// What `member` is saying, and then the few who are nearest to them, if their screen `shows` such players.
    pub fn around(&self, member: &Member, now: Duration, shows: impl Fn(PlayerRole) -> bool) -> Vec<Other> {
        let passersby = self.passersby.lock();
        let Some(own) = passersby.iter().find(|passerby| *passerby.member == *member) else { return Vec::new() };
        let speech =
            Other { figure: own.figure, tint: own.tint, tag: member.speech(now).into(), role: PlayerRole::Hero };
        if !shows(self.role) {
            return vec![speech];
        }
        let nearest = &mut [(f64::INFINITY, None); MOST_SHOWN][..self.most_shown];
        for passerby in passersby.iter().filter(|passerby| *passerby.member != *member) {
            let Vec2 { x, y } = passerby.figure.hitbox.feet() - own.figure.hitbox.feet();
            let (could_show, farness) = (x.abs() < LARGEST_VIEW.x && y.abs() < LARGEST_VIEW.y, x * x + y * y);
            // It takes its place in the order, and each who is further moves down one.
            let mut moving = (farness, Some(passerby));
            for place in nearest.iter_mut().filter(|(other, _)| could_show && farness < *other) {
                std::mem::swap(place, &mut moving);
            }
        }
        let mut others = Vec::with_capacity(1 + self.most_shown);
        others.push(speech);
        others.extend(nearest.iter().filter_map(|&(_, passerby)| Some(self.show(passerby?, now))));
        others
    }

    fn show(&self, &Passerby { ref member, tint, figure }: &Passerby, now: Duration) -> Other {
        // A race's places name each colour, and a name that moves costs as much to send as its figure.
        let is_named =
            self.role != PlayerRole::Rival || figure.pose == HeroState::Idle.name() || !member.speech(now).is_empty();
        Other { figure, tint, tag: if is_named { member.tag(now) } else { String::new() }, role: self.role }
    }
}
