//! A platform that gives way under the hero, and returns so that nobody is stranded.

use super::lift::THICKNESS;
use super::prelude::*;
use crate::sim::EPSILON;

pub static FALLING_PLATFORM: Kind = Kind::actor(
    "falling-platform",
    Category::Terrain,
    "Drops soon after it is stood on, then returns",
    &FallingPlatform,
)
.symbol('-')
.settings(&[
    Setting::number("width", 1.0, (0.5, 32.0), "tiles"),
    Setting::number("delay", 0.6, (0.0, 60.0), "seconds before it drops"),
    Setting::speed(9.0),
    Setting::number("return_time", 3.0, (0.5, 60.0), "seconds from dropping to being back"),
]);

/// Gentler than gravity, so that a late jump still works.
const ACCELERATION: f64 = 14.0;

struct FallingPlatform;

impl Behavior for FallingPlatform {
    fn nature(&self) -> Nature {
        Nature::Platform
    }

    fn hitbox(&self, spec: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, spec.number("width"), THICKNESS)
    }

    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        let hero = world.hero.hitbox();
        let stood_on =
            world.hero.grounded() && (hero.bottom() - actor.home.y).abs() < EPSILON && hero.overlaps_x(actor.home);
        match actor.mode {
            Mode::Idle if stood_on => actor.begin(Mode::WindingUp),
            Mode::WindingUp if actor.age >= spec.ticks("delay") => actor.begin(Mode::Moving),
            Mode::Moving if actor.age >= spec.ticks("return_time") => {
                actor.body.hitbox = actor.home;
                actor.body.velocity = Vec2::ZERO;
                actor.begin(Mode::Idle);
                world.events.push(Event::Puff { at: actor.center() });
            }
            Mode::Moving => {
                actor.body.velocity.y = (actor.body.velocity.y + ACCELERATION * TICK).min(spec.number("speed"));
                actor.body.hitbox.y += actor.body.velocity.y * TICK;
            }
            _ => {}
        }
    }

    fn surface(&self, _: &Actor, _: &Spec) -> Option<Surface> {
        Some(Surface::OneWay)
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        let effect = (actor.mode == Mode::WindingUp).then_some(Effect::Flashing);
        out.push(Figure { effect, ..Figure::new(spec.kind.name, "idle", actor.body.hitbox) });
    }
}
