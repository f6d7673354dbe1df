//! A list to choose from, which scrolls if it must.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::{Cursor, Nav};
use crate::render::Styles;

/// Room on each side of a row, for the cursor and the scroll marks.
const MARGIN: u16 = 2;
const GAP: u16 = 3;

#[derive(Clone, Debug)]
pub struct Item<T> {
    choice: T,
    label: String,
    value: String,
    dimmed: bool,
}

impl<T> Item<T> {
    pub fn new(choice: T, label: impl Into<String>) -> Self {
        Self { choice, label: label.into(), value: String::new(), dimmed: false }
    }

    /// Shown at the right of the row.
    pub fn value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    /// A dimmed row still takes the cursor, so that its screen can say why it is dimmed.
    pub fn dimmed(self, dimmed: bool) -> Self {
        Self { dimmed, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Menu<T> {
    items: Vec<Item<T>>,
    cursor: Cursor,
}

impl<T> Menu<T> {
    pub fn new(items: impl IntoIterator<Item = Item<T>>) -> Self {
        Self { items: items.into_iter().collect(), cursor: Cursor::default() }
    }

    /// Leaves the cursor on the same row.
    pub fn set_items(&mut self, items: impl IntoIterator<Item = Item<T>>) {
        self.items = items.into_iter().collect();
        self.cursor.keep_within(self.items.len());
    }

    /// Puts the cursor on the first choice that is `wanted`, if any is.
    pub fn select(&mut self, wanted: impl Fn(&T) -> bool) {
        self.cursor.row = self.items.iter().position(|item| wanted(&item.choice)).unwrap_or(self.cursor.row);
    }

    pub fn current(&self) -> Option<&T> {
        self.items.get(self.cursor.row).map(|item| &item.choice)
    }

    /// Moves the cursor, and returns the choice under it on [`Nav::Confirm`].
    pub fn navigate(&mut self, nav: Nav) -> Option<&T> {
        self.cursor.navigate(nav, self.items.len());
        self.current().filter(|_| nav == Nav::Confirm)
    }

    /// The room that shows all of it.
    pub fn size(&self) -> Size {
        let gap = |item: &Item<T>| if item.value.is_empty() { 0 } else { GAP.into() };
        let widest = self.items.iter().map(|item| item.label.width() + gap(item) + item.value.width()).max();
        let cells = |count: usize| u16::try_from(count).unwrap_or(u16::MAX);
        Size::new(cells(widest.unwrap_or(0)).saturating_add(2 * MARGIN), cells(self.items.len()))
    }

    pub fn draw(&mut self, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        if area.height == 0 || area.width <= 2 * MARGIN {
            return;
        }
        for (row, index) in area.rows().zip(self.cursor.scroll(self.items.len(), area.height)) {
            let item = &self.items[index];
            let (label_style, value_style) = match (index == self.cursor.row, item.dimmed) {
                (true, _) => (styles.selected, styles.selected),
                (false, true) => (styles.dim, styles.dim),
                (false, false) => (Style::new(), styles.accent),
            };
            if index == self.cursor.row {
                buffer.set_style(row, styles.selected);
                buffer.set_string(row.x, row.y, styles.symbol("▸", ">"), styles.selected);
            }
            let room = usize::from(row.width - 2 * MARGIN);
            let value_width = item.value.width().min(room - item.label.width().min(room / 2));
            let label_width = room.saturating_sub(value_width + usize::from(value_width > 0));
            buffer.set_stringn(row.x + MARGIN, row.y, &item.label, label_width, label_style);
            buffer.set_stringn(row.right() - MARGIN - value_width as u16, row.y, &item.value, value_width, value_style);
        }
        self.cursor.draw_marks(self.items.len(), styles, Style::new(), Rect { x: area.right() - 1, ..area }, buffer);
    }
}
