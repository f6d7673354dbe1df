//! A level being put together, with a list of what was dropped or guessed on the way.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::Imported;
use super::ends::{Ends, one_of_each};
use super::limits::RESERVED;
use super::notes::Notes;
use super::reader::level_size;
use super::shapes::clip;
use super::words::{GROUND, SLOPE_DOWN, SLOPE_UP};
use crate::game::content::Vocabulary;
use crate::game::level::{Grid, LevelFile, MOST_ACTORS, MOST_OBJECTS, Object};
use crate::sim::{Category, Content, FLAG, GridSize, Kind, START, Thing, Tile, TilePos, TileSpan, Value, Vec2};
use crate::support::printable;

pub struct Draft {
    pub notes: Notes,
    pub(super) file: LevelFile,
    /// Of what is in each cell.
    ranks: Vec<Rank>,
    /// Tiles that lost their cell to another, by symbol: the first, and how many.
    buried: BTreeMap<char, (TilePos, usize)>,
    /// Those whose direction is left to the ground around them.
    slopes: BTreeSet<TilePos>,
    /// They wait until all the tiles are known.
    things: Vec<(TilePos, Thing)>,
    ends: Ends,
    /// Of the pack that the level is for.
    pub vocabulary: Vocabulary,
    /// Things for which a level has no room: the first, and how many.
    surplus: Option<(TilePos, usize)>,
}

/// A tile to paint with.
#[derive(Clone, Copy)]
pub struct Brush {
    symbol: char,
    rank: Rank,
}

/// Where layers overlap, the later of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Scenery,
    Water,
    Item,
    Hazard,
    Platform,
    /// The slope at the edge of a shape, which another shape may cover.
    Edge,
    Ground,
    /// Bricks and the like are often drawn over the collision layer.
    Block,
    /// It must get through the floor that it leads to.
    Ladder,
}

impl Brush {
    pub fn under_ground(self) -> Self {
        Self { rank: Rank::Edge, ..self }
    }
}

impl Rank {
    fn of(thing: &Thing) -> Self {
        match (thing.kind.name, thing.kind.category) {
            (_, Category::Scenery) => Self::Scenery,
            (_, Category::Items) => Self::Item,
            ("water", _) => Self::Water,
            ("platform", _) => Self::Platform,
            ("ladder", _) => Self::Ladder,
            (GROUND, _) => Self::Ground,
            _ if thing.tile().is_some_and(Tile::is_hazard) => Self::Hazard,
            _ => Self::Block,
        }
    }
}

/// The catalog's character for a kind, by name.
pub fn symbol(kind: &str) -> char {
    Kind::named(kind).and_then(|kind| kind.symbol).expect("an import names only kinds that have a symbol")
}

/// A pack's own kind is written by its name, since its symbol may be one that the import uses for something else.
fn catalog_symbol(thing: &Thing) -> Option<char> {
    thing.kind.symbol.filter(|_| thing.own.is_none())
}

impl Draft {
    pub fn new(width: u64, height: u64) -> Result<Self> {
        let grid = Grid::filled(level_size(width, height)?, symbol("air"));
        ensure!(!grid.cells().is_empty(), "it is empty");
        let ranks = vec![Rank::Scenery; grid.cells().len()];
        let (notes, buried, slopes, things, ends, vocabulary, surplus) = Default::default();
        Ok(Self { notes, file: LevelFile::new(grid), ranks, buried, slopes, things, ends, vocabulary, surplus })
    }

    pub fn size(&self) -> GridSize {
        self.file.grid.size()
    }

    pub fn set(&mut self, pos: TilePos, symbol: char) {
        self.file.grid.set(pos, symbol);
    }

    /// Puts a block with other contents than its kind's usual ones, under a `symbol` of the level's own legend.
    pub fn set_holding(&mut self, pos: TilePos, symbol: char, block: &str, contents: &'static str) {
        let kind = Kind::named(block).expect("an import names only kinds in the catalog");
        let thing = || Thing::new(kind, [("contains", Value::Choice(contents))].into());
        self.file.legend.entry(symbol).or_insert_with(thing);
        self.set(pos, symbol);
    }

    /// A thing that the catalog has no symbol for gets one in the level's legend.
    pub fn brush(&mut self, thing: &Thing) -> Brush {
        let legend = &mut self.file.legend;
        let listed = || legend.iter().find(|(_, listed)| *listed == thing).map(|(&symbol, _)| symbol);
        let known = catalog_symbol(thing).filter(|_| thing.settings.is_empty()).or_else(listed);
        let mut spare = ('1'..='9').chain('A'..='Z').chain('a'..='z').chain('À'..='ƿ');
        let is_spare = |symbol: &char| !legend.contains_key(symbol) && Kind::with_symbol(*symbol).is_none();
        let Some(symbol) = known.or_else(|| spare.find(is_spare)) else {
            let lost = if catalog_symbol(thing).is_some() { "the settings of a" } else { "a" };
            self.notes.add(format!("dropped {lost} {}, since the legend is full", thing.kind.name));
            return Brush { symbol: catalog_symbol(thing).unwrap_or(symbol("air")), rank: Rank::of(thing) };
        };
        if known.is_none() {
            legend.insert(symbol, thing.clone());
        }
        Brush { symbol, rank: Rank::of(thing) }
    }

    pub fn paint(&mut self, pos: TilePos, brush: Brush) {
        if self.size().span().contains(pos) {
            self.paint_all(TileSpan { left: pos.x, top: pos.y, right: pos.x, bottom: pos.y }, brush);
        } else if brush.rank != Rank::Edge {
            self.notes.add("dropped something that lies outside the map").at(pos);
        }
    }

    pub fn paint_all(&mut self, span: TileSpan, brush: Brush) {
        let size = self.size();
        let span = clip(span, size.span());
        let symbols = self.file.grid.cells_mut();
        for y in span.top..=span.bottom {
            for x in span.left..span.right + 1 {
                let index = (y * size.width + x) as usize;
                if symbols[index] == brush.symbol {
                    continue;
                }
                let mut loser = brush;
                if brush.rank >= self.ranks[index] {
                    std::mem::swap(&mut loser.symbol, &mut symbols[index]);
                    std::mem::swap(&mut loser.rank, &mut self.ranks[index]);
                }
                if matches!(loser.rank, Rank::Item | Rank::Hazard | Rank::Block) {
                    self.buried.entry(loser.symbol).or_insert((TilePos::new(x, y), 0)).1 += 1;
                }
            }
        }
    }

    pub fn add_slope(&mut self, pos: TilePos) {
        self.slopes.extend(self.size().index(pos).map(|_| pos));
    }

    /// `None` outside the level, and where there is an enemy or a marker.
    pub(super) fn tile(&self, pos: TilePos) -> Option<Tile> {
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

    /// Puts an enemy, an item or a marker in a tile, or as near above it as there is room.
    pub fn place(&mut self, pos: TilePos, thing: &Thing) {
        match thing.kind {
            _ if self.things.len() + self.ends.len() >= MOST_ACTORS => self.surplus.get_or_insert((pos, 0)).1 += 1,
            kind if *kind == START => self.ends.starts.push((pos, thing.clone())),
            kind if *kind == FLAG && thing.settings.is_empty() => self.ends.flags.push(pos),
            _ => self.things.push((pos, thing.clone())),
        }
    }

    /// Puts something that need not keep to the grid.
    pub fn place_exactly(&mut self, at: Vec2, thing: Thing) {
        if !self.size().span().contains(at.tile()) {
            self.notes.add("dropped something that lies outside the map").at(at.tile());
        } else if self.file.objects.len() + RESERVED >= MOST_OBJECTS {
            self.surplus.get_or_insert((at.tile(), 0)).1 += 1;
        } else {
            self.file.objects.push(Object { thing, at });
        }
    }

    /// A door to another level. It is dropped with `note`, unless it has to do as the flag.
    pub fn add_dead_end(&mut self, pos: TilePos, note: String) {
        match self.ends.len() < MOST_ACTORS {
            true => self.ends.exits.push((pos, note)),
            false => self.surplus.get_or_insert((pos, 0)).1 += 1,
        }
    }

    pub fn finish(mut self, name: &str) -> Result<Imported> {
        self.file.name = printable(name).chars().take(LevelFile::LONGEST_NAME).collect();
        self.turn_slopes();
        self.settle_things();
        let ends = std::mem::take(&mut self.ends);
        let has_flag = self.file.objects.iter().any(|object| *object.thing.kind == FLAG);
        let has_floor = self.has_floor();
        self.add_ends(ends, has_flag);
        for (&symbol, &(first, count)) in &self.buried {
            let kind = self.file.meaning(symbol).map_or("tile", |thing| thing.kind.name);
            self.notes.add(format!("dropped {kind} that another layer covers")).at_many(first, count);
        }
        if let Some((first, count)) = self.surplus {
            self.notes.add("dropped enemies and items past what a level can hold").at_many(first, count);
        }
        self.drop_what_cannot_be_built()?;
        Ok(Imported {
            level: self.file,
            world: String::new(),
            shift: TilePos::default(),
            has_floor,
            notes: self.notes.lines(),
        })
    }

    pub fn has_floor(&self) -> bool {
        let is_floor = |run: &[char]| self.file.meaning(run[0]).and_then(|it| it.tile()).is_some_and(Tile::is_floor);
        self.file.grid.cells().chunk_by(|a, b| a == b).any(is_floor)
    }

    /// A slope rises towards the ground beside it, or along a line of slopes. One under a ceiling is ground.
    fn turn_slopes(&mut self) {
        let slopes = std::mem::take(&mut self.slopes);
        let rises = |pos: TilePos, way: i32| {
            let in_line = slopes.contains(&pos.offset(way, -1)) || slopes.contains(&pos.offset(-way, 1));
            2 * u8::from(self.is_solid(pos.offset(way, 0)))
                + u8::from(in_line)
                + u8::from(slopes.contains(&pos.offset(way, 0)))
        };
        let turned = |&pos: &TilePos| match rises(pos, 1).cmp(&rises(pos, -1)) {
            _ if self.is_solid(pos.offset(0, -1)) => (pos, GROUND),
            std::cmp::Ordering::Greater => (pos, SLOPE_UP),
            std::cmp::Ordering::Less => (pos, SLOPE_DOWN),
            std::cmp::Ordering::Equal => (pos, GROUND),
        };
        for (pos, kind) in slopes.iter().map(turned).collect::<Vec<_>>() {
            let guess = if kind == GROUND { "that a slope is flat ground" } else { "which way a slope rises" };
            self.notes.add(format!("guessed {guess}")).at(pos);
            self.set(pos, symbol(kind));
        }
    }

    fn settle_things(&mut self) {
        let mut things = std::mem::take(&mut self.things);
        let is_checkpoint = |thing: &Thing| thing.kind.name == "checkpoint";
        let checkpoints: Vec<TilePos> =
            things.iter().filter(|(_, it)| is_checkpoint(it)).map(|&(pos, _)| pos).collect();
        let mut kept = BTreeSet::from_iter(one_of_each(&checkpoints));
        things.retain(|(pos, thing)| !is_checkpoint(thing) || kept.remove(pos));

        for (wanted, thing) in things {
            if thing.kind.name == "coin" && matches!(self.tile(wanted), Some(Tile::Question(Content::Coins(_)))) {
                self.notes.add("guessed that a coin on a question block is the one inside it").at(wanted);
                continue;
            }
            let has_room = |pos: &TilePos| match thing.kind.is_tile() {
                true => self.is_vacant(*pos),
                false => self.size().span().contains(*pos) && !self.is_solid(*pos),
            };
            let Some(pos) = [wanted, wanted.offset(0, -1)].into_iter().find(has_room) else {
                self.notes.add(format!("dropped a {} that has no free tile to be in", thing.kind.name)).at(wanted);
                continue;
            };
            if pos != wanted {
                self.notes.add(format!("moved a {} up to a free tile", thing.kind.name)).at(pos);
            }
            match catalog_symbol(&thing).filter(|_| thing.settings.is_empty() && self.is_vacant(pos)) {
                Some(symbol) => self.set(pos, symbol),
                None => self.place_exactly(pos.corner(), thing),
            }
        }
    }
}
