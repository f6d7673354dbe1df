//! How far a player has come in each pack, and how a pack is known again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::hexadecimal;
use super::medals::KeptMedals;
use crate::game::level::Pack;
use crate::game::matches::SavedCollected;
use crate::sim::{Entry, Form};
use crate::support::Source;

/// How many of a pack's first levels it is recognised by.
const MARKED_LEVELS: usize = 8;

/// Which pack this is.
///
/// It stays the same pack, edited or moved, while it keeps one of its first levels as it was last played. In one place
/// it is also the same if it keeps a level's file that was played, and its title or the name of one of those levels.
#[derive(Clone, Debug, PartialEq)]
pub struct PackId {
    trace: PackFingerprint,
    pub(super) title: String,
    /// Its levels, in order.
    files: Vec<String>,
}

/// What a save remembers of a pack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct PackFingerprint {
    /// `None` for the campaign.
    folder: Option<String>,
    /// Digests of its first levels' texts.
    marks: Vec<String>,
    /// Digests of its title and of those levels' names, where its files give them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    names: Vec<String>,
}

impl PackId {
    /// This reads some of the pack's files, so keep the result.
    pub fn of(pack: &Pack) -> Self {
        let files = pack.levels.iter().map(|level| level.file.clone()).collect();
        // A published pack never changes or moves, and a copy under another code is another pack.
        if let Some(code) = &pack.code {
            let trace = PackFingerprint { folder: Some(code.clone()), marks: vec![code.clone()], names: Vec::new() };
            return Self { trace, title: pack.title.clone(), files };
        }
        let folder = pack.folder.as_ref().map(|folder| folder.canonicalize().unwrap_or_else(|_| folder.clone()));
        let marked = pack.levels.iter().take(if folder.is_some() { MARKED_LEVELS } else { 0 });
        let texts = Vec::from_iter(marked.filter_map(|level| pack.source(&level.file).ok()));
        let digest = |text: &str| hexadecimal(&Sha256::digest(text)[..6]);
        let name_of = |level: &Source| level.parse(|mut file| file.read("name", |it| it.text(usize::MAX))).ok()?;
        // A pack with no title is called by its folder, as any other in that place would be.
        let title = pack.folder.as_ref().and_then(|_| pack.written_title());
        let names = title.into_iter().chain(texts.iter().filter_map(name_of));
        let trace = PackFingerprint {
            folder: folder.map(|folder| folder.to_string_lossy().into()),
            marks: texts.iter().map(|source| digest(source.text())).collect(),
            names: names.filter(|name| !name.is_empty()).map(|name| digest(&name)).collect(),
        };
        Self { trace, title: pack.title.clone(), files }
    }

    pub(super) fn find(&self, all: &[Progress]) -> Option<usize> {
        let shared_marks = |&at: &usize| all[at].pack.marks.iter().filter(|it| self.trace.marks.contains(it)).count();
        let is_here = |at: &usize| {
            let known = &all[*at];
            known.pack.folder == self.trace.folder
                && (known.pack.folder.is_none() || shared_marks(at) > 0 || self.may_be_edit_of(known))
        };
        let has_left = |at: usize| {
            let is_replaced = all[at + 1..].iter().any(|later| later.pack.folder == all[at].pack.folder);
            all[at].pack.folder.as_ref().is_some_and(|it| is_replaced || !Path::new(it).exists())
        };
        let has_moved = |at: &usize| shared_marks(at) > 0 && has_left(*at);
        let here = (0..all.len()).filter(is_here).max_by_key(shared_marks);
        here.or_else(|| (0..all.len()).filter(has_moved).max_by_key(shared_marks))
    }

    /// Where no name was remembered, the files must decide alone.
    fn may_be_edit_of(&self, known: &Progress) -> bool {
        let names = &known.pack.names;
        self.fits(known) && (names.is_empty() || names.iter().any(|name| self.trace.names.contains(name)))
    }

    /// Whether it lists a level in which `progress` was made.
    pub(super) fn fits(&self, progress: &Progress) -> bool {
        let passed = progress.cleared.iter().chain(&progress.skipped).chain(progress.gems.keys());
        let mut played = passed.chain(progress.journey.iter().map(|journey| &journey.level));
        played.any(|file| self.files.contains(file))
    }

    fn position(&self, journey: &SavedPlaythrough) -> Option<usize> {
        self.files.iter().position(|file| *file == journey.level)
    }
}

/// Levels go by file name, so a pack may be reordered and its levels redrawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    #[serde(flatten)]
    pack: PackFingerprint,
    pub cleared: BTreeSet<String>,
    /// The levels that were skipped with an assist.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub skipped: BTreeSet<String>,
    /// The levels whose secret exit has been found.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub secret_exits: BTreeSet<String>,
    /// Which of each level's gems have been found.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub gems: BTreeMap<String, BTreeSet<u32>>,
    #[serde(skip_serializing_if = "KeptMedals::is_empty")]
    pub(super) medals: KeptMedals,
    pub high_score: u32,
    /// Of a whole game.
    best_ticks: Option<u32>,
    /// The same in each edition after the first, by its name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    editions: BTreeMap<String, u32>,
    /// The game that "Continue" takes up.
    pub journey: Option<SavedPlaythrough>,
}

/// A game through a pack, as it stands at the start of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedPlaythrough {
    pub level: String,
    pub lives: u32,
    pub coins: u32,
    pub score: u32,
    pub form: Form,
    /// Of the levels before this one. Format 1 did not count them.
    pub ticks: Option<u32>,
    #[serde(default)]
    pub deaths: u32,
    /// Whether any of it was assisted or tuned midway.
    #[serde(default, rename = "irregular")]
    pub is_irregular: bool,
    /// The pack's, when it was saved.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub edition: String,
    pub midway: Option<CheckpointSave>,
}

/// How far a saved game has come in its level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CheckpointSave {
    /// The level's version. In another version, the checkpoint might be inside a wall.
    pub version: String,
    /// The state in which the hero returns to the last checkpoint.
    pub entry: Option<Entry>,
    pub ticks: u32,
    pub deaths: u32,
    pub lives_given: u32,
    pub collected: SavedCollected,
}

impl Progress {
    pub(super) fn follow(&mut self, pack: &PackId) {
        self.pack = pack.trace.clone();
    }

    pub(super) fn is_of_same_pack(&self, other: &Self) -> bool {
        self.pack.folder == other.pack.folder
    }

    /// Adds all that `other` has achieved. Of two saved games, that of the one who has cleared more levels is kept.
    pub(super) fn absorb(&mut self, other: Self) {
        let Self { pack: _, cleared, skipped, secret_exits, gems, medals, high_score, best_ticks, editions, journey } =
            other;
        if journey.is_some() && (self.journey.is_none() || cleared.len() > self.cleared.len()) {
            self.journey = journey;
        }
        self.cleared.extend(cleared);
        self.skipped.extend(skipped);
        self.secret_exits.extend(secret_exits);
        gems.into_iter().for_each(|(level, found)| self.gems.entry(level).or_default().extend(found));
        self.high_score = self.high_score.max(high_score);
        self.best_ticks = self.best_ticks.into_iter().chain(best_ticks).min();
        editions.into_iter().for_each(|(edition, ticks)| self.finish_game(&edition, ticks));
        self.medals.absorb(&medals);
    }

    /// The ticks of the fastest whole game in an edition of the pack.
    pub fn best_game(&self, edition: &str) -> Option<u32> {
        if edition.is_empty() { self.best_ticks } else { self.editions.get(edition).copied() }
    }

    pub fn best_game_in_any_edition(&self) -> Option<u32> {
        self.editions.values().copied().chain(self.best_ticks).min()
    }

    pub fn finish_game(&mut self, edition: &str, ticks: u32) {
        let best = self.best_game(edition).map_or(ticks, |best| best.min(ticks));
        if edition.is_empty() {
            self.best_ticks = Some(best);
        } else {
            self.editions.insert(edition.into(), best);
        }
    }

    pub fn has_passed(&self, level: &str) -> bool {
        self.cleared.contains(level) || self.skipped.contains(level)
    }

    /// How many gems have been found in the levels that `pack` lists.
    pub fn gems_in(&self, pack: &Pack) -> u32 {
        pack.levels.iter().filter_map(|level| self.gems.get(&level.file)).map(|found| found.len() as u32).sum()
    }

    /// Saves a game, unless another that is open has come further. `None` is a game that has been won.
    pub fn advance(&mut self, pack: &PackId, journey: Option<&SavedPlaythrough>) {
        let is_behind =
            |(new, saved): (&SavedPlaythrough, &SavedPlaythrough)| pack.position(new) < pack.position(saved);
        if !journey.zip(self.journey.as_ref()).is_some_and(is_behind) {
            self.journey = journey.cloned();
        }
    }

    /// Gives up the saved game, if it is still at the `level` where the player saw it.
    pub fn abandon(&mut self, level: &str) {
        self.journey.take_if(|journey| journey.level == level);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::level::PACK_FILE;
    use crate::game::store::Profile;
    use crate::support::write_atomically;

    #[test]
    fn another_pack_in_the_same_place_starts_afresh_and_an_edited_one_goes_on() {
        let home = tempfile::tempdir().unwrap();
        let saved = |title: &str, file: &str, level: &str| {
            let manifest = format!("title = '{title}'\nlevels = ['{file}']");
            write_atomically(&home.path().join(PACK_FILE), manifest).unwrap();
            write_atomically(&home.path().join(file), level).unwrap();
            PackId::of(&Pack::load(home.path()).unwrap())
        };
        let mut profile = Profile::default();
        let first = saved("Pond", "a.toml", "name = 'Reeds'\ntiles = '@F'");
        profile.progress_mut(&first).cleared.insert("a.toml".into());
        for (title, file, level, is_same) in [
            ("Pond", "a.toml", "name = 'Rushes'\ntiles = '@.F'", true),
            ("Lake", "a.toml", "name = 'Reeds'\ntiles = '@.F'", true),
            ("Desert", "a.toml", "name = 'Dunes'\ntiles = '@..F'", false),
            ("", "a.toml", "tiles = '@..F'", false),
            ("Pond", "z.toml", "tiles = '@..F'", false),
        ] {
            assert_eq!(profile.progress(&saved(title, file, level)).is_some(), is_same, "{title}, {file}: {level}");
        }

        let second = saved("Desert", "a.toml", "name = 'Dunes'\ntiles = '@..F'");
        profile.progress_mut(&second).high_score = 7;
        let standing = |pack| profile.progress(pack).map(|progress| (progress.cleared.len(), progress.high_score));
        assert_eq!([standing(&first), standing(&second)], [Some((1, 0)), Some((0, 7))]);
    }
}
