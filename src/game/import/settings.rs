//! Turns the properties of a tile or an object into the settings of its kind.

use super::draft::Draft;
use super::map::{Property, Tags};
use super::paths;
use super::roles::meaning_of_property;
use super::words::{self, Meaning, is_among, run_together};
use crate::sim::{Kind, Setting, Shape, Thing, TilePos, Value};
use crate::support::printable;

/// Other people's words for our settings.
const USUAL: &[(&str, &str)] = &[
    ("text", "message msg content dialog dialogue hint"),
    ("contains", "content item loot drop"),
    ("health", "hp hitpoint"),
    ("toughness", "health hp hitpoint"),
    ("points", "score value"),
    ("loop", "looped looping cyclic"),
    ("wait", "pause waittime"),
];

/// Whether it was only guessed to be a sign, and has nothing to say.
pub fn is_blank_sign(thing: &Thing, meaning: Meaning) -> bool {
    meaning.is("sign") && meaning.is_guess() && !thing.settings.contains_key("text")
}

/// Whether it cannot do without a place to lead to.
pub fn leads_somewhere(kind: &Kind) -> bool {
    kind.settings().iter().any(|setting| matches!(setting.shape, Shape::Place))
}

/// The first of `all_tags` wins. Places and paths depend on the rest of the map, so they are left to `objects`.
pub fn read_settings<'a>(
    kind: &'static Kind,
    meaning: Meaning,
    all_tags: impl Iterator<Item = &'a Tags>,
    place: TilePos,
    Draft { notes, vocabulary, .. }: &mut Draft,
) -> Thing {
    let own = meaning.own.and_then(|name| vocabulary.own_kind(name)).filter(|own| own.base == kind);
    let mut thing = own.map_or_else(|| Thing::plain(kind), Thing::of_own);
    let has_path = kind.setting("path").is_some();
    for (name, property) in all_tags.flat_map(|tags| &tags.properties) {
        let word = run_together(name);
        let is_way = match property {
            Property::Text(_) => has_path && paths::is_about_path(&word),
            Property::Points { .. } | Property::Link(_) => has_path || leads_somewhere(kind),
        };
        let read = match find_setting(kind, &word) {
            _ if is_way => continue,
            Some(setting) => read_value(setting, property).map(|value| (setting.name, value)),
            None => match contents_named(kind, name, property) {
                Some(contents) => Ok(contents),
                None if says_nothing_more(name, property) => continue,
                None => Err("it has no such setting".into()),
            },
        };
        match read {
            Ok((setting, value)) => _ = thing.settings.entry(setting).or_insert(value),
            Err(reason) => {
                _ = notes.add(format!("dropped the property `{name}` of the {} ({reason})", kind.name)).at(place)
            }
        }
    }
    thing
}

fn find_setting(kind: &'static Kind, word: &str) -> Option<&'static Setting> {
    let usual = USUAL.iter().filter(|(_, words)| is_among(word, words));
    let named = kind.settings().iter().find(|setting| run_together(setting.name) == word);
    let worded = || kind.setting("text").filter(|_| word.ends_with("text"));
    named.or_else(|| usual.filter_map(|(name, _)| kind.setting(name)).next()).or_else(worded)
}

/// It is off, or it only says what kind of thing its owner is.
fn says_nothing_more(name: &str, property: &Property) -> bool {
    property.flag() == Some(false) || meaning_of_property(name, property).is_some()
}

/// A block with a property named `mushroom` holds one.
fn contents_named(kind: &Kind, name: &str, property: &Property) -> Option<(&'static str, Value)> {
    let setting = kind.setting("contains")?;
    let is_on = property.flag() == Some(true) || property.text() == Some("");
    Some((setting.name, read_value(setting, &Property::Text(name.into())).ok().filter(|_| is_on)?))
}

/// The error is what the value must be.
fn read_value(setting: &Setting, property: &Property) -> Result<Value, String> {
    let text = property.text().unwrap_or_default();
    match setting.shape {
        Shape::Number { min, max, whole, .. } => {
            let fits = |number: &f64| (min..=max).contains(number) && (!whole || number.fract() == 0.0);
            let wanted = || format!("ours is a {}number from {min} to {max}", if whole { "whole " } else { "" });
            property.number().filter(fits).map(Value::Number).ok_or_else(wanted)
        }
        Shape::Flag { .. } => property.flag().map(Value::Flag).ok_or("ours is true or false".into()),
        Shape::Choice { options, .. } => {
            let (options, meant) = (options(), words::meaning_of_whole(text));
            let is_meant =
                |option: &&&str| run_together(option) == run_together(text) || meant.is_some_and(|it| it.is(option));
            let chosen = options.iter().find(is_meant).map(|option| Value::Choice(option));
            chosen.ok_or_else(|| format!("ours is one of {}", options.join(", ")))
        }
        Shape::Text { longest, .. } if text.chars().nth(longest).is_some() => {
            Err(format!("ours has at most {longest} characters"))
        }
        Shape::Text { .. } => Ok(Value::Text(printable(text))),
        _ => Err("set it in the level's file".into()),
    }
}
