mod art;
mod fine_art;
mod framing;
mod impacts;
mod looks;
mod painters;
mod screens;
mod sheets;

use crate::game::level::LoadedLevel;
use crate::game::run::Inputs;
use crate::sim::{Entry, Input, Rules, World};
use crate::support::{ColorDepth, Source};

const DEPTHS: [ColorDepth; 4] = [ColorDepth::TrueColor, ColorDepth::Ansi256, ColorDepth::Ansi16, ColorDepth::None];

fn world(level: &str) -> World {
    let loaded = LoadedLevel::parse(Source::new("test.toml", level)).unwrap();
    World::new(loaded.level, &Rules::default(), Entry::default())
}

/// One input a tick, from stretches like `30 right run, 5`.
fn inputs(run: &str) -> impl Iterator<Item = Input> {
    let mut inputs = Inputs::default();
    run.split(',').for_each(|stretch| inputs.push_entry(stretch).unwrap());
    inputs.iter().collect::<Vec<_>>().into_iter()
}
