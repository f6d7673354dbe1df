//! The three measures of the picture: tiles in the world, dots on the canvas, cells on the screen.
//!
//! A dot is one pixel of the half-block art, or one character under the character painter. The
//! finer painters place things by the same dots, and only draw them in more detail. With real pixels a dot is
//! one pixel of the art, and the view and the figures may lie between dots.

mod dots;
mod scale;

use ratatui::layout::{Position, Rect as Area};

pub use dots::{Dot, DotRect};
pub use scale::{Blocks, FULL_ART, Scale, TILE_SIZES};

use crate::game::config::View;
use crate::platform::terminal::graphics::CHUNK_TILES;
use crate::render::medium::{Medium, Pixels};
use crate::sim::{LARGEST_VIEW, Rect, TilePos, Vec2};

/// How many tiles outside the view real pixels are drawn, so that they can be sent before they show.
const AHEAD: Dot = Dot::new(2, 1);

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
