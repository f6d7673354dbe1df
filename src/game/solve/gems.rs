//! Proves that every gem can be had. A gem is kept for good, so each may be taken by a different winning run.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{ExtraGoal, Options, Report, Verdict, solve};
use crate::sim::{BitSet, Entry, Landmark, Level, Rules, TilePos, World};

/// The search for a run that takes one gem and wins.
pub struct GemSearch {
    pub gem: usize,
    pub at: TilePos,
    pub report: Report,
}

/// Searches for each gem that is not among `taken`, nor picked up on the way to another.
pub fn hunt_gems(
    level: &Arc<Level>,
    rules: &Rules,
    options: &Options,
    taken: BitSet,
    cancel: &AtomicBool,
) -> Vec<GemSearch> {
    let (mut searches, mut taken) = (Vec::new(), taken);
    for landmark in World::new(level.clone(), rules, Entry::default()).landmarks() {
        let Landmark::Gem { number: gem, at } = landmark else { continue };
        if taken.contains(gem) {
            continue;
        }
        let options = Options { extra_goal: ExtraGoal { gem: Some(gem), exit: None }, fastest: false, ..*options };
        let report = solve(level, rules, &options, cancel);
        if let Verdict::Solved(solution) = &report.verdict {
            taken = taken.union(solution.gems);
        }
        searches.push(GemSearch { gem, at: at.center().tile(), report });
    }
    searches
}
