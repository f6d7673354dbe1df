//! What a Tiled map draws.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use super::Loader;
use super::file::{self, Loose};
use crate::game::import::art::{
    Cutout, Flips, Owner, Pictures, Rgba, Stamp, TileArt, WHITE, faded, read_color, tinted,
};
use crate::game::import::map::{Cell, Content};
use crate::sim::{Rect, Rgb, TilePos, Vec2};

/// Where a tileset's pictures are. They are opened when a tile is first drawn.
pub struct TilesetArt {
    /// The file that names them.
    path: PathBuf,
    /// Without its tiles.
    sheet: file::Tileset,
    tiles: BTreeMap<u32, file::Tile>,
    known: RefCell<HashMap<u32, Option<Rc<TileArt>>>>,
}

impl TilesetArt {
    pub fn new(path: PathBuf, sheet: file::Tileset, tiles: BTreeMap<u32, file::Tile>) -> Self {
        Self { path, sheet, tiles, known: RefCell::default() }
    }

    fn tile(&self, id: u32, pictures: &mut Pictures) -> Option<Rc<TileArt>> {
        let make = || {
            let frames = self.tiles.get(&id).into_iter().flat_map(|tile| tile.animation.items());
            let frames = frames.filter_map(|frame| {
                Some((self.cutout(frame.get("tileid").number()? as u32, pictures)?, frame.get("duration").number()?))
            });
            TileArt::timed(frames).or_else(|| self.cutout(id, pictures).map(TileArt::still)).map(Rc::new)
        };
        self.known.borrow_mut().entry(id).or_insert_with(make).clone()
    }

    fn cutout(&self, id: u32, pictures: &mut Pictures) -> Option<Cutout> {
        if let Some(tile) = self.tiles.get(&id).filter(|tile| !tile.image.is_empty()) {
            let whole = Cutout::whole(pictures.open(&self.path, &tile.image, None)?);
            let [x, y] = [&tile.x, &tile.y].map(|it| it.number().unwrap_or(0.0));
            let area = Rect::new(
                x,
                y,
                tile.width.number().unwrap_or(whole.area.w),
                tile.height.number().unwrap_or(whole.area.h),
            );
            return Some(Cutout { area, ..whole });
        }
        let file::Tileset { tilewidth, tileheight, margin, spacing, .. } = &self.sheet;
        let whole = open(&self.path, &self.sheet.image, &self.sheet.transparentcolor, pictures)?;
        let [margin, spacing] = [margin, spacing].map(|it| it.number().unwrap_or(0.0));
        let columns = ((whole.area.w - margin + spacing) / (tilewidth + spacing)) as u32;
        let (column, row) = (f64::from(id.checked_rem(columns)?), f64::from(id / columns));
        let (x, y) = (margin + column * (tilewidth + spacing), margin + row * (tileheight + spacing));
        Some(Cutout { area: Rect::new(x, y, *tilewidth, *tileheight), ..whole })
    }

    /// How far its tiles are drawn from where they are put, in pixels.
    fn offset(&self) -> Vec2 {
        let [x, y] = ["x", "y"].map(|key| self.sheet.tileoffset.get(key).number().unwrap_or(0.0));
        Vec2::new(x, y)
    }
}

fn open(from: &Path, image: &Loose, key: &Loose, pictures: &mut Pictures) -> Option<Cutout> {
    let key = key.text().and_then(read_color).map(|[red, green, blue, _]| Rgb(red, green, blue));
    pictures.open(from, image.text().filter(|name| !name.is_empty())?, key).map(Cutout::whole)
}

/// What a layer or a group multiplies its pixels by. One that is hidden makes them clear.
pub fn tint_of(layer: &file::Layer) -> Rgba {
    let opacity = if layer.visible.is_off() { 0.0 } else { layer.opacity.number().unwrap_or(1.0) };
    tinted(layer.tintcolor.text().and_then(read_color).unwrap_or(WHITE), faded(opacity))
}

fn flips(cell: Cell) -> Flips {
    Flips { across: cell.is_mirrored(), down: cell.is_upside_down(), diagonal: cell.is_transposed() }
}

impl Loader<'_> {
    /// Nothing, unless the import keeps art. `offset` is in pixels.
    pub(super) fn stamps(
        &mut self,
        layer: &file::Layer,
        content: &Content,
        offset: Vec2,
        tint: Rgba,
    ) -> Result<Vec<Stamp>> {
        let mut stamps = Vec::new();
        if self.reader.pictures.is_none() || tint[3] == 0 {
            return Ok(stamps);
        }
        let mut add = |loader: &mut Self, stamp: Option<Stamp>| {
            let Some(stamp) = stamp else { return Ok(()) };
            stamps.push(stamp.mapped(|point| loader.in_tiles(point + offset)));
            loader.reader.pictures.iter_mut().try_for_each(Pictures::admit_stamp)
        };
        match content {
            Content::Picture => {
                let stamp = self.picture_stamp(layer, tint);
                add(self, stamp)?;
            }
            Content::Tiles { patches, .. } => {
                for (pos, cell) in patches.iter().flat_map(|patch| patch.cells()) {
                    let stamp = self.tile_stamp(pos, self.shift(offset), cell, tint);
                    add(self, stamp)?;
                }
            }
            Content::Objects(_) => {
                let mut objects = Vec::from_iter(layer.objects.iter().enumerate());
                if layer.draworder.text() != Some("index") {
                    objects.sort_by(|(_, a), (_, b)| a.y.total_cmp(&b.y));
                }
                for (index, object) in objects {
                    let stamp = self.object_stamp(object, index, tint);
                    add(self, stamp)?;
                }
            }
        }
        Ok(stamps)
    }

    // These three measure in pixels, from their layer's corner.

    fn picture_stamp(&mut self, layer: &file::Layer, tint: Rgba) -> Option<Stamp> {
        let cutout = open(self.path, &layer.image, &layer.transparentcolor, self.reader.pictures.as_mut()?)?;
        let [x, y] = [&layer.x, &layer.y].map(|it| it.number().unwrap_or(0.0));
        let area = Rect { x, y, ..cutout.area };
        let stamp = Stamp::new(TileArt::still(cutout).into(), area, Flips::default(), tint, Owner::Layer);
        Some(Stamp { repeats: [layer.repeatx.is_on(), layer.repeaty.is_on()], ..stamp })
    }

    /// `pos` has its layer's `shift` in it. A tile stands in the bottom left corner of its cell.
    fn tile_stamp(&mut self, pos: TilePos, shift: TilePos, cell: Cell, tint: Rgba) -> Option<Stamp> {
        let (tileset, id) = self.tilesets.art_of(cell.number())?;
        let art = tileset.tile(id, self.reader.pictures.as_mut()?)?;
        let size = match art.size() {
            _ if tileset.sheet.tilerendersize.text() == Some("grid") => self.tile_size,
            size if cell.is_transposed() => Vec2::new(size.y, size.x),
            size => size,
        };
        let foot = pos.corner() - shift.corner() + Vec2::new(0.0, 1.0);
        let area = Rect::new(foot.x * self.tile_size.x, foot.y * self.tile_size.y - size.y, size.x, size.y);
        Some(Stamp::new(art, area.moved(tileset.offset()), flips(cell), tint, Owner::Cell(pos)))
    }

    fn object_stamp(&mut self, object: &file::Object, index: usize, tint: Rgba) -> Option<Stamp> {
        let template = object.template.as_ref().map(|name| self.template(name));
        let base = template.as_ref().map_or(object, |template| &template.object);
        let tilesets = template.as_ref().filter(|_| object.gid.is_none()).map_or(&self.tilesets, |it| &it.tilesets);
        let cell = Cell(object.gid.or(base.gid).filter(|_| !object.visible.is_off())?);
        let (tileset, id) = tilesets.art_of(cell.number())?;
        let art = tileset.tile(id, self.reader.pictures.as_mut()?)?;

        let (natural, anchor) = (art.size(), tilesets.anchor(cell.number()));
        let side =
            |own: Option<f64>, base: Option<f64>, natural| own.or(base).filter(|&it| it > 0.0).unwrap_or(natural);
        let (width, height) = (side(object.width, base.width, natural.x), side(object.height, base.height, natural.y));
        let offset = Vec2::new(tileset.offset().x * width / natural.x, tileset.offset().y * height / natural.y);
        let area = Rect::new(-anchor.x * width, -anchor.y * height, width, height).moved(offset);
        let tint = tinted(tint, faded(object.opacity.number().unwrap_or(1.0)));
        Some(Stamp::new(art, area, flips(cell), tint, Owner::Object(index)).mapped(super::placing(object, base)))
    }
}
