//! The mouth of a pipe that lets out enemies.

use super::enemy;
use crate::sim::KindId;
use crate::sim::prelude::*;
use crate::sim::things::built_in::WALKER;

pub static SPAWNER: Kind =
    Kind::actor("spawner", Category::Hazards, "A tile of pipe that lets out enemies", |reader| {
        Box::new(Spawner {
            enemy: reader.enemy("enemy", &WALKER, "what comes out"),
            way: reader.direction(Heading::Up),
            facing: reader.facing(),
            interval: reader.ticks("interval", 3.0, 0.5..=600.0, "seconds between enemies"),
            most: reader.whole("most", 3, 1..=20, "it waits while this many that were let out or summoned are about"),
            channel: reader.channel_to_work(),
        })
    })
    .with_tile(|_| Tile::Pipe)
    .symbol('P');

/// It lets nothing out while a hero is this near to its mouth, in tiles.
const SHYNESS: f64 = 1.0;

struct Spawner {
    enemy: KindId,
    way: Heading,
    facing: Option<Facing>,
    interval: u32,
    most: u32,
    channel: Option<Channel>,
}

impl Behavior for Spawner {
    /// The middle of a pipe that is two wide, if it points up or down.
    fn hitbox(&self, cell: Vec2, tiles: Surroundings) -> Rect {
        let above = cell.tile().offset(0, -1).rect();
        let x = if self.way.is_level() { above.x } else { enemy::centred_on_pipe(above, tiles).x };
        Rect { x, ..cell.tile().rect() }
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        if !actor.follow(self.channel, world) || actor.age < self.interval || world.minions >= self.most as usize {
            return;
        }
        let mouth = actor.home.moved(self.way.unit());
        let is_watched = world.heroes.living().any(|(_, hero)| hero.hitbox().overlaps(mouth.grown(SHYNESS, SHYNESS)));
        if !is_watched && world.terrain.is_free(mouth) {
            let facing = match self.way {
                Heading::Left | Heading::Right => Facing::of(self.way.unit().x),
                Heading::Up | Heading::Down => world.towards_hero(actor),
            };
            world.let_out(self.enemy, actor.home, mouth, self.facing.unwrap_or(facing));
            actor.age = 0;
        }
    }

    fn links(&self) -> Links {
        Links { obeys: self.channel, ..Links::default() }
    }

    /// While it works, the pipe is all there is to see in play.
    fn figures(&self, actor: &Actor, _: &'static str, out: &mut Vec<Figure>) {
        out.extend(actor.shutter_if_off());
    }

    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(Figure::new(sprite, "idle", actor.home));
    }
}
