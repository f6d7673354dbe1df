//! One tick of a boss's fight, and the ways of moving that its steps are made of.
//!
//! A boss goes along the line of its floor and through the air above it, and no tile stops it on the way.

use super::ScriptedBoss;
use super::hazards::{self, Bed};
use crate::sim::SMALLEST_VIEW;
use crate::sim::kinds::area;
use crate::sim::mover::Mover;
use crate::sim::prelude::*;

pub(super) struct BossFight<'a> {
    pub boss: &'a ScriptedBoss,
    pub actor: &'a mut Actor,
    pub world: &'a mut World,
    /// Its arena, cut down to what lies between the walls, and between the floor and the ceiling.
    pub arena: Rect,
}

/// How high a boss's head is in flight, in tiles: out of reach of a double jump, and inside the smallest window.
const CEILING: f64 = 9.0;

impl<'a> BossFight<'a> {
    /// `None` while no hero is in the arena. Without an `arena` round it, a boss makes do with a window's worth.
    pub fn new(boss: &'a ScriptedBoss, actor: &'a mut Actor, world: &'a mut World) -> Option<Self> {
        let home = actor.home;
        let placed = world.terrain.course.arenas.iter().copied().find(|arena| arena.contains(home.center()));
        let arena = placed.unwrap_or(Rect::standing(home.feet() + Vec2::new(0.0, 1.0), SMALLEST_VIEW));
        let bounds = if actor.activity == Activity::Idle { area::inside(arena) } else { arena.grown(0.0, arena.h) };
        world.heroes.living().find(|(_, hero)| bounds.contains(hero.hitbox().center()))?;
        world.held_view = Some(arena);

        let reach = |from, way: Heading| {
            let room = way.escape(from, arena) - if way.is_level() { home.w } else { home.h };
            world.terrain.sweep(from, way, room.max(0.0), Mover::Plain).resolved
        };
        let standing = reach(home, Heading::Down);
        let room = [Heading::Left, Heading::Right, Heading::Up].map(|way| reach(standing, way));
        Some(Self { boss, actor, arena: room.into_iter().fold(standing, Rect::union), world })
    }

    pub fn hero(&self) -> Vec2 {
        self.world.nearest_hero(self.actor).hitbox().center()
    }

    pub fn is_beginning(&self) -> bool {
        self.actor.age <= 1
    }

    pub fn has_lasted(&self, seconds: f64) -> bool {
        self.actor.age >= ticks(seconds)
    }

    /// True once in each stretch of so many `seconds`, the first time at once.
    pub fn every(&self, seconds: f64) -> bool {
        self.actor.age % ticks(seconds) == 1
    }

    pub fn face_hero(&mut self) {
        self.actor.facing = self.world.towards_hero(self.actor);
    }

    pub fn warn(&mut self) -> bool {
        self.face_hero();
        self.actor.age >= self.boss.windup && self.actor.grace == 0
    }

    /// The x of its middle when it is at that end of the arena.
    pub fn end(&self, side: Facing) -> f64 {
        self.arena.center().x + side.sign() * (self.arena.w - self.actor.home.w) / 2.0
    }

    /// The y that it keeps under.
    pub fn ceiling(&self) -> f64 {
        self.arena.y.max(self.arena.bottom() - CEILING)
    }

    pub fn far_side(&self) -> Facing {
        Facing::of(self.arena.center().x - self.hero().x)
    }

    /// Its hitbox with its middle at `x` and its feet `height` over the floor, as far as the arena allows.
    fn at(&self, x: f64, height: f64) -> Rect {
        let size = Vec2::new(self.actor.home.w, self.actor.home.h);
        let x = x.max(self.end(Facing::Left)).min(self.end(Facing::Right));
        Rect::standing(Vec2::new(x, (self.arena.bottom() - height).max(self.ceiling() + size.y)), size)
    }

    pub fn put(&mut self, x: f64, height: f64) {
        self.actor.body.hitbox = self.at(x, height);
    }

    /// Gives `true` once it is there.
    pub fn go(&mut self, x: f64, height: f64, speed: f64) -> bool {
        let goal = self.at(x, height);
        self.actor.head_for(goal, speed)
    }

    /// Goes to the end of the arena that was farther from the hero as the step began.
    pub fn retreat(&mut self, height: f64, speed: f64) -> bool {
        if self.is_beginning() {
            self.actor.facing = self.far_side();
        }
        self.go(self.end(self.actor.facing), height, speed)
    }

    /// An arc through the air that ends on the floor, at what `x` was as the step began.
    pub fn leap(&mut self, x: f64, height: f64, seconds: f64) -> bool {
        let (from, flight) = (self.actor.center().x, f64::from(ticks(seconds)));
        if self.is_beginning() {
            self.actor.body.velocity.x = (self.at(x, 0.0).center().x - from) / (flight * TICK);
        }
        let share = (f64::from(self.actor.age) / flight).min(1.0);
        self.put(from + self.actor.body.velocity.x * TICK, 4.0 * height * share * (1.0 - share));
        share == 1.0
    }

    pub fn slam(&mut self) {
        self.world.events.push(Event::Slammed { at: self.actor.body.hitbox.feet() });
    }

    /// Adds a hazard with its feet at `feet`. It lasts only while it is in the arena.
    pub fn send(&mut self, kind: &Kind, feet: Vec2, facing: Facing) {
        hazards::send(self.world, kind, feet, facing, self.arena);
    }

    /// Adds a weapon that aims itself.
    pub fn throw(&mut self, kind: &Kind) {
        self.face_hero();
        self.world.events.push(Event::Threw { at: self.actor.center() });
        self.world.actors.push(self.world.make(kind, self.actor.center(), self.actor.facing));
    }

    /// Covers the floor with a bed of `kind`. Gives `true` once that has gone.
    pub fn cover_floor(&mut self, kind: &Kind, bed: Bed) -> bool {
        if self.is_beginning() {
            self.world.events.push(Event::Rumbled);
            self.send(kind, self.arena.feet(), Facing::Right);
        }
        self.face_hero();
        self.has_lasted(bed.warning + bed.time)
    }
}
