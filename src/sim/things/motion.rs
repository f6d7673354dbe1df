//! The ways that a thing can move.

use super::ThingRole;
use super::arena::Goal;
use super::keys::Keys;
use super::tick::ThingTick;
use crate::sim::Sides;
use crate::sim::actors::FASTEST_FALL;
use crate::sim::directions::{clock_hand, wave};
use crate::sim::kinds::enemy;
use crate::sim::prelude::*;

choice! {
    pub(super) enum Move {
        Still = "still",
        Walk = "walk",
        Hop = "hop",
        Fly = "fly",
        Wave = "wave",
        Path = "path",
        Chase = "chase",
        Flee = "flee",
        Orbit = "orbit",
        Home = "home",
        Dart = "dart",
        Coast = "coast",
        Go = "go",
        Leap = "leap",
        Appear = "appear",
    }
}

choice! {
    enum Direction {
        Ahead = "ahead",
        Up = "up",
        Down = "down",
    }
}

/// A way of moving, with every number that one may use.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub way: Move,
    pub speed: f64,
    pub height: f64,
    pub radius: f64,
    time: f64,
    direction: Direction,
    goal: Goal,
    /// A share of the usual.
    pub gravity: f64,
    turns_at_walls: bool,
    turns_at_ledges: bool,
    pub through_walls: bool,
}

impl Motion {
    pub fn read(keys: &mut Keys, role: ThingRole) -> Self {
        let way = keys.maybe_choice("move", "how it moves: `still`, or `coast` for a missile");
        let way = way.unwrap_or(if role == ThingRole::Missile { Move::Coast } else { Move::Still });
        let speed = keys.number("speed", 2.0, 0.0..=60.0, "tiles/s");
        let height = keys.maybe_number("height", 0.0..=50.0, "in tiles: 2, or 0 for `go` and `appear`");
        let radius = keys.number("radius", 2.0, 0.0..=16.0, "of an `orbit`, in tiles");
        let time = keys.number("time", 2.0, 0.05..=600.0, "seconds for one `wave`, `orbit` or `leap`, or a `dart`");
        let direction = keys.choice("direction", Direction::Ahead, "the way that it goes in a `fly`");
        let goal = keys.choice("to", Goal::Hero, "the place in its arena that `go`, `leap` and `appear` make for");
        let gravity = keys.maybe_number("gravity", 0.0..=4.0, "how strongly it falls, where 1 is as enemies do");
        let falls = match way {
            Move::Walk | Move::Hop => true,
            _ => matches!(role, ThingRole::Enemy | ThingRole::Boss | ThingRole::Crate | ThingRole::Friend),
        };
        Self {
            way,
            speed,
            height: height.unwrap_or(if matches!(way, Move::Go | Move::Appear) { 0.0 } else { 2.0 }),
            radius,
            time,
            direction,
            goal,
            gravity: gravity.unwrap_or(if falls { 1.0 } else { 0.0 }),
            turns_at_walls: keys.flag("turns_at_walls", true, "in a `walk`, `hop`, `fly` or `wave`"),
            turns_at_ledges: keys.flag("turns_at_ledges", false, "a `walk` turns there, and a `chase` or `flee` stops"),
            through_walls: keys.flag("through_walls", false, "nothing stops it, and lava does not burn it"),
        }
    }

    pub fn pose(&self) -> &'static str {
        let is_on_foot = matches!(self.way, Move::Chase | Move::Flee) && self.gravity > 0.0;
        if is_on_foot || self.way == Move::Walk { "walk" } else { "idle" }
    }
}

impl ThingTick<'_> {
    /// One tick of the state's motion. Gives `true` if that has come to its end.
    pub fn travel(&mut self) -> bool {
        let motion = &self.state.motion;
        let seconds = f64::from(self.actor.age) * TICK;
        match motion.way {
            Move::Still if motion.gravity > 0.0 => self.go_along(0.0),
            Move::Still => self.actor.body.velocity.y = 0.0,
            Move::Walk | Move::Hop => self.walk(),
            Move::Fly => self.fly(match motion.direction {
                Direction::Ahead => Vec2::new(self.actor.facing.sign() * motion.speed, 0.0),
                Direction::Up => Vec2::new(0.0, -motion.speed),
                Direction::Down => Vec2::new(0.0, motion.speed),
            }),
            Move::Wave => {
                let rise = motion.height * (wave(seconds / motion.time) - wave((seconds - TICK) / motion.time));
                self.fly(Vec2::new(self.actor.facing.sign() * motion.speed, -rise / TICK));
            }
            Move::Path => return self.follow_path(),
            Move::Chase => self.chase(1.0),
            Move::Flee => self.chase(-1.0),
            Move::Orbit => {
                let turns = self.clock() / motion.time + self.machine.phase;
                let hand = clock_hand(if self.machine.is_clockwise { turns } else { -turns });
                let place = self.at_home().moved(hand * motion.radius);
                self.keep_to(place, std::f64::consts::TAU * motion.radius / motion.time);
            }
            Move::Home => return self.glide_to(self.at_home(), motion.speed),
            Move::Dart => return self.dart() || self.actor.age >= ticks(motion.time),
            Move::Coast => self.coast(),
            Move::Go => return self.go(motion.goal, motion.height, motion.speed),
            Move::Leap => return self.leap(motion.goal, motion.height, motion.time),
            Move::Appear => self.appear(motion.goal, motion.height),
        }
        false
    }

    pub fn jump(&mut self, height: f64) {
        self.world.toss(self.actor, height * self.state.motion.gravity);
    }

    /// Moves by its velocity, under `gravity`.
    pub fn drift(&mut self, gravity: f64) {
        let (terrain, is_stopped) = (&self.world.terrain, !self.state.motion.through_walls);
        let pull = self.world.gravity_on(self.actor) * gravity;
        let body = &mut self.actor.body;
        if is_stopped && pull > 0.0 {
            terrain.ride(body);
        }
        let dy = if pull > 0.0 { body.fall(pull, FASTEST_FALL) } else { body.velocity.y * TICK };
        let by = Vec2::new(body.velocity.x * TICK, dy);
        if is_stopped {
            body.travel(terrain, by);
        } else {
            (body.hitbox, body.touched) = (body.hitbox.moved(by), Sides::empty());
        }
        let has_dropped_out = body.hitbox.y > self.world.level().size.height.into();
        if pull > 0.0 && (has_dropped_out || is_stopped && self.world.is_lost(self.actor)) {
            self.lose();
        }
    }

    /// Sideways at `speed`, falling as it goes.
    pub fn go_along(&mut self, speed: f64) {
        self.actor.body.velocity.x = speed;
        self.drift(self.state.motion.gravity);
    }

    fn walk(&mut self) {
        let motion = &self.state.motion;
        if self.actor.winged && motion.turns_at_ledges {
            return enemy::hover(self.actor, motion.speed, motion.height, self.world);
        }
        if self.actor.body.grounded() {
            if self.actor.winged || motion.way == Move::Hop {
                self.jump(motion.height);
            } else if self.is_held_by_ledge() {
                self.actor.facing = self.actor.facing.reversed();
            }
        }
        self.go_along(self.actor.facing.sign() * motion.speed);
        self.turn_at_wall();
    }

    fn is_held_by_ledge(&self) -> bool {
        self.state.motion.turns_at_ledges && self.actor.body.grounded() && enemy::at_ledge(self.actor, self.world)
    }

    fn turn_at_wall(&mut self) {
        if self.state.motion.turns_at_walls && self.actor.body.hit_wall() {
            self.actor.facing = self.actor.facing.reversed();
        }
    }

    fn fly(&mut self, velocity: Vec2) {
        self.actor.body.velocity = velocity;
        self.drift(0.0);
        self.turn_at_wall();
    }

    /// Towards the hero, or away if `sign` is negative: on foot if it falls, and otherwise through the air.
    fn chase(&mut self, sign: f64) {
        let Motion { speed, gravity, .. } = self.state.motion;
        let way = (self.hero() - self.actor.center()) * sign;
        // Level with the hero it stops, rather than turn on every tick.
        let is_level = sign > 0.0 && way.x.abs() <= speed * TICK;
        if !is_level {
            self.actor.facing = Facing::of(way.x);
        }
        if gravity > 0.0 {
            self.go_along(if is_level || self.is_held_by_ledge() { 0.0 } else { self.actor.facing.sign() * speed });
        } else {
            self.actor.body.velocity = way * (speed / way.length().max(0.5));
            self.drift(0.0);
        }
    }

    /// Straight at where the hero was as the state began. Gives `true` if something stops it.
    fn dart(&mut self) -> bool {
        if self.is_beginning() {
            let way = self.hero() - self.actor.center();
            self.actor.facing = Facing::of(way.x);
            self.actor.body.velocity = way * (self.state.motion.speed / way.length().max(0.1));
        }
        self.drift(0.0);
        !self.actor.body.touched.is_empty()
    }

    fn coast(&mut self) {
        // What begins by coasting was given its speed before it had a way to face.
        if self.is_beginning() && self.actor.cursor.state == self.machine.first_state() {
            self.actor.body.velocity.x = self.actor.body.velocity.x.abs() * self.actor.facing.sign();
        }
        self.drift(self.state.motion.gravity);
    }

    /// In seconds. A thing of one state follows the world's clock, as a lift does, so that a row of them keeps in step.
    fn clock(&self) -> f64 {
        f64::from(if self.machine.keeps_time() { self.world.tick } else { self.actor.age }) * TICK
    }

    fn follow_path(&mut self) -> bool {
        let (track, speed) = (&self.machine.track, self.state.motion.speed);
        let gone = self.clock() * speed;
        self.keep_to(self.at_home().moved(track.offset(gone + self.machine.phase * track.round())), speed);
        if self.actor.body.velocity.x != 0.0 {
            self.actor.facing = Facing::of(self.actor.body.velocity.x);
        }
        gone >= track.length()
    }

    /// Stays at a `place` that moves at `speed`. One that has been elsewhere hurries to catch up.
    fn keep_to(&mut self, place: Rect, speed: f64) {
        self.glide_to(place, if self.machine.keeps_time() { f64::INFINITY } else { 2.0 * speed });
        self.actor.body.velocity.y = self.actor.body.velocity.y.clamp(-2.0 * speed, 2.0 * speed);
    }

    /// Through anything. Gives `true` once it is there.
    fn glide_to(&mut self, place: Rect, speed: f64) -> bool {
        let before = self.actor.body.hitbox.corner();
        let has_arrived = self.actor.head_for(place, speed);
        self.actor.body.velocity = (self.actor.body.hitbox.corner() - before) * (1.0 / TICK);
        self.actor.body.touched = Sides::empty();
        if self.state.motion.way == Move::Home && !has_arrived {
            self.actor.facing = Facing::of(self.actor.body.velocity.x);
        }
        has_arrived
    }
}
