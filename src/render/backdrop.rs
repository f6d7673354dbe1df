//! The layers of flat shapes that slide across the sky.
//!
//! Flat shapes suit any tile size, and only their edges cost anything to send when they move.

use std::str::FromStr;

use anyhow::{bail, ensure};

use super::canvas::{BlockCanvas, Strip};
use super::color::Shade;
use super::shared_cache::SharedCache;
use super::theme::read_shade;
use super::viewport::{Blocks, Dot};
use crate::sim::Vec2;
use crate::support::{Field, Problem};

/// No level reaches higher, in tiles.
const TALLEST: u16 = 1024;
const WIDEST: u16 = 256;
const MOST_SHAPES: usize = 256;
const MOST_CORNERS: usize = 64;

/// Shapes of one colour. They are measured in tiles, with y counting up from the level's bottom.
#[derive(Clone, Debug)]
pub struct Layer {
    pub color: Shade,
    /// How fast it moves with the world: 0 stays on the screen and 1 keeps up with the tiles.
    speed: f64,
    /// The distance at which the shapes repeat along the level.
    width: u16,
    /// The distance at which they repeat up the level, if they do.
    height: Option<u16>,
    /// Clouds and suns, which a level's `backdrop` colour leaves alone.
    pub in_sky: bool,
    shapes: Vec<Shape>,
    strips: SharedCache<(Blocks, bool), Strip>,
}

#[derive(Clone, Debug)]
enum Shape {
    Oval {
        center: Vec2,
        radius: Vec2,
    },
    /// Any outline that a horizontal line crosses at most twice.
    Polygon(Vec<Vec2>),
}

impl Shape {
    /// Its lowest and highest point.
    fn heights(&self) -> (f64, f64) {
        match self {
            Self::Oval { center, radius } => (center.y - radius.y, center.y + radius.y),
            Self::Polygon(corners) => span(corners.iter().map(|corner| corner.y)),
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

impl FromStr for Shape {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (kind, numbers) = text.trim().split_once(' ').unwrap_or((text, ""));
        let numbers = numbers.split([' ', ',']).filter(|word| !word.is_empty()).map(f64::from_str);
        let Ok(numbers) = numbers.collect::<Result<Vec<_>, _>>() else { bail!("a shape's points are numbers") };
        ensure!(numbers.iter().all(|number| number.abs() <= TALLEST.into()), "no number may be beyond {TALLEST}");
        ensure!(numbers.len() % 2 == 0, "this has half a point");
        ensure!(numbers.len() <= 2 * MOST_CORNERS, "a shape has at most {MOST_CORNERS} points");
        let points: Vec<_> = numbers.chunks(2).map(|pair| Vec2::new(pair[0], pair[1])).collect();
        Ok(match (kind, &points[..]) {
            ("oval", &[center, radius]) if radius.x > 0.0 && radius.y > 0.0 => Self::Oval { center, radius },
            ("box", &[a, b]) => Self::Polygon(vec![a, Vec2::new(b.x, a.y), b, Vec2::new(a.x, b.y)]),
            ("poly", [_, _, _, ..]) => Self::Polygon(points),
            _ => bail!("expected `box X,Y X,Y`, `oval X,Y RADIUS,RADIUS` or `poly X,Y X,Y X,Y`"),
        })
    }
}

impl Layer {
    pub fn read(field: &Field) -> Result<Self, Problem> {
        let mut table = field.table()?;
        let shape = |field: &Field| field.raw_text()?.parse().map_err(|error| field.problem(format!("{error}")));
        let layer = Self {
            color: read_shade(&table.require("color")?)?,
            speed: table.require("speed")?.number(0.0, 1.0)?,
            width: table.require("width")?.whole(1, WIDEST.into())? as u16,
            height: table.read("height", |field| field.whole(1, TALLEST.into()))?.map(|height| height as u16),
            in_sky: table.read("in_sky", Field::flag)?.unwrap_or_default(),
            shapes: table.require("shapes")?.list(MOST_SHAPES)?.iter().map(shape).collect::<Result<_, _>>()?,
            strips: SharedCache::default(),
        };
        table.finish().map(|()| layer)
    }

    /// Paints it in a level whose bottom is `floor` tiles down. Without `parallax` it keeps up with
    /// the tiles, which costs next to nothing to send.
    pub fn paint(&self, block_canvas: &mut BlockCanvas, shade: Shade, floor: i32, parallax: bool) {
        let (view, blocks) = (block_canvas.bounds, block_canvas.blocks);
        let floor = floor * i32::from(blocks.size);
        let scrolled = |dots: i32, speed: f64| (f64::from(dots) * speed).floor() as i32;
        // The layer moves by whole cells and is always drawn alike, so its edges do not crawl.
        let left = view.left.saturating_sub(scrolled(view.left, if parallax { self.speed } else { 1.0 }));
        let risen = scrolled(floor - view.bottom, self.speed) & !1;
        let base = block_canvas.half(Dot::new(left, if self.speed == 1.0 { floor } else { view.bottom + risen }));

        let lowered = base.y & 1 == 1;
        let strip = self.strips.get((blocks, lowered), || Strip::new(blocks, lowered, self.width, self.reach()));
        let period = self.height.map(|height| i32::from(height) * i32::from(blocks.size) * i32::from(blocks.zoom) / 2);
        let top = (base.y - 1) >> 1;
        let next = |&row: &i32| Some(period.filter(|_| row == 0).unwrap_or(row) - 1);
        let rows = std::iter::successors(Some(period.map_or(top, |period| top.rem_euclid(period))), next);
        block_canvas.fill_runs(rows.map(|row| strip.row(row, |height| self.spans(height))), base.x, strip.width, shade);
    }

    /// How many tiles high one copy is.
    fn reach(&self) -> u16 {
        let highest = || self.shapes.iter().map(|shape| shape.heights().1.ceil() as u16).max().unwrap_or(0);
        self.height.unwrap_or_else(highest).min(TALLEST)
    }

    /// Where its shapes start and end at a height.
    fn spans(&self, y: f64) -> Vec<(f64, f64)> {
        let heights = match self.height.map(f64::from) {
            // A shape may stick out into the copies above and below.
            Some(period) => vec![y - period, y, y + period],
            // What stands on the level's bottom carries on below it.
            None => vec![y.max(0.01)],
        };
        heights.into_iter().flat_map(|y| self.shapes.iter().map(move |shape| shape.row(y))).collect()
    }
}
