//! The meaning of each complete sequence. A key comes out as the character that it typed.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierKeyCode, MouseButton, MouseEvent,
    MouseEventKind,
};
use ratatui::layout::Position;

use super::{Answer, Report};
use crate::platform::keyboard::Keycap;
use crate::platform::terminal::graphics::{CellSize, SUPPORT_ANSWER};

pub fn key(code: KeyCode, modifiers: KeyModifiers) -> Report {
    Report::Event(Event::Key(KeyEvent::new(code, modifiers)))
}

/// A key that arrives as a character.
pub fn plain_key(character: char, alt: bool) -> Report {
    let control = |base: u8| KeyCode::Char((base + character as u8).into());
    let (code, mut modifiers) = match character {
        '\r' => (KeyCode::Enter, KeyModifiers::NONE),
        '\t' => (KeyCode::Tab, KeyModifiers::NONE),
        '\x7f' => (KeyCode::Backspace, KeyModifiers::NONE),
        '\0' => (KeyCode::Char(' '), KeyModifiers::CONTROL),
        '\x01'..='\x1a' => (control(b'a' - 0x01), KeyModifiers::CONTROL),
        '\x1c'..='\x1f' => (control(b'4' - 0x1c), KeyModifiers::CONTROL),
        _ if character.is_control() => (KeyCode::Null, KeyModifiers::NONE),
        _ if character.is_uppercase() => (KeyCode::Char(character), KeyModifiers::SHIFT),
        _ => (KeyCode::Char(character), KeyModifiers::NONE),
    };
    modifiers.set(KeyModifiers::ALT, alt);
    key(code, modifiers)
}

/// `ESC O` and a letter.
pub fn single_shift(letter: u8) -> Option<Report> {
    Some(key(lettered_key(letter)?, KeyModifiers::NONE))
}

/// A string, with the letter that opened it.
pub fn string(body: &[u8]) -> Option<Report> {
    if body == SUPPORT_ANSWER {
        return Some(Report::Answer(Answer::ShowsImages));
    }
    if let Some(identity) = body.strip_prefix(b"P>|") {
        return Some(Report::Answer(Answer::Identity(String::from_utf8_lossy(identity).into_owned())));
    }
    let style = body.strip_prefix(b"P1$r")?.strip_suffix(b"m")?;
    let style = String::from_utf8_lossy(style).into_owned();
    Some(Report::Answer(Answer::Style(style)))
}

/// What follows `ESC [`.
pub fn control(sequence: &[u8]) -> Option<Report> {
    let (&last, body) = sequence.split_last()?;
    let body = str::from_utf8(body).ok()?;
    let parameters = Parameters(body.trim_start_matches(['?', '<']));
    let answer = |answer| Some(Report::Answer(answer));
    let code = match (body.chars().next(), last) {
        (Some('?'), b'u') => return answer(Answer::KeyFlags(parameters.get(0, 0)?)),
        (Some('?'), b'c') => return answer(Answer::DeviceAttributes),
        (Some('0'..='9'), b'R') => return answer(Answer::Cursor(parameters.position(1, 0)?)),
        (Some('6'), b't') => {
            return answer(Answer::CellSize(CellSize::new(parameters.get(2, 0)?, parameters.get(1, 0)?)?));
        }
        (Some('<'), b'M' | b'm') => return mouse(parameters.get(0, 0)?, parameters.position(1, 2)?, last == b'm'),
        (Some('['), b'A'..=b'E') => KeyCode::F(1 + last - b'A'),
        (Some(..'0' | ':'..), _) => return None,
        (None, b'I') => return Some(Report::Event(Event::FocusGained)),
        (None, b'O') => return Some(Report::Event(Event::FocusLost)),
        (_, b'Z') => return Some(key(KeyCode::BackTab, KeyModifiers::SHIFT)),
        (_, b'u') => unicode_key(parameters.get(0, 0)?)?,
        (_, b'~') => numbered_key(parameters.get(0, 0)?)?,
        _ => lettered_key(last)?,
    };
    let key = modified_key(code, &parameters);
    Some(match key.code {
        // The keypad's characters have numbers of their own, and no place.
        KeyCode::Char(label) if parameters.get(0, 0) == Some(label.into()) => kitty_character(key, label, &parameters),
        _ => Report::Event(Event::Key(key)),
    })
}

/// The first field is `label:shifted:place`. The last two are left out where they would add nothing.
fn kitty_character(mut key: KeyEvent, label: char, parameters: &Parameters) -> Report {
    let part = |index| parameters.get(0, index).and_then(char::from_u32).filter(|it| !it.is_control());
    if let Some(shifted) = part(1).filter(|_| key.modifiers.contains(KeyModifiers::SHIFT)) {
        key.code = KeyCode::Char(shifted);
        key.modifiers.set(KeyModifiers::SHIFT, shifted.is_uppercase());
    }
    placed_key(key, part(2).unwrap_or(label), Some(label))
}

/// With Ctrl, a letter outside ASCII counts as its place, as it does in the terminal's own control codes.
pub fn placed_key(mut key: KeyEvent, place: char, label: Option<char>) -> Report {
    if !place.is_ascii_graphic() {
        return Report::Event(Event::Key(key));
    }
    if key.modifiers.contains(KeyModifiers::CONTROL) && key.code.as_char().is_some_and(|it| !it.is_ascii()) {
        key.code = KeyCode::Char(place);
    }
    Report::PlacedKey(key, Keycap { place, label })
}

/// Fields between semicolons, each with parts between colons.
pub struct Parameters<'a>(pub &'a str);

impl Parameters<'_> {
    pub fn get(&self, field: usize, part: usize) -> Option<u32> {
        self.0.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    }

    fn position(&self, column: usize, row: usize) -> Option<Position> {
        let from_zero = |field| u16::try_from(self.get(field, 0)?.checked_sub(1)?).ok();
        Some(Position::new(from_zero(column)?, from_zero(row)?))
    }
}

pub fn modifiers(bits: u32, meanings: &[(u32, KeyModifiers)]) -> KeyModifiers {
    let set = meanings.iter().filter(|(bit, _)| bits & bit != 0);
    set.map(|&(_, modifier)| modifier).collect()
}

fn modified_key(mut code: KeyCode, parameters: &Parameters) -> KeyEvent {
    let bits = parameters.get(1, 0).unwrap_or(1).saturating_sub(1);
    let modifiers = modifiers(
        bits,
        &[
            (1, KeyModifiers::SHIFT),
            (2, KeyModifiers::ALT),
            (4, KeyModifiers::CONTROL),
            (8, KeyModifiers::SUPER),
            (16, KeyModifiers::HYPER),
            (32, KeyModifiers::META),
        ],
    );
    let mut state = KeyEventState::NONE;
    state.set(KeyEventState::CAPS_LOCK, bits & 64 != 0);
    state.set(KeyEventState::NUM_LOCK, bits & 128 != 0);
    let kind = match parameters.get(1, 1) {
        Some(2) => KeyEventKind::Repeat,
        Some(3) => KeyEventKind::Release,
        _ => KeyEventKind::Press,
    };
    if code == KeyCode::Tab && modifiers.contains(KeyModifiers::SHIFT) {
        code = KeyCode::BackTab;
    }
    KeyEvent::new_with_kind_and_state(code, modifiers, kind, state)
}

fn lettered_key(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'P'..=b'S' => KeyCode::F(1 + letter - b'P'),
        _ => return None,
    })
}

fn numbered_key(number: u32) -> Option<KeyCode> {
    Some(match u8::try_from(number).ok()? {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        number @ 11..=15 => KeyCode::F(number - 10),
        number @ 17..=21 => KeyCode::F(number - 11),
        number @ 23..=26 => KeyCode::F(number - 12),
        number @ 28..=29 => KeyCode::F(number - 13),
        number @ 31..=34 => KeyCode::F(number - 14),
        _ => return None,
    })
}

/// A key of the kitty protocol, which numbers keys without text in Unicode's private use area.
fn unicode_key(number: u32) -> Option<KeyCode> {
    use KeyCode::{Delete, Down, End, Home, Insert, Left, PageDown, PageUp, Right, Up};
    use ModifierKeyCode::{LeftAlt, LeftControl, LeftShift, RightAlt, RightControl, RightShift};
    const KEYPAD_MOVES: [KeyCode; 10] = [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete];
    let after = |first: u32| (number - first) as usize;
    Some(match number {
        9 => KeyCode::Tab,
        13 | 57414 => KeyCode::Enter,
        27 => KeyCode::Esc,
        127 => KeyCode::Backspace,
        57376..=57387 => KeyCode::F(13 + after(57376) as u8),
        57399..=57413 => KeyCode::Char(b"0123456789./*-+"[after(57399)].into()),
        57415..=57416 => KeyCode::Char(b"=,"[after(57415)].into()),
        57417..=57426 => KEYPAD_MOVES[after(57417)],
        57441..=57443 => KeyCode::Modifier([LeftShift, LeftControl, LeftAlt][after(57441)]),
        57447..=57449 => KeyCode::Modifier([RightShift, RightControl, RightAlt][after(57447)]),
        57344..=63743 => return None,
        _ => KeyCode::Char(char::from_u32(number).filter(|it| !it.is_control())?),
    })
}

/// Each byte is a number plus 32, and a release does not say of which button.
pub fn old_mouse(buttons: u8, column: u8, row: u8) -> Option<Report> {
    let position = Position::new(column.checked_sub(33)?.into(), row.checked_sub(33)?.into());
    let bits = u32::from(buttons.checked_sub(32)?);
    let released = bits & 0b110_0011 == 3;
    mouse(if released { bits - 3 } else { bits }, position, released)
}

fn mouse(bits: u32, position: Position, released: bool) -> Option<Report> {
    const BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
    let button = || BUTTONS[bits as usize & 3];
    let kind = match bits & !0b1_1100 {
        0..=2 if released => MouseEventKind::Up(button()),
        0..=2 => MouseEventKind::Down(button()),
        32..=34 => MouseEventKind::Drag(button()),
        35 => MouseEventKind::Moved,
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        66 => MouseEventKind::ScrollLeft,
        67 => MouseEventKind::ScrollRight,
        _ => return None,
    };
    let Position { x: column, y: row } = position;
    let meanings = [(4, KeyModifiers::SHIFT), (8, KeyModifiers::ALT), (16, KeyModifiers::CONTROL)];
    Some(Report::Event(Event::Mouse(MouseEvent { kind, column, row, modifiers: modifiers(bits, &meanings) })))
}
