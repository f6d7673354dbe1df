//! The kinds that are nothing but a cell of the grid.

use super::power_up;
use super::prelude::*;
use crate::sim::Category::{Blocks, Items, Terrain};
use crate::sim::{Content, Scenery};

pub static AIR: Kind = Kind::tile("air", Terrain, "Nothing. A space means the same", |_| Tile::Air).symbol('.');
pub static GROUND: Kind = Kind::tile("ground", Terrain, "Solid earth", |_| Tile::Ground).symbol('#');
pub static STONE: Kind = Kind::tile("stone", Terrain, "A solid block", |_| Tile::Stone).symbol('X');
pub static PLATFORM: Kind =
    Kind::tile("platform", Terrain, "Solid from above only; down and jump drops through", |_| Tile::Platform)
        .symbol('=');
pub static ICE: Kind = Kind::tile("ice", Terrain, "Solid and slippery", |_| Tile::Ice).symbol('_');
pub static SPIKES: Kind = Kind::tile("spikes", Terrain, "Hurts like an enemy", |_| Tile::Spikes).symbol('^');
pub static LAVA: Kind = Kind::tile("lava", Terrain, "Kills whatever the hero's form", |_| Tile::Lava).symbol('~');
pub static PIPE: Kind = Kind::tile("pipe", Terrain, "Solid; best two wide", |_| Tile::Pipe).symbol('|');

pub static BRICK: Kind =
    Kind::tile("brick", Blocks, "A big hero breaks it, if it is empty", |spec| Tile::Brick(content(spec)))
        .symbol('B')
        .settings(&holding("nothing"));
pub static QUESTION: Kind =
    Kind::tile("question", Blocks, "Gives what it holds when bumped", |spec| Tile::Question(content(spec)))
        .symbol('?')
        .settings(&holding("coin"));
pub static POWER_BLOCK: Kind =
    Kind::tile("power-block", Blocks, "A question block with a mushroom", |spec| Tile::Question(content(spec)))
        .symbol('M')
        .settings(&holding("mushroom"));
pub static HIDDEN: Kind =
    Kind::tile("hidden", Blocks, "Unseen and not solid until bumped from below", |spec| Tile::Hidden(content(spec)))
        .symbol('h')
        .settings(&holding("coin"));
pub static SPENT: Kind = Kind::tile("spent", Blocks, "A block already emptied", |_| Tile::Spent).symbol('D');
pub static SPRING: Kind = Kind::tile("spring", Blocks, "Throws the hero high", |_| Tile::Spring).symbol('S');
pub static GATE: Kind = Kind::tile("gate", Blocks, "Solid until the last boss falls", |_| Tile::Gate).symbol('G');

pub static COIN: Kind = Kind::tile("coin", Items, "Points, and in time an extra life", |_| Tile::Coin).symbol('o');

pub static BUSH: Kind = scenery("bush", '"', "A bush", |_| Tile::Scenery(Scenery::Bush));
pub static FLOWER: Kind = scenery("flower", ',', "A flower", |_| Tile::Scenery(Scenery::Flower));
pub static TREE: Kind = scenery("tree", 'T', "A tree, standing on this cell", |_| Tile::Scenery(Scenery::Tree));
pub static HOUSE: Kind = scenery("house", 'H', "A building, standing on this cell", |_| Tile::Scenery(Scenery::House));
pub static CLOUD: Kind = scenery("cloud", 'c', "A cloud", |_| Tile::Scenery(Scenery::Cloud));
pub static LAMP: Kind = scenery("lamp", 'l', "A light", |_| Tile::Scenery(Scenery::Lamp));
pub static BACKWALL: Kind = scenery("backwall", ':', "A wall behind the play", |_| Tile::Scenery(Scenery::Backwall));

const fn scenery(name: &'static str, symbol: char, summary: &'static str, tile: fn(&Spec) -> Tile) -> Kind {
    Kind::tile(name, Category::Scenery, summary, tile).symbol(symbol)
}

const fn holding(default: &'static str) -> [Setting; 2] {
    [
        Setting::new("contains", Shape::Choice { default, options: contents }, "what a bump knocks out"),
        Setting::whole("count", 1, (1, 99), "how many, if it holds coins"),
    ]
}

fn contents() -> Vec<&'static str> {
    let items = Kind::all().filter(|kind| power_up::fits_in_block(kind)).map(|kind| kind.name);
    ["nothing", COIN.name].into_iter().chain(items).collect()
}

fn content(spec: &Spec) -> Content {
    match Kind::named(spec.choice("contains")) {
        None => Content::Nothing,
        Some(kind) if *kind == COIN => Content::Coins(spec.whole("count") as u8),
        Some(kind) => Content::Item(kind.id()),
    }
}
