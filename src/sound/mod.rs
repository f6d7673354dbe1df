//! Sound effects. They hang on the simulation's events, and need the `audio` feature to be heard.

mod cue;
#[cfg(feature = "audio")]
mod speaker;
#[cfg(any(feature = "audio", test))]
mod synth;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use cue::Cue;

use crate::term::Waker;

/// Where one player's sounds go: a speaker, the terminal's bell, or nowhere.
#[derive(Default)]
pub struct Sound {
    #[cfg(feature = "audio")]
    speaker: Option<speaker::Speaker>,
    bell_due: bool,
}

/// How loud the player wants things.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loudness {
    /// From 0 to 1.
    pub volume: f32,
    pub muted: bool,
    pub bell: bool,
}

#[cfg(feature = "audio")]
impl Sound {
    /// Plays on this machine, with the user's `files` in place of the synthesized effects.
    pub fn with_speaker(files: BTreeMap<Cue, PathBuf>, waker: Waker) -> Self {
        Self { speaker: Some(speaker::Speaker::start(files, waker)), bell_due: false }
    }

    pub fn has_speaker(&self) -> bool {
        self.speaker.is_some()
    }

    /// Word of a file that cannot be played.
    pub fn take_message(&mut self) -> Option<String> {
        self.speaker.as_ref()?.take_message()
    }
}

#[cfg(not(feature = "audio"))]
impl Sound {
    pub fn with_speaker(_files: BTreeMap<Cue, PathBuf>, _waker: Waker) -> Self {
        Self::default()
    }

    pub fn has_speaker(&self) -> bool {
        false
    }

    pub fn take_message(&mut self) -> Option<String> {
        None
    }
}

impl Sound {
    pub fn play(&mut self, cue: Cue, loudness: Loudness) {
        if loudness.muted {
            return;
        }
        self.bell_due |= loudness.bell && cue.rings_bell();
        #[cfg(feature = "audio")]
        if let Some(speaker) = &self.speaker {
            speaker.play(cue, loudness.volume);
        }
    }

    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.bell_due)
    }
}
