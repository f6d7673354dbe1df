//! A block that throws whoever lands on it.

use crate::sim::prelude::*;

pub static SPRING: Kind = Kind::tile("spring", Category::Blocks, "Throws the hero high", |_| Tile::Spring).symbol('S');

pub(in crate::sim) const TRAITS: Traits = Traits { trodden: Some(throw), ..Traits::solid("spring") };

fn throw(world: &mut World, hero: HeroId, tile: TilePos) {
    let physics = &world.terrain.course.rules.physics;
    world.heroes[hero].launch(physics.launch_speed(physics.spring_height));
    world.heroes[hero].refresh_moves();
    world.events.push(Event::Sprang { tile });
}
