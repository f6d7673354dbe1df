//! A stretch of a level where the camera moves by itself, and the heroes must keep up.

use super::area::{edge, outline, read_size};
use crate::sim::prelude::*;
use crate::sim::{Death, SMALLEST_VIEW};

pub static SCROLLER: Kind =
    Kind::actor("scroller", Category::Markers, "The camera crosses it by itself, and pushes the heroes", |reader| {
        Box::new(Scroller {
            size: read_size(reader, Vec2::new(60.0, SMALLEST_VIEW.y)),
            way: reader.direction(Heading::Right),
            speed: reader.speed(3.0),
        })
    });

/// A hero this far past the middle of the view draws it on, as a share of its length, so that skill still saves time.
const HURRY: f64 = 0.15;

/// Its hitbox is the view, which is the smallest window's whatever the player has.
/// `Idle` until a hero comes, `Moving`, then `Resting` at the far end.
struct Scroller {
    size: Vec2,
    way: Heading,
    speed: f64,
}

impl Scroller {
    /// The view with its middle `along` the way, as far as `area` allows.
    fn view(&self, area: Rect, along: f64) -> Rect {
        let middle = self.way.unit() * along;
        if self.way.is_level() {
            let w = SMALLEST_VIEW.x.min(area.w);
            Rect { x: (middle.x - w / 2.0).min(area.right() - w).max(area.x), w, ..area }
        } else {
            let h = SMALLEST_VIEW.y.min(area.h);
            Rect { y: (middle.y - h / 2.0).min(area.bottom() - h).max(area.y), h, ..area }
        }
    }

    fn scroll(&self, actor: &mut Actor, world: &mut World) {
        let before = actor.body.hitbox;
        let length = if self.way.is_level() { before.w } else { before.h };
        let drawn_to = world.hindmost(self.way).map_or(f64::MIN, |hero| hero - length * HURRY);
        let view = self.view(actor.home, drawn_to.max(self.way.along(before.center()) + self.speed * TICK));
        actor.body.hitbox = view;
        if view == self.view(actor.home, f64::MAX) {
            actor.begin(Activity::Resting);
        } else if self.way.is_level() {
            world.keep_between_sides(view);
        }
        for hero in world.heroes.ids() {
            let hitbox = world.heroes[hero].hitbox();
            match self.way {
                Heading::Up if hitbox.y > view.bottom() => world.die(hero, Death::Fall),
                Heading::Down if hitbox.bottom() < view.y && world.heroes[hero].grounded() => {
                    world.die(hero, Death::Crushed);
                }
                _ => {}
            }
        }
    }
}

impl Behavior for Scroller {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.size.x, self.size.y)
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        if actor.activity == Activity::Idle {
            let mut places = world.heroes.living().map(|(_, hero)| hero.hitbox().center());
            let Some(place) = places.find(|&place| actor.home.contains(place)) else { return };
            actor.body.hitbox = self.view(actor.home, self.way.along(place));
            actor.begin(Activity::Moving);
        }
        if actor.activity == Activity::Resting {
            return;
        }
        if world.gather_heroes(actor.body.hitbox) {
            self.scroll(actor, world);
            world.held_view = Some(actor.body.hitbox);
        } else {
            actor.body.hitbox = actor.home;
            actor.begin(Activity::Idle);
        }
    }

    /// A larger window shows where the smallest ends.
    fn figures(&self, actor: &Actor, _: &'static str, out: &mut Vec<Figure>) {
        let view = actor.body.hitbox.grown(0.25, 0.25);
        let behind = match self.way {
            Heading::Right => Rect { w: 0.0, ..view },
            Heading::Left => Rect { x: view.right(), w: 0.0, ..view },
            Heading::Down => Rect { h: 0.0, ..view },
            Heading::Up => Rect { y: view.bottom(), h: 0.0, ..view },
        };
        out.extend((actor.activity == Activity::Moving).then(|| edge(behind)));
    }

    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        outline(actor.home, sprite, out);
    }

    fn report(&self, actor: &Actor, _: &World, _: Rect, situation: &mut Situation) {
        situation.near_lift |= actor.activity == Activity::Moving;
    }
}
