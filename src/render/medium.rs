//! A painter, with what real pixels need to know of the terminal and the art.

use ratatui::layout::Rect as Area;

use super::art::Art;
use super::viewport::FULL_ART;
use crate::game::config::Painter;
use crate::platform::terminal::CellSize;
use crate::sim::Vec2;

/// In the screen's pixels. It shows 26 tiles across a 4K screen, and bounds the work that a window can ask of a server.
const LARGEST_TILE: f64 = 160.0;

/// A bare painter makes one too. With no size for a cell, `pixels` then draws half-blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Medium {
    pub painter: Painter,
    /// `None` unless it draws real pixels.
    pub(super) pixels: Option<Pixels>,
}

impl Medium {
    pub fn new(painter: Painter, cell: Option<CellSize>, art: &Art) -> Self {
        let cell = cell.filter(|_| painter == Painter::Pixels);
        Self { painter, pixels: cell.map(|cell| Pixels { size: art.finest_size().into(), zoom: 1, cell }) }
    }
}

impl From<Painter> for Medium {
    fn from(painter: Painter) -> Self {
        Self { painter, pixels: None }
    }
}

/// Tiles of `size` dots, each dot being a square of `zoom` of the screen's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub size: u16,
    pub zoom: u16,
    pub cell: CellSize,
}

impl Pixels {
    /// The side of a tile on the screen.
    pub fn tile(self) -> u16 {
        self.size * self.zoom
    }

    /// With the largest tiles of which `area` shows that many. Art that is finer than those gives way to the usual size.
    pub(super) fn showing(self, tiles: Vec2, area: Area) -> Self {
        let area = self.cell.pixels_of(area);
        let room = (f64::from(area.width()) / tiles.x).min(f64::from(area.height()) / tiles.y).min(LARGEST_TILE) as u16;
        let size = if self.size <= room { self.size } else { FULL_ART.into() };
        Self { size, zoom: (room / size).max(1), ..self }
    }
}
