//! Which key does what.

use std::collections::BTreeMap;
use std::fmt;

use crossterm::event::{KeyEvent, KeyEventKind, KeyModifiers};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Action, Key, Layout};

const NO_KEY: &str = "(no key)";

/// The keys of every action. No key has two actions.
///
/// It reads from a table of `action = "key"` or `action = ["key", ...]`. Actions left out keep
/// those of their default keys that the table does not use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Bindings {
    keys: BTreeMap<Action, Vec<Key>>,
    #[serde(skip)]
    layout: Layout,
}

/// How a bound key is recognised.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Match {
    /// The player chose a place.
    ChosenPlace,
    /// The player chose a character or a named key.
    Chosen,
    /// A default letter that steers lies under the same finger on every layout.
    DefaultPlace,
    Default,
}

impl Match {
    fn of(action: Action, key: Key) -> Self {
        match action.default_keys().any(|default| default == key) {
            false if key.is_place() => Self::ChosenPlace,
            false => Self::Chosen,
            true if action.steers() && key.is_letter() => Self::DefaultPlace,
            true => Self::Default,
        }
    }

    fn is_by_place(self) -> bool {
        matches!(self, Self::ChosenPlace | Self::DefaultPlace)
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let keys = Action::ALL.iter().map(|&action| (action, action.default_keys().collect())).collect();
        Bindings { keys, layout: Layout::default() }
    }
}

impl Bindings {
    pub fn on_layout(self, layout: &Layout) -> Self {
        Self { layout: layout.clone(), ..self }
    }

    /// Shift can be held only where the terminal itself reports it going down and up. Elsewhere it would do nothing, or
    /// switch running on and off at every `?`, so it stays only as a first choice.
    pub fn with_shift(mut self, can_be_held: bool) -> Self {
        if let Some(keys) = self.keys.get_mut(&Action::Run).filter(|_| !can_be_held) {
            let first = keys.first().copied();
            keys.retain(|&key| !key.is_shift() || Some(key) == first);
        }
        self
    }

    /// The action that a press, repeat or release belongs to. A press with Ctrl belongs to none.
    pub fn action(&self, event: &KeyEvent) -> Option<Action> {
        if event.modifiers.contains(KeyModifiers::CONTROL) && event.kind != KeyEventKind::Release {
            return None;
        }
        self.resolve(Key::of(event)?, self.place_of(event)?)
    }

    /// What a held key is tracked by.
    pub(super) fn place_of(&self, event: &KeyEvent) -> Option<Key> {
        self.layout.place_of(event)
    }

    /// The action of the key at `place`, when it has typed `typed`.
    fn resolve(&self, typed: Key, place: Key) -> Option<Action> {
        let label = self.layout.label(place);
        let in_order = [
            (place.as_place(), Match::ChosenPlace),
            (typed, Match::Chosen),
            (if label.is_letter() { label } else { typed }, Match::Chosen),
            (place, Match::DefaultPlace),
            (typed, Match::Default),
            // Shift changes nothing, unless the symbol that it gives has an action of its own.
            (label, Match::Chosen),
            // A command whose letter is missing, or lies on a key that steers, is in its US place.
            (place, Match::Default),
            (typed, Match::DefaultPlace),
        ];
        in_order.into_iter().find_map(|(key, how)| self.owner(key).filter(|&action| Match::of(action, key) == how))
    }

    /// The action that has `key`.
    pub fn owner(&self, key: Key) -> Option<Action> {
        let (action, _) = self.keys.iter().find(|(_, keys)| keys.contains(&key))?;
        Some(*action)
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.keys.get(&action).map_or(&[], Vec::as_slice)
    }

    /// What is printed on the keys that really do `action` on this layout.
    fn labels(&self, action: Action) -> impl Iterator<Item = Key> {
        self.keys(action).iter().filter_map(move |&key| {
            let in_place =
                Some(self.layout.label(key.plain())).filter(|&it| self.resolve(it, key.plain()) == Some(action));
            match self.layout.find(key) {
                _ if Match::of(action, key).is_by_place() => in_place,
                Some(place) if self.resolve(key, place) == Some(action) => Some(key),
                None if !key.as_char().is_some_and(|c| c.is_ascii_alphabetic()) => Some(key),
                _ => in_place,
            }
        })
    }

    /// An action's keys for a help screen: `A/Left`.
    pub fn describe(&self, action: Action) -> String {
        let names = Vec::from_iter(self.labels(action).map(|key| key.to_string()));
        if names.is_empty() { NO_KEY.to_owned() } else { names.join("/") }
    }

    /// An action's first key, for a short hint.
    pub fn hint(&self, action: Action) -> String {
        self.labels(action).next().map_or(NO_KEY.to_owned(), |key| key.to_string())
    }

    /// What to bind for a key that was pressed. A letter away from its US place is bound by its place.
    pub fn key_to_bind(&self, event: &KeyEvent) -> Option<Key> {
        let (typed, place) = (Key::of(event)?, self.place_of(event)?);
        Some(if typed != place && (typed.is_letter() || place.is_letter()) { place.as_place() } else { typed })
    }

    /// Makes `key` the action's first key, in place of the one it had. Another action that had
    /// `key` gets the replaced one in exchange, and is returned.
    pub fn rebind(&mut self, action: Action, key: Key) -> Option<Action> {
        let other = self.owner(key.plain()).or(self.owner(key.as_place()));
        let first = self.keys(action).first().copied();
        let keeps_place = |first: Key| key.is_place() && Match::of(action, first).is_by_place();
        let replaced = first.map(|first| if keeps_place(first) { first.as_place() } else { first });
        for keys in self.keys.values_mut() {
            let exchange = |&k: &Key| match k {
                _ if Some(k) == first => Some(key),
                _ if k.plain() == key.plain() => replaced,
                _ => Some(k),
            };
            *keys = keys.iter().filter_map(exchange).collect();
        }
        if first.is_none() {
            self.keys.insert(action, vec![key]);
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
        let mut chosen = Bindings { keys: BTreeMap::new(), layout: Layout::default() };
        while let Some(action) = table.next_key()? {
            let keys = table.next_value_seed(FreeKeys(&chosen))?;
            chosen.keys.insert(action, keys);
        }
        let mut defaults = Bindings::default().keys;
        // If the player lists the keys for jump, the keys for up stop jumping, and only climb and look.
        if chosen.keys.contains_key(&Action::Jump) && !chosen.keys.contains_key(&Action::Up) {
            let up = defaults.insert(Action::Up, Vec::new());
            defaults.entry(Action::LookUp).or_default().extend(up.into_iter().flatten());
        }
        for (action, mut keys) in defaults {
            keys.retain(|&key| chosen.owner(key).is_none());
            chosen.keys.entry(action).or_insert(keys);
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
        assert_eq!(bindings.describe(Action::LookUp), "I/W/Up");
    }

    #[test]
    fn a_config_or_a_save_keeps_a_key_that_is_also_a_default_of_the_camera() {
        let configured: Bindings = toml::from_str("jump = 'l'\ndash = 'u'").unwrap();
        let mut saved = Bindings::default();
        saved.rebind(Action::Jump, "l".parse().unwrap());
        saved.rebind(Action::Dash, "u".parse().unwrap());
        for bindings in [configured, saved] {
            let action = |c| bindings.action(&KeyEvent::new(KeyCode::Char(c), KeyModifiers::NONE));
            assert_eq!((action('l'), action('u')), (Some(Action::Jump), Some(Action::Dash)));
        }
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
        assert_eq!(bindings.describe(Action::Jump), "X");
        assert_eq!(bindings.describe(Action::Run), "Space/Shift");
        assert_eq!(bindings.with_shift(false).describe(Action::Run), "Space");
    }
}
