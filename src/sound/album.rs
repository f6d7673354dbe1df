//! Effects and music by name: the built-in ones, or a pack's own.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::{Clip, Cue};
use crate::source::{FileError, Problem, Source, choose};

static SOUNDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sounds");
static MUSIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/music");

/// The music of a fight with a boss. Other music has the name of its theme.
pub const BOSS_MUSIC: &str = "boss";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Album {
    pub(super) effects: BTreeMap<Cue, Clip>,
    pub(super) music: BTreeMap<String, Clip>,
}

impl Album {
    pub fn built_in() -> &'static Self {
        static ALBUM: LazyLock<Album> = LazyLock::new(|| {
            let mut album = Album::default();
            let files =
                |folder: &'static Dir| folder.files().map(|file| (file.path().to_string_lossy(), file.contents()));
            let effects = files(&SOUNDS).try_for_each(|(name, bytes)| album.add_effect(&name, bytes));
            let music = files(&MUSIC).try_for_each(|(name, bytes)| album.add_music(&name, bytes));
            effects.and(music).unwrap_or_else(|error| panic!("{error}"));
            album
        });
        &ALBUM
    }

    /// Adds a file that is named for a cue.
    pub fn add_effect(&mut self, file: &str, bytes: &[u8]) -> Result<(), FileError> {
        let cue = choose("sound", &stem(file), Cue::ALL.iter().map(|&cue| (cue.name(), cue)));
        let cue = cue.map_err(|message| Source::new(file, "").error(Problem::whole(message)))?;
        self.effects.insert(cue, Clip::read(file, bytes)?);
        Ok(())
    }

    pub fn add_music(&mut self, file: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.music.insert(stem(file), Clip::read(file, bytes)?);
        Ok(())
    }

    pub fn music(&self, name: &str) -> Option<&Clip> {
        self.music.get(name)
    }
}

fn stem(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
