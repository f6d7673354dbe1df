//! The three measures of the picture: tiles in the world, dots on the canvas, cells on the screen.
//!
//! A dot is one pixel of the half-block art, or one character under the character painter. The
//! finer painters place things by the same dots, and only draw them in more detail. With real pixels a dot is
//! one pixel of the art, and the view and the figures may lie between dots.

use std::ops::{Add, Sub};

use ratatui::layout::{Position, Rect as Area, Size};

use super::dot_grid::DotGrid;
use super::medium::{Medium, Pixels};
use crate::game::config::View;
use crate::platform::terminal::graphics::CHUNK_TILES;
use crate::sim::{EPSILON, LARGEST_VIEW, Rect, TilePos, Vec2};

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
/// How many tiles outside the view real pixels are drawn, so that they can be sent before they show.
const AHEAD: Dot = Dot::new(2, 1);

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
    fn height(self, y: f64) -> i32 {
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
    pub(super) fn cells(self, dots: Dot) -> Size {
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

/// Which part of the world shows in which part of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub area: Area,
    pub scale: Scale,
    /// The dot in the area's top left corner.
    pub origin: Dot,
    /// How many of the screen's pixels into that dot the corner is. Only real pixels have any.
    pub shift: Dot,
    /// Whether the [surroundings](Self::surroundings) count as visible, as they do for whatever draws the level.
    pub has_surroundings: bool,
}

impl Viewport {
    /// Fills `area`, with the point `corner` of the world at its top left.
    pub fn new(area: Area, scale: Scale, corner: Vec2) -> Self {
        let finest = scale.finest();
        let origin = Dot::new(finest.round(corner).x, finest.height(corner.y));
        Self { area, scale: finest, origin, shift: Dot::default(), has_surroundings: false }.with_scale(scale)
    }

    /// The same view at its [finest](Scale::finest) scale.
    pub fn finest(self) -> Self {
        let steps = self.scale.steps();
        let origin = Dot::new(self.origin.x * steps, self.origin.y * steps) + self.shift;
        Self { scale: self.scale.finest(), origin, shift: Dot::default(), ..self }
    }

    /// The way back from there.
    pub(super) fn with_scale(self, scale: Scale) -> Self {
        let (Dot { x, y }, steps) = (self.origin, scale.steps());
        let origin = Dot::new(x.div_euclid(steps), y.div_euclid(steps));
        Self { scale, origin, shift: Dot::new(x.rem_euclid(steps), y.rem_euclid(steps)), ..self }
    }

    /// The whole chunks that show, or soon may.
    pub(super) fn surroundings(&self) -> DotRect {
        let (view, tile) = (DotRect::new(self.origin, self.size()), self.scale.tile_dots().x);
        let before = |dots: i32, tiles: i32| dots - dots.rem_euclid(tiles * tile);
        DotRect {
            left: before(view.left - AHEAD.x * tile, CHUNK_TILES.0),
            top: before(view.top - AHEAD.y * tile, CHUNK_TILES.1),
            right: -before(-view.right - AHEAD.x * tile, CHUNK_TILES.0),
            bottom: -before(-view.bottom - AHEAD.y * tile, CHUNK_TILES.1),
        }
    }

    /// As much of the middle of `area` as a player may see in the close view.
    pub fn for_play(area: Area, medium: impl Into<Medium>) -> Self {
        Self::for_view(View::Close, area, medium)
    }

    /// The same in any view.
    pub fn for_view(view: View, area: Area, medium: impl Into<Medium>) -> Self {
        let scale = Scale::for_view(view, medium, area);
        let span = scale.tile_span();
        let width = area.width.min((LARGEST_VIEW.x * span.x) as u16);
        let height = area.height.min((LARGEST_VIEW.y * span.y) as u16);
        let area = Area::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height);
        Self::new(area, scale, Vec2::ZERO)
    }

    /// How many dots show, counting those cut by the edge.
    pub fn size(&self) -> Dot {
        let (width, height) = (u32::from(self.area.width), u32::from(self.area.height));
        let (x, y) = match self.scale {
            Scale::Blocks(Blocks { zoom, .. }) => (width.div_ceil(zoom.into()), (2 * height).div_ceil(zoom.into())),
            Scale::Pixels(Pixels { zoom, cell, .. }) => (
                (width * u32::from(cell.width) + self.shift.x as u32).div_ceil(zoom.into()),
                (height * u32::from(cell.height) + self.shift.y as u32).div_ceil(zoom.into()),
            ),
            Scale::Chars => (width, height),
        };
        Dot::new(x as i32, y as i32)
    }

    /// The part of the world that shows.
    pub fn visible(&self) -> Rect {
        let (corner, size) = if self.has_surroundings {
            let DotRect { left, top, right, bottom } = self.surroundings();
            (self.scale.tiles(Dot::new(left, top)), self.scale.tiles(Dot::new(right - left, bottom - top)))
        } else {
            let finest = self.finest();
            (finest.scale.tiles(finest.origin), finest.scale.tiles(finest.size()))
        };
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// The tile under the middle of a cell, if the cell is in the area.
    pub fn tile_at(&self, cell: Position) -> Option<TilePos> {
        self.area.contains(cell).then(|| {
            let span = self.scale.tile_span();
            let x = (f64::from(cell.x - self.area.x) + 0.5) / span.x;
            let y = (f64::from(cell.y - self.area.y) + 0.5) / span.y;
            (self.visible().corner() + Vec2::new(x, y)).tile()
        })
    }

    /// The cells that show any of `rect`.
    pub fn cells_of(&self, rect: Rect) -> Area {
        let (visible, span) = (self.visible(), self.scale.tile_span());
        let column = |x: f64| ((x - visible.x) * span.x).clamp(0.0, self.area.width.into());
        let row = |y: f64| ((y - visible.y) * span.y).clamp(0.0, self.area.height.into());
        let (left, top) = (column(rect.x) as u16, row(rect.y) as u16);
        let (right, bottom) = (column(rect.right()).ceil() as u16, row(rect.bottom()).ceil() as u16);
        Area::new(self.area.x + left, self.area.y + top, right.saturating_sub(left), bottom.saturating_sub(top))
    }

    /// The cell that shows `point`, if any does.
    pub fn cell_at(&self, point: Vec2) -> Option<Position> {
        let finest = self.finest();
        let dot = finest.scale.floor(point) - finest.origin;
        let (x, y) = match self.scale {
            Scale::Blocks(Blocks { zoom, .. }) => {
                (dot.x.checked_mul(zoom.into())?, dot.y.checked_mul(zoom.into())? >> 1)
            }
            Scale::Pixels(Pixels { cell, .. }) => {
                (dot.x.div_euclid(cell.width.into()), dot.y.div_euclid(cell.height.into()))
            }
            Scale::Chars => (dot.x, dot.y),
        };
        let x = self.area.x.checked_add(x.try_into().ok()?)?;
        let y = self.area.y.checked_add(y.try_into().ok()?)?;
        Some(Position::new(x, y)).filter(|&cell| self.area.contains(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::config::Painter;

    fn under_hud(columns: u16, rows: u16) -> Area {
        Area::new(0, 1, columns, rows - 1)
    }

    #[test]
    fn the_largest_tiles_that_leave_room_are_chosen() {
        let cases =
            [(40, 12, 4, 1), (80, 24, 4, 1), (120, 30, 6, 1), (200, 50, 8, 1), (240, 65, 6, 2), (320, 90, 8, 2)];
        for (columns, rows, size, zoom) in cases {
            assert_eq!(
                Scale::fitting(Painter::Blocks, under_hud(columns, rows)),
                Scale::new(Painter::Blocks, size, zoom)
            );
        }
        let visible = Viewport::for_play(under_hud(80, 24), Painter::Blocks).visible();
        assert_eq!((visible.w, visible.h), (20.0, 11.5));
    }

    #[test]
    fn finer_painters_show_the_same_tiles_and_leave_larger_ones_to_half_blocks() {
        for (columns, rows, is_fine) in [(80, 24, true), (120, 30, false), (160, 45, false), (240, 65, false)] {
            let viewport = |painter| Viewport::for_play(under_hud(columns, rows), painter);
            for painter in [Painter::Quadrants, Painter::Sextants, Painter::Octants] {
                assert_eq!(viewport(painter).visible(), viewport(Painter::Blocks).visible());
                assert_eq!(viewport(painter).scale.is_fine(), is_fine);
            }
        }
    }

    #[test]
    fn auto_is_wide_wherever_that_is_sharp() {
        use Painter::{Blocks, Octants, Quadrants};
        for (columns, rows, painter, close_auto_wide) in [
            (80, 24, Octants, [20, 20, 20]),
            (120, 30, Blocks, [20, 20, 30]),
            (120, 30, Quadrants, [20, 20, 30]),
            (120, 30, Octants, [20, 30, 30]),
            (160, 45, Blocks, [20, 26, 26]),
            (200, 50, Blocks, [25, 33, 33]),
            (240, 65, Blocks, [20, 30, 30]),
        ] {
            let shown = |view| Viewport::for_view(view, under_hud(columns, rows), painter).visible();
            assert_eq!([View::Close, View::Auto, View::Wide].map(|view| shown(view).w as u32), close_auto_wide);
            assert!(columns == 80 || shown(View::Wide).h >= 14.0);
        }
    }

    #[test]
    fn no_window_shows_more_than_the_widest_view() {
        for painter in [Painter::Blocks, Painter::Chars] {
            for (columns, rows) in [(80, 24), (500, 24), (80, 200), (1000, 1000), (u16::MAX, 90)] {
                for view in View::ALL {
                    let visible = Viewport::for_view(view, under_hud(columns, rows), painter).visible();
                    assert!(visible.w <= 40.0 && visible.h <= 24.0, "{columns}x{rows} shows {visible:?}");
                }
            }
        }
    }

    #[test]
    fn cells_and_tiles_map_both_ways() {
        for scale in [Scale::Chars, Scale::smallest(Painter::Octants), Scale::new(Painter::Blocks, 6, 2)] {
            let viewport = Viewport::new(Area::new(3, 2, 72, 24), scale, Vec2::new(-2.0, 5.0));
            for tile in viewport.visible().tiles().iter() {
                let cell = viewport.cell_at(tile.rect().center()).unwrap();
                assert_eq!(viewport.tile_at(cell), Some(tile));
            }
            assert_eq!(viewport.tile_at(Position::new(2, 2)), None);
            assert_eq!(viewport.cell_at(Vec2::new(-2.1, 5.0)), None);
        }
    }
}
