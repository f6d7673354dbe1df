//! The images that a terminal holds, and where it shows them.

use foldhash::HashMap;

use super::commands::{Placement, Writer};
use super::{PixelRect, Raster};

/// Images that are not in use are kept while all of them take no more than this many windows would.
const WINDOWS_HELD: f64 = 7.5;
const SMALLEST_BUDGET: usize = 16_000_000;
/// Beyond this an image is not shown at all. At 320 MB kitty drops images of its own accord.
const MOST_BYTES: usize = 256_000_000;
const MOST_IMAGES: usize = 2048;
/// An image this large is a piece of the level, not a sprite. It is freed when it has gone unused for so many frames.
const LARGE: usize = 200_000;
const LARGE_IMAGE_FRAMES: u64 = 900;

struct Image {
    id: u32,
    bytes: usize,
    /// The last frame that wanted it.
    frame: u64,
    /// Its placements, which are numbered from 1.
    placements: Vec<Placement>,
    /// How many of them this frame has put.
    put: usize,
}

#[derive(Default)]
pub struct Store {
    /// By the key of their content.
    images: HashMap<u64, Image>,
    /// The keys of those that have placements.
    showing: Vec<u64>,
    free_ids: Vec<u32>,
    bytes: usize,
    budget: usize,
    frame: u64,
}

impl Store {
    pub fn is_showing(&self) -> bool {
        !self.showing.is_empty()
    }

    pub fn highest_id(&self) -> u32 {
        (self.images.len() + self.free_ids.len()) as u32
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn has(&self, key: u64) -> bool {
        self.images.contains_key(&key)
    }

    pub fn fit_budget_to(&mut self, window: PixelRect) {
        self.budget = ((bytes_of(window) as f64 * WINDOWS_HELD) as usize).clamp(SMALLEST_BUDGET, MOST_BYTES);
    }

    /// Spares an image from being freed in this frame.
    pub fn keep(&mut self, key: u64) {
        if let Some(image) = self.images.get_mut(&key) {
            image.frame = self.frame;
        }
    }

    /// Frees the images that have gone unused the longest, and says whether one of that `size` may be sent.
    /// One that `is_needed` now may pass the budget.
    pub fn make_room(&mut self, size: PixelRect, is_needed: bool, writer: &mut Writer) -> bool {
        let fits = |store: &Self, limit| store.bytes + bytes_of(size) <= limit && store.images.len() < MOST_IMAGES;
        while !fits(self, self.budget) && self.free_oldest(writer, |_, age| age > 0) {}
        fits(self, if is_needed { MOST_BYTES } else { self.budget })
    }

    /// Of those that `may_go` at their age in frames. False if there is none.
    fn free_oldest(&mut self, writer: &mut Writer, may_go: impl Fn(&Image, u64) -> bool) -> bool {
        let unused = self.images.iter().filter(|(_, image)| may_go(image, self.frame - image.frame));
        // A sprite takes little room and is soon wanted again.
        let oldest = unused.min_by_key(|(_, image)| (image.bytes < LARGE, image.frame, image.id)).map(|(&key, _)| key);
        let Some(image) = oldest.and_then(|key| self.images.remove(&key)) else { return false };
        self.showing.retain(|&key| Some(key) != oldest);
        writer.free(image.id);
        self.free_ids.push(image.id);
        self.bytes -= image.bytes;
        true
    }

    pub fn send(&mut self, key: u64, raster: &Raster, zoom: i32, writer: &mut Writer) {
        let Ok(png) = raster.png(zoom) else { return };
        let id = self.free_ids.pop().unwrap_or(self.images.len() as u32 + 1);
        writer.transmit(id, &png);
        let bytes = bytes_of(raster.rect().zoomed(zoom));
        self.bytes += bytes;
        self.images.insert(key, Image { id, bytes, frame: self.frame, placements: Vec::new(), put: 0 });
    }

    /// Shows an image once more in this frame. It costs nothing if the last frame did the same.
    pub fn put(&mut self, key: u64, placement: Placement, writer: &mut Writer) {
        let Some(image) = self.images.get_mut(&key) else { return };
        if image.placements.is_empty() {
            self.showing.push(key);
        }
        image.put += 1;
        match image.placements.get_mut(image.put - 1) {
            Some(shown) if *shown == placement => return,
            Some(shown) => *shown = placement,
            None => image.placements.push(placement),
        }
        writer.put(image.id, image.put, placement);
    }

    /// Takes away what this frame has not put.
    pub fn finish_frame(&mut self, writer: &mut Writer) {
        self.showing.retain(|key| {
            let Some(image) = self.images.get_mut(key) else { return false };
            (image.put..image.placements.len()).for_each(|index| writer.remove(image.id, index + 1));
            image.placements.truncate(std::mem::take(&mut image.put));
            !image.placements.is_empty()
        });
        if self.showing.is_empty() {
            // Another painter has taken over.
            while self.free_oldest(writer, |_, _| true) {}
        } else if self.frame.is_multiple_of(LARGE_IMAGE_FRAMES / 10) {
            while self.free_oldest(writer, |image, age| image.bytes >= LARGE && age > LARGE_IMAGE_FRAMES) {}
        }
        self.frame += 1;
    }
}

fn bytes_of(rect: PixelRect) -> usize {
    4 * rect.width() as usize * rect.height() as usize
}
