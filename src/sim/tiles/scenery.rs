//! Tiles that are only to be looked at.

use crate::sim::prelude::*;
use crate::sim::{Piece, Scenery, Settings};

pub static BUSH: Kind = scenery("bush", '"', "A bush", |_| Tile::Scenery(Scenery::Bush));
pub static FLOWER: Kind = scenery("flower", ',', "A flower", |_| Tile::Scenery(Scenery::Flower));
pub static TREE: Kind = scenery("tree", 'T', "A tree, standing on this cell", |_| Tile::Scenery(Scenery::Tree));
pub static HOUSE: Kind = scenery("house", 'H', "A building, standing on this cell", |_| Tile::Scenery(Scenery::House));
pub static CLOUD: Kind = scenery("cloud", 'c', "A cloud", |_| Tile::Scenery(Scenery::Cloud));
pub static LAMP: Kind = scenery("lamp", 'l', "A light", |_| Tile::Scenery(Scenery::Lamp));
pub static BACKWALL: Kind = scenery("backwall", ':', "A wall behind the play", |_| Tile::Scenery(Scenery::Backwall));

pub static SCENERY: Kind = Kind::tile(
    "scenery",
    Category::Scenery,
    "Any `sprite`, standing on this cell. As an object it takes no cell",
    |reader| {
        read_style(reader);
        Tile::Scenery(Scenery::Other)
    },
)
.drawn_as("bush");

choice! {
    enum Side {
        Right = "right",
        Left = "left",
    }
}

choice! {
    enum Depth {
        Back = "back",
        Front = "front",
    }
}

struct Style {
    facing: Side,
    upside_down: bool,
    layer: Depth,
    dim: bool,
}

fn read_style(reader: &mut SettingsReader) -> Style {
    Style {
        facing: reader.role(Role::Direction, |reader| reader.choice("facing", Side::Right, "left mirrors it")),
        upside_down: reader.flag("upside_down", false, "whether it is turned over"),
        layer: reader.choice("layer", Depth::Back, "whether an object is behind the play or in front of it"),
        dim: reader.flag("dim", true, "whether its colours are toned down"),
    }
}

/// `piece` with the settings of a [`SCENERY`].
pub(in crate::sim) fn with_settings(piece: Piece, settings: &Settings) -> Piece {
    let Style { facing, upside_down, layer, dim } = read_style(&mut SettingsReader::new(Some(settings), None));
    Piece { mirrored: facing == Side::Left, upside_down, in_front: layer == Depth::Front, dim, ..piece }
}

const fn scenery(
    name: &'static str,
    symbol: char,
    summary: &'static str,
    make: fn(&mut SettingsReader) -> Tile,
) -> Kind {
    Kind::tile(name, Category::Scenery, summary, make).symbol(symbol)
}
