//! Telling a key's automatic repeats from new presses, and learning the keyboard's repeat rate.

use serde::{Deserialize, Serialize};

use super::Key;
use crate::sim::TICKS_PER_SECOND;

/// A span of time in simulation ticks.
pub type Ticks = u16;

/// How late a network may deliver one key after delivering another on time.
const JITTER: Ticks = 5;
/// With the tick that reads the key, this stays within 150 ms.
const LONGEST_INTERVAL: Ticks = 8;
/// Keyboards wait at least 150 ms and at most 1.5 s before they repeat.
const DELAYS: std::ops::RangeInclusive<Ticks> = 9..=90;
/// Repeats that make one measurement. Nobody taps so many so quickly.
const SAMPLE: u16 = 5;

/// How a keyboard repeats a held key. Worth saving, so that the next game starts with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct RepeatRate {
    /// From the press to the first repeat.
    pub delay_ms: u16,
    /// From one repeat to the next.
    pub interval_ms: u16,
}

impl Default for RepeatRate {
    /// The slowest delay and the slowest interval in common use, so that no keyboard stalls.
    fn default() -> Self {
        RepeatRate { delay_ms: 660, interval_ms: 85 }
    }
}

impl RepeatRate {
    pub fn delay(self) -> Ticks {
        ticks(self.delay_ms).clamp(*DELAYS.start(), *DELAYS.end())
    }

    pub fn interval(self) -> Ticks {
        ticks(self.interval_ms).clamp(1, LONGEST_INTERVAL)
    }

    /// The silence after a press that shows the key was let go.
    pub(super) fn timeout_after_press(self) -> Ticks {
        self.delay() + JITTER + 1
    }

    /// How long a direction is pushed after its press. The hero coasts through what is left of any jitter.
    pub(super) fn first_push(self) -> Ticks {
        self.delay() + JITTER.div_ceil(2)
    }

    /// The silence after a repeat that shows the key was let go.
    pub(super) fn timeout_after_repeat(self) -> Ticks {
        (self.interval() + JITTER).min(LONGEST_INTERVAL)
    }
}

fn ticks(milliseconds: u16) -> Ticks {
    ((u32::from(milliseconds) * TICKS_PER_SECOND + 500) / 1000) as Ticks
}

fn milliseconds(ticks: Ticks) -> u16 {
    (u32::from(ticks) * 1000 / TICKS_PER_SECOND) as u16
}

/// What one arrival of a key most likely was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Press,
    /// It came just when the first repeat was due: that, or a second press.
    Ambiguous,
    Repeat,
}

/// The arrivals of the latest key, which is the only one a keyboard repeats.
#[derive(Clone, Copy, Debug)]
pub struct RepeatTracker {
    rate: RepeatRate,
    key: Option<Key>,
    silence: Ticks,
    repeating: bool,
    measuring: Option<Measurement>,
}

/// A pause, and the quick arrivals that have followed it.
#[derive(Clone, Copy, Debug)]
struct Measurement {
    pause: Ticks,
    repeats: u16,
    length: Ticks,
}

impl RepeatTracker {
    pub fn new(rate: RepeatRate) -> Self {
        RepeatTracker { rate, key: None, silence: 0, repeating: false, measuring: None }
    }

    pub fn rate(&self) -> RepeatRate {
        self.rate
    }

    pub fn tick(&mut self) {
        self.silence = self.silence.saturating_add(1);
    }

    pub fn classify(&mut self, key: Key) -> Arrival {
        if self.key != Some(key) {
            *self = RepeatTracker::new(self.rate);
            self.key = Some(key);
            return Arrival::Press;
        }
        let gap = std::mem::take(&mut self.silence);
        let was_repeating = self.repeating;
        self.repeating = gap <= self.rate.timeout_after_repeat();
        if self.repeating {
            self.measure(gap);
            return Arrival::Repeat;
        }
        // A pause amid repeats is the network's, or a new press.
        let after_press = !was_repeating && DELAYS.contains(&gap);
        self.measuring = after_press.then_some(Measurement { pause: gap, repeats: 0, length: 0 });
        if after_press && gap.abs_diff(self.rate.delay()) < JITTER { Arrival::Ambiguous } else { Arrival::Press }
    }

    fn measure(&mut self, gap: Ticks) {
        let Some(sample) = &mut self.measuring else {
            return;
        };
        sample.repeats += 1;
        sample.length += gap;
        if sample.repeats < SAMPLE {
            return;
        }
        let interval_ms = milliseconds(sample.length) / SAMPLE;
        // Anything slower is a quick finger, and anything faster is a backlog arriving at once.
        if (10..=105).contains(&interval_ms) {
            self.rate = RepeatRate { delay_ms: blend(self.rate.delay_ms, milliseconds(sample.pause)), interval_ms };
        }
        self.measuring = None;
    }
}

/// Averages out jitter, but believes at once in a different keyboard.
fn blend(known_ms: u16, measured_ms: u16) -> u16 {
    if known_ms.abs_diff(measured_ms) > milliseconds(JITTER + 1) {
        measured_ms
    } else {
        known_ms.midpoint(known_ms.midpoint(measured_ms))
    }
}
