//! Actors sleep in their placements until a hero comes near, so a tick costs the same in a level of any size.

use std::sync::Arc;

use super::actor::{Activity, Status};
use super::behavior::ActorClass;
use super::course::{Course, PlacementId};
use super::{HeroId, Heroes, Rect, Vec2, World};

/// The most that any window shows, in tiles.
pub const LARGEST_VIEW: Vec2 = Vec2::new(40.0, 24.0);

/// How far a camera may lead or trail the hero, beyond centring them.
const CAMERA_SLACK: f64 = 4.0;

/// Actors wake this far outside of sight, so that none is seen to appear.
const WAKE_MARGIN: f64 = 2.0;

/// Actors go back to sleep this far outside of where they would wake.
pub(super) const SLEEP_MARGIN: f64 = 6.0;

/// How far from a hero an actor can be awake, with a tile to spare for rounding.
pub(super) const AWAKE_REACH: Vec2 = {
    let margin = CAMERA_SLACK + WAKE_MARGIN + SLEEP_MARGIN + 1.0;
    Vec2::new(LARGEST_VIEW.x / 2.0 + margin, LARGEST_VIEW.y / 2.0 + margin)
};

impl World {
    /// The first hero's sight.
    pub fn sight(&self) -> Rect {
        self.sight_of(HeroId::FIRST)
    }

    /// The area that a hero's camera must stay inside. It depends on the hero alone, never on the window.
    pub fn sight_of(&self, hero: HeroId) -> Rect {
        let (level, hero) = (self.level().size.span().rect(), self.heroes[hero].hitbox().center());
        let along = |hero: f64, view: f64, level: f64| {
            let reach = view / 2.0 + CAMERA_SLACK;
            // At an edge the camera stops following, and sees a whole view's worth on the other side.
            let (from, to) = ((hero - reach).min(level - view), (hero + reach).max(view));
            (from, to - from)
        };
        let ((x, w), (y, h)) = (along(hero.x, LARGEST_VIEW.x, level.w), along(hero.y, LARGEST_VIEW.y, level.h));
        Rect::new(x, y, w, h)
    }

    /// Wakes the placements that have just come into a hero's range.
    pub(super) fn wake_actors(&mut self, course: &Course) {
        for hero in self.heroes.ids() {
            let zone = self.sight_of(hero).grown(WAKE_MARGIN, WAKE_MARGIN).tiles();
            if self.heroes[hero].wake_zone == Some(zone) || self.heroes[hero].is_away() {
                continue;
            }
            let woken = Zones::of(&self.heroes, 0.0);
            for (range, id) in course.sleepers.overlapping(zone.rect()) {
                if !woken.reach(range) && self.take(id) {
                    let mut actor = course.actor(id);
                    course.spec(actor.spec).behavior.wake(&mut actor, self);
                    self.actors.extend((actor.status != Status::Gone).then_some(actor));
                }
            }
            self.heroes[hero].wake_zone = Some(zone);
        }
    }

    /// Drops finished actors, and sends those left far behind back to their placements.
    pub(super) fn retire_actors(&mut self, course: &Course) {
        let zones = Zones::of(&self.heroes, SLEEP_MARGIN);
        let on_camera = self.scene_zone();
        let near = |area: Rect| zones.reach(area) || on_camera.is_some_and(|zone| zone.overlaps(area));
        let depth = f64::from(course.level.size.height) + SLEEP_MARGIN;
        self.actors.retain(|actor| {
            let hitbox = actor.body.hitbox;
            match (actor.status, actor.placement) {
                (Status::Gone, _) => false,
                (Status::Knocked | Status::Squashed(_), _) | (_, None) => near(hitbox) && hitbox.y < depth,
                _ if near(hitbox) || actor.activity == Activity::Carried => true,
                // It stays up while its placement is near, or it could never be woken again.
                (_, Some(id)) if near(course.ranges[id as usize]) => true,
                _ if course.spec(actor.spec).class == ActorClass::Boss => true,
                _ if course.spec(actor.spec).behavior.stays_awake(actor) => true,
                (_, Some(id)) if course.cast.is_moved(id) => true,
                (_, Some(id)) => {
                    Arc::make_mut(&mut self.taken).retain(|&taken| taken != id);
                    false
                }
            }
        });
        self.end_if_crowded(course);
    }

    /// Marks a placement as awake or used up. Gives `false` if it already was.
    pub(super) fn take(&mut self, id: PlacementId) -> bool {
        let place = self.taken.binary_search(&id).err();
        place.inspect(|&index| Arc::make_mut(&mut self.taken).insert(index, id)).is_some()
    }
}

/// Where each hero wakes things, and a margin round that.
struct Zones([Option<Rect>; Heroes::MOST]);

impl Zones {
    fn of(heroes: &Heroes, margin: f64) -> Self {
        let mut zones = [None; Heroes::MOST];
        for (zone, hero) in zones.iter_mut().zip(heroes.iter()) {
            *zone = hero.wake_zone.map(|tiles| tiles.rect().grown(margin, margin));
        }
        Self(zones)
    }

    fn reach(&self, area: Rect) -> bool {
        self.0.iter().flatten().any(|&zone| area.overlaps(zone))
    }
}
