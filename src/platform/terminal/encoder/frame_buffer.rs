//! What a frame is drawn on.
//!
//! Text and widgets need ratatui's cells, which are slow to write and to read back. So a picture's rows are kept as
//! [`PackedCell`]s, and a row is unpacked only when text is written over it.

use std::ops::Range;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use smallvec::SmallVec;

use super::buffer_pool::{BufferPool, Pooled};
use super::grid::Grid;
use super::packed_cell::{Clusters, PackedCell};
use super::{Dialect, Drawing};

/// A [`FrameBuffer`], or a plain [`Buffer`] where speed does not matter.
pub trait Surface {
    fn area(&self) -> Rect;

    /// The cells to write text in. Only the rows that `area` reaches into may be used.
    fn text(&mut self, area: Rect) -> &mut Buffer;

    /// Draws part of a row of a picture, as far as it fits.
    fn put(&mut self, start: Position, packed: &[PackedCell]);

    /// Lays a picture of real pixels under the cells, and over those before it. A plain buffer cannot show one.
    fn put_drawing(&mut self, drawing: Drawing);

    /// Draws ASCII text, as far as it fits in `place`, without unpacking its row.
    fn put_ascii(&mut self, place: Rect, text: &str, style: Style) {
        let letters = text.bytes().take(place.width.into()).map(|letter| PackedCell::letter(letter, style));
        self.put(place.as_position(), &SmallVec::<[PackedCell; 16]>::from_iter(letters));
    }

    /// All the cells.
    fn buffer(&mut self) -> &mut Buffer {
        self.text(self.area())
    }
}

impl Surface for Buffer {
    fn area(&self) -> Rect {
        self.area
    }

    fn text(&mut self, _area: Rect) -> &mut Buffer {
        self
    }

    fn put(&mut self, start: Position, packed: &[PackedCell]) {
        let shown = Rect::new(start.x, start.y, packed.len() as u16, 1).intersection(self.area);
        if !shown.is_empty() {
            let first = self.index_of(shown.x, shown.y);
            let cells = &mut self.content[first..first + usize::from(shown.width)];
            write(cells, &packed[usize::from(shown.x - start.x)..]);
        }
    }

    fn put_drawing(&mut self, _drawing: Drawing) {}
}

fn write(cells: &mut [Cell], packed: &[PackedCell]) {
    cells.iter_mut().zip(packed).for_each(|(cell, packed)| packed.write(cell));
}

/// Where a row's contents are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Blank,
    Packed,
    Cells,
}

#[derive(Default)]
pub struct FrameBuffer {
    rows: Vec<Row>,
    packed: Grid,
    cells: Buffer,
    drawings: Vec<Drawing>,
}

impl FrameBuffer {
    pub fn blank(size: Size) -> Pooled<Self> {
        static POOL: BufferPool<FrameBuffer> = BufferPool::empty();
        let mut frame_buffer = POOL.lend();
        frame_buffer.cells.resize(size.into());
        frame_buffer.packed.resize(size.width.into(), size.height.into());
        frame_buffer.drawings.clear();
        frame_buffer.rows.clear();
        frame_buffer.rows.resize(size.height.into(), Row::Blank);
        frame_buffer
    }

    /// The whole frame, packed, as near as a terminal of that `dialect` can show it.
    pub(super) fn finish(&mut self, dialect: Dialect, clusters: &mut Clusters) -> (&Grid, &[Drawing]) {
        for (y, row) in self.rows.iter().enumerate() {
            let span = self.span(y);
            match row {
                Row::Packed if dialect == Dialect::Xterm => {}
                Row::Packed => self.packed.change_row(y, |_, packed| dialect.fit(packed)),
                Row::Blank => self.packed.change_row(y, |_, _| PackedCell::BLANK),
                Row::Cells => {
                    let cells = &self.cells.content[span];
                    self.packed.change_row(y, |x, _| dialect.fit(PackedCell::of(&cells[x], clusters)));
                }
            }
        }
        (&self.packed, &self.drawings)
    }

    fn span(&self, y: usize) -> Range<usize> {
        y * self.packed.width..(y + 1) * self.packed.width
    }
}

impl Surface for FrameBuffer {
    fn area(&self) -> Rect {
        self.cells.area
    }

    fn text(&mut self, area: Rect) -> &mut Buffer {
        for y in usize::from(area.top())..self.rows.len().min(area.bottom().into()) {
            let span = self.span(y);
            match std::mem::replace(&mut self.rows[y], Row::Cells) {
                Row::Blank => self.cells.content[span].iter_mut().for_each(Cell::reset),
                Row::Packed => write(&mut self.cells.content[span], self.packed.row(y)),
                Row::Cells => {}
            }
        }
        &mut self.cells
    }

    fn put(&mut self, start: Position, packed: &[PackedCell]) {
        let (x, y, width) = (usize::from(start.x), usize::from(start.y), self.packed.width);
        match self.rows.get_mut(y) {
            Some(row) if x + packed.len() <= width && (*row == Row::Packed || packed.len() == width) => {
                *row = Row::Packed;
                self.packed.put(x, y, packed);
            }
            _ => self.text(Rect::new(0, start.y, 1, 1)).put(start, packed),
        }
    }

    fn put_drawing(&mut self, drawing: Drawing) {
        self.drawings.push(drawing);
    }
}

#[cfg(test)]
mod tests {
    use ratatui::style::{Color, Style};

    use super::*;

    #[test]
    fn it_ends_up_as_a_buffer_would_whatever_was_on_it_before() {
        let (red, blue) = (Color::Red.into(), Color::Rgb(0, 0, 200).into());
        let picture = [
            PackedCell::solid(red),
            PackedCell::pixels(red, blue),
            PackedCell::block('▚', blue, red),
            PackedCell::BLANK,
        ];
        let draw = |surface: &mut dyn Surface| {
            for (x, y) in [(0, 0), (0, 1), (1, 2), (0, 9)] {
                surface.put(Position::new(x, y), &picture);
            }
            surface.put(Position::new(0, 0), &[PackedCell::letter(b'a', Style::new().italic())]);
            surface.text(Rect::new(1, 1, 2, 1)).set_string(1, 1, "hi", Style::new().bold());
            surface.buffer().clone()
        };
        FrameBuffer::blank(Size::new(5, 3)).buffer().content.fill(Cell::new("x"));
        let drawn = draw(&mut *FrameBuffer::blank(Size::new(4, 4)));
        assert_eq!(drawn, draw(&mut Buffer::empty(drawn.area)));
        assert_eq!(String::from_iter(drawn.content.iter().map(Cell::symbol)), "a▀▚  hi   ▀▚    ");
    }
}
