//! Leaving the ground, and the forgiveness that makes a press a little early or late still count.

use super::modes::{Mode, wall};
use super::movement::{HeroTick, PROBE};
use super::{Form, Hero, Spent};
use crate::sim::mover::{Heading, Mover};
use crate::sim::{Event, Input, Move, MoveParticles, MoveTraits, Physics, Reach, Rules, Sides, ticks};

pub(super) const DOUBLE_JUMP_TRAITS: MoveTraits = MoveTraits {
    button: Input::JUMP,
    help: Some("jumps again"),
    jar_text: "The double jump! Press {jump} again in the air.",
    pose: "jump",
    particles: Some(MoveParticles::Dust),
    long_sound: false,
    bot_weight: |world| match world.hero() {
        hero if hero.spent.double_jump => 0,
        hero if hero.velocity().y < 0.0 => 10,
        _ => 100,
    },
    reach: |physics| Reach::Jump(physics.double_jump_height),
};

/// For this many ticks after a stomp, a neighbour of the victim cannot hurt the rising hero.
const BOUNCE_GRACE: u32 = 8;

/// A held jump turns into a glide this far below its take-off, in tiles.
const GLIDE_DROP: f64 = 1.0;

impl Hero {
    pub(super) fn run_timers(&mut self, physics: &Physics) {
        let timers = &mut self.timers;
        let all = [
            &mut timers.coyote,
            &mut timers.jump_buffer,
            &mut timers.safe,
            &mut timers.star,
            &mut timers.bounce,
            &mut timers.throw,
            &mut timers.wall_grace,
            &mut timers.wall_lock,
            &mut timers.dash_buffer,
            &mut timers.dash_cooldown,
            &mut timers.regrab,
            &mut timers.door,
        ];
        for timer in all {
            *timer = timer.saturating_sub(1);
        }
        // Each window counts this tick too, so that one of zero length still allows an ordinary jump.
        if self.pressed.contains(Input::JUMP) {
            timers.jump_buffer = ticks(physics.jump_buffer) + 1;
        }
        if self.pressed.contains(Input::DASH) {
            timers.dash_buffer = ticks(physics.jump_buffer) + 1;
        }
        if self.grounded() {
            self.reset_on_ground(physics);
        }
    }

    fn reset_on_ground(&mut self, physics: &Physics) {
        self.timers.coyote = ticks(physics.coyote_time) + 1;
        self.timers.wall_grace = 0;
        self.timers.wall_lock = 0;
        self.airborne_by_jump = false;
        if self.timers.star == 0 {
            self.chain = 0;
        }
        self.refresh_moves();
    }

    /// Gives back the dash and the double jump.
    pub(in crate::sim) fn refresh_moves(&mut self) {
        self.spent = Spent::default();
        self.glide_below = self.hitbox().bottom() + GLIDE_DROP;
    }

    pub(super) fn wants_ground_jump(&self) -> bool {
        self.timers.jump_buffer > 0 && self.timers.coyote > 0
    }

    /// Starts or cuts a jump. Down and jump on a one-way platform drops through it instead.
    pub(super) fn jump_or_drop(&mut self, tick: &mut HeroTick) -> Mover {
        if self.wants_ground_jump() {
            let can_drop =
                || self.grounded() && !tick.terrain.sweep(self.hitbox(), Heading::Down, PROBE, Mover::Dropping).blocked;
            if self.held.contains(Input::DOWN) && can_drop() {
                (self.timers.jump_buffer, self.timers.coyote) = (0, 0);
                return Mover::Dropping;
            }
            self.jump_from_floor(tick, 0.0);
        } else if self.timers.jump_buffer > 0 && self.jump_in_air(tick) {
            self.timers.jump_buffer = 0;
        } else if self.body.velocity.y >= 0.0 {
            self.jumping = false;
        } else if self.jumping && !self.held.contains(Input::JUMP) {
            self.jumping = false;
            self.body.velocity.y *= 1.0 - tick.rules.physics.jump_cut;
        }
        Mover::Hero
    }

    /// The jump keeps the speed of a belt, and of a lift under `lift_momentum`. It turns a run up a slope into height.
    pub(super) fn jump_from_floor(&mut self, tick: &mut HeroTick, bonus: f64) {
        let physics = &tick.rules.physics;
        let climbing = (-tick.terrain.gradient_under(self.hitbox()) * self.body.velocity.x).max(0.0);
        let climbing = climbing.max(self.rise_from_crest(physics));
        let height = self.jump_height(tick.rules) + bonus + physics.height_of(climbing);
        self.jump(physics.launch_speed(height) + self.floor.rise);
        let lift_speed = if physics.keeps_lift_momentum(tick.moves) { self.floor.lift_speed } else { 0.0 };
        let carried = self.floor.belt_speed + lift_speed;
        if carried != 0.0 {
            self.body.velocity.x += carried;
            self.has_momentum = true;
        }
        tick.events.push(Event::Jumped { at: self.hitbox().feet() });
    }

    /// Gives `false` if there is no such jump to make. A press just before landing is kept for the ground.
    fn jump_in_air(&mut self, tick: &mut HeroTick) -> bool {
        let physics = &tick.rules.physics;
        let can_double = tick.moves.double_jump && !self.spent.double_jump;
        if self.timers.wall_grace == 0 && !can_double {
            return false;
        }
        let fall = self.body.velocity.y * physics.jump_buffer / 2.0;
        if fall > 0.0 && tick.terrain.sweep_y(self.hitbox(), fall, Mover::Hero).blocked {
            return false;
        }
        if self.timers.wall_grace > 0 {
            wall::jump(self, tick);
            return true;
        }
        // It adds to what is left of a rise, so an early press or a spring's throw is not wasted.
        let rising = (-self.body.velocity.y).max(0.0);
        self.jump(physics.launch_speed(physics.double_jump_height + physics.height_of(rising)));
        self.spent.double_jump = true;
        self.glide_below = f64::MIN;
        if self.held.aim().x * self.body.velocity.x < 0.0 {
            self.body.velocity.x = 0.0;
        }
        tick.events.push(Event::UsedMove { which: Move::DoubleJump, at: self.hitbox().feet() });
        true
    }

    /// The run bonus grows from nothing at walking speed to all of it at full run.
    pub(super) fn jump_height(&self, rules: &Rules) -> f64 {
        let (walk, run) = self.top_speeds(rules);
        let pace = if run > walk { ((self.body.velocity.x.abs() - walk) / (run - walk)).clamp(0.0, 1.0) } else { 0.0 };
        let fire_bonus = if self.form == Form::Fire { rules.player.fire_jump_bonus } else { 0.0 };
        rules.physics.jump_height + pace * rules.physics.run_jump_bonus + fire_bonus
    }

    /// Uses up a press to rise at `speed`, in a way that letting go of jump cuts.
    pub(super) fn jump(&mut self, speed: f64) {
        self.launch(speed);
        self.jumping = true;
        self.timers.jump_buffer = 0;
        self.glide_below = self.hitbox().bottom() + GLIDE_DROP;
    }

    /// Throws the hero upwards at `speed`, in a way that letting go of jump does not cut.
    pub(in crate::sim) fn launch(&mut self, speed: f64) {
        self.body.velocity.y = -speed;
        self.body.touched.remove(Sides::BOTTOM);
        self.jumping = false;
        self.airborne_by_jump = true;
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
        self.refresh_moves();
    }

    pub(in crate::sim) fn just_bounced(&self) -> bool {
        self.timers.bounce > 0
    }
}
