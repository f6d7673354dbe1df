//! A ratatui backend that sends a scrolling picture in few bytes.
//!
//! It keeps a copy of what the terminal shows. For each frame it has the terminal move whatever
//! has only moved ([`motion`]), then paints what is still wrong ([`paint`]). `tests/encoder.rs` checks the
//! result in a terminal emulator.

mod grid;
mod look;
mod motion;
mod paint;
mod pen;

use std::convert::Infallible;

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Size};

use grid::Grid;
use look::{Clusters, Look};
use motion::Layers;
use paint::Strokes;
use pen::Pen;

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
const CLEAR: &[u8] = b"\x1b[m\x1b[2J";

/// Turns frames into bytes, for one write each. It expects a terminal in raw mode,
/// with its cursor hidden and line wrap off, and never asks it anything.
pub struct Encoder {
    size: Size,
    wanted: Grid,
    shown: Grid,
    /// The rows in which `wanted` may differ from `shown`.
    touched: Vec<bool>,
    clusters: Clusters,
    pen: Pen,
    must_clear: bool,
    cursor: Position,
    cursor_wanted: bool,
    cursor_shown: bool,
}

impl Encoder {
    pub fn new(size: Size) -> Self {
        let (width, height) = (size.width.into(), size.height.into());
        Self {
            size,
            wanted: Grid::blank(width, height),
            shown: Grid::blank(width, height),
            touched: vec![false; height],
            clusters: Clusters::default(),
            pen: Pen::new(width),
            must_clear: true,
            cursor: Position::ORIGIN,
            cursor_wanted: false,
            cursor_shown: false,
        }
    }

    /// The bytes that make the screen show `frame`. This is quicker than a ratatui `Terminal`, whose
    /// own comparison of frames the encoder has no use for.
    pub fn encode(&mut self, frame: &Buffer) -> Vec<u8> {
        let rows = frame.content.chunks(frame.area.width.max(1).into());
        for (y, cells) in rows.take(self.wanted.height).enumerate() {
            self.touched[y] |= self.wanted.set_row(y, cells.iter().map(|cell| Look::of(cell, &mut self.clusters)));
        }
        let Ok(()) = self.flush();
        self.take_bytes()
    }

    /// The frames flushed since the last call: nothing, if the picture has not changed.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        let room = Vec::with_capacity(self.pen.bytes.len().min(4096));
        std::mem::replace(&mut self.pen.bytes, room)
    }

    fn encode_changes(&mut self) {
        let mut layers = Layers::find(&self.wanted, &self.shown);
        if let Some((rows, lines)) = layers.find_scroll(&self.wanted, &self.shown) {
            self.pen.scroll(rows.clone(), lines);
            self.shown.scroll(rows.clone(), lines);
            self.touched[rows].fill(true);
            layers = Layers::find(&self.wanted, &self.shown);
        }
        let mut strokes = Strokes::default();
        for y in 0..self.wanted.height {
            if !std::mem::take(&mut self.touched[y]) {
                continue;
            }
            let (wanted, shown, pen) = (&self.wanted, &mut self.shown, &mut self.pen);
            if !self.clusters.is_empty() && (wanted.has_clusters(y) || shown.has_clusters(y)) {
                paint::paint_row_with_clusters(y, wanted.row(y), shown.row(y), &self.clusters, pen);
            } else {
                for (x, cells) in layers.edits(wanted.digests(y), shown.digests(y)) {
                    // Alacritty erases too much when asked to delete past the end of the row.
                    if x + cells.unsigned_abs() >= wanted.width {
                        continue;
                    }
                    pen.move_to(x, y);
                    pen.shift(cells);
                    shown.shift(x, y, cells);
                }
                strokes.add_row(y, wanted.row(y), shown.row(y));
            }
            shown.copy_row_from(wanted, y);
        }
        strokes.paint(&self.wanted, &mut self.pen);
    }

    fn encode_cursor(&mut self) {
        if self.cursor_wanted {
            self.pen.move_to(self.cursor.x.into(), self.cursor.y.into());
        }
        if self.cursor_wanted != self.cursor_shown {
            self.cursor_shown = self.cursor_wanted;
            let mode = if self.cursor_shown { b"\x1b[?25h" } else { b"\x1b[?25l" };
            self.pen.bytes.extend(mode);
        }
    }
}

impl Backend for Encoder {
    type Error = Infallible;

    fn draw<'a, I>(&mut self, content: I) -> Result<(), Infallible>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        content.for_each(|(x, y, cell)| {
            if x < self.size.width && y < self.size.height {
                let look = Look::of(cell, &mut self.clusters);
                self.wanted.set(x.into(), y.into(), look);
                self.touched[usize::from(y)] = true;
                // ratatui takes the cells behind a wide symbol for blank, and never reports them.
                let hidden = usize::from(x) + 1..usize::from(x) + self.clusters.width(look.glyph);
                for x in hidden.take_while(|&x| x < usize::from(self.size.width)) {
                    self.wanted.set(x, y.into(), Look::BLANK);
                }
            }
        });
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        let start = self.pen.bytes.len();
        self.pen.bytes.extend(BEGIN_FRAME);
        if std::mem::take(&mut self.must_clear) {
            self.pen.bytes.extend(CLEAR);
        }
        if self.touched.contains(&true) {
            self.encode_changes();
        }
        self.encode_cursor();
        if self.pen.bytes.len() == start + BEGIN_FRAME.len() {
            self.pen.bytes.truncate(start);
        } else {
            self.pen.bytes.extend(END_FRAME);
        }
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Infallible> {
        self.clear_region(ClearType::All)
    }

    fn clear_region(&mut self, region: ClearType) -> Result<(), Infallible> {
        let (width, cells) = (self.wanted.width, self.wanted.width * self.wanted.height);
        let line = usize::from(self.cursor.y) * width;
        let cursor = line + usize::from(self.cursor.x);
        let span = match region {
            ClearType::All => {
                let mut fresh = Self::new(self.size);
                (fresh.pen.bytes, fresh.cursor_shown) = (self.take_bytes(), self.cursor_shown);
                *self = fresh;
                return Ok(());
            }
            ClearType::AfterCursor => cursor..cells,
            ClearType::BeforeCursor => 0..cursor + 1,
            ClearType::CurrentLine => line..line + width,
            ClearType::UntilNewLine => cursor..line + width,
        };
        for index in span.start..span.end.min(cells) {
            self.wanted.set(index % width, index / width, Look::BLANK);
            self.touched[index / width] = true;
        }
        Ok(())
    }

    fn hide_cursor(&mut self) -> Result<(), Infallible> {
        self.cursor_wanted = false;
        Ok(())
    }

    fn show_cursor(&mut self) -> Result<(), Infallible> {
        self.cursor_wanted = true;
        Ok(())
    }

    fn get_cursor_position(&mut self) -> Result<Position, Infallible> {
        Ok(self.cursor)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> Result<(), Infallible> {
        let Position { x, y } = position.into();
        self.cursor.x = x.min(self.size.width.saturating_sub(1));
        self.cursor.y = y.min(self.size.height.saturating_sub(1));
        Ok(())
    }

    fn size(&self) -> Result<Size, Infallible> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> Result<WindowSize, Infallible> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }
}
