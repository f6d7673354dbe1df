//! What bosses throw.

use super::enemy;
use crate::sim::Category::Missiles;
use crate::sim::prelude::*;

pub static BOULDER: Kind = Kind::actor("boulder", Missiles, "Rolls along the floor: jump it", |reader| {
    Box::new(Weapon { flight: Flight::Rolling, speed: reader.speed(6.0) })
});
pub static FLAME: Kind = Kind::actor("flame", Missiles, "Flies straight at where the hero was", |reader| {
    Box::new(Weapon { flight: Flight::Straight, speed: reader.speed(6.5) })
});
pub static SPEAR: Kind = Kind::actor("spear", Missiles, "Arcs down on where the hero was: move", |reader| {
    Box::new(Weapon { flight: Flight::Arcing, speed: reader.speed(12.0) })
});

pub(super) fn names() -> Vec<&'static str> {
    vec![BOULDER.name, FLAME.name, SPEAR.name]
}

/// How high a spear arcs, in tiles.
const SPEAR_ARC: f64 = 4.0;

/// In seconds.
const LIFE: f64 = 6.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flight {
    Rolling,
    Straight,
    Arcing,
}

struct Weapon {
    flight: Flight,
    speed: f64,
}

impl Weapon {
    fn aim(&self, actor: &mut Actor, world: &World) {
        let speed = self.speed;
        let to_hero = world.nearest_hero(actor).hitbox().center() - actor.center();
        match self.flight {
            Flight::Rolling => {
                actor.body.velocity.x = actor.facing.sign() * speed;
                world.toss(actor, 0.75);
            }
            Flight::Straight => actor.body.velocity = to_hero * (speed / to_hero.length().max(0.1)),
            Flight::Arcing => {
                world.toss(actor, SPEAR_ARC);
                let flight_time = -2.0 * actor.body.velocity.y / world.gravity_on(actor);
                actor.body.velocity.x = (to_hero.x / flight_time).clamp(-speed, speed);
            }
        }
    }
}

impl Behavior for Weapon {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, if self.flight == Flight::Rolling { Vec2::new(0.8, 0.8) } else { Vec2::new(0.6, 0.5) })
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        if actor.activity == Activity::Idle {
            self.aim(actor, world);
            actor.begin(Activity::Moving);
        }
        if self.flight == Flight::Straight {
            actor.body.travel(&world.terrain, actor.body.velocity * TICK);
        } else {
            world.tumble(actor);
        }
        let spent = if self.flight == Flight::Rolling { actor.body.hit_wall() } else { !actor.body.touched.is_empty() };
        if spent || actor.age > ticks(LIFE) || world.is_lost(actor) || world.bosses_left == 0 {
            enemy::vanish(actor, world);
        }
    }

    fn touch(&self, _: &mut Actor, _: &mut World, _: Meeting) -> Touch {
        Touch::Harm
    }
}
