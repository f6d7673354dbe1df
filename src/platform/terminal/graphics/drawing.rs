//! A picture as a list of what is drawn where, from back to front.

use std::sync::Arc;

use ratatui::layout::Rect as Area;

use super::{CellSize, Raster, Rgba};

/// Across and down. A larger chunk is fewer to move, and more to hold, and to send again when a brick breaks.
pub const CHUNK_TILES: (i32, i32) = (16, 8);

/// No more stamps than this are drawn a second time to save a layer.
const MOST_REDRAWN: usize = 24;

/// Lengths are in the art's pixels or in the screen's, which are `zoom` times as many.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub area: Area,
    pub cell: CellSize,
    pub zoom: i32,
    /// The side of a tile, in the art's pixels.
    pub tile: i32,
    /// The chunks whose stamps are all here, in the art's pixels. They reach beyond the area.
    pub reach: PixelRect,
    /// The point of the level at the area's top left, in the screen's pixels.
    pub corner: (i32, i32),
    pub rasters: Vec<Arc<Raster>>,
    pub layers: Vec<Layer>,
}

impl Drawing {
    /// Lays `layer` in front of the rest. Each layer has chunks of its own to send, hold and move, so unless it `is_apart` its
    /// stamps join those of the last. The few that should cover something loose there, as a pipe covers a plant, are drawn again.
    pub fn push(&mut self, mut layer: Layer, is_apart: bool) {
        let last = self.layers.last().filter(|last| !is_apart && !last.stamps.is_empty());
        match (last.and_then(|last| self.redrawn(&layer.stamps, &last.loose)), self.layers.last_mut()) {
            (Some(redrawn), Some(last)) => {
                last.stamps.append(&mut layer.stamps);
                last.loose.extend(redrawn.into_iter().chain(layer.loose));
            }
            _ => self.layers.push(layer),
        }
    }

    /// The parts of `stamps` that lie over what is `loose`. `None` if there are many, or if one is see-through.
    fn redrawn(&self, stamps: &[Stamp], loose: &[Loose]) -> Option<Vec<Loose>> {
        let area = self.cell.pixels_of(Area::from(self.area.as_size()));
        let covered = Vec::from_iter(loose.iter().map(|loose| self.shown(loose).intersection(area)));
        let mut redrawn = Vec::new();
        for &Stamp { raster, place, .. } in stamps {
            let place = self.on_screen(place);
            for clip in covered.iter().map(|it| it.intersection(place)).filter(|clip| !clip.is_empty()) {
                if redrawn.len() == MOST_REDRAWN || self.rasters[raster].is_translucent() {
                    return None;
                }
                redrawn.push(Loose::Image { raster, left: place.left, top: place.top, clip: Some(clip) });
            }
        }
        Some(redrawn)
    }

    pub fn shown(&self, loose: &Loose) -> PixelRect {
        match *loose {
            Loose::Fill(place, _) => place,
            Loose::Image { raster, left, top, clip } => {
                let place = self.rasters[raster].rect().zoomed(self.zoom).moved(left, top);
                clip.map_or(place, |clip| clip.intersection(place))
            }
        }
    }

    /// The width and height of a chunk, in the art's pixels.
    pub fn chunk(&self) -> (i32, i32) {
        (CHUNK_TILES.0 * self.tile, CHUNK_TILES.1 * self.tile)
    }

    /// Where a part of the level is, measured as loose things are.
    pub fn on_screen(&self, place: PixelRect) -> PixelRect {
        place.zoomed(self.zoom).moved(-self.corner.0, -self.corner.1)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// What stands still in the level.
    pub stamps: Vec<Stamp>,
    /// What moves by itself, in front of those.
    pub loose: Vec<Loose>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    /// Which of the drawing's.
    pub raster: usize,
    /// Where it is in the level, in the art's pixels.
    pub place: PixelRect,
    /// The same for stamps that change on the same ticks, and 0 for one that is not animated.
    pub cycle: u32,
}

/// Placed in the screen's pixels, from the area's top left.
#[derive(Clone, Copy, Debug)]
pub enum Loose {
    Image { raster: usize, left: i32, top: i32, clip: Option<PixelRect> },
    Fill(PixelRect, Rgba),
}

/// `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PixelRect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl PixelRect {
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn area(self) -> i32 {
        self.width() * self.height()
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    pub fn zoomed(self, zoom: i32) -> Self {
        Self { left: self.left * zoom, top: self.top * zoom, right: self.right * zoom, bottom: self.bottom * zoom }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The two as one, if they share a whole side.
    pub fn joined(self, other: Self) -> Option<Self> {
        let is_beside = (self.top, self.bottom, self.right) == (other.top, other.bottom, other.left);
        let is_above = (self.left, self.right, self.bottom) == (other.left, other.right, other.top);
        (is_beside || is_above).then(|| self.union(other))
    }

    /// The gap between the two, which is negative if they overlap.
    pub(super) fn distance_to(self, other: Self) -> i32 {
        let shared = self.intersection(other);
        -shared.width().min(shared.height())
    }
}
