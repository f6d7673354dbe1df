//! A platform that follows a path. Its place depends on the clock alone, so it always comes back, even from sleep.

use super::barrier::{ONE_WAY, chosen_surface};
use super::prelude::*;
use crate::sim::waking::SLEEP_MARGIN;

pub static LIFT: Kind = Kind::actor("lift", Category::Terrain, "A moving platform", &Lift).symbol('L').settings(&[
    Setting::new("path", Shape::Path { default: &[Vec2::new(4.0, 0.0)] }, "stops, as [right, down] from its place"),
    Setting::speed(2.5),
    Setting::number("width", 3.0, (0.5, 32.0), "tiles"),
    Setting::flag("loop", false, "go on from the last stop to the first, instead of turning back"),
    Setting::number("wait", 0.5, (0.0, 60.0), "seconds at each end, unless it loops"),
    Setting::number("phase", 0.0, (0.0, 1.0), "how far through its round it starts"),
    ONE_WAY,
]);

pub(super) const THICKNESS: f64 = 0.5;

struct Lift;

impl Behavior for Lift {
    fn nature(&self) -> Nature {
        Nature::Platform
    }

    fn hitbox(&self, spec: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, spec.number("width"), THICKNESS)
    }

    fn set_up(&self, actor: &mut Actor, spec: &Spec) {
        actor.body.hitbox = actor.home.moved(offset(spec, 0));
    }

    /// Wider than its path, so that it is awake whenever anything that could stand on it is.
    fn range(&self, actor: &Actor, spec: &Spec) -> Rect {
        let path = spec.path("path").iter().fold(actor.home, |all, &stop| all.union(actor.home.moved(stop)));
        path.grown(SLEEP_MARGIN, SLEEP_MARGIN)
    }

    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        let now = offset(spec, world.tick);
        actor.body.hitbox = actor.home.moved(now);
        actor.body.velocity = (now - offset(spec, world.tick - 1)) * (1.0 / TICK);
    }

    fn surface(&self, _: &Actor, spec: &Spec) -> Option<Surface> {
        Some(chosen_surface(spec))
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        out.push(Figure::new(spec.kind.name, "idle", actor.body.hitbox));
    }
}

/// Offsets from its place all along its path, at most a tile apart.
pub(in crate::sim) fn stations(spec: &Spec) -> impl Iterator<Item = Vec2> {
    legs(spec).flat_map(|(from, to)| {
        let steps = (to - from).length() as u32 + 1;
        (0..=steps).map(move |step| from + (to - from) * (f64::from(step) / f64::from(steps)))
    })
}

/// The straight parts of its path, each from and to an offset from its place.
fn legs(spec: &Spec) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    let path = spec.path("path");
    let ends = path.iter().copied().chain(spec.flag("loop").then_some(Vec2::ZERO));
    std::iter::once(Vec2::ZERO).chain(path.iter().copied()).zip(ends)
}

/// How far from its place the lift is at `tick`.
fn offset(spec: &Spec, tick: u32) -> Vec2 {
    let (legs, speed, loops) = (legs(spec), spec.number("speed"), spec.flag("loop"));
    let length: f64 = legs.clone().map(|(from, to)| (to - from).length()).sum();
    if length == 0.0 {
        return Vec2::ZERO;
    }
    // A wait is counted as the distance it would have covered meanwhile.
    let wait = spec.number("wait") * speed;
    let round = if loops { length } else { 2.0 * (length + wait) };
    let gone = (f64::from(tick) * TICK * speed + spec.number("phase") * round) % round;
    let mut left = if loops { gone } else { (gone - wait).min(round - gone).clamp(0.0, length) };
    let mut place = Vec2::ZERO;
    for (from, to) in legs {
        let leg = (to - from).length();
        if left < leg {
            return from + (to - from) * (left / leg);
        }
        (left, place) = (left - leg, to);
    }
    place
}
