//! What the shape of a layer's tiles says about it.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::map::Layer;
use crate::sim::TilePos;

/// Tiles are compared within their own patch, which is near enough for an infinite map's chunks.
#[derive(Default)]
pub struct Profile {
    pub cells: usize,
    /// Tiles with none above them.
    tops: usize,
    /// Tiles with another to their left.
    joined: usize,
    /// How many columns have a tile.
    pub columns: usize,
    /// The lowest row that has one.
    pub bottom: i32,
    /// How many of the map's actors stand on it, less those that are inside it.
    pub support: isize,
}

impl Profile {
    /// `feet` are the tiles that actors stand in.
    pub fn of(layer: &Layer, feet: &BTreeSet<TilePos>) -> Self {
        let mut profile = Self { bottom: i32::MIN, ..Self::default() };
        let mut columns = HashSet::default();
        for patch in layer.patches() {
            let is_drawn = |index: Option<usize>| index.is_some_and(|index| patch.cells[index].number() != 0);
            for index in (0..patch.cells.len()).filter(|&index| is_drawn(Some(index))) {
                let pos = patch.corner.offset((index % patch.width) as i32, (index / patch.width) as i32);
                profile.cells += 1;
                profile.joined += usize::from(index % patch.width > 0 && is_drawn(index.checked_sub(1)));
                profile.bottom = profile.bottom.max(pos.y);
                profile.support -= isize::from(feet.contains(&pos));
                if !is_drawn(index.checked_sub(patch.width)) {
                    profile.tops += 1;
                    profile.support += isize::from(feet.contains(&pos.offset(0, -1)));
                    columns.insert(pos.x);
                }
            }
        }
        Self { columns: columns.len(), ..profile }
    }

    /// Whether nearly all of it is one tile thick.
    pub fn is_ledges(&self) -> bool {
        self.tops * 10 >= self.cells * 9
    }

    /// Whether it lies in rows, as ground does and scattered things do not.
    pub fn is_joined(&self) -> bool {
        self.cells > 0 && self.joined * 2 >= self.cells
    }
}
