//! Which of a level's wiring makes a difference at each column. The rest must not tell two states apart.

use super::circuit::Columns;
use super::controller::Controller;
use super::guide::tile_of;
use super::puzzle::{Fact, Puzzle};
use super::rng::scramble;
use super::state::State;
use crate::sim::{BitSet, Channel, Logic, Situation, World};

/// A hero this many columns from what obeys a clock or a delay may be waiting for it.
const NEAR: i32 = 10;
/// A plate or a sensor that is held has at most this many ticks left, and is not running out.
const HELD: u32 = 2;

pub struct Relevance {
    /// For each column, the channels that matter there.
    channels: Vec<BitSet>,
    /// For each column, the channels that something near obeys, and all that those depend on.
    near: Vec<BitSet>,
    /// The channels that a clock keeps changing.
    clocked: BitSet,
}

impl Relevance {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (circuit, width) = (&puzzle.circuit, puzzle.circuit.obeyed.len());
        let near_to = |column: usize| {
            let columns = &circuit.obeyed[Columns::at(column as i32).grown(NEAR).within(width)];
            circuit.feeding(columns.iter().copied().fold(BitSet::default(), BitSet::union))
        };
        let mut channels = vec![BitSet::default(); width];
        for (fact, columns) in &puzzle.stretches {
            if let Fact::ChannelOn(number) = *fact {
                channels[columns.within(width)].iter_mut().for_each(|set| set.set(number, true));
            }
        }
        let clocks = circuit.logic.iter().filter(|logic| logic.clock > 0.0).map(|logic| logic.channel.number());
        let clocked = Logic::fed_by(&circuit.logic, clocks.collect());
        Self { channels, near: (0..width).map(near_to).collect(), clocked }
    }

    /// [`State::bucket`], with what matters of the wiring where the hero is.
    pub fn bucket<H: Controller>(
        &self,
        state: &State<H>,
        mut situation: Situation,
        puzzle: &Puzzle,
        gem: Option<usize>,
    ) -> u64 {
        let world = &state.world;
        let column = (tile_of(world).x.max(0) as usize).min(self.near.len() - 1);
        let (channels, near) = (self.channels[column], self.near[column]);
        let ignored = situation.progress.channels.without(channels).union(self.clocked.without(near));
        situation.progress.channels = situation.progress.channels.without(ignored);
        situation.countdown = countdown(world, situation.progress.channels);
        if channels.is_empty() {
            return state.bucket(&situation, gem);
        }
        // A shell may bump a switch, or fell a guard.
        situation.opportunity = situation.opportunity.or(situation.shell);
        situation.near_lift |= near.meets(self.clocked);
        let mut digest = 0;
        let mut add =
            |channel: Channel, fact: usize| digest = scramble(digest ^ (channel.number() << 16 | fact) as u64);
        for (logic, state) in world.logic().filter(|(logic, _)| channels.contains(logic.channel.number())) {
            add(logic.channel, usize::from(state.count) * 2 + usize::from(state.is_triggered() && logic.delay > 0.0));
            situation.near_lift |= state.ticks_left().is_some() && near.contains(logic.channel.number());
        }
        for (_, task) in puzzle.tasks.iter().filter(|(_, task)| channels.contains(task.channel.number())) {
            task.fallen(world).iter().for_each(|guard| add(task.channel, guard));
        }
        state.bucket(&situation, gem) ^ digest
    }
}

/// The ticks until the next of the channels that are `on` goes off by itself.
fn countdown(world: &World, on: BitSet) -> Option<u32> {
    let timed = on.iter().filter_map(|number| world.ticks_left(Channel::numbered(number as u32)?));
    let lingering = world.logic().filter(|(logic, _)| on.contains(logic.channel.number()));
    timed.chain(lingering.filter_map(|(_, state)| state.ticks_left())).filter(|&ticks| ticks > HELD).min()
}
