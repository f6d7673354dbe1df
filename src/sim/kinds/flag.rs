//! The goal: a pole worth more the higher it is caught.

use super::markers::column;
use super::prelude::*;
use crate::sim::Outcome;
use crate::sim::hero::POLE_SPEED;

pub static FLAG: Kind =
    Kind::actor("flag", Category::Markers, "The goal. Touching its pole or passing above it wins", &Flag)
        .symbol('F')
        .settings(&[Setting::number("height", 8.0, (1.0, 64.0), "tiles, unless a ceiling comes first")]);

const POLE_WIDTH: f64 = 0.25;

/// Higher than any jump, in tiles.
const SKY: f64 = 100_000.0;

/// Its hitbox reaches up to the ceiling or the sky, and its home is the pole that is seen.
/// `Idle` when open, `Resting` while a boss lives, and `Acting` once caught.
struct Flag;

impl Behavior for Flag {
    fn hitbox(&self, _: &Spec, cell: Vec2, tiles: Surroundings) -> Rect {
        column(cell, Vec2::new(POLE_WIDTH, SKY), tiles)
    }

    fn set_up(&self, actor: &mut Actor, spec: &Spec) {
        actor.home = Rect::standing(actor.home.feet(), Vec2::new(POLE_WIDTH, spec.number("height").min(actor.home.h)));
    }

    fn think(&self, actor: &mut Actor, _: &Spec, world: &mut World) {
        actor.mode = if world.bosses_left > 0 { Mode::Resting } else { Mode::Idle };
    }

    fn touch(&self, actor: &mut Actor, _: &Spec, world: &mut World, _: Contact) -> Touch {
        if world.bosses_left == 0 && world.end(Outcome::Won, Event::Won) {
            let (pole, hero, score) = (actor.home, world.hero.hitbox(), world.rules().score);
            let fifth = ((pole.bottom() - hero.bottom()) / pole.h * 5.0).clamp(0.0, 4.0) as usize;
            let points = [score.flag_bottom, score.flag_low, score.flag_middle, score.flag_high, score.flag_top][fifth];
            world.earn(points, hero.center());
            world.hero.catch_pole(pole.feet());
            actor.begin(Mode::Acting);
        }
        Touch::Nothing
    }

    fn figures(&self, actor: &Actor, _: &Spec, out: &mut Vec<Figure>) {
        let pole = actor.home;
        let lowered = if actor.mode == Mode::Acting { f64::from(actor.age) * TICK * POLE_SPEED } else { 0.0 };
        let cloth = Rect::new(pole.right(), (pole.y + 0.25 + lowered).min(pole.bottom() - 1.0), 1.0, 1.0);
        out.push(Figure::new("pole", "idle", pole));
        out.push(Figure::new("flag", if actor.mode == Mode::Resting { "locked" } else { "idle" }, cloth));
    }
}
