//! The goal: a pole worth more the higher it is caught.

use super::markers::column;
use crate::sim::Exit;
use crate::sim::hero::POLE_SPEED;
use crate::sim::prelude::*;

pub static FLAG: Kind =
    Kind::actor("flag", Category::Markers, "The goal. Touching its pole or jumping just over it wins", |reader| {
        let height = reader.role(Role::Reach, |reader| {
            reader.number("height", 8.0, 1.0..=64.0, "tiles, unless a ceiling comes first")
        });
        let is_secret = reader.flag("secret", false, "a secret exit, which a pack may lead on from");
        Box::new(Flag { height, exit: if is_secret { Exit::Secret } else { Exit::Main } })
    })
    .symbol('F');

const POLE_WIDTH: f64 = 0.25;

/// How far above its pole a flag catches a hero who would jump over it, in tiles. From higher, it could not be seen.
const REACH: f64 = 8.0;

/// Its hitbox goes on above the pole, and its home is the pole that is seen.
/// `Idle` when open, `Resting` while a boss lives, and `Acting` once caught.
struct Flag {
    height: f64,
    exit: Exit,
}

impl Behavior for Flag {
    fn hitbox(&self, cell: Vec2, tiles: Surroundings) -> Rect {
        let full = column(cell, Vec2::new(POLE_WIDTH, self.height + REACH), tiles);
        // Whoever is on a floor above the pole is on another way through the level.
        let (pole_top, x) = (full.bottom() - self.height, full.center().tile().x);
        let floor = (full.tiles().top..=pole_top.floor() as i32).rev().find(|&y| tiles(TilePos::new(x, y)).is_floor());
        let top = floor.map_or(full.y, |y| pole_top.min(f64::from(y + 1)));
        Rect::standing(full.feet(), Vec2::new(POLE_WIDTH, full.bottom() - top))
    }

    fn set_up(&self, actor: &mut Actor) {
        actor.home = Rect::standing(actor.home.feet(), Vec2::new(POLE_WIDTH, self.height.min(actor.home.h)));
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        actor.activity = if world.bosses_left > 0 { Activity::Resting } else { Activity::Idle };
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        if world.bosses_left == 0 && world.leave_by(self.exit, meeting.hero) {
            let (pole, hero, score) = (actor.home, world.heroes[meeting.hero].hitbox(), world.rules().score);
            let fifth = ((pole.bottom() - hero.bottom()) / pole.h * 5.0).clamp(0.0, 4.0) as usize;
            let points = [score.flag_bottom, score.flag_low, score.flag_middle, score.flag_high, score.flag_top][fifth];
            world.earn(points, hero.center());
            world.heroes[meeting.hero].catch_pole(pole.feet());
            actor.begin(Activity::Acting);
        }
        Touch::Nothing
    }

    fn picks_its_sprite(&self) -> bool {
        true
    }

    fn figures(&self, actor: &Actor, _: &'static str, out: &mut Vec<Figure>) {
        let pole = actor.home;
        let lowered = if actor.activity == Activity::Acting { f64::from(actor.age) * TICK * POLE_SPEED } else { 0.0 };
        let cloth = Rect::new(pole.right(), (pole.y + 0.25 + lowered).min(pole.bottom() - 1.0), 1.0, 1.0);
        let pose = if actor.activity == Activity::Resting { "locked" } else { "idle" };
        out.push(Figure::new("pole", "idle", pole).in_layer(Layer::Props));
        let sprite = if self.exit == Exit::Secret { "secret-flag" } else { "flag" };
        out.push(Figure::new(sprite, pose, cloth).in_layer(Layer::Props));
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.push(Landmark::Goal(actor.body.hitbox, self.exit));
    }
}
