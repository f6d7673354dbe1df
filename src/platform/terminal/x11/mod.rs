//! Key releases from the X server, for a local terminal that reports none.
//!
//! The server is asked only about a key that the terminal has just sent, and only until that key is up. It is believed
//! once it has seen one go down and up, since it sees nothing that is typed into a Wayland window or from another machine.

mod server;
#[cfg(test)]
mod tests;

use std::sync::mpsc::SyncSender;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};

use super::Inbox;

/// A server that says nothing of a key for this long has hung.
const TIMEOUT: Duration = Duration::from_millis(500);
/// How many keys in a row the server may fail to see. A very quick tap is over before it is asked.
const MOST_MISSES: u8 = 3;
/// How long after a key is let go a slow terminal may still be sending its repeats.
const TERMINAL_LAG: Duration = Duration::from_millis(250);
/// More keys than there are fingers.
const MOST_KEYS: usize = 12;

/// Whether key releases come from the X server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum X11Releases {
    No,
    /// The first key will show.
    Untried,
    InUse,
}

struct WatchedKey {
    press: KeyEvent,
    /// When it arrived, or the server last spoke of it.
    last_news: Duration,
    was_seen: bool,
    has_repeated: bool,
    /// It may be a late repeat, so it counts only if the server sees it.
    is_kept_back: bool,
}

impl WatchedKey {
    fn event(&self, kind: KeyEventKind) -> Option<KeyEvent> {
        (!self.is_kept_back).then_some(KeyEvent { kind, ..self.press })
    }
}

/// Turns presses, and the server's answers, into presses, repeats and releases. It never waits for an answer.
pub struct X11Keys {
    questions: SyncSender<KeyCode>,
    state: X11Releases,
    watched: Vec<WatchedKey>,
    misses: u8,
    /// The last key to be let go while it was repeating, and when.
    was_repeating: Option<(KeyCode, Duration)>,
}

impl X11Keys {
    /// `None` unless `display`, the value of `DISPLAY`, is this machine's and the player sits at it.
    pub fn start(display: &str, is_remote: bool, inbox: Inbox) -> Option<Self> {
        Some(Self::new(server::watch(local_display(display, is_remote)?, inbox)))
    }

    fn new(questions: SyncSender<KeyCode>) -> Self {
        Self { questions, state: X11Releases::Untried, watched: Vec::new(), misses: 0, was_repeating: None }
    }

    pub fn state(&self) -> X11Releases {
        self.state
    }

    fn is_in_use(&self) -> bool {
        self.state == X11Releases::InUse
    }

    /// Takes a key from the terminal, and gives the events to act on.
    pub fn arrived(&mut self, press: KeyEvent, at: Duration) -> Vec<KeyEvent> {
        let is_in_use = self.is_in_use();
        if let Some(key) = self.watched.iter_mut().find(|key| key.press.code == press.code) {
            key.has_repeated = true;
            key.press = press;
            let kind = if is_in_use && key.was_seen { KeyEventKind::Repeat } else { KeyEventKind::Press };
            return Vec::from_iter(key.event(kind));
        }
        if self.watched.len() >= MOST_KEYS {
            let release = is_in_use.then_some(KeyEvent { kind: KeyEventKind::Release, ..press });
            return [press].into_iter().chain(release).collect();
        }
        // If the question cannot be put, the key times out.
        self.questions.try_send(press.code).ok();
        let may_be_late = |(code, since)| code == press.code && at < since + TERMINAL_LAG;
        let is_kept_back = is_in_use && self.was_repeating.is_some_and(may_be_late);
        let key = WatchedKey { press, last_news: at, was_seen: false, has_repeated: false, is_kept_back };
        let events = Vec::from_iter(key.event(KeyEventKind::Press));
        self.watched.push(key);
        events
    }

    /// Takes the server's word on whether each key is down.
    pub fn answered(&mut self, states: &[(KeyCode, bool)], at: Duration) -> Vec<KeyEvent> {
        let mut events = Vec::new();
        for &(code, is_down) in states {
            let Some(index) = self.watched.iter().position(|key| key.press.code == code) else { continue };
            if is_down {
                let key = &mut self.watched[index];
                (key.was_seen, key.last_news) = (true, at);
                events.extend(std::mem::take(&mut key.is_kept_back).then_some(key.press));
            } else {
                let key = self.watched.remove(index);
                events.extend(self.let_go(&key, at));
            }
        }
        events
    }

    fn let_go(&mut self, key: &WatchedKey, at: Duration) -> Vec<KeyEvent> {
        let was_in_use = self.is_in_use();
        let mut events = Vec::from_iter(key.event(KeyEventKind::Release).filter(|_| was_in_use || key.was_seen));
        if key.was_seen {
            (self.state, self.misses) = (X11Releases::InUse, 0);
            if key.has_repeated {
                self.was_repeating = Some((key.press.code, at));
            }
            if !was_in_use {
                // The first release changes the key mode, which forgets what is held.
                events.extend(self.watched.iter().filter_map(|key| key.event(KeyEventKind::Repeat)));
            }
        } else if !key.is_kept_back {
            self.misses = self.misses.saturating_add(1);
            if self.misses >= MOST_MISSES {
                events.extend(self.give_up());
            }
        }
        events
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.watched.iter().map(|key| key.last_news + TIMEOUT).min()
    }

    pub fn expire(&mut self, now: Duration) -> Vec<KeyEvent> {
        if self.deadline().is_some_and(|deadline| deadline <= now) { self.give_up() } else { Vec::new() }
    }

    /// Lets go of every key. The next that the server sees restores its credit.
    fn give_up(&mut self) -> Vec<KeyEvent> {
        let was_in_use = self.is_in_use();
        self.state = X11Releases::No;
        self.watched.drain(..).filter_map(|key| key.event(KeyEventKind::Release)).filter(|_| was_in_use).collect()
    }
}

/// A display that SSH forwards has a host's name. The `unix/` keeps x11rb from trying TCP when the socket fails.
fn local_display(display: &str, is_remote: bool) -> Option<String> {
    (display.starts_with(':') && !display.contains('/') && !is_remote).then(|| format!("unix/{display}"))
}
