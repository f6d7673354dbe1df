//! The shapes of sloping ground. How bodies move over them is in [`slopes`](crate::sim::slopes).

use crate::sim::Category::Terrain;
use crate::sim::prelude::*;

pub static UP: Kind = Kind::tile("slope-up", Terrain, "Rises a tile to the right", |_| Tile::Slope(Slope::Up))
    .symbol('/')
    .mirrored("slope-down");
pub static DOWN: Kind = Kind::tile("slope-down", Terrain, "Falls a tile to the right", |_| Tile::Slope(Slope::Down))
    .symbol('\\')
    .mirrored("slope-up");
pub static GENTLE_UP_LOW: Kind =
    Kind::tile("gentle-up-low", Terrain, "The first half of a gentle rise", |_| Tile::Slope(Slope::GentleUpLow))
        .symbol('(')
        .mirrored("gentle-down-low");
pub static GENTLE_UP_HIGH: Kind =
    Kind::tile("gentle-up-high", Terrain, "The second half of a gentle rise", |_| Tile::Slope(Slope::GentleUpHigh))
        .symbol('{')
        .mirrored("gentle-down-high");
pub static GENTLE_DOWN_HIGH: Kind =
    Kind::tile("gentle-down-high", Terrain, "The first half of a gentle fall", |_| Tile::Slope(Slope::GentleDownHigh))
        .symbol('}')
        .mirrored("gentle-up-high");
pub static GENTLE_DOWN_LOW: Kind =
    Kind::tile("gentle-down-low", Terrain, "The second half of a gentle fall", |_| Tile::Slope(Slope::GentleDownLow))
        .symbol(')')
        .mirrored("gentle-up-low");

/// Named as met going right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slope {
    Up,
    Down,
    GentleUpLow,
    GentleUpHigh,
    GentleDownHigh,
    GentleDownLow,
}

impl Slope {
    /// How far below the top of its cell the surface is, at the left and at the right.
    pub fn ends(self) -> (f64, f64) {
        match self {
            Self::Up => (1.0, 0.0),
            Self::Down => (0.0, 1.0),
            Self::GentleUpLow => (1.0, 0.5),
            Self::GentleUpHigh => (0.5, 0.0),
            Self::GentleDownHigh => (0.0, 0.5),
            Self::GentleDownLow => (0.5, 1.0),
        }
    }

    /// How far it falls for each tile to the right.
    pub fn gradient(self) -> f64 {
        let (left, right) = self.ends();
        right - left
    }

    /// The y of its surface at `x`, or at its nearer end.
    fn surface(self, pos: TilePos, x: f64) -> f64 {
        let cell = pos.rect();
        cell.y + self.ends().0 + self.gradient() * (x - cell.x).clamp(0.0, 1.0)
    }

    /// The x of that bottom corner of a box which is uphill, and so is the one to touch.
    pub(in crate::sim) fn uphill_corner(self, hitbox: Rect) -> f64 {
        if self.gradient() < 0.0 { hitbox.right() } else { hitbox.x }
    }

    /// The block that it is to a box going straight up or down.
    pub(in crate::sim) fn as_floor(self, pos: TilePos, hitbox: Rect) -> Rect {
        let (cell, top) = (pos.rect(), self.surface(pos, self.uphill_corner(hitbox)));
        Rect { y: top, h: cell.bottom() - top, ..cell }
    }

    /// The block that it is to a box going straight across.
    pub(in crate::sim) fn as_wall(self, pos: TilePos, hitbox: Rect) -> Rect {
        let (cell, (left, right)) = (pos.rect(), self.ends());
        let whole = Rect { y: cell.y + left.min(right), h: 1.0 - left.min(right), ..cell };
        let level_with_feet = ((hitbox.bottom() - cell.y - left) / self.gradient()).clamp(0.0, 1.0);
        if self.gradient() < 0.0 {
            Rect { x: cell.x + level_with_feet, w: 1.0 - level_with_feet, ..whole }
        } else {
            Rect { w: level_with_feet, ..whole }
        }
    }

    pub(in crate::sim) fn traits(self) -> &'static Traits {
        match self {
            Self::Up => &const { sloped("slope-up") },
            Self::Down => &const { sloped("slope-down") },
            Self::GentleUpLow => &const { sloped("gentle-up-low") },
            Self::GentleUpHigh => &const { sloped("gentle-up-high") },
            Self::GentleDownHigh => &const { sloped("gentle-down-high") },
            Self::GentleDownLow => &const { sloped("gentle-down-low") },
        }
    }
}

const fn sloped(sprite: &'static str) -> Traits {
    Traits { solidity: Solidity::Sloped, ..Traits::open(sprite) }
}
