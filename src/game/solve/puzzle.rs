//! The few facts about an attempt that open and shut ways through a level. Each set of them is a puzzle state.

use std::collections::BTreeMap;

use crate::sim::{Landmark, Moves, Tile, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    ChannelOn(usize),
    LockOpen(usize),
    /// By its place among the landmarks.
    JarBurst(usize),
    KeyTaken(usize),
    GemTaken(usize),
}

/// A bit for each fact of a [`Puzzle`], set if it holds.
pub type PuzzleState = usize;

pub struct Puzzle {
    /// In order, so those that change where a hero can go have the lowest bits.
    facts: Vec<Fact>,
    /// What each jar gives, by its number in [`Fact::JarBurst`].
    gifts: BTreeMap<usize, Moves>,
}

impl Puzzle {
    /// It follows `most_facts` at most. What is left out, the search must find by wandering.
    pub fn new(world: &World, landmarks: &[Landmark], gem: Option<usize>, most_facts: usize) -> Self {
        let mut found: Vec<_> = world.level().tiles.iter().filter_map(|&tile| Fact::of_tile(tile)).collect();
        let mut gifts = BTreeMap::new();
        for (place, landmark) in landmarks.iter().enumerate() {
            match *landmark {
                Landmark::Plate { channel, .. } | Landmark::Talk { channel, .. } => {
                    found.push(Fact::ChannelOn(channel.number()))
                }
                Landmark::Key { number, .. } => found.push(Fact::KeyTaken(number)),
                Landmark::Jar { gives, .. } if world.moves().union(gives) != world.moves() => {
                    found.push(Fact::JarBurst(place));
                    gifts.insert(place, gives);
                }
                _ => {}
            }
        }
        found.sort_unstable();
        found.dedup();
        let (keys_and_locks, others): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|fact| matches!(fact, Fact::KeyTaken(_) | Fact::LockOpen(_)));

        let mut facts = Vec::from_iter(gem.map(Fact::GemTaken));
        // Any key fits any lock, so they are followed all together or not at all.
        if facts.len() + keys_and_locks.len() <= most_facts {
            facts.extend(keys_and_locks);
        }
        facts.extend(others.into_iter().take(most_facts.saturating_sub(facts.len())));
        facts.sort_unstable();
        Self { facts, gifts }
    }

    pub fn state_count(&self) -> usize {
        1 << self.facts.len()
    }

    /// How many puzzle states differ in where a hero can go. State `n` has the layout of state `n % layouts`.
    pub fn layouts(&self) -> usize {
        1 << self.facts.iter().filter(|fact| !matches!(fact, Fact::KeyTaken(_) | Fact::GemTaken(_))).count()
    }

    /// `None` for a fact that is not followed.
    pub fn bit(&self, fact: Fact) -> Option<PuzzleState> {
        self.facts.iter().position(|&other| other == fact).map(|place| 1 << place)
    }

    pub fn holds(&self, fact: Fact, puzzle_state: PuzzleState) -> Option<bool> {
        self.bit(fact).map(|bit| puzzle_state & bit != 0)
    }

    pub fn state_of(&self, world: &World) -> PuzzleState {
        let progress = world.progress();
        let holds = |fact: Fact| match fact {
            Fact::ChannelOn(number) => progress.channels.contains(number),
            Fact::LockOpen(number) => progress.locks.contains(number),
            Fact::JarBurst(number) => world.moves().union(self.gifts[&number]) == world.moves(),
            Fact::KeyTaken(number) => progress.keys.contains(number),
            Fact::GemTaken(number) => progress.gems.contains(number),
        };
        self.facts.iter().enumerate().map(|(place, &fact)| usize::from(holds(fact)) << place).sum()
    }

    /// What a hero who began with `first` has in `puzzle_state`.
    pub fn moves(&self, first: Moves, puzzle_state: PuzzleState) -> Moves {
        let burst = self.gifts.iter().filter(|&(&jar, _)| self.holds(Fact::JarBurst(jar), puzzle_state) != Some(false));
        burst.fold(first, |moves, (_, &gift)| moves.union(gift))
    }

    /// No more locks can be open than keys have been taken.
    pub fn is_possible(&self, puzzle_state: PuzzleState) -> bool {
        let holding = self.facts.iter().enumerate().filter(|(place, _)| puzzle_state >> place & 1 == 1);
        let keys_held = holding.map(|(_, fact)| match fact {
            Fact::KeyTaken(_) => 1,
            Fact::LockOpen(_) => -1,
            _ => 0,
        });
        keys_held.sum::<i32>() >= 0
    }
}

impl Fact {
    /// The fact that using `tile`, a switch or a lock, changes.
    pub fn of_tile(tile: Tile) -> Option<Self> {
        match tile {
            Tile::Switch(channel, _) => Some(Self::ChannelOn(channel.number())),
            Tile::Lock(number) => Some(Self::LockOpen(number.into())),
            _ => None,
        }
    }
}
