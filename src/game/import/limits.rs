//! Drops from a draft whatever would keep it from building, so that no one tile or object costs the whole level.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::draft::{Draft, symbol};
use crate::game::level::{MOST_ACTORS, Place};
use crate::sim::{BitSet, FLAG, GEM, KEY, Kind, START, TilePos};

/// The room that is kept among a level's objects and actors for its start and a flag.
pub const RESERVED: usize = 2;
/// Each round builds the level, and drops the few things that its errors point at.
const MOST_ROUNDS: usize = 10;

/// How many of each counted thing have been kept.
#[derive(Default)]
struct Counts {
    gems: usize,
    keys: usize,
    flags: usize,
    actors: usize,
}

impl Counts {
    /// The error is the limit that one more of `kind` would pass.
    fn admit(&mut self, kind: &Kind) -> Result<(), (usize, &'static str)> {
        let take = |count: &mut usize, most: usize, what| {
            *count += 1;
            if *count <= most { Ok(()) } else { Err((most, what)) }
        };
        match kind {
            _ if !kind.is_actor() || *kind == START => return Ok(()),
            _ if *kind == GEM => take(&mut self.gems, BitSet::MOST, "gems")?,
            _ if *kind == KEY => take(&mut self.keys, BitSet::MOST, "keys")?,
            _ if *kind == FLAG && take(&mut self.flags, 1, "flags").is_ok() => return Ok(()),
            _ => {}
        }
        take(&mut self.actors, MOST_ACTORS - RESERVED, "enemies, items and markers")
    }
}

impl Draft {
    pub(super) fn drop_what_cannot_be_built(&mut self) -> Result<()> {
        self.drop_surplus_actors();
        self.drop_surplus_locks();
        for _ in 0..MOST_ROUNDS {
            let (None, problems) = self.file.build() else { return Ok(()) };
            // From the last, so that the indices of the other objects hold.
            let mut dropped = None;
            for problem in problems.iter().rev().filter(|problem| !problem.is_warning) {
                match problem.place {
                    Place::Tile(pos) | Place::Layer(_, pos) => self.drop_symbol(pos, &problem.message),
                    Place::Object(index) if dropped.is_none_or(|last| index < last) => {
                        dropped = Some(index);
                        let object = self.file.objects.remove(index);
                        let note = format!("dropped a {} ({})", object.thing.kind.name, problem.message);
                        self.notes.add(note).at(object.at.tile());
                    }
                    Place::Object(_) => {}
                    Place::Logic(_) | Place::Scene(..) | Place::Level => bail!("{}", problem.message),
                }
            }
        }
        bail!("too much in it cannot be part of a level")
    }

    /// A symbol's fault is reported only where it is `first` used.
    fn drop_symbol(&mut self, first: TilePos, reason: &str) {
        let (faulty, air) = (self.file.grid.get(first), symbol("air"));
        let cells = self.file.grid.cells_mut().iter_mut().filter(|cell| **cell == faulty);
        let count = cells.map(|cell| *cell = air).count();
        self.file.legend.remove(&faulty);
        self.notes.add(format!("dropped a tile ({reason})")).at_many(first, count.max(1));
    }

    fn drop_surplus_actors(&mut self) {
        let note = |(most, what)| format!("dropped {what} past the limit of {most}");
        let (mut counts, mut kinds, air) = (Counts::default(), HashMap::new(), symbol("air"));
        self.file.objects.retain(|object| {
            counts
                .admit(object.thing.kind)
                .map_err(|limit| _ = self.notes.add(note(limit)).at(object.at.tile()))
                .is_ok()
        });
        for pos in self.size().span().iter() {
            let symbol = self.file.grid.get(pos);
            if symbol == air {
                continue;
            }
            let kind = *kinds.entry(symbol).or_insert_with(|| self.file.meaning(symbol).map(|thing| thing.kind));
            if let Some(Err(limit)) = kind.map(|kind| counts.admit(kind)) {
                self.notes.add(note(limit)).at(pos);
                self.set(pos, air);
            }
        }
    }

    /// Lock tiles that touch are one lock.
    fn drop_surplus_locks(&mut self) {
        let (lock, air) = (symbol("lock"), symbol("air"));
        if !self.file.grid.cells().contains(&lock) {
            return;
        }
        let tiles: Vec<TilePos> = self.size().span().iter().filter(|&pos| self.file.grid.get(pos) == lock).collect();
        for group in super::ends::groups(&tiles).into_iter().skip(BitSet::MOST) {
            self.notes.add(format!("dropped locks past the limit of {}", BitSet::MOST)).at(group[0]);
            group.into_iter().for_each(|pos| self.set(pos, air));
        }
    }
}
