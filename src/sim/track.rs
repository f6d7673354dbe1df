//! A path of straight parts, which something follows there and back, or round and round.

use super::{Rect, Vec2};

/// Landmarks only guide a search, so past this many the places along tracks are left out rather than fill the memory.
pub(super) const MOST_LANDMARKS: usize = 250_000;

/// Its points are offsets from where it begins.
#[derive(Default)]
pub(super) struct Track {
    segments: Vec<Segment>,
    /// Of all the segments together.
    length: f64,
    loops: bool,
    /// The pause at each end of one that does not loop, as the distance that would have been covered meanwhile.
    wait: f64,
}

struct Segment {
    from: Vec2,
    to: Vec2,
    length: f64,
}

impl Segment {
    fn at(&self, share: f64) -> Vec2 {
        self.from + (self.to - self.from) * share
    }
}

impl Track {
    pub fn new(stops: &[Vec2], loops: bool, wait: f64) -> Self {
        let starts = std::iter::once(Vec2::ZERO).chain(stops.iter().copied());
        let ends = stops.iter().copied().chain(loops.then_some(Vec2::ZERO));
        let segments: Vec<Segment> =
            starts.zip(ends).map(|(from, to)| Segment { from, to, length: (to - from).length() }).collect();
        Self { length: segments.iter().map(|segment| segment.length).sum(), segments, loops, wait }
    }

    pub fn length(&self) -> f64 {
        self.length
    }

    /// The distance after which it is back where it began.
    pub fn round(&self) -> f64 {
        if self.loops { self.length } else { 2.0 * (self.length + self.wait) }
    }

    /// The point that is reached after so great a `distance`.
    pub fn offset(&self, distance: f64) -> Vec2 {
        if self.length == 0.0 {
            return Vec2::ZERO;
        }
        let (round, gone) = (self.round(), distance % self.round());
        let mut left = if self.loops { gone } else { (gone - self.wait).min(round - gone).clamp(0.0, self.length) };
        for segment in &self.segments {
            if left < segment.length {
                return segment.at(left / segment.length);
            }
            left -= segment.length;
        }
        self.segments.last().map_or(Vec2::ZERO, |segment| segment.to)
    }

    /// All that a box passes over, if it begins at `home`.
    pub fn bounds(&self, home: Rect) -> Rect {
        self.segments.iter().fold(home, |all, segment| all.union(home.moved(segment.to)))
    }

    /// Points all along it, at most a tile apart.
    pub fn stations(&self) -> impl Iterator<Item = Vec2> {
        self.segments.iter().flat_map(|segment| {
            let steps = segment.length as u32 + 1;
            (0..=steps).map(move |step| segment.at(f64::from(step) / f64::from(steps)))
        })
    }
}
