//! Bakes what stands still into a few images, so that a scrolling level is not moved tile by tile.
//!
//! A chunk is a box of one layer. Its animated stamps go in parts of their own, so that a spinning coin does not send the
//! ground again.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::raster::CLEAR;
use super::{Drawing, PixelRect, Raster, Stamp, mix};

pub const MOST_PARTS: usize = 50;
/// An animated stamp joins a part that it makes no more than so many tiles larger. Beyond that, sending the gap in every frame
/// of the animation costs more than moving a second image.
const WIDEST_GAP: i32 = 10;
/// Beyond this many, the chunks that the last frame did not use are forgotten.
const MOST_KNOWN: usize = 1024;

#[derive(Clone, Copy)]
pub struct Chunk {
    layer: usize,
    rect: PixelRect,
}

/// Stamps that are baked into one image, in the order of drawing.
struct Part {
    cycle: u32,
    /// Around them all.
    rect: PixelRect,
    stamps: Vec<Stamp>,
}

impl Chunk {
    /// Each stamp joins the lowest part of its cycle in which it still covers all that it should.
    fn parts(self, drawing: &Drawing) -> Vec<Part> {
        let overlaps = |a: PixelRect, b| !a.intersection(b).is_empty();
        let mut parts = vec![Part { cycle: 0, rect: self.rect, stamps: Vec::new() }];
        for &stamp in drawing.layers[self.layer].stamps.iter().filter(|stamp| overlaps(stamp.place, self.rect)) {
            let Stamp { place, cycle, .. } = stamp;
            let is_covered = |part: &Part| {
                overlaps(part.rect, place) && part.stamps.iter().any(|other| overlaps(other.place, place))
            };
            let gap = |part: &Part| part.rect.union(place).area() - part.rect.area() - place.area();
            let fits =
                |part: &Part| part.cycle == cycle && (cycle == 0 || gap(part) <= WIDEST_GAP * drawing.tile.pow(2));
            let lowest = parts[1..].iter().rposition(is_covered).map_or(0, |index| index + 1);
            let index = (lowest..parts.len()).find(|&index| fits(&parts[index]));
            match parts.get_mut(index.unwrap_or(MOST_PARTS - 1)) {
                Some(part) => {
                    part.rect = part.rect.union(place);
                    part.stamps.push(stamp);
                }
                None => parts.push(Part { cycle, rect: place, stamps: vec![stamp] }),
            }
        }
        parts
    }

    /// The part's image, and its place in the chunk. `None` if nothing of it shows.
    fn image(self, drawing: &Drawing, part: &Part) -> Option<(Raster, PixelRect)> {
        let rect = part.stamps.iter().map(|stamp| stamp.place).reduce(PixelRect::union)?.intersection(self.rect);
        let mut pixels = vec![CLEAR; (rect.width() * rect.height()) as usize];
        for Stamp { raster, place, .. } in &part.stamps {
            drawing.rasters[*raster].draw((place.left, place.top), rect, rect, &mut pixels);
        }
        let (raster, place) = Raster::trimmed(rect.width(), &pixels)?;
        Some((raster, place.moved(rect.left - self.rect.left, rect.top - self.rect.top)))
    }

    /// The image of a part that [`Chunks::visit`] has named.
    pub fn bake(self, drawing: &Drawing, part: usize) -> Raster {
        let image = self.parts(drawing).get(part).and_then(|part| self.image(drawing, part));
        image.map_or_else(|| Raster::solid(1, 1, CLEAR), |(raster, _)| raster)
    }
}

struct Known {
    /// Each part's number, the key of its image, and its place in the chunk.
    parts: Vec<(usize, u64, PixelRect)>,
    frame: u64,
}

/// The parts of the chunks lately seen, by a hash of their stamps. It keeps no pixels, so a player costs a server little memory.
#[derive(Default)]
pub struct Chunks {
    known: HashMap<u64, Known>,
    frame: u64,
}

impl Chunks {
    /// Calls `found` with each chunk of a layer, and the number, key and place in the level of each of its parts.
    pub fn visit(&mut self, drawing: &Drawing, layer: usize, mut found: impl FnMut(Chunk, usize, u64, PixelRect)) {
        let (reach, (width, height)) = (drawing.reach, drawing.chunk());
        let columns = reach.width() / width;
        for (index, hash) in (0..).zip(hashes(drawing, layer)).filter(|&(_, hash)| hash != 0) {
            let rect = PixelRect::new(
                reach.left + index % columns * width,
                reach.top + index / columns * height,
                width,
                height,
            );
            let chunk = Chunk { layer, rect };
            let known = self.known.entry(mix(hash, width as u64)).or_insert_with(|| {
                let describe = |(number, part): (usize, Part)| {
                    chunk.image(drawing, &part).map(|(raster, place)| (number, raster.key(), place))
                };
                Known { parts: chunk.parts(drawing).into_iter().enumerate().filter_map(describe).collect(), frame: 0 }
            });
            known.frame = self.frame;
            for &(number, key, place) in &known.parts {
                found(chunk, number, key, place.moved(rect.left, rect.top));
            }
        }
    }

    pub fn finish_frame(&mut self) {
        if self.known.len() > MOST_KNOWN {
            self.known.retain(|_, known| known.frame == self.frame);
        }
        self.frame += 1;
    }
}

/// For each chunk, row by row, a hash of its stamps and their places in it, or 0 if it has none.
fn hashes(drawing: &Drawing, layer: usize) -> SmallVec<[u64; 64]> {
    let (reach, (width, height), stamps) = (drawing.reach, drawing.chunk(), &drawing.layers[layer].stamps);
    let columns = reach.width() / width;
    let count = if stamps.is_empty() { 0 } else { columns * (reach.height() / height) };
    let mut hashes = SmallVec::from_elem(0, count as usize);
    for stamp in stamps {
        let place = stamp.place.moved(-reach.left, -reach.top);
        let inside = stamp.place.intersection(reach).moved(-reach.left, -reach.top);
        let key = drawing.rasters[stamp.raster].key() ^ u64::from(stamp.cycle);
        for row in inside.top / height..(inside.bottom - 1) / height + 1 {
            for column in inside.left / width..(inside.right - 1) / width + 1 {
                let (x, y) = ((place.left - column * width) as u32, (place.top - row * height) as u32);
                let hash = &mut hashes[(row * columns + column) as usize];
                *hash = mix(*hash ^ key, u64::from(x) << 32 | u64::from(y));
            }
        }
    }
    hashes
}
