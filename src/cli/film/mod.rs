//! A run as a file that plays without the game: a GIF, or an asciicast.

mod cast;
mod gif;

use std::ops::Range;

use anyhow::{Result, ensure};

use crate::game::config::Config;
use crate::game::level::LoadedLevel;
use crate::game::run::Run;
use crate::sim::{Scene, TICKS_PER_SECOND};

const LONGEST_MINUTES: u32 = 10;
/// How long the film stays on a win or a death, in ticks.
const AFTERMATH: u32 = TICKS_PER_SECOND;

pub struct Film<'a> {
    run: &'a Run,
    level: &'a LoadedLevel,
    config: &'a Config,
    /// Those that are shown.
    ticks: Range<u32>,
}

impl<'a> Film<'a> {
    /// As much of the run as lies within `seconds`.
    pub fn new(run: &'a Run, level: &'a LoadedLevel, config: &'a Config, seconds: Range<f64>) -> Result<Self> {
        let ending = run.finish(level.level.clone());
        let last = ending.tick() + if ending.is_playing() { 0 } else { AFTERMATH };
        let tick = |seconds: f64| (seconds * f64::from(TICKS_PER_SECOND)).round() as u32;
        let ticks = tick(seconds.start)..tick(seconds.end).min(last);
        let length = f64::from(ending.tick()) / f64::from(TICKS_PER_SECOND);
        ensure!(!ticks.is_empty(), "there is nothing to show: the run lasts from 0 to {length:.1} s");
        ensure!(
            ticks.end - ticks.start <= LONGEST_MINUTES * 60 * TICKS_PER_SECOND + AFTERMATH,
            "the run lasts {length:.0} s, and the limit is {LONGEST_MINUTES} minutes; choose a part with --from and --to"
        );
        Ok(Self { run, level, config, ticks })
    }
}
