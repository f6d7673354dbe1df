//! How large a tile is drawn, and which size suits a window.

use ratatui::layout::{Rect as Area, Size};

use super::{Dot, DotRect};
use crate::game::config::View;
use crate::render::dot_grid::DotGrid;
use crate::render::medium::{Medium, Pixels};
use crate::sim::{EPSILON, Rect, Vec2};

/// The tile sizes that the pixel art is drawn for.
pub const TILE_SIZES: [u8; 3] = [4, 6, FULL_ART];
/// The most detailed of them.
pub const FULL_ART: u8 = 8;

/// The fewest tiles that each view shows, where the window has room for them.
const CLOSE_VIEW: Vec2 = Vec2::new(18.0, 9.5);
const WIDE_VIEW: Vec2 = Vec2::new(26.0, 14.0);
/// A tile with fewer dots than this from top to bottom looks coarse.
const SHARP_TILE: i32 = 6;
/// A tile with fewer of the screen's pixels than this is too small to play by.
const SMALLEST_TILE: u16 = 16;

/// Tiles of `size` dots, each dot being `zoom` half-blocks across and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocks {
    pub size: u8,
    pub zoom: u8,
    pub dot_grid: DotGrid,
}

impl Blocks {
    /// The dots between copies of a pattern of that many pixels.
    pub fn pattern_dots(self, pixels: Dot) -> Dot {
        let dots = Scale::Blocks(self).frame_dots(pixels);
        Dot::new(dots.x, Scale::Blocks(self).snapped(dots.y))
    }
}

/// How large a tile is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Blocks(Blocks),
    Pixels(Pixels),
    /// Two columns and one row a tile.
    Chars,
}

impl Scale {
    /// A finer dot grid is for the smallest tiles alone. Larger ones would stretch the full art unevenly,
    /// and look better in half-blocks. Real pixels take about as many cells as half-blocks would.
    pub fn new(medium: impl Into<Medium>, size: u8, zoom: u8) -> Self {
        let Medium { painter, pixels } = medium.into();
        if let Some(pixels) = pixels {
            let columns = u16::from(size) * u16::from(zoom);
            return Self::Pixels(pixels.showing(Vec2::new(1.0, 1.0), Area::new(0, 0, columns, columns / 2)));
        }
        let Some(dot_grid) = DotGrid::of(painter) else { return Self::Chars };
        Self::Blocks(Blocks {
            size,
            zoom,
            dot_grid: if size == TILE_SIZES[0] && zoom == 1 { dot_grid } else { DotGrid::Halves },
        })
    }

    /// The scale that shows the most tiles.
    pub fn smallest(medium: impl Into<Medium>) -> Self {
        Self::new(medium, TILE_SIZES[0], 1)
    }

    /// The same tiles, with a dot for each place that a thing can be drawn at.
    pub fn finest(self) -> Self {
        match self {
            Self::Pixels(pixels) => Self::Pixels(Pixels { size: pixels.tile(), zoom: 1, ..pixels }),
            _ => self,
        }
    }

    /// How many of the [finest](Self::finest) dots one of its own is across.
    pub fn steps(self) -> i32 {
        if let Self::Pixels(pixels) = self { pixels.zoom.into() } else { 1 }
    }

    pub fn is_pixels(self) -> bool {
        matches!(self, Self::Pixels(_))
    }

    /// Whether it fits the full art into fewer cells, with more than two dots in each.
    pub fn is_fine(self) -> bool {
        matches!(self, Self::Blocks(blocks) if blocks.dot_grid != DotGrid::Halves)
    }

    /// The dots that a frame of that many pixels reaches over.
    pub fn frame_dots(self, pixels: Dot) -> Dot {
        let (size, full) = (self.tile_dots().x, i32::from(FULL_ART));
        let dots = |pixels: i32| (pixels * size + full - 1) / full;
        if self.is_fine() { Dot::new(dots(pixels.x), dots(pixels.y)) } else { pixels }
    }

    /// A height at which art can be drawn: `y`, or the next one down. Fine art goes by whole rows of
    /// cells, since cut in another place it would take other colours, and shimmer as it moved.
    pub fn snapped(self, y: i32) -> i32 {
        if self.is_fine() { y + (y & 1) } else { y }
    }

    /// The nearest height to `y` tiles at which art can be drawn.
    pub(super) fn height(self, y: f64) -> i32 {
        let point = Vec2::new(0.0, y);
        if self.is_fine() { self.snapped(self.floor(point).y) } else { self.round(point).y }
    }

    /// The largest scale that leaves room to play in `area`.
    pub fn fitting(medium: impl Into<Medium>, area: Area) -> Self {
        let medium = medium.into();
        Self::showing(CLOSE_VIEW, medium, area).unwrap_or(Self::smallest(medium))
    }

    /// The scale that gives `view` in `area`.
    pub fn for_view(view: View, medium: impl Into<Medium>, area: Area) -> Self {
        let medium = medium.into();
        let wide = Self::showing(WIDE_VIEW, medium, area);
        match view {
            View::Auto => wide.filter(|wide| wide.is_sharp()).unwrap_or_else(|| Self::fitting(medium, area)),
            View::Close => Self::fitting(medium, area),
            View::Wide => wide.unwrap_or(Self::smallest(medium)),
        }
    }

    fn is_sharp(self) -> bool {
        match self {
            Self::Blocks(blocks) => i32::from(blocks.size) * blocks.dot_grid.rows() / 2 >= SHARP_TILE,
            Self::Pixels(pixels) => pixels.tile() >= SMALLEST_TILE,
            Self::Chars => false,
        }
    }

    /// The largest scale, if any, at which `area` shows that many `tiles`.
    pub fn showing(tiles: Vec2, medium: Medium, area: Area) -> Option<Self> {
        if let Some(pixels) = medium.pixels {
            return Some(Self::Pixels(pixels.showing(tiles, area)));
        }
        let room = (f64::from(area.width) / tiles.x).min(2.0 * f64::from(area.height) / tiles.y);
        let zooms = (1..=u8::MAX).take_while(|&zoom| f64::from(zoom) <= room);
        // Among equals `max_by_key` takes the last, which here is the more detailed art.
        TILE_SIZES
            .into_iter()
            .flat_map(|size| zooms.clone().map(move |zoom| (size, zoom, u16::from(size) * u16::from(zoom))))
            .filter(|&(_, _, pixels)| f64::from(pixels) <= room)
            .max_by_key(|&(_, _, pixels)| pixels)
            .map(|(size, zoom, _)| Self::new(medium, size, zoom))
    }

    /// The size of a tile.
    pub fn tile_dots(self) -> Dot {
        match self {
            Self::Blocks(Blocks { size, .. }) => Dot::new(size.into(), size.into()),
            Self::Pixels(Pixels { size, .. }) => Dot::new(size.into(), size.into()),
            Self::Chars => Dot::new(2, 1),
        }
    }

    /// The columns and rows that a tile covers. Only with real pixels are they not whole.
    pub fn tile_span(self) -> Vec2 {
        match self {
            Self::Blocks(Blocks { size, zoom, .. }) => {
                let pixels = u16::from(size) * u16::from(zoom);
                Vec2::new(pixels.into(), (pixels / 2).into())
            }
            Self::Pixels(pixels) => {
                let cells = |side: u16| f64::from(pixels.tile()) / f64::from(side);
                Vec2::new(cells(pixels.cell.width), cells(pixels.cell.height))
            }
            Self::Chars => Vec2::new(2.0, 1.0),
        }
    }

    /// The same, rounded up.
    pub fn tile_cells(self) -> (u16, u16) {
        let span = self.tile_span();
        (span.x.ceil() as u16, span.y.ceil() as u16)
    }

    /// The cells that so many dots take.
    pub(in crate::render) fn cells(self, dots: Dot) -> Size {
        let (tiles, span) = (self.tiles(dots), self.tile_span());
        Size::new((tiles.x * span.x - EPSILON).ceil() as u16, (tiles.y * span.y - EPSILON).ceil() as u16)
    }

    /// The dot whose top left corner is nearest to `point`.
    pub fn round(self, point: Vec2) -> Dot {
        let tile = self.tile_dots();
        self.floor(point + Vec2::new(0.5 / f64::from(tile.x), 0.5 / f64::from(tile.y)))
    }

    /// The dot that holds `point`.
    pub fn floor(self, point: Vec2) -> Dot {
        // Far enough for any level, and near enough that sums of dots cannot overflow.
        const FAR: f64 = 1e8;
        let tile = self.tile_dots();
        let dots = |tiles: f64, size: i32| (tiles * f64::from(size) + EPSILON).floor().clamp(-FAR, FAR) as i32;
        Dot::new(dots(point.x, tile.x), dots(point.y, tile.y))
    }

    /// Where a body's sprite stands. The camera and the painters must round alike, or it shimmers.
    pub fn feet(self, hitbox: Rect) -> Dot {
        Dot::new(self.floor(hitbox.feet()).x, self.height(hitbox.bottom()))
    }

    /// The dots of a body whose art fills its box. What stands on it has its feet on their top.
    pub fn body(self, hitbox: Rect) -> DotRect {
        let (rect, top) = (self.rect(hitbox), self.height(hitbox.y));
        DotRect { top, bottom: top + rect.bottom - rect.top, ..rect }
    }

    /// The dots of a box: at least one each way, and as many wherever it moves.
    pub fn rect(self, rect: Rect) -> DotRect {
        let size = self.round(Vec2::new(rect.w, rect.h));
        DotRect::new(self.round(rect.corner()), Dot::new(size.x.max(1), size.y.max(1)))
    }

    pub fn tiles(self, dot: Dot) -> Vec2 {
        let tile = self.tile_dots();
        Vec2::new(f64::from(dot.x) / f64::from(tile.x), f64::from(dot.y) / f64::from(tile.y))
    }
}
