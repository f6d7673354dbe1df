//! The `tiles` text: one character a tile.

use super::LARGEST;
use crate::sim::{GridSize, TilePos};
use crate::support::{Field, Problem, Source, Span};

/// What pads a short row. It is air whatever the legend says.
pub(super) const BLANK: char = ' ';

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    size: GridSize,
    symbols: Vec<char>,
}

/// Where a grid's rows lie in their file.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// Each without its indentation or trailing blanks. Empty if escapes in the text hide where they are.
    pub spans: Vec<Span>,
    /// The indentation that all rows share, in bytes.
    pub indent: usize,
    /// How many blank lines before the first row were passed over.
    pub skipped: usize,
}

impl Rows {
    /// The place in the file nearest to a cell.
    pub(super) fn locate(&self, pos: TilePos, source: &Source) -> Option<Span> {
        let row = self.spans.get(pos.y.max(0) as usize).or(self.spans.last())?;
        Some(match source.text()[row.clone()].char_indices().nth(pos.x.max(0) as usize) {
            Some((offset, symbol)) => row.start + offset..row.start + offset + symbol.len_utf8(),
            None => row.end..row.end,
        })
    }
}

impl Grid {
    pub fn filled(size: GridSize, symbol: char) -> Self {
        Self { size, symbols: vec![symbol; (size.width * size.height) as usize] }
    }

    pub fn size(&self) -> GridSize {
        self.size
    }

    /// A space outside the grid.
    pub fn get(&self, pos: TilePos) -> char {
        self.size.index(pos).map_or(BLANK, |index| self.symbols[index])
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, pos: TilePos, symbol: char) {
        if let Some(index) = self.size.index(pos) {
            self.symbols[index] = symbol;
        }
    }

    /// Row by row.
    pub fn cells(&self) -> &[char] {
        &self.symbols
    }

    pub fn cells_mut(&mut self) -> &mut [char] {
        &mut self.symbols
    }

    pub fn rows(&self) -> impl Iterator<Item = &[char]> {
        self.symbols.chunks(self.size.width.max(1) as usize)
    }

    pub(super) fn read(field: &Field, source: &Source) -> Result<(Self, Rows), Problem> {
        let text = field.raw_text()?;
        // A string without escapes stands in the file as it reads, just before its closing quotes.
        let quoted = &source.text()[field.span()];
        let inside = quoted.strip_suffix("'''").or(quoted.strip_suffix("\"\"\"")).or(quoted.get(..quoted.len() - 1));
        let origin =
            inside.and_then(|inside| inside.strip_suffix(text)).map(|opening| field.span().start + opening.len());

        let mut lines = lines_with_offsets(text).peekable();
        let skipped = std::iter::from_fn(|| lines.next_if(|(_, line)| line.is_empty())).count();
        let lines: Vec<(usize, &str)> = lines.take(LARGEST.height as usize + 1).collect();
        let indent = common_indent(lines.iter().map(|(_, line)| *line));
        let rows: Vec<(usize, &str)> =
            lines.iter().map(|&(at, line)| (at + indent.min(line.len()), line.get(indent..).unwrap_or(""))).collect();
        let spans: Vec<Span> = origin
            .iter()
            .flat_map(|origin| rows.iter().map(move |(at, row)| origin + at..origin + at + row.len()))
            .collect();
        let at_row =
            |row: usize, message: String| Problem::at(spans.get(row).cloned().unwrap_or(field.span()), message);

        if rows.is_empty() {
            return Err(field.problem("`tiles` has no rows"));
        }
        if rows.len() > LARGEST.height as usize {
            return Err(at_row(rows.len() - 1, format!("the level is too tall; the limit is {} rows", LARGEST.height)));
        }
        let (widest, width) = rows
            .iter()
            .map(|(_, row)| row.chars().count())
            .enumerate()
            .max_by_key(|&(_, width)| width)
            .unwrap_or_default();
        if width > LARGEST.width as usize {
            return Err(at_row(widest, format!("this row is {width} tiles wide; the limit is {}", LARGEST.width)));
        }
        let padded = rows.iter().flat_map(|(_, row)| row.chars().chain(std::iter::repeat(BLANK)).take(width));
        let grid =
            Self { size: GridSize { width: width as i32, height: rows.len() as i32 }, symbols: padded.collect() };
        Ok((grid, Rows { spans, indent, skipped }))
    }
}

/// Each line up to the last that is not blank, without trailing blanks, and where it starts.
fn lines_with_offsets(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.trim_ascii_end().split_inclusive('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len());
        Some((start, line.trim_ascii_end()))
    })
}

fn common_indent<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let indents = lines
        .filter(|line| !line.is_empty())
        .map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
    let shared = |a: &'a str, b: &'a str| &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()];
    indents.reduce(shared).map_or(0, str::len)
}
