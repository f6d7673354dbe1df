//! Proves that a level can be finished, by finding a run that wins it. `docs/solver.md` tells how.
//!
//! The search plays the real [`World::step`]. It keeps an [`archive`] of the different situations
//! it has been in, returns to a promising or a neglected one, and lets a [`bot`] play on from
//! there for a second or two. A coarse [`map`] says which situations are promising. A narrow
//! [`beam`] goes first, because it gives faster runs wherever it gets through, and the two take turns in a [`pass`].

mod archive;
mod beam;
mod bot;
mod circuit;
mod controller;
mod difficulty;
mod distance_to_go;
mod fairness;
mod gems;
mod guide;
mod layout;
mod map;
mod pass;
mod puzzle;
mod reach;
mod relevance;
mod rng;
mod search;
mod sight;
mod state;
mod tasks;
#[cfg(test)]
mod tests;
mod trail;
mod triggers;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use difficulty::{Difficulty, estimate};
pub use distance_to_go::DistanceToGo;
pub use fairness::{Unfairness, unfair_places};
pub use gems::{GemSearch, hunt_gems};
pub use rng::Rng;

use crate::sim::{
    BitSet, Entry, Exit, GridSize, Input, Level, Outcome, Physics, Rules, SettingTable, Settings, TilePos, Value, Vec2,
    World,
};

/// A few seconds' work.
pub const DEFAULT_BUDGET: u64 = 4_000_000;

/// The keyboard that the run must be playable on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Keys {
    /// Any buttons at any time, as on a terminal that reports releases
    #[default]
    Release,
    /// One key at a time, at least 100 ms apart, with no releases
    Hold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub keys: Keys,
    /// How many states to look at before giving up. Each tick played is one, or several if it is crowded.
    pub budget: u64,
    /// Leaves room for a person's timing: this many percent less speed, and no forgiveness at ledges.
    pub slack: Option<u8>,
    pub extra_goal: ExtraGoal,
    /// Spends the whole budget on making the run shorter.
    pub fastest: bool,
}

/// What a run must do besides winning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtraGoal {
    /// Take this gem, counted from 0.
    pub gem: Option<usize>,
    pub exit: Option<Exit>,
}

impl ExtraGoal {
    pub fn is_met_by(self, won: &World) -> bool {
        self.gem.is_none_or(|gem| won.progress().gems.contains(gem))
            && self.exit.is_none_or(|exit| won.exit() == Some(exit))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            keys: Keys::default(),
            budget: DEFAULT_BUDGET,
            slack: None,
            extra_goal: ExtraGoal::default(),
            fastest: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub verdict: Verdict,
    /// How much of the budget was used.
    pub states: u64,
    pub reached: Reached,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Solved(Solution),
    /// No run was found, which is not proof that there is none.
    Unsolved(Stuck),
    Cancelled,
}

/// A run that has been replayed from the start, and won.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// One for each tick.
    pub inputs: Vec<Input>,
    /// The middle of the hero after each tick.
    pub route: Vec<Vec2>,
    /// Those that it takes.
    pub gems: BitSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stuck {
    /// Of the tiles that the hero stood in, the one nearest the goal.
    pub at: TilePos,
    pub bosses_left: usize,
    /// Whether the level's time limit ended any try.
    pub ran_out_of_time: bool,
}

/// The tiles that the hero's feet were in at some point of the search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reached {
    size: GridSize,
    tiles: Vec<bool>,
}

impl Reached {
    fn new(size: GridSize) -> Self {
        Self { size, tiles: vec![false; (size.width * size.height) as usize] }
    }

    fn insert(&mut self, pos: TilePos) {
        if let Some(index) = self.size.index(pos) {
            self.tiles[index] = true;
        }
    }

    pub fn contains(&self, pos: TilePos) -> bool {
        self.size.index(pos).is_some_and(|index| self.tiles[index])
    }
}

/// Searches for a run that wins `level`. Returns within milliseconds of `cancel` being set.
///
/// The same arguments give the same report on every machine.
pub fn solve(level: &Arc<Level>, rules: &Rules, options: &Options, cancel: &AtomicBool) -> Report {
    let start = match options.slack {
        None => World::new(level.clone(), rules, Entry::default()),
        Some(percent) => {
            // The level's own pins are weakened too, so they must not be laid on again.
            let mut rules = rules.pinned(&level.pins);
            rules.physics = weakened(rules.physics, percent);
            let mut unpinned = Level { pins: Default::default(), ..Level::clone(level) };
            let things = unpinned.things.iter_mut().map(|thing| &mut thing.settings);
            things.chain(rules.kinds.values_mut()).for_each(|settings| weaken_area(settings, percent));
            World::new(Arc::new(unpinned), &rules, Entry::default())
        }
    };
    match options.keys {
        Keys::Release => search::run(&start, controller::Gamepad::default(), options, cancel),
        Keys::Hold => search::run(&start, controller::PressOnlyController::default(), options, cancel),
    }
}

/// Physics under which any jump that can be made has distance to spare under the real ones.
fn weakened(physics: Physics, percent: u8) -> Physics {
    let share = 1.0 - f64::from(percent) / 100.0;
    Physics {
        walk_speed: physics.walk_speed * share,
        run_speed: physics.run_speed * share,
        coyote_time: 0.0,
        ledge_nudge: 0.0,
        ..physics
    }
}

/// Weakens the values in an area's `physics`, if `settings` are those of an area that has any.
fn weaken_area(settings: &mut Settings, percent: u8) {
    let Some(Value::Rules(table)) = settings.get_mut(Physics::NAME) else { return };
    let weak = weakened(Physics::default().with(table), percent);
    for (name, value) in table {
        if let Some(weak) = weak.get(name) {
            *value = weak;
        }
    }
}

impl Solution {
    fn replayed(start: &World, inputs: Vec<Input>) -> Option<Self> {
        let mut world = start.clone();
        let step = |&input: &Input| {
            world.step(input);
            world.hero().hitbox().center()
        };
        let route = inputs.iter().map(step).collect();
        (world.outcome() == Outcome::Won).then_some(Self { inputs, route, gems: world.progress().gems })
    }
}
