//! The few best states at each moment. Trying on from those alone finds a fast run, if the way is simple.

use std::collections::BTreeMap;

use super::archive::Label;
use super::map::Cost;
use crate::sim::TICKS_PER_SECOND;

const TICKS_BETWEEN_MOMENTS: u32 = 20;
/// How many are kept on the ground, and how many in the air, where being near the goal may not last.
const NARROWEST: usize = 4;
const WIDEST: usize = 400;
const TRIES_FOR_EACH_PLACE: usize = 6;

/// It gives up after this many ticks of getting no nearer the goal.
const PATIENCE: u32 = 15 * TICKS_PER_SECOND;

struct Candidate<S> {
    bucket: u64,
    distance: Cost,
    state: S,
}

pub struct Beam<S> {
    width: usize,
    /// By tick, those in the air and those on the ground, nearest the goal first.
    moments: BTreeMap<u32, [Vec<Candidate<S>>; 2]>,
    /// What is still to be tried from the present moment.
    due: Vec<S>,
    least_distance: Cost,
    last_progress: u32,
}

impl<S: Clone> Beam<S> {
    pub fn narrow() -> Self {
        Self::of_width(NARROWEST)
    }

    /// An empty beam three times as wide, unless that would be too wide to keep.
    pub fn widened(&self) -> Option<Self> {
        (self.width * 3 <= WIDEST).then(|| Self::of_width(self.width * 3))
    }

    fn of_width(width: usize) -> Self {
        Self { width, moments: BTreeMap::new(), due: Vec::new(), least_distance: Cost::MAX, last_progress: 0 }
    }

    /// Keeps `state` if it is among the best at its tick. A bucket has one place at most, which keeps them varied.
    pub fn visit(&mut self, state: &S, Label { bucket, distance, tick, .. }: Label, grounded: bool) {
        if !tick.is_multiple_of(TICKS_BETWEEN_MOMENTS) {
            return;
        }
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
            let distance = best.iter().flatten().map(|candidate| candidate.distance).min()?;
            if distance < self.least_distance {
                (self.least_distance, self.last_progress) = (distance, tick);
            } else if tick > self.last_progress + PATIENCE {
                return None;
            }
            let tries = best.iter().flatten().cycle().take(self.width * TRIES_FOR_EACH_PLACE);
            self.due.extend(tries.map(|candidate| candidate.state.clone()));
        }
        self.due.pop()
    }
}
