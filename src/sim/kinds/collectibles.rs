//! Gems and keys. Each is known by its number in the level, so that one already found does not come back.

use crate::sim::course::PlacementId;
use crate::sim::prelude::*;

pub static GEM: Kind = Kind::actor("gem", Category::Items, "Counted, and kept even if the hero falls", |reader| {
    Box::new(Gem { points: reader.points(1000) })
})
.symbol('g');

pub static KEY: Kind = Kind::actor("key", Category::Puzzles, "Opens one lock", |_| Box::new(Key)).symbol('f');

const SIZE: Vec2 = Vec2::new(1.0, 1.0);

fn number(actor: &Actor, among: &[PlacementId]) -> Option<usize> {
    among.iter().position(|&id| Some(id) == actor.placement)
}

struct Gem {
    points: u32,
}

impl Behavior for Gem {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, SIZE)
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        if number(actor, &world.terrain.course.gems).is_some_and(|gem| world.progress().gems.contains(gem)) {
            actor.status = Status::Gone;
        }
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, _: Meeting) -> Touch {
        if let Some(gem) = number(actor, &world.terrain.course.gems) {
            world.terrain.progress.gems.set(gem, true);
            world.respawn.progress.gems.set(gem, true);
        }
        actor.status = Status::Gone;
        world.earn(self.points, actor.center());
        world.events.push(Event::GemTaken { at: actor.center() });
        Touch::Nothing
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(Figure::new(sprite, "idle", actor.home));
    }
}

struct Key;

impl Behavior for Key {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, SIZE)
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        if number(actor, &world.terrain.course.keys).is_some_and(|key| world.progress().keys.contains(key)) {
            actor.status = Status::Gone;
        }
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, _: Meeting) -> Touch {
        if let Some(key) = number(actor, &world.terrain.course.keys) {
            world.terrain.progress.keys.set(key, true);
        }
        actor.status = Status::Gone;
        world.events.push(Event::KeyTaken { at: actor.center() });
        Touch::Nothing
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(Figure::new(sprite, "idle", actor.home));
    }
}
