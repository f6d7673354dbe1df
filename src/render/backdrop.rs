//! The layers that slide across the sky: flat shapes, and sprites far away.
//!
//! Flat shapes suit any tile size, and only their edges cost anything to send when they move.

mod pane;

pub use self::pane::Pane;
use super::canvas::{BlockCanvas, Brush, Strip};
use super::color::Shade;
use super::picture::Picture;
use super::shared_cache::SharedCache;
use super::viewport::{Blocks, Dot, DotRect, Scale};
use crate::game::level::TALLEST_BACKDROP;
use crate::sim::{BackdropLayer, Drawing, FarSprite, FlatShape, Silhouette, Swatch};
use crate::support::ColorDepth;

/// Among 16 colours, a far sprite is darkened by this much in place of its haze.
const SHADOW: f32 = 0.75;

#[derive(Debug)]
pub struct Layer {
    pub spec: BackdropLayer,
    strips: SharedCache<(Blocks, bool), Strip>,
}

impl Layer {
    pub fn new(spec: BackdropLayer) -> Self {
        Self { spec, strips: SharedCache::default() }
    }

    /// That of its shapes, or that which its sprite fades into if not the sky.
    pub fn color(&self) -> Option<Shade> {
        self.swatch().map(Shade::from)
    }

    pub fn swatch(&self) -> Option<Swatch> {
        match self.spec.drawing {
            Drawing::Silhouette(Silhouette { color, .. }) => Some(color),
            Drawing::Sprite(FarSprite { color, .. }) => color,
        }
    }

    pub fn landmark(&self) -> Option<&FarSprite> {
        if let Drawing::Sprite(sprite) = &self.spec.drawing { Some(sprite) } else { None }
    }

    /// The height of its foot in a level whose bottom is `floor` dots down. In cells it moves by whole ones.
    fn base(&self, view: DotRect, floor: i32, scale: Scale) -> i32 {
        let (speed, odd) = (self.spec.speed, i32::from(!scale.is_pixels()));
        if speed == 1.0 { floor } else { view.bottom + (scrolled(floor - view.bottom, speed) & !odd) }
    }

    fn speed_across(&self, scale: Scale, parallax: bool) -> f64 {
        if parallax { self.spec.pixel_speed.filter(|_| scale.is_pixels()).unwrap_or(self.spec.speed) } else { 1.0 }
    }

    /// Paints its shapes in a level whose bottom is `floor` tiles down. Without `parallax` it keeps up with
    /// the tiles, which costs next to nothing to send.
    pub fn paint(&self, block_canvas: &mut BlockCanvas, shade: Shade, floor: i32, parallax: bool) {
        let Drawing::Silhouette(shapes) = &self.spec.drawing else { return };
        let (view, blocks, scale) = (block_canvas.bounds, block_canvas.blocks, Scale::Blocks(block_canvas.blocks));
        // The layer moves by whole cells and is always drawn alike, so its edges do not crawl.
        let left = view.left.saturating_sub(scrolled(view.left, self.speed_across(scale, parallax)));
        let base = block_canvas.half(Dot::new(left, self.base(view, floor * i32::from(blocks.size), scale)));

        let lowered = base.y & 1 == 1;
        let strip = self.strips.get((blocks, lowered), || Strip::new(blocks, lowered, shapes.width, reach(shapes)));
        let period =
            shapes.height.map(|height| i32::from(height) * i32::from(blocks.size) * i32::from(blocks.zoom) / 2);
        let top = (base.y - 1) >> 1;
        let next = |&row: &i32| Some(period.filter(|_| row == 0).unwrap_or(row) - 1);
        let rows = std::iter::successors(Some(period.map_or(top, |period| top.rem_euclid(period))), next);
        let runs = rows.map(|row| strip.row(row, |height| spans(shapes, height)));
        block_canvas.fill_runs(runs, base.x, strip.width, shade);
    }
}

impl Picture<'_> {
    /// Draws a layer that is a sprite, fading into `haze`. The rest is as for [`Layer::paint`].
    pub(super) fn landmark(&mut self, layer: &Layer, haze: Shade, floor: i32, parallax: bool) {
        let Some(far) = layer.landmark() else { return };
        let Some(animation) = self.animation(far.sprite, "idle") else { return };
        let (frame, own, finest) = (animation.frame(self.tick, 0), self.viewport.scale, self.viewport.finest());
        let (scale, view) = (finest.scale, DotRect::new(finest.origin, finest.size()));
        let (at, tile, length) = (scale.round(far.at), scale.tile_dots(), own.frame_dots(frame.size).x * own.steps());
        let middle = view.left.midpoint(view.right);
        let x = middle + scrolled(at.x - middle, layer.speed_across(scale, parallax));
        let y = scale.snapped(layer.base(view, floor * tile.y, scale) - at.y);

        let is_coarse = self.depth == ColorDepth::Ansi16;
        let wash = if is_coarse { (Shade::BLACK.rgb, SHADOW) } else { (haze.rgb, far.haze as f32) };
        let brush = Brush { wash: Some(wash).filter(|&(_, amount)| amount > 0.0), ..Brush::default() };
        let mut stand = |x: i32| {
            let feet = scale.tiles(Dot::new(x, y));
            self.moving(feet, |picture| picture.stand(frame, own.round(feet), brush));
        };
        // Copies never overlap, so a row of them costs no more than the view is large.
        let Some(period) = far.width.map(|width| (i32::from(width) * tile.x).max(length)) else { return stand(x) };
        let first = view.left - length + (x - view.left + length).rem_euclid(period);
        (first..view.right + length).step_by(period as usize).for_each(stand);
    }
}

fn scrolled(dots: i32, speed: f64) -> i32 {
    (f64::from(dots) * speed).floor() as i32
}

/// How many tiles high one copy is.
fn reach(silhouette: &Silhouette) -> u16 {
    let highest = || silhouette.shapes.iter().map(|shape| heights(shape).1.ceil() as u16).max().unwrap_or(0);
    silhouette.height.unwrap_or_else(highest).min(TALLEST_BACKDROP)
}

/// Where its shapes start and end at a height.
fn spans(silhouette: &Silhouette, y: f64) -> Vec<(f64, f64)> {
    let heights = match silhouette.height.map(f64::from) {
        // A shape may stick out into the copies above and below.
        Some(period) => vec![y - period, y, y + period],
        // What stands on the level's bottom carries on below it.
        None => vec![y.max(0.01)],
    };
    heights.into_iter().flat_map(|y| silhouette.shapes.iter().map(move |shape| row(shape, y))).collect()
}

/// A shape's lowest and highest point.
fn heights(shape: &FlatShape) -> (f64, f64) {
    match shape {
        FlatShape::Oval { center, radius } => (center.y - radius.y, center.y + radius.y),
        FlatShape::Polygon(corners) => span(corners.iter().map(|corner| corner.y)),
    }
}

/// Where a shape starts and ends at height `y`.
fn row(shape: &FlatShape, y: f64) -> (f64, f64) {
    match shape {
        FlatShape::Oval { center, radius } => {
            let half = radius.x * (1.0 - ((y - center.y) / radius.y).powi(2)).max(0.0).sqrt();
            (center.x - half, center.x + half)
        }
        FlatShape::Polygon(corners) => {
            let sides = corners.iter().zip(corners[1..].iter().chain(corners));
            let crossed = sides.filter(|(a, b)| (a.y < y) != (b.y < y));
            span(crossed.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)))
        }
    }
}

fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}
