//! An earlier run, played in a world of its own in step with a match.

use std::sync::Arc;

use crate::game::run::Inputs;
use crate::sim::{Event, Figure, Input, Outcome, Rules, TICKS_PER_SECOND, Vec2, World};

/// How much of a run is played ahead for its splits.
const LONGEST_SCOUTED: u32 = 30 * 60 * TICKS_PER_SECOND;

#[derive(Clone)]
pub struct Ghost {
    start: World,
    world: World,
    inputs: Arc<[Input]>,
    ticks: u32,
    /// Each checkpoint that it passes, and when it first does.
    splits: Vec<(Vec2, u32)>,
    finish: Option<u32>,
}

impl Ghost {
    pub fn new(start: World, inputs: &Inputs) -> Self {
        let (mut scout, mut splits) = (start.clone(), Vec::new());
        for input in inputs.iter().take(LONGEST_SCOUTED as usize) {
            for event in scout.step(input).events {
                if let Event::Checkpoint { at } = event
                    && splits.iter().all(|&(known, _)| known != at)
                {
                    splits.push((at, scout.elapsed()));
                }
            }
        }
        let finish = (scout.outcome() == Outcome::Won).then(|| scout.elapsed());
        Self { world: start.clone(), start, inputs: inputs.iter().collect(), ticks: 0, splits, finish }
    }

    pub fn rewind(&mut self) {
        (self.world, self.ticks) = (self.start.clone(), 0);
    }

    pub fn step(&mut self) {
        self.world.step(self.inputs.get(self.ticks as usize).copied().unwrap_or_default());
        self.ticks = self.ticks.saturating_add(1);
    }

    pub fn rules(&self) -> &Rules {
        self.start.rules()
    }

    pub fn figure(&self) -> Figure {
        self.world.hero_figure()
    }

    /// The tick in which it wins, if it does.
    pub fn finish(&self) -> Option<u32> {
        self.finish
    }

    /// How many ticks behind the ghost a hero is who brings about `event` now. Ahead is negative.
    pub fn split(&self, event: &Event) -> Option<i64> {
        let theirs = match event {
            Event::Checkpoint { at } => self.splits.iter().find(|(known, _)| known == at)?.1,
            Event::Won => self.finish?,
            _ => return None,
        };
        Some(i64::from(self.ticks) - i64::from(theirs))
    }
}
