//! A swimmer that lunges at a hero in its water.

use super::enemy::{self, EnemyStats};
use crate::sim::prelude::*;

pub static FISH: Kind =
    Kind::actor("fish", Category::Enemies, "Swims, and lunges at a swimmer; a dash fells it", |reader| {
        Box::new(Fish {
            speed: reader.speed(2.0),
            stats: EnemyStats::new(reader, 200, false),
            sight: reader.number("sight", 5.0, 0.0..=24.0, "how near ahead a hero must be for a lunge, in tiles"),
            lunge_speed: reader.number("lunge_speed", 8.0, 0.1..=30.0, "tiles/s"),
            facing: reader.facing(),
        })
    })
    .symbol('n')
    .spawnable();

// In seconds.
const CALM: f64 = 1.2;
const GAPING: f64 = 0.5;
const LUNGE: f64 = 0.6;

/// How high it flops on land, in tiles.
const FLOP: f64 = 0.75;

/// `Idle` as it cruises, `WindingUp`, then `Acting` as it lunges.
struct Fish {
    speed: f64,
    stats: EnemyStats,
    sight: f64,
    lunge_speed: f64,
    facing: Option<Facing>,
}

impl Fish {
    /// The way to a hero who is in the water, ahead and near.
    fn prey(&self, actor: &Actor, world: &World) -> Option<Vec2> {
        let hero = world.nearest_hero(actor).hitbox().center();
        let way = hero - actor.center();
        (Facing::of(way.x) == actor.facing && way.length() < self.sight && world.terrain.is_water(hero)).then_some(way)
    }

    /// Back towards the depth that it was placed at.
    fn cruise(&self, actor: &mut Actor) {
        let to_depth = (actor.home.y - actor.body.hitbox.y).clamp(-1.0, 1.0);
        actor.body.velocity = Vec2::new(actor.facing.sign(), to_depth / 2.0) * self.speed;
    }
}

/// Moves by its velocity, and turns at a wall or where the water ends.
fn swim(actor: &mut Actor, world: &World) {
    world.terrain.ride(&mut actor.body);
    let by = actor.body.velocity * TICK;
    let nose = Vec2::new(actor.facing.sign() * actor.body.hitbox.w / 2.0 + by.x, 0.0);
    let is_wet = |offset: Vec2| world.terrain.is_water(actor.center() + offset);
    let (wet_ahead, wet_aside) = (is_wet(nose), is_wet(Vec2::new(0.0, by.y)));
    let by = Vec2::new(if wet_ahead { by.x } else { 0.0 }, if wet_aside { by.y } else { 0.0 });
    actor.body.travel(&world.terrain, by);
    if (!wet_ahead || actor.body.hit_wall()) && actor.activity == Activity::Idle {
        actor.facing = actor.facing.reversed();
    }
}

impl Behavior for Fish {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.9, 0.7))
    }

    fn set_up(&self, actor: &mut Actor) {
        actor.health = self.stats.toughness;
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        actor.facing = self.facing.unwrap_or_else(|| world.towards_hero(actor));
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        if !world.terrain.is_water(actor.center()) {
            actor.begin(Activity::Idle);
            if actor.body.grounded() {
                world.toss(actor, FLOP);
            }
            return enemy::walk(actor, self.speed / 2.0, world);
        }
        match (actor.activity, self.prey(actor, world)) {
            (Activity::Idle, Some(_)) if actor.age >= ticks(CALM) => {
                actor.body.velocity = Vec2::ZERO;
                actor.begin(Activity::WindingUp);
            }
            (Activity::Idle, _) => self.cruise(actor),
            (Activity::WindingUp, _) if actor.age < ticks(GAPING) => {}
            (Activity::WindingUp, Some(way)) => {
                actor.body.velocity = way * (self.lunge_speed / way.length().max(0.1));
                actor.begin(Activity::Acting);
            }
            (Activity::Acting, _) if actor.age < ticks(LUNGE) => {}
            _ => actor.begin(Activity::Idle),
        }
        swim(actor, world);
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, Meeting { hero, contact }: Meeting) -> Touch {
        if let Some(touch) = self.stats.one_sided_touch(actor, world, hero) {
            return touch;
        }
        let is_stomped = contact == Contact::FromAbove && !world.terrain.is_water(actor.center());
        if !is_stomped && !world.heroes[hero].is_dashing() && !world.heroes[hero].is_pounding() {
            return Touch::Harm;
        }
        if self.stats.stomp(actor, world, hero) {
            enemy::knock_out(actor, world);
        }
        if is_stomped { Touch::Bounce } else { Touch::Nothing }
    }

    fn take_damage(&self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        self.stats.take_damage(actor, world, attack)
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let pose = match actor.activity {
            Activity::WindingUp => "windup",
            Activity::Acting => "lunge",
            _ => "swim",
        };
        out.push(actor.figure(sprite, pose));
    }
}
