//! Effects and music. Effects hang on the simulation's events; music is whatever the top screen asks for.
//!
//! ```text
//! Event -> Cue -> SoundBank -> Clip -> platform::audio
//! ```

mod cue;
mod sound_bank;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

pub use cue::Cue;
pub use sound_bank::{BOSS_MUSIC, SoundBank};

use crate::platform::audio::{Clip, MixerCommand, Playback, start_device};
use crate::sim::World;
use crate::support::FileError;

/// More than the ten seconds that play, at the highest quality. The rest of a user's effect is not read.
const LARGEST_EFFECT: u64 = 16 << 20;

/// Where one player's sounds go: a speaker, the terminal's bell, or nowhere.
#[derive(Default)]
pub struct Sound {
    speaker: Option<Sender<MixerCommand>>,
    /// The config's `[sound.files]`, and those of them that could be read.
    files: BTreeMap<Cue, PathBuf>,
    own_effects: BTreeMap<Cue, Clip>,
    /// Those of the pack being played, which the config's win over.
    pub sound_bank: Arc<SoundBank>,
    music: Option<Playback>,
    bell_due: bool,
}

/// How loud the player wants things.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loudness {
    /// Of the effects, from 0 to 1.
    pub volume: f32,
    pub music_volume: f32,
    pub muted: bool,
    pub bell: bool,
}

impl Sound {
    /// Plays on this machine. No device is looked for until there is something to play.
    pub fn with_speaker() -> Self {
        Self { speaker: Some(start_device()), ..Self::default() }
    }

    pub fn has_speaker(&self) -> bool {
        self.speaker.is_some()
    }

    /// Puts the user's files in place of any other effects. Gives what is wrong with them, once.
    pub fn use_files(&mut self, files: &BTreeMap<Cue, PathBuf>) -> Vec<FileError> {
        if !self.has_speaker() || *files == self.files {
            return Vec::new();
        }
        self.files = files.clone();
        self.own_effects.clear();
        let mut load = |cue, path| read_effect(path).map(|clip| self.own_effects.insert(cue, clip));
        files.iter().filter_map(|(&cue, path)| load(cue, path).err()).collect()
    }

    pub fn play(&mut self, cue: Cue, loudness: Loudness) {
        if loudness.muted {
            return;
        }
        self.bell_due |= loudness.bell && cue.rings_bell();
        if let Some(speaker) = &self.speaker
            && let Some(clip) = self.own_effects.get(&cue).or_else(|| self.sound_bank.effect(cue))
        {
            let playback = playback(clip, loudness.volume);
            speaker.send(MixerCommand::Effect { name: cue.name(), waits: cue.is_continuous(), playback }).ok();
        }
    }

    /// Loops the music of this name, or none. It costs nothing to ask again for what is playing.
    pub fn set_music(&mut self, name: Option<&str>, loudness: Loudness) {
        let Some(speaker) = &self.speaker else { return };
        let clip = name
            .filter(|_| !loudness.muted && loudness.music_volume > 0.0)
            .and_then(|name| self.sound_bank.music(name));
        let music = clip.map(|clip| playback(clip, loudness.music_volume));
        let is_same = match (&music, &self.music) {
            (Some(new), Some(old)) => new.clip.is(&old.clip) && new.gain == old.gain,
            (new, old) => new.is_none() && old.is_none(),
        };
        if !is_same {
            speaker.send(MixerCommand::Music(music.clone())).ok();
            self.music = music;
        }
    }

    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.bell_due)
    }
}

/// The name of the music that suits a world.
pub fn music_of(world: &World) -> Option<&str> {
    let name = if world.boss_bar().is_some() { BOSS_MUSIC } else { world.level().look.theme.name() };
    world.is_playing().then_some(name)
}

/// Squaring makes equal steps of volume sound about equal.
fn playback(clip: &Clip, volume: f32) -> Playback {
    Playback { clip: clip.clone(), gain: volume * volume }
}

/// Reads one of the config's `[sound.files]`.
pub fn read_effect(path: &Path) -> Result<Clip, FileError> {
    let (name, mut bytes) = (path.to_string_lossy(), Vec::new());
    match File::open(path).and_then(|file| file.take(LARGEST_EFFECT).read_to_end(&mut bytes)) {
        Ok(_) => Clip::read(&name, &bytes),
        Err(error) => Err(FileError::unreadable(path, &error)),
    }
}
