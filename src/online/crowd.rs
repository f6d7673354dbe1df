//! Players who are in the same level, each in a world of their own.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Member, lock};
use crate::render::{Guise, Other, Tint};
use crate::sim::{Figure, HeroState, LARGEST_VIEW, Vec2};

/// More would hide the level.
const MOST_SHOWN: usize = 3;
/// Rivals stay in view, where passers come and go, and so cost more to send.
const MOST_RIVALS_SHOWN: usize = 2;

pub struct Crowd {
    passers: Mutex<Vec<Passer>>,
    /// How they look to each other.
    guise: Guise,
    most_shown: usize,
}

struct Passer {
    member: Arc<Member>,
    tint: Tint,
    figure: Figure,
}

impl Default for Crowd {
    fn default() -> Self {
        Self { passers: Mutex::default(), guise: Guise::Passer, most_shown: MOST_SHOWN }
    }
}

impl Crowd {
    pub fn of_rivals() -> Self {
        Self { guise: Guise::Rival, most_shown: MOST_RIVALS_SHOWN, ..Self::default() }
    }

    /// A rival moves on every other `tick`, and in between scrolls with the level for nothing. A new pose shows at once.
    pub fn place(&self, member: &Arc<Member>, tint: Tint, figure: Figure, tick: u32) {
        let mut passers = lock(&self.passers);
        match passers.iter_mut().find(|passer| passer.member == *member) {
            Some(passer) if self.guise == Guise::Rival && tick % 2 == 1 && passer.figure.pose == figure.pose => {}
            Some(passer) => passer.figure = figure,
            None => passers.push(Passer { member: member.clone(), tint, figure }),
        }
    }

    pub fn remove(&self, member: &Member) {
        lock(&self.passers).retain(|passer| *passer.member != *member);
    }

    /// What `member` is saying, and then the few who are nearest to them, if their screen `shows` such players.
    pub fn around(&self, member: &Member, now: Duration, shows: impl Fn(Guise) -> bool) -> Vec<Other> {
        let passers = lock(&self.passers);
        let Some(own) = passers.iter().find(|passer| *passer.member == *member) else { return Vec::new() };
        let speech = Other { figure: own.figure, tint: own.tint, tag: member.speech(now).into(), guise: Guise::Hero };
        if !shows(self.guise) {
            return vec![speech];
        }
        let nearest = &mut [(f64::INFINITY, None); MOST_SHOWN][..self.most_shown];
        for passer in passers.iter().filter(|passer| *passer.member != *member) {
            let Vec2 { x, y } = passer.figure.hitbox.feet() - own.figure.hitbox.feet();
            let (could_show, farness) = (x.abs() < LARGEST_VIEW.x && y.abs() < LARGEST_VIEW.y, x * x + y * y);
            // It takes its place in the order, and each who is further moves down one.
            let mut moving = (farness, Some(passer));
            for place in nearest.iter_mut().filter(|(other, _)| could_show && farness < *other) {
                std::mem::swap(place, &mut moving);
            }
        }
        let mut others = Vec::with_capacity(1 + self.most_shown);
        others.push(speech);
        others.extend(nearest.iter().filter_map(|&(_, passer)| Some(self.show(passer?, now))));
        others
    }

    fn show(&self, &Passer { ref member, tint, figure }: &Passer, now: Duration) -> Other {
        // A race's places name each colour, and a name that moves costs as much to send as its figure.
        let is_named =
            self.guise != Guise::Rival || figure.pose == HeroState::Idle.name() || !member.speech(now).is_empty();
        Other { figure, tint, tag: if is_named { member.tag(now) } else { String::new() }, guise: self.guise }
    }
}
