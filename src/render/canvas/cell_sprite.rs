//! A frame cut into cells, once, so that drawing it is only copying them.

use std::sync::Arc;

use super::Brush;
use super::block_cell::{BlockCell, Mask, dot_masks};
use super::resample::Bitmap;
use crate::render::color::Shade;
use crate::render::shared_cache::SharedCache;
use crate::render::sprite::SpriteFrame;
use crate::render::theme::Palette;
use crate::render::viewport::{Blocks, Dot, DotRect};

/// The cell sprites of one frame, by cut and by the fingerprint of the palette that coloured them.
pub type CellSprites = SharedCache<(u64, Cut), CellSprite>;

/// The point of a frame that lies on the edge of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// The middle of the bottom edge.
    Feet,
    /// The top left, for a pattern that repeats.
    Corner,
}

/// A way to cut a frame into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub blocks: Blocks,
    pub anchor: Anchor,
    /// Whether the anchor lies half way down its cell.
    pub lowered: bool,
    pub brush: Brush,
    pub monochrome: bool,
}

#[derive(Debug)]
pub struct CellSprite {
    /// Its first cell, from the anchor's.
    pub corner: Dot,
    /// In cells.
    pub size: Dot,
    pub cells: Vec<BlockCell>,
    /// The part of each cell that covers what is under it.
    pub opaque: Vec<Mask>,
}

impl Cut {
    pub fn of(self, frame: &SpriteFrame, palette: &Palette) -> Arc<CellSprite> {
        let colors = if frame.is_themed { palette.fingerprint } else { 0 };
        frame.cell_sprites.get((colors, self), || self.make(frame, palette))
    }

    fn make(self, frame: &SpriteFrame, palette: &Palette) -> CellSprite {
        let dot_grid = self.blocks.dot_grid;
        let (across, down, lowered) = (dot_grid.columns(), dot_grid.rows(), i32::from(self.lowered));
        let bitmap = Bitmap::of(frame, palette, self);
        let DotRect { left, top, right, bottom } = bitmap.bounds;
        let corner = Dot::new(left.div_euclid(across), (top + lowered).div_euclid(down));
        let last = Dot::new((right - 1).div_euclid(across), (bottom - 1 + lowered).div_euclid(down));
        let size = last - corner + Dot::new(1, 1);
        let cell = |cell: Dot| {
            let dots = DotRect::new(Dot::new(cell.x * across, cell.y * down - lowered), Dot::new(across, down));
            let (mut cell, mut opaque) = (None, 0);
            for (dot, part) in dots.dots().zip(dot_masks(dot_grid)) {
                if let Some(shade) = bitmap.at(dot).filter(|_| !self.is_gap(dot - Dot::new(left, top))) {
                    let shade = self.brush.washed(shade);
                    cell.get_or_insert(BlockCell::solid(shade)).paint(part, shade);
                    opaque |= part;
                }
            }
            (cell.unwrap_or(BlockCell::solid(Shade::BLACK)), opaque)
        };
        let (cells, opaque) = DotRect::new(corner, size).dots().map(cell).unzip();
        CellSprite { corner, size, cells, opaque }
    }

    /// Whether a faint brush leaves this dot out.
    fn is_gap(self, dot: Dot) -> bool {
        let zoom = i32::from(self.blocks.zoom);
        self.brush.faint && (dot.x / zoom + dot.y / zoom) % 2 == 1
    }
}
