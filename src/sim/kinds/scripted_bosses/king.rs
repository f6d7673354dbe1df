//! A fight for every move: he comes and goes in a puff, sets the floor alight, and changes his weakness after each hit.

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

const APPEAR_ALOFT: BossAction = BossAction::hidden("haze", "idle", |fight| appear(fight, ALOFT));
const APPEAR_AFAR: BossAction = BossAction::hidden("haze", "idle", |fight| appear(fight, 0.0));
const SWEEP: BossAction =
    BossAction::new("charge", |fight| fight.go(fight.end(fight.actor.facing), 0.0, fight.boss.speed));
const SCORCH: BossAction = BossAction::new("summon", |fight| fight.cover_floor(&BLAZE, FIRE_BED));
const VOLLEY: BossAction = BossAction::new("throw", |fight| {
    throw_every(0.8, fight);
    fight.has_lasted(2.3)
});
const SIEGE: BossAction = BossAction::new("throw", |fight| {
    throw_every(1.7, fight);
    fight.cover_floor(&BLAZE, FIRE_BED)
});

/// A haze shows where he is about to be: at the far end.
fn appear(fight: &mut BossFight, height: f64) -> bool {
    if fight.is_beginning() {
        fight.world.events.push(Event::Puff { at: fight.actor.center() });
        fight.put(fight.end(fight.far_side()), height);
    }
    fight.face_hero();
    fight.actor.age >= fight.boss.windup
}

fn throw_every(seconds: f64, fight: &mut BossFight) {
    if fight.every(seconds) {
        fight.throw(&FLAME);
    }
}
