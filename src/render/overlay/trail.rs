//! The path of the hero's feet since they last left the ground.

use crate::sim::{Hero, Vec2};

/// Of a longer flight, in ticks, only the end is kept.
const LONGEST: usize = 240;

#[derive(Clone, Debug, Default)]
pub struct Trail {
    pub points: Vec<Vec2>,
    /// Where the hero stands, if they do.
    footing: Option<Vec2>,
}

impl Trail {
    pub fn tick(&mut self, hero: &Hero) {
        let feet = hero.hitbox().feet();
        match (self.footing, hero.grounded()) {
            (Some(_), true) => {}
            (Some(takeoff), false) => self.points = vec![takeoff, feet],
            // The hero has yet to touch the ground.
            (None, _) if self.points.is_empty() => {}
            (None, _) => self.points.push(feet),
        }
        self.footing = hero.grounded().then_some(feet);
        self.points.drain(..self.points.len().saturating_sub(LONGEST));
    }

    /// How far it goes and how high it rises, in tiles.
    pub fn reach(&self) -> Vec2 {
        let (Some(first), Some(last)) = (self.points.first(), self.points.last()) else { return Vec2::ZERO };
        Vec2::new((last.x - first.x).abs(), self.points.iter().map(|point| first.y - point.y).fold(0.0, f64::max))
    }
}
