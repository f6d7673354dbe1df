//! One file for each family of tiles: its kinds, for the catalog, and its rows, for [`Tile::traits`](super::Tile::traits).

pub(super) mod blocks;
pub(super) mod coin;
pub(super) mod conveyor;
pub(super) mod hazards;
pub(super) mod lock;
pub(super) mod plain;
pub(super) mod scenery;
pub(super) mod slope;
pub(super) mod spring;
pub(super) mod switches;
