//! What a match has gained. Items come back with the heroes, but nothing is gained twice.

use std::collections::BTreeMap;

use crate::sim::{Event, TickReport, TilePos};

#[derive(Clone, Debug, Default)]
pub struct Collected {
    /// By the tile that they came from, since a block may hold several.
    coins_at: BTreeMap<(i32, i32), Tally>,
    pub(super) coins: u32,
    /// A life may be caught anywhere, or earned by a chain, so lives have no place to be known by.
    lives: Tally,
    attempt: u32,
}

/// Counts only what goes beyond the best attempt so far.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    attempt: u32,
    in_attempt: u32,
    most: u32,
}

impl Tally {
    /// Gives whether this one is a gain.
    fn add(&mut self, attempt: u32) -> bool {
        let in_attempt = if attempt == self.attempt { self.in_attempt + 1 } else { 1 };
        let is_gain = in_attempt > self.most;
        *self = Self { attempt, in_attempt, most: self.most.max(in_attempt) };
        is_gain
    }
}

impl Collected {
    pub(super) fn begin_attempt(&mut self) {
        self.attempt += 1;
    }

    pub(super) fn gather(&mut self, step: &TickReport) {
        for event in &step.events {
            match event {
                Event::Coin { at, .. } => {
                    let TilePos { x, y } = at.tile();
                    self.coins += u32::from(self.coins_at.entry((x, y)).or_default().add(self.attempt));
                }
                Event::ExtraLife { .. } => _ = self.lives.add(self.attempt),
                _ => {}
            }
        }
    }

    pub fn coins(&self) -> u32 {
        self.coins
    }

    pub fn lives(&self) -> u32 {
        self.lives.most
    }
}
