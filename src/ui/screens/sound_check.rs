//! What `tilehop doctor` finds of sound, and its test.

use crate::game::sound::{Cue, Loudness, Sound};
use crate::platform::audio::describe_device;
use crate::platform::terminal::Capabilities;
use crate::support::printable;

/// The player's own volumes are left out of it, so that silence can only be the system's doing.
const TEST_LOUDNESS: Loudness = Loudness { volume: 0.6, music_volume: 0.0, muted: false, bell: false };

pub enum SoundCheck {
    Device { name: String, sound: Sound },
    Missing { reason: String },
    OverSsh,
}

impl SoundCheck {
    pub fn run(terminal: &Capabilities) -> Self {
        if terminal.remote {
            return Self::OverSsh;
        }
        match describe_device() {
            Ok(name) => Self::Device { name, sound: Sound::with_speaker() },
            Err(error) => Self::Missing { reason: format!("{error:#}") },
        }
    }

    pub fn finding(&self) -> String {
        match self {
            Self::Device { name, .. } => printable(name),
            Self::Missing { reason } => format!("none: {}", printable(reason)),
            Self::OverSsh => "only the terminal's bell, over SSH".into(),
        }
    }

    pub fn advice(&self) -> Option<&'static str> {
        let advice = if cfg!(any(windows, target_os = "macos")) {
            "For sound, choose an output device in the system's settings."
        } else {
            "For sound, start PipeWire or PulseAudio, or set PULSE_SERVER to its socket."
        };
        matches!(self, Self::Missing { .. }).then_some(advice)
    }

    pub fn has_device(&self) -> bool {
        matches!(self, Self::Device { .. })
    }

    pub fn play_test(&mut self) {
        if let Self::Device { sound, .. } = self {
            sound.play(Cue::Gem, TEST_LOUDNESS);
        }
    }
}
