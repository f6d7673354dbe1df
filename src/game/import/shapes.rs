//! The shapes that objects have, and the tiles that they cover.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use crate::sim::{Rect, TilePos, TileSpan, Vec2};

/// An edge this near to the middle of a tile counts as passing through it.
const TIE: f64 = 0.01;
/// An edge that goes at least this far across for each tile down can be walked up.
const WALKABLE: f64 = 0.7;
/// And from this far, it is nearer to our slopes of two tiles than to those of one.
const GENTLE: f64 = 1.5;

/// A line that ends this near to its start was meant to meet it.
const CLOSED: f64 = 0.5;

#[derive(Clone)]
pub struct Outline {
    pub form: Geometry,
    /// At least one.
    pub points: Vec<Vec2>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Geometry {
    /// A rectangle, an ellipse or a point.
    Body,
    Polygon,
    Line,
}

/// Part of what a shape covers.
pub enum Cover {
    Block(TileSpan),
    /// With how high it is at its left and its right, in half tiles.
    Slope(TilePos, [u8; 2]),
}

/// Where an edge passes through the middle of a row.
struct Crossing {
    x: f64,
    /// How far right the edge goes for each tile down.
    lean: f64,
}

impl Crossing {
    /// Gives the first and the last column of the slope.
    fn lay_slope(&self, y: i32, out: &mut impl FnMut(Cover)) -> (i32, i32) {
        let tiles: &[[u8; 2]] = match (self.lean < 0.0, self.lean.abs() < GENTLE) {
            (true, true) => &[[0, 2]],
            (true, false) => &[[0, 1], [1, 2]],
            (false, true) => &[[2, 0]],
            (false, false) => &[[2, 1], [1, 0]],
        };
        let first = (self.x - tiles.len() as f64 / 2.0).round() as i32;
        for (x, &heights) in (first..).zip(tiles) {
            out(Cover::Slope(TilePos::new(x, y), heights));
        }
        (first, first + tiles.len() as i32 - 1)
    }
}

impl Outline {
    pub fn through(form: Geometry, points: Vec<Vec2>) -> Self {
        if points.is_empty() { Self::rectangle(Rect::default()) } else { Self { form, points } }
    }

    pub fn rectangle(area: Rect) -> Self {
        let corners = [(0.0, 0.0), (area.w, 0.0), (area.w, area.h), (0.0, area.h)];
        Self { form: Geometry::Body, points: corners.map(|(x, y)| area.corner() + Vec2::new(x, y)).into() }
    }

    pub fn ellipse(area: Rect) -> Self {
        const CORNERS: u8 = 24;
        let corner = |index: u8| {
            let (sin, cos) = (TAU * f64::from(index) / f64::from(CORNERS)).sin_cos();
            area.center() + Vec2::new(cos * area.w, sin * area.h) * 0.5
        };
        Self { form: Geometry::Body, points: (0..CORNERS).map(corner).collect() }
    }

    pub fn moved(&self, by: Vec2) -> Self {
        Self { form: self.form, points: self.points.iter().map(|&point| point + by).collect() }
    }

    pub fn bounds(&self) -> Rect {
        bounds(&self.points)
    }

    /// The tile that something of this shape stands in. A box stands on its bottom edge, and a line at its start.
    pub fn foot(&self) -> TilePos {
        let area = if self.form == Geometry::Line { bounds(&self.points[..1]) } else { self.bounds() };
        (area.feet() - Vec2::new(0.0, area.h.min(1.0) / 2.0)).tile()
    }

    /// How much work [`Self::cover`] is at most, in tiles and crossings.
    pub fn cost(&self, level: TileSpan) -> u64 {
        let span = clip(self.bounds().grown(1.0, 1.0).tiles(), level);
        let [rows, columns] = [span.bottom - span.top, span.right - span.left].map(|side| (side + 1).max(0) as u64);
        let corners = self.points.len() as u64;
        if self.form == Geometry::Line {
            corners * (8 * rows + 2 * columns) + rows * columns
        } else {
            rows * (columns + corners)
        }
    }

    /// Rows outside `level` may be left out.
    pub fn cover(&self, level: TileSpan, out: &mut impl FnMut(Cover)) {
        let is_closed =
            self.points.len() > 3 && (self.points[0] - self.points[self.points.len() - 1]).length() < CLOSED;
        if self.form != Geometry::Line || is_closed {
            return cover_polygon(&self.points, level, out);
        }
        // A line is the top of something, which is given a tile's depth.
        let down = Vec2::new(0.0, 1.0);
        for ends in self.points.windows(2) {
            let (a, b) = (ends[0], ends[1]);
            match a.x == b.x {
                true => out(Cover::Block(rounded(bounds(ends)))),
                false => cover_polygon(&[a, b, b + down, a + down], level, out),
            }
        }
    }
}

fn is_upright_box(points: &[Vec2]) -> bool {
    let mut edges = points.iter().zip(points.iter().cycle().skip(1));
    points.len() == 4 && edges.all(|(a, b)| (a.x - b.x).abs() < TIE || (a.y - b.y).abs() < TIE)
}

fn bounds(points: &[Vec2]) -> Rect {
    points.iter().map(|point| Rect::new(point.x, point.y, 0.0, 0.0)).reduce(Rect::union).unwrap_or_default()
}

pub fn clip(span: TileSpan, to: TileSpan) -> TileSpan {
    TileSpan {
        left: span.left.max(to.left),
        top: span.top.max(to.top),
        right: span.right.min(to.right),
        bottom: span.bottom.min(to.bottom),
    }
}

/// The tiles whose middles are in the box, and at least one.
pub fn rounded(area: Rect) -> TileSpan {
    let (columns, rows) = (middles(area.x, area.right()), middles(area.y, area.bottom()));
    TileSpan { left: *columns.start(), top: *rows.start(), right: *columns.end(), bottom: *rows.end() }
}

/// The same along one axis.
fn middles(from: f64, to: f64) -> RangeInclusive<i32> {
    let (first, last) = ((from - 0.5 - TIE).ceil() as i32, (to - 0.5 + TIE).floor() as i32);
    let middle = f64::midpoint(from, to).floor() as i32;
    if first <= last && to - from >= 1.0 { first..=last } else { middle..=middle }
}

/// Row by row, filling between each edge that enters the shape and the next, which leaves it.
fn cover_polygon(points: &[Vec2], level: TileSpan, out: &mut impl FnMut(Cover)) {
    let area = bounds(points);
    let edges = || points.iter().zip(points.iter().cycle().skip(1));
    if is_upright_box(points) || area.h < 1.0 - TIE {
        return out(Cover::Block(rounded(area)));
    }
    let rows = clip(area.tiles(), level);
    for y in rows.top..=rows.bottom {
        let middle = f64::from(y) + 0.5;
        let crossing = |(a, b): (&Vec2, &Vec2)| {
            let lean = (b.x - a.x) / (b.y - a.y);
            Crossing { x: a.x + (middle - a.y) * lean, lean }
        };
        let mut crossings: Vec<_> = edges().filter(|(a, b)| (a.y < middle) != (b.y < middle)).map(crossing).collect();
        crossings.sort_by(|a, b| a.x.total_cmp(&b.x));
        for [enter, leave] in crossings.as_chunks().0 {
            let columns = middles(enter.x, leave.x);
            let (mut left, mut right) = (*columns.start(), *columns.end());
            if let Some((_, last)) = (enter.lean <= -WALKABLE).then(|| enter.lay_slope(y, out)) {
                left = last + 1;
            }
            if let Some((first, _)) = (leave.lean >= WALKABLE).then(|| leave.lay_slope(y, out)) {
                right = first - 1;
            }
            out(Cover::Block(TileSpan { left, top: y, right, bottom: y }));
        }
    }
}
