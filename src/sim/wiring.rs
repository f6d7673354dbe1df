//! A level's wiring in play: its logic, and how long the channels of its lifts have been on.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::behavior::ActorClass;
use super::course::{Course, PlacementId};
use super::kinds::lift::LIFT;
use super::logic::LogicState;
use super::{BitSet, Channel, Entry, Event, Logic, World};

/// The part of the wiring that never changes.
#[derive(Default)]
pub(super) struct Circuit {
    /// In working order.
    pub logic: Vec<Logic>,
    /// The channels that a clock keeps changing, itself or through other logic.
    pub clocked: BitSet,
    /// For each channel, the enemies and bosses that must all fall for it to come on.
    pub groups: BTreeMap<Channel, Vec<PlacementId>>,
    /// The channels that lifts obey.
    lifts: BitSet,
    /// Whether a world needs a [`WiringState`].
    has_state: bool,
}

impl Circuit {
    pub fn of(course: &Course) -> Self {
        let logic = Logic::in_working_order(&course.level.logic);
        let clocks = logic.iter().filter(|logic| logic.clock > 0.0).map(|logic| logic.channel.number()).collect();
        let mut circuit = Self { clocked: Logic::fed_by(&logic, clocks), logic, ..Self::default() };
        for id in course.placements() {
            let spec = course.spec(course.placed_spec(id));
            if let Some(channel) = spec.fall_channel {
                circuit.groups.entry(channel).or_default().push(id);
                circuit.has_state |= spec.class != ActorClass::Boss;
            } else if *spec.kind == LIFT {
                circuit.lifts = circuit.lifts.union(spec.behavior.links().inputs());
            }
        }
        circuit.has_state |= !(circuit.logic.is_empty() && circuit.lifts.is_empty());
        circuit
    }

    /// Its counters, in the order in which [`Counters`] keeps them.
    fn counters(&self) -> impl Iterator<Item = Channel> {
        self.logic.iter().filter(|logic| logic.counter > 0).map(|logic| logic.channel)
    }

    fn count_of(&self, channel: Channel, counters: &Counters) -> u8 {
        self.counters().zip(counters.counts).find(|&(other, _)| other == channel).map_or(0, |(_, count)| count)
    }
}

/// What a checkpoint keeps of a level's counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Counters {
    pub counts: [u8; Logic::MOST_COUNTERS],
    /// The channels of those whose conditions held, and so had been counted.
    pub counted: BitSet,
}

impl Counters {
    pub fn are_zero(&self) -> bool {
        *self == Self::default()
    }
}

/// The part of the wiring that play changes. A world has one only if its level needs it.
#[derive(Clone, Default)]
pub(super) struct WiringState {
    /// For each of [`Circuit::logic`].
    logic: Vec<LogicState>,
    /// The channels that logic is about to change.
    pub changing: BitSet,
    run_times: Vec<RunTime>,
    /// The enemies of the [`Circuit::groups`] that have fallen, in order. Bosses are in [`World::fallen`].
    pub defeated: Arc<Vec<PlacementId>>,
}

/// For how many ticks a channel has been on. This is the clock of its lifts, awake or asleep.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RunTime {
    channel: usize,
    pub now: u32,
    pub last_tick: u32,
}

impl World {
    /// Sets the wiring up as `self.respawn` has it. Nothing is heard, and blocks are shut from the first.
    pub(super) fn start_wiring(&mut self, course: &Course) {
        let circuit = &course.circuit;
        if !circuit.has_state {
            self.wiring = None;
            return;
        }
        let (counters, on) = (&self.respawn.counters, &mut self.terrain.progress.channels);
        let resume = |logic: &Logic| {
            let (count, number) = (circuit.count_of(logic.channel, counters), logic.channel.number());
            let state = LogicState::resumed(logic, *on, count, counters.counted.contains(number), on.contains(number));
            on.set(number, state.is_on(logic));
            state
        };
        let logic = circuit.logic.iter().map(resume).collect();
        let run_times = circuit.lifts.iter().map(|channel| RunTime { channel, ..RunTime::default() }).collect();
        self.wiring = Some(Box::new(WiringState { logic, run_times, ..WiringState::default() }));
        self.keep_beaten_enemies_away(course);
    }

    /// Takes over the places of the lifts of `old`, a world of an earlier version of the level.
    pub(super) fn carry_run_times(&mut self, old: &Self) {
        let old = old.wiring.iter().flat_map(|wiring| &wiring.run_times);
        for time in self.wiring.iter_mut().flat_map(|wiring| &mut wiring.run_times) {
            *time = old.clone().find(|old| old.channel == time.channel).copied().unwrap_or(*time);
        }
    }

    /// After a change of rules, which may have given every lift or every enemy of a kind another channel.
    pub(super) fn rewire(&mut self, course: &Course) {
        let old = self.clone();
        self.start_wiring(course);
        self.terrain.progress = old.terrain.progress;
        self.carry_run_times(&old);
        if let Some((new, old)) = self.wiring.as_mut().zip(old.wiring) {
            (new.logic, new.defeated) = (old.logic, old.defeated);
        }
    }

    /// `entry` with what a checkpoint keeps of this world's logic, for a level whose wiring is `circuit`.
    pub(super) fn with_logic_kept(&self, mut entry: Entry, circuit: &Circuit) -> Entry {
        entry.counters = Counters::default();
        for (logic, state) in self.logic() {
            let number = logic.channel.number();
            let is_still_logic = circuit.logic.iter().any(|other| other.channel == logic.channel);
            entry.progress.channels.set(number, state.after_delay && is_still_logic);
            if let Some((_, count)) =
                circuit.counters().zip(&mut entry.counters.counts).find(|it| it.0 == logic.channel)
            {
                *count = state.count;
                entry.counters.counted.set(number, state.is_met);
            }
        }
        entry
    }

    /// The level's logic in working order, each with its state.
    pub fn logic(&self) -> impl Iterator<Item = (&Logic, &LogicState)> {
        self.terrain.course.circuit.logic.iter().zip(self.wiring.iter().flat_map(|wiring| &wiring.logic))
    }

    /// The clock of a lift: the world's own, unless it has a channel.
    pub(super) fn run_time(&self, channel: Option<Channel>) -> RunTime {
        let Some(channel) = channel.map(Channel::number) else {
            return RunTime { channel: 0, now: self.tick, last_tick: self.tick.saturating_sub(1) };
        };
        let mut times = self.wiring.iter().flat_map(|wiring| &wiring.run_times);
        times.find(|time| time.channel == channel).copied().unwrap_or_default()
    }

    pub(super) fn count_run_times(&mut self) {
        let Some(wiring) = &mut self.wiring else { return };
        for time in &mut wiring.run_times {
            time.last_tick = time.now;
            time.now = time.now.saturating_add(self.terrain.progress.channels.contains(time.channel).into());
        }
    }

    /// Each follows those that feed it, so a change goes through any chain in one tick.
    pub(super) fn run_logic(&mut self, circuit: &Circuit) {
        let running_out = self.channels_running_out();
        let Some(wiring) = &mut self.wiring else { return };
        wiring.changing = BitSet::default();
        for (logic, state) in circuit.logic.iter().zip(&mut wiring.logic) {
            let (number, channels) = (logic.channel.number(), self.terrain.progress.channels);
            state.step(logic, channels);
            let on = state.is_on(logic);
            // A clock would be heard for as long as the level lasts.
            if self.terrain.switch(logic.channel, on) && !circuit.clocked.contains(number) {
                self.events.push(Event::Switched { on });
            }
            let next = channels.flipped(wiring.changing.union(running_out));
            wiring.changing.set(number, state.is_changing(logic, next));
        }
    }
}
