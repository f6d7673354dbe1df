//! Which key does what.

use std::collections::BTreeMap;
use std::fmt;

use crossterm::event::{KeyEvent, KeyEventKind, KeyModifiers};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Action, Key};

/// The keys of every action. No key has two actions.
///
/// It reads from a table of `action = "key"` or `action = ["key", ...]`. Actions left out keep
/// those of their default keys that the table does not use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Bindings(BTreeMap<Action, Vec<Key>>);

impl Default for Bindings {
    fn default() -> Self {
        let keys = |action: Action| {
            let parse = |name: &str| name.parse().expect("default keys have valid names");
            action.default_keys().map(parse).collect()
        };
        Bindings(Action::ALL.iter().map(|&a| (a, keys(a))).collect())
    }
}

impl Bindings {
    /// The action that a press, repeat or release belongs to. A press with Ctrl belongs to none.
    pub fn action(&self, event: &KeyEvent) -> Option<Action> {
        if event.modifiers.contains(KeyModifiers::CONTROL) && event.kind != KeyEventKind::Release {
            return None;
        }
        let key = Key::of(event)?;
        self.owner(key).or_else(|| self.owner(key.unshifted()))
    }

    /// The action that has `key`.
    pub fn owner(&self, key: Key) -> Option<Action> {
        let (action, _) = self.0.iter().find(|(_, keys)| keys.contains(&key))?;
        Some(*action)
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// An action's keys for a help screen: `Space/W/Up`.
    pub fn describe(&self, action: Action) -> String {
        match self.keys(action) {
            [] => "(no key)".to_owned(),
            keys => Vec::from_iter(keys.iter().map(Key::to_string)).join("/"),
        }
    }

    /// An action's first key, for a short hint.
    pub fn hint(&self, action: Action) -> String {
        let first = self.keys(action).first();
        first.map_or_else(|| self.describe(action), Key::to_string)
    }

    /// Makes `key` the action's first key, in place of the one it had. Another action that had
    /// `key` gets the replaced one in exchange, and is returned.
    pub fn rebind(&mut self, action: Action, key: Key) -> Option<Action> {
        let other = self.owner(key);
        let replaced = self.keys(action).first().copied();
        for keys in self.0.values_mut() {
            let exchange = |&k: &Key| match k {
                _ if k == key => replaced,
                _ if Some(k) == replaced => Some(key),
                _ => Some(k),
            };
            *keys = keys.iter().filter_map(exchange).collect();
        }
        if replaced.is_none() {
            self.0.insert(action, vec![key]);
        }
        other.filter(|&other| other != action)
    }
}

impl<'de> Deserialize<'de> for Bindings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Table)
    }
}

struct Table;

impl<'de> Visitor<'de> for Table {
    type Value = Bindings;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table of actions and their keys")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Bindings, A::Error> {
        let mut chosen = Bindings(BTreeMap::new());
        while let Some(action) = table.next_key()? {
            let keys = table.next_value_seed(FreeKeys(&chosen))?;
            chosen.0.insert(action, keys);
        }
        for (action, mut keys) in Bindings::default().0 {
            keys.retain(|&key| chosen.owner(key).is_none());
            chosen.0.entry(action).or_insert(keys);
        }
        Ok(chosen)
    }
}

/// Reads one action's keys. A conflict is found here so that the error points at its line.
struct FreeKeys<'a>(&'a Bindings);

impl FreeKeys<'_> {
    fn parse<E: de::Error>(&self, name: &str) -> Result<Key, E> {
        let key = name.parse().map_err(E::custom)?;
        match self.0.owner(key) {
            None => Ok(key),
            Some(other) => Err(E::custom(format_args!("the key {key} is also bound to `{}`", other.name()))),
        }
    }
}

impl<'de> DeserializeSeed<'de> for FreeKeys<'_> {
    type Value = Vec<Key>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<Key>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for FreeKeys<'_> {
    type Value = Vec<Key>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a key such as "x", or a list such as ["space", "up"]"#)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Vec<Key>, E> {
        Ok(vec![self.parse(name)?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut names: A) -> Result<Vec<Key>, A::Error> {
        let mut keys = Vec::new();
        while let Some(name) = names.next_element::<String>()? {
            let key = self.parse(&name)?;
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        Ok(keys)
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode;

    use super::*;

    fn pressed(c: char, modifiers: KeyModifiers) -> Option<Action> {
        Bindings::default().action(&KeyEvent::new(KeyCode::Char(c), modifiers))
    }

    #[test]
    fn the_defaults_have_no_conflict_and_survive_saving() {
        let saved = toml::to_string(&Bindings::default()).unwrap();
        assert_eq!(toml::from_str(&saved), Ok(Bindings::default()));
    }

    #[test]
    fn shift_and_caps_lock_change_nothing() {
        assert_eq!(pressed('D', KeyModifiers::NONE), Some(Action::Right));
        assert_eq!(pressed('d', KeyModifiers::SHIFT), Some(Action::Right));
        assert_eq!(pressed('>', KeyModifiers::NONE), Some(Action::StepRight));
    }

    #[test]
    fn a_question_mark_is_help_however_the_terminal_spells_it() {
        assert_eq!(pressed('?', KeyModifiers::NONE), Some(Action::Help));
        assert_eq!(pressed('/', KeyModifiers::SHIFT), Some(Action::Help));
    }

    #[test]
    fn ctrl_z_does_not_fire() {
        assert_eq!(pressed('z', KeyModifiers::CONTROL), None);
    }

    #[test]
    fn a_chosen_key_is_taken_from_its_default_action() {
        let bindings: Bindings = toml::from_str("Jump = 'Z'\nrun = ['shift', 'j']").unwrap();
        assert_eq!(bindings.describe(Action::Jump), "Z");
        assert_eq!(bindings.describe(Action::Fire), "F");
        assert_eq!(bindings.describe(Action::Run), "Shift/J");
    }

    #[test]
    fn errors_point_at_their_cause() {
        for (text, place, message) in [
            ("fire = 'k'\njump = 'K'", "'K'", "also bound to `fire`"),
            ("jupm = 'k'", "jupm", "did you mean `jump`"),
            ("jump = 'entr'", "'entr'", "did you mean `enter`"),
        ] {
            let error = toml::from_str::<Bindings>(text).unwrap_err();
            assert_eq!(&text[error.span().unwrap()], place);
            assert!(error.message().contains(message), "{error}");
        }
    }

    #[test]
    fn rebinding_to_a_used_key_swaps() {
        let mut bindings = Bindings::default();
        let other = bindings.rebind(Action::Jump, "x".parse().unwrap());
        assert_eq!(other, Some(Action::Run));
        assert_eq!(bindings.describe(Action::Jump), "X/W/Up");
        assert_eq!(bindings.describe(Action::Run), "Space");
    }
}
