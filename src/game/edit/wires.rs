//! The wires between what turns a channel on and what obeys it, for the editor to draw.

use crate::sim::{Channel, Level, Tile, TilePos, Vec2};

/// More would hide the level.
const MOST_ENDS: usize = 200;
const MOST_WIRES: usize = 400;

/// From the cell of each thing that turns a channel on, to each thing or group of blocks that obeys it.
pub fn wires(level: &Level) -> Vec<(Vec2, Vec2)> {
    let (mut sources, mut targets) = (Vec::new(), Vec::new());
    for (pos, &tile) in level.size.span().iter().zip(&level.tiles) {
        let begins_group =
            |pos: TilePos| level.tile(pos.offset(-1, 0)) != tile && level.tile(pos.offset(0, -1)) != tile;
        match (tile, tile.wiring()) {
            (Tile::Switch(channel, _), _) => sources.push((channel, pos.corner())),
            (_, Some(wire)) if begins_group(pos) => targets.push((wire.channel, pos.corner())),
            _ => {}
        }
    }
    let links = Vec::from_iter(level.things.iter().map(|thing| thing.links(&level.pins.kinds)));
    for placement in &level.placements {
        let links = links[placement.thing as usize];
        sources.extend(links.sets.map(|channel| (channel, placement.cell)));
        targets.extend(links.obeys.map(|channel| (channel, placement.cell)));
    }
    targets.truncate(MOST_ENDS);
    let from = |&(channel, from): &(Channel, Vec2)| {
        targets.iter().filter(move |it| it.0 == channel).map(move |it| (from, it.1))
    };
    sources.iter().take(MOST_ENDS).flat_map(from).take(MOST_WIRES).collect()
}
