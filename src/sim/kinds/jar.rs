//! A jar with a wind corked up in it. It bursts once its boss has fallen, and gives every hero a move.

use crate::sim::prelude::*;
use crate::sim::{BitSet, Moves};

pub static JAR: Kind =
    Kind::actor("jar", Category::Items, "Bursts once the bosses have fallen, and gives a move", |reader| {
        let gift = reader.choice("gives", Gift::Dash, "the move, for the rest of the level");
        let channel = reader.channel_if_any("the one that it waits for, or 0 for the bosses");
        let text = reader.text("text", "", 240, "what it says once it has burst, if not how to use the move");
        Box::new(Jar { gift, channel, text: if text.is_empty() { gift.lesson().into() } else { text } })
    })
    .symbol('J');

choice! {
    /// Run files keep these by number, so a new one goes last.
    enum Gift {
        Nothing = "nothing",
        WallJump = "wall_jump",
        Dash = "dash",
        DoubleJump = "double_jump",
        Pound = "pound",
        Glide = "glide",
    }
}

impl Gift {
    fn lesson(self) -> &'static str {
        match self {
            Self::Nothing => "The wind is free!",
            Self::WallJump => "The wall jump! Press {jump} against a wall.",
            Self::Dash => "The dash! Press {dash}, on the ground or in the air.",
            Self::DoubleJump => "The double jump! Press {jump} again in the air.",
            Self::Pound => "The pound! Press {down} in the air.",
            Self::Glide => "The glide! Press {jump} once more as you fall, and float.",
        }
    }
}

impl Moves {
    pub(in crate::sim) fn with_gifts(self, gifts: BitSet) -> Self {
        let given = |gift: Gift| gifts.contains(gift as usize);
        self.union(Self {
            wall_jump: given(Gift::WallJump),
            dash: given(Gift::Dash),
            double_jump: given(Gift::DoubleJump),
            pound: given(Gift::Pound),
            glide: given(Gift::Glide),
        })
    }
}

/// It waits for a hero to be this near, in tiles, so that it bursts in sight of the smallest window.
const NEAR: f64 = 5.5;

// In seconds.
const RATTLING: f64 = 0.7;
const WHIRLING: f64 = 3.0;

/// How fast the freed wind rises, in tiles/s.
const RISE: f64 = 2.0;

/// `Idle` while corked, `WindingUp` as it rattles, `Acting` as the wind gets out, then `Resting` in pieces.
struct Jar {
    gift: Gift,
    channel: Option<Channel>,
    text: String,
}

impl Behavior for Jar {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(1.25, 1.5))
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        if world.progress().gifts.contains(self.gift as usize) {
            actor.begin(Activity::Resting);
        }
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let center = actor.center();
        let is_near = |hero: Rect| (hero.center() - center).length() < NEAR;
        let is_unguarded = self.channel.map_or(world.bosses_left == 0, |channel| world.terrain.is_on(channel));
        match actor.activity {
            Activity::Idle if is_unguarded && is_near(world.nearest_hero(actor).hitbox()) => {
                actor.begin(Activity::WindingUp);
            }
            Activity::WindingUp if actor.age >= ticks(RATTLING) => {
                world.terrain.progress.gifts.set(self.gift as usize, true);
                world.events.push(Event::JarBurst { at: center });
                actor.begin(Activity::Acting);
            }
            Activity::Acting if actor.age >= ticks(WHIRLING) => actor.begin(Activity::Resting),
            _ => {}
        }
        for id in world.heroes.ids() {
            let hero = &mut world.heroes[id];
            if actor.activity == Activity::Acting || (actor.activity == Activity::Resting && is_near(hero.hitbox())) {
                hero.reading = Some(actor.spec);
            }
        }
    }

    fn caption(&self) -> &str {
        &self.text
    }

    fn links(&self) -> Links {
        Links { obeys: self.channel, ..Links::default() }
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        let gives = Moves::default().with_gifts(BitSet::from_iter([self.gift as usize]));
        out.push(Landmark::Jar { at: actor.home, channel: self.channel, gives });
    }

    fn report(&self, actor: &Actor, _: &World, _: Rect, situation: &mut Situation) {
        situation.near_lift |= actor.activity == Activity::WindingUp;
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let pose = match actor.activity {
            Activity::Idle => "idle",
            Activity::WindingUp => "rattle",
            _ => "shards",
        };
        out.push(Figure::new(sprite, pose, actor.home).in_layer(Layer::Furniture));
        if actor.activity == Activity::Acting {
            let risen = f64::from(actor.age) * TICK * RISE;
            out.push(Figure::new("whirlwind", "idle", actor.home.moved(Vec2::new(0.0, -risen))));
        }
    }
}
