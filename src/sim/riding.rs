//! What moving solids do to a body: carry it, push it, and at worst squeeze it.

use super::mover::{Body, Heading, Mover};
use super::terrain::{Solid, Terrain};
use super::{EPSILON, Rect, SolidKind, TICK, Vec2};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ride {
    /// How fast the floor under the body is rising, in tiles/s.
    pub rise: f64,
    /// How fast a lift is taking it along x, and how fast a belt.
    pub lift_speed: f64,
    pub belt_speed: f64,
    /// Whether the body was pushed against something and is now inside the pusher.
    pub squeezed: bool,
}

impl Solid {
    fn before(&self) -> Rect {
        self.rect.moved(self.moved * -1.0)
    }
}

impl Terrain {
    /// Call once the solids have moved, and before the body does.
    pub fn ride(&self, body: &mut Body) -> Ride {
        let mut ride = Ride::default();
        if self.course.has_belts && body.grounded() {
            ride.belt_speed = self.belt_under(body.hitbox);
            let carried = self.sweep_along(body.hitbox, ride.belt_speed * TICK, true).resolved;
            // A sweep ignores a solid that has just moved into the body, and could take it too deep to be pushed out.
            let is_entered = |solid: &Solid| {
                let was_clear = solid.solid_kind == SolidKind::Solid && !solid.before().overlaps(body.hitbox);
                was_clear && solid.before().overlaps(carried) && solid.rect.overlaps(carried)
            };
            if !self.solids.iter().any(is_entered) {
                body.hitbox = carried;
            }
        }
        let (start, mut carried) = (body.hitbox, false);
        for solid in self.solids.iter().filter(|solid| solid.moved != Vec2::ZERO) {
            let before = solid.before();
            let hitbox = body.hitbox;
            let standing =
                body.velocity.y >= 0.0 && (hitbox.bottom() - before.y).abs() < EPSILON && hitbox.overlaps_x(before);
            let shove = if standing && !carried && !self.is_buried(solid, hitbox) {
                carried = true;
                ride.rise = (-solid.moved.y / TICK).max(0.0);
                ride.lift_speed = solid.moved.x / TICK;
                Vec2::new(solid.moved.x, solid.rect.y - hitbox.bottom())
            } else if let Some(heading) = push(solid, before, hitbox) {
                heading.unit() * heading.escape(hitbox, solid.rect)
            } else {
                continue;
            };
            let across = self.sweep_x(hitbox, shove.x).resolved;
            body.hitbox = self.sweep_y(across, shove.y, Mover::Plain).resolved;
            ride.squeezed |= solid.solid_kind == SolidKind::Solid && body.hitbox.overlaps(solid.rect);
        }
        // One solid may have pushed the body into another that is closing on it.
        let caught = |solid: &Solid| {
            solid.solid_kind == SolidKind::Solid && solid.rect.overlaps(body.hitbox) && !solid.before().overlaps(start)
        };
        ride.squeezed |= body.hitbox != start && self.solids.iter().any(caught);
        ride
    }

    /// Whether all of `solid` that is under `hitbox` lies inside the floor, and is not rising out of it.
    fn is_buried(&self, solid: &Solid, hitbox: Rect) -> bool {
        let (before, feet) = (solid.before(), hitbox.bottom());
        let (left, right) = (hitbox.x.max(before.x), hitbox.right().min(before.right()));
        let under = Rect::new(left, feet.round(), right - left, 0.5).tiles();
        solid.moved.y >= 0.0
            && (feet - feet.round()).abs() < EPSILON
            && under.iter().all(|pos| self.tile(pos).is_floor())
    }

    /// The nearest free place for a squeezed box, straight up, down or aside and within `reach`.
    pub fn slip_free(&self, hitbox: Rect, reach: f64) -> Option<Rect> {
        let Some(obstacle) = self.obstruction(hitbox) else { return Some(hitbox) };
        [Heading::Up, Heading::Left, Heading::Right, Heading::Down]
            .map(|heading| (heading, heading.escape(hitbox, obstacle)))
            .into_iter()
            .filter(|&(_, distance)| distance <= reach)
            .map(|(heading, distance)| (distance, self.sweep(hitbox, heading, distance, Mover::Plain).resolved))
            .filter(|&(_, spot)| self.is_free(spot))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, spot)| spot)
    }
}

/// Which way a solid that has moved into a box pushes it: out by the side it came in at.
///
/// Asking where the two were, rather than which overlap is smallest, is what keeps a fast rising
/// lift from catching a falling hero on its inside.
fn push(solid: &Solid, before: Rect, hitbox: Rect) -> Option<Heading> {
    if !solid.rect.overlaps(hitbox) || before.overlaps(hitbox) {
        None
    } else if hitbox.bottom() <= before.y + EPSILON {
        Some(Heading::Up)
    } else if solid.solid_kind == SolidKind::OneWay {
        None
    } else if hitbox.y >= before.bottom() - EPSILON {
        Some(Heading::Down)
    } else {
        Some(Heading::along_x(solid.moved.x))
    }
}
