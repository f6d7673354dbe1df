//! Held keys as a pure value: key events go in, and one `Input` comes out each tick.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};
use serde::{Deserialize, Serialize};

use super::down_keys::DownKeys;
use super::pound_filter::PoundFilter;
use super::press_only::PressOnlyKeys;
use super::repeat::{RepeatRate, RepeatTracker};
use super::{Action, Bindings, Key};
use crate::sim::{Footing, Input};

/// How the game knows that a key is still down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum KeyMode {
    /// The terminal reports releases
    Release,
    /// A key is down while its repeats keep coming
    Hold,
    /// A direction runs until another key changes it
    Latch,
}

impl KeyMode {
    /// The best mode for a terminal.
    pub fn automatic(reports_releases: bool) -> Self {
        if reports_releases { KeyMode::Release } else { KeyMode::Hold }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct HeldKeys {
    mode: KeyMode,
    down_keys: DownKeys,
    repeats: RepeatTracker,
    /// With releases it serves only the keys for a hop, a step and a drop.
    press_only: PressOnlyKeys,
    pound_filter: PoundFilter,
    previous: Input,
    /// With releases: whether the run key does the opposite.
    runs_unasked: bool,
}

impl HeldKeys {
    pub fn new(mode: KeyMode, rate: RepeatRate) -> Self {
        HeldKeys {
            mode,
            down_keys: DownKeys::default(),
            repeats: RepeatTracker::new(rate),
            press_only: PressOnlyKeys::default(),
            pound_filter: PoundFilter::default(),
            previous: Input::empty(),
            runs_unasked: false,
        }
    }

    /// The hero runs until the run key says otherwise.
    pub fn always_running(mut self) -> Self {
        match self.mode {
            KeyMode::Release => self.runs_unasked = true,
            KeyMode::Hold | KeyMode::Latch => self.press_only.act(Action::Run, self.rate()),
        }
        self
    }

    pub fn mode(&self) -> KeyMode {
        self.mode
    }

    /// The repeat rate as learnt so far.
    pub fn rate(&self) -> RepeatRate {
        self.repeats.rate()
    }

    /// Whether the run toggle is on. There is none with releases.
    pub fn is_running(&self) -> bool {
        self.press_only.is_running()
    }

    /// Takes every key event, bound or not, since any key ends another's repeats.
    pub fn key(&mut self, event: &KeyEvent, bindings: &Bindings) {
        let Some(key) = bindings.place_of(event) else {
            return;
        };
        let action = bindings.action(event);
        match (self.mode, event.kind, action) {
            (_, KeyEventKind::Release, _) => self.down_keys.release(key),
            // A key still down from a menu or another window may move the hero, but starts nothing.
            (KeyMode::Release, KeyEventKind::Repeat, Some(Action::Jump | Action::Up | Action::Fire | Action::Dash)) => {
            }
            (.., None) if matches!(event.code, KeyCode::Modifier(_)) => {}
            _ => self.press(key, action),
        }
    }

    /// A press or a repeat of `key`, which is bound to `action`.
    pub fn press(&mut self, key: Key, action: Option<Action>) {
        if self.mode != KeyMode::Release {
            let arrival = self.repeats.classify(key);
            self.press_only.key(action, arrival, self.mode, self.rate());
        } else if let Some(action) = action
            && self.down_keys.press(key, action)
            && let Action::Hop | Action::Drop | Action::StepLeft | Action::StepRight = action
        {
            self.press_only.act(action, self.rate());
        }
    }

    /// For when focus is lost or play is left: no release may follow. The run toggle stays.
    pub fn release_all(&mut self) {
        self.down_keys = DownKeys::default();
        self.repeats = RepeatTracker::new(self.rate());
        self.press_only.let_go();
        self.pound_filter = PoundFilter::default();
    }

    /// The buttons for the next tick of the simulation. Call it once before each.
    pub fn tick(&mut self, footing: &Footing) -> Input {
        self.repeats.tick();
        let typed =
            self.press_only.tick(footing, self.previous, self.mode, self.repeats.rate(), &mut self.pound_filter);
        let held = self.down_keys.tick(self.previous);
        self.pound_filter.watch_for_tap(held, footing);
        let wanted = match held.direction() {
            Some(_) => held | (typed - Input::LEFT - Input::RIGHT),
            None => held | typed,
        };
        self.previous = self.pound_filter.tick(wanted, self.previous, footing);
        if self.runs_unasked { self.previous ^ Input::RUN } else { self.previous }
    }
}
