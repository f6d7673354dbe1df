//! An enemy in armour, which the pound defeats.

use super::enemy::{self, Patrol, PatrolDefaults};
use crate::sim::prelude::*;

pub static IRONBACK: Kind =
    Kind::actor("ironback", Category::Enemies, "A stomp only bounces off; a pound cracks it", |reader| {
        Box::new(Ironback { patrol: Patrol::new(reader, PatrolDefaults::walking(400).careful()) })
    })
    .symbol('A')
    .spawnable();

struct Ironback {
    patrol: Patrol,
}

impl Behavior for Ironback {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(1.0, 0.9))
    }

    fn set_up(&self, actor: &mut Actor) {
        self.patrol.set_up(actor);
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        self.patrol.wake(actor, world);
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        self.patrol.go(actor, world);
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, Meeting { hero, contact }: Meeting) -> Touch {
        let stats = self.patrol.stats;
        if let Some(touch) = stats.one_sided_touch(actor, world, hero) {
            return touch;
        }
        if contact != Contact::FromAbove {
            return Touch::Harm;
        }
        if !world.heroes[hero].is_pounding() {
            world.events.push(Event::Kicked { at: actor.center() });
        } else if stats.stomp(actor, world, hero) {
            enemy::knock_out(actor, world);
        }
        Touch::Bounce
    }

    /// Fire and rocks burst on its armour.
    fn take_damage(&self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        matches!(attack, Attack::Fire | Attack::Thrown(_)) || self.patrol.stats.take_damage(actor, world, attack)
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(actor.figure(sprite, "walk"));
    }
}
