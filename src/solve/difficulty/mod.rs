//! Estimates how hard a level is: how often someone who knows the way, but has a person's timing, dies on it.
//!
//! A winning run is cut into legs at its safe landings. Each leg is played many times with [`timing`] errors. The
//! search's run is reckless, so where a leg is risky, safer [`plans`] for it are looked for, as a player would.

mod landings;
mod plans;
#[cfg(test)]
mod tests;
mod timing;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use self::landings::Landing;
use self::plans::Plan;
use super::dice::Dice;
use super::guide::Guide;
use super::{Quest, Solution};
use crate::sim::{Entry, Level, Rules, TilePos, World};

/// Plans are compared by a few plays each. The best of many is partly lucky, so it is then measured afresh.
const PLAYS_TO_COMPARE: u32 = 16;
const PLAYS_TO_MEASURE: u32 = 96;

/// The expected deaths from which a level is graded 2, 3, 4 and 5.
const GRADES: [f64; 4] = [0.25, 0.75, 1.75, 3.5];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difficulty {
    /// Expected in one way through. A hit that only takes a power counts as half of one.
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

/// The safest way found to one landing.
#[derive(Clone)]
struct Approach {
    deaths: f64,
    from: usize,
    plan: Plan,
}

/// `solution` must win `level` under `rules`. Gives `None` if cancelled, and otherwise the same on every machine.
pub fn estimate(level: &Arc<Level>, rules: &Rules, solution: &Solution, cancel: &AtomicBool) -> Option<Difficulty> {
    let start = World::new(level.clone(), rules, Entry::default());
    let landings = landings::along(&start, &solution.inputs);
    let (mut guide, mut dice) = (Guide::new(&start, Quest::default(), cancel), Dice::default());
    let mut safest: Vec<Option<Approach>> = vec![None; landings.len()];
    for from in 0..landings.len() - 1 {
        if cancel.load(Ordering::Relaxed) {
            return None;
        }
        let so_far = safest[from].as_ref().map_or(0.0, |approach| approach.deaths);
        let mut weigh = |plan: Plan, dice: &mut Dice| {
            let risk = timing::risk(&landings[from].world, &plan.inputs, PLAYS_TO_COMPARE, dice).deaths;
            let best = &mut safest[plan.to];
            if best.as_ref().is_none_or(|best| so_far + risk < best.deaths) {
                *best = Some(Approach { deaths: so_far + risk, from, plan });
            }
            risk
        };
        let own = Plan::as_run(&landings, from, &solution.inputs);
        if weigh(own.clone(), &mut dice) > 0.0 {
            for plan in plans::instead_of(&own, &landings, from, &mut guide, &mut dice) {
                weigh(plan, &mut dice);
            }
        }
    }
    Some(measure(&landings, &safest, &mut dice))
}

/// Adds up the legs of the safest way, from the last back to the first.
fn measure(landings: &[Landing], safest: &[Option<Approach>], dice: &mut Dice) -> Difficulty {
    let legs = std::iter::successors(safest.last().and_then(Option::as_ref), |leg| safest[leg.from].as_ref());
    let risks: Vec<_> =
        legs.map(|leg| timing::risk(&landings[leg.from].world, &leg.plan.inputs, PLAYS_TO_MEASURE, dice)).collect();
    let worst = risks.iter().max_by(|a, b| a.deaths.total_cmp(&b.deaths));
    Difficulty { deaths: risks.iter().map(|risk| risk.deaths).sum(), hardest: worst.and_then(|risk| risk.hardest) }
}
