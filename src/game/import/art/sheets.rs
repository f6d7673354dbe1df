//! The sprites that an import writes: for each a PNG, and a file of text that makes poses of its frames.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::bitmap::{Animation, Bitmap, CLEAR};
use crate::game::content::SPRITE_FOLDER;
use crate::sim::lasting;

/// A sprite is decoded whole when it is first drawn, so several small ones start a level sooner than one large.
const TILES_OF_A_SHEET: u32 = 256;
const MOST_SHEETS: usize = 256;
const COLUMNS: u32 = 16;
/// What a drawing in characters has where it shows nothing.
pub const NO_GLYPH: char = '.';

#[derive(Default)]
pub struct Sheets {
    sheets: Vec<Sheet>,
    names: HashMap<(Rc<Animation>, u32, char), &'static str>,
}

struct Sheet {
    /// Of a frame, in pixels.
    size: (u32, u32),
    /// Pixels to a tile.
    side: u32,
    /// How many tiles its frames cover.
    tiles: u32,
    /// Each with the character that stands for it. They are named by number, from 1.
    poses: Vec<(Rc<Animation>, char)>,
}

impl Sheets {
    /// The `SPRITE:POSE` that shows `drawing`, which has `side` pixels to a tile, or `glyph` among characters.
    pub fn name(&mut self, drawing: &Rc<Animation>, side: u32, glyph: char) -> Result<&'static str> {
        let key = (drawing.clone(), side, glyph);
        if let Some(name) = self.names.get(&key) {
            return Ok(name);
        }
        let (size, tiles) = ((drawing.frames[0].width, drawing.frames[0].height), drawing.area() as u32 / side.pow(2));
        let has_room =
            |sheet: &Sheet| (sheet.size, sheet.side) == (size, side) && sheet.tiles + tiles <= TILES_OF_A_SHEET;
        let index = self.sheets.iter().position(has_room).unwrap_or_else(|| {
            self.sheets.push(Sheet { size, side, tiles: 0, poses: Vec::new() });
            self.sheets.len() - 1
        });
        ensure!(index < MOST_SHEETS, "its art is past the limit of {MOST_SHEETS} sheets of {TILES_OF_A_SHEET} tiles");
        let sheet = &mut self.sheets[index];
        sheet.tiles += tiles;
        sheet.poses.push((drawing.clone(), glyph));
        Ok(self.names.entry(key).or_insert(lasting(&format!("{}:{}", sprite_name(index), sheet.poses.len()))))
    }

    /// Each with its name in a pack. No name comes from the map.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let mut files = Vec::new();
        for (index, sheet) in self.sheets.iter().enumerate() {
            let name = sprite_name(index);
            files.push((format!("{SPRITE_FOLDER}/{name}.png"), sheet.picture().to_png()?));
            files.push((format!("{SPRITE_FOLDER}/{name}.txt"), sheet.text(&name).into()));
        }
        Ok(files)
    }
}

fn sprite_name(index: usize) -> String {
    if index == 0 { "tileset".into() } else { format!("tileset-{}", index + 1) }
}

impl Sheet {
    fn picture(&self) -> Bitmap {
        let frames = Vec::from_iter(self.poses.iter().flat_map(|(drawing, _)| &drawing.frames));
        let ((width, height), count) = (self.size, frames.len() as u32);
        Bitmap::from_fn(count.min(COLUMNS) * width, count.div_ceil(COLUMNS) * height, |x, y| {
            let frame = frames.get((y / height * COLUMNS + x / width) as usize);
            frame.map_or(CLEAR, |frame| frame.get(x % width, y % height))
        })
    }

    fn text(&self, name: &str) -> String {
        let (width, height) = self.size;
        let mut text = format!("sheet {name}.png {width}x{height} tile {}\ntext w\n", self.side);
        let (mut frames, mut by_glyph) = (1.., BTreeMap::<char, Vec<String>>::new());
        for (pose, (drawing, glyph)) in (1..).zip(&self.poses) {
            let every = if drawing.frames.len() > 1 { format!(" every {}", drawing.interval) } else { String::new() };
            let numbers = Vec::from_iter(frames.by_ref().take(drawing.frames.len()).map(|it: u32| it.to_string()));
            text.extend([format!("\n[sheet {pose}{every}]\n{}\n", numbers.join(" "))]);
            by_glyph.entry(*glyph).or_default().push(u32::to_string(&pose));
        }
        text.extend(by_glyph.iter().map(|(glyph, poses)| format!("\n[text {}]\n{glyph}{glyph}\n", poses.join(" "))));
        text
    }
}
