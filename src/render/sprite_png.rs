//! A PNG that is cut into a sprite's frames.

use std::collections::HashMap;
use std::io::Cursor;

use super::sprite::{Dots, Ink, SpriteFrame};
use super::sprite_heading::TILE_PIXELS;
use super::viewport::Dot;
use crate::sim::Rgb;

/// In pixels.
pub const LONGEST_SIDE: u32 = 4096;
/// The widest margin or spacing that is found without being stated, in pixels.
const WIDEST_GUESS: i32 = 4;

/// How a sheet is cut up, in pixels.
#[derive(Clone, Copy)]
pub struct Cutting {
    frame: Dot,
    /// The side of a tile, if that is stated.
    tile: Option<i32>,
    /// `None` if neither is stated.
    gaps: Option<Gaps>,
}

#[derive(Clone, Copy, Default)]
struct Gaps {
    /// Around all the frames.
    margin: i32,
    /// Between one frame and the next.
    spacing: i32,
}

/// Parts what follows `sheet` into a file's name, which may have spaces or quotes, and the rest.
pub fn split_sheet_line(line: &str) -> (&str, &str) {
    let end = match line.to_ascii_lowercase().rfind(".png") {
        Some(extension) => extension + ".png".len(),
        None => line.find(char::is_whitespace).unwrap_or(line.len()),
    };
    let quotes = ['"', '\''];
    (line[..end].trim_start_matches(quotes), line[end..].trim_start_matches(quotes))
}

/// How many pixels a PNG's header says that it has, or 0 if it is no PNG.
pub fn png_pixels(bytes: &[u8]) -> usize {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.read_header_info().map_or(0, |info| (info.width as usize).saturating_mul(info.height as usize))
}

impl Cutting {
    /// From a frame's size such as `16x32`, and then any of `tile 16`, `spacing 1` and `margin 2`.
    pub fn read(text: &str) -> Result<Self, &'static str> {
        let text = text.to_lowercase();
        let words = Vec::from_iter(text.split_whitespace());
        let (size, options) =
            words.split_first().ok_or("expected the size of a frame, as in `sheet moth.png 16x16`")?;
        let pixels = |word: &str, least: u16| word.parse::<u16>().ok().filter(|&pixels| pixels >= least).map(i32::from);
        let frame =
            size.split_once('x').and_then(|(width, height)| Some(Dot::new(pixels(width, 1)?, pixels(height, 1)?)));
        let mut cutting = Self { frame: frame.ok_or("a frame's size is written as `16x16`")?, tile: None, gaps: None };
        for option in options.chunks(2) {
            let gap = |word| pixels(word, 0).ok_or("`spacing` and `margin` take a number of pixels");
            match *option {
                ["tile", side] => cutting.tile = Some(pixels(side, 2).ok_or("a tile has at least 2 pixels")?),
                ["spacing", width] => cutting.gaps.get_or_insert_default().spacing = gap(width)?,
                ["margin", width] => cutting.gaps.get_or_insert_default().margin = gap(width)?,
                _ => return Err("after a frame's size come only such words as `tile 16`, `spacing 1` and `margin 2`"),
            }
        }
        Ok(cutting)
    }

    /// A strip of squares, or else one frame.
    fn guess(picture: Dot) -> Self {
        let width = if picture.x % picture.y == 0 { picture.y } else { picture.x };
        Self { frame: Dot::new(width, picture.y), tile: None, gaps: None }
    }
}

pub struct PngSheet {
    size: Dot,
    /// Row by row. `None` is transparent.
    pixels: Vec<Option<Rgb>>,
    // In the picture's pixels.
    frame: Dot,
    tile: i32,
    gaps: Gaps,
}

impl PngSheet {
    /// A frame is `tiles_wide` unless the cutting gives the size of a tile.
    pub fn read(bytes: &[u8], cutting: Option<Cutting>, tiles_wide: i32) -> Result<Self, String> {
        let broken = |error| format!("it cannot be read as a PNG: {error}");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(broken)?;
        let (width, height) = reader.info().size();
        if width.max(height) > LONGEST_SIDE {
            return Err(format!("it is {width} by {height} pixels; the limit is {LONGEST_SIDE} each way"));
        }
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let picture = reader.next_frame(&mut samples).map_err(broken)?;
        let size = Dot::new(picture.width as i32, picture.height as i32);
        let pixels = samples[..picture.buffer_size()].chunks(picture.color_type.samples()).map(|pixel| match *pixel {
            [_, 0..128] | [_, _, _, 0..128] => None,
            [red, green, blue, ..] => Some(Rgb(red, green, blue)),
            _ => Some(Rgb(pixel[0], pixel[0], pixel[0])),
        });

        let Cutting { frame, tile, gaps } = cutting.unwrap_or_else(|| Cutting::guess(size));
        let tile = tile.unwrap_or(frame.x / tiles_wide).max((*TILE_PIXELS.start()).into());
        let mut sheet = Self { size, pixels: pixels.collect(), frame, tile, gaps: Gaps::default() };
        let misfit = format!("it is {width} by {height} pixels, which frames of {} by {} do not", frame.x, frame.y);
        let unclear = || format!("{misfit} fill; if there are gaps, end this line as in `spacing 1 margin 2`");
        sheet.gaps = gaps.or_else(|| sheet.find_gaps()).ok_or_else(unclear)?;
        if sheet.count() == 0 { Err(format!("{misfit} fit into")) } else { Ok(sheet) }
    }

    /// The narrowest with which frames fill the picture, and which have nothing drawn in them.
    fn find_gaps(&self) -> Option<Gaps> {
        let all = (0..=WIDEST_GUESS).flat_map(|margin| (0..=WIDEST_GUESS).map(move |spacing| Gaps { margin, spacing }));
        all.into_iter().find(|&Gaps { margin, spacing }| {
            let fills = |side: i32, frame: i32| (side - 2 * margin + spacing) % (frame + spacing) == 0;
            let is_gap = |along: i32, frame: i32, side: i32| {
                !(margin..side - margin).contains(&along) || (along - margin) % (frame + spacing) >= frame
            };
            let (size, frame) = (self.size, self.frame);
            let columns =
                (0..size.x).filter(|&x| is_gap(x, frame.x, size.x)).flat_map(|x| (0..size.y).map(move |y| (x, y)));
            let rows =
                (0..size.y).filter(|&y| is_gap(y, frame.y, size.y)).flat_map(|y| (0..size.x).map(move |x| (x, y)));
            let mut colors = columns.chain(rows).map(|(x, y)| self.pixel(x, y));
            fills(size.x, frame.x)
                && fills(size.y, frame.y)
                && colors.next().is_none_or(|first| colors.all(|it| it == first))
        })
    }

    fn pixel(&self, x: i32, y: i32) -> Option<Rgb> {
        self.pixels[(y * self.size.x + x) as usize]
    }

    /// How many pixels it has.
    pub fn area(&self) -> usize {
        self.pixels.len()
    }

    /// Of a tile in its frames. A picture that is finer than any drawing needs to be is reduced as it is cut.
    pub fn tile_pixels(&self) -> u8 {
        self.tile.min((*TILE_PIXELS.end()).into()) as u8
    }

    pub fn frame_size(&self) -> Dot {
        let reduced = |side: i32| (side * i32::from(self.tile_pixels()) / self.tile).max(1);
        Dot::new(reduced(self.frame.x), reduced(self.frame.y))
    }

    /// Its columns and rows of whole frames.
    fn grid(&self) -> Dot {
        let Gaps { margin, spacing } = self.gaps;
        let frames = |side: i32, frame: i32| (side - margin + spacing).max(0) / (frame + spacing);
        Dot::new(frames(self.size.x, self.frame.x), frames(self.size.y, self.frame.y))
    }

    pub fn count(&self) -> usize {
        (self.grid().x * self.grid().y) as usize
    }

    /// Frames are counted from 0, along each row in turn.
    pub fn frame(&self, index: usize) -> Option<SpriteFrame> {
        let (index, size) = ((index < self.count()).then_some(index as i32)?, self.frame_size());
        let Gaps { margin, spacing } = self.gaps;
        let left = margin + index % self.grid().x * (self.frame.x + spacing);
        let top = margin + index / self.grid().x * (self.frame.y + spacing);
        let middle = |dot: i32, dots: i32, pixels: i32| (2 * dot + 1) * pixels / (2 * dots);
        let mut inks = HashMap::new();
        let mut ink = |color: Rgb| *inks.entry(color).or_insert_with(|| Ink::Fixed(color.into()));
        let dots = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))).map(|(x, y)| {
            self.pixel(left + middle(x, size.x, self.frame.x), top + middle(y, size.y, self.frame.y)).map(&mut ink)
        });
        Some(SpriteFrame::new(size, Dots::Pixels(dots.collect())))
    }
}
