//! Tiles that do nothing but hold a body up, or not.

use crate::sim::Category::Terrain;
use crate::sim::prelude::*;

pub static AIR: Kind = Kind::tile("air", Terrain, "Nothing. A space means the same", |_| Tile::Air).symbol('.');
pub static GROUND: Kind = Kind::tile("ground", Terrain, "Solid earth", |_| Tile::Ground).symbol('#');
pub static STONE: Kind = Kind::tile("stone", Terrain, "A solid block", |_| Tile::Stone).symbol('X');
pub static PLATFORM: Kind =
    Kind::tile("platform", Terrain, "Solid from above only; down and jump drops through", |_| Tile::Platform)
        .symbol('=');
pub static ICE: Kind = Kind::tile("ice", Terrain, "Solid and slippery", |_| Tile::Ice).symbol('_');
pub static PIPE: Kind = Kind::tile("pipe", Terrain, "Solid; best two wide", |_| Tile::Pipe).symbol('|');
pub static LADDER: Kind =
    Kind::tile("ladder", Terrain, "Up and down climb it; its top can be stood on", |_| Tile::Ladder).symbol('E');
pub static VINE: Kind = Kind::tile("vine", Terrain, "A ladder with no top to stand on", |_| Tile::Vine).symbol('V');
pub static WATER: Kind =
    Kind::tile("water", Terrain, "The hero swims in it. It runs on round a coin or an enemy", |_| Tile::Water)
        .symbol(';');
