//! Finds the way from landing to landing that costs the fewest deaths: A*, with the guide's distance as its guess.

use std::sync::atomic::{AtomicBool, Ordering};

use foldhash::HashMap;

use super::plans::{self, Plan};
use super::{guesses, landings, timing};
use crate::game::solve::ExtraGoal;
use crate::game::solve::guide::Guide;
use crate::game::solve::map::TILE;
use crate::game::solve::rng::Rng;
use crate::sim::{Input, World};

const PLAYS_TO_COMPARE: u32 = 20;
/// Of the plans from one landing to another, those with the fewest presses are compared.
const MOST_RIVALS: usize = 2;
/// How many landings off the run are set out from.
const MOST_DETOURS: usize = 200;
/// The deaths that a tile of the way left is guessed to cost. A leg that is safer than this is taken without a second look.
const DEATHS_PER_TILE: f64 = 0.01;

struct Stop {
    world: World,
    /// In tiles, by the guide.
    way_left: f64,
    /// The safest that is known.
    approach: Option<Approach>,
    is_settled: bool,
}

struct Approach {
    /// From the start.
    deaths: f64,
    from: usize,
    inputs: Vec<Input>,
}

struct Search<'a> {
    /// The run's landings in order, and then those of the detours.
    stops: Vec<Stop>,
    on_the_run: usize,
    guide: Guide<'a>,
    rng: &'a mut Rng,
    cancel: &'a AtomicBool,
}

/// Each leg is where it sets out from, and its inputs. `run` must win from `start`.
pub fn safest(start: &World, run: &[Input], rng: &mut Rng, cancel: &AtomicBool) -> Option<Vec<(World, Vec<Input>)>> {
    let landings = landings::along(start, run, cancel);
    let (guide, goal) = (Guide::new(start, ExtraGoal::default(), cancel), landings.len() - 1);
    let mut search = Search { stops: Vec::new(), on_the_run: landings.len(), guide, rng, cancel };
    landings.into_iter().for_each(|landing| _ = search.add_stop(landing));
    search.stops[0].approach = Some(Approach { deaths: 0.0, from: 0, inputs: Vec::new() });

    let mut detours = 0;
    while let Some(from) = search.most_promising(detours < MOST_DETOURS).filter(|&from| from != goal) {
        if cancel.load(Ordering::Relaxed) {
            return None;
        }
        detours += usize::from(from > goal);
        let tick = |stop: usize| (search.stops[stop].world.elapsed() as usize).min(run.len());
        search.set_out(from, (from < goal).then(|| &run[tick(from)..tick(from + 1)]));
    }
    let approach = |stop: usize| search.stops[stop].approach.as_ref().filter(|_| stop > 0);
    let legs = std::iter::successors(approach(goal), |leg| approach(leg.from));
    Some(legs.map(|leg| (search.stops[leg.from].world.clone(), leg.inputs.clone())).collect())
}

impl Search<'_> {
    fn add_stop(&mut self, world: World) -> usize {
        let (distance, _) = self.guide.judge(&world, &world.situation());
        let way_left = if world.is_playing() { f64::from(distance) / f64::from(TILE) } else { 0.0 };
        self.stops.push(Stop { world, way_left, approach: None, is_settled: false });
        self.stops.len() - 1
    }

    fn deaths_to(&self, stop: usize) -> f64 {
        self.stops[stop].approach.as_ref().map_or(f64::INFINITY, |approach| approach.deaths)
    }

    fn most_promising(&self, may_detour: bool) -> Option<usize> {
        let candidates = 0..if may_detour { self.stops.len() } else { self.on_the_run };
        let open = candidates.filter(|&stop| !self.stops[stop].is_settled && self.stops[stop].approach.is_some());
        let outlook = |&stop: &usize| self.deaths_to(stop) + self.stops[stop].way_left * DEATHS_PER_TILE;
        open.min_by(|a, b| outlook(a).total_cmp(&outlook(b)))
    }

    /// `own` is the run's leg from here, if the run comes by.
    fn set_out(&mut self, from: usize, own: Option<&[Input]>) {
        self.stops[from].is_settled = true;
        if own.is_some_and(|inputs| self.weigh(from, from + 1, inputs) == 0.0) {
            return;
        }
        let mut plans = plans::from(&self.stops[from].world, own, &mut self.guide, self.rng, self.cancel);
        plans.sort_by_key(Plan::presses);
        let mut rivals = HashMap::default();
        for Plan { inputs, end } in plans {
            let Some(to) = self.stop_at(end) else { continue };
            let count = rivals.entry(to).or_insert(0);
            if *count < MOST_RIVALS && !self.stops[to].is_settled && self.deaths_to(to) > self.deaths_to(from) {
                *count += 1;
                self.weigh(from, to, &inputs);
            }
        }
    }

    /// The run's own come first, and the latest of those. A fight is followed only along the run.
    fn stop_at(&mut self, world: World) -> Option<usize> {
        let mut stops = (0..self.on_the_run).rev().chain(self.on_the_run..self.stops.len());
        let known = stops.find(|&stop| landings::is_reached(&self.stops[stop].world, &world));
        known.or_else(|| world.boss_bar().is_none().then(|| self.add_stop(world)))
    }

    /// Takes the leg if it is the safest way to `to` so far. Gives its risk.
    fn weigh(&mut self, from: usize, to: usize, inputs: &[Input]) -> f64 {
        let world = &self.stops[from].world;
        let mistiming = timing::risk(world, inputs, PLAYS_TO_COMPARE, self.rng, self.cancel);
        let risk: f64 = guesses(world, inputs).chain([mistiming]).map(|risk| risk.deaths).sum();
        let deaths = self.deaths_to(from) + risk;
        if deaths < self.deaths_to(to) && !self.stops[to].is_settled {
            self.stops[to].approach = Some(Approach { deaths, from, inputs: inputs.to_vec() });
        }
        risk
    }
}
