//! The player's window: a ratatui terminal over the encoder, at a size that is safe to allocate.

use ratatui::Terminal;
use ratatui::layout::Size;
use ratatui::widgets::{Paragraph, Wrap};

use super::{Application, Encoder};

/// What a window that reports no size is taken to be.
const USUAL: Size = Size::new(80, 24);
const NOTICE: Size = Size::new(40, 4);

pub struct Window {
    terminal: Terminal<Encoder>,
    size: Size,
    limit: Size,
    blank: bool,
}

impl Window {
    pub fn new(reported: Size, limit: Size) -> Self {
        let size = if reported.area() == 0 { USUAL } else { reported };
        let drawn = if exceeds(size, limit) { NOTICE } else { size };
        let Ok(terminal) = Terminal::new(Encoder::new(drawn));
        Self { terminal, size, limit, blank: true }
    }

    /// The size to lay the application out for.
    pub fn size(&self) -> Size {
        let Size { width, height } = self.size;
        Size::new(width.min(self.limit.width), height.min(self.limit.height))
    }

    pub fn is_too_large(&self) -> bool {
        exceeds(self.size, self.limit)
    }

    /// Whether the next frame starts from an empty screen.
    pub fn is_blank(&self) -> bool {
        self.blank
    }

    /// The bytes that bring the screen up to date.
    pub fn draw(&mut self, application: &mut impl Application) -> Vec<u8> {
        let notice = self.is_too_large().then(|| {
            let Size { width, height } = self.limit;
            format!("This window is too large. Make it {width} x {height} or smaller.")
        });
        let Ok(_) = self.terminal.draw(|frame| match notice {
            Some(notice) => {
                let notice = Paragraph::new(notice).wrap(Wrap { trim: true });
                frame.render_widget(notice, frame.area());
            }
            None => application.draw(frame.buffer_mut()),
        });
        self.blank = false;
        self.terminal.backend_mut().take_bytes()
    }
}

fn exceeds(size: Size, limit: Size) -> bool {
    size.width > limit.width || size.height > limit.height
}
