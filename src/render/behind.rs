//! What is behind a tile. A cell holds one thing only, so a back wall or water is taken to run on behind what stands in it.

use super::nearby_tiles::NearbyTiles;
use crate::sim::{Scenery, Tile, TilePos};

pub const WALL: Tile = Tile::Scenery(Scenery::Backwall);

const UP: (i32, i32) = (0, -1);
const DOWN: (i32, i32) = (0, 1);
const LEFT: (i32, i32) = (-1, 0);
const RIGHT: (i32, i32) = (1, 0);

/// How many tiles a row of coins or a ladder is followed for.
const LONGEST_RUN: i32 = 8;

/// What a row of things ends in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    /// The wall or the water that was looked for.
    Found(TilePos),
    /// Something solid, or more of the same for as far as it was followed.
    Closed,
    Open(TilePos),
}

impl End {
    fn found(self) -> Option<TilePos> {
        if let Self::Found(pos) = self { Some(pos) } else { None }
    }

    fn is_open(self) -> bool {
        matches!(self, Self::Open(_))
    }
}

fn is_block(tile: Tile) -> bool {
    tile.is_solid() && !tile.is_spring()
}

impl NearbyTiles<'_> {
    /// The back wall that stands at `pos`, or runs on behind what does.
    pub fn wall_behind(&self, pos: TilePos) -> Option<TilePos> {
        let tile = self.tile(pos);
        if tile == WALL {
            return Some(pos);
        }
        if is_block(tile) {
            let above = pos.offset(0, -1);
            let shows = self.has_gaps(pos, tile) && !is_block(self.tile(above));
            return if shows { self.wall_behind(above) } else { None };
        }
        let is_in_the_open = || [UP, LEFT, RIGHT].iter().all(|&(x, y)| self.tile(pos.offset(x, y)) == Tile::Air);
        if tile == Tile::Air && is_in_the_open() || !self.holds_something(pos) {
            return self.wall_round_gap(pos);
        }
        let end = |way| self.follow(pos, way, |pos| self.tile(pos) == WALL, |pos| self.holds_something(pos));
        let above = match end(UP) {
            End::Found(wall) => return Some(wall),
            End::Closed => end(DOWN).found().filter(|_| !end(LEFT).is_open() || !end(RIGHT).is_open()),
            End::Open(gap) => self.wall_round_gap(gap),
        };
        let beside = || {
            let (left, right) = (end(LEFT), end(RIGHT));
            left.found().or(right.found()).filter(|_| !left.is_open() && !right.is_open())
        };
        above.or_else(beside).or_else(|| self.wall_round_gap(pos))
    }

    /// A gap in a wall is filled if it is closed in on every side, and by wall on at least two.
    fn wall_round_gap(&self, pos: TilePos) -> Option<TilePos> {
        let (mut wall, mut sides) = (None, 0);
        for ((x, y), reach) in [(UP, 3), (DOWN, 3), (LEFT, 8), (RIGHT, 8)] {
            let mut beyond = (1..reach + 1).map(|step| pos.offset(x * step, y * step));
            let closing = beyond.find(|&pos| self.tile(pos) == WALL || self.tile(pos).is_solid())?;
            if self.tile(closing) == WALL {
                (wall, sides) = (wall.or(Some(closing)), sides + 1);
            }
        }
        wall.filter(|_| sides >= 2)
    }

    /// Whether water is drawn at `pos`. That takes in more than the cells that a hero can swim in.
    pub fn is_submerged(&self, pos: TilePos) -> bool {
        let (tile, is_wet) = (self.tile(pos), |pos| self.scene.is_wet(pos));
        match tile {
            Tile::Water => return true,
            Tile::Air | Tile::Lava => return is_wet(pos),
            _ if is_block(tile) && !self.has_gaps(pos, tile) => return false,
            _ if is_wet(pos) => return true,
            _ if is_block(tile) => return is_wet(pos.offset(0, -1)),
            _ => {}
        }
        let end = |way| self.follow(pos, way, is_wet, |pos| !matches!(self.tile(pos), Tile::Air | Tile::Lava));
        let (left, right) = (end(LEFT), end(RIGHT));
        // Spikes that hang in a hollow of a flooded ceiling.
        let is_in_ceiling = || is_wet(pos.offset(0, 1)) && self.tile(pos.offset(0, -1)).is_solid();
        let is_shut_in = !left.is_open() && !right.is_open();
        end(UP).found().is_some() || is_shut_in && (left.found().or(right.found()).is_some() || is_in_ceiling())
    }

    /// The water tile whose look the water at `pos` takes.
    pub fn nearest_water(&self, pos: TilePos) -> TilePos {
        let around = |step| [UP, LEFT, RIGHT, DOWN].map(|(x, y)| pos.offset(x * step, y * step));
        (0..=LONGEST_RUN).flat_map(around).find(|&pos| self.tile(pos) == Tile::Water).unwrap_or(pos)
    }

    /// Whether anything may show through a solid tile. Ground is whole but for its corners.
    fn has_gaps(&self, pos: TilePos, tile: Tile) -> bool {
        let is_corner = || [LEFT, RIGHT].iter().any(|&(x, y)| !self.tile(pos.offset(x, y)).is_solid());
        !matches!(tile, Tile::Ground | Tile::Stone) || self.has_looks() || is_corner()
    }

    /// Whether something stands in the cell, or did when the level began.
    fn holds_something(&self, pos: TilePos) -> bool {
        self.tile(pos) != Tile::Air || self.scene.first_tile(pos) != Tile::Air || self.scene.is_starting_place(pos)
    }

    /// Goes from `pos` past the cells that something `stands_in`, to what ends them.
    fn follow(
        &self,
        pos: TilePos,
        (x, y): (i32, i32),
        is_wanted: impl Fn(TilePos) -> bool,
        stands_in: impl Fn(TilePos) -> bool,
    ) -> End {
        let end = |pos| match pos {
            _ if is_wanted(pos) => Some(End::Found(pos)),
            _ if is_block(self.tile(pos)) => Some(End::Closed),
            _ => (!stands_in(pos)).then_some(End::Open(pos)),
        };
        (1..LONGEST_RUN + 1).find_map(|step| end(pos.offset(x * step, y * step))).unwrap_or(End::Closed)
    }
}
