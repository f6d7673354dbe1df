//! Lava or water that rises.

use super::area::read_size;
use crate::sim::Death;
use crate::sim::prelude::*;

pub static FLOOD: Kind =
    Kind::actor("flood", Category::Hazards, "Lava or water that rises once a hero is over it", |reader| {
        Box::new(Flood {
            liquid: reader.choice("liquid", Liquid::Lava, "what it is"),
            size: read_size(reader, Vec2::new(20.0, 2.0)),
            rise: reader
                .role(Role::Rise, |reader| reader.number("rise", 10.0, 0.0..=512.0, "how far it rises, in tiles")),
            speed: reader.speed(1.5),
            wait: reader.ticks("wait", 2.0, 0.0..=60.0, "seconds before it moves"),
            lag: reader.number("lag", 8.0, 2.0..=512.0, "the farthest that it falls behind the heroes, in tiles"),
            tide: reader.flag("tide", false, "falls again, and so on for ever, without hurrying after anyone"),
            channel: reader.channel_if_any("the one that it rises and falls with, or 0 for none"),
        })
    });

choice! {
    pub(in crate::sim) enum Liquid {
        Lava = "lava",
        Water = "water",
    }
}

/// How deep a hero's feet may dip into lava, in tiles, as they may into the tile.
const FROTH: f64 = 0.3;

/// How fast it closes a gap of more than its lag, in tiles/s.
const HURRY: f64 = 10.0;

/// `Idle` until a hero comes, `WindingUp` while it waits, then `Moving`.
struct Flood {
    liquid: Liquid,
    size: Vec2,
    rise: f64,
    speed: f64,
    wait: u32,
    lag: f64,
    tide: bool,
    channel: Option<Channel>,
}

impl Flood {
    /// A tide depends on the clock alone, as a lift does.
    fn tide_at(&self, tick: u32) -> f64 {
        let wait = f64::from(self.wait) * TICK * self.speed;
        let round = 2.0 * (self.rise + wait);
        let gone = if round > 0.0 { f64::from(tick) * TICK * self.speed % round } else { 0.0 };
        (gone - wait).min(round - gone)
    }

    /// How far it has risen after one more tick of following the heroes up.
    fn pursue(&self, actor: &mut Actor, world: &mut World, risen: f64) -> f64 {
        let least = world.hindmost(Heading::Up).map_or(0.0, |hero| actor.home.y + hero - self.lag);
        let reach = self.range(actor);
        match actor.activity {
            Activity::Idle if world.heroes.living().any(|(_, hero)| hero.hitbox().overlaps(reach)) => {
                world.events.push(Event::Rumbled);
                actor.begin(Activity::WindingUp);
                // For a hero who has come back to a checkpoint on the way up.
                least
            }
            Activity::WindingUp if actor.age >= self.wait => {
                actor.begin(Activity::Moving);
                risen
            }
            Activity::Moving => (risen + self.speed * TICK).max(least.min(risen + HURRY * TICK)),
            _ => risen,
        }
    }

    fn fill(&self, actor: &mut Actor, risen: f64) {
        actor.body.hitbox = Heading::Up.path(actor.home, risen.clamp(0.0, self.rise));
    }
}

impl Behavior for Flood {
    /// It moves before the heroes do, so that they swim in it as it is drawn.
    fn class(&self) -> ActorClass {
        ActorClass::Platform
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.size.x, self.size.y)
    }

    fn range(&self, actor: &Actor) -> Rect {
        Heading::Up.path(actor.home, self.rise)
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        match self.channel {
            Some(channel) if world.terrain.is_on(channel) => self.fill(actor, self.rise),
            None if self.tide => self.fill(actor, self.tide_at(world.tick)),
            _ => {}
        }
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let risen = actor.home.y - actor.body.hitbox.y;
        let risen = match self.channel {
            Some(channel) if world.terrain.is_on(channel) => risen + self.speed * TICK,
            Some(_) => risen - self.speed * TICK,
            None if self.tide => self.tide_at(world.tick),
            None => self.pursue(actor, world, risen),
        };
        self.fill(actor, risen);
        world.terrain.floods.push((actor.body.hitbox, self.liquid));
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, Meeting { hero, .. }: Meeting) -> Touch {
        if self.liquid == Liquid::Lava && world.heroes[hero].hitbox().bottom() > actor.body.hitbox.y + FROTH {
            world.die(hero, Death::Lava);
        }
        Touch::Nothing
    }

    fn links(&self) -> Links {
        Links { obeys: self.channel, ..Links::default() }
    }

    fn picks_its_sprite(&self) -> bool {
        true
    }

    fn figures(&self, actor: &Actor, _: &'static str, out: &mut Vec<Figure>) {
        let sprite = if self.liquid == Liquid::Lava { "lava-flood" } else { "water-flood" };
        out.push(Figure::new(sprite, "idle", actor.body.hitbox).in_layer(Layer::BehindTiles));
    }

    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(super::area::edge(Rect { h: 0.0, ..self.range(actor) }));
        self.figures(actor, sprite, out);
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.extend((self.liquid == Liquid::Water).then(|| Landmark::Pool(self.range(actor))));
    }

    fn report(&self, actor: &Actor, _: &World, hero: Rect, situation: &mut Situation) {
        let is_worth_a_wait = self.tide || self.liquid == Liquid::Water || self.channel.is_some();
        situation.near_lift |= is_worth_a_wait && self.range(actor).grown(3.0, 3.0).overlaps(hero);
    }
}
