//! The keys that work every menu. They cannot be rebound, so no binding can lock a player out.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::platform::keyboard::latin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Confirm,
    Back,
}

impl Nav {
    /// Moves repeat while their key is held. Confirming and going back do not.
    pub fn of(event: &Event) -> Option<Self> {
        let Event::Key(key) = event else { return None };
        if key.kind == KeyEventKind::Release || key.modifiers.contains(KeyModifiers::CONTROL) {
            return None;
        }
        let code = key.code.as_char().map_or(key.code, |c| KeyCode::Char(latin(c).to_ascii_lowercase()));
        Some(match code {
            KeyCode::Up | KeyCode::BackTab | KeyCode::Char('w' | 'k') => Self::Up,
            KeyCode::Down | KeyCode::Tab | KeyCode::Char('s' | 'j') => Self::Down,
            KeyCode::Left | KeyCode::Char('a' | 'h') => Self::Left,
            KeyCode::Right | KeyCode::Char('d' | 'l') => Self::Right,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            _ if key.kind == KeyEventKind::Repeat => return None,
            KeyCode::Enter | KeyCode::Char(' ') => Self::Confirm,
            KeyCode::Esc | KeyCode::Backspace | KeyCode::Char('q') => Self::Back,
            _ => return None,
        })
    }

    /// How many rows it moves down a list that shows `page` at a time.
    pub fn rows(self, page: u16) -> i16 {
        match self {
            Self::Up => -1,
            Self::Down => 1,
            Self::PageUp => -page.cast_signed(),
            Self::PageDown => page.cast_signed(),
            _ => 0,
        }
    }
}

/// The key that has just gone down, if that is what `event` is.
pub fn pressed(event: &Event) -> Option<&KeyEvent> {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Press => Some(key),
        _ => None,
    }
}

/// The choice after `current`, or the one before it.
pub fn cycled<T: Copy + PartialEq>(choices: &[T], current: T, forward: bool) -> T {
    let at = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[(at + if forward { 1 } else { choices.len() - 1 }) % choices.len()]
}
