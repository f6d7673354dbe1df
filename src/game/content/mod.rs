//! What a pack brings besides levels: sprites, themes, sounds, music, things and a name for its hero.
//!
//! Only names are known here. A file is decoded when it is first drawn or played. One with a problem is passed over,
//! and the game's own takes its place. `docs/packs.md` is the manual.

mod carrying;
mod characters;
mod files;
#[cfg(test)]
mod tests;
mod things;
mod vocabulary;

use std::sync::{Arc, LazyLock, Weak};

pub use characters::PackCharacters;
pub use files::{
    ContentFiles, EFFECT_FOLDER, MUSIC_FOLDER, SPRITE_FOLDER, THEME_FOLDER, THING_FOLDER, is_content_path,
};
use parking_lot::Mutex;
pub use things::{THINGS_KEY, Things};
pub use vocabulary::Vocabulary;

use crate::support::Folder;

/// How many packs that nobody is using keep their decoded art and sound.
const MOST_IDLE: usize = 8;

/// A handle on a pack's art and sound, with the names that its levels may use. Cheap to clone.
///
/// The default has nothing besides the game's own.
#[derive(Clone, Debug, PartialEq)]
pub struct PackContent {
    pub files: Arc<ContentFiles>,
    pub hero: Option<Arc<str>>,
    pub vocabulary: Vocabulary,
    /// A [`DecodedCache`] keeps what it made for as long as a clone of this lives.
    in_use: Arc<()>,
}

impl Default for PackContent {
    fn default() -> Self {
        static NONE: LazyLock<PackContent> = LazyLock::new(|| {
            let files = ContentFiles::list(Folder::in_memory("".as_ref(), []), |_| false);
            PackContent::new(files, &PackCharacters::default())
        });
        NONE.clone()
    }
}

impl PackContent {
    /// For a level that has been parted from its pack. The art of the game and its campaign stands in.
    pub fn of_vocabulary(vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..Self::default() }
    }

    /// Until one of its files changes, a pack gives the same handle, so its levels and players share what is decoded.
    pub fn of(files: ContentFiles, characters: &PackCharacters) -> Self {
        static LATEST_FIRST: Mutex<Vec<(PackCharacters, PackContent)>> = Mutex::new(Vec::new());
        let mut known = LATEST_FIRST.lock();
        let same_pack = known.extract_if(.., |(_, content)| content.files.folder == files.folder).next();
        let unchanged = same_pack.filter(|(before, content)| before == characters && *content.files == files);
        let entry = unchanged.unwrap_or_else(|| (characters.clone(), Self::new(files, characters)));
        let content = entry.1.clone();
        known.insert(0, entry);
        let mut idle = 0;
        known.retain(|(_, content)| {
            let is_idle = Arc::strong_count(&content.in_use) == 1;
            idle += usize::from(is_idle);
            !is_idle || idle <= MOST_IDLE
        });
        content
    }

    fn new(files: ContentFiles, characters: &PackCharacters) -> Self {
        let sprites = files.names_in(SPRITE_FOLDER).map(|name| Folder::stem(name)).collect();
        let themes = files::own_themes(files.names_in(THEME_FOLDER).cloned());
        let vocabulary = Vocabulary::new(themes, sprites, characters.things.definitions.clone());
        for origin in &characters.things.origins {
            origin.missing_sprite(|name| vocabulary.has_sprite(name)).into_iter().for_each(|it| files.report(it));
        }
        let hero = characters.hero.as_deref().map(Arc::from);
        Self { files: files.into(), hero, vocabulary, in_use: Arc::default() }
    }

    /// The first of the problems found so far, in a line. Drawing or playing a file may find another.
    pub fn first_problem(&self) -> Option<String> {
        let problems = self.files.problems.lock();
        let (first, others) = problems.split_first()?;
        let more = if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        Some(first.one_line() + &more)
    }
}

/// One `T` for each pack in use, such as its art, shared by all who ask.
pub struct DecodedCache<T>(Mutex<Vec<(Weak<()>, T)>>);

impl<T: Clone> DecodedCache<T> {
    pub const fn empty() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn get(&self, content: &PackContent, make: impl FnOnce() -> T) -> T {
        let (mut known, key) = (self.0.lock(), Arc::downgrade(&content.in_use));
        known.retain(|(pack, _)| pack.strong_count() > 0);
        if let Some((_, value)) = known.iter().find(|(pack, _)| pack.ptr_eq(&key)) {
            return value.clone();
        }
        let value = make();
        known.push((key, value.clone()));
        value
    }
}
