//! Reads the sprite files in `assets/`. `docs/art.md` describes them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::sprite::{Animation, Dots, Frame, Ink, Sheet, Sprite};
use super::theme::Material;
use super::viewport::{Dot, TILE_SIZES};

const TRANSPARENT: u8 = b'.';
const OUTLINE_INK: u8 = b'k';

/// The letters for a text frame's characters and, if it has one, their background.
type TextInks = (u8, Option<u8>);

/// A sprite as written, before its letters are given colours. That lets one file start from
/// another and change only the inks.
#[derive(Clone, Debug, Default)]
pub struct SpriteFile<'a> {
    inks: BTreeMap<u8, Ink>,
    outlined: Vec<Sheet>,
    text_inks: Option<TextInks>,
    blocks: Vec<Block<'a>>,
}

/// A `[heading]` and the rows under it, each cut into one piece per frame.
#[derive(Clone, Debug)]
struct Block<'a> {
    line: usize,
    sheet: Sheet,
    poses: Vec<&'a str>,
    interval: Option<u32>,
    /// Takes the place of the file's.
    text_inks: Option<TextInks>,
    rows: Vec<Vec<&'a [u8]>>,
}

impl<'a> SpriteFile<'a> {
    /// Lays `text` over this file. `find` gives the text of a sprite that `like` names.
    pub fn extended(mut self, text: &'a str, find: &dyn Fn(&str) -> Option<&'a str>) -> Result<Self> {
        let mut lines = (1..).zip(text.lines().map(str::trim));
        let mut own_blocks = 0;
        while let Some((number, line)) = lines.next() {
            if let Some(heading) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                let rows = lines.by_ref().map(|(_, row)| row).take_while(|row| !row.is_empty());
                let block = Block::parse(number, heading, rows).with_context(|| format!("line {number}"))?;
                // The first match wins, so this file's poses go ahead of those it inherits.
                self.blocks.insert(own_blocks, block);
                own_blocks += 1;
            } else if let Some(name) = line.strip_prefix("like ") {
                let base = find(name).with_context(|| format!("line {number}: `{name}` is not an original sprite"))?;
                self = self.extended(base, &|_| None).with_context(|| format!("in {name}"))?;
            } else if !line.is_empty() && !line.starts_with('#') {
                self.set(line).with_context(|| format!("line {number}"))?;
            }
        }
        Ok(self)
    }

    fn set(&mut self, line: &str) -> Result<()> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["ink", name, ref color @ ..] => {
                let ink = self.parse_ink(&color.join(" "))?;
                self.inks.insert(letter(name)?, ink);
            }
            ["outline", ref sizes @ ..] => {
                self.outlined = sizes.iter().map(|size| sheet(size)).collect::<Result<_>>()?
            }
            ["text", ref inks @ ..] => self.text_inks = Some(text_inks(inks)?),
            _ => bail!("expected `ink`, `outline`, `text`, `like` or a [heading]"),
        }
        Ok(())
    }

    fn parse_ink(&self, text: &str) -> Result<Ink> {
        if text.starts_with('#') {
            return Ok(Ink::Fixed(text.parse()?));
        }
        if let Ok(other) = letter(text) {
            return self.ink(other);
        }
        let material = Material::named(text.trim_end_matches(['+', '-']));
        let steps = text.matches('+').count() as isize - text.matches('-').count() as isize;
        ensure!(steps.abs() <= 2, "`{text}` is more than two steps from its material");
        Ok(Ink::Themed(material.with_context(|| format!("`{text}` is not a colour, ink or material"))?, steps as i8))
    }

    fn ink(&self, letter: u8) -> Result<Ink> {
        self.inks.get(&letter).copied().with_context(|| format!("there is no ink `{}`", char::from(letter)))
    }

    pub fn finish(&self) -> Result<Sprite> {
        let animation = |block: &Block| {
            let frames = (0..block.rows[0].len()).map(|index| self.frame(block, index)).collect::<Result<_>>();
            Ok(Animation {
                sheet: block.sheet,
                poses: block.poses.iter().map(|&pose| pose.into()).collect(),
                frames: frames.with_context(|| format!("line {}", block.line))?,
                interval: block.interval,
            })
        };
        Ok(Sprite { animations: self.blocks.iter().map(animation).collect::<Result<_>>()? })
    }

    fn frame(&self, block: &Block, index: usize) -> Result<Frame> {
        let mut size = Dot::new(block.rows[0][index].len() as i32, block.rows.len() as i32);
        let mut letters: Vec<u8> = block.rows.iter().flat_map(|row| row[index]).copied().collect();
        if self.outlined.contains(&block.sheet) {
            (size, letters) = outline(size, &letters);
        }
        let opaque = letters.into_iter().map(|letter| (letter != TRANSPARENT).then_some(letter));
        let dots = if block.sheet == Sheet::Text {
            let (ink, paper) = block.text_inks.or(self.text_inks).context("a text frame needs a `text` line")?;
            let paper = paper.map(|paper| self.ink(paper)).transpose()?;
            Dots::Text { glyphs: opaque.collect(), ink: self.ink(ink)?, paper }
        } else {
            Dots::Pixels(opaque.map(|dot| dot.map(|letter| self.ink(letter)).transpose()).collect::<Result<_>>()?)
        };
        Ok(Frame { is_outlined: self.outlined.contains(&block.sheet), ..Frame::new(size, dots) })
    }
}

impl<'a> Block<'a> {
    fn parse(line: usize, heading: &'a str, rows: impl Iterator<Item = &'a str>) -> Result<Self> {
        let (heading, inks) = heading.split_once(" in ").map_or((heading, None), |(rest, inks)| (rest, Some(inks)));
        let text_inks = inks.map(|inks| text_inks(&inks.split_whitespace().collect::<Vec<_>>())).transpose()?;
        let words: Vec<_> = heading.split_whitespace().collect();
        let (words, interval) = match words[..] {
            [ref words @ .., "every", ticks] => {
                (words, Some(ticks.parse().ok().filter(|&ticks| ticks > 0).context("`every` takes a number of ticks")?))
            }
            ref words => (words, None),
        };
        let [size, poses @ ..] = words else { bail!("the heading is empty") };
        ensure!(!poses.is_empty(), "the heading names no pose");

        let rows: Vec<Vec<_>> = rows.map(|row| row.split_whitespace().map(str::as_bytes).collect()).collect();
        let first = rows.first().context("the heading has no rows under it")?;
        for (number, row) in (line + 1..).zip(&rows) {
            let widths = row.iter().map(|piece| piece.len());
            ensure!(widths.eq(first.iter().map(|piece| piece.len())), "line {number} is not as wide as the first row");
            ensure!(row.iter().copied().flatten().all(u8::is_ascii_graphic), "line {number} is not plain ASCII");
        }
        Ok(Self { line, sheet: sheet(size)?, poses: poses.to_vec(), interval, text_inks, rows })
    }
}

fn letter(word: &str) -> Result<u8> {
    let &[letter] = word.as_bytes() else { bail!("`{word}` is not a single letter") };
    Ok(letter)
}

fn text_inks(words: &[&str]) -> Result<TextInks> {
    match words {
        [ink] => Ok((letter(ink)?, None)),
        [ink, "on", paper] => Ok((letter(ink)?, Some(letter(paper)?))),
        _ => bail!("expected an ink, or `INK on INK`"),
    }
}

fn sheet(word: &str) -> Result<Sheet> {
    if word == "text" {
        return Ok(Sheet::Text);
    }
    let size = word.parse().ok().filter(|size| TILE_SIZES.contains(size));
    size.map(Sheet::Pixels).with_context(|| format!("`{word}` is not 4, 6, 8 or text"))
}

/// Adds a dark line all round a frame, except under its feet.
fn outline(size: Dot, letters: &[u8]) -> (Dot, Vec<u8>) {
    let at = |x: i32, y: i32| {
        let inside = (0..size.x).contains(&x) && (0..size.y).contains(&y);
        if inside { letters[(y * size.x + x) as usize] } else { TRANSPARENT }
    };
    let outlined = |x, y| match at(x, y) {
        TRANSPARENT if [at(x - 1, y), at(x + 1, y), at(x, y - 1), at(x, y + 1)] != [TRANSPARENT; 4] => OUTLINE_INK,
        letter => letter,
    };
    (size + Dot::new(2, 1), (-1..size.y).flat_map(|y| (-1..=size.x).map(move |x| outlined(x, y))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const BASE: &str = "ink k #000000\nink a #ff0000\n[4 walk run every 5]\na. .a\n\n[4 jump]\naa\n";

    fn parse(text: &str) -> Result<Sprite> {
        SpriteFile::default().extended(text, &|name| (name == "base").then_some(BASE))?.finish()
    }

    fn ink(color: &str) -> Option<Ink> {
        Some(Ink::Fixed(color.parse().unwrap()))
    }

    #[test]
    fn frames_stand_side_by_side_and_follow_the_clock() {
        let sprite = parse(&BASE.replace('\n', "\r\n")).unwrap();
        let run = sprite.pose(Sheet::Pixels(4), "run").unwrap();
        assert_eq!(run.frame(4, 0).dots, Dots::Pixels(vec![ink("#ff0000"), None]));
        assert_eq!(run.frame(5, 0).dots, Dots::Pixels(vec![None, ink("#ff0000")]));
        assert_eq!(sprite.pose_or_first(Sheet::Pixels(4), "swim"), Some(run));
        assert_eq!(sprite.pose_or_first(Sheet::Pixels(6), "run"), None);
    }

    #[test]
    fn like_borrows_frames_and_changes_inks() {
        let sprite = parse("like base\nink a brick--\n[4 jump]\nk\n").unwrap();
        let dots = |pose| &sprite.pose(Sheet::Pixels(4), pose).unwrap().frame(0, 0).dots;
        assert_eq!(*dots("walk"), Dots::Pixels(vec![Some(Ink::Themed(Material::Brick, -2)), None]));
        assert_eq!(*dots("jump"), Dots::Pixels(vec![ink("#000000")]));
    }

    #[test]
    fn an_outline_leaves_the_feet_on_the_ground() {
        assert_eq!(outline(Dot::new(1, 1), b"a"), (Dot::new(3, 2), b".k.kak".to_vec()));
    }

    #[test]
    fn mistakes_name_their_line() {
        let error = |text| format!("{:#}", parse(text).unwrap_err());
        assert_eq!(error("\n[4 idle]\nz"), "line 2: there is no ink `z`");
        assert_eq!(error("[4 idle]\n..\n."), "line 1: line 3 is not as wide as the first row");
        assert_eq!(error("[5 idle]\n."), "line 1: `5` is not 4, 6, 8 or text");
        assert_eq!(error("ink a marble"), "line 1: `marble` is not a colour, ink or material");
    }
}
