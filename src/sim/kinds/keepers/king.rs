//! A fight for every move: he comes and goes in a puff, sets the floor alight, and never falls twice running to one blow.

use super::bout::Bout;
use super::perils::{BLAZE, FIRE_BED};
use super::{Keeper, Plan, Step};
use crate::sim::kinds::weapon::FLAME;
use crate::sim::prelude::*;

pub static KING: Kind =
    Kind::actor("king", Category::Enemies, "A boss who vanishes, burns the floor, and changes his weakness", |ask| {
        Keeper::new(ask, &PLAN)
    });

static PLAN: Plan = Plan {
    name: "King Doldrum",
    hits: 5,
    speed: 11.0,
    weakness: &[&["stomp"], &["dash"], &["pound"]],
    rounds: &[
        &[Step::WARN, APPEAR_ALOFT, VOLLEY, SCORCH, APPEAR_AFAR],
        &[Step::WARN, APPEAR_AFAR, Step::WARN, SWEEP, APPEAR_ALOFT, SCORCH, APPEAR_AFAR],
        &[Step::WARN, APPEAR_ALOFT, VOLLEY, APPEAR_AFAR, Step::WARN, SWEEP, APPEAR_ALOFT, SIEGE, APPEAR_AFAR],
    ],
    hoisted: false,
};

/// The height of his feet in the air, in tiles.
const ALOFT: f64 = 7.0;

const APPEAR_ALOFT: Step = Step::hidden("haze", "idle", |bout| appear(bout, ALOFT));
const APPEAR_AFAR: Step = Step::hidden("haze", "idle", |bout| appear(bout, 0.0));
const SWEEP: Step = Step::new("charge", |bout| bout.go(bout.end(bout.actor.facing), 0.0, bout.keeper.speed));
const SCORCH: Step = Step::new("summon", |bout| bout.cover_floor(&BLAZE, FIRE_BED));
const VOLLEY: Step = Step::new("throw", |bout| {
    throw_every(0.8, bout);
    bout.has_lasted(2.3)
});
const SIEGE: Step = Step::new("throw", |bout| {
    throw_every(1.7, bout);
    bout.cover_floor(&BLAZE, FIRE_BED)
});

/// A haze shows where he is about to be: at the far end.
fn appear(bout: &mut Bout, height: f64) -> bool {
    if bout.is_beginning() {
        bout.world.events.push(Event::Puff { at: bout.actor.center() });
        bout.put(bout.end(bout.far_side()), height);
    }
    bout.face_hero();
    bout.actor.age >= bout.keeper.windup
}

fn throw_every(seconds: f64, bout: &mut Bout) {
    if bout.every(seconds) {
        bout.throw(&FLAME);
    }
}
