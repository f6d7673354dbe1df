//! A game in a world of one's own, which others can see: passers-by as a figure, and watchers whole.

use std::sync::Arc;
use std::time::Duration;

use super::crowd::Crowd;
use super::{Broadcast, Member, Plaza};
use crate::game::matches::Match;
use crate::render::{Guise, Other, Tint};
use crate::sim::{Scene, Step};

pub struct Performance {
    /// The level's name.
    pub level: String,
    pub broadcast: Arc<Broadcast>,
    member: Arc<Member>,
    crowd: Arc<Crowd>,
}

/// The player's end of a [`Performance`]. Dropping it takes them out of the level.
pub struct Performer {
    performance: Arc<Performance>,
    tint: Tint,
    plaza: Arc<Plaza>,
}

impl Performance {
    /// The nearest few in the same level.
    pub fn others(&self, now: Duration, shows: impl Fn(Guise) -> bool) -> Vec<Other> {
        self.crowd.around(&self.member, now, shows)
    }
}

impl Performer {
    pub(super) fn new(plaza: &Arc<Plaza>, member: &Arc<Member>, tint: Tint, crowd: Arc<Crowd>, game: &Match) -> Self {
        let level = game.world().level().name.clone();
        let performance = Arc::new(Performance { level, broadcast: Arc::default(), member: member.clone(), crowd });
        member.state().performance = Arc::downgrade(&performance);
        let performer = Self { performance, tint, plaza: plaza.clone() };
        performer.show(game, &Step::default());
        plaza.wake_everybody();
        performer
    }

    /// Call it after each tick.
    pub fn show(&self, game: &Match, step: &Step) {
        let Performance { broadcast, member, crowd, .. } = &*self.performance;
        crowd.place(member, self.tint, game.world().hero_figure(), game.world().tick());
        broadcast.send(game, step);
    }

    pub fn others(&self, now: Duration, shows: impl Fn(Guise) -> bool) -> Vec<Other> {
        self.performance.others(now, shows)
    }
}

impl Drop for Performer {
    fn drop(&mut self) {
        let Performance { member, crowd, .. } = &*self.performance;
        crowd.remove(member);
        // The next level may have begun already.
        let mut state = member.state();
        if state.performance.ptr_eq(&Arc::downgrade(&self.performance)) {
            state.performance = Default::default();
        }
        drop(state);
        self.plaza.wake_everybody();
    }
}
