//! Points, boxes and grid positions. Everything is in tiles, with y growing downwards.

use std::ops::{Add, Mul, Sub};

/// Edges closer than this touch rather than overlap, so rounding never snags a body on a seam.
pub const EPSILON: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Vec2 {
    pub x: f64,
    pub y: f64,
}

impl Vec2 {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        // Unlike `hypot`, `sqrt` rounds the same way on every platform.
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The tile that holds this point.
    pub fn tile(self) -> TilePos {
        TilePos::new(floor(self.x), floor(self.y))
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// `f64::floor` is a library call on baseline x86-64, and the mover rounds a dozen times a body.
pub(super) fn floor(value: f64) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(f64::from(truncated) > value))
}

/// A box, by its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Rect {
    pub const fn new(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self { x, y, w, h }
    }

    /// A box of `size` with the middle of its bottom edge at `feet`.
    pub fn standing(feet: Vec2, size: Vec2) -> Self {
        Self::new(feet.x - size.x / 2.0, feet.y - size.y, size.x, size.y)
    }

    /// A box of `size` standing in the middle of the cell whose top left corner is `cell`.
    pub fn in_cell(cell: Vec2, size: Vec2) -> Self {
        Self::standing(cell + Vec2::new(0.5, 1.0), size)
    }

    pub fn right(self) -> f64 {
        self.x + self.w
    }

    pub fn bottom(self) -> f64 {
        self.y + self.h
    }

    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    pub fn center(self) -> Vec2 {
        Vec2::new(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    pub fn feet(self) -> Vec2 {
        Vec2::new(self.x + self.w / 2.0, self.bottom())
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self::new(self.x + by.x, self.y + by.y, self.w, self.h)
    }

    /// Wider by `x` and taller by `y` on each side.
    pub fn grown(self, x: f64, y: f64) -> Self {
        Self::new(self.x - x, self.y - y, self.w + 2.0 * x, self.h + 2.0 * y)
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// Its top and left edges are in it, and the other two are not.
    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub fn overlaps_x(self, other: Self) -> bool {
        self.x < other.right() - EPSILON && other.x < self.right() - EPSILON
    }

    pub fn overlaps_y(self, other: Self) -> bool {
        self.y < other.bottom() - EPSILON && other.y < self.bottom() - EPSILON
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_x(other) && self.overlaps_y(other)
    }

    /// The tiles that this box overlaps, leaving out those it only touches.
    pub fn tiles(self) -> TileSpan {
        TileSpan {
            left: floor(self.x + EPSILON),
            top: floor(self.y + EPSILON),
            right: floor(self.right() - EPSILON),
            bottom: floor(self.bottom() - EPSILON),
        }
    }
}

/// A column and a row. It may lie outside the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TilePos {
    pub x: i32,
    pub y: i32,
}

impl TilePos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn offset(self, x: i32, y: i32) -> Self {
        Self::new(self.x.saturating_add(x), self.y.saturating_add(y))
    }

    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x.into(), self.y.into())
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), 1.0, 1.0)
    }
}

/// A block of tiles, both ends included. It is empty if an end comes before its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileSpan {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl TileSpan {
    pub const EMPTY: Self = Self { left: 0, top: 0, right: -1, bottom: -1 };

    /// Row by row, from the top left.
    pub fn iter(self) -> impl Iterator<Item = TilePos> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| TilePos::new(x, y)))
    }

    pub fn contains(self, pos: TilePos) -> bool {
        (self.left..=self.right).contains(&pos.x) && (self.top..=self.bottom).contains(&pos.y)
    }

    pub fn rect(self) -> Rect {
        let corner = TilePos::new(self.left, self.top).corner();
        let far = TilePos::new(self.right, self.bottom).rect();
        Rect::new(corner.x, corner.y, far.right() - corner.x, far.bottom() - corner.y)
    }
}

/// The size of a level, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSize {
    pub width: i32,
    pub height: i32,
}

impl GridSize {
    pub fn span(self) -> TileSpan {
        TileSpan { left: 0, top: 0, right: self.width - 1, bottom: self.height - 1 }
    }

    /// Where `pos` is in a grid stored row by row, if it is inside.
    pub fn index(self, pos: TilePos) -> Option<usize> {
        self.span().contains(pos).then(|| (pos.y * self.width + pos.x) as usize)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Facing {
    Left,
    #[default]
    Right,
}

impl Facing {
    /// The way that a distance or a speed along x points.
    pub fn of(x: f64) -> Self {
        if x < 0.0 { Self::Left } else { Self::Right }
    }

    pub fn sign(self) -> f64 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub fn reversed(self) -> Self {
        Self::of(-self.sign())
    }
}

bitflags::bitflags! {
    /// The sides of a body that touch something.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Sides: u8 {
        const LEFT = 1;
        const RIGHT = 2;
        const TOP = 4;
        const BOTTOM = 8;
    }
}
