//! A fight for the dash: she hunts from under the sand, and bursts up where the hero stood.

use super::{Keeper, Plan, Step};
use crate::sim::kinds::weapon::SPEAR;
use crate::sim::prelude::*;

pub static SCORPION: Kind =
    Kind::actor("scorpion", Category::Enemies, "A boss who burrows, and bursts up under the hero", |ask| {
        Keeper::new(ask, &PLAN)
    });

static PLAN: Plan = Plan {
    name: "Madam Sting",
    hits: 3,
    speed: 7.5,
    weakness: &[&["dash"]],
    rounds: &[
        &[Step::WARN, HUNT, HEAVE, BURST, SLINK, HEAVE, STING],
        &[Step::WARN, HUNT, HEAVE, BURST, HUNT, HEAVE, BURST, SLINK, HEAVE, STING],
        &[Step::WARN, HUNT, HEAVE, BURST, STING, HUNT, HEAVE, POUNCE, SLINK, HEAVE, STING, STING],
    ],
    hoisted: false,
};

const HUNT: Step = Step::hidden("mound", "idle", |bout| {
    bout.go(bout.hero().x, 0.0, bout.keeper.speed);
    bout.has_lasted(2.0)
});
const SLINK: Step = Step::hidden("mound", "idle", |bout| bout.retreat(0.0, 2.0 * bout.keeper.speed));
const HEAVE: Step = Step::hidden("mound", Step::WARN.pose, |bout| bout.warn());
const BURST: Step = Step::new("leap", |bout| bout.leap(bout.actor.center().x, 5.5, 1.0));
const POUNCE: Step = Step::new("leap", |bout| bout.leap(bout.hero().x, 5.5, 1.1));
const STING: Step = Step::new("throw", |bout| {
    if bout.is_beginning() {
        bout.throw(&SPEAR);
    }
    bout.has_lasted(0.7)
});
