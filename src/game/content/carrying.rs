//! The things that go with a level when it leaves its pack, in a recording or as a copy.
//!
//! Any text or key in a level counts as a name, so a new setting that names a thing needs nothing here.

use std::collections::BTreeSet;

use toml::{Table, Value as Toml};
use toml_edit::{DocumentMut, Item};

use super::Vocabulary;
use super::things::{Definition, THINGS_KEY, Things};
use crate::sim::{KindSettings, OwnKind, Value};
use crate::support::{Source, same_name, spelling};

/// The keys of a level whose texts are pictures, in which a character stands for a thing.
const PICTURE_KEYS: [&str; 2] = ["tiles", "layers"];
const SPRITE_KEY: &str = "sprite";

/// Those of a pack's things that `level` or the settings `kinds` name, or that are named by one that is, in the pack's order.
pub(super) fn used_by<'a>(
    vocabulary: &'a Vocabulary,
    level: Option<&Source>,
    kinds: &KindSettings,
) -> Vec<(&'a Definition, &'a OwnKind)> {
    let mut unused = Vec::from_iter(vocabulary.pack_things().map(|(thing, _)| thing));
    let level = level.filter(|_| !unused.is_empty()).and_then(|level| level.text().parse::<Table>().ok());
    let Some(level) = level else { return vocabulary.pack_things().collect() };

    let (mut names, mut pictures) = (BTreeSet::new(), BTreeSet::new());
    for (key, value) in &level {
        match value {
            _ if !PICTURE_KEYS.iter().any(|name| same_name(key, name)) => note_texts(value, &mut names),
            Toml::Table(layers) => layers.values().for_each(|layer| note_texts(layer, &mut pictures)),
            _ => note_texts(value, &mut pictures),
        }
    }
    let choices = kinds.values().flat_map(|settings| settings.values());
    names.extend(choices.filter_map(|value| if let Value::Choice(name) = value { Some(*name) } else { None }));
    while !names.is_empty() || !pictures.is_empty() {
        let is_wanted = |thing: &mut &Definition| {
            names.iter().any(|name| same_name(name, thing.name))
                || thing.symbol.is_some_and(|symbol| pictures.iter().any(|picture| picture.contains(symbol)))
        };
        let found = Vec::from_iter(unused.extract_if(.., is_wanted));
        (names, pictures) = Default::default();
        found.iter().flat_map(|thing| thing.written.values()).for_each(|value| note_texts(value, &mut names));
    }
    vocabulary.pack_things().filter(|(thing, _)| unused.iter().all(|other| other.name != thing.name)).collect()
}

fn note_texts<'a>(value: &'a Toml, texts: &mut BTreeSet<&'a str>) {
    match value {
        Toml::String(text) => _ = texts.insert(text),
        Toml::Array(items) => items.iter().for_each(|item| note_texts(item, texts)),
        Toml::Table(table) => {
            texts.extend(table.keys().map(String::as_str));
            table.values().for_each(|value| note_texts(value, texts));
        }
        _ => {}
    }
}

/// A thing's table, naming the sprite that it has in its pack, which elsewhere it would not find by its own name.
pub(super) fn portable_table(thing: &Definition, kind: &OwnKind) -> Table {
    let mut table = thing.written.clone();
    table.extend(unnamed_sprite(thing, kind).map(|sprite| (SPRITE_KEY.into(), sprite.into())));
    table
}

fn unnamed_sprite(thing: &Definition, kind: &OwnKind) -> Option<&'static str> {
    let is_named = thing.written.keys().any(|key| same_name(key, SPRITE_KEY));
    (!is_named && kind.sprite != kind.base.sprite).then_some(kind.sprite)
}

impl Things {
    /// The tables of those that `level` uses, with their comments, to follow its text. `vocabulary` is their pack's.
    pub fn text_for(&self, level: &Source, vocabulary: &Vocabulary) -> String {
        let text_of = |(thing, kind): (&Definition, &OwnKind)| {
            let origin = self.origins.iter().find(|origin| origin.name == thing.name)?;
            let mut file: DocumentMut = origin.source.text().parse().ok()?;
            let key = spelling(file.as_table(), THINGS_KEY);
            let things = file.get_mut(&key)?.as_table_like_mut()?;
            let key = spelling(things, thing.name);
            let mut table = things.remove(&key)?.into_table().ok()?;
            table.set_dotted(false);
            table.set_implicit(false);
            table.extend(unnamed_sprite(thing, kind).map(|sprite| (SPRITE_KEY, sprite)));

            let mut things = toml_edit::Table::from_iter([(thing.name, Item::Table(table))]);
            things.set_implicit(true);
            let mut alone = DocumentMut::new();
            alone.insert(THINGS_KEY, things.into());
            Some(format!("\n{}\n", alone.to_string().trim()))
        };
        used_by(vocabulary, Some(level), &KindSettings::new()).into_iter().filter_map(text_of).collect()
    }
}
