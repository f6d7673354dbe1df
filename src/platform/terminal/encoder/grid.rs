//! A screenful of packed cells, which can be edited as a terminal edits its own screen.

use std::ops::Range;

use super::packed_cell::PackedCell;

/// Few cells of a row change from frame to frame, so they are first compared this many at a time.
const BATCH: usize = 8;

#[derive(Default)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    cells: Vec<PackedCell>,
    digests: Vec<u16>,
}

impl Grid {
    pub fn blank(width: usize, height: usize) -> Self {
        let mut grid = Self::default();
        grid.resize(width, height);
        grid
    }

    fn span(&self, y: usize) -> Range<usize> {
        y * self.width..(y + 1) * self.width
    }

    pub fn row(&self, y: usize) -> &[PackedCell] {
        &self.cells[self.span(y)]
    }

    pub fn digests(&self, y: usize) -> &[u16] {
        &self.digests[self.span(y)]
    }

    /// Replaces each cell of row `y` by what `change` makes of its column and itself.
    #[inline]
    pub fn change_row(&mut self, y: usize, mut change: impl FnMut(usize, PackedCell) -> PackedCell) {
        let span = self.span(y);
        let cells = self.cells[span.clone()].iter_mut().zip(&mut self.digests[span]);
        for (x, (cell, digest)) in cells.enumerate() {
            *cell = change(x, *cell);
            *digest = cell.digest();
        }
    }

    /// Sets row `y` from column `x` on.
    pub fn put(&mut self, x: usize, y: usize, cells: &[PackedCell]) {
        let span = y * self.width + x..y * self.width + x + cells.len();
        self.cells[span.clone()].copy_from_slice(cells);
        self.digests[span].iter_mut().zip(cells).for_each(|(digest, cell)| *digest = cell.digest());
    }

    /// It only makes room: the cells that were there do not keep their positions.
    pub fn resize(&mut self, width: usize, height: usize) {
        (self.width, self.height) = (width, height);
        self.cells.resize(width * height, PackedCell::BLANK);
        self.digests.resize(width * height, PackedCell::BLANK.digest());
    }

    /// Copies row `y` from a grid of the same size, and calls `changed` with each column that differed and its new cell.
    #[inline]
    pub fn copy_row(&mut self, y: usize, from: &Self, mut changed: impl FnMut(usize, PackedCell)) {
        let span = self.span(y);
        self.digests[span.clone()].copy_from_slice(from.digests(y));
        let mut copy = |first: usize, old: &mut [PackedCell], new: &[PackedCell]| {
            for (x, (old, &new)) in (first..).zip(old.iter_mut().zip(new)).filter(|(_, (old, new))| old != new) {
                *old = new;
                changed(x, new);
            }
        };
        let (old_batches, old_rest) = self.cells[span].as_chunks_mut::<BATCH>();
        let (new_batches, new_rest) = from.row(y).as_chunks::<BATCH>();
        for (index, (old, new)) in old_batches.iter_mut().zip(new_batches).enumerate() {
            if !PackedCell::are_equal(old, new) {
                copy(index * BATCH, old, new);
            }
        }
        copy(new_batches.len() * BATCH, old_rest, new_rest);
    }

    pub fn cells(&self) -> &[PackedCell] {
        &self.cells
    }

    pub fn has_clusters(&self, y: usize) -> bool {
        self.row(y).iter().any(|cell| cell.glyph().is_cluster())
    }

    /// Moves row `y` from `x` on to the left by `cells`, or to the right if that is negative.
    pub fn shift(&mut self, x: usize, y: usize, cells: isize) {
        self.slide(y * self.width + x..self.span(y).end, cells);
    }

    /// Moves `rows` up by `lines`, or down if that is negative.
    pub fn scroll(&mut self, rows: Range<usize>, lines: isize) {
        let span = rows.start * self.width..rows.end * self.width;
        self.slide(span, lines * self.width as isize);
    }

    /// Terminals disagree on the colour of the cells that this uncovers.
    fn slide(&mut self, span: Range<usize>, back: isize) {
        slide(&mut self.cells[span.clone()], back, PackedCell::UNKNOWN);
        slide(&mut self.digests[span], back, PackedCell::UNKNOWN.digest());
    }
}

fn slide<T: Copy>(items: &mut [T], back: isize, uncovered: T) {
    let distance = back.unsigned_abs().min(items.len());
    let kept = items.len() - distance;
    if back > 0 {
        items.copy_within(distance.., 0);
        items[kept..].fill(uncovered);
    } else {
        items.copy_within(..kept, distance);
        items[..distance].fill(uncovered);
    }
}
