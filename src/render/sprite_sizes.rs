//! Makes the drawings that a sprite lacks from one that it has.

use std::collections::HashMap;

use super::color::Shade;
use super::sprite::{Animation, Dots, Ink, Sheet, Sprite, SpriteFrame};
use super::viewport::{Dot, FULL_ART, TILE_SIZES};

/// A pixel of a smaller drawing shows if this much of it is covered. Under a half, so that legs stay.
const LEAST_COVER: f64 = 0.4;

/// Each size that is not among `animations` is made from the finest that is.
pub fn add_missing_sizes(animations: &mut Vec<Animation>) {
    let size_of = |animation: &Animation| if let Sheet::Pixels(size) = animation.sheet { Some(size) } else { None };
    let drawn = Vec::from_iter(animations.iter().filter_map(size_of));
    let Some(&finest) = drawn.iter().max() else { return };
    let originals = animations.iter().filter(|animation| size_of(animation) == Some(finest));
    let at_size = |size: u8| {
        let scale = f64::from(size) / f64::from(finest);
        originals.clone().map(move |it| redrawn(it, Sheet::Pixels(size), |frame| scaled(frame, scale, scale)))
    };
    let missing = Vec::from_iter(TILE_SIZES.into_iter().filter(|size| !drawn.contains(size)).flat_map(at_size));
    animations.extend(missing);
}

/// Makes the animation at `index` at each size that lacks one of its poses.
pub fn complete_pose(animations: &mut Vec<Animation>, index: usize) {
    for size in TILE_SIZES {
        let original = &animations[index];
        let Sheet::Pixels(drawn) = original.sheet else { return };
        let is_drawn = |pose| animations.iter().any(|it| it.sheet == Sheet::Pixels(size) && it.poses.contains(pose));
        if !original.poses.iter().all(is_drawn) {
            let scale = f64::from(size) / f64::from(drawn);
            animations.push(redrawn(original, Sheet::Pixels(size), |frame| scaled(frame, scale, scale)));
        }
    }
}

impl Sprite {
    /// Gives characters to a sprite that has only pixels, and pixels to one that has only characters.
    ///
    /// Characters are those of the sprite that it `replaces`, or else the letters of its name, in its own colour.
    pub fn completed(mut self, name: &str, replaces: Option<&Self>) -> Self {
        let on =
            |sprite: &Self, sheet| Vec::from_iter(sprite.animations.iter().filter(|it| it.sheet == sheet).cloned());
        let (pixels, text) = (on(&self, Sheet::Pixels(FULL_ART)), on(&self, Sheet::Text));
        if pixels.is_empty() {
            for size in TILE_SIZES {
                let blocks = |frame: &SpriteFrame| scaled(frame, f64::from(size) / 2.0, size.into());
                self.animations.extend(text.iter().map(|it| redrawn(it, Sheet::Pixels(size), blocks)));
            }
        } else if text.is_empty() {
            let color = main_ink(&pixels[0].frames[0]);
            match replaces {
                Some(usual) => {
                    let recolored = |it: &Animation| redrawn(it, Sheet::Text, |frame| recolored(frame, color));
                    self.animations.extend(on(usual, Sheet::Text).iter().map(recolored));
                }
                None => self
                    .animations
                    .extend(pixels.iter().map(|it| redrawn(it, Sheet::Text, |frame| lettered(frame, name, color)))),
            }
        }
        self
    }
}

fn redrawn(animation: &Animation, sheet: Sheet, redraw: impl Fn(&SpriteFrame) -> SpriteFrame) -> Animation {
    let frames = animation.frames.iter().map(redraw).collect();
    Animation { sheet, poses: animation.poses.clone(), frames, interval: animation.interval }
}

/// A character counts as a pixel of its background, or else of its own colour.
fn pixels(frame: &SpriteFrame) -> Vec<Option<Ink>> {
    match &frame.dots {
        Dots::Pixels(pixels) => pixels.clone(),
        Dots::Text { glyphs, ink, paper } => glyphs.iter().map(|glyph| glyph.map(|_| paper.unwrap_or(*ink))).collect(),
    }
}

fn census(pixels: &[Option<Ink>]) -> HashMap<Ink, f64> {
    let mut counts = HashMap::new();
    for &ink in pixels.iter().flatten() {
        *counts.entry(ink).or_default() += 1.0;
    }
    counts
}

/// No colours are mixed. Each new pixel takes the one that covers most of it, with a rare one such as an eye's favoured.
fn scaled(frame: &SpriteFrame, across: f64, down: f64) -> SpriteFrame {
    let (old, inks) = (frame.size, pixels(frame));
    let length = |pixels: i32, scale: f64| ((f64::from(pixels) * scale).round() as i32).max(1);
    let (new, counts) = (Dot::new(length(old.x, across), length(old.y, down)), census(&inks));
    let pixel = |x: i32, y: i32| {
        let mut covers: Vec<(Ink, f64)> = Vec::new();
        for (row, height) in overlaps(y, new.y, old.y) {
            for (column, width) in overlaps(x, new.x, old.x) {
                let Some(ink) = inks[(row * old.x + column) as usize] else { continue };
                match covers.iter_mut().find(|(known, _)| *known == ink) {
                    Some((_, cover)) => *cover += width * height,
                    None => covers.push((ink, width * height)),
                }
            }
        }
        let claim = |&(ink, cover): &(Ink, f64)| cover / counts[&ink].cbrt();
        let shows = covers.iter().map(|(_, cover)| cover).sum::<f64>() >= LEAST_COVER;
        covers.iter().max_by(|a, b| claim(a).total_cmp(&claim(b))).filter(|_| shows).map(|(ink, _)| *ink)
    };
    SpriteFrame::new(new, Dots::Pixels(each_dot(new).map(|dot| pixel(dot.x, dot.y)).collect()))
}

/// Which of `old` equal parts of a line lie under the part `index` of `new`, and the share of it that each covers.
fn overlaps(index: i32, new: i32, old: i32) -> impl Iterator<Item = (i32, f64)> {
    let (start, end) = (index * old, (index + 1) * old);
    let share = move |part: i32| f64::from(end.min((part + 1) * new) - start.max(part * new)) / f64::from(old);
    (start / new..=(end - 1) / new).map(move |part| (part, share(part)))
}

fn each_dot(size: Dot) -> impl Iterator<Item = Dot> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Dot::new(x, y)))
}

/// The commonest, short of the near black of an outline.
fn main_ink(frame: &SpriteFrame) -> Ink {
    let inks = pixels(frame);
    let is_dark = |ink: &Ink| matches!(ink, Ink::Fixed(shade) if shade.is_dark());
    let counts = census(&inks);
    let commonest = inks.into_iter().flatten().filter(|ink| !is_dark(ink)).max_by_key(|ink| counts[ink] as u32);
    commonest.unwrap_or(Ink::Fixed(Shade::WHITE))
}

fn legible_on(paper: Ink) -> Ink {
    Ink::Fixed(if let Ink::Fixed(shade) = paper { shade.contrasting() } else { Shade::BLACK })
}

fn recolored(frame: &SpriteFrame, color: Ink) -> SpriteFrame {
    let mut dots = frame.dots.clone();
    match &mut dots {
        Dots::Text { ink, paper: Some(paper), .. } => (*ink, *paper) = (legible_on(color), color),
        Dots::Text { ink, .. } => *ink = color,
        Dots::Pixels(_) => {}
    }
    SpriteFrame::new(frame.size, dots)
}

fn lettered(frame: &SpriteFrame, name: &str, color: Ink) -> SpriteFrame {
    let tiles = |pixels: i32| ((pixels + i32::from(FULL_ART) / 2) / i32::from(FULL_ART)).max(1);
    let size = Dot::new(2 * tiles(frame.size.x), tiles(frame.size.y));
    let letters = name.bytes().filter(u8::is_ascii_graphic).chain([b'*']).cycle();
    let glyphs = letters.take((size.x * size.y) as usize).map(Some).collect();
    SpriteFrame::new(size, Dots::Text { glyphs, ink: legible_on(color), paper: Some(color) })
}

/// Adds a line all round a frame of pixels, except under its feet.
pub fn outlined(frame: &SpriteFrame, line: Ink) -> SpriteFrame {
    let (size, Dots::Pixels(inks)) = (frame.size, &frame.dots) else { return frame.clone() };
    let at = |x: i32, y: i32| {
        let inside = (0..size.x).contains(&x) && (0..size.y).contains(&y);
        if inside { inks[(y * size.x + x) as usize] } else { None }
    };
    let edged = |x, y| at(x, y).or(at(x - 1, y).or(at(x + 1, y)).or(at(x, y - 1)).or(at(x, y + 1)).map(|_| line));
    let larger = size + Dot::new(2, 1);
    SpriteFrame::new(larger, Dots::Pixels(each_dot(larger).map(|dot| edged(dot.x - 1, dot.y - 1)).collect()))
}
