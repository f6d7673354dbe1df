//! A level, checked and ready to play.

use std::sync::Arc;

use super::kinds::{barrier, level_door};
use super::{
    Cutscene, GridSize, Kind, LevelLooks, Logic, Look, OwnKinds, Pins, Rect, Settings, Thing, Tile, TilePos, TileSpan,
    Value, Vec2,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub name: String,
    pub look: Look,
    /// `None` unless it has sprites for tiles, layers or backdrops of its own.
    pub looks: Option<Arc<LevelLooks>>,
    /// In seconds.
    pub time_limit: Option<u32>,
    pub size: GridSize,
    /// Row by row.
    pub tiles: Vec<Tile>,
    /// The top left corner of the cell that the hero starts in.
    pub start: Vec2,
    pub start_settings: Settings,
    /// What the placements refer to, so that a thousand walkers share one entry.
    pub things: Vec<Thing>,
    /// Its own kinds and its pack's, which its blocks, spawners and bosses may let out.
    pub own_kinds: OwnKinds,
    pub placements: Vec<Placement>,
    pub logic: Vec<Logic>,
    pub pins: Pins,
    pub scenes: Vec<Cutscene>,
    /// Whether it is [held](Self::limit) to a server's limits.
    pub is_limited: bool,
}

/// Where an actor sleeps until the hero comes near.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// An index into [`Level::things`].
    pub thing: u32,
    /// The top left corner of its cell, which may be off the grid.
    pub cell: Vec2,
}

impl Level {
    /// The tile as it is before play. Air outside the level.
    pub fn tile(&self, pos: TilePos) -> Tile {
        self.size.index(pos).map_or(Tile::Air, |index| self.tiles[index])
    }

    /// The same for a block of tiles, row by row, in place of what `out` held.
    pub(super) fn tiles_in(&self, span: TileSpan, out: &mut Vec<Tile>) {
        let [width, height] = [span.right - span.left, span.bottom - span.top].map(|last| (last + 1).max(0) as usize);
        out.clear();
        out.resize(width * height, Tile::Air);
        let (left, right) = (span.left.max(0), span.right.min(self.size.width - 1));
        for (y, row) in (span.top..).zip(out.chunks_mut(width.max(1))).filter(|_| left <= right) {
            if let Some(first) = self.size.index(TilePos::new(left, y)) {
                let inside = &self.tiles[first..=first + (right - left) as usize];
                row[(left - span.left) as usize..][..inside.len()].copy_from_slice(inside);
            }
        }
    }

    /// Whether a solid tile or barrier overlaps `area` before play.
    pub fn is_walled(&self, area: Rect) -> bool {
        area.tiles().iter().any(|pos| self.tile(pos).is_solid())
            || self.placed().filter_map(|(thing, cell)| barrier::wall(thing, cell)).any(|wall| wall.overlaps(area))
    }

    /// The indices of a kind's placements, from left to right.
    pub fn placements_of(&self, kind: &Kind) -> Vec<u32> {
        let mut found: Vec<_> = self.placed().zip(0..).filter(|((thing, _), _)| thing.kind == kind).collect();
        found.sort_by(|((_, a), _), ((_, b), _)| a.x.total_cmp(&b.x));
        found.into_iter().map(|(_, index)| index).collect()
    }

    /// The file that each door to another level names, and the door's cell.
    pub fn level_doors(&self) -> impl Iterator<Item = (String, Vec2)> {
        self.placed().filter(|(thing, _)| *thing.kind == level_door::LEVEL_DOOR).filter_map(|(door, cell)| {
            let file = door.value(door.setting(level_door::LEVEL)?, &self.pins.kinds).into_owned();
            if let Value::Text(file) = file { Some((file, cell)) } else { None }
        })
    }

    pub fn placed(&self) -> impl Iterator<Item = (&Thing, Vec2)> {
        self.placements.iter().map(|placement| (&self.things[placement.thing as usize], placement.cell))
    }
}
