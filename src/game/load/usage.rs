//! Which of a pack's art and sound is used. `export` takes that much, and `check` names the rest.
//!
//! A file is used if it replaces one of the game's own, or if a file that is used names it. Any text in a level or in
//! pack.toml counts as a name, so a new setting that names a sprite or a sound needs nothing here.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::content::{ContentFiles, EFFECT_FOLDER, MUSIC_FOLDER, SPRITE_FOLDER, THEME_FOLDER};
use crate::game::level::without_pose;
use crate::game::sound::{BOSS_MUSIC, Cue};
use crate::sim::Theme;
use crate::support::{Field, Fields, FileError, Folder, Source, is_slip_of, same_file_name, same_name};

pub struct Usage {
    /// By their names in the pack.
    pub used: BTreeSet<String>,
    /// A warning for each other file, by its name.
    pub unused: BTreeMap<String, FileError>,
}

impl Usage {
    /// `texts` are the pack.toml and the levels.
    pub fn of(files: &ContentFiles, texts: impl Iterator<Item = Source>) -> Self {
        let mut search = Search { files, named: BTreeSet::new(), used: BTreeSet::new(), unused: BTreeMap::new() };
        if [SPRITE_FOLDER, THEME_FOLDER, EFFECT_FOLDER, MUSIC_FOLDER].iter().any(|it| files.names_in(it).count() > 0) {
            texts.for_each(|text| search.note_names(&text));
        }

        let mut themes = BTreeSet::from_iter(Theme::ALL.map(|theme| theme.name().to_owned()));
        for file in search.choose(THEME_FOLDER, &themes, "give a level this theme") {
            themes.insert(Folder::stem(&file));
            files.source(&file).iter().for_each(|theme| search.note_names(theme));
        }
        themes.insert(BOSS_MUSIC.into());
        search.choose(MUSIC_FOLDER, &themes, "music is named for its theme");
        search.choose(
            EFFECT_FOLDER,
            &Cue::all().map(|cue| cue.name().into()).collect(),
            "a sound is named for its effect",
        );
        search.choose_sprites();
        search.unused.retain(|file, _| !search.used.contains(file));
        Self { used: search.used, unused: search.unused }
    }
}

struct Search<'a> {
    files: &'a ContentFiles,
    /// In lower case.
    named: BTreeSet<String>,
    used: BTreeSet<String>,
    unused: BTreeMap<String, FileError>,
}

impl Search<'_> {
    /// A file that does not parse names nothing. Its mistake is reported by whoever reads it in earnest.
    fn note_names(&mut self, text: &Source) {
        let note = |file: Fields| {
            // The other plain values at the top are tiles, titles and stories.
            let may_name = |field: &&Field| field.is_table() || field.is_list() || same_name(field.key, "theme");
            file.rest().iter().filter(may_name).for_each(|field| note_names(field, &mut self.named));
            Ok(())
        };
        text.parse(note).ok();
    }

    /// Sorts the files of `folder` into used and unused, and gives those that are used. `wanted` need no naming.
    fn choose(&mut self, folder: &str, wanted: &BTreeSet<String>, advice: &str) -> Vec<String> {
        let (winners, mut chosen) = (self.winners(folder), Vec::new());
        for file in self.files.names_in(folder) {
            let name = Folder::stem(file);
            let reason = match winners.get(&name) {
                Some(winner) if winner != file => format!("{winner} has the same name, and takes its place"),
                _ if wanted.contains(&name) || self.named.contains(&name) => {
                    chosen.push(file.clone());
                    continue;
                }
                _ => suggestion(&name, wanted, advice),
            };
            let code = if [EFFECT_FOLDER, MUSIC_FOLDER].contains(&folder) { "unused-sound" } else { "unused-art" };
            let warning = FileError::whole(&self.files.shown(file), format!("nothing uses this file; {reason}"));
            self.unused.insert(file.clone(), warning.coded(code).warning());
        }
        self.used.extend(chosen.iter().cloned());
        chosen
    }

    /// For each name, the file that counts: the last, and a sprite's text before its PNG.
    fn winners(&self, folder: &str) -> BTreeMap<String, String> {
        let mut files = Vec::from_iter(self.files.names_in(folder));
        files.sort_by_key(|file| is_text(file));
        files.into_iter().map(|file| (Folder::stem(file), file.clone())).collect()
    }

    /// A sprite also uses the one that it is `like`, and the sheets that it cuts up.
    fn choose_sprites(&mut self) {
        let built_in = Folder::assets().list(SPRITE_FOLDER).iter().map(|file| Folder::stem(file)).collect();
        let advice = "name it as a built-in sprite, such as `walker`, or give it to anything with `sprite`";
        let (mut unread, winners) = (self.choose(SPRITE_FOLDER, &built_in, advice), self.winners(SPRITE_FOLDER));
        while let Some(file) = unread.pop() {
            let Some(source) = is_text(&file).then(|| self.files.source(&file).ok()).flatten() else { continue };
            for (word, rest) in source.text().lines().filter_map(|line| line.trim().split_once(char::is_whitespace)) {
                let needed = match word {
                    "like" => Vec::from_iter(winners.get(&rest.trim().to_lowercase())),
                    "sheet" => self.files.names_in(SPRITE_FOLDER).filter(|it| names_sheet(&file, rest, it)).collect(),
                    _ => continue,
                };
                unread.extend(needed.into_iter().filter(|&file| self.used.insert(file.clone())).cloned());
            }
        }
    }
}

/// Every text in `field`, and the name of every table, since an enemy's sprite is by default that of its name.
fn note_names(field: &Field, names: &mut BTreeSet<String>) {
    if field.is_table() {
        names.insert(field.key.to_lowercase());
        field.table().map(Fields::rest).iter().flatten().for_each(|inner| note_names(inner, names));
    } else if field.is_list() {
        field.list(usize::MAX).iter().flatten().for_each(|item| note_names(item, names));
    } else if let Ok(text) = field.raw_text() {
        let name = text.trim().to_lowercase();
        names.extend([without_pose(&name).trim().to_owned(), name]);
    }
}

/// Whether `words`, which follow `sheet` in the file `sprite`, begin with the name of `png`. That may have spaces.
fn names_sheet(sprite: &str, words: &str, png: &str) -> bool {
    let folder = sprite.rsplit_once('/').map_or("", |(folder, _)| folder);
    let end = words.to_ascii_lowercase().find(".png").map_or(0, |dot| dot + ".png".len());
    same_file_name(&format!("{folder}/{}", words[..end].trim().trim_start_matches(['"', '\''])), png)
}

fn is_text(file: &str) -> bool {
    file.to_ascii_lowercase().ends_with(".txt")
}

/// The names that are near `name`, or else `advice` and, if they are few, all the names.
fn suggestion(name: &str, wanted: &BTreeSet<String>, advice: &str) -> String {
    const MOST_LISTED: usize = 64;
    let list = |names: Vec<&String>| Vec::from_iter(names.iter().map(|name| format!("`{name}`"))).join(", ");
    let is_near = |other: &&String| is_slip_of(name, other) || other.split('-').any(|word| word == name);
    match Vec::from_iter(wanted.iter().filter(is_near)) {
        near if !near.is_empty() => format!("names that would work: {}", list(near)),
        _ if wanted.len() <= MOST_LISTED => {
            format!("{advice}; names that would work: {}", list(wanted.iter().collect()))
        }
        _ => advice.into(),
    }
}
