//! A platform that gives way under the hero, and returns so that nobody is stranded.

use super::lift::THICKNESS;
use crate::sim::EPSILON;
use crate::sim::prelude::*;

pub static FALLING_PLATFORM: Kind =
    Kind::actor("falling-platform", Category::Terrain, "Drops soon after it is stood on, then returns", |reader| {
        Box::new(FallingPlatform {
            width: reader.width(1.0, 0.5..=32.0),
            delay: reader.ticks("delay", 0.6, 0.0..=60.0, "seconds before it drops"),
            speed: reader.speed(9.0),
            return_time: reader.ticks("return_time", 3.0, 0.5..=60.0, "seconds from dropping to being back"),
        })
    })
    .symbol('-');

/// Gentler than gravity, so that a late jump still works.
const ACCELERATION: f64 = 14.0;

struct FallingPlatform {
    width: f64,
    delay: u32,
    speed: f64,
    return_time: u32,
}

impl Behavior for FallingPlatform {
    fn class(&self) -> ActorClass {
        ActorClass::Platform
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.width, THICKNESS)
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let stood_on = world.heroes.living().any(|(_, hero)| {
            let hitbox = hero.hitbox();
            hero.grounded() && (hitbox.bottom() - actor.home.y).abs() < EPSILON && hitbox.overlaps_x(actor.home)
        });
        match actor.activity {
            Activity::Idle if stood_on => actor.begin(Activity::WindingUp),
            Activity::WindingUp if actor.age >= self.delay => actor.begin(Activity::Moving),
            Activity::Moving if actor.age >= self.return_time => {
                actor.body.hitbox = actor.home;
                actor.body.velocity = Vec2::ZERO;
                actor.begin(Activity::Idle);
                world.events.push(Event::Puff { at: actor.center() });
            }
            Activity::Moving => {
                actor.body.velocity.y = (actor.body.velocity.y + ACCELERATION * TICK).min(self.speed);
                actor.body.hitbox.y += actor.body.velocity.y * TICK;
            }
            _ => {}
        }
    }

    fn solid_kind(&self, _: &Actor) -> Option<SolidKind> {
        Some(SolidKind::OneWay)
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let effect = (actor.activity == Activity::WindingUp).then_some(Effect::Flashing);
        out.push(Figure { effect, ..Figure::new(sprite, "idle", actor.body.hitbox) });
    }
}
