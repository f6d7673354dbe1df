//! A screenful of looks, which can be edited as a terminal edits its own screen.

use std::ops::Range;

use super::look::Look;

pub struct Grid {
    pub width: usize,
    pub height: usize,
    looks: Vec<Look>,
    digests: Vec<u16>,
}

impl Grid {
    pub fn blank(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            looks: vec![Look::BLANK; width * height],
            digests: vec![Look::BLANK.digest(); width * height],
        }
    }

    fn span(&self, y: usize) -> Range<usize> {
        y * self.width..(y + 1) * self.width
    }

    pub fn row(&self, y: usize) -> &[Look] {
        &self.looks[self.span(y)]
    }

    pub fn digests(&self, y: usize) -> &[u16] {
        &self.digests[self.span(y)]
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, look: Look) {
        self.looks[y * self.width + x] = look;
        self.digests[y * self.width + x] = look.digest();
    }

    /// Says whether that changed the row.
    pub fn set_row(&mut self, y: usize, looks: impl Iterator<Item = Look>) -> bool {
        let span = self.span(y);
        let mut changed = false;
        for ((slot, digest), look) in self.looks[span.clone()].iter_mut().zip(&mut self.digests[span]).zip(looks) {
            if *slot != look {
                (*slot, *digest, changed) = (look, look.digest(), true);
            }
        }
        changed
    }

    pub fn copy_row_from(&mut self, other: &Self, y: usize) {
        let span = self.span(y);
        self.looks[span.clone()].copy_from_slice(other.row(y));
        self.digests[span].copy_from_slice(other.digests(y));
    }

    pub fn has_clusters(&self, y: usize) -> bool {
        self.row(y).iter().any(|look| look.glyph.is_cluster())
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
        slide(&mut self.looks[span.clone()], back, Look::UNKNOWN);
        slide(&mut self.digests[span], back, Look::UNKNOWN.digest());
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
