//! The backdrop in real pixels. Layers that slide together make a pane, which is cut into pieces as they come into view.

use std::sync::Arc;

use super::{Layer, heights, reach, scrolled, span, spans};
use crate::platform::terminal::graphics::{CLEAR, PixelRect, Raster, Rgba};
use crate::render::canvas::{PixelCanvas, rgba};
use crate::render::color::Shade;
use crate::render::shared_cache::SharedCache;
use crate::render::viewport::Scale;
use crate::sim::{Drawing, Silhouette};

// In tiles. A larger piece is fewer to move, and more for the terminal to hold.
const WIDEST_PIECE: i32 = 48;
const TALLEST_PIECE: i32 = 16;
const LARGEST_PIECE: i32 = 480;
/// How many tiles outside the view a piece is drawn, so that it can be sent before it shows.
const AHEAD: i32 = 1;

/// A trimmed image, and where it lies in the dots that it was cut from.
type Piece = Option<(Arc<Raster>, PixelRect)>;

#[derive(Clone, Debug)]
pub struct Pane {
    /// The farthest first. A layer that is a sprite has a pane to itself.
    pub layers: Vec<(Arc<Layer>, Shade)>,
    /// The tiles after which all of them repeat along the level.
    width: i32,
    /// The same up the level, for those that do repeat.
    height: Option<i32>,
    /// Between what heights its shapes lie.
    band: (f64, f64),
    /// By their dots, and the dots to a tile.
    pieces: SharedCache<(PixelRect, i32), Piece>,
    /// By the dots to a tile: how many rows over the base are all of one colour, and which.
    foot: SharedCache<i32, Option<(i32, Rgba)>>,
}

impl Pane {
    pub fn all(layers: &[(Arc<Layer>, Shade)]) -> Vec<Self> {
        let mut panes = Vec::<Self>::new();
        for (layer, shade) in layers {
            let (width, height) = silhouette(layer).map_or((1, None), |it| (it.width.into(), it.height.map(i32::from)));
            let shapes = silhouette(layer).into_iter().flat_map(|it| &it.shapes);
            let band = span(shapes.flat_map(|shape| <[f64; 2]>::from(heights(shape))));
            if let Some(last) = panes.last_mut().filter(|last| last.slides_with(layer))
                && let Some(both) = (1..=WIDEST_PIECE).find(|both| both % width == 0 && both % last.width == 0)
                && height.or(last.height) == last.height.or(height)
            {
                (last.width, last.height) = (both, last.height.or(height));
                last.band = (last.band.0.min(band.0), last.band.1.max(band.1));
                last.layers.push((layer.clone(), *shade));
            } else {
                let (pieces, foot) = Default::default();
                panes.push(Self { layers: vec![(layer.clone(), *shade)], width, height, band, pieces, foot });
            }
        }
        panes
    }

    fn slides_with(&self, other: &Layer) -> bool {
        let speeds = |layer: &Layer| silhouette(layer).map(|_| (layer.spec.speed, layer.spec.pixel_speed));
        speeds(other).is_some() && speeds(other) == speeds(&self.layers[0].0)
    }

    fn silhouettes(&self) -> impl Iterator<Item = (&Silhouette, Rgba)> {
        self.layers.iter().filter_map(|(layer, shade)| Some((silhouette(layer)?, rgba(shade.rgb, u8::MAX))))
    }

    /// As [`Layer::paint`] does.
    pub fn paint(&self, canvas: &mut PixelCanvas, floor: i32, parallax: bool) {
        let Some(reach) = self.silhouettes().map(|(shapes, _)| i32::from(reach(shapes))).max() else { return };
        let (layer, view, scale) = (&self.layers[0].0, canvas.view, Scale::Pixels(canvas.pixels));
        let [size, zoom, tile] = [canvas.pixels.size, canvas.pixels.zoom, canvas.pixels.tile()].map(i32::from);
        let (left, window) = (-scrolled(view.left, layer.speed_across(scale, parallax)), view.size());

        // A plain box stands for the solid foot of a hill, and need not move as the hill slides. Pieces start above it.
        let foot = *self.foot.get(size, || self.foot(size));
        let raised = foot.map_or(0, |(rows, _)| rows);
        let base = layer.base(view, floor * tile, scale) - view.top - raised * zoom;
        if let Some((_, color)) = foot {
            canvas.put_fill(PixelRect { left: 0, top: base.max(0), right: window.x, bottom: window.y }, color);
        }

        let near =
            |start: i32, length: i32| ((-start).div_euclid(tile) - AHEAD, (length - start).div_euclid(tile) + AHEAD);
        // Small copies share a piece.
        let shared = |period: i32, most: i32| period * (most / period).max(1);
        let height = self.height.map_or((reach - raised / size).max(1), |height| shared(height, TALLEST_PIECE));
        let all_repeat = self.silhouettes().all(|(shapes, _)| shapes.height.is_some());
        // A strip of clouds in an empty sky is not cut through, since its piece is trimmed to it.
        let (low, high) = (self.band.0.floor() as i32, self.band.1.ceil() as i32);
        let is_strip =
            all_repeat && self.height == Some(height) && height <= WIDEST_PIECE && low >= 0 && high <= height;
        let (tallest, drawn) = match high.saturating_sub(low) {
            rows @ 1..=TALLEST_PIECE if is_strip => (height, rows),
            _ => (TALLEST_PIECE, height.min(TALLEST_PIECE)),
        };
        let widest = (LARGEST_PIECE / drawn).min(WIDEST_PIECE);
        for (y, top, rows) in cut(near(base, window.y), height, tallest) {
            // Rows count down from the base.
            let is_below = y >= 0 && (foot.is_some() || base + y * tile >= window.y);
            if self.height.is_none() && (y < -height || is_below) {
                continue;
            }
            for (x, first, columns) in cut(near(left, window.x), shared(self.width, widest), widest) {
                let tiles = PixelRect::new(first, if all_repeat { top } else { y }, columns, rows);
                let dots = tiles.zoomed(size).moved(0, -raised);
                if let Some((raster, place)) = &*self.pieces.get((dots, size), || self.piece(dots, size)) {
                    canvas.put(raster.clone(), left + x * tile + place.left * zoom, base + y * tile + place.top * zoom);
                }
            }
        }
    }

    /// One copy's row of dots, `y` of them down from the base.
    fn row(&self, y: i32, size: i32) -> Vec<Rgba> {
        let mut row = vec![CLEAR; (self.width * size) as usize];
        for (shapes, color) in self.silhouettes() {
            let (period, height) = (i32::from(shapes.width) * size, -(f64::from(y) + 0.5) / f64::from(size));
            let spans = spans(shapes, shapes.height.map_or(height, |period| height.rem_euclid(period.into())));
            for (start, end) in spans.into_iter().filter(|(start, end)| start < end) {
                let [start, end] = [start, end].map(|x| (x * f64::from(size) + 0.5).floor() as i32);
                let (first, length) = (start.rem_euclid(period), (end - start).min(period));
                for copy in row.chunks_mut(period as usize) {
                    copy[first as usize..(first + length).min(period) as usize].fill(color);
                    copy[..(first + length - period).max(0) as usize].fill(color);
                }
            }
        }
        row
    }

    fn foot(&self, size: i32) -> Option<(i32, Rgba)> {
        let color = Some(self.row(0, size)[0]).filter(|&color| color != CLEAR && self.height.is_none())?;
        let is_solid = |up: &i32| self.row(-up, size).iter().all(|&dot| dot == color);
        Some(((0..=TALLEST_PIECE * size).take_while(is_solid).last()?, color))
    }

    fn piece(&self, dots: PixelRect, size: i32) -> Piece {
        let mut pixels = Vec::new();
        for y in dots.top..dots.bottom {
            let row = self.row(y, size);
            pixels.extend(row[dots.left as usize..].iter().chain(row.iter().cycle()).take(dots.width() as usize));
        }
        Raster::trimmed(dots.width(), &pixels).map(|(raster, place)| (raster.into(), place))
    }
}

fn silhouette(layer: &Layer) -> Option<&Silhouette> {
    if let Drawing::Silhouette(shapes) = &layer.spec.drawing { Some(shapes) } else { None }
}

/// Cuts a line into copies of `period`, and each into even pieces of at most `longest`. For each piece from `first` to `last`
/// it gives where it starts on the line, where in its copy, and its length.
fn cut((first, last): (i32, i32), period: i32, longest: i32) -> impl Iterator<Item = (i32, i32, i32)> {
    let count = (period + longest - 1) / longest;
    let step = (period + count - 1) / count;
    let piece = move |at: i32| {
        let start = at.rem_euclid(period) / step * step;
        (at - at.rem_euclid(period) + start, start, step.min(period - start))
    };
    std::iter::successors(Some(piece(first)), move |&(at, _, length)| Some(piece(at + length)))
        .take_while(move |it| it.0 <= last)
}
