//! How finely block characters divide a cell.

use crate::game::config::Painter;

/// The dots that a cell is cut into. Whatever their number, it holds two colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DotGrid {
    Halves,
    Quadrants,
    Sextants,
    Octants,
}

impl DotGrid {
    pub const ALL: [Self; 4] = [Self::Halves, Self::Quadrants, Self::Sextants, Self::Octants];

    /// The character painter has none. Half-blocks stand in for real pixels.
    pub fn of(painter: Painter) -> Option<Self> {
        match painter {
            Painter::Blocks | Painter::Pixels => Some(Self::Halves),
            Painter::Quadrants => Some(Self::Quadrants),
            Painter::Sextants => Some(Self::Sextants),
            Painter::Octants => Some(Self::Octants),
            Painter::Chars => None,
        }
    }

    pub fn columns(self) -> i32 {
        if self == Self::Halves { 1 } else { 2 }
    }

    pub fn rows(self) -> i32 {
        match self {
            Self::Halves | Self::Quadrants => 2,
            Self::Sextants => 3,
            Self::Octants => 4,
        }
    }
}
