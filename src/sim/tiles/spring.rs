//! A block that throws whoever lands on it.

use crate::sim::Hundredths;
use crate::sim::prelude::*;

pub static SPRING: Kind = Kind::tile("spring", Category::Blocks, "Throws the hero high", |reader| {
    Tile::Spring(Hundredths::of(reader.number(
        "height",
        0.0,
        0.0..=100.0,
        "how high it throws, in tiles; 0 is the physics' spring_height",
    )))
})
.symbol('S');

pub(in crate::sim) const TRAITS: Traits = Traits { trodden: Some(throw), ..Traits::solid("spring") };

fn throw(world: &mut World, hero: HeroId, tile: TilePos) {
    let Tile::Spring(height) = world.terrain.tile(tile) else { return };
    let physics = &world.terrain.course.rules_on(world.heroes[hero].hitbox()).physics;
    world.heroes[hero].launch(physics.launch_speed(height.get().unwrap_or(physics.spring_height)));
    world.heroes[hero].refresh_moves();
    world.events.push(Event::Sprang { tile });
}
