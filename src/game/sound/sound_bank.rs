//! Effects and music by name: the built-in ones, or a pack's own.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Cue;
use crate::platform::audio::Clip;
use crate::support::{FileError, Folder, Problem, Source, choose};

pub const EFFECT_FOLDER: &str = "sounds";
pub const MUSIC_FOLDER: &str = "music";

/// The music of a fight with a boss. Other music has the name of its theme.
pub const BOSS_MUSIC: &str = "boss";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SoundBank {
    pub(super) effects: BTreeMap<Cue, Clip>,
    pub(super) music: BTreeMap<String, Clip>,
}

impl SoundBank {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<SoundBank> = LazyLock::new(|| SoundBank::read(&Folder::assets(), &mut Vec::new()));
        &BUILT_IN
    }

    /// A file that cannot be played is left out, and added to `mistakes`.
    pub fn read(files: &Folder, mistakes: &mut Vec<FileError>) -> Self {
        let shown = |file: &str| files.shown(file).to_string_lossy().into_owned();
        let clip = |file: &str| Clip::read(&shown(file), &files.read(file, u64::MAX).unwrap_or_default());
        let effect = |file: &String| {
            let cue = choose("sound", &Folder::stem(file), Cue::all().map(|cue| (cue.name(), cue)));
            Ok((cue.map_err(|message| Source::new(&shown(file), "").error(Problem::whole(message)))?, clip(file)?))
        };
        let music = |file: &String| Ok((Folder::stem(file), clip(file)?));
        Self {
            effects: playable(files.list(EFFECT_FOLDER).iter().map(effect), mistakes),
            music: playable(files.list(MUSIC_FOLDER).iter().map(music), mistakes),
        }
    }

    /// Gives the name `to` the music of `from`, unless it has its own.
    pub fn share_music(&mut self, from: &str, to: &str) {
        if let Some(clip) = self.music(from).cloned() {
            self.music.entry(to.into()).or_insert(clip);
        }
    }

    /// Its own, or else the game's.
    pub fn effect(&self, cue: Cue) -> Option<&Clip> {
        self.effects.get(&cue).or_else(|| Self::built_in().effects.get(&cue))
    }

    pub fn music(&self, name: &str) -> Option<&Clip> {
        self.music.get(name).or_else(|| Self::built_in().music.get(name))
    }
}

fn playable<K: Ord>(
    clips: impl Iterator<Item = Result<(K, Clip), FileError>>,
    mistakes: &mut Vec<FileError>,
) -> BTreeMap<K, Clip> {
    clips.filter_map(|clip| clip.map_err(|mistake| mistakes.push(mistake)).ok()).collect()
}
