//! One race. Each racer has a world and a count of ticks of their own, and reports here how far they are.

use std::sync::Arc;
use std::time::Duration;

use super::{Leg, Member, Sitter};
use crate::sim::TICKS_PER_SECOND;
use crate::view::Tint;

/// How much longer than the winner the others may take, in seconds of their own ticks.
const GRACE: u32 = 30;
/// How much longer still the room waits for one whose link has held up their ticks.
const LINK_ALLOWANCE: Duration = Duration::from_secs(15);
/// A race that nobody finishes ends after this.
pub const LONGEST: Duration = Duration::from_secs(10 * 60);

#[derive(Clone)]
pub struct Heat {
    pub leg: Arc<Leg>,
    pub starts_at: Duration,
    /// When it ends, whoever is still running.
    pub deadline: Duration,
    /// Best first.
    pub standings: Vec<Standing>,
}

#[derive(Clone)]
pub struct Standing {
    pub member: Arc<Member>,
    pub tint: Tint,
    /// From 1. Equal times share one.
    pub place: usize,
    /// Since the start, deaths and all.
    pub ticks: u32,
    pub progress: Progress,
}

/// Better is less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Finished,
    /// With a guess at the way that is left, by a [`Compass`](crate::solve::Compass).
    Running(u32),
    /// Gave up, left or ran out of time.
    Out,
}

impl Standing {
    pub fn is_running(&self) -> bool {
        matches!(self.progress, Progress::Running(_))
    }

    fn rank(&self) -> (Progress, u32) {
        (self.progress, if self.progress == Progress::Finished { self.ticks } else { 0 })
    }
}

impl Heat {
    pub(super) fn new(leg: Arc<Leg>, racers: Vec<Sitter>, starts_at: Duration) -> Self {
        let progress = Progress::Running(u32::MAX);
        let line_up = |Sitter { member, tint, .. }| Standing { member, tint, place: 1, ticks: 0, progress };
        Self { leg, starts_at, deadline: starts_at + LONGEST, standings: racers.into_iter().map(line_up).collect() }
    }

    pub fn standing(&self, member: &Member) -> Option<&Standing> {
        self.standings.iter().find(|standing| *standing.member == *member)
    }

    /// The last tick that counts, once somebody has finished.
    pub fn last_tick(&self) -> Option<u32> {
        let best = self.standings.first().filter(|standing| standing.progress == Progress::Finished)?;
        Some(best.ticks + GRACE * TICKS_PER_SECOND)
    }

    /// Nothing changes for one who has finished or is out.
    pub(super) fn report(&mut self, member: &Member, ticks: u32, progress: Progress, now: Duration) {
        let too_late = self.last_tick().is_some_and(|last| ticks > last);
        let Some(standing) = self.running(member) else { return };
        (standing.ticks, standing.progress) = (ticks, if too_late { Progress::Out } else { progress });
        if progress == Progress::Finished {
            self.deadline = self.deadline.min(now + Duration::from_secs(GRACE.into()) + LINK_ALLOWANCE);
        }
        self.rank();
    }

    pub(super) fn retire(&mut self, member: &Member) {
        if let Some(standing) = self.running(member) {
            standing.progress = Progress::Out;
            self.rank();
        }
    }

    /// Whether it is over.
    pub(super) fn advance(&mut self, now: Duration) -> bool {
        if now >= self.deadline {
            for standing in self.standings.iter_mut().filter(|standing| standing.is_running()) {
                standing.progress = Progress::Out;
            }
            self.rank();
        }
        !self.standings.iter().any(Standing::is_running)
    }

    fn running(&mut self, member: &Member) -> Option<&mut Standing> {
        self.standings.iter_mut().find(|standing| *standing.member == *member && standing.is_running())
    }

    /// The sort is stable, so those who are level do not swap rows.
    fn rank(&mut self) {
        self.standings.sort_by_key(Standing::rank);
        for index in 0..self.standings.len() {
            let rank = self.standings[index].rank();
            self.standings[index].place = 1 + self.standings.partition_point(|other| other.rank() < rank);
        }
    }
}
