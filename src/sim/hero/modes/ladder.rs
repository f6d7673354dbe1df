//! Climbing a ladder or a vine.

use super::{Mode, on_foot};
use crate::sim::hero::movement::HeroTick;
use crate::sim::hero::{Hero, HeroState};
use crate::sim::mover::Mover;
use crate::sim::terrain::Terrain;
use crate::sim::{Event, Input, Motion, Rect, TICK, Vec2};

/// After a jump off it, a ladder cannot be caught for this many ticks, though up is still held.
const REGRAB: u32 = 15;

/// How far a hand reaches to either side of the hero's middle, in tiles.
const REACH: f64 = 0.2;

/// The x of the middle of a ladder that a hero at `hitbox` could hold.
fn within_reach(terrain: &Terrain, hitbox: Rect) -> Option<f64> {
    let hands = Rect::standing(hitbox.feet(), Vec2::new(2.0 * REACH, hitbox.h));
    hands.tiles().iter().find(|&pos| terrain.tile(pos).is_climbable()).map(|pos| pos.rect().center().x)
}

pub(super) fn begin(hero: &mut Hero, tick: &HeroTick) -> Option<Mode> {
    let way = hero.held.aim().y;
    if way == 0.0 || hero.timers.regrab > 0 || !(hero.is_free_moving() || hero.mode == Mode::Swim) {
        return None;
    }
    // From its top, a ladder is just under the feet. At its foot, down is a crouch.
    let descends = way > 0.0 && hero.grounded();
    let hitbox = hero.hitbox();
    within_reach(tick.terrain, if descends { Rect { y: hitbox.bottom(), h: 0.01, ..hitbox } } else { hitbox })?;
    hero.timers.jump_buffer = 0;
    hero.jumping = false;
    Some(Mode::Ladder)
}

pub(super) fn update(hero: &mut Hero, tick: &mut HeroTick) -> Motion {
    let physics = &tick.rules.physics;
    hero.refresh_moves();
    hero.take_height(tick.terrain, false);
    // One key may be both up and jump, and here it climbs.
    if hero.pressed.contains(Input::UP) {
        hero.timers.jump_buffer = 0;
    }
    let aim = hero.held.aim();
    if hero.timers.jump_buffer > 0 {
        hero.body.velocity.x = aim.x * physics.walk_speed;
        hero.timers.regrab = REGRAB;
        hero.jump_from_floor(tick, 0.0);
        return on_foot::update(hero, tick);
    }
    let Some(middle) = within_reach(tick.terrain, hero.hitbox().moved(Vec2::new(0.0, aim.y.max(0.0) * 0.01))) else {
        return on_foot::update(hero, tick);
    };
    hero.facing = hero.held.direction().unwrap_or(hero.facing);
    hero.state = if aim == Vec2::ZERO { HeroState::Climb } else { HeroState::Clamber };
    hero.wind = Vec2::ZERO;
    hero.body.velocity = aim * physics.climb_speed;
    let mut by = hero.body.velocity * TICK;
    // Going up or down draws the hero to the middle, so that a hole one tile wide is no trouble.
    if aim.y != 0.0 {
        let stride = physics.climb_speed * TICK;
        hero.body.velocity.x = 0.0;
        by.x = (middle - hero.hitbox().center().x).clamp(-stride, stride);
    }
    if aim != Vec2::ZERO {
        tick.events.push(Event::Climbed);
    }
    if by.y < 0.0 && within_reach(tick.terrain, hero.hitbox().moved(by)).is_none() {
        return reach_top(hero, tick, by);
    }
    let motion = hero.travel(tick, by, Mover::Dropping);
    if hero.grounded() && by.x == 0.0 {
        hero.mode = Mode::OnFoot;
    }
    motion
}

/// A ladder ends in a place to stand. On a vine the hero just hangs.
fn reach_top(hero: &mut Hero, tick: &mut HeroTick, by: Vec2) -> Motion {
    hero.body.velocity = Vec2::ZERO;
    let above = tick.terrain.sweep_y(hero.hitbox(), by.y, Mover::Plain).resolved;
    if !tick.terrain.sweep_y(above, -by.y, Mover::Plain).blocked {
        return hero.travel(tick, Vec2::ZERO, Mover::Plain);
    }
    hero.body.hitbox = above;
    hero.mode = Mode::OnFoot;
    hero.travel(tick, Vec2::new(0.0, -by.y), Mover::Plain)
}

impl Hero {
    /// Whether up or down would take hold of one in the next tick, for a hero in the air.
    pub(in crate::sim) fn can_catch_ladder(&self, terrain: &Terrain) -> bool {
        self.timers.regrab <= 1 && within_reach(terrain, self.hitbox()).is_some()
    }

    pub fn is_climbing(&self) -> bool {
        self.mode == Mode::Ladder
    }
}
