//! What bosses fill their arenas with. A hazard's home is that arena, and it is gone when the fight is.

use super::enemy;
use crate::sim::Category::Missiles;
use crate::sim::prelude::*;

pub static THORNS: Kind =
    Kind::actor("thorns", Missiles, "Sprout, then cover the floor: cling to a wall", |_| Box::new(THORN_BED));
pub static BLAZE: Kind =
    Kind::actor("blaze", Missiles, "Smoulders, then covers the floor: glide", |_| Box::new(FIRE_BED));
pub static RIPPLE: Kind = Kind::actor("ripple", Missiles, "A low wave", |reader| Wave::new(reader, 0.6, 5.0));
pub static BREAKER: Kind =
    Kind::actor("breaker", Missiles, "A wave as high as a jump", |reader| Wave::new(reader, 4.0, 7.0));
pub static TREMOR: Kind = Kind::actor("tremor", Missiles, "Runs along the floor", |reader| Wave::new(reader, 0.8, 7.0));
pub static DRIP: Kind = Kind::actor("drip", Missiles, "Falls, and spreads in ripples", |_| {
    Box::new(Falling { hang: ticks(0.2), splash: Some(&RIPPLE) })
});
pub static STALACTITE: Kind = Kind::actor("stalactite", Missiles, "Shakes loose, and falls", |_| {
    Box::new(Falling { hang: ticks(0.5), splash: None })
});

/// Thorns last longer than a jump and fire longer than a double jump, so neither can just be hopped over.
const THORN_BED: Bed = Bed { warning_sprite: "sprouts", warning: 1.8, time: 1.0 };
const FIRE_BED: Bed = Bed { warning_sprite: "embers", warning: 1.3, time: 2.0 };

fn send(world: &mut World, kind: &Kind, feet: Vec2, facing: Facing, arena: Rect) {
    let mut hazard = world.make(kind, feet, facing);
    hazard.body.hitbox = Rect::standing(feet, Vec2::new(hazard.home.w, hazard.home.h));
    world.actors.push(Actor { home: arena, ..hazard });
}

/// Its times are in seconds. `Idle` while it warns, as `warning_sprite`, and then `Acting`.
#[derive(Clone, Copy)]
struct Bed {
    warning_sprite: &'static str,
    warning: f64,
    time: f64,
}

impl Behavior for Bed {
    fn keeps_to_arena(&self) -> bool {
        true
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(1.0, 0.4))
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        actor.body.hitbox = Rect { x: actor.home.x, w: actor.home.w, ..actor.body.hitbox };
        if actor.activity == Activity::Idle && actor.age >= ticks(self.warning) {
            world.events.push(Event::CannonFired { at: actor.center() });
            actor.begin(Activity::Acting);
        }
        if world.fighting.is_none() || (actor.activity == Activity::Acting && actor.age >= ticks(self.time)) {
            actor.status = Status::Gone;
        }
    }

    fn touch(&self, actor: &mut Actor, _: &mut World, _: Meeting) -> Touch {
        if actor.activity == Activity::Acting { Touch::Harm } else { Touch::Nothing }
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let drawn = Rect::standing(actor.body.hitbox.feet(), Vec2::new(actor.body.hitbox.w, 1.0));
        let is_imminent = actor.activity == Activity::Idle && actor.age >= ticks(self.warning - 0.5);
        let sprite = if actor.activity == Activity::Acting { sprite } else { self.warning_sprite };
        out.push(Figure { effect: is_imminent.then_some(Effect::Flashing), ..Figure::new(sprite, "idle", drawn) });
    }

    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        self.figures(actor, sprite, out);
        self.figures(&Actor { activity: Activity::Acting, ..*actor }, sprite, out);
    }
}

struct Wave {
    height: f64,
    speed: f64,
}

impl Wave {
    fn new(reader: &mut SettingsReader, height: f64, speed: f64) -> Box<Self> {
        Box::new(Self { height, speed: reader.number("speed", speed, 1.0..=30.0, "tiles/s") })
    }
}

impl Behavior for Wave {
    fn keeps_to_arena(&self) -> bool {
        true
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.7, self.height))
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        actor.body.hitbox.x += actor.facing.sign() * self.speed * TICK;
        if world.fighting.is_none() || !actor.home.contains(actor.center()) {
            enemy::vanish(actor, world);
        }
    }

    fn touch(&self, _: &mut Actor, _: &mut World, _: Meeting) -> Touch {
        Touch::Harm
    }
}

struct Falling {
    hang: u32,
    splash: Option<&'static Kind>,
}

impl Behavior for Falling {
    fn keeps_to_arena(&self) -> bool {
        true
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.6, 0.8))
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        if actor.age > self.hang {
            world.fly(actor);
        }
        let has_landed = actor.body.hitbox.bottom() >= actor.home.bottom();
        if let Some(splash) = self.splash.filter(|_| has_landed) {
            for facing in [Facing::Left, Facing::Right] {
                send(world, splash, Vec2::new(actor.center().x, actor.home.bottom()), facing, actor.home);
            }
        }
        if has_landed || world.fighting.is_none() {
            enemy::vanish(actor, world);
        }
    }

    fn touch(&self, _: &mut Actor, _: &mut World, _: Meeting) -> Touch {
        Touch::Harm
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let effect = (actor.age <= self.hang).then_some(Effect::Flashing);
        out.push(Figure { effect, ..Figure::new(sprite, "idle", actor.body.hitbox) });
    }
}
