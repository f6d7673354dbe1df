//! Somebody to talk to, and for scenes to move about.

use crate::sim::prelude::*;
use crate::sim::talk::Talk;

pub static CHARACTER: Kind = Kind::actor(
    "character",
    Category::Markers,
    "Says its lines in turn, when the hero presses up beside it",
    |reader| {
        Box::new(Character {
            name: reader.text("name", "", 40, "shown over what it says, and what scenes call it"),
            talk: Talk::read(reader),
            height: reader.role(Role::Reach, |reader| reader.number("tall", 1.5, 0.5..=8.0, "its height, in tiles")),
        })
    },
);

/// It turns to a hero who comes this near, in tiles.
const NEAR: f64 = 3.0;

/// It stays where it is put, and nothing harms it.
struct Character {
    name: String,
    talk: Talk,
    height: f64,
}

impl Behavior for Character {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.8, self.height))
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let way = world.nearest_hero(actor).hitbox().center() - actor.center();
        if way.length() < NEAR && way.x.abs() > 0.25 && !world.is_staged() {
            actor.facing = Facing::of(way.x);
        }
    }

    fn talk(&self) -> Option<&Talk> {
        Some(&self.talk)
    }

    fn caption(&self) -> &str {
        &self.name
    }

    fn links(&self) -> Links {
        let switches = self.talk.channels(true).map(Channel::number).collect();
        Links { switches, obeys: self.talk.waits_for(), ..Links::default() }
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        self.talk.landmarks(actor, out);
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(actor.figure(sprite, "idle").in_layer(Layer::Props));
    }
}
