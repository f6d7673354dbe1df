//! A jar with a wind corked up in it. It bursts once its boss has fallen, and gives every hero a move.

use std::collections::BTreeSet;

use crate::sim::prelude::*;
use crate::sim::{Move, Moves};

pub static JAR: Kind =
    Kind::actor("jar", Category::Items, "Bursts once the bosses have fallen, and gives a move", |reader| {
        let name = reader.name("gives", Move::Dash.name(), gift_names, "the move, for the rest of the level");
        let gift = Move::ALL.iter().copied().find(|which| which.name() == name);
        let channel = reader.channel_if_any("the one that it waits for, or 0 for the bosses");
        let text = reader.text("text", "", 240, "what it says once it has burst, if not how to use the move");
        let usual = gift.map_or(EMPTY_TEXT, |which| which.traits().jar_text);
        Box::new(Jar { gift, channel, text: if text.is_empty() { usual.into() } else { text } })
    })
    .symbol('J');

/// The gift of an empty jar, and what that jar says.
const NOTHING: &str = "nothing";
const EMPTY_TEXT: &str = "The wind is free!";

fn gift_names() -> Vec<&'static str> {
    let by_number = BTreeSet::from_iter(Move::ALL);
    [NOTHING].into_iter().chain(by_number.iter().map(|which| which.name())).collect()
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
    gift: Option<Move>,
    channel: Option<Channel>,
    text: String,
}

impl Behavior for Jar {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(1.25, 1.5))
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        if world.progress().gifts.contains(self.gift.map_or(0, Move::gift_bit)) {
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
                world.terrain.progress.gifts.set(self.gift.map_or(0, Move::gift_bit), true);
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
        let gives = Moves::from_fn(|which| self.gift == Some(which));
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
        out.push(Figure::new(sprite, pose, actor.home).in_layer(Layer::Props));
        if actor.activity == Activity::Acting {
            let risen = f64::from(actor.age) * TICK * RISE;
            out.push(Figure::new("whirlwind", "idle", actor.home.moved(Vec2::new(0.0, -risen))));
        }
    }
}
