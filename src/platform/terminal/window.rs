//! The player's window: its encoder, at a size that is safe to allocate.

use ratatui::layout::Size;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::graphics::Graphics;
use super::{Application, Dialect, Encoder, FrameBuffer, Surface};

/// What a window that reports no size is taken to be.
const DEFAULT_SIZE: Size = Size::new(80, 24);
const NOTICE_SIZE: Size = Size::new(40, 4);

pub struct Window {
    encoder: Encoder,
    drawn: Size,
    size: Size,
    limit: Size,
    blank: bool,
}

impl Window {
    pub fn new(reported: Size, limit: Size, dialect: Dialect) -> Self {
        let size = if reported.area() == 0 { DEFAULT_SIZE } else { reported };
        let drawn = if exceeds(size, limit) { NOTICE_SIZE } else { size };
        Self { encoder: Encoder::new(drawn, dialect), drawn, size, limit, blank: true }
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

    pub fn graphics(&self) -> &Graphics {
        self.encoder.graphics()
    }

    /// The bytes that bring the screen up to date.
    pub fn draw(&mut self, application: &mut impl Application) -> Vec<u8> {
        self.blank = false;
        let frame = &mut *FrameBuffer::blank(self.drawn);
        if self.is_too_large() {
            let Size { width, height } = self.limit;
            let notice = format!("This window is too large. Make it {width} x {height} or smaller.");
            Paragraph::new(notice).wrap(Wrap { trim: true }).render(frame.area(), frame.buffer());
        } else {
            application.draw(frame);
        }
        self.encoder.encode(frame)
    }
}

fn exceeds(size: Size, limit: Size) -> bool {
    size.width > limit.width || size.height > limit.height
}
