//! One `[heading]` of a sprite file, and the rows under it.

use super::dot_grid::DotGrid;
use super::sprite::{Sheet, SpriteFrame};
use super::sprite_png::PngSheet;
use super::viewport::Dot;
use crate::support::{Problem, Source, Span};

pub const TRANSPARENT: u8 = b'.';

/// How many pixels a drawing may have to a tile.
pub const TILE_PIXELS: std::ops::RangeInclusive<u8> = 2..=64;
/// In tiles.
const LONGEST_SIDE: i32 = 16;
const MOST_FRAMES: usize = 64;
/// How many ticks a frame lasts in a PNG that has no file of text.
const USUAL_INTERVAL: u32 = 8;

/// The letters for a text frame's characters and, if it has one, their background.
pub type TextInks = (u8, Option<u8>);

#[derive(Clone, Debug)]
pub struct Block {
    pub heading: Span,
    pub sheet: Sheet,
    pub poses: Vec<String>,
    pub interval: Option<u32>,
    /// Takes the place of the file's.
    pub text_inks: Option<TextInks>,
    pub drawings: Drawings,
    /// How many tiles its frames cover in all.
    pub tiles: i32,
}

#[derive(Clone, Debug)]
pub enum Drawings {
    /// Each with its size, row by row.
    Letters(Vec<(Dot, Vec<u8>)>),
    Pixels(Vec<SpriteFrame>),
}

impl Block {
    /// `line` and `rows` are parts of `source`. `room` is how many tiles the frames may cover.
    pub fn read(
        source: &Source,
        line: &str,
        rows: &[&str],
        png: Option<&PngSheet>,
        room: i32,
    ) -> Result<Self, Problem> {
        let wrong = |message: &str| problem_in(source, line, message);
        let heading = line[1..].strip_suffix(']').ok_or_else(|| wrong("a heading ends with `]`"))?;
        let words = Vec::from_iter(heading.split_whitespace());
        let (words, text_inks) = match words.iter().position(|&word| word == "in") {
            Some(index) => (&words[..index], Some(read_text_inks(source, line, &words[index + 1..])?)),
            None => (&words[..], None),
        };
        let (words, interval) = match *words {
            [ref words @ .., "every", ticks] => {
                let number = ticks.parse().ok().filter(|&ticks| ticks > 0);
                (words, Some(number.ok_or_else(|| problem_in(source, ticks, "`every` takes a number of ticks"))?))
            }
            _ => (words, None),
        };
        let [size, poses @ ..] = words else { return Err(wrong("a heading gives a size and a pose: `[8 walk]`")) };
        if poses.is_empty() || rows.is_empty() {
            return Err(wrong(if poses.is_empty() { "this names no pose" } else { "there are no rows under this" }));
        }

        let (sheet, drawings, tiles) = if *size == "sheet" {
            let png = png.ok_or_else(|| wrong("a line such as `sheet moth.png 16x16` must come before this"))?;
            let numbers =
                Vec::from_iter(rows.iter().flat_map(|row| row.split([' ', '\t', ','])).filter(|it| !it.is_empty()));
            let sheet = Sheet::Pixels(png.tile_pixels());
            let tiles =
                measure(sheet, &vec![png.frame_size(); numbers.len()], room).map_err(|message| wrong(&message))?;
            let frame = |number: &&str| {
                let frame = number.parse().ok().and_then(|number: usize| png.frame(number.checked_sub(1)?));
                frame.ok_or_else(|| {
                    problem_in(source, number, format!("the sheet's frames are numbered 1 to {}", png.count()))
                })
            };
            (sheet, Drawings::Pixels(numbers.iter().map(frame).collect::<Result<_, _>>()?), tiles)
        } else {
            let (sheet, frames) = (read_sheet(source, size)?, read_letters(source, rows)?);
            let sizes = Vec::from_iter(frames.iter().map(|(size, _)| *size));
            (sheet, Drawings::Letters(frames), measure(sheet, &sizes, room).map_err(|message| wrong(&message))?)
        };
        let poses = poses.iter().map(|pose| pose.to_lowercase()).collect();
        Ok(Self { heading: span_of(source, line), sheet, poses, interval, text_inks, drawings, tiles })
    }

    /// All the frames of a sheet in turn, for every pose.
    pub fn of_whole(png: &PngSheet) -> Result<Self, String> {
        let sheet = Sheet::Pixels(png.tile_pixels());
        Ok(Self {
            tiles: measure(sheet, &vec![png.frame_size(); png.count()], i32::MAX)?,
            heading: Span::default(),
            sheet,
            poses: vec!["idle".into()],
            interval: Some(USUAL_INTERVAL),
            text_inks: None,
            drawings: Drawings::Pixels((0..png.count()).filter_map(|index| png.frame(index)).collect()),
        })
    }
}

/// Cuts rows into the frames that stand side by side in them.
fn read_letters(source: &Source, rows: &[&str]) -> Result<Vec<(Dot, Vec<u8>)>, Problem> {
    let widths = |row: &str| Vec::from_iter(row.split_whitespace().map(str::len));
    let first = widths(rows[0]);
    let mut frames = Vec::from_iter(first.iter().map(|&width| (Dot::new(width as i32, rows.len() as i32), Vec::new())));
    for row in rows {
        if let Some(stray) = row.matches(|c: char| !c.is_ascii_graphic() && !c.is_ascii_whitespace()).next() {
            return Err(problem_in(source, stray, "a drawing is made of plain ASCII characters"));
        }
        if widths(row) != first {
            let is_heading = row.starts_with('[') && row.ends_with(']');
            let why = if is_heading {
                "a blank line must come before a heading"
            } else {
                "this row is not as wide as the first"
            };
            return Err(problem_in(source, row, why));
        }
        for ((_, letters), piece) in frames.iter_mut().zip(row.split_whitespace()) {
            letters.extend(piece.bytes());
        }
    }
    Ok(frames)
}

/// How many tiles frames of these sizes cover, if they keep to the limits.
fn measure(sheet: Sheet, frames: &[Dot], room: i32) -> Result<i32, String> {
    if !(1..=MOST_FRAMES).contains(&frames.len()) {
        return Err(format!("there are {} frames here; a pose has from 1 to {MOST_FRAMES}", frames.len()));
    }
    let tile = match sheet {
        Sheet::Pixels(size) => Dot::new(size.into(), size.into()),
        Sheet::Fine(dot_grid) => Dot::new(4 * dot_grid.columns(), 2 * dot_grid.rows()),
        Sheet::Text => Dot::new(2, 1),
    };
    let mut tiles = 0;
    for size in frames {
        let (across, down) = ((size.x - 1) / tile.x + 1, (size.y - 1) / tile.y + 1);
        if across.max(down) > LONGEST_SIDE {
            return Err(format!("a frame here is {across} by {down} tiles; the limit is {LONGEST_SIDE} each way"));
        }
        tiles += across * down;
    }
    if tiles > room {
        Err("with these frames the sprite is past the limit of 1024 tiles in all".into())
    } else {
        Ok(tiles)
    }
}

fn read_sheet(source: &Source, word: &str) -> Result<Sheet, Problem> {
    match word {
        "quadrants" => Ok(Sheet::Fine(DotGrid::Quadrants)),
        "sextants" => Ok(Sheet::Fine(DotGrid::Sextants)),
        "octants" => Ok(Sheet::Fine(DotGrid::Octants)),
        _ => read_size(source, word).map_err(|_| {
            let words = "`text`, `sheet`, `quadrants`, `sextants`, `octants`";
            problem_in(source, word, format!("this must be {words}, or the pixels to a tile, from 2 to 64"))
        }),
    }
}

pub fn read_size(source: &Source, word: &str) -> Result<Sheet, Problem> {
    if word == "text" {
        return Ok(Sheet::Text);
    }
    let size = word.parse().ok().filter(|size| TILE_PIXELS.contains(size));
    let wrong = || problem_in(source, word, "this must be the pixels to a tile, from 2 to 64");
    size.map(Sheet::Pixels).ok_or_else(wrong)
}

pub fn read_text_inks(source: &Source, line: &str, words: &[&str]) -> Result<TextInks, Problem> {
    match words {
        [ink] => Ok((letter(source, ink)?, None)),
        [ink, "on", paper] => Ok((letter(source, ink)?, Some(letter(source, paper)?))),
        _ => Err(problem_in(source, line, "expected one ink, or two such as `k on w`")),
    }
}

pub fn letter(source: &Source, word: &str) -> Result<u8, Problem> {
    let &[letter] = word.as_bytes() else { return Err(problem_in(source, word, "an ink's name is a single letter")) };
    Ok(letter)
}

/// A problem with `part`, which is a slice of the source's text.
pub fn problem_in(source: &Source, part: &str, message: impl AsRef<str>) -> Problem {
    Problem::at(span_of(source, part), message)
}

fn span_of(source: &Source, part: &str) -> Span {
    let start = part.as_ptr().addr() - source.text().as_ptr().addr();
    start..start + part.len()
}
