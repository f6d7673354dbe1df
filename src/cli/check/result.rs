//! What the check says about one level, to a person and as JSON.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use crate::game::level::LoadedLevel;
use crate::game::solve::{Difficulty, GemSearch, Report, Stuck, Unfairness, Verdict};
use crate::sim::{TICK, TilePos};
use crate::support::{FileError, Problem, ProblemCode, Source, printable};

/// Scripts depend on these names.
#[derive(Serialize)]
pub struct CheckResult {
    file: String,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Whether the level or its pack sets physics that win over the config's.
    pins_physics: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<u64>,
    /// The length of the winning run.
    #[serde(skip_serializing_if = "Option::is_none")]
    ticks: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stuck: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gems: Option<Gems>,
    problems: Vec<Message>,
}

#[derive(Serialize)]
struct Estimate {
    /// From 1 to 5.
    grade: u8,
    expected_deaths: f64,
    hardest: Option<Place>,
}

#[derive(Serialize)]
struct Gems {
    /// By some winning run.
    taken: usize,
    total: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Ok,
    Invalid,
    Solved,
    Unsolved,
}

/// A tile of the level, and where it is in the file.
#[derive(Serialize)]
struct Place {
    x: i32,
    y: i32,
    line: usize,
    column: usize,
}

#[derive(Serialize)]
struct Message {
    severity: &'static str,
    code: ProblemCode,
    message: String,
    /// The file that the line and column are in, such as the level's pack.toml.
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    /// With the file's line, for standard error.
    #[serde(skip)]
    report: String,
}

impl Place {
    fn of(tile: TilePos, loaded: &LoadedLevel) -> Self {
        let (line, column) = loaded.source.position(loaded.locate(tile).start);
        Self { x: tile.x, y: tile.y, line, column }
    }
}

impl Message {
    fn new(problem: &Problem, source: &Source) -> Self {
        let (line, column) = problem.span.as_ref().map(|span| source.position(span.start)).unzip();
        let severity = if problem.is_warning { "warning" } else { "error" };
        Self {
            severity,
            code: problem.code,
            message: problem.message.clone(),
            file: source.name().into(),
            line,
            column,
            report: problem.render(source),
        }
    }
}

impl CheckResult {
    pub fn fine(path: &Path) -> Self {
        Self {
            file: path.to_string_lossy().into(),
            status: Status::Ok,
            name: None,
            pins_physics: false,
            states: None,
            ticks: None,
            run: None,
            stuck: None,
            difficulty: None,
            gems: None,
            problems: Vec::new(),
        }
    }

    pub fn warned(path: &Path, warnings: &[Problem], source: &Source) -> Self {
        Self { problems: warnings.iter().map(|warning| Message::new(warning, source)).collect(), ..Self::fine(path) }
    }

    pub fn invalid(path: &Path, error: &FileError) -> Self {
        let problems = error.problems.iter().map(|problem| Message::new(problem, &error.source)).collect();
        Self { status: Status::Invalid, problems, ..Self::fine(path) }
    }

    pub fn valid(path: &Path, loaded: &LoadedLevel) -> Self {
        Self {
            name: Some(loaded.level.name.clone()),
            pins_physics: loaded.level.pins_physics(),
            problems: loaded.warnings.iter().map(|problem| Message::new(problem, &loaded.source)).collect(),
            ..Self::fine(path)
        }
    }

    pub fn add_search(&mut self, report: &Report, loaded: &LoadedLevel) {
        (self.status, self.states) = (Status::Unsolved, Some(report.states));
        match &report.verdict {
            Verdict::Solved(solution) => (self.status, self.ticks) = (Status::Solved, Some(solution.inputs.len())),
            Verdict::Unsolved(stuck) => {
                self.stuck = Some(Place::of(stuck.at, loaded));
                let problem = Problem::at(loaded.locate(stuck.at), explain(stuck, report.states));
                self.add_problem(&problem.coded("unsolved"), &loaded.source);
            }
            Verdict::Cancelled => {}
        }
    }

    pub fn add_unfair_places(&mut self, places: &[Unfairness], loaded: &LoadedLevel) {
        for place in places {
            let problem = Problem::at(loaded.locate(place.at), place.to_string());
            self.add_problem(&problem.coded(place.code()).warning(), &loaded.source);
        }
    }

    pub fn add_difficulty(&mut self, difficulty: Difficulty, loaded: &LoadedLevel) {
        let hardest = difficulty.hardest.map(|tile| Place::of(tile, loaded));
        let expected_deaths = (difficulty.deaths * 100.0).round() / 100.0;
        self.difficulty = Some(Estimate { grade: difficulty.grade(), expected_deaths, hardest });
    }

    pub fn add_gem_searches(&mut self, searches: &[GemSearch], total: usize, loaded: &LoadedLevel) {
        let mut taken = total;
        for search in searches.iter().filter(|search| !matches!(search.report.verdict, Verdict::Solved(_))) {
            (self.status, taken) = (Status::Unsolved, taken - 1);
            let message = format!("no winning run that takes this gem was found in {} states", search.report.states);
            self.add_problem(&Problem::at(loaded.locate(search.at), message).coded("gem-not-taken"), &loaded.source);
        }
        self.gems = Some(Gems { taken, total });
    }

    /// What came of playing a stored run: the ticks of its win, or why it proves nothing.
    pub fn add_proof(&mut self, proof: Result<u32, String>, loaded: &LoadedLevel) {
        match proof {
            Ok(ticks) => (self.status, self.ticks) = (Status::Solved, Some(ticks as usize)),
            Err(reason) => {
                self.status = Status::Unsolved;
                self.add_problem(&Problem::whole(reason).coded("unproved"), &loaded.source);
            }
        }
    }

    pub fn add_problem(&mut self, problem: &Problem, source: &Source) {
        self.problems.push(Message::new(problem, source));
    }

    pub fn add_problems(&mut self, FileError { source, problems }: &FileError) {
        problems.iter().for_each(|problem| self.add_problem(problem, source));
    }

    /// For a level whose file is sound, but that cannot be played.
    pub fn invalidate(&mut self, problem: &Problem, source: &Source) {
        self.status = Status::Invalid;
        self.add_problem(problem, source);
    }

    pub fn add_run(&mut self, path: &Path) {
        self.run = Some(path.to_string_lossy().into());
    }

    pub fn is_failure(&self) -> bool {
        matches!(self.status, Status::Invalid | Status::Unsolved)
    }

    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.problems.iter().filter(|problem| problem.severity == "error").map(|problem| problem.report.as_str())
    }

    pub fn reports(&self) -> impl Iterator<Item = &str> {
        self.problems.iter().map(|problem| problem.report.as_str())
    }
}

fn explain(stuck: &Stuck, states: u64) -> String {
    let boss = if stuck.bosses_left > 0 { ", with a boss still standing" } else { "" };
    let time = if stuck.ran_out_of_time { "; some tries ran out of time" } else { "" };
    format!("no winning run was found within the budget of {states} states; the search got stuck here{boss}{time}")
}

impl fmt::Display for CheckResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let status = match self.status {
            Status::Ok => "ok",
            Status::Invalid => "invalid",
            Status::Solved => "solved",
            Status::Unsolved => "unsolved",
        };
        write!(f, "{status:8} {}", printable(&self.file))?;
        match (self.ticks.map(|ticks| ticks as f64 * TICK), self.states) {
            (Some(seconds), Some(states)) => write!(f, ": a run of {seconds:.1} s, found after {states} states")?,
            (Some(seconds), None) => write!(f, ": a stored run of {seconds:.1} s")?,
            (None, _) => {}
        }
        if let Some(Gems { taken, total }) = self.gems {
            write!(f, "; {taken} of {total} gems")?;
        }
        if let Some(Estimate { grade, hardest, .. }) = &self.difficulty {
            write!(f, "; estimated difficulty {grade} of 5")?;
            if let Some(Place { line, column, .. }) = hardest {
                write!(f, ", hardest at line {line}, column {column}")?;
            }
        }
        if let Some(Place { line, column, .. }) = self.stuck {
            write!(f, ": stuck at line {line}, column {column}")?;
        }
        if self.pins_physics {
            write!(f, " (it pins physics of its own)")?;
        }
        Ok(())
    }
}
