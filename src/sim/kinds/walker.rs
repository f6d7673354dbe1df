//! The simplest enemies: one that a stomp flattens, and one with spikes on its back.

use super::enemy::{self, patrolling};
use super::prelude::*;
use crate::sim::Category::Enemies;

pub static WALKER: Kind = Kind::actor("walker", Enemies, "Walks on until stomped", &SOFT)
    .symbol('e')
    .settings(&patrolling(2.0, 100, false, false));
pub static WINGED_WALKER: Kind = Kind::actor("winged-walker", Enemies, "A walker that hops", &SOFT)
    .symbol('w')
    .settings(&patrolling(2.0, 200, false, true));
pub static SPIKED: Kind = Kind::actor("spiked", Enemies, "Cannot be stomped", &SPINY)
    .symbol('y')
    .settings(&patrolling(2.0, 200, false, false));
pub static WINGED_SPIKED: Kind = Kind::actor("winged-spiked", Enemies, "A spiked one that hops", &SPINY)
    .symbol('Y')
    .settings(&patrolling(2.0, 400, false, true));

const SOFT: Walker = Walker { sprite: "walker", stompable: true };
const SPINY: Walker = Walker { sprite: "spiked", stompable: false };

struct Walker {
    sprite: &'static str,
    stompable: bool,
}

impl Behavior for Walker {
    fn set_up(&self, actor: &mut Actor, spec: &Spec) {
        enemy::set_up_patrol(actor, spec);
    }

    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        enemy::patrol(actor, spec, world);
    }

    fn touch(&self, actor: &mut Actor, spec: &Spec, world: &mut World, contact: Contact) -> Touch {
        if let Some(touch) = enemy::one_sided_touch(actor, spec, world) {
            return touch;
        }
        if contact != Contact::FromAbove || !self.stompable {
            return Touch::Harm;
        }
        if enemy::stomp(actor, spec, world) {
            actor.status = Status::Squashed(ticks(0.4));
        }
        Touch::Bounce
    }

    fn suffer(&self, actor: &mut Actor, spec: &Spec, world: &mut World, attack: Attack) -> bool {
        enemy::suffer(actor, spec, world, attack)
    }

    fn figures(&self, actor: &Actor, _: &Spec, out: &mut Vec<Figure>) {
        out.push(actor.figure(self.sprite, "walk"));
    }
}
