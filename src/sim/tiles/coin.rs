//! A coin in the grid.

use crate::sim::prelude::*;

pub static COIN: Kind =
    Kind::tile("coin", Category::Items, "Points, and in time an extra life", |_| Tile::Coin).symbol('o');

pub(in crate::sim) const TRAITS: Traits =
    Traits { changes: true, crossed: Some(|world, _, pos, _| take(world, pos)), ..Traits::open("coin") };

pub(super) fn take(world: &mut World, pos: TilePos) {
    world.terrain.change(pos, Tile::Air);
    world.earn_coin(pos.rect().center(), false);
}
