//! The action that makes another thing: where it appears, and how it is sent off.

use super::keys::Keys;
use super::tick::ThingTick;
use crate::sim::KindId;
use crate::sim::prelude::*;

/// A table makes nothing while so many things that were made in play are about.
const MOST_MADE: usize = 128;

/// In tiles/s.
const FASTEST_ARC: f64 = 30.0;

#[derive(Clone, Copy)]
pub(super) struct Spawn {
    kind: KindId,
    from: Origin,
    aim: Aim,
    speed: Option<f64>,
    arc: f64,
}

choice! {
    enum Origin {
        Center = "center",
        Feet = "feet",
        /// The floor of its arena, under it.
        Floor = "floor",
        MidFloor = "mid-floor",
        /// The ceiling of its arena, over the hero.
        OverHero = "over-hero",
    }
}

choice! {
    enum Aim {
        Ahead = "ahead",
        Hero = "hero",
        /// Up, and down on the hero.
        Arc = "arc",
        Up = "up",
        Down = "down",
        BothWays = "both-ways",
        /// Towards the middle of its arena.
        Inwards = "inwards",
    }
}

pub(super) fn read(keys: &mut Keys) -> Option<Spawn> {
    let kind = keys.kind("spawn", "makes one of this kind");
    let from = keys.choice("from", Origin::Center, "where what it makes appears");
    let aim = keys.choice("aim", Aim::Ahead, "the way that it is sent");
    let speed = keys.maybe_number("speed", 0.0..=60.0, "how fast it is sent, in tiles/s, if not at its own speed");
    let arc = keys.number("height", 3.0, 0.1..=30.0, "how high an `arc` rises, in tiles");
    Some(Spawn { kind: kind?, from, aim, speed, arc })
}

impl ThingTick<'_> {
    pub fn spawn(&mut self, spawn: Spawn) {
        let facing = match spawn.aim {
            Aim::Ahead | Aim::Up | Aim::Down => self.actor.facing,
            Aim::Hero | Aim::Arc => self.world.towards_hero(self.actor),
            Aim::Inwards => Facing::of(self.room().center().x - self.actor.center().x),
            Aim::BothWays => {
                self.send(spawn, Facing::Left);
                Facing::Right
            }
        };
        self.send(spawn, facing);
    }

    fn send(&mut self, spawn: Spawn, facing: Facing) {
        if self.world.made >= MOST_MADE {
            return;
        }
        let center = self.actor.center();
        let feet = match spawn.from {
            Origin::Center => None,
            Origin::Feet => Some(self.actor.body.hitbox.feet()),
            Origin::Floor => Some(Vec2::new(center.x, self.room().bottom())),
            Origin::MidFloor => Some(self.room().feet()),
            Origin::OverHero => Some(Vec2::new(self.hero().x, self.ceiling() + 1.0)),
        };
        let mut made = self.world.make_by_id(spawn.kind, feet.unwrap_or(center), facing);
        if let Some(feet) = feet {
            made.home = Rect::standing(feet, Vec2::new(made.home.w, made.home.h));
            made.body.hitbox = made.home;
        }
        let spec = self.world.terrain.course.spec(made.spec);
        self.world.minions += usize::from(spec.kind.category == Category::Enemies);
        self.world.made += 1;
        if spec.behavior.keeps_to_arena() {
            made.home = self.room();
        }
        made.body.velocity = self.velocity_for(spawn, made);
        self.world.actors.push(made);
    }

    fn velocity_for(&self, spawn: Spawn, mut made: Actor) -> Vec2 {
        let speed = spawn.speed.unwrap_or(made.body.velocity.length());
        let to_hero = self.hero() - made.center();
        match spawn.aim {
            Aim::Ahead | Aim::BothWays | Aim::Inwards => Vec2::new(made.facing.sign() * speed, 0.0),
            Aim::Hero => to_hero * (speed / to_hero.length().max(0.1)),
            Aim::Up => Vec2::new(0.0, -speed),
            Aim::Down => Vec2::new(0.0, speed),
            Aim::Arc => {
                self.world.toss(&mut made, spawn.arc);
                // A rise takes as long as the same fall, and a fall's time goes by the root of its height.
                let rising = -2.0 * spawn.arc / made.body.velocity.y;
                let falling = rising * ((spawn.arc + to_hero.y).max(0.0) / spawn.arc).sqrt();
                Vec2::new((to_hero.x / (rising + falling)).clamp(-FASTEST_ARC, FASTEST_ARC), made.body.velocity.y)
            }
        }
    }
}
