//! The chosen row of a list, and how far the list has scrolled to show it.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Nav;
use crate::render::Styles;

#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub row: usize,
    /// As last drawn: the first row in view, and how many there was room for.
    top: usize,
    page: u16,
}

impl Default for Cursor {
    fn default() -> Self {
        Self::at(0)
    }
}

impl Cursor {
    pub fn at(row: usize) -> Self {
        Self { row, top: 0, page: 10 }
    }

    pub fn keep_within(&mut self, rows: usize) {
        self.row = self.row.min(rows.saturating_sub(1));
    }

    /// Up and down go round the ends of the list. A page stops at them.
    pub fn navigate(&mut self, nav: Nav, rows: usize) {
        let last = rows.saturating_sub(1);
        self.row = match nav {
            Nav::Up if self.row == 0 => last,
            Nav::Down if self.row == last => 0,
            _ => self.row.saturating_add_signed(nav.rows(self.page).into()).min(last),
        };
    }

    /// Scrolls as little as will bring it into view, and gives the rows that then show.
    pub fn scroll(&mut self, rows: usize, page: u16) -> Range<usize> {
        self.page = page;
        let page = usize::from(page);
        self.top = self.top.min(rows.saturating_sub(page)).min(self.row).max((self.row + 1).saturating_sub(page));
        self.top..rows.min(self.top + page)
    }

    /// Points, from the ends of `column`, to the rows that are out of view.
    pub fn draw_marks(&self, rows: usize, styles: &Styles, style: Style, column: Rect, buffer: &mut Buffer) {
        if self.top > 0 {
            buffer.set_string(column.x, column.y, styles.symbol("↑", "^"), style);
        }
        if self.top + usize::from(self.page) < rows {
            buffer.set_string(column.x, column.bottom() - 1, styles.symbol("↓", "v"), style);
        }
    }
}
