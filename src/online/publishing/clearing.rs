//! The clear check: a level goes up only with a run that wins it under the host's rules.
//!
//! Each step is one turn of the job, and stops at any tick once that turn is over.

use std::sync::atomic::Ordering;

use super::{Refusal, Turns};
use crate::game::level::LoadedLevel;
use crate::game::run::{Inputs, Run};
use crate::game::solve::{Options, Verdict, estimate, solve};
use crate::sim::{Death, Entry, Event, Outcome, Rules, TICKS_PER_SECOND, World};
use crate::support::{FileError, Problem};

const LONGEST_MINUTES: u32 = 30;
const OWN_RUN: &str = "if you can win it, publish it with your own run";

/// The buttons of a run that is said to win.
pub struct Proof {
    pub inputs: Inputs,
    pub partners: Vec<Inputs>,
}

impl From<Run> for Proof {
    fn from(Run { inputs, partners, .. }: Run) -> Self {
        Self { inputs, partners }
    }
}

/// The run that wins: `own` if it does, and else the solver's.
pub fn clear(level: &LoadedLevel, rules: &Rules, own: Option<Proof>, turns: &Turns) -> Result<Proof, Refusal> {
    let mut problems = Vec::new();
    if let Some(proof) = own {
        next_turn(turns)?;
        match replay(level, rules, proof, turns) {
            Ok(proof) => return Ok(proof),
            Err(problem) => problems.push(problem),
        }
    }
    if level.heroes == 1 {
        next_turn(turns)?;
        match search(level, rules, turns) {
            Ok(inputs) => return Ok(Proof { inputs, partners: Vec::new() }),
            Err(problem) => problems.push(problem),
        }
    } else if problems.is_empty() {
        problems.push(Problem::whole(format!(
            "a level for {} heroes is proved by a run of theirs; publish its recording, \
             or keep that beside the level in a pack, as LEVEL.run.toml",
            level.heroes
        )));
    }
    Err(FileError { source: level.source.clone(), problems }.into())
}

/// From 1 to 5. `None` for a run of several heroes, and when the estimate outlasts its turn.
pub fn grade(level: &LoadedLevel, rules: &Rules, proof: &Proof, turns: &Turns) -> Result<Option<u8>, Refusal> {
    next_turn(turns)?;
    let run = proof.partners.is_empty().then(|| Vec::from_iter(proof.inputs.iter()));
    let difficulty = run.and_then(|run| estimate(&level.level, rules, &run, turns.cancelled()));
    // This tells a job that has been dropped from one that was only slow.
    next_turn(turns).map(|()| difficulty.map(|difficulty| difficulty.grade()))
}

pub fn next_turn(turns: &Turns) -> Result<(), Refusal> {
    if turns.next_turn() { Ok(()) } else { Err(Refusal::Other("the check was cancelled".into())) }
}

/// From the level's start, whatever the recording began with and was played under.
fn replay(level: &LoadedLevel, rules: &Rules, proof: Proof, turns: &Turns) -> Result<Proof, Problem> {
    let start = World::new(level.level.clone(), rules, Entry::default());
    let recorded = Run::record(level, Entry::default(), proof.inputs, &start);
    let run = Run { partners: proof.partners, ..recorded };
    let ticks = run.partners.iter().chain([&run.inputs]).map(Inputs::ticks).max().unwrap_or(0);
    if ticks > LONGEST_MINUTES * 60 * TICKS_PER_SECOND {
        return Err(Problem::whole(format!("your run is longer than the limit of {LONGEST_MINUTES} minutes")));
    }
    if run.players() > level.heroes {
        let (players, heroes) = (run.players(), level.heroes);
        return Err(Problem::whole(format!("your run has {players} heroes, and the level says `heroes = {heroes}`")));
    }
    let mut world = run.start(level.level.clone());
    let (mut place, mut is_crowded) = (world.hero().hitbox().center(), false);
    for inputs in run.turns() {
        if !world.is_playing() {
            break;
        }
        if turns.cancelled().load(Ordering::Relaxed) {
            return Err(Problem::whole("your run takes this server too long to play through; send a shorter one"));
        }
        place = world.hero().hitbox().center();
        is_crowded = world.step(inputs).events.contains(&Event::Died(Death::Crowded));
    }
    let message = match world.outcome() {
        Outcome::Won => return Ok(run.into()),
        _ if is_crowded => "in your run, the level grows too crowded for a server here",
        _ => "played from the start under this server's physics, your run ends here without a win",
    };
    Err(Problem::at(level.locate(place.tile()), message))
}

fn search(level: &LoadedLevel, rules: &Rules, turns: &Turns) -> Result<Inputs, Problem> {
    let options = Options::default();
    match solve(&level.level, rules, &options, turns.cancelled()).verdict {
        Verdict::Solved(solution) => Ok(solution.inputs.into_iter().collect()),
        Verdict::Unsolved(stuck) => {
            let (budget, x, y) = (options.budget, stuck.at.x, stuck.at.y);
            let boss = if stuck.bosses_left > 0 { ", with a boss still standing" } else { "" };
            let message = format!(
                "the solver found no winning run within {budget} states, and got stuck here (x {x}, y {y}){boss}; {OWN_RUN}"
            );
            Err(Problem::at(level.locate(stuck.at), message))
        }
        Verdict::Cancelled => Err(Problem::whole(format!("the solver found no winning run in its time; {OWN_RUN}"))),
    }
}
