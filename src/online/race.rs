//! One race. Each racer has a world and a count of ticks of their own, and reports here how far they are.

use std::sync::Arc;
use std::time::Duration;

use super::{LobbyPlayer, Member, RoomLevel};
use crate::render::Tint;
use crate::sim::TICKS_PER_SECOND;

/// How much longer than the winner the others may take, in seconds of their own ticks.
const GRACE: u32 = 30;
/// How much longer still the room waits for one whose link has held up their ticks.
const LINK_ALLOWANCE: Duration = Duration::from_secs(15);
/// A race that nobody finishes ends after this.
pub const LONGEST: Duration = Duration::from_secs(10 * 60);

#[derive(Clone)]
pub struct RaceState {
    pub room_level: Arc<RoomLevel>,
    pub starts_at: Duration,
    /// When it ends, whoever is still running.
    pub deadline: Duration,
    /// Best first.
    pub racers: Vec<Racer>,
}

#[derive(Clone)]
pub struct Racer {
    pub member: Arc<Member>,
    pub tint: Tint,
    /// From 1. Equal times share one.
    pub place: usize,
    /// Since the start, deaths and all.
    pub ticks: u32,
    pub progress: RaceProgress,
}

/// Better is less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RaceProgress {
    Finished,
    /// With a guess at the way that is left, by a [`DistanceToGo`](crate::game::solve::DistanceToGo).
    Running(u32),
    /// Gave up, left or ran out of time.
    Out,
}

impl Racer {
    pub fn is_running(&self) -> bool {
        matches!(self.progress, RaceProgress::Running(_))
    }

    fn rank(&self) -> (RaceProgress, u32) {
        (self.progress, if self.progress == RaceProgress::Finished { self.ticks } else { 0 })
    }
}

impl RaceState {
    pub(super) fn new(room_level: Arc<RoomLevel>, racers: Vec<LobbyPlayer>, starts_at: Duration) -> Self {
        let progress = RaceProgress::Running(u32::MAX);
        let line_up = |LobbyPlayer { member, tint, .. }| Racer { member, tint, place: 1, ticks: 0, progress };
        Self { room_level, starts_at, deadline: starts_at + LONGEST, racers: racers.into_iter().map(line_up).collect() }
    }

    pub fn racer(&self, member: &Member) -> Option<&Racer> {
        self.racers.iter().find(|racer| *racer.member == *member)
    }

    /// The last tick that counts, once somebody has finished.
    pub fn last_tick(&self) -> Option<u32> {
        let best = self.racers.first().filter(|racer| racer.progress == RaceProgress::Finished)?;
        Some(best.ticks + GRACE * TICKS_PER_SECOND)
    }

    /// Nothing changes for one who has finished or is out.
    pub(super) fn report(&mut self, member: &Member, ticks: u32, progress: RaceProgress, now: Duration) {
        let too_late = self.last_tick().is_some_and(|last| ticks > last);
        let Some(racer) = self.running(member) else { return };
        (racer.ticks, racer.progress) = (ticks, if too_late { RaceProgress::Out } else { progress });
        if progress == RaceProgress::Finished {
            self.deadline = self.deadline.min(now + Duration::from_secs(GRACE.into()) + LINK_ALLOWANCE);
        }
        self.rank();
    }

    pub(super) fn retire(&mut self, member: &Member) {
        if let Some(racer) = self.running(member) {
            racer.progress = RaceProgress::Out;
            self.rank();
        }
    }

    /// Whether it is over.
    pub(super) fn advance(&mut self, now: Duration) -> bool {
        if now >= self.deadline {
            for racer in self.racers.iter_mut().filter(|racer| racer.is_running()) {
                racer.progress = RaceProgress::Out;
            }
            self.rank();
        }
        !self.racers.iter().any(Racer::is_running)
    }

    fn running(&mut self, member: &Member) -> Option<&mut Racer> {
        self.racers.iter_mut().find(|racer| *racer.member == *member && racer.is_running())
    }

    /// The sort is stable, so those who are level do not swap rows.
    fn rank(&mut self) {
        self.racers.sort_by_key(Racer::rank);
        for index in 0..self.racers.len() {
            let rank = self.racers[index].rank();
            self.racers[index].place = 1 + self.racers.partition_point(|other| other.rank() < rank);
        }
    }
}
