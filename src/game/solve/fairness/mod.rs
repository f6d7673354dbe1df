//! Finds the places where a level that can be won is still unfair to a person. `docs/solver.md` tells how.

mod blind_landings;
mod explorer;
mod rests;
#[cfg(test)]
mod tests;
mod traps;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rests::Rest;

use super::guide::Guide;
use super::sight::BlindLeap;
use super::{DEFAULT_BUDGET, ExtraGoal};
use crate::sim::{Death, Entry, Exit, Input, Level, Rules, TICK, TilePos, World};
use crate::support::ProblemCode;

/// The most states that one question may take: whether a leap has a way round, or whether a place has a way out.
const QUESTION_BUDGET: u64 = DEFAULT_BUDGET / 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unfairness {
    pub at: TilePos,
    pub kind: UnfairnessKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnfairnessKind {
    BlindLanding {
        landing: TilePos,
    },
    UnsafeRest {
        rest: Rest,
        /// How long the hero had stood there.
        ticks: u32,
        /// `None` for a hit that only took a power.
        death: Option<Death>,
    },
    Trap,
}

impl Unfairness {
    pub fn code(&self) -> ProblemCode {
        match self.kind {
            UnfairnessKind::BlindLanding { .. } => "blind-landing",
            UnfairnessKind::UnsafeRest { .. } => "unsafe-rest",
            UnfairnessKind::Trap => "trap",
        }
    }
}

impl fmt::Display for Unfairness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            UnfairnessKind::BlindLanding { landing } => write!(
                f,
                "the way on needs a leap from here to [{}, {}], which cannot be seen at 80x24, and a miss is fatal",
                landing.x, landing.y
            ),
            UnfairnessKind::UnsafeRest { rest, ticks, death } => {
                let harm = match death {
                    Some(Death::Fall) => "falls to their death",
                    Some(Death::Spikes) => "is killed by spikes",
                    Some(Death::Lava) => "is killed by lava",
                    Some(Death::Crushed) => "is crushed",
                    Some(_) => "is killed",
                    None => "is hurt",
                };
                write!(f, "a hero who stands at this {} {harm} after {:.1} s", rest.name(), f64::from(ticks) * TICK)
            }
            UnfairnessKind::Trap => write!(f, "a hero who gets here can neither win nor die"),
        }
    }
}

/// The unfair places of `level`, from left to right. It is the same on every machine, and empty if cancelled.
///
/// `run` is one hero's win under `rules`. Without one, only the rests are judged.
pub fn unfair_places(level: &Arc<Level>, rules: &Rules, run: Option<&[Input]>, cancel: &AtomicBool) -> Vec<Unfairness> {
    judge(&World::new(level.clone(), rules, Entry::default()), run, QUESTION_BUDGET, cancel)
}

/// The exit that `run` leaves by, and a guide to it.
fn goal_of<'a>(start: &World, run: &[Input], cancel: &'a AtomicBool) -> (Option<Exit>, Guide<'a>) {
    let mut end = start.clone();
    run.iter().for_each(|&input| _ = end.step(input));
    (end.exit(), Guide::new(start, ExtraGoal { gem: None, exit: end.exit() }, cancel))
}

fn judge(start: &World, run: Option<&[Input]>, question_budget: u64, cancel: &AtomicBool) -> Vec<Unfairness> {
    let mut found = rests::unsafe_rests(start, run.unwrap_or_default(), cancel);
    if let Some(run) = run {
        let (exit, mut guide) = goal_of(start, run, cancel);
        let leaps = blind_landings::needed(start, run, exit, &mut guide, question_budget, cancel);
        let blind =
            |leap: BlindLeap| Unfairness { at: leap.from, kind: UnfairnessKind::BlindLanding { landing: leap.to } };
        found.extend(leaps.into_iter().map(blind));
        found.extend(traps::find(start, run, &mut guide, question_budget, cancel));
    }
    found.sort_by_key(|unfairness| unfairness.at);
    if cancel.load(Ordering::Relaxed) { Vec::new() } else { found }
}
