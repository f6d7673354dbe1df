//! The heroes of a world. Solo play has one.

use std::ops::{Index, IndexMut};

use super::{Hero, Vec2};

/// A hero's place among the [`Heroes`], and among the inputs of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HeroId(u8);

impl HeroId {
    pub const FIRST: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Never empty.
#[derive(Clone, Debug)]
pub struct Heroes(Vec<Hero>);

impl Heroes {
    pub const MOST: usize = 4;

    pub(super) fn new(first: Hero) -> Self {
        Self(vec![first])
    }

    /// Gives `None` if there is no room.
    pub(super) fn add(&mut self, hero: Hero) -> Option<HeroId> {
        let id = HeroId(self.0.len() as u8);
        (id.index() < Self::MOST).then(|| {
            self.0.push(hero);
            id
        })
    }

    pub fn ids(&self) -> impl Iterator<Item = HeroId> + use<> {
        (0..self.0.len() as u8).map(HeroId)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Hero> {
        self.0.iter()
    }

    /// Those who are to be drawn.
    pub fn present(&self) -> impl Iterator<Item = HeroId> {
        self.ids().filter(|&id| !self[id].is_away())
    }

    pub(super) fn are_several(&self) -> bool {
        self.0.len() > 1
    }

    pub fn living(&self) -> impl Iterator<Item = (HeroId, &Hero)> {
        self.ids().zip(&self.0).filter(|(_, hero)| hero.is_alive())
    }

    /// The living hero nearest to `point`. If all have just died, the first.
    pub fn nearest(&self, point: Vec2) -> HeroId {
        let distance = |hero: &Hero| (hero.hitbox().center() - point).length();
        let nearest = self.living().min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)));
        nearest.map_or(HeroId::FIRST, |(id, _)| id)
    }
}

impl Index<HeroId> for Heroes {
    type Output = Hero;

    fn index(&self, id: HeroId) -> &Hero {
        &self.0[id.index()]
    }
}

impl IndexMut<HeroId> for Heroes {
    fn index_mut(&mut self, id: HeroId) -> &mut Hero {
        &mut self.0[id.index()]
    }
}
