//! What a frame is drawn on.
//!
//! Words and widgets need ratatui's cells, which are slow to write and to read back. A picture has no use for them,
//! so its rows are kept as the encoder wants them until something is written over one.

use std::ops::Range;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use smallvec::SmallVec;

use super::Dialect;
use super::buffer_pool::{BufferPool, Pooled};
use super::grid::Grid;
use super::packed_cell::{Clusters, PackedCell};

/// A [`FrameBuffer`], or a plain [`Buffer`] where speed does not matter.
pub trait Surface {
    fn area(&self) -> Rect;

    /// The cells to write text in. Only the rows that `area` reaches into may be used.
    fn text(&mut self, area: Rect) -> &mut Buffer;

    /// Lays down part of a row of a picture, as far as it fits.
    fn put(&mut self, start: Position, packed_cells: &[PackedCell]);

    /// Lays down a few words of ASCII, as far as they fit in `place`, and spares their row from becoming cells.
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

    fn put(&mut self, start: Position, packed_cells: &[PackedCell]) {
        let shown = Rect::new(start.x, start.y, packed_cells.len() as u16, 1).intersection(self.area);
        if !shown.is_empty() {
            let first = self.index_of(shown.x, shown.y);
            let cells = &mut self.content[first..first + usize::from(shown.width)];
            write(cells, &packed_cells[usize::from(shown.x - start.x)..]);
        }
    }
}

fn write(cells: &mut [Cell], packed_cells: &[PackedCell]) {
    cells.iter_mut().zip(packed_cells).for_each(|(cell, packed_cell)| packed_cell.write(cell));
}

/// Where a row's contents are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Blank,
    Imprints,
    Cells,
}

#[derive(Default)]
pub struct FrameBuffer {
    rows: Vec<Row>,
    packed_cells: Grid,
    cells: Buffer,
}

impl FrameBuffer {
    pub fn blank(size: Size) -> Pooled<Self> {
        static STOCK: BufferPool<FrameBuffer> = BufferPool::empty();
        let mut frame_buffer = STOCK.lend();
        frame_buffer.cells.resize(size.into());
        frame_buffer.packed_cells.resize(size.width.into(), size.height.into());
        frame_buffer.rows.clear();
        frame_buffer.rows.resize(size.height.into(), Row::Blank);
        frame_buffer
    }

    /// All of it, as near as a terminal of that `dialect` can show it.
    pub(super) fn finish(&mut self, dialect: Dialect, clusters: &mut Clusters) -> &Grid {
        for (y, row) in self.rows.iter().enumerate() {
            let span = self.span(y);
            match row {
                Row::Imprints if dialect == Dialect::Xterm => {}
                Row::Imprints => self.packed_cells.change_row(y, |_, packed_cell| dialect.fit(packed_cell)),
                Row::Blank => self.packed_cells.change_row(y, |_, _| PackedCell::BLANK),
                Row::Cells => {
                    let cells = &self.cells.content[span];
                    self.packed_cells.change_row(y, |x, _| dialect.fit(PackedCell::of(&cells[x], clusters)));
                }
            }
        }
        &self.packed_cells
    }

    fn span(&self, y: usize) -> Range<usize> {
        y * self.packed_cells.width..(y + 1) * self.packed_cells.width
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
                Row::Imprints => write(&mut self.cells.content[span], self.packed_cells.row(y)),
                Row::Cells => {}
            }
        }
        &mut self.cells
    }

    fn put(&mut self, start: Position, packed_cells: &[PackedCell]) {
        let (x, y, width) = (usize::from(start.x), usize::from(start.y), self.packed_cells.width);
        match self.rows.get_mut(y) {
            Some(row) if x + packed_cells.len() <= width && (*row == Row::Imprints || packed_cells.len() == width) => {
                *row = Row::Imprints;
                self.packed_cells.put(x, y, packed_cells);
            }
            _ => self.text(Rect::new(0, start.y, 1, 1)).put(start, packed_cells),
        }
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
