//! A fight for the pound: his landings shake the floor and bring the roof down, and only his own trick cracks him.

use super::boss_fight::BossFight;
use super::hazards::{STALACTITE, TREMOR};
use super::{BossAction, BossScript, ScriptedBoss};
use crate::sim::prelude::*;

pub static GOLEM: Kind =
    Kind::actor("golem", Category::Enemies, "A boss whose leaps shake the floor and the roof", |reader| {
        ScriptedBoss::new(reader, &PLAN)
    });

static PLAN: BossScript = BossScript {
    name: "Grumblestone",
    hits: 4,
    speed: 3.0,
    weakness: &[&["pound"]],
    rounds: &[
        &[BossAction::WARN, LEAP, CAVE_IN, BossAction::WARN, LEAP_AWAY],
        &[BossAction::WARN, LEAP, BossAction::WARN, LEAP, CAVE_IN, BossAction::WARN, LEAP_AWAY],
        &[
            BossAction::WARN,
            LEAP,
            ADVANCE,
            BossAction::WARN,
            LEAP,
            BossAction::WARN,
            LEAP,
            CAVE_IN,
            BossAction::WARN,
            LEAP_AWAY,
        ],
    ],
    hoisted: false,
};

const LEAP: BossAction = BossAction::new("leap", |boss_fight| quake_at(boss_fight.hero().x, boss_fight));
const LEAP_AWAY: BossAction =
    BossAction::new("leap", |boss_fight| quake_at(boss_fight.end(boss_fight.far_side()), boss_fight));
const CAVE_IN: BossAction = BossAction::new("summon", cave_in);

/// He walks at the hero, and the roof goes on falling.
const ADVANCE: BossAction = BossAction::new("walk", |boss_fight| {
    boss_fight.go(boss_fight.hero().x, 0.0, boss_fight.keeper.speed);
    cave_in(boss_fight)
});

fn quake_at(x: f64, boss_fight: &mut BossFight) -> bool {
    let has_landed = boss_fight.leap(x, 6.0, 1.2);
    if has_landed {
        boss_fight.slam();
        for facing in [Facing::Left, Facing::Right] {
            boss_fight.send(&TREMOR, boss_fight.actor.body.hitbox.feet(), facing);
        }
    }
    has_landed
}

fn cave_in(boss_fight: &mut BossFight) -> bool {
    boss_fight.face_hero();
    if boss_fight.every(0.7) {
        boss_fight.send(&STALACTITE, Vec2::new(boss_fight.hero().x, boss_fight.ceiling() + 1.0), Facing::Right);
    }
    boss_fight.has_lasted(2.7)
}
