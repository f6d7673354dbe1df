//! A level for several heroes is beyond the solver, so it is proved by a run that is kept beside it.

use std::sync::atomic::AtomicBool;

use super::result::CheckResult;
use super::targets::RUN_EXTENSION;
use crate::game::level::LoadedLevel;
use crate::game::load::LevelEntry;
use crate::game::run::{Ending, Run};
use crate::game::solve::{Options, Verdict, solve, unfair_places};
use crate::sim::{Entry, Outcome, Rules, World};
use crate::support::{Problem, Source};

/// `search` is given if the level must be proved. Otherwise a missing run is only warned of.
pub fn examine(
    entry: &LevelEntry,
    loaded: &LoadedLevel,
    rules: &Rules,
    search: Option<Options>,
    cancel: &AtomicBool,
    result: &mut CheckResult,
) {
    let warning = |code, message: String| Problem::whole(message).coded(code).warning();
    match entry.source_beside(RUN_EXTENSION) {
        Ok(stored) => result.add_proof(prove(&stored, loaded, rules), loaded),
        Err(error) => {
            let missing =
                format!("a level for {} heroes is proved by a stored run: {}", loaded.heroes, error.one_line());
            match search {
                Some(_) => result.add_proof(Err(missing), loaded),
                None => result.add_problem(&warning("unproved", missing), &loaded.source),
            }
        }
    }
    if search.is_some() {
        result.add_unfair_places(&unfair_places(&loaded.level, rules, None, cancel), loaded);
    }
    if search.is_some_and(|options| matches!(solve(&loaded.level, rules, &options, cancel).verdict, Verdict::Solved(_)))
    {
        let message = format!("it says `heroes = {}`, but one hero can win it alone", loaded.heroes);
        result.add_problem(&warning("one-hero-wins", message), &loaded.source);
    }
}

/// Plays the stored inputs from the start of today's level, under today's `rules`, whatever else the file says.
///
/// It gives the ticks that the win takes, or else what is wrong.
fn prove(stored: &Source, loaded: &LoadedLevel, rules: &Rules) -> Result<u32, String> {
    let Run { inputs, partners, .. } = Run::parse(stored, rules).map_err(|error| error.one_line())?;
    let start = World::new(loaded.level.clone(), rules, Entry::default());
    let run = Run { partners, ..Run::record(loaded, Entry::default(), inputs, &start) };
    let (name, needed, players) = (stored.name(), loaded.heroes, run.players());
    let ending = Ending::of(&run.finish(loaded.level.clone()));
    if ending.outcome != Outcome::Won {
        return Err(format!("the run in {name} does not win: it is {ending}"));
    }
    if players > needed {
        return Err(format!("the level is for {needed} heroes, but the run in {name} has {players}"));
    }
    Ok(ending.ticks)
}
