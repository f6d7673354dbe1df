//! The view's motion along one axis. Its speed changes gradually, so that it never jerks.

use crate::sim::TICK;

/// In tiles/s², about three times gravity, so that it can catch up with any jump.
const ACCELERATION: f64 = 120.0;
/// For when the hero is about to leave the view.
const URGENT_ACCELERATION: f64 = 360.0;
/// In tiles/s.
const FASTEST: f64 = 36.0;
/// The least speed, in tiles/s. Without one the last dot of a move would come long after the rest.
const SLOWEST: f64 = 1.5;
/// In tiles.
const LOCK_REACH: f64 = 1.0;

/// A range of positions, both ends included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub from: f64,
    pub to: f64,
}

impl Span {
    pub fn new(from: f64, to: f64) -> Self {
        Self { from, to }
    }

    /// The nearest position to `value`. If the ends have crossed, it is the one halfway between them.
    pub fn clamp(self, value: f64) -> f64 {
        if self.from <= self.to { value.max(self.from).min(self.to) } else { self.from.midpoint(self.to) }
    }
}

/// A greatest position, which moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub position: f64,
    pub velocity: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    position: f64,
    /// In tiles/s.
    velocity: f64,
}

impl Axis {
    pub fn at(position: f64) -> Self {
        Self { position, velocity: 0.0 }
    }

    pub fn position(&self) -> f64 {
        self.position
    }

    /// Makes a tick's move towards `goal`, at `rate` times the distance left in each second. So it trails a goal that
    /// moves by `speed / rate`. It gives way to a `limit` as late as it smoothly can.
    pub fn follow(&mut self, goal: f64, rate: f64, limit: Option<Limit>) {
        let way = goal - self.position;
        // It plans to brake at half strength, and so never overshoots a goal that stands still.
        let speed = (way.abs() * rate).min((ACCELERATION * way.abs()).sqrt()).clamp(SLOWEST, FASTEST);
        let wanted = speed.min(way.abs() / TICK).copysign(way);
        let allowed = limit.map_or(f64::INFINITY, |limit| {
            let gap = limit.position - self.position - limit.velocity * TICK;
            limit.velocity + (2.0 * ACCELERATION * gap.max(0.0)).sqrt() + gap.min(0.0) * rate
        });
        let most = TICK * if allowed < self.velocity { URGENT_ACCELERATION } else { ACCELERATION };
        self.velocity += (wanted.min(allowed) - self.velocity).clamp(-most, ACCELERATION * TICK);
        self.position += self.velocity * TICK;
    }

    /// Keeps exactly to `goal`, if it is near. Gives `false` if it is not, as when the bounds have changed.
    pub fn lock_on(&mut self, goal: f64) -> bool {
        let is_near = (goal - self.position).abs() <= LOCK_REACH;
        if is_near {
            *self = Self::at(goal);
        }
        is_near
    }

    /// Moves it by `distance`, and leaves its own speed as it is.
    pub fn carry(&mut self, distance: f64) {
        self.position += distance;
    }

    /// Moves it into `span` at once.
    pub fn confine(&mut self, span: Span) {
        let position = span.clamp(self.position);
        self.velocity += (position - self.position) / TICK;
        self.velocity = self.velocity.clamp(-FASTEST, FASTEST);
        self.position = position;
    }
}
