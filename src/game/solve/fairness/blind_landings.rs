//! The blind leaps that a win cannot do without.
//!
//! The solver's run is reckless, so each of its blind leaps is only a suspect. It is cleared if a search that makes no blind
//! leap gets from the run before it to the run after it.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use super::explorer::{Explorer, Next, Place, Spread};
use crate::game::solve::guide::Guide;
use crate::game::solve::sight::{BlindLeap, LeapWatcher};
use crate::game::solve::state::has_footing;
use crate::sim::{Exit, Input, Outcome, World};

/// The whole level may take the budget of this many questions.
const MOST_QUESTIONS: u64 = 8;
/// A search for a way round may set out from states of the run that are this many ticks apart.
const TICKS_BETWEEN_SEEDS: u32 = 6;

pub fn needed(
    start: &World,
    run: &[Input],
    exit: Option<Exit>,
    guide: &mut Guide,
    question_budget: u64,
    cancel: &AtomicBool,
) -> Vec<BlindLeap> {
    let watcher = LeapWatcher::new(start);
    let (mut found, mut cleared_until, mut states) = (Vec::<BlindLeap>::new(), 0, 0);
    for leap in LeapWatcher::leaps_along(start, run) {
        if states >= MOST_QUESTIONS * question_budget {
            break;
        }
        if leap.tick <= cleared_until || found.iter().any(|known| known.from == leap.from) {
            continue;
        }
        let mut explorer = Explorer::new(guide, Spread::TowardsGoal);
        let later = split_run(start, run, leap, watcher.clone(), &mut explorer);
        let rejoined = explorer.explore(question_budget, cancel, |world, input, events, watcher| {
            match (watcher.watch(world, input, events), world.outcome()) {
                (Some(_), _) | (_, Outcome::Dead) => Next::EndTry,
                (_, Outcome::Won) if world.exit() == exit => Next::Finish(u32::MAX),
                _ if has_footing(world) => {
                    later.get(&Place::of(world)).map_or(Next::PlayOn, |&tick| Next::Finish(tick))
                }
                _ => Next::PlayOn,
            }
        });
        states += explorer.states + run.len() as u64;
        match rejoined {
            Some(tick) => cleared_until = tick,
            None => found.push(leap),
        }
    }
    found
}

/// Seeds `explorer` with the run before `leap`. Gives the places where it stands afterwards, each with its last tick there.
fn split_run(
    start: &World,
    run: &[Input],
    leap: BlindLeap,
    mut watcher: LeapWatcher,
    explorer: &mut Explorer<LeapWatcher>,
) -> HashMap<Place, u32> {
    let (mut world, mut later) = (start.clone(), HashMap::new());
    explorer.seed(start, watcher.clone());
    for &input in run {
        let events = world.step(input).events;
        if world.elapsed() < leap.tick {
            watcher.watch(&world, input, &events);
            if world.elapsed().is_multiple_of(TICKS_BETWEEN_SEEDS) {
                explorer.seed(&world, watcher.clone());
            }
        } else if has_footing(&world) {
            later.insert(Place::of(&world), world.elapsed());
        }
    }
    later
}
