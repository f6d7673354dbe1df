//! Which part of the level shows, and how large.

use ratatui::layout::{Position, Rect as Area};

use crate::game::config::Painter;
use crate::render::{Medium, Scale, TILE_SIZES, Viewport};
use crate::sim::{GridSize, TilePos, TileSpan};

/// How many tiles are kept in view beyond the cursor, across and down.
const MARGIN: (i32, i32) = (3, 2);

pub struct Camera {
    /// The tile at the top left.
    corner: TilePos,
    area: Area,
    level: GridSize,
    medium: Medium,
    /// `None` takes the game's own scale.
    zoom: Option<Scale>,
    /// Whether the map of the whole level shows in place of the canvas.
    pub overview: bool,
}

impl Default for Camera {
    fn default() -> Self {
        let level = GridSize { width: 1, height: 1 };
        Self {
            corner: TilePos::default(),
            area: Area::ZERO,
            level,
            medium: Painter::Blocks.into(),
            zoom: None,
            overview: false,
        }
    }
}

impl Camera {
    /// Returns whether the canvas, the level's size or the painter has changed.
    pub fn fit(&mut self, area: Area, level: GridSize, medium: Medium) -> bool {
        let changed = (area, level, medium) != (self.area, self.level, self.medium);
        if self.area.is_empty() {
            // From the bottom, so that the ground under the cursor shows too.
            self.corner.y = level.height;
        }
        self.zoom.take_if(|_| medium != self.medium);
        (self.area, self.medium) = (area, medium);
        self.set_level(level);
        changed
    }

    pub fn set_level(&mut self, level: GridSize) {
        self.level = level;
        self.scroll(0, 0);
    }

    pub fn scale(&self) -> Scale {
        self.zoom.unwrap_or_else(|| Scale::fitting(self.medium, self.area))
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.area, self.scale(), self.corner.corner())
    }

    /// How many whole tiles show.
    pub fn size(&self) -> GridSize {
        let (span, tiles) =
            (self.scale().tile_span(), |cells: u16, span: f64| ((f64::from(cells) / span) as i32).max(1));
        GridSize { width: tiles(self.area.width, span.x), height: tiles(self.area.height, span.y) }
    }

    /// The view slid sideways, past the level's edge if need be, so that `pos` shows well inside `strip`.
    pub fn viewport_showing(&self, pos: TilePos, strip: Area) -> Viewport {
        let tiles = |columns: u16| (f64::from(columns) / self.scale().tile_span().x) as i32;
        let (first, last) = (tiles(strip.x) + 2, tiles(strip.right()) - 3);
        let at = pos.x - self.corner.x;
        let slide = if first <= last { at - at.clamp(first, last) } else { 0 };
        Viewport::new(self.area, self.scale(), self.corner.offset(slide, 0).corner())
    }

    pub fn span(&self) -> TileSpan {
        crate::game::edit::shifted(self.size().span(), self.corner)
    }

    /// The tile under a cell, or under the nearest cell of the canvas.
    pub fn tile_near(&self, cell: Position) -> TilePos {
        let x = cell.x.min(self.area.right().saturating_sub(1)).max(self.area.x);
        let y = cell.y.min(self.area.bottom().saturating_sub(1)).max(self.area.y);
        self.viewport().tile_at(Position::new(x, y)).unwrap_or(self.corner)
    }

    /// Stops at the level's edges. A level smaller than the view lies in its middle.
    pub fn scroll(&mut self, x: i32, y: i32) {
        let held = |at: i32, spare: i32| if spare < 0 { spare / 2 } else { at.clamp(0, spare) };
        let view = self.size();
        self.corner.x = held(self.corner.x + x, self.level.width - view.width);
        self.corner.y = held(self.corner.y + y, self.level.height - view.height);
    }

    /// Scrolls just far enough to show `pos` with a margin around it.
    pub fn show(&mut self, pos: TilePos) {
        let needed = |at: i32, size: i32, margin: i32| {
            let margin = margin.min((size - 1) / 2);
            at - at.clamp(margin, size - 1 - margin)
        };
        let view = self.size();
        self.scroll(
            needed(pos.x - self.corner.x, view.width, MARGIN.0),
            needed(pos.y - self.corner.y, view.height, MARGIN.1),
        );
    }

    pub fn center_on(&mut self, pos: TilePos) {
        let view = self.size();
        self.scroll(pos.x - view.width / 2 - self.corner.x, pos.y - view.height / 2 - self.corner.y);
    }

    /// Zooms in or out a step. The last two steps out are the character painter and the overview.
    pub fn zoom(&mut self, nearer: bool, around: TilePos) {
        let blocks = TILE_SIZES.map(|size| Scale::new(self.medium, size, 1)).into_iter();
        let scales = blocks.chain([Scale::Chars, Scale::fitting(self.medium, self.area)]);
        let (width, now) = (|scale: &Scale| scale.tile_cells().0, self.scale().tile_cells().0);
        match (nearer, self.overview) {
            (_, true) => self.overview = !nearer,
            (true, _) => self.zoom = scales.filter(|scale| width(scale) > now).min_by_key(width).or(self.zoom),
            (false, _) => match scales.filter(|scale| width(scale) < now).max_by_key(width) {
                None => self.overview = true,
                scale => self.zoom = scale,
            },
        }
        self.center_on(around);
    }
}
