//! How often a try has stood still. A game that stops again and again is in slow motion, and its time goes on no board.
//!
//! It compares the moments at which ticks were due, so it sees lost time whatever the cause.

use std::time::Duration;

use crate::game::matches::TICK;
use crate::sim::TICKS_PER_SECOND;

/// A try may stop this often, however long each stop is, and once more for each [`TICKS_PER_STOP`] that it has lasted.
const FREE_STOPS: u64 = 3;
const TICKS_PER_STOP: u32 = 30 * TICKS_PER_SECOND;
/// A client can make its link seem slow at will, so the game waits for a picture only once in this many ticks.
const TICKS_PER_WAIT: u32 = 10 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Stops {
    ticks: u32,
    pauses: u64,
    /// With no pause, as when the game's thread is kept busy. Each second of it counts as a stop.
    lost: Duration,
    is_paused: bool,
    last_due: Option<Duration>,
    /// The tick at which it last waited for a picture.
    last_wait: Option<u32>,
    are_too_many: bool,
}

impl Stops {
    /// However often this is called between two ticks, it is one stop.
    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Whether the game may wait for a slow picture now. Such a wait is no stop.
    pub fn wait_for_picture(&mut self) -> bool {
        let may_wait = self.last_wait.is_none_or(|at| self.ticks == at || self.ticks - at >= TICKS_PER_WAIT);
        if may_wait {
            (self.last_wait, self.last_due) = (Some(self.ticks), None);
        }
        may_wait
    }

    /// Hears of a tick that was `due` at that time.
    pub fn tick(&mut self, due: Duration) {
        let late = self.last_due.replace(due).map_or(Duration::ZERO, |last| due.saturating_sub(last + TICK));
        if std::mem::take(&mut self.is_paused) {
            self.pauses += u64::from(self.ticks > 0);
        } else {
            self.lost += late;
        }
        self.ticks = self.ticks.saturating_add(1);
        self.are_too_many |= self.pauses + self.lost.as_secs() > FREE_STOPS + u64::from(self.ticks / TICKS_PER_STOP);
    }

    pub fn are_too_many(&self) -> bool {
        self.are_too_many
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays `stretches` of so many `ticks`, with `stop` and two seconds after each.
    fn are_too_many(stretches: u32, ticks: u32, stop: impl Fn(&mut Stops)) -> bool {
        let (mut stops, mut due) = (Stops::default(), Duration::ZERO);
        for _ in 0..stretches {
            for _ in 0..ticks {
                due += TICK;
                stops.tick(due);
            }
            stop(&mut stops);
            due += Duration::from_secs(2);
        }
        stops.are_too_many()
    }

    #[test]
    fn a_long_try_may_stop_more_often_than_a_short_one() {
        assert!(!are_too_many(4, 10, Stops::pause));
        assert!(are_too_many(5, 10, Stops::pause));
        assert!(!are_too_many(20, TICKS_PER_STOP, Stops::pause));
    }

    #[test]
    fn time_that_is_lost_without_a_pause_counts_too() {
        assert!(!are_too_many(2, 15, |_| {}));
        assert!(are_too_many(3, 15, |_| {}));
        assert!(!are_too_many(20, TICKS_PER_WAIT, |stops| assert!(stops.wait_for_picture())));
    }
}
