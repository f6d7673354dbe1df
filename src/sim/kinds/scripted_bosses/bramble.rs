//! A fight for the wall jump: he rolls from wall to wall, then covers the floor with thorns.

use super::hazards::{THORN_BED, THORNS};
use super::{BossAction, BossScript, ScriptedBoss};
use crate::sim::prelude::*;

pub static BRAMBLE: Kind =
    Kind::actor("bramble", Category::Enemies, "A boss who rolls, and covers the floor with thorns", |reader| {
        ScriptedBoss::new(reader, &PLAN)
    });

static PLAN: BossScript = BossScript {
    name: "Old Bramble",
    hits: 3,
    speed: 7.0,
    weakness: &[&["stomp"]],
    rounds: &[
        &[BossAction::WARN, ROLL, ROLL_AWAY, SPROUT],
        &[BossAction::WARN, ROLL, BossAction::WARN, ROLL, ROLL_AWAY, SPROUT],
        &[BossAction::WARN, ROLL, BossAction::WARN, BOUND, BossAction::WARN, ROLL, ROLL_AWAY, SPROUT],
    ],
    hoisted: false,
};

/// On the way that he faces, to the wall.
const ROLL: BossAction = BossAction::new("charge", |fight| {
    let has_arrived = fight.go(fight.end(fight.actor.facing), 0.0, fight.boss.speed);
    if has_arrived {
        fight.slam();
    }
    has_arrived
});
const ROLL_AWAY: BossAction = BossAction::new("charge", |fight| fight.retreat(0.0, fight.boss.speed));
const BOUND: BossAction = BossAction::new("leap", |fight| fight.leap(fight.hero().x, 5.0, 1.2));
const SPROUT: BossAction = BossAction::new("summon", |fight| fight.cover_floor(&THORNS, THORN_BED));
