//! Writes tuned values into a config file, leaving the rest of it as its owner had it.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Result, anyhow};
use toml_edit::{DocumentMut, Item, TableLike};

use super::{Camera, Config, DEFAULT_TEXT};
use crate::sim::{Physics, Pins, SettingTable};
use crate::source::write_atomically;
use crate::source::{LARGEST_FILE, Source, read_text, same_name};

/// A file that does not exist yet begins as the commented defaults.
pub fn save_tuning(path: &Path, physics: &Physics, camera: &Camera) -> Result<()> {
    let original = match read_text(path, LARGEST_FILE) {
        Err(error) if error.kind() == ErrorKind::NotFound => DEFAULT_TEXT.to_owned(),
        text => text?,
    };
    let source = Source::new(&path.to_string_lossy(), &original);
    let saved = Config::parse(&source).map_err(|error| anyhow!(error.one_line()))?;
    let mut document: DocumentMut = source.text().parse()?;

    let mut changed = changes(&saved.rules.physics, physics);
    let by_force =
        |table: &dyn TableLike| [Pins::GRAVITY, Pins::JUMP_VELOCITY].iter().any(|name| spelling(table, name).is_some());
    let table = spelling(document.as_table(), Physics::NAME).and_then(|key| document[&key].as_table_like());
    if table.is_some_and(by_force) && changed.extract_if(.., |(name, _)| Pins::JUMP_SHAPE.contains(name)).count() > 0 {
        changed.extend([(Pins::GRAVITY, physics.gravity()), (Pins::JUMP_VELOCITY, physics.jump_velocity())]);
    }
    set_all(&mut document, Physics::NAME, &changed);
    set_all(&mut document, Camera::NAME, &changes(&saved.camera, camera));

    let bom = if original.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let line_end = if original.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(write_atomically(path, format!("{bom}{}", document.to_string().replace('\n', line_end)))?)
}

fn changes<T: SettingTable>(old: &T, new: &T) -> Vec<(&'static str, f64)> {
    new.changes_from(old).into_iter().filter_map(|(name, value)| Some((name, value.number()?))).collect()
}

/// The key as the file spells it, if it is there.
fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().map(|(key, _)| key).find(|key| same_name(key, name)).map(str::to_owned)
}

fn set_all(document: &mut DocumentMut, name: &str, values: &[(&str, f64)]) {
    let key = spelling(document.as_table(), name).unwrap_or(name.into());
    for &(name, number) in values {
        let Some(table) = document.entry(&key).or_insert(toml_edit::table()).as_table_like_mut() else { return };
        let item = table.entry(&spelling(table, name).unwrap_or(name.into())).or_insert(Item::None);
        let mut value = toml_edit::Value::from(number);
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = value.into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(original: Option<&str>, physics: Physics) -> Result<String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("config.toml");
        original.inspect(|text| std::fs::write(&path, text).unwrap());
        let camera = Camera { look_ahead: 1.0, ..Camera::default() };
        save_tuning(&path, &physics, &camera)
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
    fn a_broken_file_is_left_alone() {
        assert!(
            saved(Some("[physics]\nskid = "), Physics::default()).unwrap_err().to_string().contains("config.toml:2:")
        );
    }
}
