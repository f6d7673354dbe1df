//! Switches, and the blocks and gates that answer them.
//!
//! A level holds each as it begins. [`Terrain::tile`](crate::sim::terrain::Terrain::tile) gives it as its channel has it.

use crate::sim::Category::Puzzles;
use crate::sim::prelude::*;
use crate::sim::{Hundredths, Wire};

pub static SWITCH: Kind = Kind::tile("switch", Puzzles, "Flips its channel when bumped", |reader| {
    let channel = reader.channel("the one that it turns on");
    let time = reader.number("time", 0.0, 0.0..=60.0, "seconds that the channel stays on; 0 is until the next bump");
    Tile::Switch(channel, Hundredths::of(time))
})
.symbol('%');

pub static SWITCH_BLOCK: Kind =
    Kind::tile("switch-block", Puzzles, "Comes or goes while its channel is on", |reader| {
        Tile::SwitchBlock(Wire { channel: reader.channel("the one that it answers"), solid: read_solid(reader) })
    })
    .symbol('x');

pub static GATE: Kind =
    Kind::tile("gate", Puzzles, "Solid until the last boss falls, or its channel is on", |reader| {
        let (channel, solid) =
            (reader.channel_if_any("the one that it waits for, or 0 for the bosses"), read_solid(reader));
        channel.map_or(Tile::Gate, |channel| Tile::WiredGate(Wire { channel, solid }))
    })
    .symbol('G');

fn read_solid(reader: &mut SettingsReader) -> bool {
    reader.flag("solid", true, "how it is while its channel is off")
}

pub(in crate::sim) const SWITCH_TRAITS: [Traits; 4] =
    [switch("switch-1"), switch("switch-2"), switch("switch-3"), switch("switch-4")];

pub(in crate::sim) const SOLID_BLOCK_TRAITS: [Traits; 4] = blocks(Solidity::Solid);
pub(in crate::sim) const OPEN_BLOCK_TRAITS: [Traits; 4] = blocks(Solidity::Open);
pub(in crate::sim) const SHUT_GATE_TRAITS: Traits = Traits { changes: true, ..Traits::solid("gate") };
pub(in crate::sim) const OPEN_GATE_TRAITS: Traits = Traits { changes: true, ..Traits::open("gate") };

const fn switch(sprite: &'static str) -> Traits {
    Traits { changes: true, bumped: Some(flip), ..Traits::solid(sprite) }
}

const fn blocks(solidity: Solidity) -> [Traits; 4] {
    let block = Traits { changes: true, solidity, ..Traits::open("switch-block-1") };
    [
        Traits { sprite: Some("switch-block-1"), ..block },
        Traits { sprite: Some("switch-block-2"), ..block },
        Traits { sprite: Some("switch-block-3"), ..block },
        Traits { sprite: Some("switch-block-4"), ..block },
    ]
}

/// A bump of a timed switch starts its time afresh.
fn flip(world: &mut World, Bump { pos, .. }: Bump) {
    let Tile::Switch(channel, time) = world.level().tile(pos) else { return };
    let ticks = time.get().map(ticks);
    world.set_channel(channel, ticks.is_some() || !world.terrain.is_on(channel), ticks);
    world.events.push(Event::Bumped { tile: pos });
}
