//! A search like the solver's, from any states and for anything that its caller can tell from a tick.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::game::solve::archive::{Archive, Label};
use crate::game::solve::bot::Bot;
use crate::game::solve::controller::Gamepad;
use crate::game::solve::guide::{Advice, Guide, tile_of};
use crate::game::solve::rng::Rng;
use crate::game::solve::search::{LONGEST_TRY, SHORTEST_TRY, TICKS_BETWEEN_LOOKS};
use crate::game::solve::state::{State, has_footing};
use crate::sim::{BitSet, Event, Input, TilePos, World};

/// A tile, and what the hero has done that opens and shuts ways.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub tile: TilePos,
    done: [BitSet; 4],
    bosses_left: usize,
}

impl Place {
    pub fn of(world: &World) -> Self {
        let progress = world.progress();
        let done = [progress.keys, progress.locks, progress.channels, progress.gifts];
        Self { tile: tile_of(world), done, bosses_left: world.bosses_left() }
    }
}

/// Which states are tried from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    /// Any, and those near the goal most.
    TowardsGoal,
    /// Those with a footing, all alike.
    OverFloors,
}

/// The caller's answer to a tick.
pub enum Next<T> {
    PlayOn,
    EndTry,
    Finish(T),
}

/// `N` is whatever the caller notes along a try. It is kept with each state.
pub struct Explorer<'a, 'g, N> {
    guide: &'a mut Guide<'g>,
    spread: Spread,
    archive: Archive<(State<Gamepad>, N)>,
    rng: Rng,
    /// How many have been looked at, counted as for the solver's budget.
    pub states: u64,
}

impl<'a, 'g, N: Clone> Explorer<'a, 'g, N> {
    pub fn new(guide: &'a mut Guide<'g>, spread: Spread) -> Self {
        Self { guide, spread, archive: Archive::new(), rng: Rng::default(), states: 0 }
    }

    /// Adds a world to set out from.
    pub fn seed(&mut self, world: &World, notes: N) {
        self.file(&(State::new(world.clone(), Gamepad::default()), notes));
    }

    /// Makes tries until `watch` finishes the search, or else gives `None` when the budget has gone.
    pub fn explore<T>(
        &mut self,
        budget: u64,
        cancel: &AtomicBool,
        mut watch: impl FnMut(&World, Input, &[Event], &mut N) -> Next<T>,
    ) -> Option<T> {
        while self.states < budget && !cancel.load(Ordering::Relaxed) {
            let mut noted = self.archive.choose(false, &mut self.rng)?;
            let mut bot = Bot::new(&noted.0.world, &mut self.rng);
            let (_, mut advice) = self.guide.judge(&noted.0.world, &noted.0.world.situation());
            let length = SHORTEST_TRY + self.rng.roll(SHORTEST_TRY);
            for tick in 1..=LONGEST_TRY {
                let (state, notes) = &mut noted;
                let had_footing = has_footing(&state.world);
                if tick > length && had_footing {
                    break;
                }
                self.states += state.world.bulk() as u64;
                bot.steer(&state.world, advice, &mut state.controller, &mut self.rng);
                let events = state.advance();
                match watch(&state.world, state.trail.last(), &events, notes) {
                    Next::Finish(answer) => return Some(answer),
                    Next::PlayOn if state.world.is_playing() => {}
                    _ => break,
                }
                if has_footing(&state.world) && !had_footing || tick.is_multiple_of(TICKS_BETWEEN_LOOKS) {
                    advice = self.file(&noted);
                }
            }
        }
        None
    }

    fn file(&mut self, noted: &(State<Gamepad>, N)) -> Advice {
        let (world, situation) = (&noted.0.world, noted.0.world.situation());
        let (distance, advice) = self.guide.judge(world, &situation);
        if self.spread == Spread::TowardsGoal || has_footing(world) {
            let distance = if self.spread == Spread::TowardsGoal { distance } else { 0 };
            let bucket = self.guide.bucket(&noted.0, situation);
            let label = Label { bucket, distance, tick: world.elapsed(), bulk: world.bulk() };
            self.archive.visit(noted, label, &mut self.rng);
        }
        advice
    }
}
