//! From a level's file to a level that can be played, finding what is wrong on the way.

use foldhash::HashMap;

use super::casting::cast_scenes;
use super::logic::wiring_errors;
use super::{LevelFile, MOST_ACTORS, Object};
use crate::sim::{
    BitSet, FLAG, GEM, KEY, Level, Placement, Plane, Rect, START, Settings, Shape, StateTable, Thing, Tile, TilePos,
    Value, Vec2,
};
use crate::support::ProblemCode;

/// Past this many, more problems would only hide the first.
const MOST_PROBLEMS: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct BuildProblem {
    pub code: ProblemCode,
    pub message: String,
    pub place: Place,
    /// A level with only warnings can be played.
    pub is_warning: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Tile(TilePos),
    Layer(Plane, TilePos),
    /// An index into [`LevelFile::objects`].
    Object(usize),
    /// An index into [`LevelFile::logic`].
    Logic(usize),
    /// An index into [`LevelFile::scenes`], and perhaps one into its steps.
    Scene(usize, Option<usize>),
    Level,
}

/// What placing a thing does, worked out once however often it is placed.
#[derive(Clone, Copy, Default)]
struct Placer {
    tile: Option<Tile>,
    actor: Option<u32>,
    is_start: bool,
}

/// A problem's place, code and message.
pub(super) type Finding = (Place, ProblemCode, String);

struct Builder {
    level: Level,
    starts: Vec<(Vec2, Place)>,
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
}

impl LevelFile {
    /// The level, unless one of the problems is more than a warning.
    pub fn build(&self) -> (Option<Level>, Vec<BuildProblem>) {
        let (level, problems) = self.build_anyway();
        (problems.iter().all(|problem| problem.is_warning).then_some(level), problems)
    }

    /// As much of the level as there is, for its author to try.
    pub fn build_anyway(&self) -> (Level, Vec<BuildProblem>) {
        let size = self.grid.size();
        let level = Level {
            name: self.name.clone(),
            look: self.look,
            looks: None,
            time_limit: self.time_limit,
            size,
            tiles: vec![Tile::Air; (size.width * size.height) as usize],
            start: Vec2::ZERO,
            start_settings: Settings::new(),
            things: Vec::new(),
            own_kinds: self.vocabulary.own_kinds().clone(),
            placements: Vec::new(),
            logic: self.logic.clone(),
            pins: self.pins.clone(),
            scenes: self.scenes.clone(),
            is_limited: false,
        };
        let mut builder = Builder { level, starts: Vec::new(), errors: Vec::new(), warnings: Vec::new() };
        builder.add_grid(self);
        for (index, object) in self.objects.iter().enumerate() {
            builder.add_object(object, Place::Object(index));
        }
        builder.level.looks = self.looks(&builder.level, &mut builder.errors);
        builder.check_whole();
        builder.check_counted();
        builder.errors.extend(wiring_errors(&builder.level));
        let (errors, warnings) = cast_scenes(&mut builder.level);
        builder.errors.extend(errors);
        builder.warnings.extend(warnings);
        builder.warnings.extend(self.warnings(&builder.level).take(MOST_PROBLEMS));

        let problems = |found: Vec<_>, is_warning| {
            found.into_iter().take(MOST_PROBLEMS).map(move |(place, code, message)| BuildProblem {
                code,
                message,
                place,
                is_warning,
            })
        };
        (builder.level, problems(builder.errors, false).chain(problems(builder.warnings, true)).collect())
    }
}

impl Builder {
    fn add_grid(&mut self, file: &LevelFile) {
        let mut placers = HashMap::default();
        for (row, y) in file.grid.rows().zip(0..) {
            let mut pos = TilePos::new(0, y);
            for run in row.chunk_by(|a, b| a == b) {
                let placer = *placers.entry(run[0]).or_insert_with(|| self.learn_symbol(file, run[0], pos));
                for _ in run {
                    self.place(placer, pos.corner(), Place::Tile(pos));
                    pos.x += 1;
                }
            }
        }
    }

    /// A fault of a symbol is reported once, where the symbol is first used.
    fn learn_symbol(&mut self, file: &LevelFile, symbol: char, first: TilePos) -> Placer {
        let Some(thing) = file.meaning(symbol) else {
            self.errors.push((Place::Tile(first), "unknown-symbol", unknown_symbol(file, symbol)));
            return Placer::default();
        };
        self.learn(&thing, Place::Tile(first))
    }

    fn learn(&mut self, thing: &Thing, place: Place) -> Placer {
        let thing = &*thing.resolved();
        for setting in thing.known_settings().iter().filter(|setting| matches!(setting.shape, Shape::Place)) {
            match thing.settings.get(setting.name) {
                Some(Value::Place(to)) if self.level.size.span().contains(to.tile()) => {}
                Some(_) => self.errors.push((
                    place,
                    "outside-level",
                    format!("this {}'s `{}` is outside the level", thing.name(), setting.name),
                )),
                None => self.errors.push((
                    place,
                    "missing-key",
                    format!("a {} needs `{}`: {}", thing.name(), setting.name, setting.summary),
                )),
            }
        }
        let is_start = *thing.kind == START;
        if is_start {
            self.level.start_settings = thing.settings.clone();
        }
        let actor = (thing.kind.is_actor() && !is_start).then(|| {
            self.level.things.push(thing.clone());
            self.level.things.len() as u32 - 1
        });
        Placer { tile: thing.tile_among(&self.level.own_kinds), actor, is_start }
    }

    fn place(&mut self, placer: Placer, cell: Vec2, place: Place) {
        if let Some((tile, index)) = placer.tile.zip(self.level.size.index(cell.tile())) {
            self.level.tiles[index] = tile;
        }
        if let Some(thing) = placer.actor.filter(|_| self.level.placements.len() <= MOST_ACTORS) {
            self.level.placements.push(Placement { thing, cell });
        }
        if placer.is_start && self.starts.len() < MOST_PROBLEMS {
            self.starts.push((cell, place));
        }
    }

    fn add_object(&mut self, Object { thing, at }: &Object, place: Place) {
        let (name, size) = (thing.name(), self.level.size);
        let reaches_in = || {
            let footprint = thing.footprint(*at, &self.level.pins.kinds);
            (footprint.w, footprint.h) != (1.0, 1.0) && footprint.overlaps(size.span().rect())
        };
        // Scenery may stand outside the level and lean in.
        if !size.span().contains(at.tile()) && !reaches_in() && !thing.kind.is_scenery() {
            let message = format!("this {name} is outside the level, which is {} by {} tiles", size.width, size.height);
            let essential = thing.kind.is_tile() || [&START, &FLAG].contains(&thing.kind);
            if essential { &mut self.errors } else { &mut self.warnings }.push((place, "outside-level", message));
        } else if thing.kind.is_tile() && *at != at.tile().corner() {
            self.errors.push((
                place,
                "off-grid",
                format!("a {name} fills a cell of the grid, so its `x` and `y` must be whole numbers"),
            ));
        }
        if !thing.kind.is_scenery() {
            let placer = self.learn(thing, place);
            self.place(placer, *at, place);
        }
    }

    fn check_whole(&mut self) {
        match self.starts.first() {
            None => self.errors.push((
                Place::Level,
                "no-start",
                "the level has no start; put an `@` where the hero begins".into(),
            )),
            Some(&(cell, place)) => {
                self.level.start = cell;
                if self.level.is_walled(Rect::in_cell(cell, Vec2::new(0.5, 0.9))) {
                    self.errors.push((place, "inside-solid", "the start is inside a wall".into()));
                }
            }
        }
        for &(_, place) in self.starts.iter().skip(1) {
            self.errors.push((place, "second-start", "the level already has a start; it must have just one".into()));
        }
        if !self.level.things.iter().any(|thing| *thing.kind == FLAG) {
            self.errors.push((Place::Level, "no-flag", "the level has no flag; put an `F` where it ends".into()));
        }
        let of_kinds = self.level.own_kinds.iter().filter_map(|kind| kind.table.as_deref());
        let mut bulk = 0;
        if of_kinds.chain(self.level.things.iter().filter_map(Thing::table)).any(|table| {
            bulk += table.bulk();
            bulk > StateTable::MOST_BULK
        }) {
            let message = format!(
                "the level's things have more than {} states and rules in all, counting each object's; \
                 place those that are alike by a symbol",
                StateTable::MOST_BULK
            );
            self.errors.push((Place::Level, "too-large", message));
        }
        if self.level.placements.len() > MOST_ACTORS {
            self.errors.push((
                Place::Level,
                "too-large",
                format!("the level has too many enemies, items and markers; the limit is {MOST_ACTORS}"),
            ));
        }
    }

    /// Gems, keys and locks are each known by a number.
    fn check_counted(&mut self) {
        let fits = |kind| self.level.placements_of(kind).len() <= BitSet::MOST;
        let counted = [("gems", fits(&GEM)), ("keys", fits(&KEY)), ("locks", self.level.number_locks())];
        for (name, _) in counted.into_iter().filter(|(_, fits)| !fits) {
            self.errors.push((
                Place::Level,
                "too-large",
                format!("the level has too many {name}; the limit is {}", BitSet::MOST),
            ));
        }
    }
}

pub(super) fn unknown_symbol(file: &LevelFile, symbol: char) -> String {
    let other_case =
        if symbol.is_ascii_uppercase() { symbol.to_ascii_lowercase() } else { symbol.to_ascii_uppercase() };
    let look_alike = if symbol == '0' { 'o' } else { other_case };
    match (symbol, file.meaning(look_alike)) {
        ('\t', _) => "a tab has no width in tiles; indent every row alike, and write `.` for air".into(),
        (_, Some(thing)) => format!("unknown character `{symbol}`; did you mean `{look_alike}` ({})?", thing.name()),
        _ if symbol.is_ascii_graphic() => {
            format!("unknown character `{symbol}`; give it a meaning in [legend], or use `.` for air")
        }
        _ => format!(
            "unknown character `{}` (U+{:04X}); give it a meaning in [legend], or use `.` for air",
            symbol.escape_debug(),
            u32::from(symbol)
        ),
    }
}
