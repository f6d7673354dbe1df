//! Reads sprite files. `docs/art.md` describes them.

use std::borrow::Cow;

use foldhash::HashMap;

use super::sprite::{Animation, Dots, Ink, Sheet, Sprite, SpriteFrame};
use super::sprite_fine::{from_dots, from_halves, keeping_bare};
use super::sprite_heading::{Block, Drawings, TRANSPARENT, TextInks, letter, problem_in, read_size, read_text_inks};
use super::sprite_png::{Cutting, LONGEST_SIDE, PngSheet, split_sheet_line};
use super::sprite_sizes::{add_missing_sizes, complete_pose, outlined};
use super::theme::Material;
use super::viewport::{FULL_ART, TILE_SIZES};
use crate::support::{FileError, Problem, Source, unknown_name};

const OUTLINE_INK: u8 = b'k';
const MOST_TILES: i32 = 1024;
/// A sprite's file may name this many small sheets, or fewer large ones.
const MOST_SHEETS: usize = 64;
const MOST_SHEET_PIXELS: usize = (LONGEST_SIDE * LONGEST_SIDE) as usize;

/// What a sprite's file takes from outside itself.
pub trait Neighbours {
    /// `file`, with the sprite of that name laid over it.
    fn extend(&self, file: SpriteFile, name: &str) -> Option<Result<SpriteFile, FileError>>;

    fn png(&self, name: &str) -> Result<Cow<'_, [u8]>, String>;

    /// How many tiles wide a frame of a PNG is, unless the file says.
    fn tiles_wide(&self) -> i32;
}

/// A sprite as written, before its letters are given colours. That lets one file start from
/// another and change only the inks.
#[derive(Clone, Debug, Default)]
pub struct SpriteFile {
    inks: HashMap<u8, Ink>,
    outlined: Vec<Sheet>,
    text_inks: Option<TextInks>,
    /// The blocks of each file that went into it, the last first, since the first match wins.
    layers: Vec<(Source, Vec<Block>)>,
}

impl SpriteFile {
    /// Reads a file that has only `ink` lines and comments.
    pub fn of_inks(source: &Source) -> Result<Self, FileError> {
        let mut file = Self::default();
        for line in source.text().lines().filter(|line| line.starts_with("ink ")) {
            file.set(source, line, &Vec::from_iter(line.split_whitespace()))
                .map_err(|problem| source.error(problem))?;
        }
        Ok(file)
    }

    /// Lays the file `source` over this one.
    pub fn extended(mut self, source: &Source, neighbours: &dyn Neighbours) -> Result<Self, FileError> {
        let error = |problem| source.error(problem);
        let mut lines = source.text().lines().map(str::trim);
        let (mut blocks, mut png, mut tiles, mut sheet_pixels) = (Vec::new(), None, 0, 0);
        let mut has_begun = false;
        while let Some(line) = lines.next() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] => continue,
                _ if line.starts_with('#') => continue,
                _ if line.starts_with('[') => {
                    let rows = Vec::from_iter(lines.by_ref().take_while(|row| !row.is_empty()));
                    let block = Block::read(source, line, &rows, png.as_ref(), MOST_TILES - tiles).map_err(error)?;
                    tiles += block.tiles;
                    blocks.push(block);
                }
                ["like", name] if !has_begun => {
                    let missing = || error(problem_in(source, name, "there is no such sprite to start from"));
                    self = neighbours.extend(self, name).ok_or_else(missing)??;
                    has_begun = true;
                }
                ["like", _] => return Err(error(problem_in(source, line, "a sprite can be like only one other"))),
                ["sheet", ..] => {
                    let (name, cutting) = split_sheet_line(line["sheet".len()..].trim_start());
                    let cutting = Cutting::read(cutting).map_err(|message| error(problem_in(source, line, message)))?;
                    if sheet_pixels >= MOST_SHEET_PIXELS {
                        return Err(error(problem_in(
                            source,
                            line,
                            "the sheets before this one have all the pixels that a sprite may",
                        )));
                    }
                    let read = |bytes: Cow<[u8]>| PngSheet::read(&bytes, Some(cutting), neighbours.tiles_wide());
                    let sheet = neighbours
                        .png(name)
                        .and_then(read)
                        .map_err(|message| error(problem_in(source, name, message)))?;
                    sheet_pixels += sheet.area().max(MOST_SHEET_PIXELS / MOST_SHEETS);
                    png = Some(sheet);
                }
                ref words => self.set(source, line, words).map_err(error)?,
            }
        }
        self.layers.insert(0, (source.clone(), blocks));
        Ok(self)
    }

    /// Lays a PNG that has no file of text over this one.
    pub fn with_png(mut self, source: &Source, bytes: &[u8], tiles_wide: i32) -> Result<Self, FileError> {
        let block = PngSheet::read(bytes, None, tiles_wide).and_then(|sheet| Block::of_whole(&sheet));
        self.layers.insert(0, (source.clone(), vec![block.map_err(|message| source.error(Problem::whole(message)))?]));
        Ok(self)
    }

    fn set(&mut self, source: &Source, line: &str, words: &[&str]) -> Result<(), Problem> {
        match *words {
            ["ink", name, first, ..] => {
                let ink = self.read_ink(&words[2..].join(" "));
                self.inks.insert(letter(source, name)?, ink.map_err(|message| problem_in(source, first, message))?);
            }
            ["outline", ref sizes @ ..] => {
                self.outlined = sizes.iter().map(|size| read_size(source, size)).collect::<Result<_, _>>()?;
            }
            ["text", ref inks @ ..] => self.text_inks = Some(read_text_inks(source, line, inks)?),
            _ => {
                let forms = "`ink a #ff8800`, `outline 8`, `text a`, `like walker`, `sheet a.png 16x16` or `[8 walk]`";
                return Err(problem_in(source, line, format!("expected a line such as {forms}")));
            }
        }
        Ok(())
    }

    fn read_ink(&self, text: &str) -> Result<Ink, String> {
        if text.starts_with('#') {
            return text.parse().map(Ink::Fixed).map_err(|error| error.to_string());
        }
        if let &[other] = text.as_bytes() {
            return self.ink(other);
        }
        let name = text.trim_end_matches(['+', '-']);
        let steps = text.matches('+').count() as isize - text.matches('-').count() as isize;
        let material = Material::named(name).ok_or_else(|| unknown_name("material", name, Material::names()))?;
        if steps.abs() > 2 {
            return Err(format!("`{text}` is more than two steps from its material"));
        }
        Ok(Ink::Themed(material, steps as i8))
    }

    fn ink(&self, letter: u8) -> Result<Ink, String> {
        let name = char::from(letter);
        let unknown = || format!("there is no ink `{name}`; add a line such as `ink {name} #ff8800`");
        self.inks.get(&letter).copied().ok_or_else(unknown)
    }

    /// Every size of pixels is there, if any is.
    pub fn finish(&self) -> Result<Sprite, FileError> {
        let mut sprite = Sprite::default();
        for (source, blocks) in &self.layers {
            let animations = blocks.iter().map(|block| self.animation(source, block));
            let mut animations = animations.collect::<Result<Vec<_>, _>>().map_err(|problem| source.error(problem))?;
            // They come before this file's other drawings, but after those of a file that is like it.
            sprite.animations.extend(self.for_finer_painters(&animations));
            add_missing_sizes(&mut animations);
            // Each sheet may have its own tile size, so the file's finest drawings need not have every pose.
            for (index, _) in blocks.iter().enumerate().filter(|(_, it)| matches!(it.drawings, Drawings::Pixels(_))) {
                complete_pose(&mut animations, index);
            }
            animations.retain_mut(|animation| match animation.sheet {
                // Real pixels take a pose's finest drawing, which must not be one that another file has replaced.
                Sheet::Pixels(size) if size > FULL_ART => {
                    animation.poses.retain(|pose| sprite.pose(Sheet::Pixels(FULL_ART), pose).is_none());
                    !animation.poses.is_empty()
                }
                Sheet::Pixels(size) => TILE_SIZES.contains(&size),
                sheet => sheet == Sheet::Text,
            });
            sprite.animations.extend(animations.into_iter().map(|animation| self.with_outline(animation)));
        }
        let mut blocks = self.layers.iter().flat_map(|(source, blocks)| blocks.iter().map(move |it| (source, it)));
        if blocks.clone().all(|(_, block)| matches!(block.sheet, Sheet::Fine(_)))
            && let Some((source, block)) = blocks.next()
        {
            let message = "only one painter can show this; add a drawing for the rest, such as `[8 idle]`";
            return Err(source.error(Problem::at(block.heading.clone(), message)));
        }
        Ok(sprite)
    }

    fn with_outline(&self, mut animation: Animation) -> Animation {
        if self.outlined.contains(&animation.sheet) {
            animation.frames = keeping_bare(&animation.frames, |frame| outlined(frame, self.inks[&OUTLINE_INK]));
        }
        animation
    }

    /// What quadrants, sextants and octants show of the `drawn` animations in place of the largest art.
    fn for_finer_painters(&self, drawn: &[Animation]) -> Vec<Animation> {
        let own = drawn.iter().filter_map(|animation| match animation.sheet {
            Sheet::Fine(dot_grid) => Some(from_dots(animation, dot_grid)),
            _ => None,
        });
        // Quadrants have no more rows than half-blocks, and a figure that loses every other row loses its face.
        let is_figure = self.outlined.contains(&Sheet::Pixels(FULL_ART));
        let smallest = drawn.iter().filter(|animation| is_figure && animation.sheet == Sheet::Pixels(TILE_SIZES[0]));
        own.chain(smallest.map(|animation| from_halves(&self.with_outline(animation.clone())))).collect()
    }

    fn animation(&self, source: &Source, block: &Block) -> Result<Animation, Problem> {
        let frames = match &block.drawings {
            Drawings::Pixels(frames) => frames.clone(),
            Drawings::Letters(frames) => {
                let frame =
                    |(size, letters): &(_, Vec<u8>)| Ok(SpriteFrame::new(*size, self.dots(source, block, letters)?));
                frames.iter().map(frame).collect::<Result<_, Problem>>()?
            }
        };
        Ok(Animation { sheet: block.sheet, poses: block.poses.clone(), frames, interval: block.interval })
    }

    fn dots(&self, source: &Source, block: &Block, letters: &[u8]) -> Result<Dots, Problem> {
        let opaque = letters.iter().map(|&letter| (letter != TRANSPARENT).then_some(letter));
        if block.sheet == Sheet::Text {
            let at_heading = |message: String| Problem::at(block.heading.clone(), message);
            let inks = block.text_inks.or(self.text_inks);
            let (ink, paper) = inks.ok_or_else(|| at_heading("characters need a line such as `text k on w`".into()))?;
            let paper = paper.map(|paper| self.ink(paper)).transpose().map_err(at_heading)?;
            return Ok(Dots::Text { glyphs: opaque.collect(), ink: self.ink(ink).map_err(at_heading)?, paper });
        }
        let ink = |letter: u8| {
            let first_use =
                || block.heading.end + source.text()[block.heading.end..].find(char::from(letter)).unwrap_or(0);
            self.ink(letter).map_err(|message| Problem::at(first_use()..first_use() + 1, message))
        };
        opaque.map(|dot| dot.map(ink).transpose()).collect::<Result<_, _>>().map(Dots::Pixels)
    }
}
