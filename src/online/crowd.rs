//! Players who are in the same level, each in a world of their own.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Member, lock};
use crate::sim::{Figure, LARGEST_VIEW, Vec2};
use crate::view::{Guise, Other, Tint};

/// More would hide the level, and cost a slow link its frames.
const MOST_SHOWN: usize = 3;

#[derive(Default)]
pub struct Crowd(Mutex<Vec<Passer>>);

struct Passer {
    member: Arc<Member>,
    tint: Tint,
    figure: Figure,
}

impl Crowd {
    pub fn place(&self, member: &Arc<Member>, tint: Tint, figure: Figure) {
        let mut passers = lock(&self.0);
        match passers.iter_mut().find(|passer| passer.member == *member) {
            Some(passer) => passer.figure = figure,
            None => passers.push(Passer { member: member.clone(), tint, figure }),
        }
    }

    pub fn remove(&self, member: &Member) {
        lock(&self.0).retain(|passer| *passer.member != *member);
    }

    /// What `member` is saying, and then the few who are nearest to them.
    pub fn around(&self, member: &Member, now: Duration) -> Vec<Other> {
        let passers = lock(&self.0);
        let Some(own) = passers.iter().find(|passer| *passer.member == *member) else { return Vec::new() };
        let offset = |passer: &Passer| passer.figure.hitbox.feet() - own.figure.hitbox.feet();
        let could_show = |Vec2 { x, y }| x.abs() < LARGEST_VIEW.x && y.abs() < LARGEST_VIEW.y;
        let others = passers.iter().filter(|passer| *passer.member != *member && could_show(offset(passer)));
        let mut nearest: Vec<(f64, &Passer)> = Vec::with_capacity(MOST_SHOWN + 1);
        for passer in others {
            let distance = offset(passer).length();
            nearest.insert(nearest.partition_point(|&(other, _)| other <= distance), (distance, passer));
            nearest.truncate(MOST_SHOWN);
        }
        let speech = Other { figure: own.figure, tint: own.tint, tag: member.speech(now).into(), guise: Guise::Hero };
        let shown =
            |&Passer { ref member, tint, figure }| Other { figure, tint, tag: member.tag(now), guise: Guise::Passer };
        std::iter::once(speech).chain(nearest.into_iter().map(|(_, passer)| shown(passer))).collect()
    }
}
