//! A row of flames that turns about a block. Its angle depends on the clock alone, so neighbours keep in step.

use crate::sim::directions::clock_hand;
use crate::sim::prelude::*;

pub static FIRE_BAR: Kind =
    Kind::actor("fire-bar", Category::Hazards, "A block with a turning arm of flames", |reader| {
        Box::new(FireBar {
            length: reader.role(Role::Reach, |reader| {
                reader.number("length", 3.0, 1.0..=12.0, "tiles, from the middle of its block")
            }),
            period: reader.ticks("period", 4.0, 0.5..=60.0, "seconds for one round"),
            clockwise: reader.role(Role::Clockwise, |reader| reader.flag("clockwise", true, "the way it turns")),
            phase: reader.role(Role::Angle, |reader| {
                reader.number("phase", 0.0, 0.0..=1.0, "how far through its round it starts")
            }),
            arms: reader.whole("arms", 1, 1..=4, "how many, evenly spread"),
        })
    })
    .with_tile(|_| Tile::Spent)
    .symbol('Q');

/// How far apart the flames are, at the most, in tiles. No hero fits between two.
const SPACING: f64 = 0.75;

/// Half the side of the part of a flame that hurts.
const HEAT: f64 = 0.2;

/// Its `count` is the ticks since its present turn began.
struct FireBar {
    length: f64,
    period: u32,
    clockwise: bool,
    phase: f64,
    arms: u32,
}

impl FireBar {
    fn flames(&self, actor: &Actor) -> impl Iterator<Item = Rect> {
        let gone = f64::from(actor.count) / f64::from(self.period) + self.phase;
        let (hub, turns) = (actor.home.center(), if self.clockwise { gone } else { -gone });
        let to_an_arm = (self.length / SPACING).ceil() as u32;
        (0..self.arms).flat_map(move |arm| {
            let tip = clock_hand(turns + f64::from(arm) / f64::from(self.arms)) * self.length;
            let places = (1..=to_an_arm).map(move |flame| hub + tip * (f64::from(flame) / f64::from(to_an_arm)));
            places.map(|place| Rect::new(place.x, place.y, 0.0, 0.0).grown(HEAT, HEAT))
        })
    }
}

impl Behavior for FireBar {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        cell.tile().rect().grown(self.length, self.length)
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        actor.count = world.tick % self.period;
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        self.wake(actor, world);
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        let hero = world.heroes[meeting.hero].hitbox();
        if self.flames(actor).any(|flame| flame.overlaps(hero)) { Touch::Harm } else { Touch::Nothing }
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.extend(self.flames(actor).map(|flame| Figure::new(sprite, "idle", flame.grown(0.15, 0.15))));
    }

    fn report(&self, actor: &Actor, _: &World, hero: Rect, situation: &mut Situation) {
        situation.near_lift |= actor.home.grown(2.0, 2.0).overlaps(hero);
    }
}
