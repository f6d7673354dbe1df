//! The Windows console reports each repeat of a held key as another press.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};

/// More keys than there are fingers.
const MOST_KEYS: usize = 12;

#[derive(Default)]
pub struct ConsoleRepeats {
    /// Oldest first. Only the last can repeat.
    down: Vec<KeyCode>,
}

impl ConsoleRepeats {
    pub fn mark(&mut self, mut key: KeyEvent) -> KeyEvent {
        let code = key.code.as_char().and_then(|it| it.to_lowercase().next()).map_or(key.code, KeyCode::Char);
        let index = self.down.iter().position(|&down| down == code);
        match (key.kind, index) {
            (KeyEventKind::Release, Some(index)) => _ = self.down.remove(index),
            // Shift has changed its symbol since the press, so there is no telling which key it was.
            (KeyEventKind::Release, None) => self.down.clear(),
            (_, Some(index)) if index + 1 == self.down.len() => key.kind = KeyEventKind::Repeat,
            _ => {
                self.down.retain(|&down| down != code);
                self.down.drain(..self.down.len().saturating_sub(MOST_KEYS));
                self.down.push(code);
            }
        }
        key
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes keys such as `+p -p`, and writes a repeat as `=p`.
    fn marked(keys: &str) -> String {
        let mut repeats = ConsoleRepeats::default();
        let mark = |word: &str| {
            let kind = if word.starts_with('+') { KeyEventKind::Press } else { KeyEventKind::Release };
            let key = repeats.mark(KeyEvent { kind, ..KeyCode::Char(word[1..].parse().unwrap()).into() });
            if key.is_repeat() { word.replacen('+', "=", 1) } else { word.into() }
        };
        Vec::from_iter(keys.split(' ').map(mark)).join(" ")
    }

    #[test]
    fn a_press_of_the_key_that_is_down_is_a_repeat() {
        for keys in ["+p =p =p -p +p", "+d +p =p -d =p -p", "+p =P -P +p", "+? =? -/ +?", "+p +d +p"] {
            assert_eq!(marked(&keys.replace('=', "+")), keys);
        }
    }
}
