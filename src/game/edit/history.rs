//! The smallest changes to a level, each of which can give its inverse. An undo step is a list of inverses.

use crate::game::level::{Grid, LevelFile, Object};
use crate::sim::{GridSize, Look, Pins, Thing, TilePos};

/// A level being edited, and how it relates to the file it came from.
#[derive(Clone, Debug)]
pub struct Content {
    pub file: LevelFile,
    /// For each object, which of the file's it was at first.
    pub origins: Vec<Option<usize>>,
    /// Where the file's top left tile is now.
    pub shift: TilePos,
}

/// The level's own settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub name: String,
    pub author: String,
    pub description: String,
    pub look: Look,
    pub time_limit: Option<u32>,
    pub heroes: usize,
    pub pins: Pins,
}

impl Header {
    pub fn of(file: &LevelFile) -> Self {
        let LevelFile { look, time_limit, heroes, .. } = *file;
        let (name, author, description) = (file.name.clone(), file.author.clone(), file.description.clone());
        Self { name, author, description, look, time_limit, heroes, pins: file.pins.clone() }
    }

    fn put_on(self, file: &mut LevelFile) {
        (file.name, file.author, file.description) = (self.name, self.author, self.description);
        (file.look, file.time_limit, file.heroes, file.pins) = (self.look, self.time_limit, self.heroes, self.pins);
    }
}

/// A new size, with the old top left tile at `offset` and `filler` in the new room.
#[derive(Clone, Copy, Debug)]
pub struct Reframe {
    pub size: GridSize,
    pub offset: TilePos,
    pub filler: char,
}

/// Large variants are boxed to keep this at sixteen bytes, since a long history is nearly all runs.
#[derive(Debug)]
pub enum Change {
    /// Cells in a row, counted through the grid as it is stored.
    Run {
        start: u32,
        length: u32,
        symbol: char,
    },
    Insert(Box<(usize, Object, Option<usize>)>),
    Replace(Box<(usize, Object)>),
    Remove(usize),
    Legend(Box<(char, Option<Thing>)>),
    Header(Box<Header>),
    /// Whatever it cuts off must already be its filler, or its inverse could not bring that back.
    Reframe(Box<Reframe>),
}

impl Change {
    /// Makes the change, and adds to `undo` what takes it back.
    pub fn apply(self, content: &mut Content, undo: &mut Vec<Self>) {
        let file = &mut content.file;
        let opposite = match self {
            Self::Run { start, length, symbol } => return overwrite(&mut file.grid, start, length, symbol, undo),
            Self::Insert(entry) => {
                let (index, object, origin) = *entry;
                file.objects.insert(index, object);
                content.origins.insert(index, origin);
                Self::Remove(index)
            }
            Self::Replace(mut entry) => {
                std::mem::swap(&mut file.objects[entry.0], &mut entry.1);
                Self::Replace(entry)
            }
            Self::Remove(index) => {
                Self::Insert(Box::new((index, file.objects.remove(index), content.origins.remove(index))))
            }
            Self::Legend(entry) => Self::Legend(Box::new(match *entry {
                (symbol, Some(thing)) => (symbol, file.legend.insert(symbol, thing)),
                (symbol, None) => (symbol, file.legend.remove(&symbol)),
            })),
            Self::Header(header) => {
                let before = Header::of(file);
                header.put_on(file);
                Self::Header(Box::new(before))
            }
            Self::Reframe(frame) => {
                let Reframe { offset, filler, .. } = *frame;
                let before = Reframe { size: file.grid.size(), offset: TilePos::new(-offset.x, -offset.y), filler };
                let mut grid = Grid::filled(frame.size, filler);
                before.size.span().iter().for_each(|pos| grid.set(pos.offset(offset.x, offset.y), file.grid.get(pos)));
                file.grid = grid;
                content.shift = content.shift.offset(offset.x, offset.y);
                Self::Reframe(Box::new(before))
            }
        };
        undo.push(opposite);
    }
}

fn overwrite(grid: &mut Grid, start: u32, length: u32, symbol: char, undo: &mut Vec<Change>) {
    let cells = &mut grid.cells_mut()[start as usize..][..length as usize];
    let mut next = start;
    for run in cells.chunk_by(|a, b| a == b) {
        let (at, count) = (next, run.len() as u32);
        next += count;
        match undo.last_mut() {
            _ if run[0] == symbol => {}
            Some(Change::Run { start, length, symbol })
                if *symbol == run[0] && (*start + *length == at || *start == next) =>
            {
                (*start, *length) = (at.min(*start), *length + count);
            }
            _ => undo.push(Change::Run { start: at, length: count, symbol: run[0] }),
        }
    }
    cells.fill(symbol);
}
