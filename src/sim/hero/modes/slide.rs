//! A crouch on a slope: downhill gives speed, and the flat beyond is slow to take it.

use super::{Mode, on_foot};
use crate::sim::hero::movement::HeroTick;
use crate::sim::hero::{Hero, HeroState};
use crate::sim::mover::Mover;
use crate::sim::{Facing, Input, Motion, Vec2};

/// The share of the usual deceleration that a slide meets on the flat.
const FRICTION: f64 = 0.5;

pub(super) fn begin(hero: &mut Hero, tick: &HeroTick) -> Option<Mode> {
    let crouches = hero.held.contains(Input::DOWN) && hero.grounded() && hero.is_free_moving();
    (crouches && tick.terrain.gradient_under(hero.hitbox()) != 0.0).then_some(Mode::Slide)
}

pub(super) fn update(hero: &mut Hero, tick: &mut HeroTick) -> Motion {
    let physics = &tick.rules.physics;
    let gradient = tick.terrain.gradient_under(hero.hitbox());
    let has_run_out = gradient == 0.0 && hero.body.velocity.x.abs() <= physics.crouch_speed;
    if !hero.held.contains(Input::DOWN) || !hero.grounded() || hero.wants_ground_jump() || has_run_out {
        return on_foot::update(hero, tick);
    }
    hero.state = HeroState::Slide;
    hero.has_momentum = true;
    hero.take_height(tick.terrain, true);
    let dx = if gradient == 0.0 {
        hero.approach(0.0, physics.deceleration * FRICTION * hero.grip(tick.terrain, physics))
    } else {
        hero.approach(gradient.signum() * physics.slide_speed, physics.slide_acceleration * gradient.abs())
    };
    hero.facing = Facing::of(dx);
    let dy = hero.fall(physics);
    hero.travel(tick, Vec2::new(dx, dy), Mover::Hero)
}
