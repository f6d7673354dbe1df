//! Racing: the ghost of an earlier run, and what a finish is worth.

use super::attempt::Attempt;
use crate::sim::{Entry, Figure, Input, World};
use crate::store::{GhostChoice, Lap};
use crate::ui::Context;
use crate::ui::widgets::stopwatch;

/// A second world, played from a kept run in step with the first.
pub struct Ghost {
    world: World,
    inputs: std::vec::IntoIter<Input>,
    /// Whose run it is, and its time.
    pub label: String,
}

impl Ghost {
    /// The run that the player has chosen to race on this level, if there is one.
    pub fn chosen(attempt: &Attempt, context: &Context) -> Option<Self> {
        let track = &attempt.track;
        let own = || Some(("your best".to_owned(), context.saves.profile().bests.on(track)?.lap?));
        let record = || {
            let entry = context.visit.as_ref()?.times.table(track).entries.into_iter().next()?;
            Some((format!("the record by {}", entry.name()), entry.lap))
        };
        let (whose, lap) = match context.settings().ghost {
            GhostChoice::Own => own(),
            GhostChoice::Record => record().or_else(own),
            GhostChoice::Off => None,
        }?;
        Some(Self {
            world: World::new(attempt.world.level().clone(), &context.config.rules, Entry::default()),
            inputs: Vec::from_iter(lap.inputs()?.iter()).into_iter(),
            label: format!("{whose}, {}", stopwatch(lap.ticks)),
        })
    }

    pub fn step(&mut self) {
        self.world.step(self.inputs.next().unwrap_or_default());
    }

    pub fn figure(&self) -> Figure {
        self.world.hero_figure()
    }
}

/// How a win compares with earlier ones.
#[derive(Debug, Default)]
pub struct Verdict {
    pub best_ticks_before: Option<u32>,
    pub best_score_before: Option<u32>,
    /// Why the time was not kept.
    pub untimed: Option<&'static str>,
    pub score_counts: bool,
    /// In the server's table, from 1.
    pub place: Option<usize>,
}

impl Verdict {
    /// Judges a won attempt, and keeps whatever in it is a best.
    pub fn pass(attempt: &Attempt, context: &mut Context) -> Self {
        let (rules, pins) = (attempt.world.rules(), &attempt.world.level().pins);
        let tuned = context.visit.as_ref().is_some_and(|visit| visit.host_rules.pinned(pins) != *rules);
        if let Some(reason) = attempt.irregularity().or(tuned.then_some("the physics are not the host's")) {
            return Self { untimed: Some(reason), ..Self::default() };
        }
        let track = attempt.track.clone();
        let before = context.saves.profile().bests.on(&track);
        let mut verdict = Self {
            best_ticks_before: before.as_ref().and_then(|best| Some(best.lap.as_ref()?.ticks)),
            best_score_before: before.map(|best| best.score),
            untimed: attempt.head_start(),
            score_counts: true,
            place: None,
        };
        let lap = verdict.untimed.is_none().then(|| Lap::new(&attempt.inputs));
        if let (Some(visit), Some(lap)) = (&context.visit, &lap) {
            verdict.place = visit.times.table(&track).enter(&visit.player, lap);
            visit.times.submit(&visit.disk, track.clone(), visit.player.clone(), lap.clone());
        }
        let score = attempt.world.score();
        context.saves.change(move |profile| profile.bests.finish(&track, score, lap.as_ref()));
        verdict
    }
}
