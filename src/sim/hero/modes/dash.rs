//! A burst in a straight line. Gravity and steering wait until it is over.

use super::{Mode, on_foot};
use crate::sim::hero::movement::HeroTick;
use crate::sim::hero::{Hero, HeroState};
use crate::sim::mover::Mover;
use crate::sim::{
    Event, Facing, HeroId, Input, Motion, Move, MoveParticles, MoveTraits, Physics, Reach, Rules, TICK, Vec2, ticks,
};

pub(super) const TRAITS: MoveTraits = MoveTraits {
    button: Input::DASH,
    help: None,
    jar_text: "The dash! Press {dash}, on the ground or in the air.",
    pose: "dash",
    particles: Some(MoveParticles::Sparks),
    long_sound: false,
    bot_weight: |world| if world.available_moves(HeroId::FIRST).can_dash() { 40 } else { 0 },
    reach: |physics| Reach::Line(physics.dash_distance),
};

/// Keeps a dash along the ground pressed to it, in tiles a tick.
const WEIGHT: f64 = 0.001;

/// The share of its end speed that an upward dash keeps.
const LIFT: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dash {
    /// -1, 0 or 1 along each axis.
    aim: Vec2,
    ticks_left: u32,
}

pub(super) fn begin(hero: &mut Hero, tick: &mut HeroTick) -> Option<Mode> {
    if hero.timers.dash_buffer == 0
        || !tick.moves.dash
        || hero.timers.dash_cooldown > 0
        || !hero.has_dash_left(tick.rules)
    {
        return None;
    }
    let mut aim = hero.held.aim();
    if hero.grounded() {
        aim.y = aim.y.min(0.0);
    }
    if aim == Vec2::ZERO {
        aim.x = hero.facing.sign();
    }
    let physics = &tick.rules.physics;
    let duration = ticks(physics.dash_time);
    let speed = physics.dash_distance / (f64::from(duration) * TICK);
    let mut velocity = aim * (speed / aim.length());
    // It never slows a hero who is already going that way faster.
    if hero.body.velocity.x * aim.x > velocity.x.abs() {
        velocity.x = hero.body.velocity.x;
    }
    hero.body.velocity = velocity;
    hero.facing = hero.held.direction().unwrap_or(hero.facing);
    hero.spent.dashes += 1;
    hero.jumping = false;
    hero.timers.dash_buffer = 0;
    hero.timers.wall_lock = 0;
    // Waiting between two dashes of one flight would lose the height that the first had won.
    let may_chain = !hero.grounded() && hero.spent.dashes < tick.moves.dashes;
    hero.timers.dash_cooldown = duration + if may_chain { 0 } else { ticks(physics.dash_cooldown) };
    tick.events.push(Event::UsedMove { which: Move::Dash, at: hero.hitbox().center() });
    Some(Mode::Dash(Dash { aim, ticks_left: duration }))
}

pub(super) fn update(hero: &mut Hero, tick: &mut HeroTick, Dash { aim, ticks_left }: Dash) -> Motion {
    let physics = &tick.rules.physics;
    if aim.x != 0.0 && aim.y >= 0.0 && hero.wants_ground_jump() {
        hero.body.velocity = Vec2::new(Facing::of(aim.x).sign() * physics.dash_jump_speed, 0.0);
        hero.has_momentum = true;
        return on_foot::update(hero, tick);
    }
    if hero.timers.jump_buffer > 0 && hero.timers.wall_grace > 0 {
        slow_down(hero, physics, aim);
        return on_foot::update(hero, tick);
    }
    hero.state = HeroState::Move(Move::Dash);
    let mut by = hero.body.velocity * TICK;
    if hero.grounded() && by.y == 0.0 {
        by.y = WEIGHT;
    }
    let motion = hero.travel(tick, by, Mover::Hero);
    if ticks_left > 1 {
        hero.mode = Mode::Dash(Dash { aim, ticks_left: ticks_left - 1 });
    } else {
        hero.mode = Mode::OnFoot;
        slow_down(hero, physics, aim);
    }
    motion
}

/// The hero goes on only the way that is still held, so a bare dash stops on its mark.
fn slow_down(hero: &mut Hero, physics: &Physics, aim: Vec2) {
    let (held, velocity) = (hero.held.aim(), hero.body.velocity);
    let end = physics.dash_end_speed / aim.length();
    let across = if held.x == aim.x { velocity.x.clamp(-end, end) } else { 0.0 };
    let down = if held.y == aim.y { velocity.y.clamp(-end * LIFT, end) } else { 0.0 };
    hero.body.velocity = Vec2::new(across, down);
    hero.has_momentum = true;
    hero.airborne_by_jump |= !hero.grounded();
}

impl Hero {
    fn has_dash_left(&self, rules: &Rules) -> bool {
        self.spent.dashes < rules.dashes() && !self.is_dashing()
    }

    pub(in crate::sim) fn can_dash_next_tick(&self, rules: &Rules) -> bool {
        self.timers.dash_cooldown <= 1 && self.has_dash_left(rules)
    }

    pub fn is_dashing(&self) -> bool {
        matches!(self.mode, Mode::Dash(_))
    }
}
