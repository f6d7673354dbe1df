//! Looks a level over in the background: first for flaws, then for a way to finish it.

use std::sync::Arc;

use super::Draft;
use crate::jobs::{Job, Pool};
use crate::level::Place;
use crate::sim::{FLAG, Level, Rules, TilePos};
use crate::solve::{DEFAULT_BUDGET, Options, Report, Verdict, solve};
use crate::term::Waker;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub message: String,
    /// `None` if it concerns the level as a whole.
    pub at: Option<TilePos>,
    pub is_warning: bool,
}

/// Where a level starts, and where its flags are.
#[derive(Clone, Debug, Default)]
pub struct Ends {
    pub start: TilePos,
    pub flags: Vec<TilePos>,
}

impl Ends {
    /// More would not be told apart on a map.
    const MOST_FLAGS: usize = 8;

    fn of(level: &Level) -> Self {
        let flags = level.placed().filter(|(thing, _)| *thing.kind == FLAG).take(Self::MOST_FLAGS);
        Self { start: level.start.tile(), flags: flags.map(|(_, cell)| cell.tile()).collect() }
    }
}

enum Finding {
    Built(Vec<Problem>, Ends),
    /// With whether the search goes on.
    Searched(Report, bool),
}

/// The ends and the problems stay until newer ones come, so that their marks do not blink.
#[derive(Default)]
pub struct Review {
    pub ends: Ends,
    pub problems: Vec<Problem>,
    /// `None` while the solver is at work, and for a level too flawed to play.
    pub report: Option<Report>,
    /// Whether the report is only of a first, short search.
    pub is_searching_on: bool,
    running: Option<Job<Finding>>,
}

impl Review {
    /// Drops the review under way, without waiting for it, and starts on the draft as it is now.
    pub fn start(&mut self, draft: &Draft, rules: Rules, jobs: &Pool, waker: &Waker) {
        self.cancel();
        let content = draft.shared();
        self.running = Some(jobs.start(waker, move |reporter| {
            let (level, flaws) = content.file.build_anyway();
            let locate = |place| match place {
                Place::Tile(pos) => Some(pos),
                Place::Object(index) => Some(content.file.objects[index].at.tile()),
                Place::Level => None,
            };
            let problems: Vec<Problem> = (flaws.into_iter())
                .map(|flaw| Problem { at: locate(flaw.place), message: flaw.message, is_warning: flaw.is_warning })
                .collect();
            // While this thread holds the draft, an edit has to copy it.
            drop(content);
            let (level, playable) = (Arc::new(level), problems.iter().all(|problem| problem.is_warning));
            if !(reporter.report(Finding::Built(problems, Ends::of(&level))) && playable) {
                return;
            }
            // Giving up takes seconds, so a short search first shows how far it gets.
            for budget in [DEFAULT_BUDGET / 10, DEFAULT_BUDGET] {
                let report = solve(&level, &rules, &Options { budget, ..Options::default() }, reporter.cancelled());
                let goes_on = budget < DEFAULT_BUDGET && matches!(report.verdict, Verdict::Unsolved(_));
                if !(reporter.report(Finding::Searched(report, goes_on)) && goes_on) {
                    return;
                }
            }
        }));
    }

    /// Stops the search, and forgets its verdict.
    pub fn cancel(&mut self) {
        self.report = None;
        self.running = None;
    }

    /// Takes in what has been found since last time.
    pub fn update(&mut self) {
        for finding in self.running.iter().flat_map(Job::reports) {
            match finding {
                Finding::Built(problems, ends) => (self.problems, self.ends) = (problems, ends),
                Finding::Searched(report, goes_on) => (self.report, self.is_searching_on) = (Some(report), goes_on),
            }
        }
    }
}
