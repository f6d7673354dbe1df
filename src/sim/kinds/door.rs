//! A door to another part of the level.

use crate::sim::course::Course;
use crate::sim::prelude::*;

pub static DOOR: Kind = Kind::actor("door", Category::Puzzles, "Pressing up here takes the hero elsewhere", |reader| {
    Box::new(Door {
        to: reader.place("to", "the [column, row] where the hero comes out"),
        channel: reader.channel_if_any("the one that it waits for, or 0 for none"),
    })
});

/// How long after one door a hero can take another, in seconds. A key that repeats would take them straight back.
const PAUSE: f64 = 0.6;

/// `Resting` while its channel keeps it shut.
struct Door {
    to: Vec2,
    channel: Option<Channel>,
}

/// Takes a hero who has pressed up through the door that they stand at. The same key asks for a jump, and gets none.
pub(in crate::sim) fn enter_if_asked(world: &mut World, course: &Course, id: HeroId) {
    let hero = &world.heroes[id];
    if !hero.pressed.contains(Input::UP) || !hero.grounded() || !hero.is_alive() {
        return;
    }
    let doors = world.actors.iter().filter(|actor| *course.spec(actor.spec).kind == DOOR);
    let open = doors.filter(|door| door.activity == Activity::Idle && door.home.overlaps(hero.hitbox()));
    let offset = |door: &&Actor| (door.center().x - hero.hitbox().center().x).abs();
    let nearest = open.min_by(|a, b| offset(a).total_cmp(&offset(b)));
    let Some(to) = nearest.and_then(|door| course.spec(door.spec).behavior.links().leads_to) else { return };
    world.heroes[id].pressed.remove(Input::UP | Input::JUMP);
    if world.heroes[id].timers.door == 0 {
        world.heroes[id].timers.door = ticks(PAUSE);
        world.take_to(id, to);
    }
}

impl Behavior for Door {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(1.0, 2.0))
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        actor.follow(self.channel, world);
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        actor.follow(self.channel, world);
    }

    fn links(&self) -> Links {
        Links { leads_to: Some(self.to), obeys: self.channel, ..Links::default() }
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.push(Landmark::Door { from: actor.home, to: self.to, channel: self.channel });
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let pose = if actor.activity == Activity::Resting { "locked" } else { "idle" };
        out.push(Figure::new(sprite, pose, actor.home).in_layer(Layer::Props));
    }
}
