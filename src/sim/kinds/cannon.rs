//! A solid tile that fires at the hero, and its shot.

use super::enemy::{self, EnemyStats};
use crate::sim::prelude::*;

pub static CANNON: Kind =
    Kind::actor("cannon", Category::Blocks, "Solid; the top of a column fires at the hero", |reader| {
        Box::new(Cannon {
            interval: reader.ticks("interval", 3.0, 0.3..=600.0, "seconds between shots"),
            reach: reader.number("reach", 14.0, 0.0..=24.0, "how near the hero must be, in tiles"),
            power: reader.number("power", 1.0, 0.1..=4.0, "multiplies the shot's speed"),
            aim: Heading::named(
                reader.role(Role::Direction, |reader| reader.name("direction", AT_THE_HERO, aims, "the way it fires")),
            ),
            channel: reader.channel_to_work(),
        })
    })
    .with_tile(|_| Tile::Cannon)
    .symbol('C');

pub static SHOT: Kind =
    Kind::actor("shot", Category::Missiles, "Flies straight through everything; can be stomped", |reader| {
        Box::new(Shot { speed: reader.speed(5.5), stats: EnemyStats::new(reader, 200, true) })
    });

const AT_THE_HERO: &str = "hero";

fn aims() -> Vec<&'static str> {
    [vec![AT_THE_HERO], Heading::names()].concat()
}

/// It holds its fire while the hero is too near to dodge.
const POINT_BLANK: f64 = 2.5;

struct Cannon {
    interval: u32,
    reach: f64,
    power: f64,
    /// `None` stands for left or right, at the hero.
    aim: Option<Heading>,
    channel: Option<Channel>,
}

impl Behavior for Cannon {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        cell.tile().rect()
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let pos = actor.center().tile();
        if self.aim != Some(Heading::Down) && world.terrain.tile(pos.offset(0, -1)) == Tile::Cannon {
            actor.status = Status::Gone;
            return;
        }
        if !actor.follow(self.channel, world) {
            return;
        }
        let to_hero = world.nearest_hero(actor).hitbox().center() - actor.center();
        let way = self.aim.unwrap_or(Heading::along_x(world.towards_hero(actor).sign()));
        let distance = if way.is_level() { to_hero.x.abs() } else { to_hero.length() };
        let clear = !world.terrain.tile_or_wall((actor.center() + way.unit()).tile()).is_solid();
        if actor.age >= self.interval && clear && (POINT_BLANK..=self.reach).contains(&distance) {
            actor.age = 0;
            let mut shot = world.make(&SHOT, actor.center() + way.unit() * 0.5, Facing::of(way.unit().x));
            shot.body.velocity = way.unit() * (shot.body.velocity.x * self.power);
            world.events.push(Event::CannonFired { at: shot.center() });
            world.actors.push(shot);
        }
    }

    fn links(&self) -> Links {
        Links { obeys: self.channel, ..Links::default() }
    }

    /// While it works, the tile is all there is to see.
    fn figures(&self, actor: &Actor, _: &'static str, out: &mut Vec<Figure>) {
        out.extend(actor.shutter_if_off());
    }
}

/// However slow a shot is set to be, it does not pile up for ever.
const SHOT_LIFE: f64 = 20.0;

struct Shot {
    speed: f64,
    stats: EnemyStats,
}

impl Behavior for Shot {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.8, 0.7))
    }

    fn set_up(&self, actor: &mut Actor) {
        actor.health = self.stats.toughness;
        actor.body.velocity.x = self.speed;
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        actor.body.hitbox = actor.body.hitbox.moved(actor.body.velocity * TICK);
        if actor.age > ticks(SHOT_LIFE) {
            enemy::vanish(actor, world);
        }
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, Meeting { hero, contact }: Meeting) -> Touch {
        if let Some(touch) = self.stats.one_sided_touch(actor, world, hero) {
            return touch;
        }
        if contact != Contact::FromAbove {
            return Touch::Harm;
        }
        if self.stats.stomp(actor, world, hero) {
            actor.status = Status::Knocked;
            actor.body.velocity = Vec2::ZERO;
        }
        Touch::Bounce
    }

    fn take_damage(&self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        self.stats.take_damage(actor, world, attack)
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let is_upright = actor.body.velocity.y != 0.0 && actor.status != Status::Knocked;
        out.push(actor.figure(if is_upright { "cannonball" } else { sprite }, "idle"));
    }
}
