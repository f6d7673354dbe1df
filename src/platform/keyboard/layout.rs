//! Where each key is, whatever is printed on it.
//!
//! A key's *place* is named by the character that a US keyboard has there. Its *label* is what it types without Shift.

use std::collections::BTreeMap;

use crossterm::event::{KeyCode, KeyEvent};

use super::Key;

/// What some terminals say about the key behind a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keycap {
    pub place: char,
    pub label: Option<char>,
}

/// The labels of some common layouts, place by place. One key that only a single layout has is enough to know the rest.
const US: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.-";
const FAMILIES: [&str; 6] = [
    US,
    "azertyuiop[]qsdfghjklm'wxcvbn,;:-",
    "qwertzuiop[]asdfghjkl;'yxcvbnm,.ß",
    "йцукенгшщзхъфывапролджэячсмитьбю-",
    "йцукенгшщзхїфівапролджєячсмитьбю-",
    ";ςερτυθιοπ[]ασδφγηξκλ´'ζχψωβνμ,.-",
];

fn pairs(family: &str) -> impl Iterator<Item = (char, char)> {
    US.chars().zip(family.chars())
}

/// Whether it is a letter of another alphabet than the Latin one.
pub fn is_foreign(character: char) -> bool {
    character.is_alphabetic() && character >= 'Ͱ'
}

fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

/// A Cyrillic or Greek letter as the US character in its usual place. Anything else stays as it is.
pub fn latin(typed: char) -> char {
    let mut known = FAMILIES.into_iter().flat_map(pairs);
    known.find(|&(_, label)| is_foreign(label) && label == lower(typed)).map_or(typed, |(place, _)| place)
}

/// The player's keyboard, as far as the keys pressed so far have shown it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    family: &'static str,
    /// Labels that the terminal has reported, by place.
    reported: BTreeMap<char, char>,
    /// The character of the latest event, and its key's place.
    latest: Option<(char, char)>,
}

impl Default for Layout {
    fn default() -> Self {
        Self { family: US, reported: BTreeMap::new(), latest: None }
    }
}

impl Layout {
    /// Learns from a key, and gives it back with a foreign letter replaced by its place, so that commands work.
    pub fn hear(&mut self, mut key: KeyEvent, cap: Option<Keycap>) -> KeyEvent {
        let KeyCode::Char(typed) = key.code else { return key };
        self.latest = None;
        let Some(cap) = cap.or_else(|| self.guess(typed)) else { return key };
        if let Some(label) = cap.label {
            self.learn(cap.place, label);
        }
        let character = if is_foreign(typed) { cap.place } else { typed };
        self.latest = Some((character, cap.place));
        key.code = KeyCode::Char(character);
        key
    }

    /// For a terminal that sends only the character.
    fn guess(&self, typed: char) -> Option<Keycap> {
        let label = lower(typed);
        let place = if label.is_ascii_alphabetic() {
            // Menus are sent no places, and must not undo what play has shown.
            self.place_labelled(label).unwrap_or(label)
        } else if is_foreign(label) {
            Some(latin(label)).filter(char::is_ascii)?
        } else {
            self.place_labelled(label)?
        };
        Some(Keycap { place, label: Some(label) })
    }

    fn learn(&mut self, place: char, label: char) {
        let has_it = |family: &&str| pairs(family).any(|pair| pair == (place, label));
        if !has_it(&self.family)
            && let Some(family) = FAMILIES.into_iter().find(has_it)
        {
            self.family = family;
            self.reported.clear();
        }
        self.reported.insert(place, label);
    }

    fn label_at(&self, place: char) -> char {
        let usual = || pairs(self.family).find(|&(at, _)| at == place).map(|(_, label)| label);
        self.reported.get(&place).copied().or_else(usual).unwrap_or(place)
    }

    fn place_labelled(&self, label: char) -> Option<char> {
        self.reported.keys().copied().chain(US.chars()).find(|&place| self.label_at(place) == label)
    }

    /// The place of an event's key, which stays the same from its press to its release.
    pub(super) fn place_of(&self, event: &KeyEvent) -> Option<Key> {
        match (event.code, self.latest) {
            (KeyCode::Char(typed), Some((latest, place))) if typed == latest => Key::character(place),
            (KeyCode::Char(typed), _) if is_foreign(typed) => Key::character(latin(typed)),
            _ => Key::of(event).map(Key::unshifted),
        }
    }

    pub(super) fn label(&self, place: Key) -> Key {
        place.as_char().and_then(|place| Key::character(self.label_at(place))).unwrap_or(place)
    }

    /// Where the key with this label is, if that is known.
    pub(super) fn find(&self, label: Key) -> Option<Key> {
        Key::character(self.place_labelled(label.as_char()?)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_family_has_one_label_for_each_place() {
        for family in FAMILIES {
            let labels = std::collections::BTreeSet::from_iter(family.chars());
            assert_eq!((labels.len(), family.chars().count()), (US.len(), US.len()), "{family}");
        }
    }
}
