//! The simplest enemies: one that a stomp flattens, and one with spikes on its back.

use super::enemy::{Patrol, PatrolDefaults};
use crate::sim::Category::Enemies;
use crate::sim::prelude::*;

pub static WALKER: Kind = Kind::actor("walker", Enemies, "Walks on until stomped", |reader| {
    Walker::soft(reader, PatrolDefaults::walking(100))
})
.symbol('e')
.spawnable();
pub static WINGED_WALKER: Kind = Kind::actor("winged-walker", Enemies, "A walker that hops", |reader| {
    Walker::soft(reader, PatrolDefaults::hopping(200))
})
.symbol('w')
.drawn_as("walker")
.spawnable();
pub static SPIKED: Kind =
    Kind::actor("spiked", Enemies, "Cannot be stomped", |reader| Walker::spiny(reader, PatrolDefaults::walking(200)))
        .symbol('y')
        .spawnable();
pub static WINGED_SPIKED: Kind = Kind::actor("winged-spiked", Enemies, "A spiked one that hops", |reader| {
    Walker::spiny(reader, PatrolDefaults::hopping(400))
})
.symbol('Y')
.drawn_as("spiked")
.spawnable();

struct Walker {
    patrol: Patrol,
    stompable: bool,
}

impl Walker {
    fn soft(reader: &mut SettingsReader, defaults: PatrolDefaults) -> Box<Self> {
        Box::new(Self { patrol: Patrol::new(reader, defaults), stompable: true })
    }

    fn spiny(reader: &mut SettingsReader, defaults: PatrolDefaults) -> Box<Self> {
        Box::new(Self { patrol: Patrol::new(reader, defaults), stompable: false })
    }
}

impl Behavior for Walker {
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
        if contact != Contact::FromAbove || !self.stompable {
            return Touch::Harm;
        }
        if stats.stomp(actor, world, hero) {
            actor.status = Status::Squashed(ticks(0.4));
        }
        Touch::Bounce
    }

    fn take_damage(&self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        self.patrol.stats.take_damage(actor, world, attack)
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(actor.figure(sprite, "walk"));
    }
}
