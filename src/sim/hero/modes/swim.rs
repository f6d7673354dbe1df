//! In water: the directions steer, jump is a stroke, and at the surface it is a leap out.

use super::{Mode, on_foot};
use crate::sim::hero::movement::HeroTick;
use crate::sim::hero::{Hero, HeroState};
use crate::sim::mover::Mover;
use crate::sim::{Event, Motion, TICK, Vec2};

/// How fast speed nears what is asked for, in tiles/s².
const THRUST: f64 = 14.0;

/// How fast water takes the speed of a dive or a dash, in tiles/s².
const DRAG: f64 = 60.0;

/// A swimmer whose middle is this near the surface can leap out, in tiles.
const SHALLOW: f64 = 0.9;

/// A leap still works for this many ticks after bobbing up through the surface.
const SURFACE_GRACE: u32 = 10;

fn is_under(hero: &Hero, tick: &HeroTick) -> bool {
    tick.terrain.is_water(hero.hitbox().center())
}

pub(super) fn begin(hero: &mut Hero, tick: &mut HeroTick) -> Option<Mode> {
    if !is_under(hero, tick) || !(hero.is_free_moving() || hero.is_pounding()) {
        return None;
    }
    let is_leaping_out = hero.jumping && can_leap(hero, tick);
    if is_leaping_out {
        return None;
    }
    if hero.body.velocity.y > tick.rules.physics.swim_speed {
        tick.events.push(Event::Splashed { at: hero.hitbox().center() });
    }
    hero.jumping = false;
    Some(Mode::Swim)
}

fn can_leap(hero: &Hero, tick: &HeroTick) -> bool {
    let above = hero.hitbox().center() - Vec2::new(0.0, SHALLOW);
    !tick.terrain.is_water(above) && !tick.terrain.tile(above.tile()).is_solid()
}

pub(super) fn update(hero: &mut Hero, tick: &mut HeroTick) -> Motion {
    if !is_under(hero, tick) {
        hero.timers.coyote = SURFACE_GRACE;
        return on_foot::update(hero, tick);
    }
    let physics = &tick.rules.physics;
    hero.refresh_moves();
    hero.take_height(tick.terrain, false);
    if hero.timers.jump_buffer > 0 && can_leap(hero, tick) {
        hero.jump(physics.launch_speed(physics.jump_height));
        tick.events.push(Event::Splashed { at: hero.hitbox().center() });
        return on_foot::update(hero, tick);
    }
    if std::mem::take(&mut hero.timers.jump_buffer) > 0 {
        hero.body.velocity.y = -physics.stroke_speed;
        tick.events.push(Event::Stroked { at: hero.hitbox().center() });
    }
    let aim = hero.held.aim();
    hero.facing = hero.held.direction().unwrap_or(hero.facing);
    hero.state = HeroState::Swim;
    let rate = |speed: f64| if speed.abs() > physics.swim_speed.max(physics.stroke_speed) { DRAG } else { THRUST };
    let dx = hero.approach(aim.x * physics.swim_speed, rate(hero.body.velocity.x));
    let (before, change) = (hero.body.velocity.y, rate(hero.body.velocity.y) * TICK);
    let wanted = if aim.y == 0.0 { physics.sink_speed } else { aim.y * physics.swim_speed };
    hero.body.velocity.y = wanted.clamp(before - change, before + change);
    hero.travel(tick, Vec2::new(dx, hero.body.velocity.y * TICK), Mover::Hero)
}

impl Hero {
    pub fn is_swimming(&self) -> bool {
        self.mode == Mode::Swim
    }
}
