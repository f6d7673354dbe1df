//! Who is playing on a server.

use std::fmt;

use unicode_width::UnicodeWidthChar;

/// The most columns a name takes.
pub const NAME_WIDTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    name: String,
    key: Option<String>,
}

impl Player {
    /// `key` is the SHA-256 of the player's public key. A guest has none.
    pub fn new(name: &str, key: Option<[u8; 32]>) -> Self {
        Self { name: plain_name(name, NAME_WIDTH), key: key.map(|key| super::hexadecimal(&key)) }
    }

    /// `key` is as [`key`](Self::key) gave it.
    pub fn stored(name: &str, key: Option<String>) -> Self {
        Self { name: plain_name(name, NAME_WIDTH), key }
    }

    /// The same player, with a number after as much of their name as leaves room for it.
    pub fn numbered(&self, number: u32) -> Self {
        let suffix = format!("-{number}");
        Self { name: plain_name(&self.name, NAME_WIDTH - suffix.len()) + &suffix, key: self.key.clone() }
    }

    /// A key is one player under any name. Guests are told apart by name alone.
    pub fn is(&self, other: &Self) -> bool {
        self.key == other.key && (self.key.is_some() || self.name == other.name)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// In hexadecimal.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }
}

/// Marks a guest, whose name anyone may use.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.name, if self.key.is_none() { " (guest)" } else { "" })
    }
}

/// Letters, digits and ASCII marks only: nothing that steers a terminal, turns text round or hides.
fn plain_name(name: &str, most_columns: usize) -> String {
    let mut width = 0;
    let visible = name.trim().chars().filter(|&c| c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric());
    let name: String = visible
        .filter_map(|c| Some((c, c.width().filter(|&columns| columns > 0)?)))
        .map_while(|(c, columns)| {
            width += columns;
            (width <= most_columns).then_some(c)
        })
        .collect();
    if name.trim().is_empty() { "player".to_owned() } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_short_plain_text() {
        for (given, shown) in [
            ("Zoë", "Zoë"),
            ("\x1b[2Jann\u{202e}\u{9b}\n", "[2Jann"),
            ("abcdefghijklmnopqrstuvwxyz", "abcdefghijklmnop"),
            ("あいうえおかきくけこ", "あいうえおかきく"),
            (" \u{200b} ", "player"),
        ] {
            assert_eq!(Player::new(given, None).name(), shown);
        }
    }
}
