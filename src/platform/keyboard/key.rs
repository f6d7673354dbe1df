//! A key on the keyboard, and its name.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, ModifierKeyCode};
use serde::{Serialize, Serializer};

use crate::support::unknown_name;

/// A key that can be bound. Letters have no case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    code: KeyCode,
    /// Whether it means the key in that place on a US keyboard, whatever its label. It is written `@q`.
    is_place: bool,
}

const SHIFT: KeyCode = KeyCode::Modifier(ModifierKeyCode::LeftShift);

/// A key is shown by the first of its names.
const NAMES: &[(&str, KeyCode)] = &[
    ("Space", KeyCode::Char(' ')),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Enter", KeyCode::Enter),
    ("Return", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Escape", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace),
    ("Insert", KeyCode::Insert),
    ("Delete", KeyCode::Delete),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
    ("Shift", SHIFT),
];

/// The symbols that share a key on a US keyboard. Terminals disagree on which of the two they
/// report while Shift is down.
const UNSHIFTED: &str = r"`1234567890-=[]\;',./";
const SHIFTED: &str = r#"~!@#$%^&*()_+{}|:"<>?"#;

impl Key {
    fn new(code: KeyCode) -> Key {
        Key { code, is_place: false }
    }

    /// The key an event is about, if it is one that can be bound.
    pub fn of(event: &KeyEvent) -> Option<Key> {
        let key = match event.code {
            KeyCode::Char(c) => Key::character(c)?,
            KeyCode::BackTab => Key::new(KeyCode::Tab),
            KeyCode::Modifier(ModifierKeyCode::RightShift) => Key::new(SHIFT),
            code @ KeyCode::F(1..=24) => Key::new(code),
            code => Key::new(NAMES.iter().find(|(_, named)| *named == code)?.1),
        };
        Some(if event.modifiers.contains(KeyModifiers::SHIFT) { key.translate(UNSHIFTED, SHIFTED) } else { key })
    }

    /// The same whether or not Shift was down, on a US keyboard.
    pub(super) fn unshifted(self) -> Key {
        self.translate(SHIFTED, UNSHIFTED)
    }

    pub(super) fn character(c: char) -> Option<Key> {
        let lower = c.to_lowercase().next()?;
        (!c.is_control()).then_some(Key::new(KeyCode::Char(lower)))
    }

    pub(super) fn as_char(self) -> Option<char> {
        self.code.as_char()
    }

    pub(super) fn is_letter(self) -> bool {
        self.as_char().is_some_and(char::is_alphabetic)
    }

    pub(super) fn is_shift(self) -> bool {
        self.code == SHIFT
    }

    pub(super) fn is_place(self) -> bool {
        self.is_place
    }

    pub(super) fn as_place(self) -> Key {
        Key { is_place: true, ..self }
    }

    pub(super) fn plain(self) -> Key {
        Key::new(self.code)
    }

    fn translate(self, from: &str, to: &str) -> Key {
        let mut pairs = from.chars().zip(to.chars());
        let twin = pairs.find(|&(symbol, _)| self.code == KeyCode::Char(symbol));
        twin.map_or(self, |(_, twin)| Key::new(KeyCode::Char(twin)))
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Key, String> {
        let named = || {
            let (_, code) = NAMES.iter().find(|(n, _)| n.eq_ignore_ascii_case(name))?;
            Some(Key::new(*code))
        };
        let function = || {
            let number = name.strip_prefix(['f', 'F'])?.parse().ok()?;
            (1..=24).contains(&number).then_some(Key::new(KeyCode::F(number)))
        };
        let single = name.parse().ok().and_then(Key::character);
        let place = || {
            let character = name.strip_prefix('@')?.parse().ok().filter(char::is_ascii_graphic)?;
            Key::character(character).map(Key::as_place)
        };
        (single.or_else(named).or_else(function).or_else(place)).ok_or_else(|| {
            let names: Vec<String> = NAMES.iter().map(|(name, _)| name.to_lowercase()).collect();
            unknown_name("key", name, names.iter().map(String::as_str).chain(["f1 to f24", "any one character"]))
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (_, KeyCode::Char(c)) if self.is_place => f.pad(&format!("@{}", c.to_ascii_uppercase())),
            (Some((name, _)), _) => f.pad(name),
            (None, KeyCode::Char(c)) => f.pad(&c.to_ascii_uppercase().to_string()),
            (None, code) => f.pad(&code.to_string()),
        }
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string().to_ascii_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_have_no_case_and_survive_display() {
        for (typed, shown) in [
            ("a", "A"),
            ("SPACE", "Space"),
            (" ", "Space"),
            ("escape", "Esc"),
            ("f", "F"),
            ("f12", "F12"),
            ("É", "é"),
            ("?", "?"),
            ("@", "@"),
            ("@q", "@Q"),
        ] {
            let key: Key = typed.parse().unwrap();
            assert_eq!(key.to_string(), shown);
            assert_eq!(shown.parse(), Ok(key));
        }
    }

    #[test]
    fn a_misspelt_name_gets_the_nearest() {
        let error = "Spcae".parse::<Key>().unwrap_err();
        assert_eq!(error, "unknown key `Spcae`; did you mean `space`?");
    }

    #[test]
    fn a_control_character_is_no_key_and_is_not_echoed() {
        let error = "\x1b".parse::<Key>().unwrap_err();
        assert!(!error.contains('\x1b'), "{error:?}");
    }
}
