//! The fixed timestep: when a match's ticks are due, however unevenly the frames come.

use std::time::Duration;

use crate::sim::TICKS_PER_SECOND;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND as u64));

/// After a longer hitch the lost time is forgotten, since nobody could react to it played at once.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

/// Whoever steps a match in real time does so `while timestep.take_tick(now, TICK)`.
#[derive(Default)]
pub struct Timestep {
    /// No tick comes before this.
    starts_at: Duration,
    /// `None` while stopped, so that time spent loading or paused is not caught up.
    next_tick: Option<Duration>,
}

impl Timestep {
    pub fn starting_at(starts_at: Duration) -> Self {
        Self { starts_at, next_tick: Some(starts_at) }
    }

    /// Whether a tick is due. If one is, the caller must make it, and the next is due `length` later.
    pub fn take_tick(&mut self, now: Duration, length: Duration) -> bool {
        let due = self.next_tick.unwrap_or((now + TICK).max(self.starts_at));
        let due = due.max(now.saturating_sub(LONGEST_CATCH_UP));
        self.next_tick = Some(if due <= now { due + length } else { due });
        due <= now
    }

    /// It starts again at the next [`take_tick`](Self::take_tick).
    pub fn stop(&mut self) {
        self.next_tick = None;
    }

    /// When to call [`take_tick`](Self::take_tick) next.
    pub fn next_tick(&self) -> Duration {
        self.next_tick.unwrap_or(self.starts_at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_by(timestep: &mut Timestep, now: Duration) -> usize {
        (0..1000).take_while(|_| timestep.take_tick(now, TICK)).count()
    }

    #[test]
    fn a_short_hitch_is_caught_up_and_a_long_one_or_a_stop_is_not() {
        let mut timestep = Timestep::starting_at(TICK * 10);
        assert_eq!([9, 10, 15].map(|tick| ticks_by(&mut timestep, TICK * tick)), [0, 1, 5]);
        assert_eq!(ticks_by(&mut timestep, TICK * 600), 15);
        timestep.stop();
        assert_eq!([610, 611].map(|tick| ticks_by(&mut timestep, TICK * tick)), [0, 1]);
    }
}
