//! Sends a scrolling picture in few bytes.
//!
//! It keeps a copy of what the terminal shows. For each frame it has the terminal move whatever
//! has only moved ([`motion`]), then paints what is still wrong ([`paint`]). `tests/encoder` checks the
//! result in a terminal emulator.

mod dialect;
mod grid;
mod imprint;
mod motion;
mod paint;
mod pen;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;

pub use dialect::Dialect;
use grid::Grid;
use imprint::{Clusters, Imprint};
use motion::Layers;
use paint::Strokes;
use pen::Pen;

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
const CLEAR: &[u8] = b"\x1b[m\x1b[2J";

/// Turns frames into bytes, for one write each. It expects a terminal in raw mode,
/// with its cursor hidden and line wrap off, and never asks it anything.
pub struct Encoder {
    dialect: Dialect,
    wanted: Grid,
    shown: Grid,
    /// The rows in which `wanted` may differ from `shown`.
    touched: Vec<bool>,
    clusters: Clusters,
    pen: Pen,
    must_clear: bool,
}

impl Encoder {
    pub fn new(size: Size, dialect: Dialect) -> Self {
        let (width, height) = (size.width.into(), size.height.into());
        Self {
            dialect,
            wanted: Grid::blank(width, height),
            shown: Grid::blank(width, height),
            touched: vec![false; height],
            clusters: Clusters::default(),
            pen: Pen::new(width, dialect),
            must_clear: true,
        }
    }

    /// The bytes that make the screen show `frame`: none, if it does already.
    pub fn encode(&mut self, frame: &Buffer) -> Vec<u8> {
        let rows = frame.content.chunks(frame.area.width.max(1).into());
        for (y, cells) in rows.take(self.wanted.height).enumerate() {
            self.read_row(y, cells);
        }
        let (begin, end) = if self.dialect == Dialect::Xterm { (BEGIN_FRAME, END_FRAME) } else { Default::default() };
        self.pen.bytes.extend(begin);
        if std::mem::take(&mut self.must_clear) {
            self.pen.bytes.extend(CLEAR);
        }
        if self.touched.contains(&true) {
            self.encode_changes();
        }
        if self.pen.bytes.len() == begin.len() {
            self.pen.bytes.clear();
        } else {
            self.pen.bytes.extend(end);
        }
        let room = Vec::with_capacity(self.pen.bytes.len().min(4096));
        std::mem::replace(&mut self.pen.bytes, room)
    }

    /// Most of a picture is long runs of one colour, and each is converted only once.
    fn read_row(&mut self, y: usize, cells: &[Cell]) {
        let is_space = |cell: &Cell| cell.modifier.is_empty() && cell.symbol() == " ";
        let mut x = 0;
        while let Some(first) = cells.get(x) {
            let mut imprint = Imprint::of(first, &mut self.clusters);
            let continues = |cell: &&Cell| cell.bg == first.bg && is_space(cell);
            let length = if is_space(first) { 1 + cells[x + 1..].iter().take_while(continues).count() } else { 1 };
            if self.dialect != Dialect::Xterm {
                imprint = self.dialect.fit(imprint);
            }
            self.touched[y] |= self.wanted.fill(y, x..x + length, imprint);
            x += length;
        }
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
                let edits = match self.dialect {
                    Dialect::Vt100 => Vec::new(),
                    _ => layers.edits(wanted.digests(y), shown.digests(y)),
                };
                for (x, cells) in edits {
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
}
