//! Things to pick up and throw. A used or lost one comes back, so a fight never runs out of them.

use super::ball::THROW_TICKS;
use crate::sim::mover::Body;
use crate::sim::prelude::*;
use crate::sim::{Hero, Outcome};

pub static ROCK: Kind = Kind::actor("rock", Category::Items, "Fire picks it up, and fire again throws it", |reader| {
    Throwable::new(reader, 1)
})
.symbol('q');
pub static TORCH: Kind = Kind::actor("torch", Category::Items, "Like a rock, and burns for twice the harm", |reader| {
    Throwable::new(reader, 2)
})
.symbol('t');

/// How far from the hero's side it can be picked up, in tiles.
const REACH: f64 = 0.5;

/// In tiles.
const TALLEST_POST: i32 = 24;

/// How far above the hero's feet a throw begins, in tiles.
const HAND_HEIGHT: f64 = 0.2;

/// `Idle` where it was placed, `Carried`, `Moving` when thrown, then `Away` until it returns.
/// Its `count` is how many tiles it was placed above the floor: a post holds it up.
struct Throwable {
    speed: f64,
    damage: u32,
    lob: f64,
    return_time: u32,
}

impl Throwable {
    fn new(reader: &mut SettingsReader, damage: u32) -> Box<Self> {
        Box::new(Self {
            speed: reader.speed(14.0),
            damage: reader.whole("damage", damage, 1..=99, "how many hits it is worth"),
            lob: reader.number("lob", 0.55, 0.0..=20.0, "how high a throw rises, in tiles"),
            return_time: reader.ticks("return_time", 2.5, 0.0..=600.0, "seconds until a used one is back"),
        })
    }

    fn be_carried(&self, actor: &mut Actor, world: &mut World) {
        let hero = &mut world.heroes[actor.owner];
        let (hitbox, size) = (hero.hitbox(), Vec2::new(actor.home.w, actor.home.h));
        if !hero.is_alive() && world.outcome == Outcome::Playing {
            hero.carrying = false;
            return self.struck(actor, world);
        }
        if !hero.pressed.contains(Input::FIRE) {
            actor.body.hitbox = Rect::standing(Vec2::new(hitbox.center().x, hitbox.y), size);
            return;
        }
        let_go(hero);
        // It leaves from inside the hero, where there is sure to be room, and low enough to hit a walker.
        actor.body = Body::at(Rect::standing(hitbox.feet() - Vec2::new(0.0, HAND_HEIGHT), size));
        actor.facing = hero.facing();
        actor.body.velocity.x = actor.facing.sign() * self.speed;
        world.toss(actor, self.lob);
        world.events.push(Event::Threw { at: actor.center() });
        actor.begin(Activity::Moving);
    }
}

/// Gives `true` if a hero within reach has pressed fire, and now carries it.
pub(in crate::sim) fn pick_up(actor: &mut Actor, world: &mut World) -> bool {
    let taker = world.heroes.living().find(|(_, hero)| {
        let in_reach = hero.hitbox().grown(REACH, 0.0).overlaps(actor.body.hitbox);
        hero.pressed.contains(Input::FIRE) && !hero.carrying && in_reach
    });
    let Some((owner, _)) = taker else { return false };
    let hero = &mut world.heroes[owner];
    hero.pressed.remove(Input::FIRE);
    hero.carrying = true;
    world.events.push(Event::PickedUp);
    (actor.owner, actor.activity) = (owner, Activity::Carried);
    true
}

/// The hero's part of a throw.
pub(in crate::sim) fn let_go(hero: &mut Hero) {
    hero.pressed.remove(Input::FIRE);
    hero.carrying = false;
    hero.timers.throw = THROW_TICKS;
}

impl Behavior for Throwable {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.7, 0.7))
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        actor.facing = world.towards_hero(actor);
        let is_air =
            |depth: &i32| world.terrain.floor_under(actor.home.feet() + Vec2::new(0.0, f64::from(*depth))).is_none();
        actor.count = (0..TALLEST_POST).take_while(is_air).count() as u32;
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let activity = actor.activity;
        match activity {
            Activity::Idle if pick_up(actor, world) => actor.begin(Activity::Carried),
            Activity::Carried => self.be_carried(actor, world),
            Activity::Moving => {
                world.tumble(actor);
                if actor.body.grounded() || world.is_lost(actor) {
                    self.struck(actor, world);
                }
            }
            Activity::Away if actor.age >= self.return_time => {
                actor.begin(Activity::Idle);
                world.events.push(Event::Puff { at: actor.center() });
            }
            _ => {}
        }
    }

    fn attack(&self, actor: &Actor) -> Option<Attack> {
        (actor.activity == Activity::Moving).then_some(Attack::Thrown(self.damage))
    }

    fn struck(&self, actor: &mut Actor, world: &mut World) {
        world.events.push(Event::Puff { at: actor.center() });
        actor.body = Body::at(actor.home);
        actor.begin(Activity::Away);
    }

    fn report(&self, actor: &Actor, _: &World, hero: Rect, situation: &mut Situation) {
        situation.can_fire |= actor.activity == Activity::Idle && (actor.center() - hero.center()).length() < 2.0;
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        if actor.count > 0 {
            let post = Rect::new(actor.home.center().x - 0.25, actor.home.bottom(), 0.5, actor.count.into());
            out.push(Figure::new("post", "idle", post).in_layer(Layer::BehindTiles));
        }
        if actor.activity != Activity::Away {
            out.push(actor.figure(sprite, "idle"));
        }
    }
}
