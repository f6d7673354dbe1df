//! Locks. Tiles that join are one lock, which any key opens.

use crate::sim::prelude::*;
use crate::sim::{BitSet, Level};

pub static LOCK: Kind =
    Kind::tile("lock", Category::Puzzles, "A key opens it, with the lock tiles that it joins, at a touch", |_| {
        Tile::Lock(UNNUMBERED)
    })
    .symbol('&');

pub(in crate::sim) const TRAITS: Traits = Traits { changes: true, ..Traits::solid("lock") };

const UNNUMBERED: u8 = u8::MAX;

/// How near counts as a touch, in tiles.
const REACH: f64 = 0.02;

impl Level {
    /// Gives the tiles of each lock a number of their own. Gives `false` if there are too many locks.
    pub fn number_locks(&mut self) -> bool {
        if !self.tiles.contains(&Tile::Lock(UNNUMBERED)) {
            return true;
        }
        let mut numbers = 0..BitSet::MOST as u8;
        for first in self.size.span().iter() {
            if self.tile(first) == Tile::Lock(UNNUMBERED) {
                let Some(number) = numbers.next() else { return false };
                self.number_lock(first, number);
            }
        }
        true
    }

    fn number_lock(&mut self, first: TilePos, number: u8) {
        let mut joined = vec![first];
        while let Some(pos) = joined.pop() {
            if let Some(index) = self.size.index(pos).filter(|&index| self.tiles[index] == Tile::Lock(UNNUMBERED)) {
                self.tiles[index] = Tile::Lock(number);
                joined.extend([(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| pos.offset(x, y)));
            }
        }
    }
}

/// Spends a key on each lock that a hero touches.
pub(in crate::sim) fn try_keys(world: &mut World, hero: HeroId) {
    if world.terrain.progress.keys.is_empty() {
        return;
    }
    let hitbox = world.heroes[hero].hitbox();
    for pos in hitbox.grown(REACH, 0.0).tiles().iter().chain(hitbox.grown(0.0, REACH).tiles().iter()) {
        if let Tile::Lock(number) = world.terrain.tile(pos)
            && world.keys() > 0
        {
            world.terrain.progress.locks.set(number.into(), true);
            world.events.push(Event::Unlocked { at: pos.rect().center() });
        }
    }
}
