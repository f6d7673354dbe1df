//! Makes a level from a seed. `docs/generating.md` tells how.
//!
//! Designed [`piece`]s are grouped by idea into [`motif`]s. A [`level_plan`] says which are played, and in what rhythm, and a
//! [`strip`] joins them end to end. A [`place`] gives them scenery and creatures. The solver then has the last word.

mod daily;
mod level_plan;
mod motif;
mod piece;
mod place;
mod strip;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

pub use daily::DailyLevel;
use level_plan::LevelPlan;
use motif::MotifSet;

use crate::game::level::LoadedLevel;
use crate::game::solve::{DEFAULT_BUDGET, Keys, Options, Rng, Verdict, solve, unfair_places};
use crate::sim::{Input, Rules};
use crate::support::Source;

pub const DIFFICULTIES: RangeInclusive<u8> = 1..=5;

/// A level that the solver finds this hard is dropped, since another costs less than searching on.
const BUDGET: u64 = DEFAULT_BUDGET / 4;
/// Most of those that are dropped have an unsafe rest, which takes no search to find.
const MOST_DRAFTS: usize = 100;

/// A level that can be won with and without key releases, under the default rules, and has no unfair place. It is the same on every machine.
///
/// `label` goes before its name.
pub fn generate(seed: u64, difficulty: u8, label: &str, cancel: &AtomicBool) -> anyhow::Result<LoadedLevel> {
    let motif_set = MotifSet::load()?;
    let mut rng = Rng::seeded(seed);
    for _ in (0..MOST_DRAFTS).take_while(|_| !cancel.load(Ordering::Relaxed)) {
        let text = LevelPlan::compose(&motif_set, difficulty, &mut rng).to_toml(label, &mut rng)?;
        let origin = format!("# Made by `tilehop generate --seed {seed} --difficulty {difficulty}`.");
        let draft = LoadedLevel::parse(Source::new("generated.toml", &format!("{origin}\n{text}")))?;
        let win = |keys| {
            let options = Options { keys, budget: BUDGET, ..Options::default() };
            match solve(&draft.level, &Rules::default(), &options, cancel).verdict {
                Verdict::Solved(solution) => Some(solution.inputs),
                _ => None,
            }
        };
        let is_fair = |run: Option<&[Input]>| unfair_places(&draft.level, &Rules::default(), run, cancel).is_empty();
        let is_good =
            is_fair(None) && win(Keys::Hold).is_some() && win(Keys::Release).is_some_and(|run| is_fair(Some(&run)));
        // A check that was cut short has found nothing.
        if is_good && !cancel.load(Ordering::Relaxed) {
            return Ok(draft);
        }
    }
    anyhow::bail!("the solver passed none of {MOST_DRAFTS} levels made from seed {seed}; try another")
}
