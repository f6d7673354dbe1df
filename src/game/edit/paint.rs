//! Putting things into a level and taking them out.
//!
//! A thing goes into the grid if a character stands for it. Failing that, a tile gets a character
//! of its own in the legend, and anything else becomes an object. A layer has only a grid.

use std::fmt;

use super::history::Change;
use super::{Draft, cell, clipped};
use crate::game::level::{LevelFile, MOST_LAYERS, MOST_OBJECTS, Object};
use crate::sim::{FLAG, Kind, Piece, START, Thing, Tile, TilePos, TileSpan};

/// How far from its own cell a thing in the grid is looked for: to each side, and below.
const REACH: (i32, i32) = (3, 8);

/// Where a level keeps a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// Of the plane that is painted on.
    Cell(TilePos),
    /// An index into [`LevelFile::objects`].
    Object(usize),
}

/// What the level would hold more of than a file may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Full {
    Objects,
    Layers,
}

impl fmt::Display for Full {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Objects => write!(f, "it may have at most {MOST_OBJECTS} objects"),
            Self::Layers => write!(f, "it may have {MOST_LAYERS} layers on each side, and fewer if it is vast"),
        }
    }
}

impl Draft {
    /// Puts `thing` at `pos`. The start moves there, and so does a level's only flag.
    pub fn place(&mut self, pos: TilePos, thing: &Thing) -> Result<Spot, Full> {
        if [&START, &FLAG].contains(&thing.kind) && !self.is_on_layer() {
            match self.spots_of(thing.kind).as_slice() {
                &[only] => {
                    let old = self.object(only).filter(|_| *thing == Thing::plain(thing.kind));
                    let thing = old.map_or_else(|| thing.clone(), |old| old.thing);
                    return self.revise(only, Object { thing, at: pos.corner() });
                }
                several if *thing.kind == START => several.iter().rev().for_each(|&spot| self.remove(spot)),
                _ => {}
            }
        }
        self.add(Object { thing: thing.clone(), at: pos.corner() })
    }

    /// Fills `span` with a thing, in the grid.
    pub fn paint(&mut self, span: TileSpan, thing: &Thing) {
        let symbol = self.symbol_for(thing);
        if self.is_on_layer() {
            // Air must have a character, or the blanks of a short layer could not be written.
            self.air();
        }
        self.remove_objects(|object| object.thing.kind.is_tile() && span.contains(object.at.tile()));
        self.write(span, symbol);
    }

    /// Leaves only air in `span`.
    pub fn erase(&mut self, span: TileSpan) {
        self.remove_objects(|object| span.contains(object.at.tile()));
        self.erase_grid(span);
    }

    /// Erases all that [`copy`](Self::copy) would take.
    pub fn erase_selection(&mut self, span: TileSpan) {
        self.on_selected_planes(|draft| draft.erase(span));
    }

    pub(super) fn erase_grid(&mut self, span: TileSpan) {
        // Blanks stay as they are, so that erasing nothing changes no line of the file.
        let span = clipped(span, self.size());
        let grid = self.grid();
        let marked = |&y: &i32| (span.left..=span.right).any(|x| grid.get(TilePos::new(x, y)) != ' ');
        for y in (span.top..=span.bottom).filter(marked).collect::<Vec<_>>() {
            let air = self.air();
            self.write(TileSpan { top: y, bottom: y, ..span }, air);
        }
    }

    /// Paints the tile at `from`, and all like it that it joins.
    pub fn fill(&mut self, from: TilePos, thing: &Thing) {
        let (file, grid, size, plane) = (self.file(), self.grid(), self.size(), self.plane());
        let (Some(first), target) = (size.index(from), file.meaning(grid.get(from))) else { return };
        if target.as_ref() == Some(thing) {
            return;
        }
        let mut alike: Vec<char> = symbols(file).chain([' ']).filter(|&it| file.meaning(it) == target).collect();
        alike.push(grid.get(from));
        let mut open: Vec<bool> = grid.cells().iter().map(|symbol| alike.contains(symbol)).collect();

        let (width, mut seeds, mut runs) = (size.width as usize, vec![first], Vec::new());
        while let Some(seed) = seeds.pop() {
            if !open[seed] {
                continue;
            }
            let row = seed - seed % width;
            let start = (row..seed).rfind(|&index| !open[index]).map_or(row, |index| index + 1);
            let end = (seed..row + width).find(|&index| !open[index]).unwrap_or(row + width);
            open[start..end].fill(false);
            runs.push((start as u32, (end - start) as u32));
            for next in
                start.checked_sub(width).into_iter().chain((start + width < open.len()).then_some(start + width))
            {
                let begins_run = |&index: &usize| open[index] && (index == next || !open[index - 1]);
                seeds.extend((next..next + end - start).filter(begins_run));
            }
        }
        // In order, so that the history can join them up.
        runs.sort_unstable();
        let symbol = self.symbol_for(thing);
        runs.into_iter().for_each(|(start, length)| self.apply(Change::Run { plane, start, length, symbol }));
    }

    /// What is at `pos` or, if only air and scenery are, what is drawn over it: a lift's far end, a boss's head.
    pub fn find(&self, pos: TilePos) -> Option<Spot> {
        let file = self.file();
        let here = file.meaning(self.grid().get(pos)).map(|thing| thing.tile());
        if self.is_on_layer() {
            return (here != Some(Some(Tile::Air))).then_some(Spot::Cell(pos));
        }
        if let Some(index) = file.objects.iter().rposition(|object| object.at.tile() == pos) {
            return Some(Spot::Object(index));
        }
        if !matches!(here, Some(Some(Tile::Air | Tile::Scenery(_)))) {
            return Some(Spot::Cell(pos));
        }
        let tiles = |pos| file.meaning(file.grid.get(pos)).and_then(|thing| thing.tile()).unwrap_or_default();
        let covers = |Object { thing, at }: &Object| {
            let mut figures = Vec::new();
            thing.preview(*at, &tiles, &mut figures);
            figures.iter().any(|figure| figure.hitbox.overlaps(pos.rect().grown(-0.2, -0.2)))
        };
        let near = |object: &Object| super::draft_scene::drawn_within(object).overlaps(pos.rect());
        let nearby =
            TileSpan { left: pos.x - REACH.0, top: pos.y - 1, right: pos.x + REACH.0, bottom: pos.y + REACH.1 };
        let in_grid = || nearby.iter().map(Spot::Cell).find(|&spot| self.object(spot).is_some_and(|it| covers(&it)));
        (file.objects.iter().rposition(|object| near(object) && covers(object)).map(Spot::Object))
            .or_else(in_grid)
            .or_else(|| (here != Some(Some(Tile::Air))).then_some(Spot::Cell(pos)))
    }

    /// The thing at `spot` and where it lies. `None` for a character that means nothing.
    pub fn object(&self, spot: Spot) -> Option<Object> {
        match spot {
            Spot::Cell(pos) => Some(Object { thing: self.file().meaning(self.grid().get(pos))?, at: pos.corner() }),
            Spot::Object(index) => self.file().objects.get(index).cloned(),
        }
    }

    pub fn remove(&mut self, spot: Spot) {
        match spot {
            Spot::Cell(pos) => {
                let air = self.air();
                self.write(cell(pos), air);
            }
            Spot::Object(index) => self.apply(Change::Remove(index)),
        }
    }

    /// Moves the thing at `spot` or changes its settings, and returns where it is kept now.
    pub fn revise(&mut self, spot: Spot, object: Object) -> Result<Spot, Full> {
        match spot {
            _ if self.object(spot).as_ref() == Some(&object) => Ok(spot),
            Spot::Object(index) => {
                self.apply(Change::Replace(Box::new((index, object))));
                Ok(spot)
            }
            Spot::Cell(pos)
                if let Some(symbol) = self.sole_use_of_legend(pos).filter(|_| object.at == pos.corner()) =>
            {
                self.apply(Change::Legend(Box::new((symbol, Some(object.thing)))));
                Ok(spot)
            }
            Spot::Cell(pos) => {
                let new = self.add(object)?;
                if new != spot {
                    self.remove(Spot::Cell(pos));
                }
                Ok(new)
            }
        }
    }

    /// The character at `pos`, if the legend has it and it stands nowhere else.
    fn sole_use_of_legend(&self, pos: TilePos) -> Option<char> {
        let (file, symbol) = (self.file(), self.grid().get(pos));
        let is_alone =
            || file.planes().flat_map(|(_, grid)| grid.cells()).filter(|&&other| other == symbol).nth(1).is_none();
        (file.legend.contains_key(&symbol) && is_alone()).then_some(symbol)
    }

    /// Every place that holds a `kind`: the grid's, then the objects in order.
    pub fn spots_of(&self, kind: &Kind) -> Vec<Spot> {
        let file = self.file();
        let wanted = symbols(file).filter(|&symbol| file.meaning(symbol).is_some_and(|thing| thing.kind == kind));
        let mut spots = Vec::new();
        for symbol in wanted.collect::<std::collections::BTreeSet<_>>() {
            for (row, y) in file.grid.rows().zip(0..).filter(|(row, _)| row.contains(&symbol)) {
                spots.extend(
                    row.iter().zip(0..).filter(|it| *it.0 == symbol).map(|it| Spot::Cell(TilePos::new(it.1, y))),
                );
            }
        }
        let objects = file.objects.iter().enumerate().filter(|(_, object)| object.thing.kind == kind);
        spots.extend(objects.map(|(index, _)| Spot::Object(index)));
        spots
    }

    /// Whether `thing` would be placed in the grid, and so can be painted by dragging.
    pub fn fits_grid(&self, thing: &Thing) -> bool {
        self.is_on_layer() || thing.kind.is_tile() || known_symbol(self.file(), thing).is_some()
    }

    fn add(&mut self, object: Object) -> Result<Spot, Full> {
        let pos = object.at.tile();
        if object.at == pos.corner() && self.size().span().contains(pos) && self.fits_grid(&object.thing) {
            self.paint(cell(pos), &object.thing);
            return Ok(Spot::Cell(pos));
        }
        let twin = self.file().objects.iter().position(|other| *other == object);
        twin.map_or_else(|| self.push(object), Ok).map(Spot::Object)
    }

    pub(super) fn push(&mut self, object: Object) -> Result<usize, Full> {
        let index = Some(self.file().objects.len()).filter(|&count| count < MOST_OBJECTS).ok_or(Full::Objects)?;
        self.apply(Change::Insert(Box::new((index, object, None))));
        Ok(index)
    }

    /// On a layer, none is touched.
    fn remove_objects(&mut self, unwanted: impl Fn(&Object) -> bool) {
        if self.is_on_layer() {
            return;
        }
        let objects = self.file().objects.iter().enumerate().filter(|(_, object)| unwanted(object));
        for index in objects.map(|(index, _)| index).rev().collect::<Vec<_>>() {
            self.apply(Change::Remove(index));
        }
    }

    pub(super) fn air(&mut self) -> char {
        self.symbol_for(&super::air())
    }

    /// The character for `thing`, which is added to the legend if there is none.
    pub(super) fn symbol_for(&mut self, thing: &Thing) -> char {
        if let Some(symbol) = known_symbol(self.file(), thing) {
            return symbol;
        }
        // Digits are no kind's symbol. After them come letters of other alphabets, without end.
        let spare = ('1'..='9').chain('A'..='Z').chain('a'..='z').chain(('À'..).filter(|c| c.is_alphabetic()));
        let file = self.file();
        let is_free = |symbol: &char| file.meaning(*symbol).is_none() && !file.uses(*symbol);
        let symbol = spare.into_iter().find(is_free).expect("a file is too small to use up every letter");
        self.apply(Change::Legend(Box::new((symbol, Some(thing.clone())))));
        symbol
    }
}

/// Every visible character that means something in `file`.
pub(super) fn symbols(file: &LevelFile) -> impl Iterator<Item = char> {
    file.vocabulary.kinds().filter_map(|thing| thing.symbol()).chain(file.legend.keys().copied())
}

pub(super) fn known_symbol(file: &LevelFile, thing: &Thing) -> Option<char> {
    let own = thing.symbol().filter(|&symbol| file.meaning(symbol).as_ref() == Some(thing));
    let in_legend = || file.legend.iter().find(|(_, meaning)| *meaning == thing).map(|(&symbol, _)| symbol);
    // A question block that holds a mushroom is a power block, whatever it is called.
    let is_plain_tile = |thing: &Thing| !thing.kind.is_actor() && thing.own.is_none();
    let same_tile = || {
        let tile = file.tile_of(thing).filter(|_| is_plain_tile(thing))?;
        let look = |thing: &Thing| Piece::of(thing).filter(Piece::adds_to_tile);
        let is_same =
            |other: Thing| is_plain_tile(&other) && file.tile_of(&other) == Some(tile) && look(&other) == look(thing);
        symbols(file).find(|&symbol| file.meaning(symbol).is_some_and(is_same))
    };
    own.or_else(in_legend).or_else(same_tile)
}
