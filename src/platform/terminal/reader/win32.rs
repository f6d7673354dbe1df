//! win32-input-mode, in which each key goes down and up as `ESC [ key ; scan ; character ; down ; state ; count _`.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode};

use super::Report;
use super::sequences::{Parameters, modifiers, placed_key};

/// A console that is fed plain text makes up a release with each press. No finger is as quick.
const SHORTEST_PRESS: Duration = Duration::from_millis(15);

const MODIFIERS: [(u32, KeyModifiers); 3] =
    [(0b11, KeyModifiers::ALT), (0b1100, KeyModifiers::CONTROL), (0b1_0000, KeyModifiers::SHIFT)];
/// Marks the second key with a scan code, such as the keypad's `/`.
const ENHANCED: u32 = 0x100;

/// The first scan code of each row, and the row's places.
const ROWS: [(u32, &str); 4] = [(2, "1234567890-="), (16, "qwertyuiop[]"), (30, "asdfghjkl;'`"), (43, r"\zxcvbnm,./")];

pub enum Record {
    Key(Report),
    /// A character that no key typed.
    Text(char),
}

#[derive(Default)]
pub struct Win32Keys {
    /// The latest key to go down, if it still is, and since when.
    down: Option<(u32, Duration)>,
    has_real_releases: bool,
    /// The first half of a character that takes two UTF-16 units.
    surrogate: Option<u16>,
}

impl Win32Keys {
    /// Takes a sequence's parameters. One that is left out is 0.
    pub fn read(&mut self, parameters: &[u8], at: Duration) -> Option<Record> {
        let parameters = Parameters(str::from_utf8(parameters).ok()?);
        let [virtual_key, scan, unit, down, state] = [0, 1, 2, 3, 4].map(|field| parameters.get(field, 0).unwrap_or(0));
        let unit = u16::try_from(unit).ok()?;
        if virtual_key == 0 || char::from_u32(unit.into()).is_none() {
            return if down == 0 || unit == 0 { None } else { self.text(unit).map(Record::Text) };
        }
        let kind = self.kind(virtual_key, down != 0, at)?;
        let mut modifiers = modifiers(state, &MODIFIERS);
        if let Some(code) = named_key(virtual_key, modifiers) {
            return Some(Record::Key(Report::Event(Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)))));
        }

        let place = place(scan).filter(|_| state & ENHANCED == 0);
        let typed = char::from_u32(unit.into()).filter(|it| !it.is_control());
        let label = typed.filter(|it| modifiers.is_empty() || (modifiers == KeyModifiers::SHIFT && it.is_alphabetic()));
        let character = match typed {
            Some(typed) => {
                // AltGr is reported as Ctrl and Alt. Like Shift, it has done its work in choosing the character.
                if modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT) {
                    modifiers -= KeyModifiers::CONTROL | KeyModifiers::ALT;
                }
                modifiers.set(KeyModifiers::SHIFT, typed.is_uppercase());
                typed
            }
            // A dead key.
            None if !modifiers.contains(KeyModifiers::CONTROL) && kind != KeyEventKind::Release => return None,
            None => letter(virtual_key).or(place)?,
        };
        let key = KeyEvent::new_with_kind(KeyCode::Char(character), modifiers, kind);
        Some(Record::Key(match place {
            Some(place) => placed_key(key, place, label.and_then(|it| it.to_lowercase().next())),
            None => Report::Event(Event::Key(key)),
        }))
    }

    /// Releases are left out until one has shown that they are real.
    fn kind(&mut self, key: u32, is_down: bool, at: Duration) -> Option<KeyEventKind> {
        let since = self.down.filter(|&(down, _)| down == key).map(|(_, since)| since);
        match (is_down, since) {
            (true, Some(_)) => Some(KeyEventKind::Repeat),
            (true, None) => {
                self.down = Some((key, at));
                Some(KeyEventKind::Press)
            }
            (false, _) => {
                self.down.take_if(|&mut (down, _)| down == key);
                self.has_real_releases |= since.is_some_and(|since| at >= since + SHORTEST_PRESS);
                self.has_real_releases.then_some(KeyEventKind::Release)
            }
        }
    }

    fn text(&mut self, unit: u16) -> Option<char> {
        let units = self.surrogate.take().into_iter().chain([unit]);
        let character = char::decode_utf16(units).flatten().next();
        self.surrogate = character.is_none().then_some(unit);
        character
    }
}

fn place(scan: u32) -> Option<char> {
    ROWS.iter().find_map(|(first, places)| places.chars().nth(scan.checked_sub(*first)? as usize))
}

/// The virtual key of a letter or a digit is its capital in ASCII.
fn letter(virtual_key: u32) -> Option<char> {
    let character = char::from_u32(virtual_key).filter(|it| matches!(it, 'A'..='Z' | '0'..='9'))?;
    Some(character.to_ascii_lowercase())
}

fn named_key(virtual_key: u32, modifiers: KeyModifiers) -> Option<KeyCode> {
    use KeyCode::{Down, End, Home, Left, PageDown, PageUp, Right, Up};
    Some(match u8::try_from(virtual_key).ok()? {
        0x08 => KeyCode::Backspace,
        0x09 if modifiers.contains(KeyModifiers::SHIFT) => KeyCode::BackTab,
        0x09 => KeyCode::Tab,
        0x0d => KeyCode::Enter,
        0x10 => KeyCode::Modifier(ModifierKeyCode::LeftShift),
        0x1b => KeyCode::Esc,
        0x20 => KeyCode::Char(' '),
        key @ 0x21..=0x28 => [PageUp, PageDown, End, Home, Left, Up, Right, Down][usize::from(key - 0x21)],
        0x2d => KeyCode::Insert,
        0x2e => KeyCode::Delete,
        key @ 0x70..=0x87 => KeyCode::F(key - 0x6f),
        _ => return None,
    })
}
