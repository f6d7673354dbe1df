//! What a map's tilesets say about its tiles.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::art::TilesetArt;
use super::file::{self, Tiles};
use super::tags;
use crate::game::import::map::{Collider, Tags, Tileset};
use crate::game::import::words::slope_between;
use crate::sim::Vec2;

/// Tiles are numbered through all of a map's tilesets, from each one's `firstgid`.
#[derive(Default)]
pub struct Tilesets {
    pub tags: Tileset,
    /// By each tileset's first number.
    anchors: BTreeMap<u32, Vec2>,
    art: BTreeMap<u32, TilesetArt>,
}

impl Tilesets {
    /// `path` is the file that holds it.
    pub fn add(&mut self, first: u32, mut tileset: file::Tileset, path: PathBuf) {
        self.anchors.insert(first, anchor(&tileset.objectalignment));
        let size = Vec2::new(tileset.tilewidth, tileset.tileheight);
        let by_id = |id: String| id.parse::<u32>().ok();
        let mut tiles = BTreeMap::new();
        match tileset.tiles.take() {
            Some(Tiles::Listed(all)) => tiles.extend(all.into_iter().map(|tile| (tile.id, tile))),
            Some(Tiles::ById(all)) => tiles.extend(all.into_iter().filter_map(|(id, tile)| Some((by_id(id)?, tile)))),
            None => {}
        }
        for (id, properties) in std::mem::take(&mut tileset.tileproperties) {
            if let Some(id) = by_id(id) {
                tiles.entry(id).or_default().properties = properties;
            }
        }
        for (&id, tile) in &tiles {
            // In a tileset of separate pictures, a picture's name is often all that a tile has.
            let picture = Path::new(&tile.image).file_stem().unwrap_or_default().to_string_lossy();
            let tags = tags(&[&tile.r#type, &tile.class], &tile.properties);
            let tags = Tags { collider: collider(tile, size), picture: Tags::named([picture]).names.pop(), ..tags };
            self.tags.insert(first.saturating_add(id), Rc::new(tags));
        }
        self.art.insert(first, TilesetArt::new(path, tileset, tiles));
    }

    /// The tileset that has a tile, and the tile's id there.
    pub fn art_of(&self, number: u32) -> Option<(&TilesetArt, u32)> {
        self.art.range(..=number).next_back().map(|(first, art)| (art, number - first))
    }

    /// Where in its box the position of an object with this tile is, as shares of its width and height.
    pub fn anchor(&self, number: u32) -> Vec2 {
        self.anchors.range(..=number).next_back().map_or(anchor(""), |(_, &anchor)| anchor)
    }
}

fn anchor(alignment: &str) -> Vec2 {
    let x = match alignment {
        "top" | "center" | "bottom" => 0.5,
        "topright" | "right" | "bottomright" => 1.0,
        _ => 0.0,
    };
    let y = match alignment {
        "topleft" | "top" | "topright" => 0.0,
        "left" | "center" | "right" => 0.5,
        _ => 1.0,
    };
    Vec2::new(x, y)
}

/// `size` is the tile's, in pixels.
fn collider(tile: &file::Tile, size: Vec2) -> Option<Collider> {
    let shape = tile.objectgroup.as_ref()?.objects.first()?;
    let in_halves = |point: &file::Point| {
        let (across, up) = ((shape.x + point.x) / size.x, 1.0 - (shape.y + point.y) / size.y);
        [across, up].map(|share| (2.0 * share).round() as u8)
    };
    let corners: Vec<[u8; 2]> = shape.polygon.iter().flatten().map(in_halves).collect();
    let height_at = |side: u8| corners.iter().filter(|[x, _]| *x == side).map(|&[_, height]| height).max();
    let slope = height_at(0).zip(height_at(2)).and_then(|heights| slope_between(heights.into()));
    Some(slope.map_or(Collider::Block, Collider::Slope))
}
