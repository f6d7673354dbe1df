//! A plant that rises from a pipe to bite.

use super::enemy;
use super::prelude::*;

pub static PLANT: Kind =
    Kind::actor("plant", Category::Enemies, "Bites from a pipe; goes in the cell above it", &Plant)
        .symbol('p')
        .settings(&[
            Setting::speed(2.5),
            enemy::TOUGHNESS,
            Setting::points(200),
            enemy::fireproof(false),
            Setting::number("bite_time", 1.2, (0.0, 60.0), "seconds it stays out"),
            Setting::number("hide_time", 1.8, (0.0, 60.0), "seconds it stays in"),
        ]);

/// It stays in while the hero's middle is this near to its own, as when standing on or against the pipe.
const SHYNESS: f64 = 1.6;

/// `Resting` in the pipe, `Emerging`, `Acting` while out, then `Moving` back in.
struct Plant;

impl Behavior for Plant {
    fn hitbox(&self, _: &Spec, cell: Vec2, tiles: Surroundings) -> Rect {
        enemy::centred_on_pipe(Rect::in_cell(cell, Vec2::new(0.75, 1.5)), tiles)
    }

    fn set_up(&self, actor: &mut Actor, spec: &Spec) {
        (actor.health, actor.mode) = (spec.whole("toughness"), Mode::Resting);
        actor.body.hitbox.y = actor.home.bottom();
    }

    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        let hero_is_near = (world.hero.hitbox().center().x - actor.center().x).abs() < SHYNESS;
        let (out, hidden, y) = (actor.home.y, actor.home.bottom(), actor.body.hitbox.y);
        let stride = spec.number("speed") * TICK;
        match actor.mode {
            Mode::Resting if actor.age >= spec.ticks("hide_time") && !hero_is_near => actor.begin(Mode::Emerging),
            Mode::Emerging if y <= out => actor.begin(Mode::Acting),
            Mode::Emerging => actor.body.hitbox.y = (y - stride).max(out),
            Mode::Acting if actor.age >= spec.ticks("bite_time") => actor.begin(Mode::Moving),
            Mode::Moving if y >= hidden => actor.begin(Mode::Resting),
            Mode::Moving => actor.body.hitbox.y = (y + stride).min(hidden),
            _ => {}
        }
    }

    fn touch(&self, actor: &mut Actor, spec: &Spec, world: &mut World, _: Contact) -> Touch {
        if actor.mode == Mode::Resting {
            return Touch::Nothing;
        }
        enemy::one_sided_touch(actor, spec, world).unwrap_or(Touch::Harm)
    }

    fn suffer(&self, actor: &mut Actor, spec: &Spec, world: &mut World, attack: Attack) -> bool {
        actor.mode != Mode::Resting && enemy::suffer(actor, spec, world, attack)
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        if actor.mode != Mode::Resting {
            out.push(Figure { behind_tiles: actor.status != Status::Knocked, ..actor.figure(spec.kind.name, "idle") });
        }
    }

    fn preview(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        out.push(Figure::new(spec.kind.name, "idle", actor.home));
    }
}
