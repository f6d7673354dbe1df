//! An unseen rectangle that notices a hero.

use super::area::outline;
use crate::sim::prelude::*;

pub static SENSOR: Kind =
    Kind::actor("sensor", Category::Puzzles, "Unseen; keeps its channel on while a hero is inside", |reader| {
        Box::new(Sensor {
            size: Vec2::new(reader.width(2.0, 0.5..=4096.0), reader.height(2.0, 0.5..=512.0)),
            channel: reader.channel("the one that it turns on"),
            linger: reader.ticks("linger", 0.0, 0.0..=60.0, "seconds that the channel stays on once it is left"),
            once: reader.flag("once", false, "the channel stays on for good"),
        })
    });

struct Sensor {
    size: Vec2,
    channel: Channel,
    linger: u32,
    once: bool,
}

impl Sensor {
    fn trip(&self, world: &mut World) {
        if self.once {
            world.set_channel(self.channel, true, None);
        } else {
            world.hold_channel(self.channel, self.linger);
        }
    }
}

impl Behavior for Sensor {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.size.x, self.size.y)
    }

    fn touch(&self, _: &mut Actor, world: &mut World, _: Meeting) -> Touch {
        self.trip(world);
        Touch::Nothing
    }

    fn links(&self) -> Links {
        Links { sets: Some(self.channel), ..Links::default() }
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.push(Landmark::Sensor { channel: self.channel, at: actor.home, once: self.once });
    }

    fn figures(&self, _: &Actor, _: &'static str, _: &mut Vec<Figure>) {}

    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        outline(actor.home, sprite, out);
    }
}
