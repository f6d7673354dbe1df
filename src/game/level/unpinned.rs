//! The rules that a level takes from its maker's own config, and that other players therefore lack.

use std::fmt;

use toml_edit::{DocumentMut, Item, Table, TableLike, Value as Toml};

use crate::game::config::{read_pins, write_rules};
use crate::sim::{Pins, Rules};
use crate::support::{Source, same_name};

/// Each value, after the names of its tables and its own.
#[derive(Debug, Default)]
pub struct Unpinned(Vec<(Vec<String>, Toml)>);

impl Unpinned {
    /// Where `mine` differs from the defaults, leaving out what `pins` settles and what only counts points.
    pub fn of(pins: &Pins, mine: &Rules) -> Self {
        let theirs = Rules::default().pinned(pins);
        let mine = Rules { score: theirs.score, ..mine.pinned(pins) };
        let [mine, theirs] = [mine, theirs].map(|rules| values(&rules));
        let is_shared = |(path, value): &(Vec<String>, Toml)| {
            theirs.iter().any(|(other, shared)| other == path && shared.to_string() == value.to_string())
        };
        Self(mine.iter().filter(|value| !is_shared(value)).cloned().collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn pins(&self) -> Pins {
        let mut file = DocumentMut::new();
        self.pin_into(&mut file);
        Source::new("", &file.to_string()).parse(|mut fields| read_pins(&mut fields)).unwrap_or_default()
    }

    /// Adds them to a level's or a pack's file, and leaves the rest of it as it was written.
    pub fn pin_into(&self, file: &mut DocumentMut) {
        for (path, value) in &self.0 {
            set(file.as_table_mut(), path, value);
        }
    }
}

fn values(rules: &Rules) -> Vec<(Vec<String>, Toml)> {
    let document: DocumentMut = write_rules(rules).parse().expect("rules are written as TOML");
    let (mut values, mut tables) = (Vec::new(), vec![(Vec::new(), document.as_table())]);
    while let Some((path, table)) = tables.pop() {
        for (key, item) in table {
            let path = [path.clone(), vec![key.to_owned()]].concat();
            match item {
                Item::Table(inner) => tables.push((path, inner)),
                item => values.extend(item.as_value().map(|value| (path, value.clone().decorated(" ", "")))),
            }
        }
    }
    values
}

fn set(table: &mut dyn TableLike, path: &[String], value: &Toml) {
    let Some((name, rest)) = path.split_first() else { return };
    let key = table.iter().map(|(key, _)| key).find(|key| same_name(key, name)).unwrap_or(name).to_owned();
    if rest.is_empty() {
        table.insert(&key, value.clone().into());
        return;
    }
    if !table.contains_key(&key) {
        let mut inner = Table::new();
        inner.set_implicit(true);
        table.insert(&key, inner.into());
    }
    if let Some(inner) = table.get_mut(&key).and_then(Item::as_table_like_mut) {
        set(inner, rest, value);
    }
}

/// `physics.jump_height = 6.5, kinds.walker.speed = 1`.
impl fmt::Display for Unpinned {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(|(path, value)| format!("{} ={value}", path.join("."))).collect();
        f.write_str(&lines.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::config::Config;
    use crate::game::level::LevelFile;

    fn unpinned(level: &str, config: &str) -> Unpinned {
        let pins = LevelFile::parse(&Source::new("", level)).unwrap().0.pins;
        Unpinned::of(&pins, &Config::parse(&Source::new("", config)).unwrap().rules)
    }

    #[test]
    fn pinning_leaves_nothing_to_the_config() {
        let config = "physics = { jump_height = 6.5, skid = 3 }\nkinds.walker.speed = 1\nscore.coin = 1";
        for level in
            ["tiles = '@F' # mine\n[Physics]\nskid = 2\n", "tiles = '@F' # mine\nphysics = { skid = 2 }\nkinds = {}"]
        {
            let found = unpinned(level, config);
            assert_eq!(found.to_string(), "kinds.walker.speed = 1, physics.jump_height = 6.5");
            let mut file: DocumentMut = level.parse().unwrap();
            found.pin_into(&mut file);
            assert!(file.to_string().contains("# mine") && unpinned(&file.to_string(), config).is_empty(), "{file}");
        }
    }
}
