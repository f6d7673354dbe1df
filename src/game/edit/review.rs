//! Checks a level in the background: for problems, for a way to finish it, for unfair places, and for how hard that is.

use std::sync::Arc;

use super::Draft;
use super::wires::Wires;
use crate::game::level::{Place, Unpinned};
use crate::game::solve::{
    DEFAULT_BUDGET, Difficulty, Options, Report, Unfairness, Verdict, estimate, solve, unfair_places,
};
use crate::sim::{FLAG, Level, Pins, Rules, TilePos};
use crate::support::Waker;
use crate::support::jobs::{Job, Pool, Reporter};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub message: String,
    /// `None` if it concerns the level as a whole.
    pub at: Option<TilePos>,
    pub is_warning: bool,
}

/// Where a level starts, where its flags are, and the wires between its switches and what they control.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub start: TilePos,
    pub flags: Vec<TilePos>,
    pub wires: Wires,
}

impl Marks {
    /// More could not be told apart on the minimap.
    const MOST_FLAGS: usize = 8;

    fn of_start(level: &Level) -> Self {
        Self { start: level.start.tile(), ..Self::default() }
    }

    fn of(level: &Level) -> Self {
        let flags = level.placed().filter(|(thing, _)| *thing.kind == FLAG).take(Self::MOST_FLAGS);
        Self { start: level.start.tile(), flags: flags.map(|(_, cell)| cell.tile()).collect(), wires: Wires::of(level) }
    }
}

enum ReviewUpdate {
    Built(Vec<Problem>, Marks),
    /// A report, and whether a longer search follows it.
    Searched(Report, bool),
    ConfigNeeded(Unpinned),
    Judged(Vec<Unfairness>),
    Estimated(Difficulty),
}

/// The last review's marks and problems stay until the next has its own, so that they do not blink.
#[derive(Default)]
pub struct Review {
    pub marks: Marks,
    pub problems: Vec<Problem>,
    /// `None` while the solver is at work, and for a level that cannot be played.
    pub report: Option<Report>,
    /// Whether the report is only of a first, short search.
    pub is_still_searching: bool,
    /// The values of the author's config without which no way is found.
    pub config_needed: Option<Unpinned>,
    /// Whether any of the problems is an unfair place. Those come after the search.
    pub is_unfair: bool,
    pub difficulty: Option<Difficulty>,
    running: Option<Job<ReviewUpdate>>,
}

impl Review {
    /// Drops the review under way, without waiting for it, and starts on the draft as it is now.
    ///
    /// If it `is_limited`, a level past a server's limits has that as a problem, and is not searched.
    pub fn start(&mut self, draft: &Draft, rules: Rules, pack: Pins, is_limited: bool, jobs: &Pool, waker: &Waker) {
        self.cancel();
        let content = draft.shared();
        self.running = Some(jobs.start(waker, move |reporter| {
            let (mut level, found) = content.file.build_anyway();
            level.pins = pack.overlaid(&level.pins);
            let locate = |place| match place {
                Place::Tile(pos) | Place::Layer(_, pos) => Some(pos),
                Place::Object(index) => Some(content.file.objects[index].at.tile()),
                Place::Logic(_) | Place::Scene(..) | Place::Level => None,
            };
            let mut problems: Vec<Problem> = (found.into_iter())
                .map(|it| Problem { at: locate(it.place), message: it.message, is_warning: it.is_warning })
                .collect();
            let is_solo = content.file.heroes <= 1;
            // While this thread holds the draft, an edit has to copy it.
            drop(content);
            let excess = is_limited.then(|| level.limit()).and_then(Result::err);
            let marks = if excess.is_some() { Marks::of_start(&level) } else { Marks::of(&level) };
            problems
                .splice(..0, excess.map(|it| Problem { message: it.to_string(), at: it.place(), is_warning: false }));
            let (level, playable) = (Arc::new(level), problems.iter().all(|problem| problem.is_warning));
            if reporter.report(ReviewUpdate::Built(problems, marks)) && playable {
                search(&level, &rules, is_solo, reporter);
            }
        }));
    }

    /// Stops the search, and forgets its verdict.
    pub fn cancel(&mut self) {
        (self.report, self.config_needed, self.difficulty) = (None, None, None);
        (self.is_unfair, self.running) = (false, None);
    }

    /// Takes in what has been found since last time.
    pub fn update(&mut self) {
        for update in self.running.iter().flat_map(Job::reports) {
            match update {
                ReviewUpdate::Built(problems, marks) => (self.problems, self.marks) = (problems, marks),
                ReviewUpdate::Searched(report, goes_on) => {
                    (self.report, self.is_still_searching) = (Some(report), goes_on)
                }
                ReviewUpdate::ConfigNeeded(unpinned) => self.config_needed = Some(unpinned),
                ReviewUpdate::Judged(places) => {
                    self.is_unfair = !places.is_empty();
                    let warning =
                        |it: &Unfairness| Problem { message: it.to_string(), at: Some(it.at), is_warning: true };
                    self.problems.extend(places.iter().map(warning));
                }
                ReviewUpdate::Estimated(difficulty) => self.difficulty = Some(difficulty),
            }
        }
    }
}

fn search(level: &Arc<Level>, rules: &Rules, is_solo: bool, reporter: &Reporter<ReviewUpdate>) {
    let cancel = reporter.cancelled();
    let mut verdict = Verdict::Cancelled;
    // Giving up takes seconds, so a short search first shows how far it gets.
    for budget in [DEFAULT_BUDGET / 10, DEFAULT_BUDGET] {
        let report = solve(level, rules, &Options { budget, ..Options::default() }, cancel);
        verdict = report.verdict.clone();
        let goes_on = budget < DEFAULT_BUDGET && matches!(verdict, Verdict::Unsolved(_));
        if !(reporter.report(ReviewUpdate::Searched(report, goes_on)) && goes_on && reporter.next_turn()) {
            break;
        }
    }
    let run = match &verdict {
        Verdict::Solved(solution) if is_solo => Some(&solution.inputs[..]),
        _ => None,
    };
    reporter.report(ReviewUpdate::Judged(unfair_places(level, rules, run, cancel)));
    let Verdict::Solved(solution) = verdict else { return };
    if !reporter.next_turn() {
        return;
    }
    let unpinned = Unpinned::of(&level.pins, rules);
    let for_others = || solve(level, &Rules::default(), &Options::default(), cancel).verdict;
    if !unpinned.is_empty() && matches!(for_others(), Verdict::Unsolved(_)) {
        reporter.report(ReviewUpdate::ConfigNeeded(unpinned));
    } else if let Some(difficulty) = estimate(level, rules, &solution.inputs, cancel) {
        reporter.report(ReviewUpdate::Estimated(difficulty));
    }
}
