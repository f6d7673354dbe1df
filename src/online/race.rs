//! One race. Each racer has a world of their own, and reports here how far they are. One clock runs for all, and never stops.

use std::sync::Arc;
use std::time::Duration;

use super::{LobbyPlayer, Member, RoomLevel};
use crate::game::matches::TICK;
use crate::render::Tint;
use crate::sim::{Entry, TICKS_PER_SECOND};

/// How much longer than the winner the others may take, in seconds.
const GRACE: u32 = 30;
/// How much longer still the room waits, for a tick that was due in time to be made.
const ALLOWANCE: Duration = Duration::from_secs(1);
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
    /// The race's clock when they last moved.
    pub ticks: u32,
    pub progress: RaceProgress,
    /// Where they go on from, if they come back on another connection.
    pub checkpoint: Entry,
}

/// The least is the furthest ahead.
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
        let line_up = |LobbyPlayer { member, tint, .. }| Racer {
            member,
            tint,
            place: 1,
            ticks: 0,
            progress,
            checkpoint: Entry::default(),
        };
        Self { room_level, starts_at, deadline: starts_at + LONGEST, racers: racers.into_iter().map(line_up).collect() }
    }

    pub fn racer(&self, member: &Member) -> Option<&Racer> {
        self.racers.iter().find(|racer| *racer.member == *member)
    }

    /// How many ticks have been due by `now`.
    pub fn clock(&self, now: Duration) -> u32 {
        let ticks = now.checked_sub(self.starts_at).map_or(0, |time| time.as_nanos() / TICK.as_nanos() + 1);
        ticks.try_into().unwrap_or(u32::MAX)
    }

    /// The last tick that counts, once somebody has finished.
    pub fn last_tick(&self) -> Option<u32> {
        let best = self.racers.first().filter(|racer| racer.progress == RaceProgress::Finished)?;
        Some(best.ticks + GRACE * TICKS_PER_SECOND)
    }

    /// Nothing changes for one who has finished or is out.
    pub(super) fn report(&mut self, member: &Member, progress: RaceProgress, checkpoint: Entry, due: Duration) {
        let ticks = self.clock(due);
        let too_late = self.last_tick().is_some_and(|last| ticks > last);
        let Some(racer) = self.running(member) else { return };
        (racer.ticks, racer.progress) = (ticks, if too_late { RaceProgress::Out } else { progress });
        racer.checkpoint = checkpoint;
        if progress == RaceProgress::Finished {
            self.deadline = self.deadline.min(due + Duration::from_secs(GRACE.into()) + ALLOWANCE);
        }
        self.rank();
    }

    /// Gives a key's place in the race to its new connection. Unless it had finished, it runs on.
    pub(super) fn hand_over(&mut self, member: &Arc<Member>) {
        if let Some(racer) = self.racers.iter_mut().find(|racer| racer.member.has_key_of(member)) {
            racer.member = member.clone();
            racer.progress = racer.progress.min(RaceProgress::Running(u32::MAX));
            self.rank();
        }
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
