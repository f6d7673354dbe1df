//! Sliding down a wall, and jumping off it.

use super::{Mode, on_foot};
use crate::sim::hero::movement::HeroTick;
use crate::sim::hero::{Hero, HeroState};
use crate::sim::mover::{Heading, Mover};
use crate::sim::{Event, Facing, Input, Motion, Move, MoveParticles, MoveTraits, Reach, Rect, Vec2, ticks};

pub(super) const TRAITS: MoveTraits = MoveTraits {
    button: Input::JUMP,
    help: Some("jumps off a wall"),
    jar_text: "The wall jump! Press {jump} against a wall.",
    pose: "wall",
    particles: Some(MoveParticles::Sparks),
    long_sound: false,
    bot_weight: |world| if world.hero().timers.wall_grace > 0 { 100 } else { 0 },
    reach: |physics| Reach::Shaft(physics.wall_jump_height),
};

/// A wall this near is touched, in tiles.
const TOUCHING: f64 = 0.01;

/// Notes a wall that could be jumped off. It need not be touched, nor slid down.
pub(in crate::sim::hero) fn detect(hero: &mut Hero, tick: &HeroTick) {
    if !tick.moves.wall_jump || hero.grounded() || hero.timers.wall_lock > 0 {
        return;
    }
    let physics = &tick.rules.physics;
    let sides = [hero.facing, hero.facing.reversed()];
    if let Some(side) = sides.into_iter().find(|&side| gives_grip(hero, tick, side, physics.wall_reach)) {
        hero.wall = side;
        hero.timers.wall_grace = ticks(physics.wall_grace) + 1;
    }
}

/// Ice gives no grip, and nor do the level's own sides or the face of a slope.
fn gives_grip(hero: &Hero, tick: &HeroTick, side: Facing, reach: f64) -> bool {
    let heading = Heading::along_x(side.sign());
    let sweep = tick.terrain.sweep(hero.hitbox(), heading, reach, Mover::Plain);
    if !sweep.blocked {
        return false;
    }
    let face = if side == Facing::Left { sweep.resolved.x - TOUCHING } else { sweep.resolved.right() };
    let beyond = Rect { x: face, w: TOUCHING, ..sweep.resolved };
    let mut tiles = beyond.tiles().iter().map(|pos| tick.terrain.tile(pos));
    let mut grips = tiles.any(|tile| tile.is_solid() && !tile.traits().slippery);
    tick.terrain.each_off_grid(beyond, |_, _| grips = true);
    grips
}

pub(in crate::sim::hero) fn jump(hero: &mut Hero, tick: &mut HeroTick) {
    let physics = &tick.rules.physics;
    hero.jump(physics.launch_speed(physics.wall_jump_height).max(-hero.body.velocity.y));
    hero.facing = hero.wall.reversed();
    hero.body.velocity.x = hero.facing.sign() * physics.wall_jump_speed;
    hero.has_momentum = true;
    hero.timers.wall_grace = 0;
    hero.timers.wall_lock = ticks(physics.wall_jump_lock);
    tick.events.push(Event::UsedMove { which: Move::WallJump, at: hand(hero) });
}

fn is_sliding(hero: &Hero, tick: &HeroTick) -> bool {
    hero.timers.wall_grace > 0
        && hero.timers.jump_buffer == 0
        && hero.body.velocity.y >= 0.0
        && hero.held.direction() == Some(hero.wall)
        && gives_grip(hero, tick, hero.wall, TOUCHING)
}

pub(super) fn begin(hero: &mut Hero, tick: &HeroTick) -> Option<Mode> {
    (hero.is_free_moving() && is_sliding(hero, tick)).then_some(Mode::Wall)
}

pub(super) fn update(hero: &mut Hero, tick: &mut HeroTick) -> Motion {
    if !is_sliding(hero, tick) {
        return on_foot::update(hero, tick);
    }
    let physics = &tick.rules.physics;
    hero.state = HeroState::Move(Move::WallJump);
    hero.body.velocity.y = hero.body.velocity.y.min(physics.wall_slide_speed);
    let by = Vec2::new(hero.steer(tick), hero.body.fall(physics.gravity(), physics.wall_slide_speed));
    tick.events.push(Event::Scraped { at: hand(hero) });
    hero.travel(tick, by, Mover::Hero)
}

fn hand(hero: &Hero) -> Vec2 {
    hero.hitbox().center() + Vec2::new(hero.wall.sign() * hero.hitbox().w / 2.0, 0.0)
}

impl Hero {
    pub fn is_sliding_on_wall(&self) -> bool {
        self.mode == Mode::Wall
    }
}
