//! A level's wiring as the search sees it: where each channel is obeyed, and what logic makes of the channels that are known.

use crate::sim::{BitSet, Landmark, Level, Logic, Rect, Trigger, World};

/// After a longer delay than this, in seconds, a hero may as well have used a channel before it changed as after.
const SHORT_DELAY: f64 = 2.0;

/// A stretch of a level, from top to bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Columns {
    pub first: i32,
    pub last: i32,
}

impl Columns {
    pub const ALL: Self = Self { first: i32::MIN / 4, last: i32::MAX / 4 };

    pub fn of(area: Rect) -> Self {
        let tiles = area.tiles();
        Self { first: tiles.left, last: tiles.right }
    }

    pub fn at(column: i32) -> Self {
        Self { first: column, last: column }
    }

    pub fn union(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { first: self.first.saturating_sub(margin), last: self.last.saturating_add(margin) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }

    /// Those that are inside a level so wide.
    pub fn within(self, width: usize) -> std::ops::Range<usize> {
        let clamped = |column: i32| (column.max(0) as usize).min(width);
        clamped(self.first)..clamped(self.last.max(self.first).saturating_add(1))
    }
}

/// A channel that is in neither set is taken to be on or off, whichever helps.
#[derive(Clone, Copy, Default)]
pub struct Known {
    pub on: BitSet,
    pub off: BitSet,
}

impl Known {
    pub fn get(self, channel: usize) -> Option<bool> {
        self.on.contains(channel).then_some(true).or(self.off.contains(channel).then_some(false))
    }

    pub fn set(&mut self, channel: usize, is_on: Option<bool>) {
        self.on.set(channel, is_on == Some(true));
        self.off.set(channel, is_on == Some(false));
    }

    /// Whether the condition of `logic` holds.
    pub fn meets(self, Logic { all, any, not, .. }: &Logic) -> Option<bool> {
        if all.meets(self.off) || not.meets(self.on) || !any.is_empty() && any.without(self.off).is_empty() {
            return Some(false);
        }
        let has_one = any.is_empty() || any.meets(self.on);
        (has_one && all.without(self.on).is_empty() && not.without(self.off).is_empty()).then_some(true)
    }
}

/// Whether `logic` stays on after its condition has ended, so that its inputs do not tell how it is.
pub fn has_memory(logic: &Logic) -> bool {
    logic.counter > 0 || logic.linger > 0.0
}

/// The channels of its condition.
pub fn condition(logic: &Logic) -> BitSet {
    logic.all.union(logic.any).union(logic.not)
}

pub struct Circuit {
    /// In working order. Scenes count as logic too.
    pub logic: Vec<Logic>,
    /// For each column, the channels that something there obeys.
    pub obeyed: Vec<BitSet>,
    /// The channels that open and shut ways.
    blocking: BitSet,
}

impl Circuit {
    pub fn new(world: &World, landmarks: &[Landmark]) -> Self {
        let level = world.level();
        let width = level.size.width as usize;
        let (mut obeyed, mut blocking) = (vec![BitSet::default(); width], BitSet::default());
        for (index, tile) in level.tiles.iter().enumerate() {
            if let Some(channel) = tile.links().obeys {
                obeyed[index % width].set(channel.number(), true);
                blocking = if tile.wiring().is_some() { blocking.with(channel.number()) } else { blocking };
            }
        }
        for landmark in landmarks {
            match *landmark {
                Landmark::Obeys { at, channels } => {
                    obeyed[Columns::of(at).within(width)].iter_mut().for_each(|set| *set = set.union(channels));
                }
                Landmark::Door { channel: Some(channel), .. }
                | Landmark::Jar { channel: Some(channel), .. }
                | Landmark::Talk { needs: Some(channel), .. }
                | Landmark::Updraft(_, Some(channel))
                | Landmark::WiredFoothold(_, channel) => blocking.set(channel.number(), true),
                _ => {}
            }
        }
        Self { logic: logic_with_scenes(level), obeyed, blocking }
    }

    /// `channels`, with all that they depend on.
    pub fn feeding(&self, channels: BitSet) -> BitSet {
        self.logic.iter().rev().fold(channels, |found, logic| {
            if found.contains(logic.channel.number()) { found.union(logic.inputs()) } else { found }
        })
    }

    /// Whether any one of its inputs sets `logic` off, and none of those is other logic.
    pub fn is_simple(&self, logic: &Logic) -> bool {
        let parts = logic.all.len() + usize::from(!logic.any.is_empty());
        parts == 1 && logic.not.is_empty() && !condition(logic).meets(Logic::channels(&self.logic))
    }

    /// The channels that must be known to tell which ways are open.
    pub fn deciding(&self) -> BitSet {
        self.logic.iter().rev().fold(self.blocking, |found, logic| {
            let is_enough = has_memory(logic) && self.is_simple(logic);
            if found.contains(logic.channel.number()) && !is_enough { found.union(condition(logic)) } else { found }
        })
    }

    /// Adds what logic decides to `known`. For logic that [has memory](has_memory), that holds whether it is set off.
    pub fn settled(&self, mut known: Known) -> Known {
        for logic in &self.logic {
            let number = logic.channel.number();
            let signal = if has_memory(logic) { known.get(number) } else { known.meets(logic) };
            let comes_and_goes = logic.clock > 0.0 || logic.delay > SHORT_DELAY;
            known.set(number, signal.filter(|&is_on| !(is_on && comes_and_goes)));
        }
        known
    }

    /// Where `channel` is obeyed.
    pub fn columns_of(&self, channel: usize) -> Option<Columns> {
        let columns = (0..).zip(&self.obeyed).filter(|(_, channels)| channels.contains(channel));
        columns.map(|(column, _)| Columns::at(column)).reduce(Columns::union)
    }
}

/// A scene that one channel sets off, and that turns on another, is like a counter to 1. Scenes in a loop are left out.
fn logic_with_scenes(level: &Level) -> Vec<Logic> {
    let mut all = level.logic.clone();
    for scene in &level.scenes {
        let Trigger::Channel(cue) = scene.trigger else { continue };
        let latch = |channel| Logic { all: BitSet::default().with(cue.number()), counter: 1, ..Logic::new(channel) };
        all.extend(scene.channels_turned_on().filter(|&channel| channel != cue).map(latch));
    }
    all.truncate(2 * Logic::MOST);
    Logic::in_working_order(if Logic::find_loop(&all).is_none() { &all } else { &level.logic })
}
