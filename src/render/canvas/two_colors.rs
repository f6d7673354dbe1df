//! Chooses the two colours of a cell that holds more. Transparency counts as one of them, so the
//! choice does not depend on what a sprite passes in front of.

use super::resample::Bitmap;
use crate::render::color::Shade;
use crate::render::viewport::{Dot, DotRect};

// What each kind of wrong dot costs, where white for black is 1.
const SPILLED_DARK: f32 = 1.0;
const SPILLED_COLOR: f32 = 0.35;
/// On top of that, for a spilled colour that is unlike the dots beside it.
const STRAY_COLOR: f32 = 0.3;
const LOST_OUTLINE: f32 = 0.2;
const HOLE: f32 = 0.7;
/// How much more it costs to turn a colour dark, since eyes and lines that spread become blots.
const BLOT_WEIGHT: f32 = 2.0;
/// An outline that is part of the drawing may take the body's colour cheaply.
const OUTLINE_WEIGHT: f32 = 0.5;
/// How much more a dot counts for being unlike its neighbours, as an eye is.
const DETAIL_WEIGHT: f32 = 8.0;
/// How far transparency is from any colour, when lines are compared.
const TRANSPARENCY: f32 = 0.3;

/// How unlike two dots look, from 0 to 1.
pub fn difference(a: Option<Shade>, b: Option<Shade>) -> f32 {
    match (a, b) {
        (Some(a), Some(b)) => a.distance(b),
        (None, None) => 0.0,
        _ => TRANSPARENCY,
    }
}

/// A dot as it was drawn, and how much it matters.
struct Wanted {
    shade: Option<Shade>,
    around: [Option<Shade>; 4],
    is_outline: bool,
    weight: f32,
}

impl Wanted {
    fn at(bitmap: &Bitmap, dot: Dot, is_bare: bool) -> Self {
        let shade = bitmap.at(dot);
        let around = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| bitmap.at(dot + Dot::new(x, y)));
        let is_edge = around.contains(&None);
        let is_dark = shade.is_some_and(Shade::is_dark);
        let is_outline = is_edge && is_dark && !is_bare;
        let contrast = around.iter().map(|&other| difference(shade, other).powi(2)).sum::<f32>() / 4.0;
        let weight = match (is_outline, is_edge && !is_dark) {
            (true, _) => OUTLINE_WEIGHT,
            (false, true) => 1.0,
            (false, false) => 1.0 + DETAIL_WEIGHT * contrast,
        };
        Self { shade, around, is_outline, weight }
    }

    fn cost(&self, shown: Option<Shade>) -> f32 {
        match (self.shade, shown) {
            (None, None) => 0.0,
            (None, Some(shown)) if shown.is_dark() => SPILLED_DARK,
            (None, Some(shown)) => {
                let nearest = self.around.iter().flatten().map(|other| other.distance(shown)).fold(1.0, f32::min);
                SPILLED_COLOR + STRAY_COLOR * nearest
            }
            (Some(_), None) if self.is_outline => LOST_OUTLINE,
            (Some(_), None) => HOLE * self.weight,
            (Some(wanted), Some(shown)) => {
                let distance = wanted.distance(shown);
                let blot = if shown.is_dark() && !wanted.is_dark() { BLOT_WEIGHT } else { 1.0 };
                distance * distance.sqrt() * self.weight * blot
            }
        }
    }
}

/// The dots of `cell` in reading order, in the two of their colours that cost least, and that cost.
/// If the bitmap `is_bare` of an outline, a dark dot on its edge is an eye or a nose.
pub fn choose(bitmap: &Bitmap, cell: DotRect, is_bare: bool) -> (Vec<Option<Shade>>, f32) {
    let mut shades = Vec::new();
    for shade in cell.dots().map(|dot| bitmap.at(dot)) {
        if !shades.contains(&shade) {
            shades.push(shade);
        }
    }
    if shades.len() <= 2 {
        return (cell.dots().map(|dot| bitmap.at(dot)).collect(), 0.0);
    }
    let dots: Vec<_> = cell.dots().map(|dot| Wanted::at(bitmap, dot, is_bare)).collect();
    let mut best = (f32::INFINITY, None, None);
    for (index, &a) in shades.iter().enumerate() {
        for &b in &shades[index + 1..] {
            let cost = dots.iter().map(|dot| dot.cost(a).min(dot.cost(b))).sum();
            if cost < best.0 {
                best = (cost, a, b);
            }
        }
    }
    let (cost, a, b) = best;
    (dots.iter().map(|dot| if dot.cost(a) <= dot.cost(b) { a } else { b }).collect(), cost)
}
