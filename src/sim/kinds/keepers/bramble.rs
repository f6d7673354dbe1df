//! A fight for the wall jump: he rolls from wall to wall, then covers the floor with thorns.

use super::perils::{THORN_BED, THORNS};
use super::{Keeper, Plan, Step};
use crate::sim::prelude::*;

pub static BRAMBLE: Kind =
    Kind::actor("bramble", Category::Enemies, "A boss who rolls, and covers the floor with thorns", |ask| {
        Keeper::new(ask, &PLAN)
    });

static PLAN: Plan = Plan {
    name: "Old Bramble",
    hits: 3,
    speed: 7.0,
    weakness: &[&["stomp"]],
    rounds: &[
        &[Step::WARN, ROLL, ROLL_AWAY, SPROUT],
        &[Step::WARN, ROLL, Step::WARN, ROLL, ROLL_AWAY, SPROUT],
        &[Step::WARN, ROLL, Step::WARN, BOUND, Step::WARN, ROLL, ROLL_AWAY, SPROUT],
    ],
    hoisted: false,
};

/// On the way that he faces, to the wall.
const ROLL: Step = Step::new("charge", |bout| {
    let has_arrived = bout.go(bout.end(bout.actor.facing), 0.0, bout.keeper.speed);
    if has_arrived {
        bout.slam();
    }
    has_arrived
});
const ROLL_AWAY: Step = Step::new("charge", |bout| bout.retreat(0.0, bout.keeper.speed));
const BOUND: Step = Step::new("leap", |bout| bout.leap(bout.hero().x, 5.0, 1.2));
const SPROUT: Step = Step::new("summon", |bout| bout.cover_floor(&THORNS, THORN_BED));
