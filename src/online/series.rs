//! The points of a room's races.

use std::collections::BTreeMap;

use super::{RaceProgress, Racer};

/// From first place down. One who does not finish gets none.
const POINTS: [u32; 8] = [10, 8, 6, 5, 4, 3, 2, 1];

/// Points go by name, so that one who loses the connection and comes back still has theirs.
#[derive(Clone, Default)]
pub struct Series {
    /// How many of its races have been run.
    pub races: u32,
    points: BTreeMap<String, u32>,
}

impl Series {
    pub const RACES: u32 = 5;

    pub fn worth(racer: &Racer) -> u32 {
        let points = POINTS.get(racer.place - 1).filter(|_| racer.progress == RaceProgress::Finished);
        points.copied().unwrap_or(0)
    }

    pub(super) fn count(&mut self, racers: &[Racer]) {
        self.races += 1;
        for racer in racers {
            *self.points.entry(racer.member.name.clone()).or_default() += Self::worth(racer);
        }
    }

    pub fn points(&self, name: &str) -> u32 {
        self.points.get(name).copied().unwrap_or(0)
    }

    pub fn is_over(&self) -> bool {
        self.races >= Self::RACES
    }

    /// Those with the most points.
    pub fn leaders(&self) -> Vec<&str> {
        let most = self.points.values().max().filter(|&&most| most > 0);
        self.points.iter().filter(|(_, points)| Some(*points) == most).map(|(name, _)| name.as_str()).collect()
    }
}
