//! Pictures in memory: read from a PNG, laid over one another, and written back.

use std::io::Cursor;

use anyhow::{Context, Result};

use crate::sim::Rgb;

pub type Rgba = [u8; 4];

pub const CLEAR: Rgba = [0; 4];
pub const WHITE: Rgba = [255; 4];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// Row by row.
    pub pixels: Vec<Rgba>,
}

impl Bitmap {
    pub fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> Rgba) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
    }

    /// Clear outside the picture.
    pub fn get(&self, x: u32, y: u32) -> Rgba {
        if x < self.width && y < self.height { self.pixels[(y * self.width + x) as usize] } else { CLEAR }
    }

    /// The width and height that a PNG's header gives.
    pub fn size_of_png(png: &[u8]) -> Option<(u32, u32)> {
        png::Decoder::new(Cursor::new(png)).read_header_info().ok().map(png::Info::size)
    }

    /// Pixels of the colour `key` become clear.
    pub fn from_png(png: &[u8], key: Option<Rgb>) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let mut samples = vec![0; reader.output_buffer_size().context("it is too large")?];
        let frame = reader.next_frame(&mut samples)?;
        let pixels = samples[..frame.buffer_size()].chunks(frame.color_type.samples()).map(|pixel| match *pixel {
            [red, green, blue, ..] if key == Some(Rgb(red, green, blue)) => CLEAR,
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, 255],
            _ => [pixel[0], pixel[0], pixel[0], pixel.get(1).copied().unwrap_or(255)],
        });
        Ok(Self { width: frame.width, height: frame.height, pixels: pixels.collect() })
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(png)
    }
}

/// The mean of some pixels, each by its weight. Their colours also count by how opaque they are.
pub fn mix(pixels: impl IntoIterator<Item = (Rgba, u32)>, whole: u32) -> Rgba {
    let (mut sums, mut cover) = ([0; 3], 0);
    for (pixel, weight) in pixels {
        let share = u32::from(pixel[3]) * weight;
        sums = std::array::from_fn(|index| sums[index] + u32::from(pixel[index]) * share);
        cover += share;
    }
    let [red, green, blue] = sums.map(|sum| (sum + cover / 2).checked_div(cover).unwrap_or(0) as u8);
    [red, green, blue, (cover / whole) as u8]
}

pub fn over(top: Rgba, bottom: Rgba) -> Rgba {
    mix([(top, 255), (bottom, 255 - u32::from(top[3]))], 255)
}

pub fn tinted(pixel: Rgba, tint: Rgba) -> Rgba {
    std::array::from_fn(|index| (u16::from(pixel[index]) * u16::from(tint[index]) / 255) as u8)
}

/// White, as opaque as `opacity` from 0 to 1 says.
pub fn faded(opacity: f64) -> Rgba {
    [255, 255, 255, (opacity * 255.0).round() as u8]
}

/// From `rrggbb` or `aarrggbb`, with or without a `#`.
pub fn read_color(text: &str) -> Option<Rgba> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}

/// Frames that each last equally long.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Animation<Frame = Bitmap> {
    /// Never empty.
    pub frames: Vec<Frame>,
    /// In ticks. Never 0.
    pub interval: u32,
}

impl<Frame> Animation<Frame> {
    const MOST_FRAMES: u32 = 32;

    pub fn still(frame: Frame) -> Self {
        Self { frames: vec![frame], interval: 1 }
    }

    /// Takes a frame every `interval` ticks of a `period`, or less often if they would be too many.
    pub fn sampled(period: u32, interval: u32, frame_at: impl FnMut(u32) -> Frame) -> Self {
        let interval = interval.min(period).max(period.div_ceil(Self::MOST_FRAMES));
        Self { frames: (0..period).step_by(interval as usize).map(frame_at).collect(), interval }
    }

    fn at(&self, tick: u32) -> &Frame {
        &self.frames[(tick / self.interval) as usize % self.frames.len()]
    }

    fn period(&self) -> u32 {
        self.frames.len() as u32 * self.interval
    }
}

impl Animation {
    pub fn pixels(&self) -> impl Iterator<Item = Rgba> {
        self.frames.iter().flat_map(|frame| frame.pixels.iter().copied())
    }

    pub fn area(&self) -> usize {
        self.frames.len() * self.frames[0].pixels.len()
    }

    /// Pixel by pixel, with another of the same size. If both move, it lasts as long as the longer.
    pub fn merged(&self, other: &Self, merge: impl Fn(Rgba, Rgba) -> Rgba) -> Self {
        let moving = [self, other].into_iter().filter(|it| it.frames.len() > 1);
        let interval = moving.map(|it| it.interval).min().unwrap_or(1);
        Self::sampled(self.period().max(other.period()), interval, |tick| {
            let (own, other) = (self.at(tick), other.at(tick));
            Bitmap { pixels: own.pixels.iter().zip(&other.pixels).map(|(&a, &b)| merge(a, b)).collect(), ..*own }
        })
    }

    /// As a sprite can show it, with each pixel opaque or clear.
    pub fn hardened(mut self) -> Self {
        for pixel in self.frames.iter_mut().flat_map(|frame| &mut frame.pixels) {
            *pixel = if pixel[3] < 128 { CLEAR } else { [pixel[0], pixel[1], pixel[2], 255] };
        }
        if self.frames.iter().all(|frame| *frame == self.frames[0]) { Self::still(self.frames.remove(0)) } else { self }
    }
}
