//! The fading copies that a dashing or pounding hero leaves behind.

use super::picture::Picture;
use crate::sim::{Figure, HeroId, Rgb, World};

/// The tiles between one copy and the next.
const SPACING: f64 = 1.1;
/// A copy takes each colour in turn, for [`STAGE_TICKS`].
const FADE: [Rgb; 3] = [Rgb(235, 250, 255), Rgb(130, 215, 255), Rgb(110, 140, 235)];
const STAGE_TICKS: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Afterimages {
    /// Each with its age in ticks, the oldest first.
    copies: Vec<(Figure, usize)>,
}

impl Afterimages {
    pub fn tick(&mut self, world: &World, id: HeroId) {
        self.copies.retain_mut(|(_, age)| {
            *age += 1;
            *age < FADE.len() * STAGE_TICKS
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
        for (figure, age) in &self.copies {
            picture.silhouette(figure, FADE[age / STAGE_TICKS]);
        }
    }
}
