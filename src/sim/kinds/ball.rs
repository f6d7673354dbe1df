//! What the hero throws in fire and ice form.

use super::enemy;
use crate::sim::Form;
use crate::sim::kind::SpecId;
use crate::sim::prelude::*;

pub static FIREBALL: Kind =
    Kind::actor("fireball", Category::Missiles, "Bounces, and defeats most enemies", |reader| {
        Ball::new(reader, Attack::Fire, 13.0, 0.7)
    });
pub static ICEBALL: Kind = Kind::actor("iceball", Category::Missiles, "Rolls, and freezes an enemy", |reader| {
    Ball::new(reader, Attack::Ice, 11.0, 0.0)
});

/// How long the hero holds the throwing pose.
pub(super) const THROW_TICKS: u32 = 10;

/// Throws a ball if fire was pressed and nothing else, such as a rock to pick up, took the press.
pub(in crate::sim) fn throw_if_asked(world: &mut World, owner: HeroId) {
    let hero = &world.heroes[owner];
    let kind = match hero.form() {
        _ if !hero.pressed.contains(Input::FIRE) || !world.is_in_play(owner) => return,
        Form::Fire => &FIREBALL,
        Form::Ice => &ICEBALL,
        Form::Small | Form::Big => return,
    };
    let spec = SpecId::of(kind.id());
    let already_out = world.actors.iter().filter(|actor| actor.spec == spec && actor.owner == owner).count();
    if already_out < world.rules().player.balls as usize {
        let hitbox = hero.hitbox();
        let hand = Vec2::new(hitbox.center().x, hitbox.bottom() - hitbox.h.min(1.5) / 2.0);
        world.actors.push(Actor { owner, ..world.make(kind, hand, hero.facing()) });
        world.heroes[owner].timers.throw = THROW_TICKS;
        world.events.push(Event::Threw { at: hand });
    }
}

struct Ball {
    attack: Attack,
    speed: f64,
    hop: f64,
    lifetime: u32,
}

impl Ball {
    fn new(reader: &mut SettingsReader, attack: Attack, speed: f64, hop: f64) -> Box<Self> {
        Box::new(Self {
            attack,
            speed: reader.speed(speed),
            hop: reader.number("hop", hop, 0.0..=20.0, "how high it bounces, in tiles"),
            lifetime: reader.ticks("time", 1.4, 0.1..=60.0, "seconds it lasts"),
        })
    }
}

impl Behavior for Ball {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.5, 0.5))
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        if actor.body.grounded() {
            world.toss(actor, self.hop);
        }
        enemy::walk(actor, self.speed, world);
        if actor.body.hit_wall() || actor.age >= self.lifetime {
            enemy::vanish(actor, world);
        }
    }

    fn attack(&self, _: &Actor) -> Option<Attack> {
        Some(self.attack)
    }

    fn struck(&self, actor: &mut Actor, world: &mut World) {
        enemy::vanish(actor, world);
    }
}
