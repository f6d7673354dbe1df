//! The rules that a level takes from its maker's own config, and that other players therefore lack.

use std::fmt;

use toml_edit::{DocumentMut, TableLike, Value as Toml};

use crate::sim::{Physics, Pins, Rules, SettingTable};
use crate::support::{same_name, setting_value, spelling, table_at};

/// What a file must add to its pins to play for everybody as it does for its maker.
#[derive(Debug, Default)]
pub struct Unpinned(Pins);

impl Unpinned {
    /// For a level or a pack with `pins`, whose maker's config has the rules `mine`.
    pub fn of(pins: &Pins, mine: &Rules) -> Self {
        Self::towards(pins, &mine.pinned(pins))
    }

    /// For one with `pins` that is to play under `wanted`.
    pub fn towards(pins: &Pins, wanted: &Rules) -> Self {
        Self(pins.missing_for(wanted))
    }

    /// Whether it plays as it does for somebody with no config.
    pub fn is_empty(&self) -> bool {
        self.changed_values().is_empty()
    }

    /// Whether it plays the same under every config, so that there is nothing to pin.
    pub fn is_all_pinned(&self) -> bool {
        self.0 == Pins::default()
    }

    pub fn pins(&self) -> Pins {
        self.0.clone()
    }

    /// Adds them to a level's or a pack's file, and leaves the rest of it as it was written.
    pub fn pin_into(&self, file: &mut DocumentMut) {
        let physics = file.iter_mut().find(|(key, _)| same_name(key, Physics::NAME));
        if let Some(physics) = physics.and_then(|(_, item)| item.as_table_like_mut())
            && Pins::JUMP_SHAPE.iter().any(|name| self.0.physics.contains_key(name))
        {
            // A file gives its jump by shape or by forces, never both.
            for force in [Pins::GRAVITY, Pins::JUMP_VELOCITY] {
                physics.remove(&spelling(physics, force));
            }
        }
        for (path, value) in values(&self.0) {
            set(file.as_table_mut(), &path, &value);
        }
    }

    fn changed_values(&self) -> Vec<(Vec<&'static str>, Toml)> {
        values(&Pins { base: Default::default(), ..self.pins() })
    }
}

/// Each value, after the names of its tables and its own.
fn values(pins: &Pins) -> Vec<(Vec<&'static str>, Toml)> {
    let tables = pins.tables().into_iter().map(|(name, settings)| (vec![name], settings));
    let kinds = pins.kinds.iter().map(|(&kind, settings)| (vec!["kinds", kind], settings));
    let mut values = Vec::new();
    for (path, settings) in tables.chain(kinds) {
        values.extend(settings.iter().map(|(&name, value)| ([&path[..], &[name]].concat(), setting_value(value))));
    }
    values
}

fn set(table: &mut dyn TableLike, path: &[&str], value: &Toml) {
    match path {
        [] => {}
        [name] => _ = table.insert(&spelling(table, name), value.clone().into()),
        [name, rest @ ..] => table_at(table, name).into_iter().for_each(|inner| set(inner, rest, value)),
    }
}

/// `physics.jump_height = 6.5, kinds.walker.speed = 1`.
impl fmt::Display for Unpinned {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> =
            self.changed_values().iter().map(|(path, value)| format!("{} = {value}", path.join("."))).collect();
        f.write_str(&lines.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::config::Config;
    use crate::game::level::LevelFile;
    use crate::support::Source;

    fn unpinned(level: &str, config: &str) -> Unpinned {
        let pins = LevelFile::parse(&Source::new("", level)).unwrap().0.pins;
        Unpinned::of(&pins, &Config::parse(&Source::new("", config)).unwrap().rules)
    }

    #[test]
    fn pinning_leaves_nothing_to_the_config() {
        let config = "physics = { jump_height = 6.5, skid = 3 }\nkinds.walker.speed = 1\nplayer.lives = 9";
        for level in
            ["tiles = '@F' # mine\n[Physics]\nskid = 2\n", "tiles = '@F' # mine\nphysics = { skid = 2 }\nkinds = {}"]
        {
            let found = unpinned(level, config);
            assert_eq!(found.to_string(), "physics.jump_height = 6.5, kinds.walker.speed = 1");
            let mut file: DocumentMut = level.parse().unwrap();
            found.pin_into(&mut file);
            assert!(
                file.to_string().contains("# mine") && unpinned(&file.to_string(), config).is_all_pinned(),
                "{file}"
            );
        }
    }
}
