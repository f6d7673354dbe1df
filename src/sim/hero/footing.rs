//! How near the hero is to a fall.

use super::Hero;
use crate::sim::terrain::Terrain;
use crate::sim::{Facing, Footing, Moves, Rules, Vec2};

/// How many tiles or solids along the floor to look.
const LOOK_AHEAD: usize = 12;

impl Hero {
    pub(in crate::sim) fn footing(&self, terrain: &Terrain, rules: &Rules, moves: Moves) -> Footing {
        let physics = &rules.physics;
        let Vec2 { x: vx, y: vy } = self.velocity();
        let braking = physics.deceleration * self.grip(terrain, physics);
        let has_air_jump = self.timers.wall_grace > 0 || (moves.double_jump && !self.spent.double_jump);
        let is_in_the_air = !self.grounded() && !self.is_swimming() && !self.is_climbing();
        Footing {
            grounded: self.grounded(),
            rising: vy < 0.0,
            facing: self.facing,
            vx,
            stopping_distance: if vx == 0.0 { 0.0 } else { vx * vx / (2.0 * braking) },
            ledge_left: self.ledge(terrain, Facing::Left),
            ledge_right: self.ledge(terrain, Facing::Right),
            climbing: self.is_climbing(),
            swimming: self.is_swimming(),
            on_wall: self.is_sliding_on_wall(),
            gliding: self.is_gliding(),
            dashing: self.is_dashing(),
            looking: self.looking() != 0.0,
            can_jump_again: !self.grounded() && (has_air_jump || self.is_swimming() || self.is_climbing()),
            can_glide: moves.glide,
            can_pound: moves.pound && is_in_the_air && !self.can_catch_ladder(terrain),
            can_dash: moves.dash && self.can_dash_next_tick(rules),
            dash_is_buffered: self.timers.dash_buffer > 1,
            wall_kick: (self.timers.wall_lock > 0).then_some(self.wall.reversed()),
        }
    }

    /// Follows the floor from under the hero's middle until it ends, turns dangerous or meets a wall.
    fn ledge(&self, terrain: &Terrain, way: Facing) -> f64 {
        let feet = self.hitbox().feet();
        let half_width = self.hitbox().w / 2.0;
        let floor_at = |x: f64| terrain.floor_under(Vec2::new(x, feet.y));
        if !self.grounded() {
            return f64::INFINITY;
        }
        // With their middle past one edge, the way back is where the floor is.
        let toes = feet.x + way.sign() * (half_width - 0.004);
        let mut edge = if floor_at(feet.x).is_none() && floor_at(toes).is_some() { toes } else { feet.x };
        for _ in 0..LOOK_AHEAD {
            let next = edge + way.sign() * 0.002;
            let ahead = terrain.tile_or_wall(Vec2::new(next, feet.y - 0.05).tile());
            match floor_at(next) {
                _ if ahead.is_solid() => break,
                // Spikes hurt the hero's toes, where a drop waits for their middle.
                _ if ahead.is_hazard() => return ((edge - feet.x).abs() - half_width).max(0.0),
                None if terrain.is_sloping_at(Vec2::new(next, feet.y)) => break,
                None => return (edge - feet.x).abs(),
                Some(floor) => edge = if way == Facing::Left { floor.x } else { floor.right() },
            }
        }
        f64::INFINITY
    }
}
