//! Questions about the ground round a hero, for the camera. Nothing here changes a world.

use super::mover::Mover;
use super::{HeroId, Rect, Vec2, World};

/// Where a fall ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// The height of its surface.
    pub y: f64,
    /// False for spikes and lava.
    pub is_safe: bool,
}

impl World {
    /// Whether nothing solid overlaps `area`.
    pub fn is_open(&self, area: Rect) -> bool {
        self.terrain.is_free(area)
    }

    /// Where `hitbox` is after going `dx` along the ground or through the air, unless a wall stops it.
    pub fn slide(&self, hitbox: Rect, dx: f64, keep_to_ground: bool) -> Option<Rect> {
        let sweep = self.terrain.sweep_along(hitbox, dx, keep_to_ground);
        (!sweep.blocked).then_some(sweep.resolved)
    }

    /// How much of `rise` there is room for above `hitbox`.
    pub fn room_above(&self, hitbox: Rect, rise: f64) -> f64 {
        hitbox.y - self.terrain.sweep_y(hitbox, -rise, Mover::Plain).resolved.y
    }

    /// The first floor, water, lava or spikes within `depth` under `hitbox`.
    pub fn ground_below(&self, hitbox: Rect, depth: f64) -> Option<Ground> {
        let sweep = self.terrain.sweep_y(hitbox, depth, Mover::Plain);
        let (feet, end) = (hitbox.feet(), sweep.resolved.bottom());
        let rows = Rect::new(feet.x, feet.y, 0.001, end - feet.y).tiles();
        let surface = (rows.top..=rows.bottom).find_map(|row| {
            let point = Vec2::new(feet.x, f64::from(row) + 0.5);
            let is_harmful = self.terrain.tile(point.tile()).is_hazard() || self.terrain.is_lava(point);
            (is_harmful || self.terrain.is_water(point)).then_some(Ground { y: row.into(), is_safe: !is_harmful })
        });
        surface.or(sweep.blocked.then_some(Ground { y: end, is_safe: true }))
    }

    /// A copy in which a hero is at rest, with the middle of their feet at `feet`.
    pub fn with_hero_at(&self, hero: HeroId, feet: Vec2) -> Self {
        let mut world = self.clone();
        world.heroes[hero].teleport(feet - Vec2::new(0.5, 1.0), &self.terrain);
        world
    }
}
