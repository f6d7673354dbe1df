//! The canvas of the pixel painters: cells of two colours each, cut into dots by a [`DotGrid`].
//!
//! Places are given in the level's dots. Within this file a *half* is half a cell, which is what
//! a dot is unless the art is zoomed.

use std::ops::Range;
use std::sync::Arc;

use ratatui::layout::Rect as Area;

use super::block_cell::{BlockCell, LOWER, Mask, UPPER, WHOLE};
use super::cell_sprite::{Anchor, CellSprite, Cut};
use super::strip::Run;
use super::{Brush, TintMixer, can_mix, glyphs, show_rows};
use crate::platform::terminal::{BufferPool, Ink, PackedCell, Pooled, Surface};
use crate::render::color::Shade;
use crate::render::dot_grid::DotGrid;
use crate::render::sprite::SpriteFrame;
use crate::render::theme::Palette;
use crate::render::viewport::{Blocks, Dot, DotRect, Viewport};
use crate::support::ColorDepth;

const RECENT_STAMPS: usize = 16;

#[derive(Debug)]
pub struct BlockCanvas {
    pub bounds: DotRect,
    pub blocks: Blocks,
    pub area: Area,
    depth: ColorDepth,
    cells: Pooled<Vec<BlockCell>>,
    /// The cell sprites lately used, each after the address of its frame. Tiles are the same few over and over.
    cell_sprites: [Option<(usize, Cut, Arc<CellSprite>)>; RECENT_STAMPS],
}

impl BlockCanvas {
    /// Its `background` is bands of equal height. They stay on the same rows, so that scrolling never changes them.
    pub fn new(viewport: Viewport, blocks: Blocks, depth: ColorDepth, background: &[Shade]) -> Self {
        static POOL: BufferPool<Vec<BlockCell>> = BufferPool::empty();
        let (area, mut cells) = (viewport.area, POOL.lend_empty());
        let (width, height, zoom) = (usize::from(area.width), usize::from(area.height), usize::from(blocks.zoom));
        for (bands, &shade) in (1..).zip(background) {
            let rows = bands * height.div_ceil(zoom) / background.len() * zoom;
            cells.resize(rows.min(height) * width, BlockCell::solid(shade));
        }
        let bounds = DotRect::new(viewport.origin, viewport.size());
        Self { bounds, blocks, area, depth, cells, cell_sprites: Default::default() }
    }

    /// Where a dot begins, in halves from the top left corner.
    pub fn half(&self, dot: Dot) -> Dot {
        let zoom = i32::from(self.blocks.zoom);
        Dot::new((dot.x - self.bounds.left).saturating_mul(zoom), (dot.y - self.bounds.top).saturating_mul(zoom))
    }

    /// The halves of `rect` that show.
    fn halves(&self, rect: DotRect) -> DotRect {
        let (first, last) = (self.half(Dot::new(rect.left, rect.top)), self.half(Dot::new(rect.right, rect.bottom)));
        DotRect { left: first.x, top: first.y, right: last.x, bottom: last.y }.intersection(self.all_halves())
    }

    fn all_halves(&self) -> DotRect {
        DotRect::new(Dot::default(), Dot::new(self.area.width.into(), 2 * i32::from(self.area.height)))
    }

    fn row(&mut self, y: i32, columns: Range<i32>) -> &mut [BlockCell] {
        let start = y as usize * usize::from(self.area.width);
        &mut self.cells[start + columns.start as usize..start + columns.end as usize]
    }

    pub fn shade_at(&self, dot: Dot) -> Shade {
        let half = self.half(dot);
        let cell = &self.cells[(half.y / 2) as usize * usize::from(self.area.width) + half.x as usize];
        cell.commonest(if half.y % 2 == 0 { UPPER } else { LOWER })
    }

    pub fn fill(&mut self, rect: DotRect, shade: Shade) {
        let rect = self.halves(rect);
        for (y, part) in rows_of(rect) {
            paint_all(self.row(y, rect.left..rect.right), part, shade);
        }
    }

    /// Paints the `runs` of each row, over and over: a copy starts at column `start`, and one every `period`.
    pub fn fill_runs<'a>(&mut self, runs: impl Iterator<Item = &'a [Run]>, start: i32, period: i32, shade: Shade) {
        let (width, first_copy) = (i32::from(self.area.width), start.rem_euclid(period) - period);
        for (row, runs) in self.cells.chunks_mut(width.max(1) as usize).zip(runs).filter(|(_, runs)| !runs.is_empty()) {
            let mut copy = first_copy;
            while copy < width {
                let from_the_left = runs.iter().skip_while(|run| copy + run.columns.end <= 0);
                for run in from_the_left.take_while(|run| copy + run.columns.start < width) {
                    let (first, end) = ((copy + run.columns.start).max(0), (copy + run.columns.end).min(width));
                    paint_all(&mut row[first as usize..end as usize], run.part, shade);
                }
                copy += period;
            }
        }
    }

    pub fn stand(&mut self, frame: &SpriteFrame, feet: Dot, palette: &Palette, brush: Brush) {
        self.cell_sprite(frame, Anchor::Feet, feet, self.all_halves(), palette, brush);
    }

    /// Draws one copy of a pattern with its top left at `corner`, as far as it falls within `clip`.
    pub fn pattern(&mut self, frame: &SpriteFrame, corner: Dot, clip: DotRect, palette: &Palette, brush: Brush) {
        self.cell_sprite(frame, Anchor::Corner, corner, self.halves(clip), palette, brush);
    }

    /// `clip` is in halves.
    fn cell_sprite(
        &mut self,
        frame: &SpriteFrame,
        anchor: Anchor,
        at: Dot,
        clip: DotRect,
        palette: &Palette,
        brush: Brush,
    ) {
        let at = self.half(at);
        // Finer art is cut into cells in one way only, and so looks the same wherever it goes.
        let lowered = at.y & 1 == 1 && self.blocks.dot_grid == DotGrid::Halves;
        let cut = Cut { blocks: self.blocks, anchor, lowered, brush, monochrome: self.depth == ColorDepth::None };
        let address = std::ptr::from_ref(frame).addr();
        let recent = &mut self.cell_sprites[address / size_of::<SpriteFrame>() % RECENT_STAMPS];
        recent.take_if(|(known, known_cut, _)| (*known, *known_cut) != (address, cut));
        let (.., cell_sprite) = recent.get_or_insert_with(|| (address, cut, cut.of(frame, palette)));

        let corner = Dot::new(at.x, at.y >> 1) + cell_sprite.corner;
        let size = Dot::new(cell_sprite.size.x, 2 * cell_sprite.size.y);
        let rect = DotRect::new(Dot::new(corner.x, 2 * corner.y), size).intersection(clip);
        for (y, part) in rows_of(rect) {
            let (width, first) =
                ((rect.right - rect.left) as usize, ((y - corner.y) * size.x + rect.left - corner.x) as usize);
            let row = &mut self.cells[y as usize * usize::from(self.area.width) + rect.left as usize..][..width];
            for ((under, cell), opaque) in
                row.iter_mut().zip(&cell_sprite.cells[first..]).zip(&cell_sprite.opaque[first..])
            {
                under.copy(cell, opaque & part);
            }
        }
    }

    pub(super) fn tint(&mut self, rect: DotRect, mut tint: TintMixer) {
        if !can_mix(self.depth) {
            let is_dithered = |dot: &Dot| (dot.x + dot.y) % 2 == 0 && (tint.is_strong() || dot.y % 2 == 0);
            for dot in rect.intersection(self.bounds).dots().filter(is_dithered) {
                let shade = Shade::from(tint.color).with_lit(!self.shade_at(dot).lit);
                self.fill(DotRect::new(dot, Dot::new(1, 1)), shade);
            }
            return;
        }
        let rect = self.halves(rect);
        for (y, part) in rows_of(rect) {
            for cell in self.row(y, rect.left..rect.right) {
                let mut tinted = BlockCell::solid(tint.mix(cell.paper()));
                if cell.inked() != 0 {
                    tinted.paint(cell.inked(), tint.mix(cell.ink()));
                }
                cell.copy(&tinted, part);
            }
        }
    }

    pub fn show(&self, surface: &mut dyn Surface) {
        // Each depth gets a loop of its own, with no choice left to make for every cell.
        match self.depth {
            ColorDepth::TrueColor => self.show_in(surface, |shade| shade.ink(ColorDepth::TrueColor)),
            ColorDepth::Ansi256 => self.show_in(surface, |shade| shade.ink(ColorDepth::Ansi256)),
            ColorDepth::Ansi16 => self.show_in(surface, |shade| shade.ink(ColorDepth::Ansi16)),
            ColorDepth::None => {
                let glyphs = glyphs::table(self.blocks.dot_grid);
                self.show_as(surface, |cell| {
                    PackedCell::block(glyphs[usize::from(cell.lit())], Ink::DEFAULT, Ink::DEFAULT)
                });
            }
        }
    }

    fn show_in(&self, surface: &mut dyn Surface, ink: impl Fn(Shade) -> Ink) {
        if self.blocks.dot_grid == DotGrid::Halves {
            return self
                .show_as(surface, |cell| PackedCell::pixels(ink(cell.shade_of(UPPER)), ink(cell.shade_of(LOWER))));
        }
        let glyphs = glyphs::table(self.blocks.dot_grid);
        self.show_as(surface, |cell| {
            // One picture is always the same cell: the first dot has the text's colour.
            let mask = if cell.inked() & 1 == 1 { cell.inked() } else { !cell.inked() };
            let (fg, bg) = (ink(cell.shade_of(mask)), ink(cell.shade_of(!mask)));
            match mask {
                WHOLE => PackedCell::solid(fg),
                _ if mask == UPPER || fg == bg => PackedCell::pixels(fg, bg),
                _ if glyphs::LONE_CORNERS.contains(&mask) => PackedCell::block(glyphs[usize::from(!mask)], bg, fg),
                _ => PackedCell::block(glyphs[usize::from(mask)], fg, bg),
            }
        });
    }

    fn show_as(&self, surface: &mut dyn Surface, packed_cell: impl Fn(BlockCell) -> PackedCell) {
        show_rows(self.area, &self.cells, packed_cell, surface);
    }
}

#[inline]
fn paint_all(cells: &mut [BlockCell], part: Mask, shade: Shade) {
    match part {
        WHOLE => cells.fill(BlockCell::solid(shade)),
        _ => cells.iter_mut().for_each(|cell| cell.paint(part, shade)),
    }
}

/// The rows of cells that a box of halves reaches into, and the part of each that it takes.
fn rows_of(halves: DotRect) -> impl Iterator<Item = (i32, Mask)> {
    let DotRect { left, top, right, bottom } = halves;
    let rows = if left < right && top < bottom { top / 2..(bottom + 1) / 2 } else { 0..0 };
    rows.map(move |y| (y, if 2 * y < top { 0 } else { UPPER } | if 2 * y + 1 < bottom { LOWER } else { 0 }))
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;
    use ratatui::style::Color;
    use ratatui::symbols::pixel::OCTANTS;

    use super::*;
    use crate::game::config::Painter;
    use crate::render::Scale;
    use crate::sim::{Rgb, Vec2};

    #[test]
    fn every_pattern_of_octants_is_shown_dot_for_dot() {
        let scale = Scale::smallest(Painter::Octants);
        let Scale::Blocks(blocks) = scale else { panic!("{scale:?}") };
        let viewport = Viewport::new(Area::new(0, 0, 1, 1), scale, Vec2::ZERO);
        for mask in 0..=WHOLE {
            let mut block_canvas = BlockCanvas::new(viewport, blocks, ColorDepth::TrueColor, &[Rgb(0, 0, 9).into()]);
            block_canvas.cells[0].paint(mask, Rgb(9, 0, 0).into());
            let mut buffer = Buffer::empty(viewport.area);
            block_canvas.show(&mut buffer);
            let cell = &buffer.content[0];
            let drawn = OCTANTS.iter().position(|&glyph| cell.symbol().starts_with(glyph)).unwrap() as Mask;
            let red = if cell.bg == Color::Rgb(9, 0, 0) { !drawn } else { drawn };
            assert_eq!(red, mask, "{cell:?}");
        }
    }
}
