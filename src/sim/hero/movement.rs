//! What the modes are made of: steering, jumping, and the nudges that forgive a near miss.

use super::modes::Mode;
use super::{Form, Hero};
use crate::sim::mover::{Heading, Mover};
use crate::sim::terrain::Terrain;
use crate::sim::{Event, Facing, Input, Motion, Physics, Rect, Rules, Sides, Sweep, TICK, Vec2, ticks};

/// For this many ticks after a stomp, a neighbour of the victim cannot hurt the rising hero.
const BOUNCE_GRACE: u32 = 8;

/// How far into an obstacle a box is pushed to find out what stopped it.
const PROBE: f64 = 0.01;

/// What a hero may see and do during their part of a tick.
pub(super) struct Turn<'a> {
    pub terrain: &'a Terrain,
    pub rules: &'a Rules,
    pub events: &'a mut Vec<Event>,
}

impl Hero {
    pub(super) fn run_timers(&mut self, physics: &Physics) {
        let grounded = self.grounded();
        let timers = &mut self.timers;
        let all = [
            &mut timers.coyote,
            &mut timers.jump_buffer,
            &mut timers.safe,
            &mut timers.star,
            &mut timers.bounce,
            &mut timers.throw,
        ];
        for timer in all {
            *timer = timer.saturating_sub(1);
        }
        // Each window counts this tick too, so that one of zero length still allows an ordinary jump.
        if self.pressed.contains(Input::JUMP) {
            timers.jump_buffer = ticks(physics.jump_buffer) + 1;
        }
        if grounded {
            timers.coyote = ticks(physics.coyote_time) + 1;
            self.leapt = false;
            if timers.star == 0 {
                self.chain = 0;
            }
        }
    }

    /// Starts or cuts a jump. Down and jump on a one-way platform drops through it instead.
    pub(super) fn jump_or_drop(&mut self, turn: &mut Turn) -> Mover {
        let Turn { terrain, rules, .. } = *turn;
        if self.timers.jump_buffer > 0 && self.timers.coyote > 0 {
            self.timers.jump_buffer = 0;
            let can_drop =
                || self.grounded() && !terrain.sweep(self.hitbox(), Heading::Down, PROBE, Mover::Dropping).blocked;
            if self.held.contains(Input::DOWN) && can_drop() {
                self.timers.coyote = 0;
                return Mover::Dropping;
            }
            self.launch(rules.physics.launch_speed(self.jump_height(rules)) + self.floor_rise);
            self.jumping = true;
            turn.events.push(Event::Jumped { at: self.hitbox().feet() });
        } else if self.body.velocity.y >= 0.0 {
            self.jumping = false;
        } else if self.jumping && !self.held.contains(Input::JUMP) {
            self.jumping = false;
            self.body.velocity.y *= 1.0 - rules.physics.jump_cut;
        }
        Mover::Hero
    }

    /// The run bonus grows from nothing at walking speed to all of it at full run.
    fn jump_height(&self, rules: &Rules) -> f64 {
        let (walk, run) = self.top_speeds(rules);
        let pace = if run > walk { ((self.body.velocity.x.abs() - walk) / (run - walk)).clamp(0.0, 1.0) } else { 0.0 };
        let fire_bonus = if self.form == Form::Fire { rules.player.fire_jump_bonus } else { 0.0 };
        rules.physics.jump_height + pace * rules.physics.run_jump_bonus + fire_bonus
    }

    /// Walking and running. Running is never the slower.
    pub(super) fn top_speeds(&self, rules: &Rules) -> (f64, f64) {
        let boost = if self.form == Form::Fire { rules.player.fire_speed } else { 1.0 };
        let Physics { walk_speed, run_speed, .. } = rules.physics;
        (walk_speed * boost, run_speed.max(walk_speed) * boost)
    }

    /// Throws the hero upwards at `speed`, in a way that letting go of jump does not cut.
    pub(in crate::sim) fn launch(&mut self, speed: f64) {
        self.body.velocity.y = -speed;
        self.body.touched.remove(Sides::BOTTOM);
        self.jumping = false;
        self.leapt = true;
        self.timers.coyote = 0;
        if self.is_in_control() {
            self.mode = Mode::OnFoot;
        }
    }

    /// Bounces off an enemy: as high as a jump if jump is held.
    pub(in crate::sim) fn bounce(&mut self, rules: &Rules) {
        let high = self.held.contains(Input::JUMP);
        let low = rules.physics.stomp_bounce;
        self.launch(rules.physics.launch_speed(if high { self.jump_height(rules).max(low) } else { low }));
        self.jumping = high;
        self.timers.bounce = BOUNCE_GRACE;
    }

    pub(in crate::sim) fn just_bounced(&self) -> bool {
        self.timers.bounce > 0
    }

    /// Brings speed nearer to what the keys ask for, and gives the distance to move along x.
    pub(super) fn steer(&mut self, turn: &Turn) -> f64 {
        let Turn { terrain, rules, .. } = *turn;
        let physics = &rules.physics;
        let (walk, run) = self.top_speeds(rules);
        let top = match self.held.contains(Input::RUN) {
            _ if self.crouched && self.grounded() => physics.crouch_speed,
            true => run,
            false => walk,
        };
        let before = self.body.velocity.x;
        let (target, rate) = match self.held.direction() {
            None => (0.0, physics.deceleration),
            Some(way) if before * way.sign() < 0.0 => (top * way.sign(), physics.acceleration * physics.skid),
            Some(way) => (top * way.sign(), physics.acceleration),
        };
        self.facing = self.held.direction().unwrap_or(self.facing);
        let change = rate * self.grip(terrain, physics) * TICK;
        let after = target.clamp(before - change, before + change);
        self.body.velocity.x = after;
        (before + after) / 2.0 * TICK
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

    /// Moves by `by`, one axis at a time, losing the speed that runs into something.
    pub(super) fn travel(&mut self, turn: &mut Turn, by: Vec2, mover: Mover) -> Motion {
        let (was_grounded, fall_speed) = (self.grounded(), self.body.velocity.y);
        let x = self.move_across(turn.terrain, &turn.rules.physics, by.x, by.y);
        let y = self.move_up_or_down(turn.terrain, &turn.rules.physics, x.resolved, by.y, mover);
        let motion = self.body.arrive(x, y, by);
        if self.grounded() && !was_grounded {
            turn.events.push(Event::Landed { at: self.hitbox().feet(), speed: fall_speed });
        }
        motion
    }

    /// Sweeps along x. A leap that falls just short of a ledge is lifted onto it.
    ///
    /// So is a run, which skims over one-tile gaps; a walk drops into them, as the player meant it to.
    fn move_across(&mut self, terrain: &Terrain, physics: &Physics, dx: f64, dy: f64) -> Sweep {
        let sweep = terrain.sweep_x(self.hitbox(), dx);
        let may_lift = dy > 0.0 && (self.leapt || self.body.velocity.x.abs() > physics.walk_speed);
        if sweep.blocked
            && may_lift
            && let Some(lifted) = sidestep(terrain, &sweep, Heading::along_x(dx), Heading::Up, physics.ledge_nudge)
        {
            return terrain.sweep_x(lifted, sweep.wanted.x - lifted.x);
        }
        sweep
    }

    /// Sweeps along y. A jump that clips a ceiling's corner is slid round it, though never against the hero's motion.
    fn move_up_or_down(&mut self, terrain: &Terrain, physics: &Physics, from: Rect, dy: f64, mover: Mover) -> Sweep {
        let sweep = terrain.sweep_y(from, dy, mover);
        if !sweep.blocked || dy >= 0.0 {
            return sweep;
        }
        [Facing::Left, Facing::Right]
            .into_iter()
            .filter(|way| way.sign() * self.body.velocity.x >= 0.0)
            .find_map(|way| sidestep(terrain, &sweep, Heading::Up, Heading::along_x(way.sign()), physics.corner_nudge))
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
