//! The moments at which a server's players wake.

use std::time::{Duration, Instant};

/// A quarter of a tick: a frame leaves this late at most, and two ticks never share a beat.
const PERIOD: Duration = Duration::from_nanos(4_166_667);

/// Players who wake together take their turns one after another. Each on a timer of their own, they
/// would keep interrupting each other's frames.
#[derive(Clone, Copy)]
pub struct SharedClock {
    pub(super) first: Instant,
}

impl SharedClock {
    pub fn starting_now() -> Self {
        Self { first: Instant::now() }
    }

    /// Lengthens a sleep that starts `now`, so that it ends on a beat.
    pub fn stretch(self, sleep: Duration, now: Instant) -> Duration {
        let end = (now + sleep - self.first).as_nanos();
        sleep + Duration::from_nanos((end.next_multiple_of(PERIOD.as_nanos()) - end) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleeps_that_end_close_together_end_on_the_same_beat() {
        let (shared_clock, millis) = (SharedClock::starting_now(), Duration::from_millis);
        for (start, sleep) in [(millis(0), millis(9)), (millis(7), millis(5)), (millis(1), 3 * PERIOD - millis(1))] {
            assert_eq!(start + shared_clock.stretch(sleep, shared_clock.first + start), 3 * PERIOD);
        }
    }
}
