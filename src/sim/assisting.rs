//! What happens to an invincible hero in place of a death.

use super::{Death, HeroId, World};

/// How high a pit or lava throws them back, in tiles.
const THROW: f64 = 7.0;

impl World {
    pub(super) fn rescue(&mut self, id: HeroId, cause: Death) {
        let hero = &mut self.heroes[id];
        match cause {
            Death::TimeUp => {}
            Death::Fall | Death::Lava | Death::Spikes => {
                hero.launch(self.terrain.course.rules_on(hero.hitbox()).physics.launch_speed(THROW));
                hero.refresh_moves();
            }
            _ => hero.body.hitbox = self.terrain.nearest_free(hero.hitbox()),
        }
    }
}
