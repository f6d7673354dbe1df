//! The smallest changes to a level, each of which can give its inverse. An undo step is a list of inverses.

use crate::game::level::{Backdrops, Grid, LevelFile, Object};
use crate::sim::{Cutscene, GridSize, Logic, Look, Pins, Plane, Thing, TilePos};

/// A level being edited, and how it relates to the file it came from.
#[derive(Clone, Debug)]
pub struct Content {
    pub file: LevelFile,
    /// For each object, which of the file's it was at first.
    pub origins: Vec<Option<usize>>,
    /// For each of the file's planes in order, which it was at first.
    pub plane_origins: Vec<Option<Plane>>,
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
    pub backdrops: Backdrops,
    pub logic: Vec<Logic>,
    pub scenes: Vec<Cutscene>,
}

impl Header {
    pub fn of(file: &LevelFile) -> Self {
        let LevelFile { look, time_limit, heroes, .. } = *file;
        let (name, author, description) = (file.name.clone(), file.author.clone(), file.description.clone());
        Self {
            name,
            author,
            description,
            look,
            time_limit,
            heroes,
            pins: file.pins.clone(),
            logic: file.logic.clone(),
            scenes: file.scenes.clone(),
            backdrops: file.backdrops.clone(),
        }
    }

    fn put_on(self, file: &mut LevelFile) {
        (file.name, file.author, file.description) = (self.name, self.author, self.description);
        (file.look, file.time_limit, file.heroes, file.pins) = (self.look, self.time_limit, self.heroes, self.pins);
        file.backdrops = self.backdrops;
        file.logic = self.logic;
        file.scenes = self.scenes;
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
        plane: Plane,
        start: u32,
        length: u32,
        symbol: char,
    },
    Insert(Box<(usize, Object, Option<usize>)>),
    Replace(Box<(usize, Object)>),
    Remove(usize),
    /// With which plane of the file it was at first.
    InsertLayer(Box<(Plane, Grid, Option<Plane>)>),
    RemoveLayer(Plane),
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
            Self::Run { plane, start, length, symbol } => {
                return overwrite(
                    &mut file.plane_mut(plane).cells_mut()[start as usize..][..length as usize],
                    (plane, start),
                    symbol,
                    undo,
                );
            }
            Self::InsertLayer(entry) => {
                let (plane, grid, origin) = *entry;
                content.plane_origins.insert(planes_before(file, plane), origin);
                file.layers.side_mut(plane).insert(plane.index().unwrap_or(0), grid);
                Self::RemoveLayer(plane)
            }
            Self::RemoveLayer(plane) => {
                let origin = content.plane_origins.remove(planes_before(file, plane));
                let grid = file.layers.side_mut(plane).remove(plane.index().unwrap_or(0));
                Self::InsertLayer(Box::new((plane, grid, origin)))
            }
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
                for old in file.layers.back.iter_mut().chain(&mut file.layers.front).chain([&mut file.grid]) {
                    let mut grid = Grid::filled(frame.size, filler);
                    before.size.span().iter().for_each(|pos| grid.set(pos.offset(offset.x, offset.y), old.get(pos)));
                    *old = grid;
                }
                content.shift = content.shift.offset(offset.x, offset.y);
                Self::Reframe(Box::new(before))
            }
        };
        undo.push(opposite);
    }
}

fn planes_before(file: &LevelFile, plane: Plane) -> usize {
    file.planes().filter(|&(other, _)| other < plane).count()
}

/// `cells` are those of `plane` from `start` on.
fn overwrite(cells: &mut [char], (plane, start): (Plane, u32), symbol: char, undo: &mut Vec<Change>) {
    let mut next = start;
    for run in cells.chunk_by(|a, b| a == b) {
        let (at, count) = (next, run.len() as u32);
        next += count;
        match undo.last_mut() {
            _ if run[0] == symbol => {}
            Some(Change::Run { plane: other, start, length, symbol })
                if (*other, *symbol) == (plane, run[0]) && (*start + *length == at || *start == next) =>
            {
                (*start, *length) = (at.min(*start), *length + count);
            }
            _ => undo.push(Change::Run { plane, start: at, length: count, symbol: run[0] }),
        }
    }
    cells.fill(symbol);
}
