//! Screens draw on plain cells, which cannot hold a picture of real pixels. The context keeps those until the frame is done.

use std::cell::RefCell;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::Context;
use crate::platform::terminal::graphics::Drawing;
use crate::platform::terminal::{PackedCell, Surface};

struct PictureSurface<'a> {
    buffer: &'a mut Buffer,
    drawings: &'a RefCell<Vec<Drawing>>,
}

impl Context {
    /// `buffer`, as a surface that shows a picture of any [medium](Self::medium).
    pub fn surface<'a>(&'a self, buffer: &'a mut Buffer) -> impl Surface + 'a {
        PictureSurface { buffer, drawings: &self.drawings }
    }
}

impl Surface for PictureSurface<'_> {
    fn area(&self) -> Rect {
        self.buffer.area
    }

    fn text(&mut self, _area: Rect) -> &mut Buffer {
        self.buffer
    }

    fn put(&mut self, start: Position, packed: &[PackedCell]) {
        self.buffer.put(start, packed);
    }

    fn put_drawing(&mut self, drawing: Drawing) {
        self.drawings.borrow_mut().push(drawing);
    }
}
