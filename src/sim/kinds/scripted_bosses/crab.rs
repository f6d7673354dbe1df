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

const HOIST: BossAction =
    BossAction::new("walk", |boss_fight| boss_fight.go(boss_fight.actor.center().x, ALOFT, boss_fight.keeper.speed));
const LOWER: BossAction =
    BossAction::new("walk", |boss_fight| boss_fight.go(boss_fight.actor.center().x, LOW, boss_fight.keeper.speed));
const SWING_AWAY: BossAction =
    BossAction::new("charge", |boss_fight| boss_fight.retreat(ALOFT, 2.0 * boss_fight.keeper.speed));
const BAIL: BossAction = BossAction::new("throw", bail);
const SWELL: BossAction = BossAction::new("summon", swell);

/// He follows the hero, and empties a bucket now and then.
fn bail(boss_fight: &mut BossFight) -> bool {
    boss_fight.go(boss_fight.hero().x, ALOFT, boss_fight.keeper.speed);
    if boss_fight.every(1.5) {
        boss_fight.send(&DRIP, boss_fight.actor.body.hitbox.feet(), Facing::Right);
    }
    boss_fight.has_lasted(4.4)
}

/// A breaker crosses the ring from his end.
fn swell(boss_fight: &mut BossFight) -> bool {
    if boss_fight.is_beginning() {
        let feet = Vec2::new(boss_fight.actor.center().x, boss_fight.ring.bottom());
        boss_fight.world.events.push(Event::Rumbled);
        boss_fight.send(&BREAKER, feet, Facing::of(boss_fight.ring.center().x - feet.x));
    }
    boss_fight.has_lasted(2.2)
}
