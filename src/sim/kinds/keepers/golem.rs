//! A fight for the pound: his landings shake the floor and bring the roof down, and only his own trick cracks him.

use super::bout::Bout;
use super::perils::{STALACTITE, TREMOR};
use super::{Keeper, Plan, Step};
use crate::sim::prelude::*;

pub static GOLEM: Kind =
    Kind::actor("golem", Category::Enemies, "A boss whose leaps shake the floor and the roof", |ask| {
        Keeper::new(ask, &PLAN)
    });

static PLAN: Plan = Plan {
    name: "Grumblestone",
    hits: 4,
    speed: 3.0,
    weakness: &[&["pound"]],
    rounds: &[
        &[Step::WARN, LEAP, CAVE_IN, Step::WARN, LEAP_AWAY],
        &[Step::WARN, LEAP, Step::WARN, LEAP, CAVE_IN, Step::WARN, LEAP_AWAY],
        &[Step::WARN, LEAP, ADVANCE, Step::WARN, LEAP, Step::WARN, LEAP, CAVE_IN, Step::WARN, LEAP_AWAY],
    ],
    hoisted: false,
};

const LEAP: Step = Step::new("leap", |bout| quake_at(bout.hero().x, bout));
const LEAP_AWAY: Step = Step::new("leap", |bout| quake_at(bout.end(bout.far_side()), bout));
const CAVE_IN: Step = Step::new("summon", cave_in);

/// He walks at the hero, and the roof goes on falling.
const ADVANCE: Step = Step::new("walk", |bout| {
    bout.go(bout.hero().x, 0.0, bout.keeper.speed);
    cave_in(bout)
});

fn quake_at(x: f64, bout: &mut Bout) -> bool {
    let has_landed = bout.leap(x, 6.0, 1.2);
    if has_landed {
        bout.slam();
        for facing in [Facing::Left, Facing::Right] {
            bout.send(&TREMOR, bout.actor.body.hitbox.feet(), facing);
        }
    }
    has_landed
}

fn cave_in(bout: &mut Bout) -> bool {
    bout.face_hero();
    if bout.every(0.7) {
        bout.send(&STALACTITE, Vec2::new(bout.hero().x, bout.ceiling() + 1.0), Facing::Right);
    }
    bout.has_lasted(2.7)
}
