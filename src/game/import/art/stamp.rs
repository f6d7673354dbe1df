//! What a map draws: parts of pictures, each at some place and size, and turned some way.

use std::rc::Rc;

use super::bitmap::{Animation, Bitmap, CLEAR, Rgba, mix, tinted};
use crate::sim::{Rect, TICKS_PER_SECOND, TilePos, Vec2};

/// A pixel is the mean of at most this many of a finer picture's, each way.
const MOST_SAMPLES: f64 = 4.0;
/// In milliseconds.
const LONGEST_FRAME: f64 = 60_000.0;
const MOST_FRAMES_READ: usize = 1000;

/// A part of a picture.
#[derive(Clone)]
pub struct Cutout {
    pub picture: Rc<Bitmap>,
    /// In pixels.
    pub area: Rect,
}

/// What a tile looks like.
pub type TileArt = Animation<Cutout>;

#[derive(Clone)]
pub struct Stamp {
    pub art: Rc<TileArt>,
    /// Where the top left corner of its art is, in tiles.
    pub origin: Vec2,
    /// From there to the art's top right corner, and to its bottom left.
    pub across: Vec2,
    pub down: Vec2,
    /// Multiplies each pixel.
    pub tint: Rgba,
    /// Whether it goes on without end, across and down.
    pub repeats: [bool; 2],
    pub owner: Owner,
}

/// What of its layer a stamp is the look of.
#[derive(Clone, Copy)]
pub enum Owner {
    Layer,
    Cell(TilePos),
    /// By its index.
    Object(usize),
}

/// They are made in this order.
#[derive(Clone, Copy, Default)]
pub struct Flips {
    pub diagonal: bool,
    pub across: bool,
    pub down: bool,
}

impl Cutout {
    pub fn whole(picture: Rc<Bitmap>) -> Self {
        Self { area: Rect::new(0.0, 0.0, picture.width.into(), picture.height.into()), picture }
    }

    /// `share` says where in it, from 0 to 1 each way.
    fn at(&self, share: Vec2) -> Rgba {
        let (x, y) = (self.area.x + share.x * self.area.w, self.area.y + share.y * self.area.h);
        let is_inside = [share.x, share.y].iter().all(|it| (0.0..1.0).contains(it)) && x >= 0.0 && y >= 0.0;
        if is_inside { self.picture.get(x as u32, y as u32) } else { CLEAR }
    }
}

impl TileArt {
    /// From frames that each have their own time, in milliseconds. `None` if there are none.
    pub fn timed(frames: impl Iterator<Item = (Cutout, f64)>) -> Option<Self> {
        let ticks =
            |time: f64| (time.min(LONGEST_FRAME) * f64::from(TICKS_PER_SECOND) / 1000.0).round().max(1.0) as u32;
        let (mut ends, mut period, mut interval) = (Vec::new(), 0, 0);
        for (frame, time) in frames.take(MOST_FRAMES_READ) {
            (period, interval) = (period + ticks(time), common_divisor(interval, ticks(time)));
            ends.push((period, frame));
        }
        let frame_at = |tick| ends[ends.partition_point(|&(end, _)| end <= tick)].1.clone();
        (!ends.is_empty()).then(|| Self::sampled(period, interval, frame_at))
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.frames[0].area.w, self.frames[0].area.h)
    }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl Stamp {
    /// One that fills `area`.
    pub fn new(art: Rc<TileArt>, area: Rect, flips: Flips, tint: Rgba, owner: Owner) -> Self {
        let stamp = Self {
            art,
            origin: Vec2::ZERO,
            across: Vec2::new(1.0, 0.0),
            down: Vec2::new(0.0, 1.0),
            tint,
            repeats: [false; 2],
            owner,
        };
        stamp.mapped(|point| {
            let (x, y) = if flips.diagonal { (point.y, point.x) } else { (point.x, point.y) };
            let (x, y) = (if flips.across { 1.0 - x } else { x }, if flips.down { 1.0 - y } else { y });
            Vec2::new(area.x + x * area.w, area.y + y * area.h)
        })
    }

    /// With its corners where `map` puts them.
    pub fn mapped(self, map: impl Fn(Vec2) -> Vec2) -> Self {
        let origin = map(self.origin);
        let [across, down] = [self.across, self.down].map(|side| map(self.origin + side) - origin);
        Self { origin, across, down, ..self }
    }

    /// The box around one copy of it.
    pub fn bounds(&self) -> Rect {
        let reach = |origin: f64, a: f64, b: f64| (origin + a.min(0.0) + b.min(0.0), a.abs() + b.abs());
        let (x, width) = reach(self.origin.x, self.across.x, self.down.x);
        let (y, height) = reach(self.origin.y, self.across.y, self.down.y);
        Rect::new(x, y, width, height)
    }

    /// Where it begins, seen from `corner`. One that repeats gives the same from each of its copies.
    pub fn offset_from(&self, corner: Vec2) -> Vec2 {
        let offset = self.origin - corner;
        let wrapped = |along: f64, side: f64, repeats: bool| if repeats { along.rem_euclid(side) } else { along };
        Vec2::new(wrapped(offset.x, self.across.x, self.repeats[0]), wrapped(offset.y, self.down.y, self.repeats[1]))
    }

    /// What it draws in so many `tiles` from `corner`, at `side` pixels to a tile.
    pub fn cut(&self, corner: Vec2, tiles: (u32, u32), side: u32) -> Animation {
        let Self { across, down, .. } = *self;
        let (offset, area, size) = (self.offset_from(corner), across.x * down.y - across.y * down.x, self.art.size());
        let fineness = (size.x / across.length()).max(size.y / down.length()) / f64::from(side);
        let samples = ((fineness - 0.01).ceil().min(MOST_SAMPLES) as u32).max(1);
        let share_at = |x: u32, y: u32| {
            let point = Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5) * f64::from(side * samples).recip() - offset;
            let wrapped = |share: f64, repeats: bool| if repeats { share.rem_euclid(1.0) } else { share };
            Vec2::new(
                wrapped((point.x * down.y - point.y * down.x) / area, self.repeats[0]),
                wrapped((point.y * across.x - point.x * across.y) / area, self.repeats[1]),
            )
        };
        let draw = |cutout: &Cutout| {
            Bitmap::from_fn(tiles.0 * side, tiles.1 * side, |x, y| {
                let sample = |index| cutout.at(share_at(x * samples + index % samples, y * samples + index / samples));
                tinted(mix((0..samples * samples).map(|index| (sample(index), 1)), samples * samples), self.tint)
            })
        };
        Animation { frames: self.art.frames.iter().map(draw).collect(), interval: self.art.interval }
    }
}
