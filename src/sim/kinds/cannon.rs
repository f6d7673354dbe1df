//! A solid tile that fires at the hero, and its shot.

use super::enemy;
use super::prelude::*;

pub static CANNON: Kind = Kind {
    tile: Some(|_| Tile::Cannon),
    ..Kind::actor("cannon", Category::Blocks, "Solid; the top of a column fires at the hero", &Cannon)
        .symbol('C')
        .settings(&[
            Setting::number("interval", 3.0, (0.3, 600.0), "seconds between shots"),
            Setting::number("reach", 14.0, (0.0, 24.0), "how near the hero must be, in tiles"),
            Setting::number("power", 1.0, (0.1, 4.0), "multiplies the shot's speed"),
        ])
};

pub static SHOT: Kind =
    Kind::actor("shot", Category::Missiles, "Flies straight through everything; can be stomped", &Shot).settings(&[
        Setting::speed(5.5),
        enemy::TOUGHNESS,
        Setting::points(200),
        enemy::fireproof(true),
    ]);

/// It holds its fire while the hero is too near to dodge.
const POINT_BLANK: f64 = 2.5;

struct Cannon;

impl Behavior for Cannon {
    fn hitbox(&self, _: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        cell.tile().rect()
    }

    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        let pos = actor.center().tile();
        if world.terrain.tile(pos.offset(0, -1)) == Tile::Cannon {
            actor.status = Status::Gone;
            return;
        }
        let distance = (world.hero.hitbox().center().x - actor.center().x).abs();
        let way = world.towards_hero(actor);
        let clear = !world.terrain.tile_or_wall(pos.offset(way.sign() as i32, 0)).is_solid();
        if actor.age >= spec.ticks("interval") && clear && (POINT_BLANK..=spec.number("reach")).contains(&distance) {
            actor.age = 0;
            let mut shot = world.make(&SHOT, actor.center() + Vec2::new(way.sign() * 0.5, 0.0), way);
            shot.body.velocity.x *= way.sign() * spec.number("power");
            world.events.push(Event::CannonFired { at: shot.center() });
            world.actors.push(shot);
        }
    }

    /// The tile is all there is to see.
    fn figures(&self, _: &Actor, _: &Spec, _: &mut Vec<Figure>) {}
}

/// However slow a shot is set to be, it does not pile up for ever.
const SHOT_LIFE: f64 = 20.0;

struct Shot;

impl Behavior for Shot {
    fn hitbox(&self, _: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.8, 0.7))
    }

    fn set_up(&self, actor: &mut Actor, spec: &Spec) {
        (actor.health, actor.body.velocity.x) = (spec.whole("toughness"), spec.number("speed"));
    }

    fn think(&self, actor: &mut Actor, _: &Spec, world: &mut World) {
        actor.body.hitbox.x += actor.body.velocity.x * TICK;
        if actor.age > ticks(SHOT_LIFE) {
            enemy::vanish(actor, world);
        }
    }

    fn touch(&self, actor: &mut Actor, spec: &Spec, world: &mut World, contact: Contact) -> Touch {
        if let Some(touch) = enemy::one_sided_touch(actor, spec, world) {
            return touch;
        }
        if contact != Contact::FromAbove {
            return Touch::Harm;
        }
        if enemy::stomp(actor, spec, world) {
            (actor.status, actor.body.velocity) = (Status::Knocked, Vec2::ZERO);
        }
        Touch::Bounce
    }

    fn suffer(&self, actor: &mut Actor, spec: &Spec, world: &mut World, attack: Attack) -> bool {
        enemy::suffer(actor, spec, world, attack)
    }
}
