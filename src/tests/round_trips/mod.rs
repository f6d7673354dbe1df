//! A level plays the same by whatever way it reaches a player.

mod pinning;
mod random;
mod sharing;

use std::path::Path;

use self::random::Dice;
use super::Home;
use crate::cli::check;
use crate::cli::export::Bundle;
use crate::game::config::Config;
use crate::game::level::LoadedLevel;
use crate::game::load::{self, Loaded};
use crate::game::run::{Inputs, Run};
use crate::sim::{Entry, Rect, Rules, Scene, World};
use crate::support::Source;

/// For each tick, where the hero and all that is near them are, and the score.
type Trace = Vec<(Rect, Vec<Rect>, u32)>;

/// Plays `inputs` from the start, and gives the recording too.
fn play(level: &LoadedLevel, rules: &Rules, inputs: &Inputs) -> (Trace, Run) {
    let start = World::new(level.level.clone(), rules, Entry::default());
    let run = Run { rules: rules.clone(), ..Run::record(level, Entry::default(), inputs.clone(), &start) };
    let (trace, end) = replay(&run, level);
    (trace, Run::record(level, Entry::default(), inputs.clone(), &end))
}

fn replay(run: &Run, level: &LoadedLevel) -> (Trace, World) {
    let mut trace = Trace::new();
    let Ok(end) = run.play::<std::convert::Infallible>(level.level.clone(), |world| {
        let (hero, mut figures) = (world.hero().hitbox(), Vec::new());
        world.figures(Rect { x: hero.x - 20.0, y: hero.y - 12.0, w: 40.0, h: 24.0 }, &mut figures);
        trace.push((hero, figures.iter().map(|figure| figure.hitbox).collect(), world.score()));
        Ok(())
    });
    (trace, end)
}

/// As it plays from its file, on a machine whose config has the rules `theirs`.
fn trace_of_recording(run: &Run, theirs: &Rules) -> Trace {
    let run = Run::parse(&Source::new("run.toml", &run.to_toml()), theirs).unwrap();
    replay(&run, &run.own_level().unwrap().unwrap()).0
}

fn rules_of(config: &str) -> Rules {
    Config::parse(&Source::new("config.toml", config)).unwrap().rules
}

/// What `export` writes for `path`, opened again. `check` must accept it.
fn exported(home: &Home, path: &Path, pin: Option<&Rules>) -> Loaded {
    let mut bundle = Bundle::of(&load::open(path).unwrap()).unwrap();
    pin.into_iter().for_each(|rules| bundle.pin(rules).unwrap());
    let zip = home.path("out.zip");
    std::fs::write(&zip, bundle.zip(pin.unwrap_or(&Rules::default())).unwrap()).unwrap();
    assert_eq!(check::errors(load::open(&zip).unwrap(), &Rules::default()).unwrap(), [""; 0]);
    load::open(&zip).unwrap()
}
