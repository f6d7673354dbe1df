//! `tilehop check`.

mod art_and_sound;
mod doors;
mod locks;
mod own_rules;
mod result;
mod searching;
mod sound_files;
mod stored_run;
mod targets;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use indicatif::{ProgressBar, ProgressStyle};

#[cfg(test)]
pub use self::art_and_sound::content_problems;
use self::result::CheckResult;
use self::searching::Search;
pub use self::targets::RUN_EXTENSION;
use self::targets::{LevelTarget, Target};
use crate::game::config::Config;
use crate::game::level::Unpinned;
use crate::game::load::{LevelEntry, Loaded};
use crate::game::output::OutputGuard;
use crate::game::solve::{self, DEFAULT_BUDGET, Keys};
use crate::sim::Rules;
use crate::support::{FileError, Source, printable};

#[derive(clap::Args, Default)]
pub struct Args {
    /// Level files, packs, folders of them, zips, Tiled or LDtk maps, or configs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also search for a run that wins each level. The next seven options imply it
    #[arg(long)]
    solve: bool,
    /// The keyboard that the run must be playable on [default: release]
    #[arg(long)]
    keys: Option<Keys>,
    /// Write each winning run to DIR/<level>.run.toml, for `tilehop replay`
    #[arg(long, value_name = "DIR")]
    save_runs: Option<PathBuf>,
    #[arg(long, value_name = "STATES", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(help = format!("Give up on a level after this many states [default: {DEFAULT_BUDGET}]"))]
    budget: Option<u64>,
    /// Leave room for a person's timing: this much less speed, and no forgiveness at ledges
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(..=90), conflicts_with = "save_runs")]
    slack: Option<u8>,
    /// Count a level as solved only if each of its gems is taken by some winning run
    #[arg(long)]
    all_gems: bool,
    /// Win by a secret exit, in the levels that have one
    #[arg(long)]
    secret_exit: bool,
    /// Spend the whole budget on a faster run, as for setting medal times
    #[arg(long)]
    fastest: bool,
    /// Write your rules into each level, so that it plays for everybody as it does for you
    #[arg(long)]
    pin: bool,
    /// Let --save-runs replace a better run, or a file that is no run
    #[arg(long)]
    force: bool,
    /// Print one line of JSON for each level
    #[arg(long)]
    json: bool,
}

impl Args {
    fn search(&self) -> Option<solve::Options> {
        let implied = self.keys.is_some() || self.save_runs.is_some() || self.budget.is_some() || self.slack.is_some();
        (self.solve || implied || self.all_gems || self.secret_exit || self.fastest).then(|| solve::Options {
            keys: self.keys.unwrap_or_default(),
            budget: self.budget.unwrap_or(DEFAULT_BUDGET),
            slack: self.slack,
            fastest: self.fastest,
            ..solve::Options::default()
        })
    }
}

pub fn run(args: Args, config: Option<&Path>) -> Result<()> {
    let config = Config::find(config)?;
    let guard = OutputGuard::new(args.force, args.paths.iter().chain(&config.path));
    let checker = Checker { args: &args, rules: &config.rules, guard };
    let targets = targets::find(&args.paths);
    if args.save_runs.is_some() {
        targets::ensure_distinct_runs(&targets)?;
    }
    let bar = match args.search() {
        Some(_) => progress_bar(targets.len())?,
        None => ProgressBar::hidden(),
    };
    let mut failures = 0;
    let examine = |target: &Target, cancel: &AtomicBool| {
        let result = checker.examine(target, cancel);
        bar.inc(1);
        result
    };
    let printed = in_parallel(&targets, examine, |result| {
        let result = result?;
        failures += usize::from(result.is_failure());
        let line = if args.json { serde_json::to_string(&result)? } else { result.to_string() };
        bar.suspend(|| {
            result.reports().for_each(|report| eprintln!("{report}"));
            // A reader that has gone, such as `head`, leaves the exit status still worth working out.
            writeln!(io::stdout(), "{line}").or_else(|error| match error.kind() {
                io::ErrorKind::BrokenPipe => Ok(()),
                _ => Err(error.into()),
            })
        })
    });
    bar.finish_and_clear();
    printed?;
    ensure!(failures == 0, "{failures} of {} failed the check", targets.len());
    Ok(())
}

/// It shows only if standard error is a terminal.
fn progress_bar(levels: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("solving [{bar:30}] {pos}/{len} {elapsed}")?.progress_chars("=> ");
    let bar = ProgressBar::new(levels as u64).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(200));
    Ok(bar)
}

/// The errors that `tilehop check` would report in `loaded`, each as it would print it.
pub fn errors(loaded: Loaded, rules: &Rules) -> Result<Vec<String>> {
    let checker = Checker { args: &Args::default(), rules, guard: OutputGuard::default() };
    let mut errors = Vec::new();
    for target in targets::of_loaded(loaded) {
        errors.extend(checker.examine(&target, &AtomicBool::new(false))?.errors().map(String::from));
    }
    Ok(errors)
}

struct Checker<'a> {
    args: &'a Args,
    rules: &'a Rules,
    guard: OutputGuard,
}

impl Checker<'_> {
    fn examine(&self, target: &Target, cancel: &AtomicBool) -> Result<CheckResult> {
        Ok(match target {
            Target::Level(level) => {
                let mut result = self.examine_level(level, cancel)?;
                level.pack_warnings.iter().for_each(|warnings| result.add_problems(warnings));
                result
            }
            Target::Broken(path, error) => CheckResult::invalid(path, error),
            Target::Config(path) => match Config::load(path).and_then(|_| Source::read(path)) {
                Ok(source) => CheckResult::warned(path, &sound_files::unplayable(&source, path), &source),
                Err(error) => CheckResult::invalid(path, &error),
            },
        })
    }

    fn examine_level(&self, target: &LevelTarget, cancel: &AtomicBool) -> Result<CheckResult> {
        let (Self { args, rules, guard }, LevelTarget { entry, run_file, lock, .. }) = (self, target);
        if args.pin
            && let Ok(loaded) = entry.load()
        {
            pin(entry, &Unpinned::of(&loaded.level.pins, rules))?;
        }
        let loaded = match entry.load() {
            Ok(loaded) => loaded,
            Err(error) => return Ok(CheckResult::invalid(&entry.path, &error)),
        };
        let mut result = CheckResult::valid(&entry.path, &loaded);
        let dead_ends = doors::dead_ends(&loaded, entry.pack.as_deref());
        if !dead_ends.is_empty() {
            result.add_problems(&FileError { source: loaded.source.clone(), problems: dead_ends });
        }
        if let Some(lock) = lock {
            result.invalidate(lock, &loaded.source);
        } else if loaded.heroes > 1 {
            stored_run::examine(entry, &loaded, rules, args.search(), cancel, &mut result);
        } else if let Some(options) = args.search() {
            Search { run_file, loaded: &loaded, args, rules, guard, cancel }.run(options, &mut result)?;
        }
        Ok(result)
    }
}

fn pin(entry: &LevelEntry, unpinned: &Unpinned) -> Result<()> {
    let path = entry.path.display();
    if !unpinned.is_all_pinned() {
        ensure!(entry.is_file(), "cannot pin anything in {path}; unzip or import it first");
        let what = if unpinned.is_empty() { "the rules".into() } else { unpinned.to_string() };
        own_rules::pin(entry, unpinned).with_context(|| format!("cannot pin {what} in {path}"))?;
        eprintln!("{}", printable(&format!("pinned {what} in {path}")));
    }
    Ok(())
}

/// Does `work` on every core, and hands the results to `take` in order. Its first error cancels the rest.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T, &AtomicBool) -> R + Sync,
    mut take: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let (next, cancel, work) = (&AtomicUsize::new(0), &AtomicBool::new(false), &work);
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        for sender in std::iter::repeat_n(sender, cores.min(items.len())) {
            scope.spawn(move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut claimed = indices.map_while(|index| Some((index, items.get(index)?)));
                claimed.try_for_each(|(index, item)| sender.send((index, work(item, cancel))).ok())
            });
        }
        let (mut early, mut due) = (HashMap::default(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                take(result).inspect_err(|_| cancel.store(true, Ordering::Relaxed))?;
            }
        }
        Ok(())
    })
}
