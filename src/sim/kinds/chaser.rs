//! A wall of fog with a face, which rolls through everything after the heroes.

use super::enemy;
use crate::sim::Death;
use crate::sim::prelude::*;

pub static CHASER: Kind =
    Kind::actor("chaser", Category::Hazards, "Once passed, a deadly fog rolls after the heroes", |reader| {
        Box::new(Chaser {
            distance: reader.role(Role::Travel, |reader| {
                reader.number(
                    "distance",
                    100.0,
                    -4096.0..=4096.0,
                    "how far right it goes, or left if negative, in tiles",
                )
            }),
            speed: reader.speed(5.5),
            wait: reader.ticks("wait", 1.5, 0.0..=60.0, "seconds before it moves"),
            lag: reader.number("lag", 8.0, 2.0..=512.0, "the farthest that it falls behind the heroes, in tiles"),
        })
    });

const FACE: Vec2 = Vec2::new(2.0, 2.0);

/// It wakes when a hero is this far past it, in tiles.
const HEAD_START: f64 = 5.0;

/// How far the fog reaches behind, above and below the face, in tiles: farther than any window shows.
const FOG: f64 = 32.0;

/// How far into the fog a hero may be, in tiles.
const FRINGE: f64 = 0.5;

// In tiles/s.
const HURRY: f64 = 14.0;
const CLIMB: f64 = 6.0;

/// Its hitbox is its face. `Idle`, asleep, until a hero has passed; `WindingUp` while it waits; then `Moving`.
struct Chaser {
    distance: f64,
    speed: f64,
    wait: u32,
    lag: f64,
}

impl Chaser {
    fn way(&self) -> Heading {
        Heading::along_x(self.distance)
    }

    fn fog(&self, actor: &Actor) -> Rect {
        let face = actor.body.hitbox.grown(0.0, FOG);
        face.union(face.moved(self.way().unit() * -FOG))
    }

    /// How far the fog's front is from where it began.
    fn gone(&self, actor: &Actor) -> f64 {
        self.way().along(actor.center() - actor.home.center())
    }

    fn advance(&self, actor: &mut Actor, by: f64) {
        actor.body.hitbox = actor.body.hitbox.moved(self.way().unit() * by.max(0.0));
    }
}

impl Behavior for Chaser {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, FACE)
    }

    fn set_up(&self, actor: &mut Actor) {
        actor.facing = Facing::of(self.distance);
    }

    fn range(&self, actor: &Actor) -> Rect {
        self.way().path(actor.home, self.distance.abs()).grown(0.0, FOG)
    }

    fn wake(&self, _: &mut Actor, _: &World) {}

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let Some(hindmost) = world.hindmost(self.way()) else { return };
        let gap = hindmost - self.way().along(actor.center()) - FACE.x / 2.0;
        let height_to_go = world.nearest_hero(actor).hitbox().bottom() - actor.body.hitbox.bottom();
        match actor.activity {
            Activity::Idle if (HEAD_START..self.distance.abs()).contains(&gap) => {
                // For a hero who has come back to a checkpoint on the way.
                self.advance(actor, gap - self.lag);
                world.events.push(Event::Rumbled);
                actor.begin(Activity::WindingUp);
            }
            Activity::Idle => return,
            Activity::WindingUp if actor.age >= self.wait => actor.begin(Activity::Moving),
            Activity::Moving if self.gone(actor) >= self.distance.abs() => return enemy::vanish(actor, world),
            Activity::Moving => self.advance(actor, (gap - self.lag).min(HURRY * TICK).max(self.speed * TICK)),
            _ => {}
        }
        actor.body.hitbox.y += height_to_go.clamp(-CLIMB * TICK, CLIMB * TICK);
        let deadly = self.fog(actor).grown(-FRINGE, 0.0);
        for hero in world.heroes.ids() {
            if world.heroes[hero].hitbox().overlaps(deadly) {
                world.die(hero, Death::Enemy);
            }
        }
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        if actor.activity == Activity::Idle {
            return out.push(actor.figure(sprite, "idle").in_layer(Layer::Props));
        }
        // On whole rows, so that the fog's edge does not crawl as the face goes up and down.
        let fog = self.fog(actor).grown(-FRINGE, 0.0);
        let fog = Rect { y: (fog.y / 2.0).floor() * 2.0, ..fog };
        let front = if self.way() == Heading::Right { fog.right() } else { fog.x };
        out.push(Figure::new("billows", "idle", Rect { x: front - FRINGE, w: 2.0 * FRINGE, ..fog }));
        out.push(Figure::new("fog", "idle", fog));
        out.push(actor.figure(sprite, "angry"));
    }
}
