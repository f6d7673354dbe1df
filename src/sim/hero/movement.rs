//! What the modes are made of: steering, falling, and the nudges that forgive a near miss.

use super::{Form, Hero};
use crate::sim::mover::{Heading, Mover};
use crate::sim::terrain::Terrain;
use crate::sim::{Event, Facing, Input, Motion, Moves, Physics, Rect, Rules, Sweep, TICK, Vec2};

/// How far into an obstacle a box is pushed to find out what stopped it.
pub(super) const PROBE: f64 = 0.01;

/// What a hero may see and do during their part of a tick.
pub(super) struct HeroTick<'a> {
    pub terrain: &'a Terrain,
    pub rules: &'a Rules,
    pub moves: Moves,
    pub events: &'a mut Vec<Event>,
}

impl Hero {
    /// Walking and running. Running is never the slower.
    pub(super) fn top_speeds(&self, rules: &Rules) -> (f64, f64) {
        let boost = if self.form == Form::Fire { rules.player.fire_speed } else { 1.0 };
        let Physics { walk_speed, run_speed, .. } = rules.physics;
        (walk_speed * boost, run_speed.max(walk_speed) * boost)
    }

    /// Brings speed nearer to what the keys ask for, and gives the distance to move along x.
    pub(super) fn steer(&mut self, tick: &HeroTick) -> f64 {
        let HeroTick { terrain, rules, .. } = *tick;
        let physics = &rules.physics;
        let (walk, run) = self.top_speeds(rules);
        let (top, acceleration) = match self.held.contains(Input::RUN) {
            _ if self.crouched && self.grounded() => (physics.crouch_speed, physics.acceleration),
            true => (run, physics.run_acceleration.unwrap_or(physics.acceleration)),
            false => (walk, physics.acceleration),
        };
        let speed = self.body.velocity.x;
        let way = if self.timers.wall_lock > 0 { Some(self.wall.reversed()) } else { self.held.direction() };
        self.facing = way.unwrap_or(self.facing);
        self.has_momentum &= speed.abs() > top;

        let grip = self.grip(terrain, physics);
        let air_friction = physics.air_friction.filter(|_| !self.grounded());
        let surge_drag = (self.has_momentum && !self.grounded()).then_some(physics.surge_drag);
        let rate = match way {
            None => air_friction.unwrap_or(physics.deceleration * grip),
            Some(way) if speed * way.sign() < 0.0 => acceleration * physics.skid * grip,
            Some(_) if speed.abs() > top => air_friction.or(surge_drag).unwrap_or(acceleration * grip),
            Some(_) => acceleration * grip,
        };
        self.approach(way.map_or(0.0, |way| top * way.sign()), rate)
    }

    /// Changes speed along x towards `target` at `rate`, and gives the distance to move.
    pub(super) fn approach(&mut self, target: f64, rate: f64) -> f64 {
        let (before, change) = (self.body.velocity.x, rate * TICK);
        let after = target.clamp(before - change, before + change);
        self.body.velocity.x = after;
        (before + after) / 2.0 * TICK
    }

    /// Applies a tick of gravity, and gives the distance to move down.
    pub(super) fn fall(&mut self, physics: &Physics) -> f64 {
        let speed = self.body.velocity.y;
        let hangs = self.airborne_by_jump && self.held.contains(Input::JUMP) && speed < physics.apex_speed;
        // The hang comes after the top, so that it leaves a jump's height alone.
        let weight = match speed < 0.0 {
            true => 1.0,
            false if hangs => physics.fall_gravity * (1.0 - physics.apex_hang),
            false => physics.fall_gravity,
        };
        let diving = if self.held.contains(Input::DOWN) { physics.fast_fall_speed } else { 0.0 };
        self.body.fall(physics.gravity() * weight, physics.max_fall_speed.max(diving))
    }

    pub(super) fn grip(&self, terrain: &Terrain, physics: &Physics) -> f64 {
        if !self.grounded() {
            return physics.air_control;
        }
        let soles = Rect { y: self.hitbox().bottom(), h: PROBE, ..self.hitbox() };
        let mut floor = soles.tiles().iter().map(|pos| terrain.tile(pos)).filter(|tile| tile.is_floor());
        let on_ice =
            floor.next().is_some_and(|tile| tile.traits().slippery) && floor.all(|tile| tile.traits().slippery);
        if on_ice { physics.ice_grip } else { 1.0 }
    }

    /// Moves by `by` and by the wind, one axis at a time, losing the speed that runs into something.
    pub(super) fn travel(&mut self, tick: &mut HeroTick, by: Vec2, mover: Mover) -> Motion {
        let physics = &tick.rules.physics;
        let (was_grounded, velocity) = (self.grounded(), self.body.velocity);
        let wind = self.wind_felt(physics);
        let by = if wind == Vec2::ZERO { by } else { by + wind * TICK };
        let gradient = self.launching_gradient(tick);
        let x = self.move_across(tick.terrain, physics, by);
        let y = self.move_up_or_down(tick.terrain, physics, x.resolved, by.y, mover);
        let mut motion = self.body.arrive(x, y, by);
        if let Some(gradient) = gradient {
            self.leave_crest(tick, gradient, &mut motion);
        }
        // Being blown against something does not stop a hero from pulling away.
        if wind.x * velocity.x < 0.0 && by.x * velocity.x < 0.0 {
            self.body.velocity.x = velocity.x;
        }
        if wind.y < 0.0 && by.y * velocity.y < 0.0 {
            self.body.velocity.y = velocity.y;
        }
        if self.grounded() && !was_grounded {
            tick.events.push(Event::Landed { at: self.hitbox().feet(), speed: velocity.y });
        }
        motion
    }

    /// An updraft lifts a standing hero only if it is faster than they could fall.
    fn wind_felt(&self, physics: &Physics) -> Vec2 {
        let stays_down = self.grounded() && -self.wind.y < physics.max_fall_speed;
        if stays_down { Vec2::new(self.wind.x, 0.0) } else { self.wind }
    }

    /// Sweeps along x. A leap that falls just short of a ledge is lifted onto it.
    ///
    /// So is a run, which skims over one-tile gaps; a walk drops into them, as the player meant it to.
    fn move_across(&mut self, terrain: &Terrain, physics: &Physics, by: Vec2) -> Sweep {
        let sweep = terrain.sweep_along(self.hitbox(), by.x, self.grounded() && by.y > 0.0);
        if !sweep.blocked {
            return sweep;
        }
        let nudge = |side, reach| sidestep(terrain, &sweep, Heading::along_x(by.x), side, reach);
        let nudged = if self.is_dashing() {
            nudge(Heading::Up, physics.dash_nudge).or_else(|| nudge(Heading::Down, physics.dash_nudge))
        } else if by.y > 0.0 && (self.airborne_by_jump || self.body.velocity.x.abs() > physics.walk_speed) {
            nudge(Heading::Up, physics.ledge_nudge)
        } else {
            None
        };
        nudged.map_or(sweep, |nudged| terrain.sweep_x(nudged, sweep.wanted.x - nudged.x))
    }

    /// Sweeps along y. A jump that clips a ceiling's corner is slid round it, though never against the hero's motion.
    fn move_up_or_down(&mut self, terrain: &Terrain, physics: &Physics, from: Rect, dy: f64, mover: Mover) -> Sweep {
        let sweep = terrain.sweep_y(from, dy, mover);
        if !sweep.blocked || dy >= 0.0 {
            return sweep;
        }
        let reach = if self.is_dashing() { physics.dash_nudge } else { physics.corner_nudge };
        [Facing::Left, Facing::Right]
            .into_iter()
            .filter(|way| way.sign() * self.body.velocity.x >= 0.0)
            .find_map(|way| sidestep(terrain, &sweep, Heading::Up, Heading::along_x(way.sign()), reach))
            .map_or(sweep, |slid| terrain.sweep_y(slid, sweep.wanted.y - slid.y, mover))
    }
}

/// Where a box that was stopped going `ahead` could carry on from, by moving at most `reach` to one `side`.
fn sidestep(terrain: &Terrain, stopped: &Sweep, ahead: Heading, side: Heading, reach: f64) -> Option<Rect> {
    let pressing = |hitbox: Rect| hitbox.moved(ahead.unit() * PROBE);
    let obstacle = terrain.obstruction(pressing(stopped.resolved))?;
    let distance = side.escape(stopped.resolved, obstacle);
    if distance > reach {
        return None;
    }
    let step = terrain.sweep(stopped.resolved, side, distance, Mover::Hero);
    (!step.blocked && terrain.is_free(pressing(step.resolved))).then_some(step.resolved)
}
