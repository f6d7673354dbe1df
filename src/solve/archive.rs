//! The situations that the search has been in, and which to try from next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;

use super::dice::Dice;
use super::map::{Cost, TILE};

/// The total bulk of the niches, which bounds the search's memory.
const CAPACITY: usize = 60_000;

/// A niche that is this much further from the goal is tried half as often.
const HALVING_DISTANCE: u64 = 3 * TILE as u64;

/// What a state is filed under.
#[derive(Clone, Copy)]
pub struct Label {
    pub niche: u64,
    pub distance: Cost,
    pub tick: u32,
    pub bulk: usize,
}

/// States that are alike enough to stand in for one another. Only two of them are kept.
struct Niche<S> {
    key: u64,
    distance: Cost,
    bulk: usize,
    /// The one reached soonest, which keeps runs short, and its tick.
    earliest: (Rc<S>, u32),
    /// One seen lately, which brings other timings and another chance if the earliest is doomed.
    recent: Rc<S>,
    recent_is_used: bool,
    visits: u32,
    /// By [`Motive`].
    tries: [u32; 2],
}

/// Why a niche is chosen. The two take turns, so that a misleading map costs at most half of the search.
#[derive(Clone, Copy)]
enum Motive {
    NearTheGoal,
    Neglected,
}

impl<S> Niche<S> {
    /// The lowest goes first.
    fn rank(&self, motive: Motive) -> u64 {
        let tries = u64::from(self.tries[motive as usize]);
        match motive {
            Motive::NearTheGoal => u64::from(self.distance) + HALVING_DISTANCE * u64::from((tries + 1).ilog2()),
            Motive::Neglected => (tries + 1) * u64::from(self.visits.isqrt() + 1),
        }
    }
}

pub struct Archive<S> {
    niches: Vec<Niche<S>>,
    by_key: HashMap<u64, usize>,
    /// By [`Motive`]: rank, then index. Of equal ranks the newest niche goes first.
    queues: [BinaryHeap<(Reverse<u64>, usize)>; 2],
    turn: Motive,
    bulk: usize,
}

impl<S: Clone> Archive<S> {
    pub fn new() -> Self {
        Self {
            niches: Vec::new(),
            by_key: HashMap::new(),
            queues: Default::default(),
            turn: Motive::Neglected,
            bulk: 0,
        }
    }

    /// Counts a visit to the state's niche, and keeps the state if it is wanted.
    pub fn visit(&mut self, state: &S, Label { niche: key, distance, tick, bulk }: Label, dice: &mut Dice) {
        let Some(&index) = self.by_key.get(&key) else {
            if self.bulk + bulk > CAPACITY {
                self.thin_out();
            }
            let state = Rc::new(state.clone());
            let earliest = (state.clone(), tick);
            return self.add(Niche {
                key,
                distance,
                bulk,
                earliest,
                recent: state,
                recent_is_used: true,
                visits: 1,
                tries: [0; 2],
            });
        };
        let niche = &mut self.niches[index];
        niche.visits = niche.visits.saturating_add(1);
        if tick < niche.earliest.1 {
            niche.earliest = (Rc::new(state.clone()), tick);
        } else if niche.recent_is_used && dice.chance(30) {
            (niche.recent, niche.recent_is_used) = (Rc::new(state.clone()), false);
        }
    }

    fn add(&mut self, niche: Niche<S>) {
        for motive in [Motive::NearTheGoal, Motive::Neglected] {
            self.queues[motive as usize].push((Reverse(niche.rank(motive)), self.niches.len()));
        }
        self.by_key.insert(niche.key, self.niches.len());
        self.bulk += niche.bulk;
        self.niches.push(niche);
    }

    /// Keeps the quarter nearest the goal, and every third of the rest so that no region is forgotten.
    fn thin_out(&mut self) {
        let mut niches = std::mem::replace(self, Self::new()).niches;
        niches.sort_by_key(|niche| niche.distance);
        let quarter = niches.len() / 4;
        for (place, niche) in niches.into_iter().enumerate() {
            if place < quarter || place % 3 == 0 {
                self.add(niche);
            }
        }
    }

    /// A state to try from, unless nothing has been visited.
    pub fn choose(&mut self, dice: &mut Dice) -> Option<S> {
        self.turn = match self.turn {
            Motive::NearTheGoal => Motive::Neglected,
            Motive::Neglected => Motive::NearTheGoal,
        };
        loop {
            let mut first = self.queues[self.turn as usize].peek_mut()?;
            let niche = &mut self.niches[first.1];
            // Visits since it was queued may have made it less pressing.
            let is_due = first.0 == Reverse(niche.rank(self.turn));
            niche.tries[self.turn as usize] += u32::from(is_due);
            first.0 = Reverse(niche.rank(self.turn));
            if is_due {
                let recent = dice.chance(50);
                niche.recent_is_used |= recent;
                return Some(S::clone(if recent { &niche.recent } else { &niche.earliest.0 }));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_archive_thins_out_but_keeps_what_is_nearest_the_goal() {
        let (mut archive, mut dice) = (Archive::new(), Dice::default());
        for distance in 0..10_000 {
            archive.visit(&distance, Label { niche: distance.into(), distance, tick: 0, bulk: 100 }, &mut dice);
            assert!(archive.niches.len() * 100 <= CAPACITY);
        }
        let chosen = [archive.choose(&mut dice), archive.choose(&mut dice)];
        assert!(chosen.contains(&Some(0)), "{chosen:?}");
    }
}
