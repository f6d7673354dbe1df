//! Effects and music by name: the built-in ones, or a pack's own. Each is read when it is first played.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use super::Cue;
use crate::game::content::{ContentFiles, DecodedCache, EFFECT_FOLDER, MUSIC_FOLDER, PackContent, THEME_FOLDER};
use crate::platform::audio::Clip;
use crate::sim::{Theme, lasting};
use crate::support::{Fields, FileError, Folder, choose};

/// The music of a fight with a boss. Other music has the name of its theme.
pub const BOSS_MUSIC: &str = "boss";

#[derive(Debug, Default)]
pub struct SoundBank {
    /// Of several files with one name, the last that can be played counts.
    effects: BTreeMap<Cue, Vec<SoundFile>>,
    music: BTreeMap<String, Vec<SoundFile>>,
    /// For each new theme of a pack's, the built-in one that it is `like`, whose music it has by default.
    origins: BTreeMap<String, Theme>,
}

#[derive(Debug)]
struct SoundFile {
    files: Arc<ContentFiles>,
    name: String,
    clip: OnceLock<Option<Clip>>,
}

impl SoundFile {
    fn new(files: &Arc<ContentFiles>, name: &str) -> Self {
        Self { files: files.clone(), name: name.into(), clip: OnceLock::new() }
    }

    fn clip(&self) -> Option<&Clip> {
        let read = || Clip::read(&self.files.shown(&self.name).to_string_lossy(), &self.files.bytes(&self.name)?);
        self.clip.get_or_init(|| read().map_err(|problem| self.files.report(problem)).ok()).as_ref()
    }
}

impl SoundBank {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<SoundBank> = LazyLock::new(|| SoundBank::list(&ContentFiles::built_in().into()));
        &BUILT_IN
    }

    /// A pack's own sounds, of which there is one copy.
    pub fn of(content: &PackContent) -> Arc<Self> {
        static BANKS: DecodedCache<Arc<SoundBank>> = DecodedCache::empty();
        BANKS.get(content, || Self::list(&content.files).into())
    }

    fn list(files: &Arc<ContentFiles>) -> Self {
        let mut bank = Self::default();
        let report = |name: &str, message| files.report(FileError::whole(&files.shown(name), message));
        for name in files.names_in(EFFECT_FOLDER) {
            match choose("sound", &Folder::stem(name), Cue::all().map(|cue| (cue.name(), cue))) {
                Ok(cue) => bank.effects.entry(cue).or_default().push(SoundFile::new(files, name)),
                Err(message) => report(name, message),
            }
        }
        let built_in = Theme::ALL.map(|theme| (theme.name(), theme));
        for name in files.names_in(THEME_FOLDER) {
            if built_in.iter().all(|(known, _)| *known != Folder::stem(name)) {
                // A problem in a theme is reported when the theme is drawn.
                let like = |mut theme: Fields| theme.read("like", |it| it.choice("theme", built_in));
                let origin = files.source(name).and_then(|source| source.parse(like)).ok().flatten();
                bank.origins.insert(Folder::stem(name), origin.unwrap_or_default());
            }
        }
        for name in files.names_in(MUSIC_FOLDER) {
            let themes = built_in.iter().map(|(name, _)| *name).chain(bank.origins.keys().map(|name| lasting(name)));
            match choose("theme", &Folder::stem(name), themes.chain([BOSS_MUSIC]).map(|it| (it, it))) {
                Ok(theme) => bank.music.entry(theme.into()).or_default().push(SoundFile::new(files, name)),
                Err(message) => report(name, format!("music is named for its theme: {message}")),
            }
        }
        bank
    }

    /// Reads every file, so that all their problems are reported.
    pub fn decode_all(&self) {
        self.effects.values().chain(self.music.values()).flatten().for_each(|file| _ = file.clip());
    }

    /// Its own, or else the game's.
    pub fn effect(&self, cue: Cue) -> Option<&Clip> {
        [self, Self::built_in()]
            .into_iter()
            .find_map(|bank| bank.effects.get(&cue)?.iter().rev().find_map(SoundFile::clip))
    }

    pub fn music(&self, name: &str) -> Option<&Clip> {
        let named = [self, Self::built_in()]
            .into_iter()
            .find_map(|bank| bank.music.get(name)?.iter().rev().find_map(SoundFile::clip));
        named.or_else(|| self.music(self.origins.get(name)?.name()))
    }
}
