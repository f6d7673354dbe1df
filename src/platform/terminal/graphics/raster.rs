//! An image before it is enlarged, and the PNG that it is sent as.

use std::hash::BuildHasher;
use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use foldhash::HashMap;
use foldhash::quality::FixedState;
use png::{BitDepth, ColorType};

use super::PixelRect;

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

pub const CLEAR: Rgba = [0; 4];
/// The PNG filters that leave a line as it is, and that give its difference from the line above.
const UNFILTERED: u8 = 0;
const FROM_ABOVE: u8 = 2;
const COMPRESSION: u32 = 4;

/// Kept as runs of one colour, none of which passes the end of its row. It is never empty.
#[derive(Debug)]
pub struct Raster {
    width: i32,
    height: i32,
    runs: Vec<(u32, Rgba)>,
    key: u64,
}

impl Raster {
    /// `pixels` go row by row.
    pub fn new(width: i32, pixels: &[Rgba]) -> Self {
        let runs = pixels.chunks(width as usize).flat_map(|row| row.chunk_by(|a, b| a == b));
        let runs = Vec::from_iter(runs.map(|run| (run.len() as u32, run[0])));
        let key = FixedState::default().hash_one((width, &runs));
        Self { width, height: pixels.len() as i32 / width, runs, key }
    }

    pub fn solid(width: i32, height: i32, color: Rgba) -> Self {
        Self::new(width, &vec![color; (width * height) as usize])
    }

    /// The smallest part of the `pixels` that has all that shows of them, and where it is.
    pub fn trimmed(width: i32, pixels: &[Rgba]) -> Option<(Self, PixelRect)> {
        let rows = || pixels.chunks(width as usize);
        let drawn = (0..).zip(rows()).filter_map(|(top, row)| {
            let (first, last) = (row.iter().position(|it| *it != CLEAR)?, row.iter().rposition(|it| *it != CLEAR)?);
            Some(PixelRect { left: first as i32, top, right: last as i32 + 1, bottom: top + 1 })
        });
        let rect = drawn.reduce(PixelRect::union)?;
        let kept = rows().take(rect.bottom as usize).skip(rect.top as usize);
        let kept = Vec::from_iter(kept.map(|row| &row[rect.left as usize..rect.right as usize])).concat();
        Some((Self::new(rect.width(), &kept), rect))
    }

    /// The same for rasters that look the same.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Whether drawing it twice differs from drawing it once.
    pub(super) fn is_translucent(&self) -> bool {
        self.runs.iter().any(|(_, color)| (1..u8::MAX).contains(&color[3]))
    }

    pub fn rect(&self) -> PixelRect {
        PixelRect::new(0, 0, self.width, self.height)
    }

    /// Each run's place and colour.
    pub fn runs(&self) -> impl Iterator<Item = (PixelRect, Rgba)> {
        let (mut left, mut top) = (0, 0);
        self.runs.iter().map(move |&(length, color)| {
            let run = PixelRect::new(left, top, length as i32, 1);
            (left, top) = if run.right == self.width { (0, top + 1) } else { (run.right, top) };
            (run, color)
        })
    }

    /// Lays it, with its top left at `(x, y)`, over the `pixels` that fill `rect`, as far as it is inside `clip`.
    pub fn draw(&self, (x, y): (i32, i32), clip: PixelRect, rect: PixelRect, pixels: &mut [Rgba]) {
        for (run, color) in self.runs().filter(|(_, color)| color[3] > 0) {
            let run = run.moved(x, y).intersection(clip).intersection(rect);
            if !run.is_empty() {
                let first = (run.top - rect.top) * rect.width() + run.left - rect.left;
                pixels[first as usize..][..run.width() as usize].iter_mut().for_each(|it| *it = over(color, *it));
            }
        }
    }

    /// With each pixel made a square of `zoom`. A terminal could do that itself, but recent kitties would blur it.
    pub(super) fn png(&self, zoom: i32) -> io::Result<Vec<u8>> {
        let (mut palette, mut numbers) = (Vec::new(), HashMap::default());
        for &(_, color) in &self.runs {
            numbers.entry(color).or_insert_with(|| {
                palette.push(color);
                palette.len() as u32 - 1
            });
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, (self.width * zoom) as u32, (self.height * zoom) as u32);
        let depths = [BitDepth::One, BitDepth::Two, BitDepth::Four, BitDepth::Eight];
        let depth = depths.into_iter().find(|&depth| palette.len() <= 1 << depth as u8);
        if let Some(depth) = depth {
            encoder.set_color(ColorType::Indexed);
            encoder.set_depth(depth);
            encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|color| color[..3].iter().copied())));
            encoder.set_trns(Vec::from_iter(palette.iter().map(|color| color[3])));
        } else {
            encoder.set_color(ColorType::Rgba);
        }
        let mut writer = encoder.write_header()?;

        // All but the first line of a row of squares are like the line above, which is known without comparing them.
        let mut stream = ZlibEncoder::new(Vec::new(), Compression::new(COMPRESSION));
        let (mut samples, mut lines) = (Vec::new(), Vec::new());
        for (run, color) in self.runs() {
            let count = (run.width() * zoom) as usize;
            match depth {
                Some(_) => samples.resize(samples.len() + count, numbers[&color] as u8),
                None => samples.extend(std::iter::repeat_n(color, count).flatten()),
            }
            if run.right == self.width {
                lines.push(UNFILTERED);
                pack(&samples, depth.unwrap_or(BitDepth::Eight) as usize, &mut lines);
                let length = lines.len();
                lines.resize(length * zoom as usize, 0);
                lines.iter_mut().step_by(length).skip(1).for_each(|filter| *filter = FROM_ABOVE);
                stream.write_all(&lines)?;
                samples.clear();
                lines.clear();
            }
        }
        writer.write_chunk(png::chunk::IDAT, &stream.finish()?)?;
        writer.finish()?;
        Ok(bytes)
    }
}

/// Adds the `samples` to `line` in that many `bits` each, the first in the highest.
fn pack(samples: &[u8], bits: usize, line: &mut Vec<u8>) {
    let byte = |samples: &[u8]| (1..).zip(samples).fold(0, |byte, (place, sample)| byte | sample << (8 - bits * place));
    line.extend(samples.chunks(8 / bits).map(byte));
}

fn over(top: Rgba, under: Rgba) -> Rgba {
    if top[3] == u8::MAX || under[3] == 0 {
        return top;
    }
    let (own, through) = (u32::from(top[3]) * 255, u32::from(under[3]) * u32::from(255 - top[3]));
    let channel =
        |index: usize| ((u32::from(top[index]) * own + u32::from(under[index]) * through) / (own + through)) as u8;
    [channel(0), channel(1), channel(2), ((own + through) / 255) as u8]
}
