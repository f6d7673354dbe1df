//! A prickly seed that hangs in the air and is popped by a dash. A row of them is a bridge.

use crate::sim::directions::wave;
use crate::sim::prelude::*;

pub static BURR: Kind =
    Kind::actor("burr", Category::Enemies, "Only a dash pops it, and gets the dash back", |reader| {
        Box::new(Burr {
            sway: reader.number("sway", 0.25, 0.0..=20.0, "how far it drifts up and down, in tiles"),
            period: reader.number("period", 3.0, 0.5..=60.0, "seconds for one round"),
            return_time: reader.ticks("return_time", 2.5, 0.5..=600.0, "seconds until it has grown again"),
        })
    })
    .symbol('u');

/// A dash pops it from this far, in tiles, so that one which ends just short is not punished.
const HALO: f64 = 0.3;

/// It does not grow again while a hero is this near, in tiles.
const ROOM: f64 = 1.0;

/// `Idle`, or `Away` once popped.
struct Burr {
    sway: f64,
    period: f64,
    return_time: u32,
}

impl Behavior for Burr {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, 1.0, 1.0).grown(HALO - 0.15, HALO - 0.15)
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        actor.body.hitbox.y = actor.home.y - self.sway * wave(f64::from(world.tick) * TICK / self.period);
        let has_room = || !world.nearest_hero(actor).hitbox().overlaps(actor.body.hitbox.grown(ROOM, ROOM));
        if actor.activity == Activity::Away && actor.age >= self.return_time && has_room() {
            world.events.push(Event::Puff { at: actor.center() });
            actor.begin(Activity::Idle);
        }
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        let hero = &mut world.heroes[meeting.hero];
        if actor.activity == Activity::Away {
            Touch::Nothing
        } else if hero.is_dashing() || hero.star_ticks() > 0 {
            hero.refresh_moves();
            hero.timers.dash_cooldown = 0;
            world.events.push(Event::Defeated { at: actor.center() });
            actor.begin(Activity::Away);
            world.count_as_fallen(actor);
            Touch::Nothing
        } else if hero.hitbox().overlaps(prickles(actor)) {
            Touch::Harm
        } else {
            Touch::Nothing
        }
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let pose = if actor.activity == Activity::Away { "seed" } else { "idle" };
        out.push(Figure::new(sprite, pose, prickles(actor).grown(0.15, 0.15)));
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.push(Landmark::Refill(actor.home));
    }
}

fn prickles(actor: &Actor) -> Rect {
    actor.body.hitbox.grown(-HALO, -HALO)
}
