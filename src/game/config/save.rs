//! Writes tuned values into a config, a level or a pack, leaving the rest of the file as its owner had it.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Result, anyhow};
use toml_edit::{DocumentMut, Item, TableLike};

use super::{Camera, Config, DEFAULT_TEXT, TunedValues, short};
use crate::sim::{HeroRules, Moves, Physics, Pins, SettingTable, Settings, Value};
use crate::support::{LARGEST_FILE, Source, read_text, same_name, setting_value, spelling, table_at, write_atomically};

pub fn save_tuning(path: &Path, feel: &TunedValues) -> Result<()> {
    change_config(path, |text, saved| with_tuning(text, &[], &saved.feel(), feel))
}

/// Adds `[presets.NAME]`, or changes it.
pub fn save_preset(path: &Path, name: &str, feel: &TunedValues) -> Result<()> {
    change_config(path, |text, saved| {
        let before = saved.presets.iter().find(|(other, _)| same_name(other, name));
        let before = before.map_or(TunedValues::default(), |&(_, feel)| feel);
        with_tuning(text, &["presets", name], &before, &TunedValues { hit_points: before.hit_points, ..*feel })
    })
}

/// A file that does not exist yet begins as the commented defaults.
fn change_config(path: &Path, change: impl FnOnce(&str, &Config) -> Result<String>) -> Result<()> {
    let parse =
        |text: &str| Config::parse(&Source::new(&path.to_string_lossy(), text)).map_err(|it| anyhow!(it.one_line()));
    let original = match read_text(path, LARGEST_FILE) {
        Err(error) if error.kind() == ErrorKind::NotFound => DEFAULT_TEXT.to_owned(),
        text => text?,
    };
    let text = change(&original, &parse(&original)?)?;
    parse(&text)?;
    Ok(write_atomically(path, text)?)
}

/// The text of a file, with the values in which `after` differs from `before`. Its tables go inside the one at `place`.
pub fn with_tuning(original: &str, place: &[&str], before: &TunedValues, after: &TunedValues) -> Result<String> {
    let mut document: DocumentMut = Source::new("", original).text().parse()?;
    let not_a_table = || anyhow!("one of its tables is something else");
    let mut root: &mut dyn TableLike = document.as_table_mut();
    for name in place {
        root = table_at(root, name).ok_or_else(not_a_table)?;
    }
    let changes = after.changes_from(before);
    for (name, values) in [
        (Physics::NAME, changes.physics),
        (Moves::NAME, changes.moves),
        (Camera::NAME, changes.camera),
        (HeroRules::NAME, changes.player),
    ] {
        let table = table_at(root, name).ok_or_else(not_a_table)?;
        let values = if name == Physics::NAME { in_the_files_terms(table, values, before, after) } else { values };
        values.iter().for_each(|(name, value)| set(table, name, value));
    }
    let bom = if original.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let line_end = if original.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(format!("{bom}{}", document.to_string().replace('\n', line_end)))
}

/// A jump that is given by its forces stays so, and a value that follows from others again is taken out.
fn in_the_files_terms(
    physics: &mut dyn TableLike,
    mut values: Settings,
    before: &TunedValues,
    after: &TunedValues,
) -> Settings {
    for setting in Physics::SETTINGS.iter().filter(|setting| after.physics.get(setting.name).is_none()) {
        physics.remove(&spelling(physics, setting.name));
    }
    let forces = [(Pins::GRAVITY, after.physics.gravity()), (Pins::JUMP_VELOCITY, after.physics.jump_velocity())];
    if forces.iter().any(|(name, _)| physics.contains_key(&spelling(physics, name))) {
        if values.extract_if(.., |name, _| Pins::JUMP_SHAPE.contains(name)).count() > 0 {
            values.extend(forces.map(|(name, force)| (name, Value::Number((force * 100.0).round() / 100.0))));
        }
    } else {
        values.retain(|name, value| before.physics.get(name).as_ref() != Some(value));
    }
    values
}

fn set(table: &mut dyn TableLike, name: &str, value: &Value) {
    let count = Moves::setting(name).or(HeroRules::setting(name));
    let mut value = match *value {
        Value::Number(number) if count.is_none() => short(number).into(),
        _ => setting_value(value),
    };
    let item = table.entry(&spelling(table, name)).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(original: Option<&str>, physics: Physics) -> Result<String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("config.toml");
        original.inspect(|text| std::fs::write(&path, text).unwrap());
        let camera = Camera { look_ahead: 1.0, ..Camera::default() };
        save_tuning(&path, &TunedValues { physics, camera, ..TunedValues::default() })
            .inspect_err(|_| assert_eq!(std::fs::read_to_string(&path).ok().as_deref(), original))?;
        Ok(std::fs::read_to_string(&path)?)
    }

    #[test]
    fn comments_spelling_line_ends_and_bom_are_kept() {
        let original = "\u{feff}# mine\r\n[Physics]\r\n  Walk_Speed = 3   # slow\r\nskid = 2\r\n";
        let expected = "\u{feff}# mine\r\n[Physics]\r\n  Walk_Speed = 5.5   # slow\r\nskid = 2\r\njump_cut = 0.0\r\n\r\n[camera]\r\nlook_ahead = 1.0\r\n";
        assert_eq!(
            saved(Some(original), Physics { walk_speed: 5.5, skid: 2.0, jump_cut: 0.0, ..Physics::default() }).unwrap(),
            expected
        );
    }

    #[test]
    fn a_new_file_has_the_comments_of_the_default_one() {
        assert_eq!(
            saved(None, Physics::default()).unwrap(),
            DEFAULT_TEXT.replace("look_ahead = 2.5", "look_ahead = 1.0")
        );
    }

    #[test]
    fn a_jump_given_by_gravity_stays_so() {
        let text = saved(
            Some("[physics]\ngravity = 30\n"),
            Physics { jump_height: 2.0, time_to_apex: 0.5, ..Physics::default() },
        );
        assert!(text.unwrap().starts_with("[physics]\ngravity = 16.0\njump_velocity = 8.0\n"));
    }

    #[test]
    fn forces_are_written_short() {
        let text = saved(Some("[physics]\ngravity = 30\n"), Physics { time_to_apex: 0.38, ..Physics::default() });
        assert!(text.unwrap().starts_with("[physics]\ngravity = 55.4\njump_velocity = 21.05\n"));
    }

    #[test]
    fn a_value_that_follows_from_others_again_is_taken_out() {
        assert!(!saved(Some("[physics]\nair_friction = 0\n"), Physics::default()).unwrap().contains("air_friction"));
    }

    #[test]
    fn a_broken_file_is_left_alone() {
        assert!(
            saved(Some("[physics]\nskid = "), Physics::default()).unwrap_err().to_string().contains("config.toml:2:")
        );
    }
}
