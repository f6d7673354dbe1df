//! The few facts about an attempt that open and shut ways through a level. Each set of them is a puzzle state.
//!
//! A fact matters only in its own stretch of the level, so facts that are far apart share a bit. A row of puzzles
//! therefore has no more states than its hardest one.

use std::collections::BTreeMap;

use super::circuit::{Circuit, Columns, Known, has_memory};
use super::tasks::Tasks;
use super::triggers::{Change, Needs, Trigger};
use crate::sim::{BitSet, Channel, Landmark, Moves, World};

/// A fact matters this many columns beyond all that it has to do with, since the way between those may wind.
const MARGIN: i32 = 30;
/// This many bits cost little, so facts share none until there are more.
const UNSHARED_BITS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    /// For logic that [has memory](has_memory), that it has been set off.
    ChannelOn(usize),
    LockOpen(usize),
    /// By its place among the landmarks.
    JarBurst(usize),
    KeyTaken(usize),
    GemTaken(usize),
}

impl Fact {
    pub fn channel(channel: Channel) -> Self {
        Self::ChannelOn(channel.number())
    }
}

/// Each bit is set if the fact that has it, at the hero's column, is no longer as it began.
pub type PuzzleState = usize;

pub struct Puzzle {
    pub circuit: Circuit,
    pub tasks: Tasks,
    pub triggers: Vec<Trigger>,
    /// Where each fact matters, followed or not.
    pub stretches: BTreeMap<Fact, Columns>,
    /// For each bit, the facts that share it from left to right, each with the column from which it is theirs.
    owners: Vec<Vec<(i32, Fact)>>,
    bits: BTreeMap<Fact, PuzzleState>,
    /// The channels whose facts hold at the start.
    first_on: BitSet,
    /// For each puzzle state.
    channels: Vec<Known>,
    /// What each jar gives, by its number in [`Fact::JarBurst`].
    gifts: BTreeMap<usize, Moves>,
}

impl Puzzle {
    /// It has `most_bits` at most. What is left out, the search must find by wandering.
    pub fn new(world: &World, landmarks: &[Landmark], gem: Option<usize>, most_bits: usize) -> Self {
        let circuit = Circuit::new(world, landmarks);
        let tasks = Tasks::new(landmarks, &circuit.logic);
        let triggers = Trigger::all(world, landmarks, &circuit, &tasks);
        let gifts = BTreeMap::from_iter(landmarks.iter().enumerate().filter_map(|(place, landmark)| match *landmark {
            Landmark::Jar { gives, .. } if world.moves().union(gives) != world.moves() => Some((place, gives)),
            _ => None,
        }));
        let places = places_of(&triggers);
        let mut stretches = channel_stretches(&circuit, &places);
        stretches.extend(lock_stretches(&places));
        stretches.values_mut().for_each(|columns| *columns = through_doors(*columns, landmarks).grown(MARGIN));

        let deciding = circuit.deciding();
        let is_wanted = |fact: &Fact| match *fact {
            Fact::ChannelOn(number) => deciding.contains(number) && places.contains_key(fact),
            _ => true,
        };
        let mut wanted = Vec::from_iter(stretches.iter().map(|(&fact, &at)| (fact, at)).filter(|it| is_wanted(&it.0)));
        wanted.sort_by_key(|&(fact, columns)| (matches!(fact, Fact::ChannelOn(_)), columns));
        let everywhere = gem.map(Fact::GemTaken).into_iter().chain(gifts.keys().copied().map(Fact::JarBurst));
        let owners = share_bits(everywhere.map(|fact| (fact, Columns::ALL)).chain(wanted), most_bits);
        let bits = owners.iter().enumerate().flat_map(|(bit, facts)| facts.iter().map(move |it| (it.1, 1 << bit)));

        let (bits, first_on) = (bits.collect(), channels_on(world, &tasks));
        let mut puzzle =
            Self { circuit, tasks, triggers, stretches, owners, bits, first_on, channels: Vec::new(), gifts };
        puzzle.channels = (0..puzzle.state_count()).map(|puzzle_state| puzzle.settle(puzzle_state)).collect();
        puzzle
    }

    fn settle(&self, puzzle_state: PuzzleState) -> Known {
        let mut known = Known::default();
        for &fact in self.bits.keys() {
            if let Fact::ChannelOn(number) = fact {
                known.set(number, self.holds(fact, puzzle_state));
            }
        }
        self.circuit.settled(known)
    }

    pub fn state_count(&self) -> usize {
        1 << self.owners.len()
    }

    /// The bits that change where a hero can go.
    pub fn layout_bits(&self) -> PuzzleState {
        let changing = self.bits.iter().filter(|(fact, _)| !matches!(fact, Fact::KeyTaken(_) | Fact::GemTaken(_)));
        changing.fold(0, |all, (_, bit)| all | bit)
    }

    /// `None` for a fact that is not followed.
    pub fn bit(&self, fact: Fact) -> Option<PuzzleState> {
        self.bits.get(&fact).copied()
    }

    /// The answer is good only where the fact matters.
    pub fn holds(&self, fact: Fact, puzzle_state: PuzzleState) -> Option<bool> {
        self.bit(fact).map(|bit| (puzzle_state & bit != 0) != self.held_at_first(fact))
    }

    pub fn held_at_first(&self, fact: Fact) -> bool {
        matches!(fact, Fact::ChannelOn(number) if self.first_on.contains(number))
    }

    /// `None` if the puzzle cannot tell.
    pub fn is_on(&self, channel: Channel, puzzle_state: PuzzleState) -> Option<bool> {
        self.channels[puzzle_state].get(channel.number())
    }

    /// The bits that pass to other facts between two columns.
    pub fn bits_passed_on(&self, a: i32, b: i32) -> PuzzleState {
        let changes = |facts: &[_]| owner(facts, a) != owner(facts, b);
        self.owners.iter().enumerate().map(|(bit, facts)| usize::from(changes(facts)) << bit).sum()
    }

    pub fn state_at(&self, world: &World, column: i32) -> PuzzleState {
        if self.owners.is_empty() {
            return 0;
        }
        let (progress, changed) = (world.progress(), channels_on(world, &self.tasks).flipped(self.first_on));
        let has_changed = |fact: Fact| match fact {
            Fact::ChannelOn(number) => changed.contains(number),
            Fact::LockOpen(number) => progress.locks.contains(number),
            Fact::JarBurst(number) => world.moves().union(self.gifts[&number]) == world.moves(),
            Fact::KeyTaken(number) => progress.keys.contains(number),
            Fact::GemTaken(number) => progress.gems.contains(number),
        };
        self.owners.iter().enumerate().map(|(bit, facts)| usize::from(has_changed(owner(facts, column))) << bit).sum()
    }

    /// What a hero who began with `first` has in `puzzle_state`.
    pub fn moves(&self, first: Moves, puzzle_state: PuzzleState) -> Moves {
        let burst = self.gifts.iter().filter(|&(&jar, _)| self.holds(Fact::JarBurst(jar), puzzle_state) != Some(false));
        burst.fold(first, |moves, (_, &gift)| moves.union(gift))
    }

    /// Whether `trigger` can change its fact from how that is in `puzzle_state`.
    pub fn allows(&self, trigger: &Trigger, puzzle_state: PuzzleState) -> bool {
        match (trigger.change, self.holds(trigger.fact, puzzle_state) == Some(true), trigger.needs) {
            (Change::Flip | Change::Clear, true, _) => true,
            (Change::Set | Change::Force, true, _) | (Change::Clear, false, _) => false,
            (_, _, Needs::Nothing) => true,
            (_, _, Needs::Channel(channel)) => self.is_on(channel, puzzle_state) != Some(false),
            (_, _, Needs::Logic(logic)) => self.channels[puzzle_state].meets(&logic) != Some(false),
            (_, _, Needs::Key) => self.has_key_for(trigger.fact, puzzle_state),
        }
    }

    /// Any key fits any lock, so this counts all those of the lock's stretch.
    fn has_key_for(&self, lock: Fact, puzzle_state: PuzzleState) -> bool {
        let own = self.stretches.get(&lock);
        let keys_held =
            self.stretches.iter().filter(|&(_, columns)| Some(columns) == own).map(|(&fact, _)| match fact {
                Fact::KeyTaken(_) => i32::from(self.holds(fact, puzzle_state) != Some(false)),
                Fact::LockOpen(_) => -i32::from(self.holds(fact, puzzle_state) == Some(true)),
                _ => 0,
            });
        keys_held.sum::<i32>() > 0
    }
}

/// The channels for which [`Fact::ChannelOn`] holds.
fn channels_on(world: &World, tasks: &Tasks) -> BitSet {
    let mut on = world.progress().channels.without(tasks.held_by_hero(world));
    for (logic, state) in world.logic().filter(|(logic, _)| has_memory(logic)) {
        on.set(logic.channel.number(), state.is_triggered());
    }
    on
}

fn owner(facts: &[(i32, Fact)], column: i32) -> Fact {
    facts[facts.partition_point(|&(from, _)| from <= column).saturating_sub(1)].1
}

/// Where each fact can be changed.
fn places_of(triggers: &[Trigger]) -> BTreeMap<Fact, Columns> {
    let mut places = BTreeMap::new();
    for trigger in triggers {
        let columns = Columns::of(trigger.at);
        places.entry(trigger.fact).and_modify(|all: &mut Columns| *all = all.union(columns)).or_insert(columns);
    }
    places
}

/// A channel matters from all that obeys it, through any logic, to all that sets it and the other inputs of that logic.
fn channel_stretches(circuit: &Circuit, places: &BTreeMap<Fact, Columns>) -> BTreeMap<Fact, Columns> {
    let mut stretches = BTreeMap::new();
    for channel in circuit.obeyed.iter().copied().fold(BitSet::default(), BitSet::union).iter() {
        let facts = Vec::from_iter(circuit.feeding(BitSet::default().with(channel)).iter().map(Fact::ChannelOn));
        let parts = facts.iter().filter_map(|fact| places.get(fact).copied()).chain(circuit.columns_of(channel));
        let Some(columns) = parts.reduce(Columns::union) else { continue };
        for fact in facts {
            stretches.entry(fact).and_modify(|all: &mut Columns| *all = all.union(columns)).or_insert(columns);
        }
    }
    stretches
}

/// Keys and locks go in groups from left to right. A group ends where it has a key for each lock, and the next is far.
fn lock_stretches(places: &BTreeMap<Fact, Columns>) -> Vec<(Fact, Columns)> {
    let places = places.iter().map(|(&fact, &columns)| (fact, columns));
    let mut found = Vec::from_iter(places.filter(|(fact, _)| matches!(fact, Fact::KeyTaken(_) | Fact::LockOpen(_))));
    found.sort_by_key(|&(_, columns)| columns);
    let (mut first, mut spare_keys) = (0, 0);
    for last in 0..found.len() {
        spare_keys += if matches!(found[last].0, Fact::KeyTaken(_)) { 1 } else { -1 };
        let group = found[first..=last].iter().fold(found[first].1, |all, it| all.union(it.1));
        if found.get(last + 1).is_none_or(|next| spare_keys == 0 && !group.grown(2 * MARGIN).overlaps(next.1)) {
            found[first..=last].iter_mut().for_each(|it| it.1 = group);
            first = last + 1;
        }
    }
    found
}

/// `columns`, and as far as any door or warp that leads into or out of them.
fn through_doors(columns: Columns, landmarks: &[Landmark]) -> Columns {
    landmarks.iter().fold(columns, |all, landmark| match *landmark {
        Landmark::Door { from, to, .. } | Landmark::Warp { from, to } => {
            let ends = [Columns::of(from), Columns::at(to.tile().x)];
            if ends.iter().any(|&end| end.overlaps(columns)) { all.union(ends[0]).union(ends[1]) } else { all }
        }
        _ => all,
    })
}

/// Gives each fact in turn a bit that no other has where it matters, while there are any. A bit changes hands half way
/// between two stretches.
fn share_bits(facts: impl Iterator<Item = (Fact, Columns)>, most_bits: usize) -> Vec<Vec<(i32, Fact)>> {
    let mut bits: Vec<Vec<(Columns, Fact)>> = Vec::new();
    for (fact, columns) in facts {
        let is_free = |owners: &Vec<(Columns, Fact)>| owners.iter().all(|other| !other.0.overlaps(columns));
        let free = (0..bits.len()).filter(|&bit| is_free(&bits[bit])).min_by_key(|&bit| bits[bit].len());
        match free {
            Some(bit) if bits.len() >= UNSHARED_BITS.min(most_bits) => bits[bit].push((columns, fact)),
            _ if bits.len() < most_bits => bits.push(vec![(columns, fact)]),
            _ => {}
        }
    }
    let hand_over = |mut owners: Vec<(Columns, Fact)>| {
        owners.sort_unstable();
        let later = owners.windows(2).map(|pair| (pair[0].0.last.midpoint(pair[1].0.first) + 1, pair[1].1));
        std::iter::once((i32::MIN, owners[0].1)).chain(later).collect()
    };
    bits.into_iter().map(hand_over).collect()
}
