//! Many programs have a config.toml. This tells ours, even with a mistake in it, from another program's.
//!
//! It goes line by line, since the file may be too broken to parse.

use std::path::Path;

use super::DEFAULT_TEXT;
use crate::sim::Kind;
use crate::support::{Source, is_slip_of, same_name};

/// Tables that many programs have. A key in any other of ours says more.
const COMMON_TABLES: [&str; 4] = ["game", "keys", "display", "sound"];
const RULE_WEIGHT: i32 = 3;

/// It is ours if more of its keys are ours than are another program's, or if it has our tables and nothing strange.
pub(super) fn is_tilehops(path: &Path) -> bool {
    // One that cannot be read may be ours, and its owner must hear why it has no effect.
    let Ok(source) = Source::read(path) else { return path.is_file() };
    let uncommented = DEFAULT_TEXT.replace("\n# ", "\n");
    let mut known = Outline::of(&uncommented).keys;
    known.extend(Kind::all().map(|kind| vec!["kinds", kind.name]));
    known.retain(|key| key.len() > 1);

    let Outline { tables, keys } = Outline::of(source.text());
    let weights = Vec::from_iter(keys.iter().map(|key| weigh(key, &known)));
    let has_our_table = tables.iter().chain(&keys).any(|path| known.iter().any(|ours| same_name(path[0], ours[0])));
    weights.iter().sum::<i32>() > 0 || has_our_table && weights.iter().all(|&weight| weight >= 0)
}

/// Above zero for a key of ours, or one with a slip in it. Below zero for another program's.
fn weigh(key: &[&str], known: &[Vec<&str>]) -> i32 {
    let is_our_table = known.iter().any(|ours| same_name(key[0], ours[0]));
    let is_meant = |ours: &&Vec<&str>| match *key {
        // Its table's heading was forgotten. Another program would not have one of our longer names.
        [name] => ours[1].contains('_') && same_name(name, ours[1]),
        [table, ..] if same_name(table, "presets") => ours[0] == "presets",
        [table, name, ..] => is_slip_of(table, ours[0]) && is_slip_of(name, ours[1]),
        [] => false,
    };
    match known.iter().find(is_meant) {
        Some(ours) if COMMON_TABLES.contains(&ours[0]) => 1,
        Some(_) => RULE_WEIGHT,
        None if is_our_table && (key.len() <= 2 || same_name(key[0], "kinds")) => 0,
        None if same_name(key[0], "format") => 0,
        None => -1,
    }
}

/// The names in a TOML file, each after those of the tables that it is in.
#[derive(Default)]
struct Outline<'a> {
    tables: Vec<Vec<&'a str>>,
    keys: Vec<Vec<&'a str>>,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Self {
        let parts =
            |dotted: &'a str| Vec::from_iter(dotted.split('.').map(|part| part.trim().trim_matches(['"', '\''])));
        let mut outline = Self::default();
        for line in text.lines().filter_map(|line| line.split('#').next()).map(str::trim) {
            if line.starts_with('[') {
                outline.tables.extend(line.trim_start_matches('[').split(']').next().map(parts));
            } else if let Some((key, value)) = line.split_once('=') {
                let table = outline.tables.last().cloned().unwrap_or_default();
                // An inline table is judged by its first key.
                let inner = value.trim().strip_prefix('{').and_then(|rest| rest.split_once('='));
                outline.keys.push([table, parts(key), inner.map(|(key, _)| parts(key)).unwrap_or_default()].concat());
            }
        }
        outline
    }
}
