//! Sends a scrolling picture in few bytes.
//!
//! It keeps a copy of what the terminal shows. For each frame it has the terminal move whatever
//! has only moved ([`motion`]), then paints what is still wrong ([`paint`]).
//! `tests/encoder` checks the result in a terminal emulator.

mod buffer_pool;
mod dialect;
mod frame_buffer;
mod grid;
mod motion;
mod packed_cell;
mod paint;
mod paper;
mod pen;
mod shift_planner;

use ratatui::layout::Size;

pub use buffer_pool::{BufferPool, Pooled};
pub use dialect::Dialect;
pub use frame_buffer::{FrameBuffer, Surface};
use grid::Grid;
use motion::Layers;
use packed_cell::Clusters;
pub use packed_cell::{Ink, PackedCell};
use paint::Strokes;
use pen::Pen;
use shift_planner::ShiftPlanner;

use super::graphics::{Drawing, Graphics, PixelRect, Rgba};

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
const CLEAR: &[u8] = b"\x1b[2J";

/// Turns frames into bytes, for one write each. It expects a terminal in raw mode,
/// with its cursor hidden and line wrap off, and never asks it anything.
pub struct Encoder {
    dialect: Dialect,
    shown: Grid,
    clusters: Clusters,
    pen: Pen,
    must_clear: bool,
    graphics: Graphics,
}

impl Encoder {
    pub fn new(size: Size, dialect: Dialect) -> Self {
        let (width, height) = (size.width.into(), size.height.into());
        Self {
            dialect,
            shown: Grid::blank(width, height),
            clusters: Clusters::default(),
            pen: Pen::new(width, dialect),
            must_clear: true,
            graphics: Graphics::default(),
        }
    }

    /// For a terminal that may be larger than the picture. It shifts no row, and counts on no edge to stop the cursor.
    pub fn for_any_size(mut self) -> Self {
        self.pen.fills_terminal = false;
        self
    }

    pub fn graphics(&self) -> &Graphics {
        &self.graphics
    }

    /// The bytes that make the screen show `frame_buffer`, which is of the screen's size: none, if it does already.
    pub fn encode(&mut self, frame_buffer: &mut FrameBuffer) -> Vec<u8> {
        let (wanted, drawings) = frame_buffer.finish(self.dialect, &mut self.clusters);
        let (begin, end) = if self.dialect == Dialect::Xterm { (BEGIN_FRAME, END_FRAME) } else { Default::default() };
        static BYTES: BufferPool<Vec<u8>> = BufferPool::empty();
        let mut bytes = BYTES.lend_empty();
        self.pen.bytes = std::mem::take(&mut bytes);
        self.pen.bytes.extend(begin);
        self.encode_changes(wanted);
        self.encode_drawings(wanted, drawings);
        let frame = if self.pen.bytes.len() == begin.len() { Vec::new() } else { [&self.pen.bytes, end].concat() };
        *bytes = std::mem::take(&mut self.pen.bytes);
        frame
    }

    fn encode_drawings(&mut self, cells: &Grid, drawings: &[Drawing]) {
        let (size, before) = (Size::new(cells.width as u16, cells.height as u16), self.pen.bytes.len());
        self.graphics.encode(drawings, &paper::under_text(cells, drawings), size, &mut self.pen.bytes);
        if self.pen.bytes.len() > before {
            self.pen.forget_cursor();
        }
    }

    fn encode_changes(&mut self, wanted: &Grid) {
        let Self { dialect, shown, clusters, pen, must_clear, graphics } = self;
        if std::mem::take(must_clear) {
            pen.reset_style();
            pen.bytes.extend(CLEAR);
        }
        let mut layers = Layers::find(wanted, shown);
        if layers.is_still() && PackedCell::are_equal(wanted.cells(), shown.cells()) {
            return;
        }
        // Images would scroll with the text.
        if !graphics.is_showing()
            && let Some((rows, lines)) = layers.find_scroll(wanted, shown)
        {
            pen.scroll(rows.clone(), lines);
            shown.scroll(rows, lines);
            layers = Layers::find(wanted, shown);
        }
        let (mut strokes, mut shift_planner) = (Strokes::none(), ShiftPlanner::lend());
        for y in 0..wanted.height {
            if !clusters.is_empty() && (wanted.has_clusters(y) || shown.has_clusters(y)) {
                paint::paint_row_with_clusters(y, wanted.row(y), shown.row(y), clusters, pen);
                shown.copy_row(y, wanted, |_, _| {});
                continue;
            }
            let edits = match dialect {
                Dialect::Vt100 => &[],
                // In a row that is mostly unwritten, Konsole leaves the colour that a deletion uncovers in the wrong place.
                _ if !pen.fills_terminal || graphics.is_showing() => &[],
                _ => shift_planner.edits(layers.shifts(), wanted.digests(y), shown.digests(y)),
            };
            // Alacritty erases too much when asked to delete past the end of the row.
            for &(x, cells) in edits.iter().filter(|(x, cells)| x + cells.unsigned_abs() < wanted.width) {
                pen.move_to(x, y);
                pen.shift(cells);
                shown.shift(x, y, cells);
            }
            shown.copy_row(y, wanted, |x, cell| strokes.add(x as u16, y as u16, cell));
        }
        strokes.paint(wanted, pen);
    }
}
