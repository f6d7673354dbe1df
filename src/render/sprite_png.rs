//! A PNG that is cut into a sprite's frames.

use std::collections::HashMap;
use std::io::Cursor;

use super::sprite::{Dots, Ink, SpriteFrame};
use super::sprite_heading::TILE_PIXELS;
use super::viewport::Dot;
use crate::sim::Rgb;

/// In pixels.
const LONGEST_SIDE: u32 = 1024;

/// The size of each frame and of a tile, in pixels.
#[derive(Clone, Copy)]
pub struct Cutting {
    frame: Dot,
    tile: u8,
}

impl Cutting {
    /// From `16x32`, whose tile is as wide as a frame, or `32x32 tile 16`.
    pub fn read(words: &[&str]) -> Result<Self, &'static str> {
        let (size, tile) = match *words {
            [size] => (size, size.split(['x', 'X']).next().unwrap_or_default()),
            [size, "tile", tile] => (size, tile),
            _ => return Err("expected the size of a frame, as in `sheet moth.png 16x16` or `32x32 tile 16`"),
        };
        let side = |pixels: &str| pixels.parse::<u16>().ok().filter(|&pixels| pixels > 0).map(i32::from);
        let frame = size.split_once(['x', 'X']).and_then(|(width, height)| Some(Dot::new(side(width)?, side(height)?)));
        let tile = tile.parse().ok().filter(|tile| TILE_PIXELS.contains(tile));
        Ok(Self {
            frame: frame.ok_or("a frame's size is written as `16x16`")?,
            tile: tile.ok_or("a tile has from 2 to 64 pixels; say how many, as in `96x96 tile 32`")?,
        })
    }

    /// A strip of squares, or else one frame. Either is a tile wide.
    fn guess(picture: Dot) -> Result<Self, String> {
        let width = if picture.x % picture.y == 0 { picture.y } else { picture.x };
        let tile = u8::try_from(width).ok().filter(|tile| TILE_PIXELS.contains(tile));
        let unclear = "a .txt of the same name must say how to cut it up, with a line such as `sheet moth.png 16x16`";
        Ok(Self { frame: Dot::new(width, picture.y), tile: tile.ok_or(unclear)? })
    }
}

pub struct PngSheet {
    size: Dot,
    /// Row by row. `None` is transparent.
    pixels: Vec<Option<Rgb>>,
    cutting: Cutting,
}

impl PngSheet {
    pub fn read(bytes: &[u8], cutting: Option<Cutting>) -> Result<Self, String> {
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

        let cutting = cutting.map_or_else(|| Cutting::guess(size), Ok)?;
        let Dot { x, y } = cutting.frame;
        if size.x % x != 0 || size.y % y != 0 {
            return Err(format!("it is {width} by {height} pixels, which frames of {x} by {y} do not fill"));
        }
        Ok(Self { size, pixels: pixels.collect(), cutting })
    }

    pub fn tile_pixels(&self) -> u8 {
        self.cutting.tile
    }

    pub fn frame_size(&self) -> Dot {
        self.cutting.frame
    }

    pub fn count(&self) -> usize {
        (self.size.x / self.cutting.frame.x * (self.size.y / self.cutting.frame.y)) as usize
    }

    /// Frames are counted as words are read, from 0.
    pub fn frame(&self, index: usize) -> Option<SpriteFrame> {
        let (index, size) = ((index < self.count()).then_some(index as i32)?, self.cutting.frame);
        let columns = self.size.x / size.x;
        let (left, top) = (index % columns * size.x, index / columns * size.y);
        let row = |y: i32| &self.pixels[(y * self.size.x + left) as usize..][..size.x as usize];
        let mut inks = HashMap::new();
        let mut ink = |color: Rgb| *inks.entry(color).or_insert_with(|| Ink::Fixed(color.into()));
        let dots = (top..top + size.y).flat_map(row).map(|pixel| pixel.map(&mut ink));
        Some(SpriteFrame::new(size, Dots::Pixels(dots.collect())))
    }
}
