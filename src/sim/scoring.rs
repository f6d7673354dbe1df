//! Coins, points and chains.

use super::{Event, HeroId, Vec2, World};

impl World {
    pub(super) fn earn_coin(&mut self, at: Vec2, from_block: bool) {
        self.coins += 1;
        self.score = self.score.saturating_add(self.rules().score.coin);
        self.events.push(Event::Coin { at, from_block });
    }

    pub(super) fn earn(&mut self, points: u32, at: Vec2) {
        if points > 0 {
            self.score = self.score.saturating_add(points);
            self.events.push(Event::Scored { at, points });
        }
    }

    /// Scores an enemy that fell after `earlier` others in the same chain.
    pub(super) fn earn_in_chain(&mut self, points: u32, earlier: u32, at: Vec2) {
        let score = self.rules().score;
        if earlier >= score.chain_for_life - 1 {
            self.events.push(Event::ExtraLife { at });
        } else {
            self.earn(points.saturating_mul(score.chain_factor.saturating_pow(earlier)), at);
        }
    }

    /// Scores an enemy as the next in the hero's own chain, which lasts until they land or their star ends.
    pub(super) fn earn_in_hero_chain(&mut self, hero: HeroId, points: u32, at: Vec2) {
        self.earn_in_chain(points, self.heroes[hero].chain, at);
        self.heroes[hero].chain += 1;
    }
}
