//! How long the solver takes, in both key modes. Levels named after `--` replace the built-in choice.
//!
//! The search is deterministic and lasts from milliseconds to seconds, so each level is solved once.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::Result;
use tilehop::internals::game::level::{LoadedLevel, Pack};
use tilehop::internals::game::solve::{Keys, Options, Verdict, solve};
use tilehop::internals::sim::Rules;
use tilehop::internals::support::Source;

fn main() -> Result<()> {
    let named: Vec<PathBuf> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).map(Into::into).collect();
    if !named.is_empty() {
        measure("named", &load(named)?);
        return Ok(());
    }
    // The released levels never change, so their figures can be compared from one version to the next.
    let released = Pack::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/7d01540/levels"))?;
    for (name, pack) in [("campaign", Pack::built_in()?), ("released", released)] {
        measure(name, &pack.levels.iter().map(|level| pack.level(level)).collect::<Result<Vec<_>, _>>()?);
    }
    let awkward = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/levels").read_dir()?;
    measure("awkward", &load(awkward.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?)?);
    for name in ["crate-and-gates", "long-way"] {
        measure(name, &load(vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/levels/{name}.toml"))])?);
    }
    measure("impossible", &[impossible("....e.....")?, impossible("e.k.y.e.r.")?]);
    Ok(())
}

fn load(paths: Vec<PathBuf>) -> Result<Vec<LoadedLevel>> {
    paths.iter().map(|path| Ok(LoadedLevel::load(path)?)).collect()
}

/// Two hundred tiles of `enemies` over and over, and then a gap that nothing crosses.
fn impossible(enemies: &str) -> Result<LoadedLevel> {
    let stretch = |row: &str| row.repeat(19);
    let gap = ".".repeat(30);
    let text = format!(
        "tiles = '''\n..........{}\n\n\n.@........{}{gap}F\n##########{}{gap}#\n'''",
        stretch("..B?B...oo"),
        stretch(enemies),
        stretch("##########"),
    );
    Ok(LoadedLevel::parse(Source::new("impossible", &text))?)
}

fn measure(title: &str, levels: &[LoadedLevel]) {
    for keys in [Keys::Release, Keys::Hold] {
        let (mut solved, mut most_states) = (0, 0);
        let time = |loaded: &LoadedLevel| {
            let began = Instant::now();
            let options = Options { keys, ..Options::default() };
            let report = solve(&loaded.level, &Rules::default(), &options, &AtomicBool::new(false));
            solved += usize::from(matches!(report.verdict, Verdict::Solved(_)));
            most_states = report.states.max(most_states);
            began.elapsed()
        };
        let mut times: Vec<Duration> = levels.iter().map(time).collect();
        times.sort();
        let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
        println!(
            "{title}, {keys:?}: {solved} of {} solved; median {median:.2?}, longest {longest:.2?}; at most {most_states} states",
            levels.len()
        );
    }
}
