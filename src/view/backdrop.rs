//! The sky, and the layers of flat shapes that slide across it.
//!
//! Flat shapes suit any tile size, and only their edges cost anything to send when they move.

use std::str::FromStr;

use anyhow::{bail, ensure};
use serde::Deserialize;

use super::canvas::Canvas;
use super::color::Shade;
use super::theme::Palette;
use super::viewport::DotRect;
use crate::sim::Vec2;

/// Shapes of one colour. They are measured in tiles, with y counting up from the level's bottom.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub color: Shade,
    /// How fast it moves with the world: 0 stays on the screen and 1 keeps up with the tiles.
    speed: f64,
    /// The distance at which the shapes repeat along the level.
    width: u16,
    /// The distance at which they repeat up the level, if they do.
    height: Option<u16>,
    /// Clouds and suns, which a level's `backdrop` colour leaves alone.
    #[serde(default)]
    pub in_sky: bool,
    shapes: Vec<Shape>,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
enum Shape {
    Oval {
        center: Vec2,
        radius: Vec2,
    },
    /// Any outline that a horizontal line crosses at most twice.
    Polygon(Vec<Vec2>),
}

impl Shape {
    /// The least and greatest value along one axis.
    fn extent(&self, axis: fn(Vec2) -> f64) -> (f64, f64) {
        match self {
            Self::Oval { center, radius } => (axis(*center) - axis(*radius), axis(*center) + axis(*radius)),
            Self::Polygon(corners) => span(corners.iter().copied().map(axis)),
        }
    }

    /// Where the shape starts and ends at height `y`.
    fn row(&self, y: f64) -> (f64, f64) {
        match self {
            Self::Oval { center, radius } => {
                let half = radius.x * (1.0 - ((y - center.y) / radius.y).powi(2)).max(0.0).sqrt();
                (center.x - half, center.x + half)
            }
            Self::Polygon(corners) => {
                let sides = corners.iter().zip(corners[1..].iter().chain(corners));
                let crossed = sides.filter(|(a, b)| (a.y < y) != (b.y < y));
                span(crossed.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)))
            }
        }
    }
}

fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

impl TryFrom<String> for Shape {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        let (kind, numbers) = text.split_once(' ').unwrap_or((&text, ""));
        let numbers = numbers.split([' ', ',']).filter(|word| !word.is_empty()).map(f64::from_str);
        let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
        ensure!(numbers.len() % 2 == 0, "`{text}` has half a point");
        let points: Vec<_> = numbers.chunks(2).map(|pair| Vec2::new(pair[0], pair[1])).collect();
        Ok(match (kind, &points[..]) {
            ("oval", &[center, radius]) => Self::Oval { center, radius },
            ("box", &[a, b]) => Self::Polygon(vec![a, Vec2::new(b.x, a.y), b, Vec2::new(a.x, b.y)]),
            ("poly", [_, _, _, ..]) => Self::Polygon(points),
            _ => bail!("`{text}` is not an oval, a box or a poly"),
        })
    }
}

/// Bands stay on the same screen rows, so that scrolling never changes them.
pub fn paint_sky(canvas: &mut Canvas, palette: &Palette) {
    let view = canvas.bounds();
    let (rows, bands) = ((view.bottom - view.top + 1) / 2, palette.sky.len() as i32);
    for (band, &shade) in (0..).zip(&palette.sky) {
        let edge = |band: i32| view.top + 2 * (band * rows / bands);
        canvas.fill(DotRect { top: edge(band), bottom: edge(band + 1), ..view }, shade);
    }
}

impl Layer {
    /// Paints it with `tile` dots to a tile, in a level `level_height` dots high. Without
    /// `parallax` it keeps up with the tiles, which costs next to nothing to send.
    pub fn paint(&self, canvas: &mut Canvas, shade: Shade, tile: i32, level_height: i32, parallax: bool) {
        let view = canvas.bounds();
        let lag = |dots: i32, speed: f64| dots - (f64::from(dots) * speed).floor() as i32;
        // The layer moves by whole dots and is always drawn alike, so its edges do not crawl.
        let left = lag(view.left, if parallax { self.speed } else { 1.0 });
        let bottom = level_height - lag(level_height - view.bottom, self.speed);
        let width = i32::from(self.width) * tile;
        let dots = |tiles: f64| (tiles * f64::from(tile) + 0.5).floor() as i32;

        for shape in &self.shapes {
            let [(first, last), (low, high)] =
                [|point: Vec2| point.x, |point: Vec2| point.y].map(|axis| shape.extent(axis));
            // The copies along the level that reach into the view.
            let copies = (view.left - left - dots(last)).div_euclid(width) + 1
                ..=(view.right - 1 - left - dots(first)).div_euclid(width);
            if copies.is_empty() {
                continue;
            }
            let heights = dots(low)..dots(high);
            for y in view.top..view.bottom {
                let up = bottom - 1 - y;
                let repeated = |height| heights.start + (up - heights.start).rem_euclid(i32::from(height) * tile);
                let up = self.height.map_or(up.max(0), repeated);
                if !heights.contains(&up) {
                    continue;
                }
                let (start, end) = shape.row((f64::from(up) + 0.5) / f64::from(tile));
                if start > end {
                    continue;
                }
                let (start, end) = (left + dots(start), left + dots(end));
                for shift in copies.clone().map(|copy| copy * width) {
                    canvas.fill(DotRect { left: start + shift, right: end + shift, top: y, bottom: y + 1 }, shade);
                }
            }
        }
    }
}
