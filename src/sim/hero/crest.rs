//! Leaving the ground where it curves away under a fast hero.

use super::Hero;
use super::movement::HeroTick;
use crate::sim::{Motion, Physics, Sides};

impl Hero {
    /// The gradient underfoot, if the hero is going fast enough to leave it at a crest.
    pub(super) fn launching_gradient(&self, tick: &HeroTick) -> Option<f64> {
        let least = tick.rules.physics.crest_launch;
        let is_fast = least > 0.0 && self.body.velocity.x.abs() >= least;
        (is_fast && self.grounded() && self.is_free_moving()).then(|| tick.terrain.gradient_under(self.hitbox()))
    }

    /// After a move that began on `gradient`: if the ground now falls away from that line, the hero flies on along it.
    ///
    /// Coyote time runs on, so a jump just past the crest still works.
    pub(super) fn leave_crest(&mut self, tick: &HeroTick, gradient: f64, motion: &mut Motion) {
        let speed = self.body.velocity.x;
        if tick.terrain.gradient_under(self.hitbox()) * speed > gradient * speed {
            self.body.velocity.y = gradient * speed;
            self.body.touched.remove(Sides::BOTTOM);
            self.has_momentum = true;
            motion.touched = self.body.touched;
        }
    }

    /// The upward speed that a crest just left still gives. A jump adds to it, as it would have on the slope.
    pub(super) fn rise_from_crest(&self, physics: &Physics) -> f64 {
        if physics.crest_launch > 0.0 && !self.grounded() { (-self.body.velocity.y).max(0.0) } else { 0.0 }
    }
}
