//! Who is playing on a server.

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
        Self { name: plain_name(name), key: key.map(|key| super::hexadecimal(&key)) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// In hexadecimal, and so fit for a file's name.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }
}

/// Letters, digits and ASCII marks only: nothing that steers a terminal, turns text round or hides.
pub(super) fn plain_name(name: &str) -> String {
    let mut width = 0;
    let visible = name.trim().chars().filter(|&c| c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric());
    let name: String = visible
        .filter_map(|c| Some((c, c.width().filter(|&columns| columns > 0)?)))
        .map_while(|(c, columns)| {
            width += columns;
            (width <= NAME_WIDTH).then_some(c)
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
