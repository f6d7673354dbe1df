//! What heroes do with a thing besides fighting it: stand on it, push it, carry it and throw it.

use super::tick::ThingTick;
use crate::sim::kinds::throwable;
use crate::sim::mover::Body;
use crate::sim::prelude::*;
use crate::sim::terrain::Solid;
use crate::sim::{EPSILON, Hero};

/// A hero pushes from this far, in tiles. They lose their speed each time that they catch up, and would lose touch.
const PUSH_REACH: f64 = 0.15;

/// Of a throw, in tiles/s and in tiles.
const THROW_SPEED: f64 = 12.0;
const THROW_RISE: f64 = 0.8;

/// A solid that goes farther in a tick has vanished and come back, and takes nobody along. In tiles.
const LONGEST_STRIDE: f64 = 2.0;

impl ThingTick<'_> {
    /// Takes a solid thing out of the terrain, so that it is not in its own way, and sees who stands on it.
    pub fn lift_out(&mut self) {
        let hitbox = self.actor.body.hitbox;
        let Some(own) = self.world.terrain.solids.iter().position(|solid| solid.rect == hitbox) else { return };
        self.world.terrain.solids.remove(own);
        let stands_on_it = |hero: &Hero| {
            hero.grounded() && (hero.hitbox().bottom() - hitbox.y).abs() < EPSILON && hero.hitbox().overlaps_x(hitbox)
        };
        self.rider = self.world.heroes.living().find(|(_, hero)| stands_on_it(hero)).map(|(id, _)| id);
    }

    /// Puts it back at once, so that two solid things never move into the same place.
    pub fn put_back(&mut self, before: Rect) {
        let Some(solid_kind) = self.machine.solid_kind(self.actor) else { return };
        let rect = self.actor.body.hitbox;
        let moved = Vec2::new(rect.center().x - before.center().x, rect.y - before.y);
        let moved = if moved.length() <= LONGEST_STRIDE { moved } else { Vec2::ZERO };
        self.world.terrain.solids.push(Solid { rect, solid_kind, moved, is_heavy: self.machine.is_heavy() });
    }

    /// Gives `true` if heroes have moved it in this tick, in place of its own motion.
    pub fn be_handled(&mut self) -> bool {
        match self.actor.activity {
            Activity::Carried => self.be_carried(),
            Activity::Moving => self.fly_thrown(),
            _ => {
                let is_picked_up = self.state.is_carryable && throwable::pick_up(self.actor, self.world);
                return is_picked_up || self.state.is_pushable && self.be_pushed();
            }
        }
        true
    }

    fn be_pushed(&mut self) -> bool {
        let hitbox = self.actor.body.hitbox;
        let push = |hero: &Hero| {
            let way = Heading::along_x(hitbox.center().x - hero.hitbox().center().x);
            let button = if way == Heading::Left { Input::LEFT } else { Input::RIGHT };
            let is_against = hero.hitbox().grown(PUSH_REACH, 0.0).overlaps(hitbox);
            if is_against && hero.grounded() && hero.held.contains(button) { way.unit().x } else { 0.0 }
        };
        let force: f64 = self.world.heroes.living().map(|(_, hero)| push(hero)).sum();
        if force == 0.0 || !self.actor.body.grounded() && self.state.motion.gravity > 0.0 {
            return false;
        }
        // It pauses on each line of the grid, so that it drops into a gap of its own width.
        let to_line = if force > 0.0 {
            (hitbox.x + EPSILON).floor() + 1.0 - hitbox.x
        } else {
            hitbox.x + 1.0 - (hitbox.x - EPSILON).ceil()
        };
        let dx = force.signum() * to_line.min(self.state.motion.speed * TICK);
        let ahead = hitbox.moved(Vec2::new(dx, 0.0));
        let is_clear = !self.world.heroes.living().any(|(_, hero)| hero.hitbox().overlaps(ahead));
        self.go_along(if is_clear { dx / TICK } else { 0.0 });
        true
    }

    fn be_carried(&mut self) {
        let is_early = self.machine.class == ActorClass::Body;
        let hero = &mut self.world.heroes[self.actor.owner];
        let is_thrown = hero.pressed.contains(Input::FIRE);
        if !hero.is_alive() || !self.state.is_carryable {
            return self.put_down();
        }
        // A solid thing moves before the hero does, so it goes to where they are about to be.
        let lead = if is_early && !is_thrown { hero.velocity() * TICK } else { Vec2::ZERO };
        let head = Vec2::new(hero.hitbox().center().x, hero.hitbox().y);
        self.actor.body = Body::at(Rect::standing(head + lead, self.state.size));
        self.actor.facing = hero.facing();
        if is_thrown {
            throwable::let_go(hero);
            self.put_down();
            self.actor.body.velocity.x = self.actor.facing.sign() * THROW_SPEED;
            self.world.toss(self.actor, THROW_RISE);
            self.world.events.push(Event::Threw { at: self.actor.center() });
        }
    }

    /// Out of a hero's hands, and out of any ceiling that it was held in.
    pub fn put_down(&mut self) {
        if self.actor.activity == Activity::Carried {
            let hero = &mut self.world.heroes[self.actor.owner];
            hero.carrying = false;
            if !self.world.terrain.is_free(self.actor.body.hitbox) {
                self.actor.body.hitbox =
                    self.world.terrain.nearest_free(Rect::standing(hero.hitbox().feet(), self.state.size));
            }
            self.actor.activity = Activity::Moving;
        }
    }

    fn fly_thrown(&mut self) {
        self.drift(1.0);
        if self.actor.body.grounded() {
            self.actor.body.velocity = Vec2::ZERO;
            self.actor.activity = Activity::Idle;
        }
    }
}
