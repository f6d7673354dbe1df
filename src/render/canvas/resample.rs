//! A frame's pixels, fitted to the dots that a painter has for them.
//!
//! Pixels are never blended or stretched. Half-blocks have art of their own size. The finer
//! painters give each cell 2x4 pixels of the largest art, less the rows that they have no dots for.

use super::Brush;
use super::cell_sprite::{Anchor, Cut};
use super::two_colors::{self, difference};
use crate::render::color::Shade;
use crate::render::dot_grid::DotGrid;
use crate::render::sprite::{CELL_PIXELS, Dots, SpriteFrame};
use crate::render::theme::Palette;
use crate::render::viewport::{Dot, DotRect};

/// The rows of the largest art that one row of cells shows.
const BAND: i32 = CELL_PIXELS.y;
/// How much it counts for the rows that are kept to differ, beside being like those that are dropped.
const VARIETY: f32 = 0.25;

/// Colours on the dot grid's dots, counted from the frame's anchor.
pub struct Bitmap {
    pub bounds: DotRect,
    shades: Vec<Option<Shade>>,
}

impl Bitmap {
    /// No cell of it has more than two colours.
    pub fn of(frame: &SpriteFrame, palette: &Palette, cut: Cut) -> Self {
        match (cut.blocks.dot_grid, cut.anchor) {
            (DotGrid::Halves, _) => Self::zoomed(frame, palette, cut),
            (dot_grid, Anchor::Corner) => Self::pattern(frame, palette, cut).in_two_colors(dot_grid, false).0,
            (_, Anchor::Feet) => Self::figure(frame, palette, cut),
        }
    }

    pub fn at(&self, dot: Dot) -> Option<Shade> {
        self.bounds.contains(dot).then(|| self.shades[self.index(dot)])?
    }

    fn index(&self, dot: Dot) -> usize {
        let DotRect { left, top, right, .. } = self.bounds;
        ((dot.y - top) * (right - left) + dot.x - left) as usize
    }

    fn from_fn(bounds: DotRect, shade: impl Fn(Dot) -> Option<Shade>) -> Self {
        Self { bounds, shades: bounds.dots().map(shade).collect() }
    }

    fn zoomed(frame: &SpriteFrame, palette: &Palette, cut: Cut) -> Self {
        let zoom = i32::from(cut.blocks.zoom);
        let anchor = match cut.anchor {
            Anchor::Corner => Dot::default(),
            Anchor::Feet => Dot::new(frame.size.x / 2, frame.size.y),
        };
        let times_zoom = |dot: Dot| Dot::new(dot.x * zoom, dot.y * zoom);
        Self::from_fn(DotRect::new(Dot::default() - times_zoom(anchor), times_zoom(frame.size)), |dot| {
            pixel(frame, anchor + Dot::new(dot.x.div_euclid(zoom), dot.y.div_euclid(zoom)), palette, cut)
        })
    }

    /// It is carried on to the end of its last cell.
    fn pattern(frame: &SpriteFrame, palette: &Palette, cut: Cut) -> Self {
        let Dot { x: width, y: height } = frame.size;
        let pixel = |x, y| pixel(frame, Dot::new(x % width, y % height), palette, cut);
        let rows = kept_rows(frame.size, cut.blocks.dot_grid, pixel);
        let size = Dot::new(CELL_PIXELS.x * cut.blocks.pattern_dots(frame.size).x, rows.len() as i32);
        Self::from_fn(DotRect::new(Dot::default(), size), |dot| pixel(dot.x, rows[dot.y as usize]))
    }

    /// It is cut as it was drawn and only then flipped, so that it has the same face either way.
    fn figure(frame: &SpriteFrame, palette: &Palette, cut: Cut) -> Self {
        let (upright, is_bare) = (Cut { brush: Brush::default(), ..cut }, frame.bare.is_some());
        let stood = |frame: &SpriteFrame, nudge: i32| {
            Self::standing(frame, nudge, palette, upright).in_two_colors(cut.blocks.dot_grid, is_bare)
        };
        let (frame, nudge) = frame.bare.as_ref().map_or((frame, 0), |bare| {
            // A dot to one side, its eyes may have cells to themselves. The first frame decides, or it would wobble.
            let aside = if bare.first.size.x % 2 == 0 { 1 } else { -1 };
            // In a tie its left edge begins a cell, which is how a drawing for one painter is laid out.
            let (flush, other) = if bare.first.size.x / 2 % CELL_PIXELS.x == 0 { (0, aside) } else { (aside, 0) };
            (&*bare.frame, if stood(&bare.first, other).1 < stood(&bare.first, flush).1 { other } else { flush })
        });
        let (bitmap, _) = stood(frame, nudge);

        let DotRect { left, top, right, .. } = bitmap.bounds;
        // Mirrored as near to its middle as keeps its cells whole.
        let axis = (left + right) / CELL_PIXELS.x * CELL_PIXELS.x;
        let Brush { mirrored, upside_down, .. } = cut.brush;
        let (left, right) = if mirrored { (axis - right, axis - left) } else { (left, right) };
        Self::from_fn(DotRect { left, right, ..bitmap.bounds }, |Dot { x, y }| {
            bitmap.at(Dot::new(if mirrored { axis - 1 - x } else { x }, if upside_down { top - 1 - y } else { y }))
        })
    }

    /// With its middle `nudge` dots to the right of the anchor.
    fn standing(frame: &SpriteFrame, nudge: i32, palette: &Palette, cut: Cut) -> Self {
        let from_below = |x, y| pixel(frame, Dot::new(x, frame.size.y - 1 - y), palette, cut);
        let rows = kept_rows(frame.size, cut.blocks.dot_grid, from_below);
        let (left, height) = (nudge - frame.size.x / 2, rows.len() as i32);
        let bounds = DotRect::new(Dot::new(left, -height), Dot::new(frame.size.x, height));
        Self::from_fn(bounds, |dot| from_below(dot.x - left, rows[(-1 - dot.y) as usize]))
    }

    /// With two colours in each cell, and how much that has lost.
    fn in_two_colors(&self, dot_grid: DotGrid, is_bare: bool) -> (Self, f32) {
        let cell = Dot::new(dot_grid.columns(), dot_grid.rows());
        let DotRect { left, top, right, bottom } = self.bounds;
        let (mut reduced, mut loss) = (Self { bounds: self.bounds, shades: self.shades.clone() }, 0.0);
        for y in (top..bottom).step_by(cell.y as usize) {
            for x in (left - left.rem_euclid(cell.x)..right).step_by(cell.x as usize) {
                let dots = DotRect::new(Dot::new(x, y), cell);
                let (shades, lost) = two_colors::choose(self, dots, is_bare);
                for (dot, shade) in dots.dots().zip(shades).filter(|&(dot, _)| self.bounds.contains(dot)) {
                    reduced.shades[self.index(dot)] = shade;
                }
                loss += lost;
            }
        }
        (reduced, loss)
    }
}

fn pixel(frame: &SpriteFrame, at: Dot, palette: &Palette, cut: Cut) -> Option<Shade> {
    let Dots::Pixels(pixels) = &frame.dots else { return None };
    let is_inside = DotRect::new(Dot::default(), frame.size).contains(at);
    let shade = palette.shade(is_inside.then(|| pixels[frame.index(at, cut.brush)])??);
    Some(match (cut.monochrome, shade.lit) {
        (true, true) => Shade::WHITE,
        (true, false) => Shade::BLACK,
        (false, _) => shade,
    })
}

/// The row of a frame that each row of dots shows, to the end of the last cell.
fn kept_rows(size: Dot, dot_grid: DotGrid, pixel: impl Fn(i32, i32) -> Option<Shade>) -> Vec<i32> {
    let apart = |a: i32, b: i32| (0..size.x).map(|x| difference(pixel(x, a), pixel(x, b))).sum::<f32>();
    (0..size.y).step_by(BAND as usize).flat_map(|first| most_telling(first, dot_grid.rows(), apart)).collect()
}

/// The `count` rows of a band that best stand for all of it, so that a row of eyes outlasts a plain one.
fn most_telling(first: i32, count: i32, apart: impl Fn(i32, i32) -> f32) -> Vec<i32> {
    let band = first..first + BAND;
    let choices = (0u32..1 << BAND).filter(|bits| bits.count_ones() as i32 == count);
    let choices = choices.map(|bits| Vec::from_iter(band.clone().filter(|line| bits >> (line - first) & 1 == 1)));
    let loss = |kept: &[i32]| {
        let stand_in = |line: i32| {
            let stand_ins = kept.iter().map(|&other| (line.abs_diff(other), apart(line, other)));
            stand_ins.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map_or(0.0, |(_, lost)| lost)
        };
        let variety: f32 = kept.windows(2).map(|pair| apart(pair[0], pair[1])).sum();
        band.clone().map(stand_in).sum::<f32>() - VARIETY * variety
    };
    choices.map(|kept| (loss(&kept), kept)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec::new(), |(_, kept)| kept)
}
