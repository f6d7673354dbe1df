//! Real pixels, through kitty's graphics protocol: an image is sent once, and then only moved.
//!
//! A frame brings [`Drawing`]s. What stands still in them is baked into a few [`chunks`], and each image is known by its
//! content, so nothing has to say what has changed. The [`store`] sends the images that the terminal lacks, and frees old ones.
//! `src/tests/pixels` checks the result against a model of the protocol.

mod cell_size;
mod chunks;
mod commands;
mod drawing;
mod raster;
mod store;

use std::sync::Arc;

use ratatui::layout::{Rect as Area, Size};

pub use cell_size::CellSize;
use chunks::{Chunk, Chunks};
pub use commands::{ASK_CELL_SIZE, ASK_SUPPORT, SUPPORT_ANSWER, free_images};
use commands::{Placement, Writer};
pub use drawing::{CHUNK_TILES, Drawing, Layer, Loose, PixelRect, Stamp};
pub use raster::{CLEAR, Raster, Rgba};
use store::Store;

/// Every image lies under the text, which takes a negative z.
const LOWEST_Z: i32 = -99_999;
const PAPER_Z: i32 = -1;
/// Layers start at multiples of this, so that one figure more does not change the z of all that is in front.
const LAYER_Z: i32 = 100;
const MOST_PLACEMENTS: usize = 8192;
/// A box of one colour is cut from an image that is no wider than this and has no more pixels than that, or from several.
const WIDEST_SOLID: i32 = 2048;
const LARGEST_SOLID: i32 = 1 << 18;
const SMALLEST_SOLID: i32 = 16;

/// Where an image's pixels come from, if it has to be sent.
enum Source {
    Raster(Arc<Raster>),
    Solid(Rgba),
    /// A part of a chunk of one of the drawings.
    Chunk {
        drawing: usize,
        chunk: Chunk,
        part: usize,
    },
}

/// An image that a frame shows, or soon may.
struct Wanted {
    key: u64,
    source: Source,
    zoom: i32,
    /// Where all of it would be in the window.
    place: PixelRect,
    /// The part of the window that it may cover.
    clip: PixelRect,
    z: i32,
}

impl Wanted {
    fn shown(&self) -> PixelRect {
        self.place.intersection(self.clip)
    }

    /// Images that scroll together are put in the same words again and again, which compress to nearly nothing so long as
    /// no other comes between them.
    fn turn(&self) -> (bool, bool) {
        (!matches!(self.source, Source::Chunk { .. }), self.place.left < self.clip.left)
    }

    fn raster(&self, drawings: &[Drawing]) -> Arc<Raster> {
        match self.source {
            Source::Raster(ref raster) => raster.clone(),
            Source::Solid(color) => {
                Raster::solid(self.place.width() / self.zoom, self.place.height() / self.zoom, color).into()
            }
            Source::Chunk { drawing, chunk, part } => chunk.bake(&drawings[drawing], part).into(),
        }
    }

    fn placement(&self, cell: CellSize, window: PixelRect) -> Placement {
        let (place, shown) = (self.place, self.shown());
        let (cell_width, cell_height) = (i32::from(cell.width), i32::from(cell.height));
        Placement {
            cell: (shown.left / cell_width, shown.top / cell_height),
            offset: (shown.left % cell_width, shown.top % cell_height),
            from: (shown.left - place.left, shown.top - place.top),
            // The terminal itself cuts an image at its right edge.
            width: if shown.right < place.right && shown.right < window.right { shown.width() } else { 0 },
            height: if shown.bottom < place.bottom { shown.height() } else { 0 },
            z: self.z,
        }
    }
}

/// What one terminal holds and shows.
#[derive(Default)]
pub struct Graphics {
    chunks: Chunks,
    store: Store,
    wanted: Vec<Wanted>,
}

impl Graphics {
    pub fn is_showing(&self) -> bool {
        self.store.is_showing()
    }

    /// The terminal has been sent images with ids from 1 to this.
    pub fn highest_id(&self) -> u32 {
        self.store.highest_id()
    }

    /// The bytes that the terminal's images take, at four to a pixel.
    #[cfg(any(test, feature = "internals"))]
    pub fn bytes_held(&self) -> usize {
        self.store.bytes()
    }

    /// Adds to `bytes` what makes a `window` show the `drawings`. It leaves the cursor anywhere.
    ///
    /// The `paper` of text is laid over them.
    pub fn encode(&mut self, drawings: &[Drawing], paper: &[(PixelRect, Rgba)], window: Size, bytes: &mut Vec<u8>) {
        let mut writer = Writer::new(bytes);
        let Some(cell) = drawings.first().map(|drawing| drawing.cell) else {
            return self.store.finish_frame(&mut writer);
        };
        let mut z = LOWEST_Z;
        for (index, drawing) in drawings.iter().enumerate() {
            z = self.want_drawing(index, drawing, z);
        }
        let window = cell.pixels_of(Area::from(window));
        paper.iter().for_each(|&(place, color)| self.want_fill(place.intersection(window), color, PAPER_Z));
        self.chunks.finish_frame();

        let Self { store, wanted, .. } = self;
        store.fit_budget_to(window);
        wanted.iter().filter(|image| !image.shown().is_empty()).for_each(|image| store.keep(image.key));
        wanted.sort_by_key(Wanted::turn);
        let mut has_sent = !store.is_showing();
        for image in wanted.iter().filter(|image| !image.shown().is_empty()).take(MOST_PLACEMENTS) {
            if !store.has(image.key) && store.make_room(image.place, true, &mut writer) {
                store.send(image.key, &image.raster(drawings), image.zoom, &mut writer);
                has_sent = true;
            }
            store.put(image.key, image.placement(cell, window), &mut writer);
        }
        // What is about to come into view goes ahead, an image to each frame that has sent no other.
        wanted.iter().for_each(|image| store.keep(image.key));
        let ahead = wanted.iter().filter(|image| !has_sent && !store.has(image.key));
        if let Some(image) = ahead.min_by_key(|image| image.place.distance_to(image.clip))
            && store.make_room(image.place, false, &mut writer)
        {
            store.send(image.key, &image.raster(drawings), image.zoom, &mut writer);
        }
        store.finish_frame(&mut writer);
        wanted.clear();
    }

    /// Takes the first z that is free, and gives the next.
    fn want_drawing(&mut self, index: usize, drawing: &Drawing, mut z: i32) -> i32 {
        let (area, zoom) = (drawing.cell.pixels_of(drawing.area), drawing.zoom);
        let in_window = |rect: PixelRect| rect.moved(area.left, area.top);
        for (number, layer) in drawing.layers.iter().enumerate() {
            self.chunks.visit(drawing, number, |chunk, part, key, rect| {
                let place = in_window(drawing.on_screen(rect));
                let source = Source::Chunk { drawing: index, chunk, part };
                let z = (z + part as i32).min(PAPER_Z - 1);
                self.wanted.push(Wanted { key: mix(key, zoom as u64), source, zoom, place, clip: area, z });
            });
            let first = z + chunks::MOST_PARTS as i32;
            for (z, loose) in (first..PAPER_Z).zip(&layer.loose) {
                match *loose {
                    Loose::Fill(place, color) => self.want_fill(in_window(place).intersection(area), color, z),
                    Loose::Image { raster, left, top, clip } => {
                        let raster = drawing.rasters[raster].clone();
                        let place = in_window(raster.rect().zoomed(zoom).moved(left, top));
                        let clip = clip.map_or(area, |clip| in_window(clip).intersection(area));
                        let key = mix(raster.key(), zoom as u64);
                        self.wanted.push(Wanted { key, source: Source::Raster(raster), zoom, place, clip, z });
                    }
                }
            }
            z += (chunks::MOST_PARTS + layer.loose.len()).next_multiple_of(LAYER_Z as usize) as i32;
        }
        z
    }

    fn want_fill(&mut self, rect: PixelRect, color: Rgba, z: i32) {
        if rect.is_empty() {
            return;
        }
        let side = |length: i32, most: i32| ((length as u32).next_power_of_two() as i32).clamp(SMALLEST_SOLID, most);
        let width = side(rect.width(), WIDEST_SOLID);
        let height = side(rect.height(), LARGEST_SOLID / width.max(SMALLEST_SOLID * SMALLEST_SOLID));
        let key =
            [width, height].into_iter().fold(mix(1, u32::from_le_bytes(color).into()), |key, it| mix(key, it as u64));
        // From the bottom, so that the foot of a hill that rises moves only its topmost image.
        for bottom in (rect.top + 1..=rect.bottom).rev().step_by(height as usize) {
            for left in (rect.left..rect.right).step_by(width as usize) {
                let (source, place) = (Source::Solid(color), PixelRect::new(left, bottom - height, width, height));
                self.wanted.push(Wanted { key, source, zoom: SMALLEST_SOLID, place, clip: rect, z });
            }
        }
    }
}

/// A hash of a hash and a number. It is taken for every tile of every frame, so it is one multiplication.
#[inline]
fn mix(hash: u64, number: u64) -> u64 {
    let product = u128::from(hash ^ 0x243f_6a88_85a3_08d3) * u128::from(number ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}
