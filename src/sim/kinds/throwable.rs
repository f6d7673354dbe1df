//! Things to pick up and throw. A used or lost one comes back, so a fight never runs out of them.

use super::ball::THROW_TICKS;
use super::prelude::*;
use crate::sim::mover::Body;

pub static ROCK: Kind = Kind::actor("rock", Category::Items, "Fire picks it up, and fire again throws it", &Throwable)
    .symbol('q')
    .settings(&settings(1));
pub static TORCH: Kind = Kind::actor("torch", Category::Items, "Like a rock, and burns for twice the harm", &Throwable)
    .symbol('t')
    .settings(&settings(2));

const fn settings(damage: u32) -> [Setting; 4] {
    [
        Setting::speed(14.0),
        Setting::whole("damage", damage, (1, 99), "how many hits it is worth"),
        Setting::number("lob", 0.55, (0.0, 20.0), "how high a throw rises, in tiles"),
        Setting::number("return_time", 2.5, (0.0, 600.0), "seconds until a used one is back"),
    ]
}

/// How far from the hero's side it can be picked up, in tiles.
const REACH: f64 = 0.5;

/// How far above the hero's feet a throw begins, in tiles.
const HAND_HEIGHT: f64 = 0.2;

/// `Idle` where it was placed, `Carried`, `Moving` when thrown, then `Away` until it returns.
struct Throwable;

impl Behavior for Throwable {
    fn hitbox(&self, _: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.7, 0.7))
    }

    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        let (hero, asked) = (world.hero.hitbox(), world.pressed.contains(Input::FIRE));
        let size = Vec2::new(actor.home.w, actor.home.h);
        match actor.mode {
            Mode::Idle if asked && !world.hero.carrying && hero.grown(REACH, 0.0).overlaps(actor.body.hitbox) => {
                world.pressed.remove(Input::FIRE);
                world.hero.carrying = true;
                world.events.push(Event::PickedUp);
                actor.begin(Mode::Carried);
            }
            Mode::Carried if asked => {
                world.pressed.remove(Input::FIRE);
                (world.hero.carrying, world.hero.timers.throw) = (false, THROW_TICKS);
                // It leaves from inside the hero, where there is sure to be room, and low enough to hit a walker.
                actor.body = Body::at(Rect::standing(hero.feet() - Vec2::new(0.0, HAND_HEIGHT), size));
                actor.facing = world.hero.facing();
                actor.body.velocity.x = actor.facing.sign() * spec.number("speed");
                world.toss(actor, spec.number("lob"));
                world.events.push(Event::Threw { at: actor.center() });
                actor.begin(Mode::Moving);
            }
            Mode::Carried => actor.body.hitbox = Rect::standing(Vec2::new(hero.center().x, hero.y), size),
            Mode::Moving => {
                world.tumble(actor);
                if actor.body.grounded() || world.is_lost(actor) {
                    self.struck(actor, world);
                }
            }
            Mode::Away if actor.age >= spec.ticks("return_time") => {
                actor.begin(Mode::Idle);
                world.events.push(Event::Puff { at: actor.center() });
            }
            _ => {}
        }
    }

    fn attack(&self, actor: &Actor, spec: &Spec) -> Option<Attack> {
        (actor.mode == Mode::Moving).then(|| Attack::Thrown(spec.whole("damage")))
    }

    fn struck(&self, actor: &mut Actor, world: &mut World) {
        world.events.push(Event::Puff { at: actor.center() });
        actor.body = Body::at(actor.home);
        actor.begin(Mode::Away);
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        if actor.mode != Mode::Away {
            out.push(actor.figure(spec.kind.name, "idle"));
        }
    }
}
