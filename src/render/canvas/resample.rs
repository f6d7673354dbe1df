//! A frame's pixels, fitted to the dots that a painter has for them.
//!
//! Pixels are never blended. Half-blocks have art of their own size. The finer painters take the
//! largest art half a tile at a time, and repeat or drop whole lines of it.

use super::cell_sprite::{Anchor, Cut};
use super::two_colors::difference;
use crate::render::color::Shade;
use crate::render::dot_grid::DotGrid;
use crate::render::sprite::{Dots, SpriteFrame};
use crate::render::theme::Palette;
use crate::render::viewport::{Dot, DotRect, FULL_ART};

/// The lines in half a tile of the largest art.
const BAND: i32 = FULL_ART as i32 / 2;
/// How much it counts for the lines that are kept to differ, beside being like those that are dropped.
const VARIETY: f32 = 0.25;

/// Colours on the dot grid's dots, counted from the frame's anchor.
pub struct Bitmap {
    pub bounds: DotRect,
    shades: Vec<Option<Shade>>,
}

impl Bitmap {
    pub fn of(frame: &SpriteFrame, palette: &Palette, cut: Cut) -> Self {
        let Dot { x: width, y: height } = frame.size;
        // Quadrants have so few lines that an outline would crowd out what it surrounds.
        let drops_outline = frame.is_outlined && cut.blocks.dot_grid == DotGrid::Quadrants;
        let pixel = |x: i32, y: i32| {
            let Dots::Pixels(pixels) = &frame.dots else { return None };
            let at = if cut.anchor == Anchor::Corner { Dot::new(x % width, y % height) } else { Dot::new(x, y) };
            let ink = DotRect::new(Dot::default(), frame.size).contains(at).then(|| pixels[frame.index(at, cut.brush)]);
            let shade = palette.shade(ink.flatten().filter(|_| !drops_outline || !is_on_edge(frame, at, cut))?);
            Some(match (cut.monochrome, shade.lit) {
                (true, true) => Shade::WHITE,
                (true, false) => Shade::BLACK,
                (false, _) => shade,
            })
        };
        let (dot_grid, size, zoom) = (cut.blocks.dot_grid, i32::from(cut.blocks.size), usize::from(cut.blocks.zoom));
        // Which of `count` pixels each dot shows, going away from the anchor.
        let zoomed = |count: i32| Vec::from_iter((0..count).flat_map(|line| std::iter::repeat_n(line, zoom)));
        let columns =
            |count| if dot_grid == DotGrid::Halves { zoomed(count) } else { fit(count, 2 * size, |_, _| 0.0) };
        let rows = |count, row: &dyn Fn(i32) -> i32| {
            let apart = |a, b| (0..width).map(|x| difference(pixel(x, row(a)), pixel(x, row(b)))).sum();
            let lines =
                if dot_grid == DotGrid::Halves { zoomed(count) } else { fit(count, size / 2 * dot_grid.rows(), apart) };
            Vec::from_iter(lines.into_iter().map(row))
        };

        let (corner, columns, rows) = match cut.anchor {
            Anchor::Corner => {
                // A pattern is carried on to the end of its last cell.
                let extra = if dot_grid == DotGrid::Halves { 0 } else { BAND };
                let (mut columns, mut rows) = (columns(width + extra), rows(height + extra, &|line| line));
                let halves = cut.blocks.pattern_dots(frame.size);
                columns.truncate((halves.x * dot_grid.columns()) as usize * zoom);
                rows.truncate((halves.y * dot_grid.rows() / 2) as usize * zoom);
                (Dot::default(), columns, rows)
            }
            Anchor::Feet => {
                let middle = width / 2;
                let left = Vec::from_iter(columns(middle).into_iter().rev().map(|line| middle - 1 - line));
                let right = columns(width - middle).into_iter().map(|line| middle + line);
                let mut rows = rows(height, &|line| height - 1 - line);
                rows.reverse();
                (Dot::new(-(left.len() as i32), -(rows.len() as i32)), left.into_iter().chain(right).collect(), rows)
            }
        };
        let shades = rows.iter().flat_map(|&y| columns.iter().map(move |&x| pixel(x, y))).collect();
        Self { bounds: DotRect::new(corner, Dot::new(columns.len() as i32, rows.len() as i32)), shades }
    }

    pub fn at(&self, dot: Dot) -> Option<Shade> {
        let DotRect { left, top, right, .. } = self.bounds;
        self.bounds.contains(dot).then(|| self.shades[((dot.y - top) * (right - left) + dot.x - left) as usize])?
    }
}

fn is_on_edge(frame: &SpriteFrame, dot: Dot, cut: Cut) -> bool {
    let Dots::Pixels(pixels) = &frame.dots else { return false };
    let is_clear = |dot: Dot| {
        !DotRect::new(Dot::default(), frame.size).contains(dot) || pixels[frame.index(dot, cut.brush)].is_none()
    };
    // Feet have no line under them.
    let is_sole = dot.y == if cut.brush.upside_down { 0 } else { frame.size.y - 1 };
    [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(|(x, y)| (y == 0 || !is_sole) && is_clear(dot + Dot::new(x, y)))
}

/// The line of the art that each dot shows, for at least `lines` of it, with `per_tile` dots to a
/// tile. `apart` says how much two lines differ.
fn fit(lines: i32, per_tile: i32, apart: impl Fn(i32, i32) -> f32) -> Vec<i32> {
    let mut shown = Vec::new();
    for band in 0..(lines + BAND - 1) / BAND {
        let (first, dots) = (band * BAND, (per_tile + band % 2) / 2);
        match dots {
            ..BAND => shown.extend(most_telling(first, dots, &apart)),
            // The outer lines are doubled, which leaves the inner two a cell to themselves.
            _ => shown.extend((0..dots).map(|dot| first + (dot - (dots - BAND) / 2).clamp(0, BAND - 1))),
        }
    }
    shown
}

/// The `count` lines of a band that best stand for all of it, so that a row of eyes outlasts a plain one.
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
