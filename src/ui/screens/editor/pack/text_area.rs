//! A box for writing a story, which wraps at spaces.

use std::ops::Range;

use crossterm::event::{KeyEventKind, KeyModifiers, MouseEventKind};
use ratatui::layout::Position;
use ratatui::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::game::level::Pack;
use crate::support::printable;
use crate::ui::prelude::*;
use crate::ui::widgets::neighbours;

const SIZE: Size = Size::new(60, 12);

pub struct TextArea {
    text: String,
    /// In bytes, between two characters.
    cursor: usize,
    /// As last drawn.
    area: Rect,
    top: usize,
}

impl TextArea {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), cursor: text.len(), area: Rect::from((Position::ORIGIN, SIZE)), top: 0 }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns `false` when the box is to close.
    pub fn handle(&mut self, event: &Event) -> bool {
        let lines = self.lines();
        let (row, column) = self.place(&lines);
        let (previous, next) = neighbours(&self.text, self.cursor);
        match event {
            Event::Paste(text) => {
                let text = text.replace("\r\n", "\n");
                self.insert(&text.split(['\r', '\n']).map(printable).collect::<Vec<_>>().join("\n"));
            }
            Event::Mouse(mouse) if matches!(mouse.kind, MouseEventKind::Down(_)) => {
                if !self.area.contains(Position::new(mouse.column, mouse.row)) {
                    return false;
                }
                self.go_to(
                    &lines,
                    self.top + usize::from(mouse.row - self.area.y),
                    (mouse.column - self.area.x).into(),
                );
            }
            Event::Key(key) if key.kind != KeyEventKind::Release => match key.code {
                KeyCode::Esc => return false,
                KeyCode::Left => self.cursor = previous,
                KeyCode::Right => self.cursor = next,
                KeyCode::Up => self.go_to(&lines, row.saturating_sub(1), column),
                KeyCode::Down => self.go_to(&lines, row + 1, column),
                KeyCode::Home => self.go_to(&lines, row, 0),
                KeyCode::End => self.go_to(&lines, row, usize::MAX),
                KeyCode::Backspace => self.remove(previous..self.cursor),
                KeyCode::Char('h') if key.modifiers == KeyModifiers::CONTROL => self.remove(previous..self.cursor),
                KeyCode::Delete => self.remove(self.cursor..next),
                KeyCode::Enter => self.insert("\n"),
                KeyCode::Char(c) if key.modifiers != KeyModifiers::CONTROL => self.insert(&printable(&c.to_string())),
                _ => {}
            },
            _ => {}
        }
        true
    }

    fn room(&self) -> usize {
        Pack::LONGEST_STORY.saturating_sub(self.text.chars().count())
    }

    fn insert(&mut self, text: &str) {
        let text: String = text.chars().take(self.room()).collect();
        self.text.insert_str(self.cursor, &text);
        self.cursor += text.len();
    }

    fn remove(&mut self, range: Range<usize>) {
        self.cursor = range.start;
        self.text.replace_range(range, "");
    }

    /// Each line as it shows, with the space or line end that it breaks at.
    fn lines(&self) -> Vec<Range<usize>> {
        let (mut lines, mut start, mut width) = (Vec::new(), 0, 0);
        for (at, c) in self.text.char_indices() {
            let cells = c.width().unwrap_or(0);
            if width + cells >= usize::from(self.area.width) && at > start {
                let end = self.text[start..at].rfind(' ').map_or(at, |space| start + space + 1);
                lines.push(start..end);
                (start, width) = (end, self.text[end..at].width());
            }
            width += cells;
            if c == '\n' {
                lines.push(start..at + 1);
                (start, width) = (at + 1, 0);
            }
        }
        lines.push(start..self.text.len());
        lines
    }

    /// The cursor's row and column.
    fn place(&self, lines: &[Range<usize>]) -> (usize, usize) {
        let row = lines.iter().rposition(|line| line.start <= self.cursor).unwrap_or(0);
        (row, self.text[lines[row].start..self.cursor].width())
    }

    fn go_to(&mut self, lines: &[Range<usize>], row: usize, column: usize) {
        let line = lines[row.min(lines.len() - 1)].clone();
        let starts = self.text[line.clone()].char_indices().map(|(at, _)| line.start + at);
        let stops = starts.chain((row + 1 >= lines.len()).then_some(line.end));
        self.cursor = stops.take_while(|&at| self.text[line.start..at].width() <= column).last().unwrap_or(line.start);
    }

    pub fn draw(&mut self, title: &str, styles: &Styles, buffer: &mut Buffer) {
        let hint = if self.room() == 0 { ("Full:", "the story is at its limit") } else { ("Enter", "new line") };
        self.area = Dialog::new(title, styles).body(SIZE).hints(&[hint, ("Esc", "done")]).draw(buffer.area, buffer);
        let lines = self.lines();
        let (row, column) = self.place(&lines);
        self.top = self.top.min(row).max((row + 1).saturating_sub(self.area.height.into()));
        for (area, line) in self.area.rows().zip(&lines[self.top..]) {
            buffer.set_stringn(area.x, area.y, self.text[line.clone()].trim_end(), area.width.into(), Style::new());
        }
        let cursor = Rect::new(self.area.x + column as u16, self.area.y + (row - self.top) as u16, 1, 1);
        buffer.set_style(cursor, styles.selected);
    }
}
