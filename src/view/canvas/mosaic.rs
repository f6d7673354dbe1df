//! The canvas of the pixel painters: cells of two colours each, cut into dots by a [`Grain`].
//!
//! Places are given in the level's dots. Within this file a *half* is half a cell, which is what
//! a dot is unless the art is zoomed.

use std::ops::Range;

use ratatui::layout::{Position, Rect as Area};

use super::patch::{LOWER, Mask, Patch, UPPER, WHOLE};
use super::stamp::{Anchor, Cut};
use super::strip::Run;
use super::{Brush, Tint, can_mix, glyphs};
use crate::term::{ColorDepth, Imprint, Ink, Surface};
use crate::view::color::Shade;
use crate::view::grain::Grain;
use crate::view::sprite::Frame;
use crate::view::theme::Palette;
use crate::view::viewport::{Blocks, Dot, DotRect, Viewport};

#[derive(Debug)]
pub struct Mosaic {
    pub bounds: DotRect,
    pub blocks: Blocks,
    pub area: Area,
    depth: ColorDepth,
    patches: Vec<Patch>,
}

impl Mosaic {
    pub fn new(viewport: Viewport, blocks: Blocks, depth: ColorDepth, background: Shade) -> Self {
        let patches = vec![Patch::solid(background); viewport.area.area() as usize];
        Self { bounds: DotRect::new(viewport.origin, viewport.size()), blocks, area: viewport.area, depth, patches }
    }

    /// Where a dot begins, in halves from the top left corner.
    pub fn half(&self, dot: Dot) -> Dot {
        let zoom = i32::from(self.blocks.zoom);
        Dot::new((dot.x - self.bounds.left).saturating_mul(zoom), (dot.y - self.bounds.top).saturating_mul(zoom))
    }

    /// The halves of `rect` that show.
    fn halves(&self, rect: DotRect) -> DotRect {
        let (first, last) = (self.half(Dot::new(rect.left, rect.top)), self.half(Dot::new(rect.right, rect.bottom)));
        let all = DotRect::new(Dot::default(), Dot::new(self.area.width.into(), 2 * i32::from(self.area.height)));
        DotRect { left: first.x, top: first.y, right: last.x, bottom: last.y }.intersection(all)
    }

    fn row(&mut self, y: i32, columns: Range<i32>) -> &mut [Patch] {
        let start = y as usize * usize::from(self.area.width);
        &mut self.patches[start + columns.start as usize..start + columns.end as usize]
    }

    pub fn shade_at(&self, dot: Dot) -> Shade {
        let half = self.half(dot);
        let patch = &self.patches[(half.y / 2) as usize * usize::from(self.area.width) + half.x as usize];
        patch.commonest(if half.y % 2 == 0 { UPPER } else { LOWER })
    }

    pub fn fill(&mut self, rect: DotRect, shade: Shade) {
        let rect = self.halves(rect);
        for (y, part) in rows_of(rect) {
            paint_all(self.row(y, rect.left..rect.right), part, shade);
        }
    }

    /// Paints `runs` along row `y`, over and over: a copy starts at column `start`, and one every `period`.
    pub fn fill_runs(&mut self, y: i32, runs: &[Run], start: i32, period: i32, shade: Shade) {
        let width = i32::from(self.area.width);
        let mut copy = start.rem_euclid(period) - period;
        while copy < width && !runs.is_empty() {
            for run in runs {
                let columns = (copy + run.columns.start).max(0)..(copy + run.columns.end).min(width);
                if !columns.is_empty() {
                    paint_all(self.row(y, columns), run.part, shade);
                }
            }
            copy += period;
        }
    }

    pub fn stand(&mut self, frame: &Frame, feet: Dot, palette: &Palette, brush: Brush) {
        self.stamp(frame, Anchor::Feet, feet, self.bounds, palette, brush);
    }

    /// Draws one copy of a pattern with its top left at `corner`, as far as it falls within `clip`.
    pub fn pattern(&mut self, frame: &Frame, corner: Dot, clip: DotRect, palette: &Palette, brush: Brush) {
        self.stamp(frame, Anchor::Corner, corner, clip, palette, brush);
    }

    fn stamp(&mut self, frame: &Frame, anchor: Anchor, at: Dot, clip: DotRect, palette: &Palette, brush: Brush) {
        let (at, clip) = (self.half(at), self.halves(clip));
        // Finer art is cut into cells in one way only, and so looks the same wherever it goes.
        let lowered = at.y & 1 == 1 && self.blocks.grain == Grain::Halves;
        let cut = Cut { blocks: self.blocks, anchor, lowered, brush, monochrome: self.depth == ColorDepth::None };
        let stamp = cut.of(frame, palette);
        let corner = Dot::new(at.x, at.y >> 1) + stamp.corner;
        let size = Dot::new(stamp.size.x, 2 * stamp.size.y);
        let rect = DotRect::new(Dot::new(corner.x, 2 * corner.y), size).intersection(clip);
        for (y, part) in rows_of(rect) {
            let first = ((y - corner.y) * stamp.size.x + rect.left - corner.x) as usize;
            let cells = stamp.patches[first..].iter().zip(&stamp.opaque[first..]);
            for (under, (patch, opaque)) in self.row(y, rect.left..rect.right).iter_mut().zip(cells) {
                under.copy(patch, opaque & part);
            }
        }
    }

    pub(super) fn tint(&mut self, rect: DotRect, mut tint: Tint) {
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
            for patch in self.row(y, rect.left..rect.right) {
                let mut tinted = Patch::solid(tint.mix(patch.paper()));
                if patch.inked() != 0 {
                    tinted.paint(patch.inked(), tint.mix(patch.ink()));
                }
                patch.copy(&tinted, part);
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
                let glyphs = glyphs::table(self.blocks.grain);
                self.show_as(surface, |patch| {
                    Imprint::block(glyphs[usize::from(patch.lit())], Ink::DEFAULT, Ink::DEFAULT)
                });
            }
        }
    }

    fn show_in(&self, surface: &mut dyn Surface, ink: impl Fn(Shade) -> Ink) {
        if self.blocks.grain == Grain::Halves {
            return self
                .show_as(surface, |patch| Imprint::pixels(ink(patch.shade_of(UPPER)), ink(patch.shade_of(LOWER))));
        }
        let glyphs = glyphs::table(self.blocks.grain);
        self.show_as(surface, |patch| {
            // One picture is always the same cell: the first dot has the text's colour.
            let mask = if patch.inked() & 1 == 1 { patch.inked() } else { !patch.inked() };
            let (fg, bg) = (ink(patch.shade_of(mask)), ink(patch.shade_of(!mask)));
            match mask {
                WHOLE => Imprint::solid(fg),
                _ if mask == UPPER || fg == bg => Imprint::pixels(fg, bg),
                _ => Imprint::block(glyphs[usize::from(mask)], fg, bg),
            }
        });
    }

    fn show_as(&self, surface: &mut dyn Surface, imprint: impl Fn(Patch) -> Imprint) {
        let mut imprints = Vec::with_capacity(self.area.width.into());
        for (y, patches) in (self.area.y..).zip(self.patches.chunks(self.area.width.max(1).into())) {
            imprints.clear();
            imprints.extend(patches.iter().map(|&patch| imprint(patch)));
            surface.put(Position::new(self.area.x, y), &imprints);
        }
    }
}

#[inline]
fn paint_all(patches: &mut [Patch], part: Mask, shade: Shade) {
    match part {
        WHOLE => patches.fill(Patch::solid(shade)),
        _ => patches.iter_mut().for_each(|patch| patch.paint(part, shade)),
    }
}

/// The rows of cells that a box of halves reaches into, and the part of each that it takes.
fn rows_of(halves: DotRect) -> impl Iterator<Item = (i32, Mask)> {
    let DotRect { left, top, right, bottom } = halves;
    let rows = if left < right && top < bottom { top / 2..(bottom + 1) / 2 } else { 0..0 };
    rows.map(move |y| (y, if 2 * y < top { 0 } else { UPPER } | if 2 * y + 1 < bottom { LOWER } else { 0 }))
}
