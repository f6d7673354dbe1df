//! From a level's file to its [`LevelLooks`].

use std::collections::HashMap;
use std::sync::Arc;

use super::build::{Finding, unknown_symbol};
use super::{Grid, LevelFile, Place};
use crate::sim::{Backdrop, Level, LevelLooks, Piece, PieceGrid, Plane, Rect, TilePos, Value, Vec2};
use crate::support::unknown_name;

/// Gives each different piece a number.
#[derive(Default)]
struct Numbering {
    pieces: Vec<Piece>,
    numbers: HashMap<Piece, u16>,
}

impl Numbering {
    fn of(&mut self, piece: Option<Piece>) -> u16 {
        let Some(piece) = piece else { return 0 };
        *self.numbers.entry(piece).or_insert_with(|| {
            self.pieces.push(piece);
            // No file has room for so many.
            self.pieces.len().try_into().unwrap_or(0)
        })
    }

    /// `piece` is asked once for each character, with the place where it first stands.
    fn grid(&mut self, grid: &Grid, mut piece: impl FnMut(char, TilePos) -> Option<Piece>) -> PieceGrid {
        let (mut known, mut cells) = (HashMap::new(), Vec::with_capacity(grid.cells().len()));
        for run in grid.cells().chunk_by(|a, b| a == b) {
            let (index, width) = (cells.len() as i32, grid.size().width);
            let first = TilePos::new(index % width, index / width);
            let number = *known.entry(run[0]).or_insert_with(|| self.of(piece(run[0], first)));
            cells.resize(cells.len() + run.len(), number);
        }
        cells
    }
}

impl LevelFile {
    /// `None` if it adds nothing to the picture. `level` is the rest of what this file builds.
    pub(super) fn looks(&self, level: &Level, errors: &mut Vec<Finding>) -> Option<Arc<LevelLooks>> {
        let mut numbering = Numbering::default();
        let tiles = self.tile_looks(&mut numbering);
        let (mut back, mut front) = (Vec::new(), Vec::new());
        for (plane, grid) in self.planes().filter(|(plane, _)| *plane != Plane::Tiles) {
            let cells = numbering.grid(grid, |symbol, first| {
                let thing = self.meaning(symbol);
                if thing.is_none() {
                    errors.push((Place::Layer(plane, first), "unknown-symbol", unknown_symbol(self, symbol)));
                }
                Piece::of(&thing?)
            });
            if plane < Plane::Tiles { &mut back } else { &mut front }.push(cells);
        }
        let (objects, backdrop) = (self.scenery_objects(), self.backdrops.level.clone());
        let areas = self.area_backdrops(level, errors);
        let has_backdrops = backdrop.is_some() || areas.iter().any(|(_, backdrop)| backdrop.is_some());
        let pieces = numbering.pieces;
        (has_backdrops || !pieces.is_empty() || !objects.is_empty())
            .then(|| Arc::new(LevelLooks { size: level.size, pieces, tiles, back, front, objects, backdrop, areas }))
    }

    /// The piece of a character in `tiles`, if it is one that painters must be told of.
    pub fn tile_piece(&self, symbol: char) -> Option<Piece> {
        Piece::of(&self.meaning(symbol).filter(|thing| thing.tile().is_some())?).filter(Piece::adds_to_tile)
    }

    /// The objects that are scenery, each with the corner of its cell.
    pub fn scenery_objects(&self) -> Vec<(Vec2, Piece)> {
        let scenery = self.objects.iter().filter(|object| object.thing.kind.is_scenery());
        scenery.filter_map(|object| Some((object.at, Piece::of(&object.thing)?))).collect()
    }

    fn tile_looks(&self, numbering: &mut Numbering) -> PieceGrid {
        let placed = self.objects.iter().filter(|object| object.thing.kind.is_tile());
        let placed = Vec::from_iter(placed.map(|it| (it.at.tile(), Piece::of(&it.thing).filter(Piece::adds_to_tile))));
        // Most levels have none, and are spared a pass over the grid.
        let in_legend = self.legend.keys().any(|&symbol| self.tile_piece(symbol).is_some());
        if !in_legend && self.vocabulary.own_kinds().is_empty() && placed.iter().all(|(_, piece)| piece.is_none()) {
            return PieceGrid::new();
        }
        let mut cells = numbering.grid(&self.grid, |symbol, _| self.tile_piece(symbol));
        for (pos, piece) in placed {
            if let Some(index) = self.grid.size().index(pos) {
                cells[index] = numbering.of(piece);
            }
        }
        if cells.iter().all(|&cell| cell == 0) { PieceGrid::new() } else { cells }
    }

    /// For each area that has a backdrop or a theme of its own.
    fn area_backdrops(&self, level: &Level, errors: &mut Vec<Finding>) -> Vec<(Rect, Option<Arc<Backdrop>>)> {
        let (mut areas, kinds) = (Vec::new(), &level.pins.kinds);
        for (thing, cell) in level.placed() {
            let Some((backdrop, theme)) = thing.kind.setting("backdrop").zip(thing.kind.setting("theme")) else {
                continue;
            };
            let has_theme = *thing.value(theme, kinds) != theme.default_value();
            match &*thing.value(backdrop, kinds) {
                Value::Text(name) if let Some(found) = self.backdrops.find(name) => {
                    areas.push((thing.footprint(cell, kinds), Some(found.clone())));
                }
                Value::Text(name) if !name.is_empty() => {
                    let message = unknown_name("backdrop", name, self.backdrops.named.keys().map(String::as_str));
                    errors.push((self.place_of(thing, cell), "unknown-name", message));
                    break;
                }
                _ if has_theme => areas.push((thing.footprint(cell, kinds), None)),
                _ => {}
            }
        }
        areas
    }
}
