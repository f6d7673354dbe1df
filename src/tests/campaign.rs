//! What the campaign promises. `tests/runs` holds the winning runs that prove it.
//!
//! A stored run is inputs alone, so it plays against today's level and rules. When a change to either makes one lose,
//! have the solver find new ones with `UPDATE_RUNS=1 cargo test --release --lib campaign`, and set the medals by them.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::game::level::{LoadedLevel, Medal, Pack, PackLevel};
use crate::game::run::{Inputs, Run};
use crate::game::solve::{ExtraGoal, Keys, Options, Solution, Verdict, estimate, solve};
use crate::sim::{BitSet, Entry, Exit, Input, Landmark, Move, Moves, Outcome, Rules, TICKS_PER_SECOND, World};

const RUNS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runs");

struct Listed {
    listing: PackLevel,
    loaded: LoadedLevel,
    /// From 1.
    world: usize,
}

fn campaign() -> Vec<Listed> {
    let (pack, mut world) = (Pack::built_in().unwrap(), 0);
    let level = |listing: &PackLevel| {
        world += usize::from(!listing.world.is_empty());
        Listed { listing: listing.clone(), loaded: pack.level(listing).unwrap(), world }
    };
    pack.levels.iter().map(level).collect()
}

impl Listed {
    fn start(&self) -> World {
        World::new(self.loaded.level.clone(), &Rules::default(), Entry::default())
    }

    fn has_boss(&self) -> bool {
        self.start().landmarks().iter().any(|landmark| matches!(landmark, Landmark::Boss { .. }))
    }

    fn solution(&self, options: Options) -> Solution {
        match solve(&self.loaded.level, &Rules::default(), &options, &AtomicBool::new(false)).verdict {
            Verdict::Solved(solution) => solution,
            verdict => panic!("{}: {verdict:?} with {options:?}", self.listing.file),
        }
    }

    /// The run in `tests/runs/FOLDER` that the solver found with `options`, and the world that it wins.
    fn stored(&self, folder: &str, options: Options) -> World {
        let path = Path::new(RUNS).join(folder).join(&self.listing.file).with_extension("run.toml");
        if std::env::var_os("UPDATE_RUNS").is_some() {
            let entries = Inputs::from_iter(self.solution(options).inputs).entries().map(toml::Value::from).collect();
            crate::support::write_atomically(&path, format!("format = 1\ninputs = {}\n", toml::Value::Array(entries)))
                .unwrap();
        }
        let run = Run::load(&path, &Rules::default()).unwrap();
        let world = run.finish(self.loaded.level.clone());
        assert_eq!(world.outcome(), Outcome::Won, "{} needs updating", path.display());
        world
    }
}

fn leaving_by(exit: Exit) -> Options {
    Options { extra_goal: ExtraGoal { gem: None, exit: Some(exit) }, ..Options::default() }
}

#[test]
fn six_worlds_give_a_move_each_and_the_first_five_end_with_a_boss() {
    let levels = campaign();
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

#[test]
fn every_level_is_won_without_key_releases() {
    for level in campaign() {
        level.stored("hold", Options { keys: Keys::Hold, ..leaving_by(Exit::Main) });
    }
}

#[test]
fn every_level_is_won_with_key_releases_in_a_time_that_is_near_its_gold() {
    for level in campaign() {
        let won = level.stored("release", Options { fastest: true, ..leaving_by(Exit::Main) });
        let times = Vec::from_iter(level.loaded.medals.times().map(|(_, ticks)| ticks));
        let file = &level.listing.file;
        assert_eq!((times.len(), level.loaded.medals.earned(won.elapsed())), (3, Some(Medal::Gold)), "{file}");
        assert!(times[2] < won.elapsed() * 5 / 4 + TICKS_PER_SECOND, "{file} is won in {} ticks", won.elapsed());
    }
}

#[test]
fn each_of_a_levels_three_gems_is_taken_by_some_winning_run() {
    for level in campaign() {
        let hunt = |gem: usize| Options { extra_goal: ExtraGoal { gem: Some(gem), exit: None }, ..Options::default() };
        let taken = (0..3).map(|gem| level.stored(&format!("gem-{}", gem + 1), hunt(gem)).gems().taken);
        let taken = taken.fold(BitSet::default(), BitSet::union);
        assert_eq!((taken.len(), level.start().gems().total), (3, 3), "{}", level.listing.file);
    }
}

#[test]
fn each_secret_level_has_an_exit_that_leads_to_it() {
    let levels = campaign();
    let entrances = BTreeSet::from_iter(levels.iter().filter_map(|level| level.listing.secret_of.as_ref()));
    assert_eq!(entrances.len(), 3);
    for level in levels.iter().filter(|level| entrances.contains(&level.listing.file)) {
        assert_eq!(level.stored("secret", leaving_by(Exit::Secret)).exit(), Some(Exit::Secret));
    }
}

/// Holds `held` for two minutes, and jump for `length` ticks in every `beat`.
fn on_a_beat(mut world: World, held: Input, beat: u32, length: u32) -> World {
    while world.is_playing() && world.elapsed() < 120 * TICKS_PER_SECOND {
        world.step(if world.elapsed() % beat < length { held | Input::JUMP } else { held });
    }
    world
}

#[test]
fn jumping_on_a_fixed_beat_clears_no_level_but_the_first() {
    let mut cleared = Vec::new();
    for level in campaign().iter().skip(1) {
        let start = level.start();
        let flag_is_left = |it: &Landmark| matches!(it, Landmark::Goal(flag, _) if flag.x < level.loaded.level.start.x);
        let way = if start.landmarks().iter().any(flag_is_left) { Input::LEFT } else { Input::RIGHT };
        for (beat, length) in (8..=120).step_by(2).flat_map(|beat| [(beat, 5), (beat, beat / 2), (beat, beat - 1)]) {
            let wins = |held| on_a_beat(start.clone(), held, beat, length).outcome() == Outcome::Won;
            cleared.extend((wins(way | Input::RUN) || wins(way)).then(|| (level.listing.file.clone(), beat, length)));
        }
    }
    assert_eq!(cleared, []);
}

#[test]
fn no_boss_falls_to_a_hero_who_stands_still_or_jumps_on_the_spot() {
    for level in campaign().iter().filter(|level| level.has_boss()) {
        let arena = level.loaded.level.placed().find(|(thing, _)| thing.kind.name == "arena").unwrap().1;
        for (column, beat) in (2..18).flat_map(|column| [0, 30, 45, 60].map(|beat| (column, beat))) {
            let checkpoint = Some(arena + crate::sim::Vec2::new(column.into(), 9.0));
            let start = level.start().restarted(Entry { checkpoint, ..Entry::default() });
            let end = on_a_beat(start, Input::empty(), beat.max(1), beat * 2 / 3);
            let (outcome, left) = (end.outcome(), end.situation().bosses_left);
            assert_eq!((outcome, left), (Outcome::Dead, 1), "{} from column {column}, beat {beat}", level.listing.file);
        }
    }
}

#[test]
fn the_first_five_worlds_leave_room_for_a_persons_timing() {
    for level in campaign().iter().filter(|level| level.world <= 5) {
        level.solution(Options { slack: Some(15), ..leaving_by(Exit::Main) });
    }
}

#[test]
fn the_estimate_of_difficulty_rises_from_world_to_world() {
    let deaths = |level: &Listed| {
        let solution = level.solution(leaving_by(Exit::Main));
        estimate(&level.loaded.level, &Rules::default(), &solution.inputs, &AtomicBool::new(false)).unwrap().deaths
    };
    let mean = |world: &[Listed]| world.iter().map(deaths).sum::<f64>() / world.len() as f64;
    let means = Vec::from_iter(campaign().chunk_by(|a, b| a.world == b.world).map(mean));
    assert!(means.is_sorted(), "{means:?}");
}
