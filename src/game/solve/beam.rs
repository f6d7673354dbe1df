//! The few best states at each moment. Trying on from those alone finds a fast run, if the way is simple.

use std::collections::BTreeMap;

use super::archive::Label;
use super::map::Cost;
use crate::sim::TICKS_PER_SECOND;

const TICKS_BETWEEN_MOMENTS: u32 = 20;
/// How many are kept on the ground, and how many in the air, where being near the goal may not last.
pub const NARROWEST: usize = 4;
pub const WIDEST: usize = 400;
const TRIES_FOR_EACH_PLACE: usize = 6;

/// It gives up after this many ticks of getting no nearer the goal.
const MOST_PATIENCE: u32 = 15 * TICKS_PER_SECOND;
const LEAST_PATIENCE: u32 = 2 * TICKS_PER_SECOND;
/// Of the budget, in states. A narrow beam spends about a quarter of this.
const BUDGET_FOR_A_TICK_OF_PATIENCE: u64 = 400;

struct Candidate<S> {
    bucket: u64,
    distance: Cost,
    state: S,
}

pub struct Beam<S> {
    width: usize,
    patience: u32,
    /// By tick, those in the air and those on the ground, nearest the goal first.
    moments: BTreeMap<u32, [Vec<Candidate<S>>; 2]>,
    /// What is still to be tried from the present moment.
    due: Vec<S>,
    least_distance: Cost,
    last_progress: u32,
    /// That of the present moment.
    tick: u32,
}

impl<S: Clone> Beam<S> {
    pub fn new(width: usize, patience: u32) -> Self {
        let (moments, due) = (BTreeMap::new(), Vec::new());
        Self { width, patience, moments, due, least_distance: Cost::MAX, last_progress: 0, tick: 0 }
    }

    /// A patience with which one stall leaves most of `budget`.
    pub fn patience_within(budget: u64) -> u32 {
        (budget / BUDGET_FOR_A_TICK_OF_PATIENCE).clamp(LEAST_PATIENCE.into(), MOST_PATIENCE.into()) as u32
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn visit(&mut self, state: &S, label: Label, grounded: bool) {
        if label.tick.is_multiple_of(TICKS_BETWEEN_MOMENTS) {
            self.add(state, label, grounded);
        }
    }

    /// Keeps `state` if it is among the best at its tick. A bucket has one place at most, which keeps them varied.
    pub fn add(&mut self, state: &S, Label { bucket, distance, tick, .. }: Label, grounded: bool) {
        let best = &mut self.moments.entry(tick).or_default()[usize::from(grounded)];
        let place = best.partition_point(|other| other.distance <= distance);
        if place < self.width && best[..place].iter().all(|other| other.bucket != bucket) {
            best.retain(|other| other.bucket != bucket);
            best.insert(place, Candidate { bucket, distance, state: state.clone() });
            best.truncate(self.width);
        }
    }

    /// A state to try from, until all have died or none makes headway.
    pub fn choose(&mut self) -> Option<S> {
        if self.due.is_empty() {
            let (tick, best) = self.moments.pop_first()?;
            self.tick = tick;
            let distance = best.iter().flatten().map(|candidate| candidate.distance).min()?;
            if distance < self.least_distance {
                (self.least_distance, self.last_progress) = (distance, tick);
            } else if tick > self.last_progress + self.patience {
                return None;
            }
            let tries = best.iter().flatten().cycle().take(self.width * TRIES_FOR_EACH_PLACE);
            self.due.extend(tries.map(|candidate| candidate.state.clone()));
        }
        self.due.pop()
    }
}
