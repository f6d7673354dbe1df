//! A fight for every move: he comes and goes in a puff, sets the floor alight, and never falls twice running to one blow.

use super::boss_fight::BossFight;
use super::hazards::{BLAZE, FIRE_BED};
use super::{BossAction, BossScript, ScriptedBoss};
use crate::sim::kinds::weapon::FLAME;
use crate::sim::prelude::*;

pub static KING: Kind = Kind::actor(
    "king",
    Category::Enemies,
    "A boss who vanishes, burns the floor, and changes his weakness",
    |reader| ScriptedBoss::new(reader, &PLAN),
);

static PLAN: BossScript = BossScript {
    name: "King Doldrum",
    hits: 5,
    speed: 11.0,
    weakness: &[&["stomp"], &["dash"], &["pound"]],
    rounds: &[
        &[BossAction::WARN, APPEAR_ALOFT, VOLLEY, SCORCH, APPEAR_AFAR],
        &[BossAction::WARN, APPEAR_AFAR, BossAction::WARN, SWEEP, APPEAR_ALOFT, SCORCH, APPEAR_AFAR],
        &[
            BossAction::WARN,
            APPEAR_ALOFT,
            VOLLEY,
            APPEAR_AFAR,
            BossAction::WARN,
            SWEEP,
            APPEAR_ALOFT,
            SIEGE,
            APPEAR_AFAR,
        ],
    ],
    hoisted: false,
};

/// The height of his feet in the air, in tiles.
const ALOFT: f64 = 7.0;

const APPEAR_ALOFT: BossAction = BossAction::hidden("haze", "idle", |boss_fight| appear(boss_fight, ALOFT));
const APPEAR_AFAR: BossAction = BossAction::hidden("haze", "idle", |boss_fight| appear(boss_fight, 0.0));
const SWEEP: BossAction = BossAction::new("charge", |boss_fight| {
    boss_fight.go(boss_fight.end(boss_fight.actor.facing), 0.0, boss_fight.keeper.speed)
});
const SCORCH: BossAction = BossAction::new("summon", |boss_fight| boss_fight.cover_floor(&BLAZE, FIRE_BED));
const VOLLEY: BossAction = BossAction::new("throw", |boss_fight| {
    throw_every(0.8, boss_fight);
    boss_fight.has_lasted(2.3)
});
const SIEGE: BossAction = BossAction::new("throw", |boss_fight| {
    throw_every(1.7, boss_fight);
    boss_fight.cover_floor(&BLAZE, FIRE_BED)
});

/// A haze shows where he is about to be: at the far end.
fn appear(boss_fight: &mut BossFight, height: f64) -> bool {
    if boss_fight.is_beginning() {
        boss_fight.world.events.push(Event::Puff { at: boss_fight.actor.center() });
        boss_fight.put(boss_fight.end(boss_fight.far_side()), height);
    }
    boss_fight.face_hero();
    boss_fight.actor.age >= boss_fight.keeper.windup
}

fn throw_every(seconds: f64, boss_fight: &mut BossFight) {
    if boss_fight.every(seconds) {
        boss_fight.throw(&FLAME);
    }
}
