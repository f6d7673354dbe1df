//! Positions and boxes on the canvas.

use std::ops::{Add, Sub};

/// A position, counted in dots from the level's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dot {
    pub x: i32,
    pub y: i32,
}

impl Dot {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Add for Dot {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Dot {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A box of dots. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DotRect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl DotRect {
    pub fn new(corner: Dot, size: Dot) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + size.x, bottom: corner.y + size.y }
    }

    pub fn size(self) -> Dot {
        Dot::new(self.right - self.left, self.bottom - self.top)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn contains(self, dot: Dot) -> bool {
        (self.left..self.right).contains(&dot.x) && (self.top..self.bottom).contains(&dot.y)
    }

    pub fn dots(self) -> impl Iterator<Item = Dot> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| Dot::new(x, y)))
    }

    /// Its outermost dots: the left, right, top and bottom sides.
    pub fn edges(self) -> [Self; 4] {
        [
            Self { right: self.left + 1, ..self },
            Self { left: self.right - 1, ..self },
            Self { bottom: self.top + 1, ..self },
            Self { top: self.bottom - 1, ..self },
        ]
    }
}
