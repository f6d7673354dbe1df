//! One cell of a block canvas: two colours, and which part of the cell has which.

use crate::render::color::Shade;
use crate::render::dot_grid::DotGrid;

/// Part of a cell, as one bit for each of its 2x4 octants in reading order. The dots of a coarser
/// dot grid are several bits each, so every painter works on the same masks.
pub type Mask = u8;

pub const WHOLE: Mask = 0xff;
pub const UPPER: Mask = 0x0f;
pub const LOWER: Mask = 0xf0;

/// The dot in that column and row of a cell.
pub fn dot_mask(dot_grid: DotGrid, column: i32, row: i32) -> Mask {
    let rows: &[Mask] = match dot_grid {
        DotGrid::Halves | DotGrid::Quadrants => &[UPPER, LOWER],
        DotGrid::Sextants => &[0x03, 0x3c, 0xc0],
        DotGrid::Octants => &[0x03, 0x0c, 0x30, 0xc0],
    };
    rows[row as usize] & if dot_grid == DotGrid::Halves { WHOLE } else { 0x55 << column }
}

/// The mask of each of a cell's dots, in reading order.
pub fn dot_masks(dot_grid: DotGrid) -> impl Iterator<Item = Mask> {
    (0..dot_grid.rows()).flat_map(move |row| (0..dot_grid.columns()).map(move |column| dot_mask(dot_grid, column, row)))
}

/// Painting is mostly copying and comparing these, so they are packed into two whole words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockCell {
    /// A shade's bits, over a byte that says where the ink is.
    ink: u64,
    paper: u64,
}

impl BlockCell {
    pub fn solid(shade: Shade) -> Self {
        Self { ink: 0, paper: shade.to_bits() }
    }

    pub fn inked(self) -> Mask {
        self.ink as Mask
    }

    pub fn ink(self) -> Shade {
        Shade::from_bits(self.ink >> Mask::BITS)
    }

    pub fn paper(self) -> Shade {
        Shade::from_bits(self.paper)
    }

    /// The colour of a `part` that has only one.
    #[inline]
    pub fn shade_of(self, part: Mask) -> Shade {
        Shade::from_bits(std::hint::select_unpredictable(self.inked() & part == 0, self.paper, self.ink >> Mask::BITS))
    }

    /// The part that shows on a terminal with no colour.
    pub fn lit(self) -> Mask {
        let lit = |shade: Shade, part: Mask| if shade.lit { part } else { 0 };
        lit(self.ink(), self.inked()) | lit(self.paper(), !self.inked())
    }

    /// The colour that most of `part` has.
    pub fn commonest(self, part: Mask) -> Shade {
        Shade::from_bits(self.commonest_bits(part))
    }

    /// Paints `part`. If that makes three colours, the lesser of the old two gives way.
    #[inline]
    pub fn paint(&mut self, part: Mask, shade: Shade) {
        self.paint_bits(part, shade.to_bits());
    }

    /// Paints `part` as it is in `other`.
    #[inline]
    pub fn copy(&mut self, other: &Self, part: Mask) {
        match part {
            WHOLE => *self = *other,
            0 => {}
            _ => self.paint_bits(part, other.commonest_bits(part)),
        }
    }

    #[inline]
    fn paint_bits(&mut self, part: Mask, shade: u64) {
        if shade == self.paper {
            self.ink &= !u64::from(part);
        } else if shade == self.ink >> Mask::BITS {
            self.ink |= u64::from(part);
        } else if part != 0 {
            *self = Self { ink: shade << Mask::BITS | u64::from(part), paper: self.commonest_bits(!part) };
        }
    }

    #[inline]
    fn commonest_bits(self, part: Mask) -> u64 {
        match (part & self.inked(), part & !self.inked()) {
            (0, _) => self.paper,
            (ink, paper) if paper == 0 || ink.count_ones() >= paper.count_ones() => self.ink >> Mask::BITS,
            _ => self.paper,
        }
    }
}
