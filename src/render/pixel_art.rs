//! Sprites for the painter of real pixels, which draws all of a pack's art on the grid of its finest.

use std::sync::OnceLock;

use super::sprite::{Animation, Dots, Sheet, Sprite, SpriteFrame};
use super::viewport::{Dot, DotRect, FULL_ART, Scale};

/// The most pixels that a tile has. All other art is enlarged to match, so finer would multiply the memory that a pack takes.
pub const FINEST_ART: u8 = 32;

/// A sprite at each size, made when it is first drawn.
#[derive(Debug, Default)]
pub struct Resized(OnceLock<Vec<OnceLock<Sprite>>>);

/// A copy starts empty, and none affects how its sprite compares.
impl Clone for Resized {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Resized {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Resized {}

impl Sprite {
    /// One that has the sheet for `scale`.
    pub(super) fn for_scale(&self, scale: Scale) -> &Self {
        let Scale::Pixels(pixels) = scale else { return self };
        let sizes = self.resized.0.get_or_init(|| (0..=FINEST_ART).map(|_| OnceLock::new()).collect());
        sizes
            .get(usize::from(pixels.size))
            .map_or(self, |sprite| sprite.get_or_init(|| self.at_size(pixels.size as u8)))
    }

    /// The most pixels to a tile that it is drawn with.
    pub(super) fn finest_size(&self) -> u8 {
        self.animations.iter().filter_map(size_of).max().unwrap_or(FULL_ART)
    }

    /// Each pose comes from its drawing of that size, or else from its finest.
    fn at_size(&self, size: u8) -> Self {
        let mut chosen: Vec<(&Animation, u8, Vec<String>)> = Vec::new();
        for pose in self.animations.iter().filter(|it| size_of(it) == Some(FULL_ART)).flat_map(|it| &it.poses) {
            let having = self.animations.iter().rev().filter(|it| it.poses.contains(pose));
            let best =
                having.filter_map(|it| Some((it, size_of(it)?))).max_by_key(|&(_, drawn)| (drawn == size, drawn));
            let Some((best, drawn)) = best else { continue };
            match chosen.iter_mut().find(|(known, ..)| std::ptr::eq(*known, best)) {
                Some((.., poses)) => poses.push(pose.clone()),
                None => chosen.push((best, drawn, vec![pose.clone()])),
            }
        }
        let animation = |(original, drawn, poses): (&Animation, u8, Vec<String>)| {
            let cycle = original.interval.filter(|_| original.frames.len() > 1).unwrap_or(0);
            let frames = original.frames.iter().map(|frame| SpriteFrame { cycle, ..resampled(frame, drawn, size) });
            Animation { sheet: Sheet::Pixels(size), poses, frames: frames.collect(), ..original.clone() }
        };
        Self { animations: chosen.into_iter().map(animation).collect(), ..Self::default() }
    }
}

fn size_of(animation: &Animation) -> Option<u8> {
    if let Sheet::Pixels(size) = animation.sheet { Some(size) } else { None }
}

/// A frame of `from` pixels to a tile, with `to`.
fn resampled(frame: &SpriteFrame, from: u8, to: u8) -> SpriteFrame {
    let Dots::Pixels(inks) = &frame.dots else { return frame.clone() };
    let length = |old: i32| ((2 * old * i32::from(to) + i32::from(from)) / (2 * i32::from(from))).max(1);
    let (old, new) = (frame.size, Dot::new(length(frame.size.x), length(frame.size.y)));
    let under = |dot: i32, new: i32, old: i32| (2 * dot + 1) * old / (2 * new);
    let ink = |dot: Dot| inks[(under(dot.y, new.y, old.y) * old.x + under(dot.x, new.x, old.x)) as usize];
    SpriteFrame::new(new, Dots::Pixels(DotRect::new(Dot::default(), new).dots().map(ink).collect()))
}
