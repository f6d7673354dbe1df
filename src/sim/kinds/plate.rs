//! A switch in the floor, for one hero to hold while another goes through.

use crate::sim::prelude::*;

pub static PLATE: Kind =
    Kind::actor("plate", Category::Puzzles, "Keeps its channel on while a hero or a crate is on it", |reader| {
        Box::new(Plate {
            channel: reader.channel("the one that it turns on"),
            linger: reader.ticks("linger", 0.0, 0.0..=60.0, "seconds that the channel stays on once it is left"),
        })
    });

const SPRITES: [&str; 4] = ["plate-1", "plate-2", "plate-3", "plate-4"];

/// `Acting` while it is stood on.
struct Plate {
    channel: Channel,
    linger: u32,
}

impl Behavior for Plate {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(1.0, 0.25))
    }

    fn stays_awake(&self, actor: &Actor) -> bool {
        actor.activity == Activity::Acting
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let pressed = world.heroes.living().any(|(_, hero)| hero.grounded() && hero.hitbox().overlaps(actor.home))
            || world.terrain.is_weighed_down(actor.home);
        actor.activity = if pressed { Activity::Acting } else { Activity::Idle };
        if pressed {
            world.hold_channel(self.channel, self.linger);
        }
    }

    fn links(&self) -> Links {
        Links { sets: Some(self.channel), ..Links::default() }
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        let (channel, at) = (self.channel, actor.home);
        // One that lingers gives a hero time to get somewhere, and so needs no crate.
        let lingers = self.linger >= ticks(1.0);
        out.push(if lingers { Landmark::Sensor { channel, at, once: false } } else { Landmark::Plate { channel, at } });
    }

    fn picks_its_sprite(&self) -> bool {
        true
    }

    fn figures(&self, actor: &Actor, _: &'static str, out: &mut Vec<Figure>) {
        let pose = if actor.activity == Activity::Acting { "on" } else { "idle" };
        out.push(Figure::new(SPRITES[self.channel.color()], pose, actor.home).in_layer(Layer::Props));
    }
}
