//! The part of a level that a hero is in: what bounds their camera, how it looks, and what keeps them in it.

use super::mover::Heading;
use super::{Death, EPSILON, Event, HeroId, Look, Rect, Theme, Vec2, World};

/// What the least window, of 80x24 cells, shows, in tiles.
pub const SMALLEST_VIEW: Vec2 = Vec2::new(20.0, 11.0);

/// A hero this far outside a held view is not in it, in tiles. A jump or a fall may go farther than a step.
const STRAY: Vec2 = Vec2::new(2.0, 8.0);

/// A hero who is pinned this far over the side of a held view is crushed, in tiles.
const SQUEEZE: f64 = 1.0;

impl World {
    /// What a hero's camera stays inside, or is centred on along an axis where it shows more than that.
    pub fn view_bounds(&self, hero: HeroId) -> Rect {
        let held = self.held_view.filter(|&view| self.is_within(hero, view));
        held.unwrap_or_else(|| self.room_of(hero))
    }

    /// The `area` that a hero is in, or else the level. Nothing outside it is to be seen.
    pub fn room_of(&self, hero: HeroId) -> Rect {
        self.area_of(hero).unwrap_or_else(|| self.level().size.span().rect())
    }

    pub fn area_of(&self, hero: HeroId) -> Option<Rect> {
        self.find_area(hero).map(|(area, _)| area)
    }

    pub fn look_of(&self, hero: HeroId) -> Look {
        self.find_area(hero).and_then(|(_, theme)| theme).map_or(self.level().look, Look::of)
    }

    /// The smallest, if several overlap. The sky and the drop belong to the areas that reach them.
    fn find_area(&self, hero: HeroId) -> Option<(Rect, Option<Theme>)> {
        let areas = self.terrain.course.areas.as_ref()?;
        let Vec2 { x, y } = self.place_of(hero);
        let y = y.clamp(0.0, f64::from(self.level().size.height) - 0.5);
        areas.overlapping(Rect::new(x, y, 0.001, 0.001)).min_by(|(a, _), (b, _)| (a.w * a.h).total_cmp(&(b.w * b.h)))
    }

    /// A hero who tumbles away at the end of an attempt does not take the view along into another area.
    fn place_of(&self, hero: HeroId) -> Vec2 {
        if let Some(viewpoint) = self.viewpoint() {
            return viewpoint;
        }
        let hitbox = self.heroes[hero].hitbox();
        let is_last_to_fall = !self.is_playing() && !self.heroes[hero].is_alive();
        if is_last_to_fall { self.ended.1 + Vec2::new(hitbox.w, hitbox.h) * 0.5 } else { hitbox.center() }
    }

    pub(super) fn is_within(&self, hero: HeroId, view: Rect) -> bool {
        view.grown(STRAY.x, STRAY.y).contains(self.place_of(hero))
    }

    /// Brings the heroes who are not in `view` to one who is. Gives `false` if none is.
    pub(super) fn gather_heroes(&mut self, view: Rect) -> bool {
        let Some((_, leader)) = self.heroes.living().find(|&(hero, _)| self.is_within(hero, view)) else {
            return false;
        };
        let cell = leader.hitbox().feet() - Vec2::new(0.5, 1.0);
        for hero in self.heroes.ids() {
            if self.is_in_play(hero) && !self.is_within(hero, view) {
                self.take_to(hero, cell);
            }
        }
        true
    }

    pub(super) fn take_to(&mut self, hero: HeroId, cell: Vec2) {
        self.heroes[hero].teleport(cell, &self.terrain);
        self.events.push(Event::Warped { to: self.heroes[hero].hitbox().center() });
    }

    /// Pushes every hero back between the sides of `view`.
    pub(super) fn keep_between_sides(&mut self, view: Rect) {
        for id in self.heroes.ids() {
            let hitbox = self.heroes[id].hitbox();
            let push = (view.x - hitbox.x).max(0.0) + (view.right() - hitbox.right()).min(0.0);
            if push.abs() < EPSILON || !self.is_in_play(id) {
                continue;
            }
            let pushed = self.terrain.sweep_x(hitbox, push).resolved;
            let body = &mut self.heroes[id].body;
            body.hitbox = pushed;
            if body.velocity.x * push < 0.0 {
                body.velocity.x = 0.0;
            }
            if (hitbox.x + push - pushed.x).abs() > SQUEEZE {
                self.die(id, Death::Crushed);
            }
        }
    }

    /// How far along `way` the living hero who is farthest back has come.
    pub(super) fn hindmost(&self, way: Heading) -> Option<f64> {
        self.heroes.living().map(|(_, hero)| way.along(hero.hitbox().center())).min_by(f64::total_cmp)
    }
}
