//! A plant that rises from a pipe to bite.

use super::enemy::{self, EnemyStats};
use crate::sim::prelude::*;

pub static PLANT: Kind =
    Kind::actor("plant", Category::Enemies, "Bites from a pipe; goes in the cell above it", |reader| {
        Box::new(Plant {
            speed: reader.speed(2.5),
            stats: EnemyStats::new(reader, 200, false),
            bite_time: reader.ticks("bite_time", 1.2, 0.0..=60.0, "seconds it stays out"),
            hide_time: reader.ticks("hide_time", 1.8, 0.0..=60.0, "seconds it stays in"),
        })
    })
    .symbol('p')
    .needing(Needs::Pipe);

/// It stays in while the hero's middle is this near to its own, as when standing on or against the pipe.
const SHYNESS: f64 = 1.6;

/// `Resting` in the pipe, `Emerging`, `Acting` while out, then `Moving` back in.
struct Plant {
    speed: f64,
    stats: EnemyStats,
    bite_time: u32,
    hide_time: u32,
}

impl Behavior for Plant {
    fn hitbox(&self, cell: Vec2, tiles: Surroundings) -> Rect {
        enemy::centred_on_pipe(Rect::in_cell(cell, Vec2::new(0.75, 1.5)), tiles)
    }

    fn set_up(&self, actor: &mut Actor) {
        actor.health = self.stats.toughness;
        actor.activity = Activity::Resting;
        actor.body.hitbox.y = actor.home.bottom();
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let hero_is_near = (world.nearest_hero(actor).hitbox().center().x - actor.center().x).abs() < SHYNESS;
        let (out, hidden, y) = (actor.home.y, actor.home.bottom(), actor.body.hitbox.y);
        let stride = self.speed * TICK;
        match actor.activity {
            Activity::Resting if actor.age >= self.hide_time && !hero_is_near => actor.begin(Activity::Emerging),
            Activity::Emerging if y <= out => actor.begin(Activity::Acting),
            Activity::Emerging => actor.body.hitbox.y = (y - stride).max(out),
            Activity::Acting if actor.age >= self.bite_time => actor.begin(Activity::Moving),
            Activity::Moving if y >= hidden => actor.begin(Activity::Resting),
            Activity::Moving => actor.body.hitbox.y = (y + stride).min(hidden),
            _ => {}
        }
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        if actor.activity == Activity::Resting {
            return Touch::Nothing;
        }
        self.stats.one_sided_touch(actor, world, meeting.hero).unwrap_or(Touch::Harm)
    }

    fn take_damage(&self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        actor.activity != Activity::Resting && self.stats.take_damage(actor, world, attack)
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        if actor.activity != Activity::Resting {
            let layer = if actor.status == Status::Knocked { Layer::Actors } else { Layer::BehindTiles };
            out.push(actor.figure(sprite, "idle").in_layer(layer));
        }
    }

    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(Figure::new(sprite, "idle", actor.home));
    }
}
