//! Tiles that are only to be looked at.

use crate::sim::Scenery;
use crate::sim::prelude::*;

pub static BUSH: Kind = scenery("bush", '"', "A bush", |_| Tile::Scenery(Scenery::Bush));
pub static FLOWER: Kind = scenery("flower", ',', "A flower", |_| Tile::Scenery(Scenery::Flower));
pub static TREE: Kind = scenery("tree", 'T', "A tree, standing on this cell", |_| Tile::Scenery(Scenery::Tree));
pub static HOUSE: Kind = scenery("house", 'H', "A building, standing on this cell", |_| Tile::Scenery(Scenery::House));
pub static CLOUD: Kind = scenery("cloud", 'c', "A cloud", |_| Tile::Scenery(Scenery::Cloud));
pub static LAMP: Kind = scenery("lamp", 'l', "A light", |_| Tile::Scenery(Scenery::Lamp));
pub static BACKWALL: Kind = scenery("backwall", ':', "A wall behind the play", |_| Tile::Scenery(Scenery::Backwall));

const fn scenery(
    name: &'static str,
    symbol: char,
    summary: &'static str,
    make: fn(&mut SettingsReader) -> Tile,
) -> Kind {
    Kind::tile(name, Category::Scenery, summary, make).symbol(symbol)
}
