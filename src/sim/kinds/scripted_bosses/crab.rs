//! A fight for the double jump: he hangs from the rigging, sends waves, and never comes down within one jump.

use super::boss_fight::BossFight;
use super::hazards::{BREAKER, DRIP};
use super::{BossAction, BossScript, ScriptedBoss};
use crate::sim::prelude::*;

pub static CRAB: Kind =
    Kind::actor("crab", Category::Enemies, "A boss on a rope, who sends waves and rests high up", |reader| {
        ScriptedBoss::new(reader, &PLAN)
    });

static PLAN: BossScript = BossScript {
    name: "Captain Clack",
    hits: 3,
    speed: 5.0,
    weakness: &[&["stomp"]],
    rounds: &[
        &[BossAction::WARN, HOIST, BAIL, SWING_AWAY, LOWER],
        &[BossAction::WARN, HOIST, BAIL, SWING_AWAY, BossAction::WARN, SWELL, SWING_AWAY, LOWER],
        &[
            BossAction::WARN,
            HOIST,
            SWING_AWAY,
            BossAction::WARN,
            SWELL,
            BAIL,
            SWING_AWAY,
            BossAction::WARN,
            SWELL,
            SWING_AWAY,
            LOWER,
        ],
    ],
    hoisted: true,
};

// The heights of his feet, in tiles. A running jump falls short of his back at the lower.
const ALOFT: f64 = 7.0;
const LOW: f64 = 3.6;

const HOIST: BossAction = BossAction::new("walk", |fight| fight.go(fight.actor.center().x, ALOFT, fight.boss.speed));
const LOWER: BossAction = BossAction::new("walk", |fight| fight.go(fight.actor.center().x, LOW, fight.boss.speed));
const SWING_AWAY: BossAction = BossAction::new("charge", |fight| fight.retreat(ALOFT, 2.0 * fight.boss.speed));
const BAIL: BossAction = BossAction::new("throw", bail);
const SWELL: BossAction = BossAction::new("summon", swell);

/// He follows the hero, and drops water now and then.
fn bail(fight: &mut BossFight) -> bool {
    fight.go(fight.hero().x, ALOFT, fight.boss.speed);
    if fight.every(1.5) {
        fight.send(&DRIP, fight.actor.body.hitbox.feet(), Facing::Right);
    }
    fight.has_lasted(4.4)
}

/// A breaker crosses the arena from his end.
fn swell(fight: &mut BossFight) -> bool {
    if fight.is_beginning() {
        let feet = Vec2::new(fight.actor.center().x, fight.arena.bottom());
        fight.world.events.push(Event::Rumbled);
        fight.send(&BREAKER, feet, Facing::of(fight.arena.center().x - feet.x));
    }
    fight.has_lasted(2.2)
}
