//! Marks the repeats of a held key as such, where the terminal sends them all as presses.
//!
//! The first repeat looks just like a second press, until the next one follows it faster than a finger could.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};

/// No keyboard waits longer before it repeats.
const LONGEST_DELAY: Duration = Duration::from_millis(1500);
/// Repeats follow each other within this time.
const LONGEST_INTERVAL: Duration = Duration::from_millis(120);
/// Keys that come closer together were pasted, or sent by a program.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(5);
/// A network that has stalled delivers no more repeats than this at once.
const LONGEST_BURST: usize = 64;

#[derive(Default)]
pub struct RepeatDetector {
    latest: Option<(KeyCode, Duration)>,
    hold: Hold,
    /// Arrivals that are kept back until they are known to be presses.
    doubtful: Vec<KeyEvent>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Hold {
    #[default]
    Pressed,
    /// The key has come again after what may have been the repeat delay.
    Delayed,
    Repeating,
}

impl RepeatDetector {
    /// Gives the keys to act on now. One that `may_wait` acts once for each hold; any other is never kept back.
    pub fn hear(&mut self, key: KeyEvent, may_wait: bool, at: Duration) -> Vec<KeyEvent> {
        let before = self.latest.replace((key.code, at)).filter(|&(code, _)| code == key.code);
        let gap = before.map(|(_, time)| at.saturating_sub(time)).filter(|&gap| gap <= LONGEST_DELAY);
        self.hold = match (gap, self.hold) {
            (None, _) => Hold::Pressed,
            (Some(gap), _) if gap > LONGEST_INTERVAL => Hold::Delayed,
            (Some(gap), Hold::Delayed) if gap >= SHORTEST_INTERVAL => Hold::Repeating,
            (Some(_), hold) => hold,
        };
        let in_burst = self.hold == Hold::Delayed && gap.is_some_and(|gap| gap < SHORTEST_INTERVAL);
        let keeps_waiting = in_burst && may_wait && self.doubtful.len() < LONGEST_BURST;
        let mut keys = if keeps_waiting { Vec::new() } else { std::mem::take(&mut self.doubtful) };
        match self.hold {
            Hold::Delayed if may_wait => self.doubtful.push(key),
            _ => keys.push(key),
        }
        if self.hold == Hold::Repeating {
            keys.iter_mut().for_each(|key| key.kind = KeyEventKind::Repeat);
        }
        keys
    }

    /// Follows a key that needs no guesswork, since its hold may go on after the terminal has stopped marking repeats.
    /// Gives the keys that were kept back, and then this one.
    pub fn follow(&mut self, key: KeyEvent, at: Duration) -> Vec<KeyEvent> {
        match key.kind {
            KeyEventKind::Press => (self.latest, self.hold) = (Some((key.code, at)), Hold::Pressed),
            KeyEventKind::Repeat => (self.latest, self.hold) = (Some((key.code, at)), Hold::Repeating),
            KeyEventKind::Release => _ = self.latest.take_if(|(code, _)| *code == key.code),
        }
        self.doubtful.drain(..).chain([key]).collect()
    }

    /// When a key that was kept back turns out to be a press.
    pub fn deadline(&self) -> Option<Duration> {
        self.latest.filter(|_| !self.doubtful.is_empty()).map(|(_, at)| at + LONGEST_INTERVAL)
    }

    pub fn expire(&mut self, now: Duration) -> Vec<KeyEvent> {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return Vec::new();
        }
        self.hold = Hold::Pressed;
        std::mem::take(&mut self.doubtful)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn presses(milliseconds: impl IntoIterator<Item = u64>) -> usize {
        let (mut repeat_detector, mut keys) = (RepeatDetector::default(), Vec::new());
        for at in milliseconds.into_iter().map(Duration::from_millis) {
            keys.extend(repeat_detector.expire(at));
            keys.extend(repeat_detector.hear(KeyCode::Char('p').into(), true, at));
        }
        keys.extend(repeat_detector.expire(Duration::MAX));
        keys.iter().filter(|key| key.is_press()).count()
    }

    #[test]
    fn a_hold_is_one_press_on_any_keyboard() {
        for (delay, interval) in [(660, 40), (500, 30), (450, 85), (200, 15)] {
            assert_eq!(presses([0].into_iter().chain((delay..3000).step_by(interval))), 1);
        }
    }

    #[test]
    fn a_hold_that_began_with_releases_is_still_one_press_without_them() {
        let ms = Duration::from_millis;
        let key = |kind| KeyEvent { kind, ..KeyCode::Enter.into() };
        for (last, at, presses) in
            [(KeyEventKind::Press, 0, 0), (KeyEventKind::Repeat, 620, 0), (KeyEventKind::Release, 80, 2)]
        {
            let mut repeat_detector = RepeatDetector::default();
            repeat_detector.follow(key(KeyEventKind::Press), ms(0));
            repeat_detector.follow(key(last), ms(at));
            let keys = [660, 700].map(|at| repeat_detector.hear(key(KeyEventKind::Press), true, ms(at))).concat();
            assert_eq!(keys.iter().filter(|key| key.is_press()).count(), presses, "{last:?}");
        }
    }

    #[test]
    fn a_hiccup_amid_repeats_is_no_press() {
        assert_eq!(presses([0, 500, 530, 560, 900, 900, 900, 930, 960]), 1);
    }

    #[test]
    fn taps_count_however_they_are_timed() {
        for taps in [[0, 0, 0], [0, 50, 100], [0, 180, 360], [0, 660, 1320], [0, 300, 300]] {
            assert_eq!(presses(taps), 3, "{taps:?}");
        }
    }
}
