//! Spikes and lava. They hurt over less than their tile, so that a near miss is a miss.

use crate::sim::Category::Terrain;
use crate::sim::Death;
use crate::sim::prelude::*;

pub static SPIKES: Kind = Kind::tile("spikes", Terrain, "Hurts like an enemy", |reader| {
    if reader.flag("deadly", false, "kills whatever the hero's form") { Tile::DeadlySpikes } else { Tile::Spikes }
})
.symbol('^');
pub static LAVA: Kind = Kind::tile("lava", Terrain, "Kills whatever the hero's form", |_| Tile::Lava).symbol('~');

pub(in crate::sim) const SPIKES_TRAITS: Traits =
    Traits { hazard: true, crossed: Some(prick), ..Traits::open("spikes") };
pub(in crate::sim) const DEADLY_SPIKES_TRAITS: Traits =
    Traits { hazard: true, crossed: Some(impale), ..Traits::open("deadly-spikes") };
pub(in crate::sim) const LAVA_TRAITS: Traits = Traits { hazard: true, crossed: Some(burn), ..Traits::open("lava") };

const SHARP_PART: Vec2 = Vec2::new(0.75, 0.5);
const MOLTEN_PART: Vec2 = Vec2::new(1.0, 0.7);

/// The part of the tile at `pos` that hurts, if any does.
pub(in crate::sim) fn harmful_part(tile: Tile, pos: TilePos) -> Option<Rect> {
    let size = if tile == Tile::Lava { MOLTEN_PART } else { SHARP_PART };
    tile.traits().hazard.then(|| Rect::in_cell(pos.corner(), size))
}

fn prick(world: &mut World, id: HeroId, pos: TilePos, path: Rect) {
    if !path.overlaps(Rect::in_cell(pos.corner(), SHARP_PART)) {
        return;
    }
    world.hurt(id, Death::Spikes);
    // A hero who survives is thrown clear, so that one slip costs one hit.
    let hero = &mut world.heroes[id];
    if hero.is_alive() && !hero.grounded() && hero.velocity().y > 0.0 {
        let physics = &world.terrain.course.rules_on(hero.hitbox()).physics;
        hero.launch(physics.launch_speed(physics.stomp_bounce * 2.0));
    }
}

fn impale(world: &mut World, hero: HeroId, pos: TilePos, path: Rect) {
    if path.overlaps(Rect::in_cell(pos.corner(), SHARP_PART)) {
        world.die(hero, Death::Spikes);
    }
}

fn burn(world: &mut World, hero: HeroId, pos: TilePos, path: Rect) {
    if path.overlaps(Rect::in_cell(pos.corner(), MOLTEN_PART)) {
        world.die(hero, Death::Lava);
    }
}
