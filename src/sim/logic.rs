//! Logic: a channel that other channels decide. `docs/wiring.md` has the rules.
//!
//! A signal passes through up to four stages: the condition, a counter, a delay and a clock.

use super::{BitSet, Channel, ticks};

/// One `[[logic]]` table. Sets hold channels' numbers, times are in seconds, and a stage at 0 is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Logic {
    pub channel: Channel,
    pub all: BitSet,
    pub any: BitSet,
    pub not: BitSet,
    /// It is on for good once the condition has come true this many times.
    pub counter: u8,
    /// While one of these is on, the count is 0.
    pub reset: BitSet,
    pub delay: f64,
    pub linger: f64,
    /// On for this long, and then off for as long.
    pub clock: f64,
}

impl Logic {
    /// Each decides a different channel.
    pub const MOST: usize = Channel::LAST as usize;
    pub const MOST_COUNTERS: usize = 16;
    pub const HIGHEST_COUNT: u8 = 99;
    pub const LONGEST_TIME: f64 = 600.0;

    /// One with no condition, which is always on.
    pub fn new(channel: Channel) -> Self {
        let none = BitSet::default();
        Self { channel, all: none, any: none, not: none, counter: 0, reset: none, delay: 0.0, linger: 0.0, clock: 0.0 }
    }

    pub fn inputs(&self) -> BitSet {
        self.all.union(self.any).union(self.not).union(self.reset)
    }

    /// Whether its condition holds while these channels are `on`.
    pub fn is_met(&self, on: BitSet) -> bool {
        self.all.without(on).is_empty() && (self.any.is_empty() || self.any.meets(on)) && !self.not.meets(on)
    }

    /// `list` with each after those that feed it. What is in a loop, or is fed by one, is left out.
    pub fn in_working_order(list: &[Self]) -> Vec<Self> {
        let mut left = list.to_vec();
        left.sort_by_key(|logic| logic.channel);
        let mut ordered = Vec::new();
        loop {
            let undecided = Self::channels(&left);
            let Some(next) = left.iter().position(|logic| !logic.inputs().meets(undecided)) else { return ordered };
            ordered.push(left.remove(next));
        }
    }

    /// Channels of which each depends on the next, and the last on the first.
    pub fn find_loop(list: &[Self]) -> Option<Vec<Channel>> {
        let stuck = Self::channels(list).without(Self::channels(&Self::in_working_order(list)));
        let first_of = |channels: BitSet| {
            let is_stuck = |logic: &&Self| stuck.contains(logic.channel.number()) && logic.inputs().meets(stuck);
            list.iter().filter(is_stuck).find(|logic| channels.contains(logic.channel.number()))
        };
        let (mut way, mut logic) = (Vec::new(), first_of(stuck)?);
        while !way.contains(&logic.channel) {
            way.push(logic.channel);
            logic = first_of(logic.inputs())?;
        }
        Some(way.into_iter().skip_while(|&channel| channel != logic.channel).collect())
    }

    /// The channels that `list` decides.
    pub fn channels(list: &[Self]) -> BitSet {
        list.iter().map(|logic| logic.channel.number()).collect()
    }

    /// `channels`, with all that they depend on through `list`.
    pub fn feeding(list: &[Self], channels: BitSet) -> BitSet {
        Self::in_working_order(list).iter().rev().fold(channels, |found, logic| {
            if found.contains(logic.channel.number()) { found.union(logic.inputs()) } else { found }
        })
    }

    /// `channels`, with all that depend on them through `list`.
    pub fn fed_by(list: &[Self], channels: BitSet) -> BitSet {
        Self::in_working_order(list).iter().fold(channels, |found, logic| {
            if logic.inputs().meets(found) { found.with(logic.channel.number()) } else { found }
        })
    }
}

/// What one [`Logic`] remembers from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LogicState {
    pub(super) is_met: bool,
    pub count: u8,
    /// The signal before the delay, and after it.
    before_delay: bool,
    pub(super) after_delay: bool,
    /// The ticks until the signal after the delay comes on, and until it goes off.
    on_in: Option<u32>,
    off_in: Option<u32>,
    /// The ticks since the clock's round began.
    phase: u32,
}

/// Blocks blink for this many ticks before logic changes them, or for half of a clock's beat if that is less.
const WARNING: u32 = 45;

impl LogicState {
    /// As an attempt begins, with what a checkpoint kept of it. A delay that had run out is not waited for again.
    pub(super) fn resumed(logic: &Logic, on: BitSet, count: u8, was_met: bool, was_on: bool) -> Self {
        let mut state = Self { is_met: was_met, count, ..Self::default() };
        state.step(logic, on);
        if was_on && state.before_delay {
            (state.after_delay, state.on_in) = (true, None);
        }
        // A sensor round the checkpoint is off until the first tick, and must not be counted again then.
        Self { is_met: state.is_met || was_met, ..state }
    }

    pub(super) fn step(&mut self, logic: &Logic, on: BitSet) {
        let signal = self.count(logic, on);
        let beat = ticks(logic.clock);
        self.phase = if self.after_delay && beat > 0 { (self.phase + 1) % (2 * beat) } else { 0 };
        self.delay(logic, signal);
    }

    fn count(&mut self, logic: &Logic, on: BitSet) -> bool {
        let was_met = std::mem::replace(&mut self.is_met, logic.is_met(on));
        if logic.reset.meets(on) {
            self.count = 0;
        } else if self.is_met && !was_met && self.count < logic.counter {
            self.count += 1;
        }
        if logic.counter == 0 { self.is_met } else { self.count >= logic.counter }
    }

    /// A gap that ends before it has come through is filled in, so two timers are all that a delay needs.
    fn delay(&mut self, logic: &Logic, signal: bool) {
        match (std::mem::replace(&mut self.before_delay, signal), signal) {
            (false, true) if self.off_in.take().is_none() => self.on_in = Some(ticks(logic.delay)),
            (true, false) => self.off_in = Some(ticks(logic.delay) + ticks(logic.linger)),
            _ => {}
        }
        for (timer, then) in [(&mut self.on_in, true), (&mut self.off_in, false)] {
            if *timer == Some(0) {
                self.after_delay = then;
            }
            *timer = timer.and_then(|left| left.checked_sub(1));
        }
    }

    pub(super) fn is_on(&self, logic: &Logic) -> bool {
        self.after_delay && self.phase < ticks(logic.clock).max(1)
    }

    /// Whether a signal is on its way through the delay, or has come through it.
    pub fn is_triggered(&self) -> bool {
        self.after_delay || self.on_in.is_some()
    }

    /// The ticks until a delay or a linger runs out.
    pub fn ticks_left(&self) -> Option<u32> {
        self.on_in.or(self.off_in)
    }

    /// Whether its channel is about to change, given that the channels that will soon be on are `next`.
    pub(super) fn is_changing(&self, logic: &Logic, next: BitSet) -> bool {
        let beat = ticks(logic.clock);
        match self.ticks_left() {
            Some(left) if left < WARNING => true,
            _ if beat > 0 => self.after_delay && beat - self.phase % beat <= WARNING.min(beat / 2),
            _ => logic.counter == 0 && logic.delay + logic.linger == 0.0 && logic.is_met(next) != self.is_met,
        }
    }
}
