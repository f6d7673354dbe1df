//! The situations that the search has been in, and which to try from next.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::dice::Dice;
use super::map::{Cost, TILE};

/// The total bulk of the niches, which bounds the search's memory.
const CAPACITY: usize = 60_000;

/// A niche that is this much further from the goal is tried half as often.
const HALVING_DISTANCE: u64 = 3 * TILE as u64;

/// In ticks.
const WORTHWHILE_GAIN: u32 = 10;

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
    tries: [u32; 3],
}

/// Why a niche is chosen. The motives take turns, so that a misleading map wastes only a part of the search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Motive {
    NearTheGoal,
    Neglected,
    /// It has been reached sooner than before, so what lies beyond it may be too.
    Sooner,
}

impl Motive {
    const ALL: [Self; 3] = [Self::NearTheGoal, Self::Neglected, Self::Sooner];
}

impl<S> Niche<S> {
    /// The lowest goes first.
    fn rank(&self, motive: Motive) -> u64 {
        let tries = u64::from(self.tries[motive as usize]);
        match motive {
            Motive::NearTheGoal => u64::from(self.distance) + HALVING_DISTANCE * u64::from((tries + 1).ilog2()),
            Motive::Neglected => (tries + 1) * u64::from(self.visits.isqrt() + 1),
            Motive::Sooner => (tries << 32) + u64::from(self.earliest.1),
        }
    }
}

pub struct Archive<S> {
    niches: Vec<Niche<S>>,
    by_key: HashMap<u64, usize>,
    /// By [`Motive`]: rank, then index. Of equal ranks the newest niche goes first.
    queues: [BTreeSet<(u64, Reverse<usize>)>; 3],
    turn: usize,
    bulk: usize,
}

impl<S: Clone> Archive<S> {
    pub fn new() -> Self {
        Self { niches: Vec::new(), by_key: HashMap::new(), queues: Default::default(), turn: 0, bulk: 0 }
    }

    /// Counts a visit to the state's niche, and keeps the state if it is wanted.
    pub fn visit(&mut self, state: &S, Label { niche: key, distance, tick, bulk }: Label, dice: &mut Dice) {
        let Some(&index) = self.by_key.get(&key) else {
            if self.bulk + bulk > CAPACITY {
                self.thin_out();
            }
            let recent = Rc::new(state.clone());
            let earliest = (recent.clone(), tick);
            return self.add(Niche {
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
        let niche = &mut self.niches[index];
        niche.visits = niche.visits.saturating_add(1);
        if tick < niche.earliest.1 {
            let queue = &mut self.queues[Motive::Sooner as usize];
            queue.remove(&(niche.rank(Motive::Sooner), Reverse(index)));
            if niche.earliest.1 - tick > WORTHWHILE_GAIN {
                niche.tries[Motive::Sooner as usize] = 0;
            }
            niche.earliest = (Rc::new(state.clone()), tick);
            queue.insert((niche.rank(Motive::Sooner), Reverse(index)));
        } else if niche.recent_is_used && dice.chance(30) {
            (niche.recent, niche.recent_is_used) = (Rc::new(state.clone()), false);
        }
    }

    fn add(&mut self, niche: Niche<S>) {
        for motive in Motive::ALL {
            self.queues[motive as usize].insert((niche.rank(motive), Reverse(self.niches.len())));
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
    pub fn choose(&mut self, is_short_of_time: bool, dice: &mut Dice) -> Option<S> {
        use Motive::*;
        let rota: &[Motive] =
            if is_short_of_time { &[NearTheGoal, Sooner, Neglected, Sooner] } else { &[NearTheGoal, Neglected] };
        self.turn = (self.turn + 1) % rota.len();
        let motive = rota[self.turn];
        let queue = &mut self.queues[motive as usize];
        loop {
            let (rank, Reverse(index)) = queue.pop_first()?;
            let niche = &mut self.niches[index];
            // Visits since it was queued may have made it less pressing.
            let is_due = rank == niche.rank(motive);
            niche.tries[motive as usize] += u32::from(is_due);
            queue.insert((niche.rank(motive), Reverse(index)));
            if is_due {
                let recent = motive != Sooner && dice.chance(50);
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
        let chosen = [archive.choose(false, &mut dice), archive.choose(false, &mut dice)];
        assert!(chosen.contains(&Some(0)), "{chosen:?}");
    }
}
