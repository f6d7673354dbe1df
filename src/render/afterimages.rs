//! The pale copies that a dashing or pounding hero leaves behind.

use super::picture::Picture;
use crate::sim::{Figure, HeroId, Rgb, World};

/// The tiles between one copy and the next.
const SPACING: f64 = 1.5;
const COLOR: Rgb = Rgb(150, 220, 255);
const LIFE_TICKS: u32 = 10;

#[derive(Clone, Debug, Default)]
pub struct Afterimages {
    /// Each with its age in ticks, the oldest first.
    copies: Vec<(Figure, u32)>,
}

impl Afterimages {
    pub fn tick(&mut self, world: &World, id: HeroId) {
        self.copies.retain_mut(|(_, age)| {
            *age += 1;
            *age < LIFE_TICKS
        });
        let hero = &world.heroes()[id];
        if !hero.is_dashing() && !hero.is_pounding() {
            return;
        }
        let figure = Figure { effect: None, ..world.figure_of(id) };
        let is_apart = |(last, _): &(Figure, _)| (last.hitbox.feet() - figure.hitbox.feet()).length() >= SPACING;
        if self.copies.last().is_none_or(is_apart) {
            self.copies.push((figure, 0));
        }
    }

    pub fn draw(&self, picture: &mut Picture) {
        for (figure, _) in &self.copies {
            picture.silhouette(figure, COLOR);
        }
    }
}
