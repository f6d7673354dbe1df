//! One line of text under a game.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use crate::platform::terminal::Surface;
use crate::render::Styles;

/// The bottom row, where a scrolling picture does not have to send it again.
pub fn strip_of(area: Rect) -> Rect {
    Rect { y: area.bottom() - 1, height: 1, ..area }
}

pub fn draw_strip(line: Line, styles: &Styles, surface: &mut dyn Surface) {
    let row = strip_of(surface.area());
    let buffer = surface.text(row);
    Clear.render(row, buffer);
    line.style(styles.panel).render(row, buffer);
}
