//! A fight for the double jump: he hangs from the rigging, sends waves, and never comes down within one jump.

use super::bout::Bout;
use super::perils::{BREAKER, DRIP};
use super::{Keeper, Plan, Step};
use crate::sim::prelude::*;

pub static CRAB: Kind =
    Kind::actor("crab", Category::Enemies, "A boss on a rope, who sends waves and rests high up", |ask| {
        Keeper::new(ask, &PLAN)
    });

static PLAN: Plan = Plan {
    name: "Captain Clack",
    hits: 3,
    speed: 5.0,
    weakness: &[&["stomp"]],
    rounds: &[
        &[Step::WARN, HOIST, BAIL, SWING_AWAY, LOWER],
        &[Step::WARN, HOIST, BAIL, SWING_AWAY, Step::WARN, SWELL, SWING_AWAY, LOWER],
        &[Step::WARN, HOIST, SWING_AWAY, Step::WARN, SWELL, BAIL, SWING_AWAY, Step::WARN, SWELL, SWING_AWAY, LOWER],
    ],
    hoisted: true,
};

// The heights of his feet, in tiles. A running jump falls short of his back at the lower.
const ALOFT: f64 = 7.0;
const LOW: f64 = 3.6;

const HOIST: Step = Step::new("walk", |bout| bout.go(bout.actor.center().x, ALOFT, bout.keeper.speed));
const LOWER: Step = Step::new("walk", |bout| bout.go(bout.actor.center().x, LOW, bout.keeper.speed));
const SWING_AWAY: Step = Step::new("charge", |bout| bout.retreat(ALOFT, 2.0 * bout.keeper.speed));
const BAIL: Step = Step::new("throw", bail);
const SWELL: Step = Step::new("summon", swell);

/// He follows the hero, and empties a bucket now and then.
fn bail(bout: &mut Bout) -> bool {
    bout.go(bout.hero().x, ALOFT, bout.keeper.speed);
    if bout.every(1.5) {
        bout.send(&DRIP, bout.actor.body.hitbox.feet(), Facing::Right);
    }
    bout.has_lasted(4.4)
}

/// A breaker crosses the ring from his end.
fn swell(bout: &mut Bout) -> bool {
    if bout.is_beginning() {
        let feet = Vec2::new(bout.actor.center().x, bout.ring.bottom());
        bout.world.events.push(Event::Rumbled);
        bout.send(&BREAKER, feet, Facing::of(bout.ring.center().x - feet.x));
    }
    bout.has_lasted(2.2)
}
