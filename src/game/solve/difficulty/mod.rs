//! Estimates how hard a level is: how often someone who knows the way, but has a person's timing and view, dies on it.
//!
//! A winning run is cut into legs at its safe [`landings`], and each leg is played many times with [`timing`] errors. The
//! search's run is reckless, so where a leg is risky, other [`plans`] are tried, as a player would, and they may lead to
//! landings of their own. The estimate is that of the safest [`way`] that turns up, after some [`practice`].

mod landings;
mod plans;
mod practice;
#[cfg(test)]
mod tests;
mod timing;
mod way;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::rng::Rng;
use super::sight::LeapWatcher;
use crate::sim::{Entry, Input, Level, Rules, TilePos, World};

/// The best of many plans is partly lucky, so the safest way is measured afresh, with this many plays of each leg.
const PLAYS_TO_MEASURE: u32 = 128;

/// The expected deaths from which a level is graded 2, 3, 4 and 5.
const GRADES: [f64; 4] = [0.1, 0.3, 1.0, 3.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difficulty {
    /// Expected in one way through. A hit that is survived counts as a half, or less with hit points to spare.
    pub deaths: f64,
    /// Where the riskiest leg goes wrong, unless none does.
    pub hardest: Option<TilePos>,
}

impl Difficulty {
    /// From 1 to 5.
    pub fn grade(&self) -> u8 {
        1 + GRADES.iter().filter(|&&least| self.deaths >= least).count() as u8
    }
}

/// `run` must win `level` under `rules`. Gives `None` if cancelled, and otherwise the same on every machine.
pub fn estimate(level: &Arc<Level>, rules: &Rules, run: &[Input], cancel: &AtomicBool) -> Option<Difficulty> {
    let (start, rng) = (World::new(level.clone(), rules, Entry::default()), &mut Rng::default());
    let legs = way::safest(&start, run, rng, cancel)?;
    let (mut risks, mut patience) = (Vec::new(), practice::PATIENCE);
    for (from, inputs) in legs {
        let inputs = practice::practised(&from, inputs, &mut patience, rng, cancel);
        risks.push(timing::risk(&from, &inputs, PLAYS_TO_MEASURE, rng, cancel));
        risks.extend(guesses(&from, &inputs));
    }
    if cancel.load(Ordering::Relaxed) {
        return None;
    }
    let worst = risks.iter().max_by(|a, b| a.deaths.total_cmp(&b.deaths));
    Some(Difficulty {
        deaths: risks.iter().map(|risk| risk.deaths).sum(),
        hardest: worst.and_then(|risk| risk.hardest),
    })
}

/// A landing that is out of sight has to be guessed at, but only once: a miss shows where it is.
fn guesses(from: &World, inputs: &[Input]) -> impl Iterator<Item = timing::Risk> {
    let blind = LeapWatcher::leaps_along(from, inputs).into_iter();
    blind.map(|leap| timing::Risk { deaths: leap.fatal_share, hardest: Some(leap.from) })
}
