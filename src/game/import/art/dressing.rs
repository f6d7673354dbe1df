//! Gives a level its pieces: as the looks of its tiles and things, and as layers.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::bitmap::{Animation, Bitmap, CLEAR};
use super::pieces::{Piece, Pieces};
use super::sheets::{NO_GLYPH, Sheets};
use super::sorting::changes;
use crate::game::import::draft::symbol;
use crate::game::import::notes::Notes;
use crate::game::level::{Grid, LevelFile};
use crate::sim::{Kind, SPRITE, Thing, Tile, TilePos, Value};

/// Those that are one column wide come first.
const SYMBOLS: [RangeInclusive<char>; 8] =
    ['0'..='z', 'À'..='ɏ', 'Α'..='ω', 'А'..='ҁ', 'Ḁ'..='ỿ', 'ᐁ'..='ᙬ', 'ⴰ'..='ⵧ', '一'..='龥'];
const MOST_SYMBOLS: usize = 20_000;

pub struct Dresser<'a> {
    file: &'a mut LevelFile,
    sheets: &'a mut Sheets,
    /// Pixels to a tile.
    side: u32,
    /// By the character that a thing had, which for scenery is none, and its sprite.
    symbols: HashMap<(Option<char>, &'static str), char>,
    /// From the last.
    spare: Vec<char>,
    /// Where each object stands.
    objects: HashMap<(TilePos, &'static str), usize>,
    pub notes: Notes,
}

/// What stands for a kind where there are only characters.
fn glyph(kind: &Kind) -> char {
    kind.symbol.or(kind.name.chars().next()).filter(char::is_ascii_graphic).unwrap_or('*')
}

impl<'a> Dresser<'a> {
    pub fn new(file: &'a mut LevelFile, sheets: &'a mut Sheets, side: u32) -> Self {
        let is_spare = |&symbol: &char| symbol.is_alphanumeric() && file.meaning(symbol).is_none();
        let mut spare = Vec::from_iter(SYMBOLS.into_iter().flatten().filter(is_spare).take(MOST_SYMBOLS));
        spare.reverse();
        let objects = file.objects.iter().enumerate().map(|(index, it)| ((it.at.tile(), it.thing.kind.name), index));
        Self { objects: objects.collect(), file, sheets, side, symbols: HashMap::new(), spare, notes: Notes::default() }
    }

    /// The character for what `old` stands for, or else for scenery, with a sprite.
    fn symbol(&mut self, old: Option<char>, sprite: &'static str) -> Result<char> {
        if let Some(&known) = self.symbols.get(&(old, sprite)) {
            return Ok(known);
        }
        let excess = || format!("its art makes more than the limit of {MOST_SYMBOLS} different tiles in a level");
        let new = self.spare.pop().with_context(excess)?;
        let mut thing = old.and_then(|old| self.file.meaning(old)).unwrap_or_else(|| {
            let scenery = Kind::named("scenery").expect("scenery is in the catalog");
            Thing::new(scenery, [("dim", Value::Flag(false))].into())
        });
        thing.settings.insert(SPRITE.name, Value::Choice(sprite));
        self.file.legend.insert(new, thing);
        self.symbols.insert((old, sprite), new);
        Ok(new)
    }

    fn restyle(&mut self, pos: TilePos, kind: &Kind, drawing: &Rc<Animation>) -> Result<()> {
        let sprite = self.sheets.name(drawing, self.side, glyph(kind))?;
        let symbol = self.symbol(Some(self.file.grid.get(pos)), sprite)?;
        self.file.grid.set(pos, symbol);
        Ok(())
    }

    /// Gives a look to the thing of `kind` that was put at `pos`, or just above for want of room, unless it was dropped.
    pub fn thing(&mut self, pos: TilePos, kind: &'static Kind, drawing: &Rc<Animation>) -> Result<()> {
        let is_bare = |thing: &Thing| thing.kind == kind && !thing.settings.contains_key(SPRITE.name);
        for pos in [pos, pos.offset(0, -1)] {
            if self.file.meaning(self.file.grid.get(pos)).as_ref().is_some_and(is_bare) {
                return self.restyle(pos, kind, drawing);
            }
            if let Some(index) = self.objects.remove(&(pos, kind.name)) {
                let sprite = self.sheets.name(drawing, self.side, glyph(kind))?;
                self.file.objects[index].thing.settings.insert(SPRITE.name, Value::Choice(sprite));
                break;
            }
        }
        Ok(())
    }

    /// Each lasting tile takes the piece that shows it. The rest make `layers`, of which the first few are `behind` the play.
    pub fn scenery(&mut self, pieces: &Pieces, behind: u8, layers: u8) -> Result<()> {
        let (size, air) = (self.file.grid.size(), symbol("air"));
        let used = HashSet::<char>::from_iter(self.file.grid.cells().iter().copied());
        let meaning = |symbol| self.file.meaning(symbol).and_then(|thing| Some((symbol, (thing.kind, thing.tile()?))));
        let (tiles, bare): (HashMap<_, _>, _) =
            (used.into_iter().filter_map(meaning).collect(), self.file.grid.clone());
        let tile_at = |pos| tiles.get(&bare.get(pos)).copied();
        let is_lasting = |tile| !matches!(tile, Tile::Air | Tile::Water | Tile::Scenery(_)) && !changes(tile);

        // A wall behind the play is in a tile's cell too, but it is more often elsewhere.
        let mut votes: HashMap<Piece, i64> = HashMap::new();
        for (&pos, stack) in &pieces.cells {
            let vote = if tile_at(pos).is_some_and(|(_, tile)| is_lasting(tile)) { 2 } else { -1 };
            stack.iter().for_each(|&piece| *votes.entry(piece).or_default() += vote);
        }
        let is_opaque = Vec::from_iter(pieces.drawings.iter().map(|it| it.pixels().all(|pixel| pixel != CLEAR)));
        let blank = Rc::new(Animation::still(Bitmap::from_fn(self.side, self.side, |_, _| CLEAR)));
        let has_look = |pos| pieces.cells.get(&pos).is_some_and(|stack| stack.iter().any(|piece| votes[piece] > 0));
        let has_own_ground = size.span().iter().any(has_look);

        let (mut grids, mut as_scenery) = (vec![Grid::filled(size, air); layers.into()], HashMap::new());
        for pos in size.span().iter() {
            let mut stack = pieces.cells.get(&pos).map(|stack| stack.to_vec()).unwrap_or_default();
            let mut back = stack.partition_point(|piece| piece.layer < behind);
            let mut first_seen = stack[..back].iter().rposition(|it| is_opaque[it.drawing as usize]).unwrap_or(0);
            let is_solid = |(x, y)| {
                size.index(pos.offset(x, y)).is_none() || tile_at(pos.offset(x, y)).is_some_and(|it| it.1.is_solid())
            };
            match tile_at(pos) {
                Some((_, Tile::Scenery(_))) if pieces.cells.contains_key(&pos) => self.file.grid.set(pos, air),
                Some((kind, tile)) if is_lasting(tile) => match stack.iter().position(|piece| votes[piece] > 0) {
                    // It is drawn over all that is behind the play, so it takes the nearest of that.
                    Some(index) => {
                        let piece = stack.remove(index.max(back.saturating_sub(1)));
                        back -= usize::from(piece.layer < behind);
                        first_seen = first_seen.min(back);
                        self.restyle(pos, kind, &pieces.drawings[piece.drawing as usize])?;
                    }
                    None if has_own_ground && [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)].into_iter().all(is_solid) => {
                        self.restyle(pos, kind, &blank)?;
                    }
                    None => {
                        _ = self.notes.add(format!("gave the game's look to {} that has no picture", kind.name)).at(pos)
                    }
                },
                _ => {}
            }
            for piece in &stack[first_seen..] {
                if let Entry::Vacant(entry) = as_scenery.entry(piece.drawing) {
                    let sprite = self.sheets.name(&pieces.drawings[piece.drawing as usize], self.side, NO_GLYPH)?;
                    entry.insert(self.symbol(None, sprite)?);
                }
                grids[usize::from(piece.layer)].set(pos, as_scenery[&piece.drawing]);
            }
        }
        let shown = |grids: Vec<Grid>| grids.into_iter().filter(|it| it.cells().iter().any(|&it| it != air)).collect();
        self.file.layers.front = shown(grids.split_off(behind.into()));
        self.file.layers.back = shown(grids);
        let used = HashSet::<char>::from_iter(self.file.planes().flat_map(|(_, grid)| grid.cells().iter().copied()));
        self.file.legend.retain(|symbol, _| used.contains(symbol));
        Ok(())
    }
}
