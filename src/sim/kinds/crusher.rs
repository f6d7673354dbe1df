//! A great weight that slams into whatever is ahead of it, and creeps back. It is solid, and can be ridden.

use crate::sim::mover::Mover;
use crate::sim::prelude::*;

pub static CRUSHER: Kind =
    Kind::actor("crusher", Category::Hazards, "Two tiles square; slams, then creeps back", |reader| {
        Box::new(Crusher {
            way: reader.direction(Heading::Down),
            distance: reader.number("distance", 8.0, 1.0..=64.0, "how far it goes, unless it is stopped, in tiles"),
            speed: reader.number("speed", 18.0, 1.0..=30.0, "tiles/s"),
            return_speed: reader.number("return_speed", 3.5, 0.5..=30.0, "tiles/s"),
            interval: reader.ticks("interval", 0.0, 0.0..=60.0, "seconds between slams; with 0 it waits for a hero"),
            phase: reader.number("phase", 0.0, 0.0..=1.0, "how far through its round it starts"),
        })
    })
    .symbol('Z')
    .sized(Vec2::new(SIDE, SIDE));

const SIDE: f64 = 2.0;

/// How near to its path a hero sets it off, in tiles.
const ALERTNESS: f64 = 1.5;

/// In tiles/s².
const ACCELERATION: f64 = 70.0;

// In seconds.
const WARNING: f64 = 0.35;
const REST: f64 = 0.7;

/// `Idle`, `WindingUp`, `Acting` as it slams, `Resting`, then `Moving` back.
struct Crusher {
    way: Heading,
    distance: f64,
    speed: f64,
    return_speed: f64,
    interval: u32,
    phase: f64,
}

impl Crusher {
    fn is_set_off(&self, actor: &Actor, world: &World) -> bool {
        if self.interval > 0 {
            return (world.tick + (self.phase * f64::from(self.interval)) as u32).is_multiple_of(self.interval);
        }
        let farthest = world.terrain.sweep(actor.home, self.way, self.distance, Mover::Plain).resolved;
        let path = actor.home.union(farthest);
        let watched = if self.way.is_level() { path.grown(0.0, 0.1) } else { path.grown(ALERTNESS, 0.0) };
        // One that rises is a lift for whoever stands on it, and `path` takes in that place too.
        world.heroes.living().any(|(_, hero)| hero.hitbox().overlaps(watched))
    }

    fn creep_back(&self, actor: &mut Actor) {
        if actor.head_home(self.return_speed) {
            actor.begin(Activity::Idle);
        }
    }

    fn slam(&self, actor: &mut Actor, world: &mut World) {
        let speed = (self.way.along(actor.body.velocity) + ACCELERATION * TICK).min(self.speed);
        let left = self.distance - self.way.along(actor.center() - actor.home.center());
        let sweep = world.terrain.sweep(actor.body.hitbox, self.way, left.min(speed * TICK).max(0.0), Mover::Plain);
        actor.body.hitbox = sweep.resolved;
        if sweep.blocked || left <= speed * TICK {
            world.events.push(Event::Slammed { at: actor.center() + self.way.unit() * (SIDE / 2.0) });
            actor.begin(Activity::Resting);
        }
    }
}

impl Behavior for Crusher {
    fn class(&self) -> ActorClass {
        ActorClass::Platform
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, SIDE, SIDE)
    }

    fn range(&self, actor: &Actor) -> Rect {
        self.way.path(actor.home, self.distance)
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let before = actor.body.hitbox.corner();
        match actor.activity {
            Activity::Idle if self.is_set_off(actor, world) => actor.begin(Activity::WindingUp),
            Activity::WindingUp if actor.age >= ticks(WARNING) => actor.begin(Activity::Acting),
            Activity::Acting => self.slam(actor, world),
            Activity::Resting if actor.age >= ticks(REST) => actor.begin(Activity::Moving),
            Activity::Moving => self.creep_back(actor),
            _ => {}
        }
        actor.body.velocity = (actor.body.hitbox.corner() - before) * (1.0 / TICK);
    }

    fn solid_kind(&self, _: &Actor) -> Option<SolidKind> {
        Some(SolidKind::Solid)
    }

    /// It only overlaps what it has squeezed against something else.
    fn attack(&self, actor: &Actor) -> Option<Attack> {
        (actor.activity != Activity::Idle).then_some(Attack::Shell(0))
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let pose = if matches!(actor.activity, Activity::WindingUp | Activity::Acting) { "angry" } else { "idle" };
        let effect = (actor.activity == Activity::WindingUp).then_some(Effect::Flashing);
        out.push(Figure { effect, ..Figure::new(sprite, pose, actor.body.hitbox) });
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        let stations = (0..=self.distance as u32).map(|step| actor.home.moved(self.way.unit() * f64::from(step)));
        out.extend(stations.map(Landmark::Foothold));
    }

    fn report(&self, actor: &Actor, _: &World, hero: Rect, situation: &mut Situation) {
        situation.near_lift |= self.range(actor).grown(3.0, 3.0).overlaps(hero);
    }
}
