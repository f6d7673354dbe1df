//! What the hero throws in fire and ice form.

use super::enemy;
use super::prelude::*;
use crate::sim::Form;
use crate::sim::kind::SpecId;

pub static FIREBALL: Kind =
    Kind::actor("fireball", Category::Missiles, "Bounces, and defeats most enemies", &Ball(Attack::Fire))
        .settings(&settings(13.0, 0.7));
pub static ICEBALL: Kind =
    Kind::actor("iceball", Category::Missiles, "Rolls, and freezes an enemy", &Ball(Attack::Ice))
        .settings(&settings(11.0, 0.0));

const fn settings(speed: f64, hop: f64) -> [Setting; 3] {
    [
        Setting::speed(speed),
        Setting::number("hop", hop, (0.0, 20.0), "how high it bounces, in tiles"),
        Setting::number("time", 1.4, (0.1, 60.0), "seconds it lasts"),
    ]
}

/// How long the hero holds the throwing pose.
pub(super) const THROW_TICKS: u32 = 10;

/// Throws a ball if fire was pressed and nothing else, such as a rock to pick up, took the press.
pub(in crate::sim) fn throw_if_asked(world: &mut World) {
    let kind = match world.hero.form() {
        _ if !world.pressed.contains(Input::FIRE) || !world.is_playing() => return,
        Form::Fire => &FIREBALL,
        Form::Ice => &ICEBALL,
        Form::Small | Form::Big => return,
    };
    let spec = SpecId::of(kind.id());
    if world.actors.iter().filter(|actor| actor.spec == spec).count() < world.rules().player.balls as usize {
        let hero = world.hero.hitbox();
        let hand = Vec2::new(hero.center().x, hero.bottom() - hero.h.min(1.5) / 2.0);
        world.actors.push(world.make(kind, hand, world.hero.facing()));
        world.hero.timers.throw = THROW_TICKS;
        world.events.push(Event::Threw { at: hand });
    }
}

struct Ball(Attack);

impl Behavior for Ball {
    fn hitbox(&self, _: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.5, 0.5))
    }

    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        if actor.body.grounded() {
            world.toss(actor, spec.number("hop"));
        }
        enemy::walk(actor, spec.number("speed"), world);
        if actor.body.hit_wall() || actor.age >= spec.ticks("time") {
            enemy::vanish(actor, world);
        }
    }

    fn attack(&self, _: &Actor, _: &Spec) -> Option<Attack> {
        Some(self.0)
    }

    fn struck(&self, actor: &mut Actor, world: &mut World) {
        enemy::vanish(actor, world);
    }
}
