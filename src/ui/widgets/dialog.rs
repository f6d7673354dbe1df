//! A bordered panel in the middle of the window, and a bar along its bottom.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

use super::Menu;
use crate::platform::terminal::Surface;
use crate::render::{Styles, wrapped_height};

/// Longer lines are hard to read.
const WIDEST_TEXT: u16 = 64;
const TALLEST_BAR: u16 = 6;

/// From the top: a title, wrapped text, room for a body such as a menu, and key hints.
pub struct Dialog<'a> {
    styles: &'a Styles,
    title: &'a str,
    text: Text<'a>,
    body: Size,
    hints: Line<'a>,
    scroll: Option<&'a mut u16>,
}

impl<'a> Dialog<'a> {
    pub fn new(title: &'a str, styles: &'a Styles) -> Self {
        Self { styles, title, text: Text::default(), body: Size::ZERO, hints: Line::default(), scroll: None }
    }

    pub fn text(self, text: impl Into<Text<'a>>) -> Self {
        Self { text: text.into(), ..self }
    }

    pub fn body(self, body: Size) -> Self {
        Self { body, ..self }
    }

    /// Pairs of a key and what it does. Those that do not fit are left out, last first.
    pub fn hints(self, pairs: &[(&str, &str)]) -> Self {
        Self { hints: hints(pairs, self.styles), ..self }
    }

    /// Shows the text from row `top`, which drawing keeps within range.
    pub fn scrolled(self, top: &'a mut u16) -> Self {
        Self { scroll: Some(top), ..self }
    }

    /// Draws it with `menu` for its body.
    pub fn draw_menu<T>(self, menu: &mut Menu<T>, area: Rect, buffer: &mut Buffer) {
        let styles = self.styles;
        menu.draw(styles, self.body(menu.size()).draw(area, buffer), buffer);
    }

    /// Draws it in the middle of `area`, and returns as much of the body's room as there is.
    pub fn draw(mut self, area: Rect, buffer: &mut Buffer) -> Rect {
        let area = area.intersection(buffer.area);
        while self.hints.width() + 2 > usize::from(area.width) && !self.hints.spans.is_empty() {
            self.hints.spans.truncate(self.hints.spans.len().saturating_sub(2));
        }
        let cells = |count: usize| u16::try_from(count).unwrap_or(u16::MAX);
        let title = Line::from(if self.title.is_empty() { String::new() } else { format!(" {} ", self.title) });
        let margin = if area.width >= 60 { 3 } else { 2 };
        let edge = cells(title.width().max(self.hints.width())).saturating_sub(2);
        let width = cells(self.text.width()).min(WIDEST_TEXT).max(self.body.width).max(edge);
        let width = width.min(area.width.saturating_sub(2 * margin));

        let has_text = !self.text.lines.is_empty();
        // Wrapping leaves no two rows together less than half full.
        let most_rows = self.text.iter().map(|line| 1 + 2 * line.width() / usize::from(width.max(1))).sum();
        let text = Paragraph::new(self.text).wrap(Wrap { trim: false });
        let text_height = wrapped_height(&text, Size::new(width, cells(most_rows)));
        let gap = u16::from(has_text && self.body.height > 0);
        let height = text_height.saturating_add(gap).saturating_add(self.body.height);
        let padding = u16::from(height.saturating_add(4) <= area.height);
        let height = height.min(area.height.saturating_sub(2));

        let frame = area.centered(Constraint::Length(width + 2 * margin), Constraint::Length(height + 2 + 2 * padding));
        Clear.render(frame, buffer);
        let block = self.styles.block().title_top(title.centered()).title_bottom(self.hints.centered());
        block.render(frame, buffer);

        // Short of room, the text gives way to the first few rows of the body.
        let inner = Rect::new(frame.x + margin, frame.y + 1 + padding, width, height).intersection(frame);
        let above = (text_height.saturating_add(gap)).min(inner.height.saturating_sub(self.body.height.min(4)));
        let mut top = 0;
        if let Some(scroll) = self.scroll {
            let last = text_height.saturating_sub(above);
            top = last.min(*scroll);
            *scroll = top;
            for (shown, y, mark) in [(top > 0, inner.y, ("↑", "^")), (top < last, inner.bottom() - 1, ("↓", "v"))] {
                if shown {
                    buffer.set_string(inner.right(), y, self.styles.symbol(mark.0, mark.1), self.styles.accent);
                }
            }
        }
        text.scroll((top, 0)).render(Rect { height: above, ..inner }, buffer);
        Rect { y: inner.y + above, height: inner.height - above, ..inner }
    }
}

/// Draws a frame that fills the window up to `largest`, and returns the room inside it.
pub fn draw_frame(title: &str, keys: &[(&str, &str)], largest: Size, styles: &Styles, buffer: &mut Buffer) -> Rect {
    let frame = buffer.area.centered(Constraint::Max(largest.width), Constraint::Max(largest.height));
    let title = Line::from(format!(" {title} ")).centered();
    Clear.render(frame, buffer);
    styles.block().title_top(title).title_bottom(hints(keys, styles).centered()).render(frame, buffer);
    frame.inner(Margin::new(2, 1))
}

/// Pairs of a key and what it does, as one line of two spans a pair.
pub fn hints(pairs: &[(&str, &str)], styles: &Styles) -> Line<'static> {
    let spans = |&(key, what): &(&str, &str)| {
        [Span::styled(format!(" {key} "), styles.accent), Span::styled(format!("{what} "), styles.dim)]
    };
    let plain = Style::new().not_bold();
    Line::from_iter(pairs.iter().flat_map(spans)).style(plain)
}

/// Draws `text` across the bottom of `area`, wrapped and centred.
pub fn draw_bar<'a>(text: impl Into<Text<'a>>, styles: &Styles, area: Rect, surface: &mut dyn Surface) {
    let paragraph = Paragraph::new(text).centered().wrap(Wrap { trim: true }).style(styles.panel);
    let height = wrapped_height(&paragraph, Size::new(area.width, area.height.min(TALLEST_BAR)));
    let bar = Rect { y: area.bottom() - height, height, ..area };
    let buffer = surface.text(bar);
    Clear.render(bar, buffer);
    paragraph.render(bar, buffer);
}
