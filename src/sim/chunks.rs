//! Finds the boxes near a place, in time that does not grow with the level.

use super::{GridSize, Rect, TileSpan};

const CHUNK: i32 = 16;

/// A box that covers more chunks than this is looked at by every query, so that it is not listed thousands of times.
const MOST_CHUNKS: usize = 128;

pub(super) struct Chunks<T> {
    /// Counted in chunks.
    size: GridSize,
    boxes: Vec<(Rect, T)>,
    /// Indices into the boxes, which take a tenth of the room that copies would.
    chunks: Vec<Vec<u32>>,
    huge: Vec<u32>,
}

impl<T: Copy> Chunks<T> {
    pub fn new(level: GridSize, boxes: impl Iterator<Item = (Rect, T)>) -> Self {
        let (size, boxes) = (in_chunks(level), Vec::from_iter(boxes));
        let (mut chunks, mut huge) = (vec![Vec::new(); (size.width * size.height) as usize], Vec::new());
        for (&(rect, _), index) in boxes.iter().zip(0..) {
            if is_huge(level, rect) {
                huge.push(index);
            } else {
                covering(size, rect).for_each(|chunk| chunks[chunk].push(index));
            }
        }
        Self { size, boxes, chunks, huge }
    }

    /// The boxes that overlap `area`. One that lies in several chunks may come more than once.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = (Rect, T)> {
        let listed = covering(self.size, area).flat_map(|chunk| &self.chunks[chunk]);
        listed.chain(&self.huge).map(|&index| self.boxes[index as usize]).filter(move |(rect, _)| rect.overlaps(area))
    }
}

pub(super) fn is_huge(level: GridSize, area: Rect) -> bool {
    covering(in_chunks(level), area).nth(MOST_CHUNKS).is_some()
}

fn in_chunks(level: GridSize) -> GridSize {
    GridSize { width: level.width / CHUNK + 1, height: level.height / CHUNK + 1 }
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
