//! One way through a level, by turns: a beam runs while it can, and the archive gets it past whatever stops it.
//!
//! Each obstacle so costs the same wherever it is, and a level costs about in proportion to its length.

use super::archive::{Archive, Label};
use super::beam::{Beam, NARROWEST, WIDEST};
use super::map::{Cost, TILE};
use super::rng::Rng;
use super::search::LONGEST_TRY;

/// A new beam sets out once the archive has come this much farther than the last one did.
const BREAKTHROUGH: Cost = 12 * TILE;
/// A later pass may spend twice what the first did on obstacles, and this many states more.
const SPARE_STATES: u64 = 100_000;

pub struct Pass<S> {
    width: usize,
    /// Its beams', in ticks.
    patience: u32,
    archive: Archive<S>,
    beam: Option<Beam<S>>,
    /// The least distance of any state with a footing, and what that was as the last beam ended.
    frontier: Cost,
    stalled_at: Cost,
    /// The tick at which the last beam ended.
    ended: u32,
    pub has_won: bool,
    spent: Effort,
    /// `None` in the first pass.
    first: Option<Effort>,
}

/// In states.
#[derive(Clone, Copy, Default)]
struct Effort {
    beams: u64,
    archive: u64,
}

impl<S: Clone> Pass<S> {
    /// With a small `budget`, its beams give up sooner.
    pub fn first(budget: u64) -> Self {
        Self::new(NARROWEST, Beam::<S>::patience_within(budget), None)
    }

    fn new(width: usize, patience: u32, first: Option<Effort>) -> Self {
        Self {
            width,
            patience,
            archive: Archive::new(),
            beam: Some(Beam::new(width, patience)),
            frontier: Cost::MAX,
            stalled_at: 0,
            ended: 0,
            has_won: false,
            spent: Effort::default(),
            first,
        }
    }

    /// A pass with a wider beam, if there is one that should get through the level in `states`.
    pub fn next(&self, states: u64) -> Option<Self> {
        let first = self.first.unwrap_or(self.spent);
        let for_each_place = (first.beams / NARROWEST as u64).max(self.spent.beams / self.width as u64).max(1);
        let affordable =
            (states.saturating_sub(first.archive) / for_each_place).min(2 * WIDEST as u64) as usize * 9 / 10;
        // Unless a still wider one could follow, it takes all that is left.
        let width = if affordable < 9 * self.width { affordable } else { 3 * self.width }.min(WIDEST);
        (width >= NARROWEST && self.width < WIDEST).then(|| Self::new(width, self.patience, Some(first)))
    }

    /// Whether it has had its chance to beat a run of `best` ticks.
    pub fn is_over(&self, best: u32) -> bool {
        let is_stuck = self.first.is_some_and(|first| self.spent.archive > 2 * first.archive + SPARE_STATES);
        self.beam.is_none() && (self.has_won || self.ended + LONGEST_TRY >= best || is_stuck)
    }

    /// Files a state. `dawdling` counts against it in the beam.
    pub fn visit(&mut self, state: &S, label: Label, dawdling: Cost, has_footing: bool, rng: &mut Rng) {
        self.archive.visit(state, label, rng);
        if has_footing {
            self.frontier = self.frontier.min(label.distance);
        }
        let is_past = has_footing && label.distance.saturating_add(BREAKTHROUGH) <= self.stalled_at;
        let label = Label { distance: label.distance.saturating_add(dawdling), ..label };
        match &mut self.beam {
            Some(beam) => beam.visit(state, label, has_footing),
            None if is_past => self.beam.insert(Beam::new(self.width, self.patience)).add(state, label, true),
            None => {}
        }
    }

    pub fn count(&mut self, states: u64) {
        *if self.beam.is_some() { &mut self.spent.beams } else { &mut self.spent.archive } += states;
    }

    pub fn choose_from_beam(&mut self) -> Option<S> {
        let beam = self.beam.as_mut()?;
        let state = beam.choose();
        if state.is_none() {
            (self.stalled_at, self.ended) = (self.frontier, beam.tick());
            self.beam = None;
        }
        state
    }

    pub fn choose_from_archive(&mut self, is_short_of_time: bool, rng: &mut Rng) -> Option<S> {
        self.archive.choose(is_short_of_time, rng)
    }
}
