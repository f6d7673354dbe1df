//! One line of text being typed.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::render::Styles;

const MOST_BYTES: usize = 4096;

/// A screen that shows one answers true to [`wants_text`](crate::ui::Screen::wants_text).
#[derive(Clone, Debug, Default)]
pub struct TextField {
    text: String,
    /// In bytes, between two graphemes.
    cursor: usize,
}

impl TextField {
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { cursor: text.len(), text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns whether the event was the field's. Enter, Esc, Tab, Up and Down never are.
    pub fn handle(&mut self, event: &Event) -> bool {
        let key = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            Event::Paste(text) => {
                text.replace('\n', " ").chars().for_each(|c| self.insert(c));
                return true;
            }
            _ => return false,
        };
        let (previous, next) = neighbours(&self.text, self.cursor);
        // Windows reports AltGr as Ctrl and Alt.
        let control = key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
        match (key.code, control) {
            (KeyCode::Left, _) => self.cursor = previous,
            (KeyCode::Right, _) => self.cursor = next,
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => self.cursor = 0,
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => self.cursor = self.text.len(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => self.remove(previous, self.cursor),
            (KeyCode::Delete, _) => self.remove(self.cursor, next),
            (KeyCode::Char('u'), true) => self.remove(0, self.cursor),
            (KeyCode::Char(c), false) => self.insert(c),
            _ => return false,
        }
        true
    }

    fn insert(&mut self, c: char) {
        if !c.is_control() && self.text.len() < MOST_BYTES {
            self.text.insert(self.cursor, c);
            self.cursor += c.len_utf8();
        }
    }

    fn remove(&mut self, from: usize, to: usize) {
        self.text.replace_range(from..to, "");
        self.cursor = from;
    }

    /// Draws it on the first row of `area`, scrolled so that the cursor shows.
    pub fn draw(&self, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        let (before, rest) = self.text.split_at(self.cursor);
        let (under, after) = rest.split_at(neighbours(rest, 0).1);
        let starts = before.grapheme_indices(true).rev().map(|(start, _)| start);
        let first = starts.take_while(|&start| before[start..].width() + 2 <= usize::from(area.width)).last();
        let before = &before[first.unwrap_or(before.len())..];
        let cursor = Span::styled(if under.is_empty() { " " } else { under }, styles.selected);
        let line = Line::from(vec![Span::styled(before, styles.accent), cursor, Span::styled(after, styles.accent)]);
        if !area.is_empty() {
            buffer.set_line(area.x, area.y, &line, area.width);
        }
    }
}

/// Where the grapheme before `cursor` starts, and where the one after it ends.
pub fn neighbours(text: &str, cursor: usize) -> (usize, usize) {
    let (before, after) = text.split_at(cursor);
    let length = |grapheme: Option<&str>| grapheme.map_or(0, str::len);
    (cursor - length(before.graphemes(true).next_back()), cursor + length(after.graphemes(true).next()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_a_flag_or_a_family_goes_as_one() {
        for grapheme in ["e\u{301}", "🇬🇷", "👩‍👩‍👧", "कि"] {
            let mut field = TextField::new(grapheme.repeat(4));
            for code in [KeyCode::Backspace, KeyCode::Left, KeyCode::Left, KeyCode::Delete, KeyCode::Char('x')] {
                field.handle(&Event::Key(code.into()));
            }
            assert_eq!(field.text(), format!("{grapheme}x{grapheme}"));
        }
    }

    #[test]
    fn editing_moves_by_whole_characters() {
        let mut field = TextField::new("aéあ");
        for code in [KeyCode::Left, KeyCode::Backspace, KeyCode::Char('ß'), KeyCode::Delete, KeyCode::Delete] {
            assert!(field.handle(&Event::Key(code.into())));
        }
        assert_eq!(field.text(), "aß");
        assert!(!field.handle(&Event::Key(KeyCode::Enter.into())));
    }
}
