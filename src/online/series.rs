//! The points of a room's races.

use std::collections::BTreeMap;

use super::{Member, RaceProgress, Racer};

/// From first place down. One who does not finish gets none.
const POINTS: [u32; 8] = [10, 8, 6, 5, 4, 3, 2, 1];

#[derive(Clone, Default)]
pub struct Series {
    /// How many of its races have been run.
    pub races: u32,
    /// Each name and its points. They go by key, or a guest's by name, so that they outlast a connection.
    points: BTreeMap<String, (String, u32)>,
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
            let points = self.points(&racer.member) + Self::worth(racer);
            self.points.insert(identity(&racer.member).into(), (racer.member.name.clone(), points));
        }
    }

    pub fn points(&self, member: &Member) -> u32 {
        self.points.get(identity(member)).map_or(0, |&(_, points)| points)
    }

    pub fn is_over(&self) -> bool {
        self.races >= Self::RACES
    }

    /// Those with the most points.
    pub fn leaders(&self) -> Vec<&str> {
        let most = self.points.values().map(|&(_, points)| points).max().filter(|&most| most > 0);
        self.points.values().filter(|(_, points)| Some(*points) == most).map(|(name, _)| name.as_str()).collect()
    }
}

fn identity(member: &Member) -> &str {
    member.player.key().unwrap_or(&member.name)
}
