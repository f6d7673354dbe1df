//! The arena round a thing, and the motions that go by it. They follow the line of its floor, and no tile stops them.

use super::tick::ThingTick;
use crate::sim::SMALLEST_VIEW;
use crate::sim::kinds::area;
use crate::sim::mover::Mover;
use crate::sim::prelude::*;

choice! {
    /// A place along an arena.
    pub(super) enum Goal {
        Hero = "hero",
        Here = "here",
        Home = "home",
        Middle = "middle",
        /// The end that it faces.
        Ahead = "ahead",
        /// The end that is farther from the hero.
        FarEnd = "far-end",
    }
}

/// How high a head is in flight, in tiles: out of reach of a double jump, and inside the smallest window.
const CEILING: f64 = 9.0;

impl ThingTick<'_> {
    /// Without an `arena` round its place, it makes do with a window's worth.
    fn arena(&self) -> Rect {
        let home = self.actor.home;
        let placed = self.world.terrain.course.arenas.iter().copied().find(|arena| arena.contains(home.center()));
        placed.unwrap_or(Rect::standing(home.feet() + Vec2::new(0.0, 1.0), SMALLEST_VIEW))
    }

    /// Holds the view on the arena if a hero is in it. Gives `false` if none is.
    pub fn hold_arena(&mut self) -> bool {
        let arena = self.arena();
        let has_begun = self.actor.activity != Activity::Idle;
        let bounds = if has_begun { arena.grown(0.0, arena.h) } else { area::inside(arena) };
        let has_hero = self.world.heroes.living().any(|(_, hero)| bounds.contains(hero.hitbox().center()));
        if has_hero {
            self.world.held_view = Some(arena);
        }
        has_hero
    }

    /// Its arena, cut down to what lies between the walls, and between the floor and the ceiling.
    pub fn room(&self) -> Rect {
        *self.room.get_or_init(|| {
            let (arena, home) = (self.arena(), self.actor.home);
            let reach = |from, way: Heading| {
                let distance = way.escape(from, arena) - if way.is_level() { home.w } else { home.h };
                self.world.terrain.sweep(from, way, distance.max(0.0), Mover::Plain).resolved
            };
            let standing = reach(home, Heading::Down);
            [Heading::Left, Heading::Right, Heading::Up]
                .map(|way| reach(standing, way))
                .into_iter()
                .fold(standing, Rect::union)
        })
    }

    /// The y that it keeps under.
    pub fn ceiling(&self) -> f64 {
        self.room().y.max(self.room().bottom() - CEILING)
    }

    pub fn far_side(&self) -> Facing {
        Facing::of(self.room().center().x - self.hero().x)
    }

    /// The x of its middle when it is at that end of the room.
    fn end(&self, side: Facing) -> f64 {
        self.room().center().x + side.sign() * (self.room().w - self.state.size.x) / 2.0
    }

    fn x_of(&self, goal: Goal) -> f64 {
        match goal {
            Goal::Hero => self.hero().x,
            Goal::Here => self.actor.center().x,
            Goal::Home => self.actor.home.center().x,
            Goal::Middle => self.room().center().x,
            Goal::Ahead => self.end(self.actor.facing),
            Goal::FarEnd => self.end(self.far_side()),
        }
    }

    /// Its hitbox with its middle at `x` and its feet `height` over the floor, as far as the room allows.
    fn hitbox_at(&self, x: f64, height: f64) -> Rect {
        let x = x.max(self.end(Facing::Left)).min(self.end(Facing::Right));
        let y = (self.room().bottom() - height).max(self.ceiling() + self.state.size.y);
        Rect::standing(Vec2::new(x, y), self.state.size)
    }

    /// Gives `true` once it is there.
    pub fn go(&mut self, goal: Goal, height: f64, speed: f64) -> bool {
        let goal = self.hitbox_at(self.x_of(goal), height);
        self.actor.head_for(goal, speed)
    }

    pub fn appear(&mut self, goal: Goal, height: f64) {
        if self.is_beginning() {
            self.actor.body.hitbox = self.hitbox_at(self.x_of(goal), height);
        }
    }

    /// An arc that ends on the floor, where `goal` was as the state began. Gives `true` once it has landed.
    pub fn leap(&mut self, goal: Goal, height: f64, seconds: f64) -> bool {
        let (from, flight) = (self.actor.center().x, f64::from(ticks(seconds)));
        if self.is_beginning() {
            self.actor.body.velocity.x = (self.hitbox_at(self.x_of(goal), 0.0).center().x - from) / (flight * TICK);
        }
        let share = (f64::from(self.actor.age) / flight).min(1.0);
        let speed =
            if f64::from(self.actor.age) > flight && self.has_come_down() { 0.0 } else { self.actor.body.velocity.x };
        self.actor.body.hitbox = self.hitbox_at(from + speed * TICK, 4.0 * height * share * (1.0 - share));
        share == 1.0
    }

    fn has_come_down(&self) -> bool {
        self.actor.body.hitbox.y == self.hitbox_at(0.0, 0.0).y
    }
}
