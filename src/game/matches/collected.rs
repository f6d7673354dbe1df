//! What a match has gained. Items come back with the heroes, but nothing is gained twice.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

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

/// A [`Collected`] as a save keeps it. With the places, no coin counts again after Continue.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedCollected {
    /// A column, a row, and how many came from there.
    coins: Vec<(i32, i32, u32)>,
    lives: u32,
}

impl From<&SavedCollected> for Collected {
    fn from(saved: &SavedCollected) -> Self {
        let tally = |most| Tally { most, ..Tally::default() };
        Self {
            coins_at: saved.coins.iter().map(|&(x, y, count)| ((x, y), tally(count))).collect(),
            coins: saved.coins.iter().fold(0, |all: u32, &(.., count)| all.saturating_add(count)),
            lives: tally(saved.lives),
            attempt: 0,
        }
    }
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
                    let is_gain = self.coins_at.entry((x, y)).or_default().add(self.attempt);
                    self.coins = self.coins.saturating_add(is_gain.into());
                }
                Event::ExtraLife { .. } => _ = self.lives.add(self.attempt),
                _ => {}
            }
        }
    }

    pub fn saved(&self) -> SavedCollected {
        let coins = self.coins_at.iter().map(|(&(x, y), tally)| (x, y, tally.most)).collect();
        SavedCollected { coins, lives: self.lives.most }
    }

    pub fn coins(&self) -> u32 {
        self.coins
    }

    pub fn lives(&self) -> u32 {
        self.lives.most
    }
}
