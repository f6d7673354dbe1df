//! What an LDtk level draws.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use super::file;
use crate::game::import::art::{Cutout, Flips, Owner, Pictures, Stamp, TileArt, WHITE, faded, tinted};
use crate::sim::{Rect, Vec2};

/// Makes the stamps of one level.
pub struct Drawer<'a> {
    /// The project's file, from which pictures are named.
    project: &'a Path,
    defs: &'a file::Definitions,
    pictures: &'a mut Pictures,
    /// Tiles to a pixel.
    scale: f64,
    /// By a tileset's uid, and a part of its picture.
    known: HashMap<(i64, [i32; 4]), Option<Rc<TileArt>>>,
}

impl<'a> Drawer<'a> {
    /// `tile` is the side of one of the level's, in pixels.
    pub fn new(project: &'a Path, defs: &'a file::Definitions, pictures: &'a mut Pictures, tile: u32) -> Self {
        Self { project, defs, pictures, scale: f64::from(tile).recip(), known: HashMap::new() }
    }

    pub fn background(&mut self, level: &file::Level) -> Option<Stamp> {
        let file::Placing { top_left_px: [left, top], scale: [across, down], crop_rect: [x, y, w, h] } = level.bg_pos?;
        let picture = self.pictures.open(self.project, level.bg_rel_path.as_ref()?, None)?;
        let art = TileArt::still(Cutout { picture, area: Rect::new(x, y, w, h) }).into();
        let stamp = Stamp::new(art, Rect::new(left, top, w * across, h * down), Flips::default(), WHITE, Owner::Layer);
        Some(stamp.mapped(|point| point * self.scale))
    }

    pub fn layer(&mut self, layer: &file::Layer) -> Result<Vec<Stamp>> {
        let mut stamps = Vec::new();
        if layer.visible == Some(false) {
            return Ok(stamps);
        }
        let (offset, scale) = (Vec2::new(layer.offset_x.into(), layer.offset_y.into()), self.scale);
        let tileset = self.defs.tilesets.iter().find(|it| Some(it.uid) == layer.tileset_uid);
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            stamps.extend(tileset.and_then(|tileset| self.tile(tile, tileset, offset)));
            self.pictures.admit_stamp()?;
        }
        for (index, entity) in layer.entity_instances.iter().enumerate() {
            stamps.extend(self.entity(entity, index, layer));
            self.pictures.admit_stamp()?;
        }
        let opacity = faded(layer.opacity.unwrap_or(1.0));
        let placed =
            |it: Stamp| Stamp { tint: tinted(it.tint, opacity), ..it }.mapped(|point| (point + offset) * scale);
        Ok(stamps.into_iter().map(placed).collect())
    }

    // These two measure in pixels, from their layer's corner.

    fn tile(&mut self, tile: &file::Tile, tileset: &file::TilesetDefinition, offset: Vec2) -> Option<Stamp> {
        let side = tileset.tile_grid_size;
        let art = self.art(tileset.uid, [tile.src[0], tile.src[1], side, side])?;
        let area = Rect::new(tile.px[0].into(), tile.px[1].into(), side.into(), side.into());
        let flips = Flips { across: tile.f & 1 != 0, down: tile.f & 2 != 0, diagonal: false };
        let owner = Owner::Cell(((area.center() + offset) * self.scale).tile());
        Some(Stamp::new(art, area, flips, faded(tile.a.unwrap_or(1.0)), owner))
    }

    fn entity(&mut self, entity: &file::Entity, index: usize, layer: &file::Layer) -> Option<Stamp> {
        let tile = entity.tile.as_ref()?;
        let art = self.art(tile.tileset_uid, tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]))?;
        let [width, height] = [entity.width, entity.height].map(|side| side.map_or(layer.grid_size.into(), f64::from));
        let mode = self.defs.entities.iter().find(|it| it.uid == entity.def_uid).map(|it| it.tile_render_mode.as_str());
        let size = match (mode.unwrap_or_default(), art.size()) {
            ("FullSizeCropped" | "FullSizeUncropped", size) => size,
            ("Stretch" | "Cover" | "Repeat" | "NineSlice", _) => Vec2::new(width, height),
            (_, size) => size * (width / size.x).min(height / size.y),
        };
        let ([x, y], [across, down]) = (entity.px.map(f64::from), entity.pivot);
        let area = Rect::new(x - across * size.x, y - down * size.y, size.x, size.y);
        Some(Stamp::new(art, area, Flips::default(), WHITE, Owner::Object(index)))
    }

    fn art(&mut self, tileset: i64, part: [i32; 4]) -> Option<Rc<TileArt>> {
        let make = || {
            let name = self.defs.tilesets.iter().find(|it| it.uid == tileset)?.rel_path.as_ref()?;
            let ([x, y, w, h], picture) = (part.map(f64::from), self.pictures.open(self.project, name, None)?);
            Some(TileArt::still(Cutout { picture, area: Rect::new(x, y, w, h) }).into())
        };
        self.known.entry((tileset, part)).or_insert_with(make).clone()
    }
}
