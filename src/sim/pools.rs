//! Where the water is. A cell holds one thing only, so water is taken to run on round a coin or an enemy's starting place.

use std::collections::HashSet;

use super::{Level, Tile, TilePos, Vec2};

#[derive(Default)]
pub(super) struct Pools {
    /// Row by row. Empty in a dry level.
    wet: Vec<bool>,
}

impl Pools {
    pub fn of(level: &Level) -> Self {
        if !level.tiles.contains(&Tile::Water) {
            return Self::default();
        }
        let cells = level.placements.iter().map(|placement| placement.cell).chain([level.start]);
        let occupied: HashSet<TilePos> = cells.map(|cell| (cell + Vec2::new(0.5, 0.5)).tile()).collect();
        let lets_water_in = |pos| match level.tile(pos) {
            Tile::Air => occupied.contains(&pos),
            Tile::Lava => false,
            tile => !tile.is_solid() || tile.traits().changes,
        };
        let mut wet: Vec<bool> = level.tiles.iter().map(|&tile| tile == Tile::Water).collect();
        let mut sources: Vec<TilePos> =
            level.size.span().iter().filter(|&pos| level.tile(pos) == Tile::Water).collect();
        while let Some(source) = sources.pop() {
            for pos in [source.offset(-1, 0), source.offset(1, 0), source.offset(0, 1)] {
                if let Some(index) = level.size.index(pos)
                    && !wet[index]
                    && lets_water_in(pos)
                {
                    wet[index] = true;
                    sources.push(pos);
                }
            }
        }
        Self { wet }
    }

    pub fn is_empty(&self) -> bool {
        self.wet.is_empty()
    }

    pub fn cover(&self, level: &Level, pos: TilePos) -> bool {
        !self.is_empty() && level.size.index(pos).is_some_and(|index| self.wet[index])
    }
}
