//! An unfinished level as a [`Scene`], for the game's own painters.

use std::collections::HashMap;

use super::paint::symbols;
use crate::game::level::{LevelFile, Object};
use crate::sim::{Figure, GridSize, Look, Rect, Scene, Thing, Tile, TilePos, Value, Vec2};

/// No plain thing is drawn farther than this from its cell, in tiles. The flag's pole is the tallest.
const USUAL_REACH: f64 = 9.0;

/// Made afresh for each frame, at a cost that does not grow with the grid.
pub struct DraftScene<'a> {
    file: &'a LevelFile,
    ascii_tiles: [Tile; 128],
    meanings: HashMap<char, (Thing, Tile)>,
    /// The objects that are tiles, which win over the grid.
    placed_tiles: HashMap<TilePos, &'a Thing>,
}

impl<'a> DraftScene<'a> {
    pub fn new(file: &'a LevelFile) -> Self {
        let meaning = |symbol| {
            let thing = file.meaning(symbol)?;
            let tile = thing.tile().unwrap_or_default();
            Some((symbol, (thing, tile)))
        };
        let meanings: HashMap<_, _> = symbols(file).filter_map(meaning).collect();
        let ascii_tiles =
            std::array::from_fn(|code| meanings.get(&char::from(code as u8)).map_or(Tile::Air, |it| it.1));
        let tiles = file.objects.iter().filter(|object| object.thing.kind.is_tile());
        let placed_tiles = tiles.map(|object| (object.at.tile(), &object.thing)).collect();
        Self { file, ascii_tiles, meanings, placed_tiles }
    }

    /// Whether the character at `pos` means nothing.
    pub fn is_unknown(&self, pos: TilePos) -> bool {
        let symbol = self.file.grid.get(pos);
        symbol != ' ' && !self.meanings.contains_key(&symbol)
    }

    /// At least those enemies, items and markers that may show in `area`, each with its cell's corner.
    pub fn actors(&self, area: Rect) -> impl Iterator<Item = (&Thing, Vec2)> {
        let cells = super::clipped(area.grown(USUAL_REACH, USUAL_REACH).tiles(), self.size());
        let in_grid =
            cells.iter().filter_map(|pos| Some((&self.meanings.get(&self.file.grid.get(pos))?.0, pos.corner())));
        let objects = self.file.objects.iter().filter(move |object| reach(object).overlaps(area));
        in_grid.chain(objects.map(|object| (&object.thing, object.at))).filter(|(thing, _)| thing.kind.is_actor())
    }
}

/// A box around all that is drawn for an object, its path and destination included.
pub(super) fn reach(Object { thing, at }: &Object) -> Rect {
    let cell = |at: Vec2| Rect::new(at.x, at.y, 1.0, 1.0);
    let widen = |all: Rect, (name, value): (&&str, &Value)| match (*name, value) {
        ("width", Value::Number(width)) => all.grown(*width, 0.0),
        ("height", Value::Number(height)) => all.grown(0.0, *height),
        (_, Value::Place(place)) => all.union(cell(*place)),
        (_, Value::Path(stops)) => stops.iter().fold(all, |all, &stop| all.union(cell(*at + stop))),
        _ => all,
    };
    thing.settings.iter().fold(cell(*at), widen).grown(USUAL_REACH, USUAL_REACH)
}

impl Scene for DraftScene<'_> {
    fn size(&self) -> GridSize {
        self.file.grid.size()
    }

    fn look(&self) -> Look {
        self.file.look
    }

    fn tile(&self, pos: TilePos) -> Tile {
        if let Some(thing) = self.placed_tiles.get(&pos).filter(|_| self.size().span().contains(pos)) {
            return thing.tile().unwrap_or_default();
        }
        let symbol = self.file.grid.get(pos);
        let other = || self.meanings.get(&symbol).map_or(Tile::Air, |meaning| meaning.1);
        self.ascii_tiles.get(symbol as usize).copied().unwrap_or_else(other)
    }

    fn tick(&self) -> u32 {
        0
    }

    fn figures(&self, area: Rect, out: &mut Vec<Figure>) {
        for (thing, cell) in self.actors(area) {
            thing.preview(cell, &|pos| self.tile(pos), out);
        }
    }
}
