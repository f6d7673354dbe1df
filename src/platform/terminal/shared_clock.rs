//! The moments at which a server's players wake.

use std::time::{Duration, Instant};

/// A quarter of a tick: a frame leaves this late at most, and two ticks never fall in one period.
const PERIOD: Duration = Duration::from_nanos(4_166_667);

/// Threads that wake together run one after another. With a timer each, they would keep preempting each other.
#[derive(Clone, Copy)]
pub struct SharedClock {
    pub(super) start: Instant,
}

impl SharedClock {
    pub fn starting_now() -> Self {
        Self { start: Instant::now() }
    }

    /// Lengthens a sleep that starts `now`, so that it ends on a multiple of the period.
    pub fn round_up(self, sleep: Duration, now: Instant) -> Duration {
        let end = (now + sleep - self.start).as_nanos();
        sleep + Duration::from_nanos((end.next_multiple_of(PERIOD.as_nanos()) - end) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleeps_that_end_close_together_end_at_the_same_time() {
        let (clock, millis) = (SharedClock::starting_now(), Duration::from_millis);
        for (start, sleep) in [(millis(0), millis(9)), (millis(7), millis(5)), (millis(1), 3 * PERIOD - millis(1))] {
            assert_eq!(start + clock.round_up(sleep, clock.start + start), 3 * PERIOD);
        }
    }
}
