//! Standing, running, jumping and falling. [`update`] is the whole order of it.

use super::Mode;
use crate::sim::hero::movement::HeroTick;
use crate::sim::hero::{Hero, HeroState};
use crate::sim::{Event, Input, Motion, Rules, Vec2};

/// Another mode calls this to end, and to leave the rest of the tick to it.
pub fn update(hero: &mut Hero, tick: &mut HeroTick) -> Motion {
    hero.mode = Mode::OnFoot;
    let wants_crouch = hero.held.contains(Input::DOWN) && (hero.grounded() || hero.crouched);
    hero.take_height(tick.terrain, wants_crouch);
    let mover = hero.jump_or_drop(tick);
    let dx = hero.steer(tick);
    let dy = hero.fall(&tick.rules.physics);
    let motion = hero.travel(tick, Vec2::new(dx, dy), mover);

    let state = state(hero, tick.rules);
    if state == HeroState::Skid && hero.state != state {
        tick.events.push(Event::Skidded { at: hero.hitbox().feet() });
    }
    hero.state = state;
    motion
}

fn state(hero: &Hero, rules: &Rules) -> HeroState {
    let Vec2 { x: vx, y: vy } = hero.body.velocity;
    match hero.held.direction() {
        _ if !hero.grounded() && vy < 0.0 => HeroState::Jump,
        _ if !hero.grounded() => HeroState::Fall,
        _ if hero.crouched => HeroState::Crouch,
        None if hero.held.contains(Input::DOWN) => HeroState::Crouch,
        Some(way) if way.sign() * vx < 0.0 => HeroState::Skid,
        _ if vx == 0.0 => HeroState::Idle,
        _ if vx.abs() > hero.top_speeds(rules).0 => HeroState::Run,
        _ => HeroState::Walk,
    }
}
