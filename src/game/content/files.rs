//! Which of a pack's files are art, sound and things. Listing them reads none.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use parking_lot::Mutex;

use crate::sim::{Theme, lasting};
use crate::support::{FileError, FileVersion, Folder, Source, same_file_name};

pub const SPRITE_FOLDER: &str = "sprites";
pub const THEME_FOLDER: &str = "themes";
pub const THING_FOLDER: &str = "things";
pub const EFFECT_FOLDER: &str = "sounds";
pub const MUSIC_FOLDER: &str = "music";

const MOST_FILES: usize = 1024;
const MOST_BYTES: u64 = 64 << 20;

/// One of a pack's folders.
struct Section {
    folder: &'static str,
    /// Any other file is left alone.
    extensions: &'static [&'static str],
    /// In bytes.
    largest: u64,
}

const SOUND_FILES: &[&str] = &["toml", "wav", "flac", "mp3", "ogg", "oga"];
const SECTIONS: [Section; 5] = [
    Section { folder: THING_FOLDER, extensions: &["toml"], largest: 256 << 10 },
    Section { folder: SPRITE_FOLDER, extensions: &["txt", "png"], largest: 8 << 20 },
    Section { folder: THEME_FOLDER, extensions: &["toml"], largest: 64 << 10 },
    Section { folder: EFFECT_FOLDER, extensions: SOUND_FILES, largest: 4 << 20 },
    Section { folder: MUSIC_FOLDER, extensions: SOUND_FILES, largest: 16 << 20 },
];

/// A README.txt among the sprites is not a sprite.
const DOCUMENTS: [&str; 5] = ["readme", "license", "licence", "credits", "copying"];

/// The art and sound files that keep to the limits, and the problems found in them so far.
#[derive(Debug)]
pub struct ContentFiles {
    pub(super) folder: Folder,
    versions: BTreeMap<String, Option<FileVersion>>,
    /// Those that keep to the limits.
    names: Vec<String>,
    pub(super) problems: Mutex<Vec<FileError>>,
}

impl ContentFiles {
    pub fn built_in() -> Self {
        Self::list(Folder::assets(), |_| false)
    }

    /// A pack may keep its levels anywhere, so `is_level` picks those out.
    pub fn list(folder: Folder, is_level: impl Fn(&str) -> bool) -> Self {
        let (mut versions, mut names, mut problems, mut total) = (BTreeMap::new(), Vec::new(), Vec::new(), 0);
        for name in SECTIONS.iter().flat_map(|section| folder.list(section.folder)) {
            let Some(section) = section_of(&name).filter(|_| !is_level(&name) && !is_document(&name)) else { continue };
            let version = folder.version(&name, section.largest);
            total += version.as_ref().map_or(0, |version| version.bytes);
            if versions.len() == MOST_FILES || total > MOST_BYTES {
                let limit = format!("{MOST_FILES} files and {} MiB of art and sound", MOST_BYTES >> 20);
                let message = format!("this and the files after it are past the limit of {limit}");
                problems.push(FileError::whole(&folder.shown(&name), message));
                break;
            }
            match &version {
                Ok(_) => names.push(name.clone()),
                Err(error) => problems.push(FileError::unreadable(&folder.shown(&name), error)),
            }
            versions.insert(name, version.ok());
        }
        Self { folder, versions, names, problems: problems.into() }
    }

    /// The files in and below one of these folders, in order.
    pub fn names_in(&self, folder: &str) -> impl Iterator<Item = &String> {
        self.names.iter().filter(move |name| section_of(name).is_some_and(|section| section.folder == folder))
    }

    /// Letter case may differ, as it may have on the system where the pack was made.
    pub fn read(&self, name: &str) -> io::Result<Cow<'_, [u8]>> {
        let in_any_case = || self.names.iter().find(|known| same_file_name(known, name));
        let name = self.names.iter().find(|known| *known == name).or_else(in_any_case);
        let name = name.ok_or(io::ErrorKind::NotFound)?;
        self.folder.read(name, section_of(name).map_or(0, |section| section.largest))
    }

    pub fn bytes(&self, name: &str) -> Result<Cow<'_, [u8]>, FileError> {
        self.read(name).map_err(|error| FileError::unreadable(&self.shown(name), &error))
    }

    pub fn source(&self, name: &str) -> Result<Source, FileError> {
        Source::from_bytes(&self.shown(name), self.read(name).map(Vec::from))
    }

    /// What messages call a file.
    pub fn shown(&self, name: &str) -> PathBuf {
        self.folder.shown(name)
    }

    /// Notes a problem, for play, the editor or `check` to show.
    pub fn report(&self, problem: FileError) {
        let mut problems = self.problems.lock();
        if !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    /// Those found so far, by file.
    pub fn problems(&self) -> Vec<FileError> {
        let mut problems = self.problems.lock().clone();
        problems.sort_by_cached_key(FileError::one_line);
        problems
    }

    /// The folders on disk in which a saved file may change these, whether or not they exist yet.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        let used = self.versions.keys().filter_map(|name| Some(name.rsplit_once('/')?.0));
        let folders = BTreeSet::from_iter(SECTIONS.iter().map(|section| section.folder).chain(used));
        folders.into_iter().filter_map(|folder| self.folder.on_disk(folder))
    }
}

impl PartialEq for ContentFiles {
    fn eq(&self, other: &Self) -> bool {
        self.versions == other.versions && self.folder == other.folder
    }
}

/// Whether a path from a pack's folder leads into its art, sound or things.
pub fn is_content_path(name: &str) -> bool {
    let first = name.split('/').next().unwrap_or_default();
    SECTIONS.iter().any(|section| section.folder.eq_ignore_ascii_case(first))
}

/// The files of one of a pack's folders that may be content, each with the most bytes that it may have.
pub(super) fn files_in(pack: &Folder, folder: &str) -> impl Iterator<Item = (String, u64)> + use<> {
    let names = pack.list(folder).into_iter().filter(|name| !is_document(name)).take(MOST_FILES);
    names.filter_map(|name| section_of(&name).map(|section| (name, section.largest)))
}

/// The names of the themes in these files, without those that replace one of the game's.
pub(super) fn own_themes(files: impl Iterator<Item = String>) -> Vec<&'static str> {
    let names = BTreeSet::from_iter(files.map(|name| Folder::stem(&name)));
    names.iter().filter(|name| Theme::ALL.iter().all(|theme| theme.name() != *name)).map(|name| lasting(name)).collect()
}

fn is_document(name: &str) -> bool {
    DOCUMENTS.contains(&Folder::stem(name).as_str())
}

fn section_of(name: &str) -> Option<&'static Section> {
    let ((folder, _), (_, extension)) = (name.split_once('/')?, name.rsplit_once('.')?);
    let section = SECTIONS.iter().find(|section| section.folder.eq_ignore_ascii_case(folder))?;
    section.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension)).then_some(section)
}
