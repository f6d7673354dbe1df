//! All that the solver is asked about one level: a win, its unfair places, its difficulty, and its gems.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::result::CheckResult;
use super::{Args, own_rules};
use crate::game::level::{LoadedLevel, Unpinned};
use crate::game::output::{KeptBetterRun, OutputGuard};
use crate::game::run::Run;
use crate::game::solve::{ExtraGoal, Options, Solution, Verdict, estimate, hunt_gems, solve, unfair_places};
use crate::sim::{Entry, Exit, Landmark, Rules, World};
use crate::support::Problem;

pub struct Search<'a> {
    /// Where its run goes, inside the folder for runs.
    pub run_file: &'a Path,
    pub loaded: &'a LoadedLevel,
    pub args: &'a Args,
    pub rules: &'a Rules,
    pub guard: &'a OutputGuard,
    pub cancel: &'a AtomicBool,
}

impl Search<'_> {
    pub fn run(&self, options: Options, result: &mut CheckResult) -> Result<()> {
        let Self { loaded, rules, cancel, .. } = *self;
        let options = Options { extra_goal: ExtraGoal { gem: None, exit: self.exit() }, ..options };
        let report = solve(&loaded.level, rules, &options, cancel);
        result.add_search(&report, loaded);
        let unpinned = Unpinned::of(&loaded.level.pins, rules);
        if let Some(warning) = own_rules::warning(loaded, &unpinned, &report.verdict, &options, cancel) {
            result.add_problem(&warning, &loaded.source);
        }
        // A run that was found with slack does not win under the real physics.
        let run = match &report.verdict {
            Verdict::Solved(solution) if options.slack.is_none() => Some(&solution.inputs[..]),
            _ => None,
        };
        result.add_unfair_places(&unfair_places(&loaded.level, rules, run, cancel), loaded);
        let Verdict::Solved(solution) = &report.verdict else { return Ok(()) };
        if let Some(path) = self.save(solution, "", result)? {
            result.add_run(&path);
        }
        if let Some(difficulty) = run.and_then(|run| estimate(&loaded.level, rules, run, cancel)) {
            result.add_difficulty(difficulty, loaded);
        }
        if self.args.all_gems {
            let searches = hunt_gems(&loaded.level, rules, &options, solution.gems, cancel);
            result.add_gem_searches(&searches, self.start().gems().total, loaded);
            for search in &searches {
                if let Verdict::Solved(solution) = &search.report.verdict {
                    self.save(solution, &format!("gem-{}.", search.gem + 1), result)?;
                }
            }
        }
        Ok(())
    }

    fn start(&self) -> World {
        World::new(self.loaded.level.clone(), self.rules, Entry::default())
    }

    /// The one that is asked for, if the level has it. Otherwise any will do.
    fn exit(&self) -> Option<Exit> {
        let wanted = if self.args.secret_exit { Exit::Secret } else { Exit::Main };
        let is_wanted = |landmark: &Landmark| matches!(*landmark, Landmark::Goal(_, exit) if exit == wanted);
        self.start().landmarks().iter().any(is_wanted).then_some(wanted)
    }

    /// Writes a run, if runs are wanted, with `label` before its `run.toml`.
    fn save(&self, solution: &Solution, label: &str, result: &mut CheckResult) -> Result<Option<PathBuf>> {
        let Some(folder) = &self.args.save_runs else { return Ok(None) };
        let path = folder.join(self.run_file.with_extension("").with_extension(format!("{label}run.toml")));
        let mut world = self.start();
        for &input in &solution.inputs {
            world.step(input);
        }
        let run = Run::record(self.loaded, Entry::default(), solution.inputs.iter().copied().collect(), &world);
        match self.guard.write_run(&path, &run) {
            Err(kept) if kept.is::<KeptBetterRun>() => {
                result.add_problem(&Problem::whole(kept.to_string()).coded("run-kept").warning(), &self.loaded.source);
            }
            written => written?,
        }
        Ok(Some(path))
    }
}
