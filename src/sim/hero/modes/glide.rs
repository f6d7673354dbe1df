//! Drifting down on the scarf, for as long as jump is held.
//!
//! It takes a fresh press in the air, so an ordinary held jump lands where it always did. One that is still held as
//! it drops below its take-off opens the scarf too.

use super::{Mode, on_foot};
use crate::sim::hero::movement::HeroTick;
use crate::sim::hero::{Hero, HeroState};
use crate::sim::mover::Mover;
use crate::sim::{Event, Input, Motion, Move, MoveTraits, Reach, TICK, Vec2};

pub(super) const TRAITS: MoveTraits = MoveTraits {
    button: Input::JUMP,
    help: Some("glides {held}"),
    jar_text: "The glide! {if release}Hold {jump}{else}Press {jump} once more{end} as you fall, and float.",
    pose: "glide",
    particles: None,
    long_sound: true,
    bot_weight: |world| if world.hero().velocity().y < 0.0 || world.hero().is_gliding() { 0 } else { 100 },
    reach: |physics| Reach::SlowFall(physics.glide_fall_speed),
};

/// How hard the scarf brakes a fast fall, as a multiple of gravity.
const BRAKING: f64 = 4.0;

fn holds_on(hero: &Hero) -> bool {
    hero.held.contains(Input::JUMP) && !hero.grounded() && hero.body.velocity.y >= 0.0
}

/// Whether the last press is about to be a jump instead.
fn will_jump(hero: &Hero, tick: &HeroTick) -> bool {
    let can_double = tick.moves.double_jump && !hero.spent.double_jump;
    hero.timers.jump_buffer > 0 && (hero.timers.coyote > 0 || hero.timers.wall_grace > 0 || can_double)
}

pub(super) fn begin(hero: &mut Hero, tick: &mut HeroTick) -> Option<Mode> {
    if !tick.moves.glide || !matches!(hero.mode, Mode::OnFoot) || will_jump(hero, tick) {
        return None;
    }
    if hero.pressed.contains(Input::JUMP) {
        hero.glide_below = f64::MIN;
    }
    if !holds_on(hero) || hero.hitbox().bottom() < hero.glide_below {
        return None;
    }
    // A press this near the ground is an early one for the next jump.
    let fall = hero.body.velocity.y * tick.rules.physics.jump_buffer;
    if hero.timers.jump_buffer > 0 && tick.terrain.sweep_y(hero.hitbox(), fall, Mover::Hero).blocked {
        return None;
    }
    hero.timers.jump_buffer = 0;
    tick.events.push(Event::UsedMove { which: Move::Glide, at: hero.hitbox().center() });
    Some(Mode::Glide)
}

pub(super) fn update(hero: &mut Hero, tick: &mut HeroTick) -> Motion {
    if !holds_on(hero) || !tick.moves.glide {
        return on_foot::update(hero, tick);
    }
    let physics = &tick.rules.physics;
    hero.state = HeroState::Move(Move::Glide);
    let braked = hero.body.velocity.y - BRAKING * physics.gravity() * TICK;
    let by = Vec2::new(hero.steer(tick), hero.body.fall(physics.gravity(), physics.glide_fall_speed.max(braked)));
    hero.travel(tick, by, Mover::Hero)
}

impl Hero {
    pub fn is_gliding(&self) -> bool {
        self.mode == Mode::Glide
    }
}
