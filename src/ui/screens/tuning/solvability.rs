//! Finds out, in the background, which levels new physics have broken.

use std::sync::Arc;

use crate::game::level::Pack;
use crate::game::solve::{self, Verdict};
use crate::sim::{Level, Rules};
use crate::support::jobs::Job;
use crate::ui::Context;

/// The levels that are being played.
#[derive(Clone)]
pub enum Subject {
    Pack(Arc<Pack>),
    Level(Arc<Level>),
}

enum Finding {
    Finished,
    /// By the name of the level.
    Broken(String),
    /// Unreadable, or unsolved under the old physics too.
    Unknown,
    /// The search outlasted its turn.
    TooSlow,
}

/// Dropping it stops the search.
pub struct SolvabilityCheck {
    total: usize,
    found: Vec<Finding>,
    job: Job<Finding>,
}

impl SolvabilityCheck {
    pub fn start(subject: Subject, before: Rules, after: Rules, context: &Context) -> Self {
        let total = if let Subject::Pack(pack) = &subject { pack.levels.len() } else { 1 };
        let job = context.jobs.start(&context.waker, move |reporter| {
            for index in 0..total {
                let level = match &subject {
                    Subject::Pack(pack) => pack.level(&pack.levels[index]).ok().map(|loaded| loaded.level),
                    Subject::Level(level) => Some(level.clone()),
                };
                let verdict = |level, rules| {
                    let search = || solve::solve(level, rules, &Default::default(), reporter.cancelled()).verdict;
                    if reporter.next_turn() { search() } else { Verdict::Cancelled }
                };
                let finding = level.as_ref().map_or(Finding::Unknown, |level| match verdict(level, &after) {
                    Verdict::Solved(_) => Finding::Finished,
                    Verdict::Cancelled => Finding::TooSlow,
                    Verdict::Unsolved(_) => match verdict(level, &before) {
                        Verdict::Solved(_) => Finding::Broken(level.name.clone()),
                        Verdict::Cancelled => Finding::TooSlow,
                        Verdict::Unsolved(_) => Finding::Unknown,
                    },
                });
                if !reporter.report(finding) {
                    return;
                }
            }
        });
        Self { total, found: Vec::new(), job }
    }

    /// Takes in what the search has found. Gives `true` once, when it has all come.
    pub fn finishes(&mut self) -> bool {
        let was_done = self.found.len() == self.total;
        self.found.extend(self.job.reports());
        !was_done && self.found.len() == self.total
    }

    pub fn broken(&self) -> Vec<&str> {
        self.found
            .iter()
            .filter_map(|finding| if let Finding::Broken(name) = finding { Some(name.as_str()) } else { None })
            .collect()
    }

    pub fn report(&self) -> String {
        let (total, broken) = (self.total, self.broken());
        let unknown = self.found.iter().filter(|finding| matches!(finding, Finding::Unknown)).count();
        let progress =
            (self.found.len() < total).then(|| format!("Solving level {} of {total}...", self.found.len() + 1));
        let lost = (!broken.is_empty())
            .then(|| format!("The solver can no longer finish {} of {total}: {}.", broken.len(), broken.join(", ")));
        let doubt = (unknown > 0).then(|| format!("{unknown} of {total} could not be finished before either."));
        let slow = self.found.iter().filter(|finding| matches!(finding, Finding::TooSlow)).count();
        let slow = (slow > 0).then(|| format!("{slow} of {total} took too long to check."));
        let parts = Vec::from_iter([progress, lost, doubt, slow].into_iter().flatten());
        match total {
            _ if !parts.is_empty() => parts.join(" "),
            1 => "The level can still be finished.".into(),
            _ => format!("All {total} levels can still be finished."),
        }
    }
}
