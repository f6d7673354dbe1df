//! A fight for the pound: his landings shake the floor and bring the roof down, and only a pound hurts him.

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

const LEAP: BossAction = BossAction::new("leap", |fight| quake_at(fight.hero().x, fight));
const LEAP_AWAY: BossAction = BossAction::new("leap", |fight| quake_at(fight.end(fight.far_side()), fight));
const CAVE_IN: BossAction = BossAction::new("summon", cave_in);

/// He walks at the hero, and the roof goes on falling.
const ADVANCE: BossAction = BossAction::new("walk", |fight| {
    fight.go(fight.hero().x, 0.0, fight.boss.speed);
    cave_in(fight)
});

fn quake_at(x: f64, fight: &mut BossFight) -> bool {
    let has_landed = fight.leap(x, 6.0, 1.2);
    if has_landed {
        fight.slam();
        for facing in [Facing::Left, Facing::Right] {
            fight.send(&TREMOR, fight.actor.body.hitbox.feet(), facing);
        }
    }
    has_landed
}

fn cave_in(fight: &mut BossFight) -> bool {
    fight.face_hero();
    if fight.every(0.7) {
        fight.send(&STALACTITE, Vec2::new(fight.hero().x, fight.ceiling() + 1.0), Facing::Right);
    }
    fight.has_lasted(2.7)
}
