//! What a pack brings besides levels: sprites, themes, sounds, music, enemies and a name for its hero.
//!
//! A file with a mistake is passed over, and the game's own takes its place. `docs/packs.md` is the manual.

mod characters;
mod files;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

pub use characters::PackCharacters;
pub use vocabulary::Vocabulary;

use crate::game::sound::{BOSS_MUSIC, EFFECT_FOLDER, MUSIC_FOLDER, SoundBank};
use crate::render::{Art, SPRITE_FOLDER, THEME_FOLDER};
use crate::sim::{Theme, lasting};
use crate::support::{FileError, Folder, Problem, Source, unknown_name};

const MOST_FILES: usize = 512;
const MOST_BYTES: usize = 64 << 20;

/// One of a pack's folders.
struct Section {
    folder: &'static str,
    /// Any other file is left alone.
    extensions: &'static [&'static str],
    /// In bytes.
    largest: u64,
}

const SOUND_FILES: &[&str] = &["toml", "wav", "flac", "mp3", "ogg", "oga"];
const SECTIONS: [Section; 4] = [
    Section { folder: SPRITE_FOLDER, extensions: &["txt", "png"], largest: 1 << 20 },
    Section { folder: THEME_FOLDER, extensions: &["toml"], largest: 64 << 10 },
    Section { folder: EFFECT_FOLDER, extensions: SOUND_FILES, largest: 4 << 20 },
    Section { folder: MUSIC_FOLDER, extensions: SOUND_FILES, largest: 16 << 20 },
];

/// Files that people keep beside art.
const PAPERWORK: [&str; 5] = ["readme", "license", "licence", "credits", "copying"];

/// Cheap to clone. The default is the game's own.
#[derive(Clone)]
pub struct PackContent {
    pub art: Art,
    /// The pack's own sounds alone.
    pub sound_bank: Arc<SoundBank>,
    pub hero: Option<Arc<str>>,
    pub vocabulary: Vocabulary,
    pub mistakes: Arc<[FileError]>,
    /// The folders on disk in which a saved file may change it, whether or not they exist yet.
    pub folders: Arc<[PathBuf]>,
    /// Of all that it was read from.
    fingerprint: u64,
}

impl Default for PackContent {
    fn default() -> Self {
        let (sound_bank, hero, vocabulary, mistakes, folders) = Default::default();
        Self { art: Art::load(), sound_bank, hero, vocabulary, mistakes, folders, fingerprint: 0 }
    }
}

impl PackContent {
    /// For a level that has been parted from its pack. The game's own art stands in.
    pub fn of_vocabulary(vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..Self::default() }
    }

    /// Whether a folder beside a pack.toml holds content, and so no levels.
    pub fn is_folder(name: &str) -> bool {
        SECTIONS.iter().any(|section| section.folder.eq_ignore_ascii_case(name))
    }

    /// `names` are those that [`names_in`] gives.
    fn read(pack: &Folder, names: &[String], cast: &PackCharacters) -> Self {
        let (files, mut mistakes) = read_all(pack, names);
        let mut fingerprint = DefaultHasher::new();
        (&files, format!("{cast:?}")).hash(&mut fingerprint);

        let is_art = |name: &str| section_of(name).is_some_and(|it| [SPRITE_FOLDER, THEME_FOLDER].contains(&it.folder));
        let (art, sounds): (Vec<_>, Vec<_>) = files.into_iter().partition(|(name, _)| is_art(name));
        let has_art = !art.is_empty();
        let art = if has_art { Art::load().under(Folder::in_memory(&pack.shown(""), art)) } else { Art::load() };
        if has_art {
            mistakes.extend(art.mistakes());
        }
        let mut sound_bank = SoundBank::read(&Folder::in_memory(&pack.shown(""), sounds), &mut mistakes);

        let is_new = |name: &&str| Theme::ALL.iter().all(|theme| theme.name() != *name);
        let themes = Vec::from_iter(art.theme_names().into_iter().filter(is_new).map(|name| Theme::Own(lasting(name))));
        let musical = Vec::from_iter(Theme::ALL.iter().chain(&themes).map(|theme| theme.name()).chain([BOSS_MUSIC]));
        for name in names.iter().filter(|name| section_of(name).is_some_and(|it| it.folder == MUSIC_FOLDER)) {
            if !musical.contains(&Folder::stem(name).as_str()) {
                let why = unknown_name("theme", &Folder::stem(name), musical.iter().copied());
                mistakes.push(mistake(pack, name, format!("music is named for its theme: {why}")));
            }
        }
        for &theme in &themes {
            sound_bank.share_music(art.origin(theme).name(), theme.name());
        }
        let vocabulary = Vocabulary::new(themes, cast.kinds(&art, &mut mistakes));

        let used = names.iter().filter_map(|name| Some(name.rsplit_once('/')?.0));
        let folders = BTreeSet::from_iter(SECTIONS.iter().map(|section| section.folder).chain(used));
        Self {
            art,
            sound_bank: sound_bank.into(),
            hero: cast.hero.as_deref().map(Arc::from),
            vocabulary,
            mistakes: mistakes.into(),
            folders: folders.into_iter().filter_map(|folder| pack.on_disk(folder)).collect(),
            fingerprint: fingerprint.finish(),
        }
    }

    /// The first mistake, in a line.
    pub fn complaint(&self) -> Option<String> {
        let (first, others) = self.mistakes.split_first()?;
        let more = if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        Some(first.one_line() + &more)
    }
}

impl PartialEq for PackContent {
    fn eq(&self, other: &Self) -> bool {
        (self.fingerprint, &self.vocabulary) == (other.fingerprint, &other.vocabulary)
    }
}

impl std::fmt::Debug for PackContent {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "PackContent({:x})", self.fingerprint)
    }
}

/// The files of a pack that are content, going by their names.
fn names_in(pack: &Folder) -> Vec<String> {
    let mut names = Vec::from_iter(SECTIONS.iter().flat_map(|section| pack.list(section.folder)));
    names.retain(|name| section_of(name).is_some() && !PAPERWORK.contains(&Folder::stem(name).as_str()));
    names
}

fn section_of(name: &str) -> Option<&'static Section> {
    let name = name.to_lowercase();
    let ((folder, _), (_, extension)) = (name.split_once('/')?, name.rsplit_once('.')?);
    SECTIONS.iter().find(|section| section.folder == folder && section.extensions.contains(&extension))
}

/// As many of the files as keep to the limits, and what is wrong with the rest.
fn read_all(pack: &Folder, names: &[String]) -> (Vec<(String, Vec<u8>)>, Vec<FileError>) {
    let (mut files, mut mistakes, mut bytes_in_all) = (Vec::new(), Vec::new(), 0);
    for (count, name) in names.iter().enumerate() {
        match pack.read(name, section_of(name).map_or(0, |section| section.largest)) {
            Ok(bytes) if count < MOST_FILES && bytes_in_all + bytes.len() <= MOST_BYTES => {
                bytes_in_all += bytes.len();
                files.push((name.clone(), bytes.into_owned()));
            }
            Err(error) if count < MOST_FILES => mistakes.push(mistake(pack, name, format!("cannot be read: {error}"))),
            _ => {
                let limit = format!("{MOST_FILES} files and {} MiB of art and sound", MOST_BYTES >> 20);
                mistakes.push(mistake(
                    pack,
                    name,
                    format!("this and the files after it are past the limit of {limit}"),
                ));
                break;
            }
        }
    }
    (files, mistakes)
}

fn mistake(pack: &Folder, name: &str, why: String) -> FileError {
    Source::new(&pack.shown(name).to_string_lossy(), "").error(Problem::whole(why))
}
