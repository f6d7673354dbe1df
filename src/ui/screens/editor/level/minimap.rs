//! The whole level in a few cells. It samples the level, so its cost does not grow with it.

use ratatui::layout::{Position, Rect as Area};
use ratatui::style::{Modifier, Style};

use crate::render::MapColors;
use crate::sim::{GridSize, Rgb, Scene, Tile, TilePos, TileSpan};
use crate::support::ColorDepth;
use crate::ui::prelude::*;

/// Of each pixel's tiles, at most this many across and down are looked at.
const SAMPLES: i32 = 4;

/// Where a level's map lies on the screen. A cell is two pixels, one above the other.
#[derive(Clone, Copy)]
pub struct Map {
    level: GridSize,
    area: Area,
}

/// A marked tile, such as the start: its place, its colour, and the character that shows where there is no colour.
pub type Marker = (TilePos, Rgb, char);

impl Map {
    /// Stretched over all of `area`.
    pub fn filling(level: GridSize, area: Area) -> Self {
        Self { level, area }
    }

    /// In the middle of `area`, and at most twice as tall as it should be.
    pub fn to_scale(level: GridSize, area: Area) -> Self {
        let (width, height) = (f64::from(level.width), f64::from(level.height));
        let (across, down) = (f64::from(area.width) / width, 2.0 * f64::from(area.height) / height);
        let (across, down) = (across.min(down), down.min(2.0 * across));
        let (columns, rows) = ((width * across).round().max(1.0), (height * down / 2.0).ceil().max(1.0));
        Self { level, area: area.centered(Constraint::Length(columns as u16), Constraint::Length(rows as u16)) }
    }

    pub fn tile_near(self, cell: Position) -> TilePos {
        let column = cell.x.saturating_sub(self.area.x).min(self.area.width.saturating_sub(1));
        let row = cell.y.saturating_sub(self.area.y).min(self.area.height.saturating_sub(1));
        let span = self.tiles(column.into(), 2 * i32::from(row) + 1);
        TilePos::new((span.left + span.right) / 2, span.top)
    }

    /// The tiles that a pixel stands for: at least one.
    fn tiles(self, x: i32, y: i32) -> TileSpan {
        let share = |index: i32, pixels: i32, tiles: i32| {
            let edge = |index: i32| (i64::from(index) * i64::from(tiles) / i64::from(pixels.max(1))) as i32;
            (edge(index), edge(index).max(edge(index + 1) - 1))
        };
        let (left, right) = share(x, self.area.width.into(), self.level.width);
        let (top, bottom) = share(y, 2 * i32::from(self.area.height), self.level.height);
        TileSpan { left, top, right, bottom }
    }

    /// Draws the level, lighter where it is `in_view`.
    pub fn draw(
        self,
        scene: &dyn Scene,
        in_view: TileSpan,
        markers: &[Marker],
        context: &Context,
        buffer: &mut Buffer,
    ) {
        let (styles, colors) = (context.styles(), MapColors::new(&context.art, scene.look()));
        let pixel = |x: i32, y: i32| {
            let span = self.tiles(x, y);
            let (tile, marker) = (sample(scene, span), markers.iter().find(|marker| span.contains(marker.0)));
            let is_seen = span.rect().overlaps(in_view.rect());
            let color = match (marker, tile) {
                (Some(marker), _) => marker.1,
                (None, Tile::Air) if is_seen => Rgb(96, 104, 150),
                (None, Tile::Air) => Rgb(48, 44, 78),
                (None, tile) => colors.of(tile),
            };
            (styles.color(color), tile != Tile::Air, marker.map(|marker| marker.2), is_seen)
        };
        for cell in self.area.intersection(buffer.area).positions() {
            let (x, y) = (i32::from(cell.x - self.area.x), 2 * i32::from(cell.y - self.area.y));
            let (upper, lower) = (pixel(x, y), pixel(x, y + 1));
            if styles.ascii || matches!(styles.depth, ColorDepth::None | ColorDepth::Ansi16) {
                let ground = [['.', '_'], ['"', '#']][usize::from(upper.1)][usize::from(lower.1)];
                let seen = if upper.3 || lower.3 { Modifier::REVERSED } else { Modifier::empty() };
                buffer[cell].set_char(upper.2.or(lower.2).unwrap_or(ground)).set_style(styles.dim.add_modifier(seen));
            } else {
                buffer[cell].set_symbol("▀").set_style(Style::new().fg(upper.0).bg(lower.0));
            }
        }
    }
}

/// The topmost tile that is not air or scenery, if at least a fifth of the span is such.
fn sample(scene: &dyn Scene, span: TileSpan) -> Tile {
    let spread = |from: i32, to: i32| (from..=to).rev().step_by(((to - from) / SAMPLES + 1) as usize);
    let (mut found, mut filled, mut count) = (Tile::Air, 0, 0);
    for pos in
        spread(span.top, span.bottom).flat_map(|y| spread(span.left, span.right).map(move |x| TilePos::new(x, y)))
    {
        count += 1;
        let tile = scene.tile(pos);
        if !matches!(tile, Tile::Air | Tile::Scenery(_)) {
            (found, filled) = (tile, filled + 1);
        }
    }
    if filled * 5 >= count { found } else { Tile::Air }
}
