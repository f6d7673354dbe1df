//! A level being put together, with a list of what was dropped or guessed on the way.

use anyhow::{Context, Result, bail, ensure};

use super::Imported;
use crate::level::{Grid, LARGEST, LevelFile};
use crate::sim::{FLAG, GridSize, Kind, START, Thing, Tile, TilePos, Value};
use crate::source::printable;

/// How many columns at an end of the level compete to hold a guessed start or flag.
const END_ZONE: usize = 4;

pub struct Draft {
    file: LevelFile,
    start: Option<TilePos>,
    flags: Vec<TilePos>,
    /// Each with how often it happened.
    notes: Vec<(String, usize)>,
}

/// The catalog's character for a kind, by name.
pub fn symbol(kind: &str) -> char {
    Kind::named(kind).and_then(|kind| kind.symbol).expect("an import names only kinds that have a symbol")
}

impl Draft {
    pub fn new(width: u64, height: u64) -> Result<Self> {
        let GridSize { width: widest, height: tallest } = LARGEST;
        ensure!(
            width <= widest as u64 && height <= tallest as u64,
            "it is {width} by {height} tiles, and the limit is {widest} by {tallest}"
        );
        let grid = Grid::filled(GridSize { width: width as i32, height: height as i32 }, symbol("air"));
        Ok(Self { file: LevelFile::new(grid), start: None, flags: Vec::new(), notes: Vec::new() })
    }

    pub fn size(&self) -> GridSize {
        self.file.grid.size()
    }

    pub fn note(&mut self, note: impl Into<String>) {
        /// A file of nothing but oddities must not bury the rest.
        const MOST_NOTES: usize = 100;
        let note = if self.notes.len() < MOST_NOTES { note.into() } else { "dropped or guessed something more".into() };
        match self.notes.iter_mut().find(|(known, _)| *known == note) {
            Some((_, count)) => *count += 1,
            None => self.notes.push((note, 1)),
        }
    }

    pub fn set(&mut self, pos: TilePos, symbol: char) {
        self.file.grid.set(pos, symbol);
    }

    /// Puts a block with other contents than its kind's usual ones, under a `symbol` of the level's own legend.
    pub fn set_holding(&mut self, pos: TilePos, symbol: char, block: &str, contents: &'static str) {
        let kind = Kind::named(block).expect("an import names only kinds in the catalog");
        let thing = || Thing { kind, settings: [("contains", Value::Choice(contents))].into() };
        self.file.legend.entry(symbol).or_insert_with(thing);
        self.set(pos, symbol);
    }

    /// `None` outside the level, and where there is an enemy or a marker.
    fn tile(&self, pos: TilePos) -> Option<Tile> {
        self.size().index(pos)?;
        self.file.meaning(self.file.grid.get(pos))?.tile()
    }

    pub fn is_solid(&self, pos: TilePos) -> bool {
        self.tile(pos).is_some_and(Tile::is_solid)
    }

    /// Whether something can be put here without the loss of anything that is played with.
    pub fn is_vacant(&self, pos: TilePos) -> bool {
        matches!(self.tile(pos), Some(Tile::Air | Tile::Scenery(_)))
    }

    /// Puts an enemy or an item, if there is room for it.
    pub fn place(&mut self, pos: TilePos, kind: &Kind) {
        match kind.symbol {
            _ if *kind == START && self.start.is_some() => self.note("dropped a start after the first"),
            _ if *kind == START => self.start = Some(pos),
            _ if *kind == FLAG => self.flags.push(pos),
            Some(symbol) if self.is_vacant(pos) => self.set(pos, symbol),
            _ => self.note(format!("dropped a {} that has no free tile to be in", kind.name)),
        }
    }

    pub fn finish(mut self, name: &str) -> Result<Imported> {
        self.file.name = printable(name).chars().take(LevelFile::LONGEST_NAME).collect();
        let columns = 0..self.size().width;
        let mut has_flag = false;
        let has_start = self.start.is_some_and(|pos| self.mark(pos, &START));
        for pos in std::mem::take(&mut self.flags) {
            has_flag |= self.mark(pos, &FLAG);
        }
        if !has_start {
            self.guess(&START, "first", columns.clone())?;
        }
        if !has_flag {
            self.guess(&FLAG, "last", columns.rev())?;
        }
        if let (None, flaws) = self.file.build() {
            bail!("{}", flaws.first().map_or("", |flaw| &flaw.message));
        }
        let counted = |(note, count)| if count == 1 { note } else { format!("{note} ({count} times)") };
        Ok(Imported { level: self.file, notes: self.notes.into_iter().map(counted).collect() })
    }

    /// Puts a marker at `wanted`, or in the first vacant tile above it. Gives `false` if there is none.
    fn mark(&mut self, wanted: TilePos, marker: &Kind) -> bool {
        let size = self.size();
        let inside = TilePos::new(wanted.x.clamp(0, size.width - 1), wanted.y.clamp(0, size.height - 1));
        let Some(pos) = (0..=inside.y).map(|up| inside.offset(0, -up)).find(|&pos| self.is_vacant(pos)) else {
            self.note(format!("dropped a {} that has no free tile to be in", marker.name));
            return false;
        };
        if pos != wanted {
            self.note(format!("moved the {} to a free tile, at x {}, y {}", marker.name, pos.x, pos.y));
        }
        self.set(pos, symbol(marker.name));
        true
    }

    /// Puts a marker on the lowest ground of the first few `columns` that have any, so not on top of a side wall.
    fn guess(&mut self, marker: &Kind, which: &str, columns: impl Iterator<Item = i32>) -> Result<()> {
        let is_ground = |pos: &TilePos| self.tile(pos.offset(0, 1)).is_some_and(Tile::is_floor) && self.is_vacant(*pos);
        let lowest_ground = |x| {
            let mut column = (0..self.size().height).rev().map(|y| TilePos::new(x, y));
            column.find(|pos| is_ground(pos) && !self.is_pocket(*pos))
        };
        let zone = columns.map(lowest_ground).skip_while(Option::is_none).take(END_ZONE).flatten();
        let pos =
            zone.min_by_key(|pos| -pos.y).with_context(|| format!("it has no ground to put a {} on", marker.name))?;
        self.set(pos, symbol(marker.name));
        self.note(format!("guessed the {}: the {which} ground to stand on, at x {}, y {}", marker.name, pos.x, pos.y));
        Ok(())
    }

    /// Whether `pos` is in a hollow too narrow to be where the level is played.
    fn is_pocket(&self, pos: TilePos) -> bool {
        let wide_enough = (self.size().width / 2).min(12);
        let mut seen = std::collections::BTreeSet::from([pos]);
        let mut open = vec![pos];
        while let Some(here) = open.pop() {
            if (here.x - pos.x).abs() >= wide_enough || here.y == 0 {
                return false;
            }
            let around = [(0, 1), (0, -1), (-1, 0), (1, 0)].map(|(x, y)| here.offset(x, y));
            let is_open = |next: &TilePos| self.size().span().contains(*next) && !self.is_solid(*next);
            open.extend(around.into_iter().filter(is_open).filter(|&next| seen.insert(next)));
        }
        // A closed room that fills much of the level is the level.
        seen.len() * 8 < (self.size().width * self.size().height) as usize
    }
}
