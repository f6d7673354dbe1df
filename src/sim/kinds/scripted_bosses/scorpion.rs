//! A fight for the dash: she hunts from under the sand, and bursts up where the hero stood.

use super::{BossAction, BossScript, ScriptedBoss};
use crate::sim::kinds::weapon::SPEAR;
use crate::sim::prelude::*;

pub static SCORPION: Kind =
    Kind::actor("scorpion", Category::Enemies, "A boss who burrows, and bursts up under the hero", |reader| {
        ScriptedBoss::new(reader, &PLAN)
    });

static PLAN: BossScript = BossScript {
    name: "Madam Sting",
    hits: 3,
    speed: 7.5,
    weakness: &[&["dash"]],
    rounds: &[
        &[BossAction::WARN, HUNT, HEAVE, BURST, SLINK, HEAVE, STING],
        &[BossAction::WARN, HUNT, HEAVE, BURST, HUNT, HEAVE, BURST, SLINK, HEAVE, STING],
        &[BossAction::WARN, HUNT, HEAVE, BURST, STING, HUNT, HEAVE, POUNCE, SLINK, HEAVE, STING, STING],
    ],
    hoisted: false,
};

const HUNT: BossAction = BossAction::hidden("mound", "idle", |fight| {
    fight.go(fight.hero().x, 0.0, fight.boss.speed);
    fight.has_lasted(2.0)
});
const SLINK: BossAction = BossAction::hidden("mound", "idle", |fight| fight.retreat(0.0, 2.0 * fight.boss.speed));
const HEAVE: BossAction = BossAction::hidden("mound", BossAction::WARN.pose, |fight| fight.warn());
const BURST: BossAction = BossAction::new("leap", |fight| fight.leap(fight.actor.center().x, 5.5, 1.0));
const POUNCE: BossAction = BossAction::new("leap", |fight| fight.leap(fight.hero().x, 5.5, 1.1));
const STING: BossAction = BossAction::new("throw", |fight| {
    if fight.is_beginning() {
        fight.throw(&SPEAR);
    }
    fight.has_lasted(0.7)
});
