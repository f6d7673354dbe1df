//! What the campaign promises. `tests/runs` holds the winning runs that prove it.
//!
//! The levels are read from their folder, so a change to one needs no new build, and `ONLY_LEVELS=broadside,the-moat` narrows
//! the tests to those. A stored run is inputs alone, so it plays against today's level and rules. When a change to either
//! makes one lose, have the solver find another with `UPDATE_RUNS=1 cargo test --release --lib campaign`.

mod bots;
mod difficulty;
mod runs;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::game::level::{LoadedLevel, Pack, PackLevel};
use crate::game::run::{Inputs, Run};
use crate::game::solve::{ExtraGoal, Options, Solution, Verdict, solve};
use crate::sim::{Entry, Exit, Landmark, Move, Moves, Outcome, Rules, World};

struct Listed {
    listing: PackLevel,
    loaded: LoadedLevel,
    /// From 1.
    world: usize,
}

fn whole_campaign() -> Vec<Listed> {
    let (pack, mut world) = (Pack::load(Path::new("levels")).unwrap(), 0);
    let level = |listing: &PackLevel| {
        world += usize::from(!listing.world.is_empty());
        Listed { listing: listing.clone(), loaded: pack.level(listing).unwrap(), world }
    };
    pack.levels.iter().map(level).collect()
}

fn chosen_levels() -> Vec<Listed> {
    let mut levels = whole_campaign();
    if let Ok(names) = std::env::var("ONLY_LEVELS") {
        levels.retain(|level| names.split(',').any(|name| name == level.name()));
        assert_eq!(levels.len(), names.split(',').count(), "the campaign lacks one of {names}");
    }
    levels
}

impl Listed {
    fn name(&self) -> &str {
        self.listing.file.trim_end_matches(".toml")
    }

    fn start(&self) -> World {
        World::new(self.loaded.level.clone(), &Rules::default(), Entry::default())
    }

    fn has_boss(&self) -> bool {
        self.start().landmarks().iter().any(|landmark| matches!(landmark, Landmark::Boss { .. }))
    }

    fn solution(&self, options: Options) -> Solution {
        match solve(&self.loaded.level, &Rules::default(), &options, &AtomicBool::new(false)).verdict {
            Verdict::Solved(solution) => solution,
            verdict => panic!("{}: {verdict:?} with {options:?}", self.name()),
        }
    }

    /// The run in `tests/runs/FOLDER` that the solver found with `options`, and the world that it wins.
    fn stored(&self, folder: &str, options: Options) -> (Run, World) {
        let path = Path::new("tests/runs").join(folder).join(&self.listing.file).with_extension("run.toml");
        let winning = || {
            let run = Run::load(&path, &Rules::default()).ok()?;
            let end = run.finish(self.loaded.level.clone());
            (end.outcome() == Outcome::Won && options.extra_goal.is_met_by(&end)).then_some((run, end))
        };
        if std::env::var_os("UPDATE_RUNS").is_some() && winning().is_none() {
            let entries = Inputs::from_iter(self.solution(options).inputs).entries().map(toml::Value::from).collect();
            crate::support::write_atomically(&path, format!("format = 1\ninputs = {}\n", toml::Value::Array(entries)))
                .unwrap();
        }
        winning().unwrap_or_else(|| panic!("{} needs updating", path.display()))
    }
}

fn leaving_by(exit: Exit) -> Options {
    Options { extra_goal: ExtraGoal { gem: None, exit: Some(exit) }, ..Options::default() }
}

#[test]
fn six_worlds_give_a_move_each_and_the_first_five_end_with_a_boss() {
    let levels = whole_campaign();
    assert!(levels.len() >= 30);
    for level in &levels {
        let (pins, world, file) = (&level.loaded.level.pins, level.world, &level.listing.file);
        let taught = [Move::WallJump, Move::Dash, Move::DoubleJump, Move::Pound, Move::Glide];
        let moves = Moves::from_fn(|which| taught.iter().take(world).any(|&it| it == which));
        assert_eq!(level.start().moves(), moves, "{file}");
        assert!(pins.physics.is_empty() && level.loaded.warnings.is_empty(), "{file}: {:?}", level.loaded.warnings);
        assert_eq!(level.listing.gems.is_some(), world == 6, "{file}");
    }
    let ends = levels.chunk_by(|a, b| a.world == b.world).map(|world| world.last().unwrap().has_boss());
    assert_eq!(Vec::from_iter(ends), [true, true, true, true, true, false]);
}
