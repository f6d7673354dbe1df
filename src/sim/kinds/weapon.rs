//! What bosses throw.

use super::enemy;
use super::prelude::*;
use crate::sim::Category::Missiles;

pub static BOULDER: Kind = Kind::actor("boulder", Missiles, "Rolls along the floor: jump it", &Weapon::Boulder)
    .settings(&[Setting::speed(6.0)]);
pub static FLAME: Kind = Kind::actor("flame", Missiles, "Flies straight at where the hero was", &Weapon::Flame)
    .settings(&[Setting::speed(6.5)]);
pub static SPEAR: Kind = Kind::actor("spear", Missiles, "Arcs down on where the hero was: move", &Weapon::Spear)
    .settings(&[Setting::speed(12.0)]);

pub(super) fn names() -> Vec<&'static str> {
    vec![BOULDER.name, FLAME.name, SPEAR.name]
}

/// How high a spear arcs, in tiles.
const SPEAR_ARC: f64 = 4.0;

/// In seconds.
const LIFE: f64 = 6.0;

enum Weapon {
    Boulder,
    Flame,
    Spear,
}

impl Weapon {
    fn aim(&self, actor: &mut Actor, speed: f64, world: &World) {
        let to_hero = world.hero.hitbox().center() - actor.center();
        match self {
            Self::Boulder => {
                actor.body.velocity.x = actor.facing.sign() * speed;
                world.toss(actor, 0.75);
            }
            Self::Flame => actor.body.velocity = to_hero * (speed / to_hero.length().max(0.1)),
            Self::Spear => {
                world.toss(actor, SPEAR_ARC);
                let flight_time = -2.0 * actor.body.velocity.y / world.rules().physics.object_gravity;
                actor.body.velocity.x = (to_hero.x / flight_time).clamp(-speed, speed);
            }
        }
    }
}

impl Behavior for Weapon {
    fn hitbox(&self, _: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, if let Self::Boulder = self { Vec2::new(0.8, 0.8) } else { Vec2::new(0.6, 0.5) })
    }

    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        if actor.mode == Mode::Idle {
            self.aim(actor, spec.number("speed"), world);
            actor.begin(Mode::Moving);
        }
        if let Self::Flame = self {
            actor.body.travel(&world.terrain, actor.body.velocity * TICK);
        } else {
            world.tumble(actor);
        }
        let spent = if let Self::Boulder = self { actor.body.hit_wall() } else { !actor.body.touched.is_empty() };
        if spent || actor.age > ticks(LIFE) || world.is_lost(actor) || world.bosses_left == 0 {
            enemy::vanish(actor, world);
        }
    }

    fn touch(&self, _: &mut Actor, _: &Spec, _: &mut World, _: Contact) -> Touch {
        Touch::Harm
    }
}
