//! The search's guess at the way that is left, for ranking the runners in a race.

use std::sync::atomic::AtomicBool;

use super::ExtraGoal;
use super::guide::{distances_to_goal, tile_of};
use super::map::{DistanceField, Map};
use super::state::has_footing;
use crate::sim::World;

pub struct DistanceToGo {
    map: Map,
    to_goal: DistanceField,
}

impl DistanceToGo {
    pub fn new(start: &World) -> Self {
        let landmarks = start.landmarks();
        let map = Map::new(start, &landmarks, None);
        Self { to_goal: distances_to_goal(&map, &landmarks, ExtraGoal::default(), &AtomicBool::new(false)), map }
    }

    /// The distance to the goal, in tenths of a tile. It is `None` in the air, where a jump would pass for a gain or a loss.
    pub fn way_left(&self, world: &World) -> Option<u32> {
        let is_settled = world.hero().is_alive() && has_footing(world);
        is_settled.then(|| self.map.route_from(&self.to_goal, world, tile_of(world)).cost)
    }
}
