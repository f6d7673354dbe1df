//! The situations that the search has been in, and which to try from next.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::map::{Cost, TILE};
use super::rng::Rng;

/// The limit on the total size of the buckets' worlds, which bounds the search's memory.
const CAPACITY: usize = 60_000;

/// A bucket that is this much further from the goal is tried half as often.
const HALVING_DISTANCE: u64 = 3 * TILE as u64;

/// A bucket is at the front while it is no more than this much further from the goal than the nearest.
const FRONT: Cost = 60 * TILE;

/// In ticks.
const WORTHWHILE_GAIN: u32 = 10;

/// What a state is filed under.
#[derive(Clone, Copy)]
pub struct Label {
    pub bucket: u64,
    pub distance: Cost,
    pub tick: u32,
    pub bulk: usize,
}

/// States that are alike enough to stand in for one another. Only two of them are kept.
struct Bucket<S> {
    key: u64,
    distance: Cost,
    bulk: usize,
    /// The one reached soonest, which keeps runs short, and its tick.
    earliest: (Rc<S>, u32),
    /// One seen lately, which brings other timings and another chance if the earliest is doomed.
    recent: Rc<S>,
    recent_is_used: bool,
    visits: u32,
    /// By [`SelectionRule::tally`].
    tries: [u32; 3],
}

/// Why a bucket is chosen. The rules take turns, so that a misleading map wastes only a part of the search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SelectionRule {
    NearTheGoal,
    Neglected,
    /// It has been reached sooner than before, so what lies beyond it may be too.
    Sooner,
    /// In a long level, few of the neglected ones have anything to do with what stops the search.
    NeglectedAtFront,
}

impl SelectionRule {
    const ALL: [Self; 4] = [Self::NearTheGoal, Self::Neglected, Self::Sooner, Self::NeglectedAtFront];

    /// Which count of tries it goes by.
    fn tally(self) -> usize {
        (if self == Self::NeglectedAtFront { Self::Neglected } else { self }) as usize
    }
}

impl<S> Bucket<S> {
    /// The lowest goes first.
    fn rank(&self, rule: SelectionRule) -> u64 {
        let tries = u64::from(self.tries[rule.tally()]);
        match rule {
            SelectionRule::NearTheGoal => u64::from(self.distance) + HALVING_DISTANCE * u64::from((tries + 1).ilog2()),
            SelectionRule::Neglected | SelectionRule::NeglectedAtFront => {
                (tries + 1) * u64::from(self.visits.isqrt() + 1)
            }
            SelectionRule::Sooner => (tries << 32) + u64::from(self.earliest.1),
        }
    }
}

pub struct Archive<S> {
    buckets: Vec<Bucket<S>>,
    by_key: HashMap<u64, usize>,
    /// By [`SelectionRule`]: rank, then index. Of equal ranks the newest bucket goes first.
    queues: [BTreeSet<(u64, Reverse<usize>)>; 4],
    least_distance: Cost,
    turn: usize,
    bulk: usize,
}

impl<S: Clone> Archive<S> {
    pub fn new() -> Self {
        Self {
            buckets: Vec::new(),
            by_key: HashMap::new(),
            queues: Default::default(),
            least_distance: Cost::MAX,
            turn: 0,
            bulk: 0,
        }
    }

    /// Counts a visit to the state's bucket, and keeps the state if it is wanted.
    pub fn visit(&mut self, state: &S, Label { bucket: key, distance, tick, bulk }: Label, rng: &mut Rng) {
        let Some(&index) = self.by_key.get(&key) else {
            if self.bulk + bulk > CAPACITY {
                self.thin_out();
            }
            let recent = Rc::new(state.clone());
            let earliest = (recent.clone(), tick);
            return self.add(Bucket {
                key,
                distance,
                bulk,
                earliest,
                recent,
                recent_is_used: true,
                visits: 1,
                tries: [0; 3],
            });
        };
        let bucket = &mut self.buckets[index];
        bucket.visits = bucket.visits.saturating_add(1);
        if tick < bucket.earliest.1 {
            let queue = &mut self.queues[SelectionRule::Sooner as usize];
            queue.remove(&(bucket.rank(SelectionRule::Sooner), Reverse(index)));
            if bucket.earliest.1 - tick > WORTHWHILE_GAIN {
                bucket.tries[SelectionRule::Sooner as usize] = 0;
            }
            bucket.earliest = (Rc::new(state.clone()), tick);
            queue.insert((bucket.rank(SelectionRule::Sooner), Reverse(index)));
        } else if bucket.recent_is_used && rng.chance(30) {
            (bucket.recent, bucket.recent_is_used) = (Rc::new(state.clone()), false);
        }
    }

    fn add(&mut self, bucket: Bucket<S>) {
        for rule in SelectionRule::ALL {
            self.queues[rule as usize].insert((bucket.rank(rule), Reverse(self.buckets.len())));
        }
        self.least_distance = self.least_distance.min(bucket.distance);
        self.by_key.insert(bucket.key, self.buckets.len());
        self.bulk += bucket.bulk;
        self.buckets.push(bucket);
    }

    /// Keeps the quarter nearest the goal, and every third of the rest so that no region is forgotten.
    fn thin_out(&mut self) {
        let mut buckets = std::mem::replace(self, Self::new()).buckets;
        buckets.sort_by_key(|bucket| bucket.distance);
        let quarter = buckets.len() / 4;
        for (place, bucket) in buckets.into_iter().enumerate() {
            if place < quarter || place % 3 == 0 {
                self.add(bucket);
            }
        }
    }

    /// A state to try from, unless nothing has been visited.
    pub fn choose(&mut self, is_short_of_time: bool, rng: &mut Rng) -> Option<S> {
        use SelectionRule::*;
        let rota: &[SelectionRule] = if is_short_of_time {
            &[NearTheGoal, Sooner, NeglectedAtFront, Sooner, NearTheGoal, Sooner, Neglected, Sooner]
        } else {
            &[NearTheGoal, NeglectedAtFront, NearTheGoal, Neglected]
        };
        self.turn = (self.turn + 1) % rota.len();
        let rule = rota[self.turn];
        let queue = &mut self.queues[rule as usize];
        loop {
            let (rank, Reverse(index)) = queue.pop_first()?;
            let bucket = &mut self.buckets[index];
            if rule == NeglectedAtFront && bucket.distance - self.least_distance > FRONT {
                continue;
            }
            // Visits since it was queued may have made it less pressing.
            let is_due = rank == bucket.rank(rule);
            bucket.tries[rule.tally()] += u32::from(is_due);
            queue.insert((bucket.rank(rule), Reverse(index)));
            if is_due {
                let recent = rule != Sooner && rng.chance(50);
                bucket.recent_is_used |= recent;
                return Some(S::clone(if recent { &bucket.recent } else { &bucket.earliest.0 }));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_archive_thins_out_but_keeps_what_is_nearest_the_goal() {
        let (mut archive, mut rng) = (Archive::new(), Rng::default());
        for distance in 0..10_000 {
            archive.visit(&distance, Label { bucket: distance.into(), distance, tick: 0, bulk: 100 }, &mut rng);
            assert!(archive.buckets.len() * 100 <= CAPACITY);
        }
        let chosen = [archive.choose(false, &mut rng), archive.choose(false, &mut rng)];
        assert!(chosen.contains(&Some(0)), "{chosen:?}");
    }
}
