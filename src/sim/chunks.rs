//! Finds the boxes near a place, in time that does not grow with the level.

use super::{GridSize, Rect, TileSpan};

const CHUNK: i32 = 16;

/// A box that covers more chunks than this is looked at by every query, so that it is not listed thousands of times.
const MOST_CHUNKS: usize = 128;

pub(super) struct Chunks<T> {
    /// Counted in chunks.
    size: GridSize,
    chunks: Vec<Vec<(Rect, T)>>,
    huge: Vec<(Rect, T)>,
}

impl<T: Copy> Chunks<T> {
    pub fn new(level: GridSize, boxes: impl Iterator<Item = (Rect, T)>) -> Self {
        let size = GridSize { width: level.width / CHUNK + 1, height: level.height / CHUNK + 1 };
        let mut this = Self { size, chunks: vec![Vec::new(); (size.width * size.height) as usize], huge: Vec::new() };
        for entry in boxes {
            if Self::covering(size, entry.0).nth(MOST_CHUNKS).is_some() {
                this.huge.push(entry);
            } else {
                Self::covering(size, entry.0).for_each(|chunk| this.chunks[chunk].push(entry));
            }
        }
        this
    }

    /// The boxes that overlap `area`. One that lies in several chunks may come more than once.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = (Rect, T)> {
        let listed = Self::covering(self.size, area).flat_map(|chunk| &self.chunks[chunk]);
        listed.chain(&self.huge).copied().filter(move |(rect, _)| rect.overlaps(area))
    }

    /// The chunks at the level's edge also stand for everything beyond it.
    fn covering(size: GridSize, area: Rect) -> impl Iterator<Item = usize> {
        let tiles = area.tiles();
        let column = |x: i32| (x / CHUNK).clamp(0, size.width - 1);
        let row = |y: i32| (y / CHUNK).clamp(0, size.height - 1);
        let span = TileSpan {
            left: column(tiles.left),
            top: row(tiles.top),
            right: column(tiles.right),
            bottom: row(tiles.bottom),
        };
        span.iter().map(move |chunk| (chunk.y * size.width + chunk.x) as usize)
    }
}
