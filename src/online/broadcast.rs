//! The latest ticks of a game, for everybody who draws it.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::game::matches::Match;
use crate::sim::{TickReport, World};
use crate::support::{Listeners, Subscription, Waker};

/// A viewer who falls further behind than this misses a few particles, and nothing else.
const KEPT_FRAMES: usize = 8;

/// The world after a tick.
pub struct WorldSnapshot {
    /// Counts up from 1, through every attempt.
    pub number: u64,
    pub world: World,
    pub step: TickReport,
    /// The ticks spent on the level, in this attempt and those before it.
    pub clock: u32,
    pub coins: u32,
    pub score: u32,
}

#[derive(Default)]
pub struct Broadcast {
    frames: Mutex<VecDeque<Arc<WorldSnapshot>>>,
    listeners: Listeners,
}

impl Broadcast {
    pub fn send(&self, game: &Match, step: &TickReport) {
        let (world, step) = (game.world().clone(), step.clone());
        let (clock, coins, score) = (game.clock(), game.collected().coins(), game.score());
        let mut frames = self.frames.lock();
        let number = frames.back().map_or(1, |last| last.number + 1);
        // Most games have no viewer, and one who comes needs only the latest frame.
        let kept = if !self.listeners.is_empty() { KEPT_FRAMES } else { 1 };
        while frames.len() >= kept {
            frames.pop_front();
        }
        frames.push_back(Arc::new(WorldSnapshot { number, world, step, clock, coins, score }));
        drop(frames);
        self.listeners.notify();
    }

    /// Oldest first.
    pub fn frames_after(&self, number: u64) -> Vec<Arc<WorldSnapshot>> {
        self.frames.lock().iter().filter(|frame| frame.number > number).cloned().collect()
    }

    /// Wakes `waker` at each frame.
    pub fn listen(&self, waker: &Waker) -> Subscription {
        self.listeners.subscribe(waker)
    }
}
