//! Players who are in the same level, each in a world of their own.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Member, lock};
use crate::sim::{Figure, HeroState, LARGEST_VIEW, Vec2};
use crate::view::{Guise, Other, Tint};

/// More would hide the level, and cost a slow link its frames.
const MOST_SHOWN: usize = 3;
/// Rivals stay in view, where passers come and go.
const MOST_RIVALS_SHOWN: usize = 2;

#[derive(Default)]
pub struct Crowd {
    passers: Mutex<Vec<Passer>>,
    is_racing: bool,
}

struct Passer {
    member: Arc<Member>,
    tint: Tint,
    figure: Figure,
}

impl Crowd {
    pub fn of_rivals() -> Self {
        Self { is_racing: true, ..Self::default() }
    }

    /// A rival moves on every other `tick`, and in between scrolls with the level for nothing. A new pose shows at once.
    pub fn place(&self, member: &Arc<Member>, tint: Tint, figure: Figure, tick: u32) {
        let mut passers = lock(&self.passers);
        match passers.iter_mut().find(|passer| passer.member == *member) {
            Some(passer) if self.is_racing && tick % 2 == 1 && passer.figure.pose == figure.pose => {}
            Some(passer) => passer.figure = figure,
            None => passers.push(Passer { member: member.clone(), tint, figure }),
        }
    }

    pub fn remove(&self, member: &Member) {
        lock(&self.passers).retain(|passer| *passer.member != *member);
    }

    /// What `member` is saying, and then the few who are nearest to them.
    pub fn around(&self, member: &Member, now: Duration) -> Vec<Other> {
        let passers = lock(&self.passers);
        let Some(own) = passers.iter().find(|passer| *passer.member == *member) else { return Vec::new() };
        let offset = |passer: &Passer| passer.figure.hitbox.feet() - own.figure.hitbox.feet();
        let could_show = |Vec2 { x, y }| x.abs() < LARGEST_VIEW.x && y.abs() < LARGEST_VIEW.y;
        let others = passers.iter().filter(|passer| *passer.member != *member && could_show(offset(passer)));
        let mut nearest: Vec<(f64, &Passer)> = Vec::with_capacity(MOST_SHOWN + 1);
        for passer in others {
            let distance = offset(passer).length();
            nearest.insert(nearest.partition_point(|&(other, _)| other <= distance), (distance, passer));
            nearest.truncate(if self.is_racing { MOST_RIVALS_SHOWN } else { MOST_SHOWN });
        }
        let speech = Other { figure: own.figure, tint: own.tint, tag: member.speech(now).into(), guise: Guise::Hero };
        let shown = |&Passer { ref member, tint, figure }| {
            let guise = if self.is_racing { Guise::Rival } else { Guise::Passer };
            // The places along the bottom name each colour, and a name that moves costs as much to send as its figure.
            let is_named = !self.is_racing || figure.pose == HeroState::Idle.name() || !member.speech(now).is_empty();
            Other { figure, tint, tag: if is_named { member.tag(now) } else { String::new() }, guise }
        };
        std::iter::once(speech).chain(nearest.into_iter().map(|(_, passer)| shown(passer))).collect()
    }
}
