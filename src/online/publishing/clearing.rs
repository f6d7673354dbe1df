//! The clear check: a level goes up only with a run that wins it under the host's rules.

use std::sync::atomic::AtomicBool;

use super::Refusal;
use crate::game::level::LoadedLevel;
use crate::game::run::Inputs;
use crate::game::solve::{Options, Verdict, estimate, solve};
use crate::sim::{Entry, Outcome, Rules, TICKS_PER_SECOND, World};
use crate::support::{FileError, Problem};

const LONGEST_MINUTES: u32 = 30;
const CANCELLED: &str = "the check was cancelled";

pub struct Cleared {
    pub inputs: Inputs,
    pub difficulty: u8,
}

pub fn clear(
    level: &LoadedLevel,
    rules: &Rules,
    own_run: Option<Inputs>,
    cancel: &AtomicBool,
) -> Result<Cleared, Refusal> {
    let mut problems = Vec::new();
    let inputs = match own_run.map(|inputs| replay(level, rules, inputs)) {
        Some(Ok(inputs)) => Ok(inputs),
        failure => {
            problems.extend(failure.and_then(Result::err));
            search(level, rules, cancel)
        }
    };
    let grade = |inputs: Inputs| {
        let difficulty = estimate(&level.level, rules, &Vec::from_iter(inputs.iter()), cancel);
        Ok(Cleared { difficulty: difficulty.ok_or(Problem::whole(CANCELLED))?.grade(), inputs })
    };
    match inputs.and_then(grade) {
        Ok(cleared) => Ok(cleared),
        Err(problem) => {
            problems.push(problem);
            Err(FileError { source: level.source.clone(), problems }.into())
        }
    }
}

/// From the level's start, whatever the recording began with and was played under.
fn replay(level: &LoadedLevel, rules: &Rules, inputs: Inputs) -> Result<Inputs, Problem> {
    if inputs.ticks() > LONGEST_MINUTES * 60 * TICKS_PER_SECOND {
        return Err(Problem::whole(format!("your run is longer than the limit of {LONGEST_MINUTES} minutes")));
    }
    let mut world = World::new(level.level.clone(), rules, Entry::default());
    let mut place = world.hero().hitbox().center();
    for input in inputs.iter() {
        if !world.is_playing() {
            break;
        }
        place = world.hero().hitbox().center();
        world.step(input);
    }
    if world.outcome() == Outcome::Won {
        return Ok(inputs);
    }
    let message = "played from the start under this server's physics, your run ends here without a win";
    Err(Problem::at(level.locate(place.tile()), message))
}

fn search(level: &LoadedLevel, rules: &Rules, cancel: &AtomicBool) -> Result<Inputs, Problem> {
    let options = Options::default();
    match solve(&level.level, rules, &options, cancel).verdict {
        Verdict::Solved(solution) => Ok(solution.inputs.into_iter().collect()),
        Verdict::Unsolved(stuck) => {
            let (budget, x, y) = (options.budget, stuck.at.x, stuck.at.y);
            let boss = if stuck.bosses_left > 0 { ", with a boss still standing" } else { "" };
            let message = format!(
                "the solver found no winning run within {budget} states, and got stuck here (x {x}, y {y}){boss}; \
                 if you can win it, publish it with your own run"
            );
            Err(Problem::at(level.locate(stuck.at), message))
        }
        Verdict::Cancelled => Err(Problem::whole(CANCELLED)),
    }
}
