//! The hits that a hero can take once they have no power-up left to lose.

use super::Hero;
use crate::sim::{HeroId, HeroRules, World};

impl Hero {
    /// How many hit points they have lost.
    pub fn damage(&self) -> u32 {
        self.damage.into()
    }

    /// Gives `false`, and takes nothing, if it would be their last.
    pub(in crate::sim) fn lose_hit_point(&mut self, rules: &HeroRules) -> bool {
        let has_spare = self.damage() + 1 < rules.hit_points;
        self.damage += u8::from(has_spare);
        has_spare
    }

    pub(in crate::sim) fn regain_hit_point(&mut self) {
        self.damage = self.damage.saturating_sub(1);
    }
}

impl World {
    /// A living hero has one at least, even if the rules have just been tuned down.
    pub fn hit_points_of(&self, hero: HeroId) -> u32 {
        let hero = &self.heroes[hero];
        if hero.is_alive() { self.rules().player.hit_points.saturating_sub(hero.damage()).max(1) } else { 0 }
    }

    pub(in crate::sim) fn heal_heroes(&mut self) {
        for hero in self.heroes.ids() {
            self.heroes[hero].damage = 0;
        }
    }
}
