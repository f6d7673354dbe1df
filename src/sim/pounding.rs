//! What a pound does to the ground that it meets.

use super::behavior::Attack;
use super::course::Course;
use super::tiles::Bump;
use super::{HeroId, Rect, World};

impl World {
    /// It hits every block underfoot as a big hero's head would, and topples what stands near.
    pub(super) fn pound(&mut self, course: &Course, hero: HeroId) {
        let hitbox = self.heroes[hero].hitbox();
        let soles = Rect { y: hitbox.bottom(), h: 0.01, ..hitbox };
        for pos in soles.tiles().iter() {
            if self.terrain.tile(pos).is_solid() {
                self.bump(Bump { pos, hero, strong: true });
            }
        }
        let shock = soles.grown(course.rules_on(hitbox).physics.pound_reach, 0.25);
        let mut actors = std::mem::take(&mut self.actors);
        for victim in actors.iter_mut().filter(|victim| victim.body.grounded()) {
            self.strike(course, victim, shock, Attack::Bump);
        }
        actors.append(&mut self.actors);
        self.actors = actors;
    }
}
