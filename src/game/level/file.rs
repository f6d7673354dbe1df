//! A level as its file has it, finished or not.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::{BLANK, Rows};
use super::identity::Digest256;
use super::logic::read_logic;
use super::scenes::{SceneSpans, read_scenes};
use super::{Backdrops, BuildProblem, FORMAT, Grid, LayerLayout, Layers, MOST_OBJECTS, Medals, Place};
use crate::game::config::{read_coordinate, read_pins, read_settings};
use crate::game::content::{THINGS_KEY, Things, Vocabulary};
use crate::game::schema::or_own;
use crate::sim::{ColorRole, Cutscene, Heroes, Kind, Logic, Look, Own, Pins, Theme, Thing, Tile, TilePos, Vec2};
use crate::support::{Expected, Field, Fields, FileError, Problem, Source, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct LevelFile {
    /// Empty if the file gives none.
    pub name: String,
    pub author: String,
    pub description: String,
    pub look: Look,
    /// In seconds.
    pub time_limit: Option<u32>,
    pub medals: Medals,
    /// How many it takes to win.
    pub heroes: usize,
    pub grid: Grid,
    pub layers: Layers,
    pub backdrops: Backdrops,
    /// The file's own meanings, which win over the catalog's symbols.
    pub legend: BTreeMap<char, Thing>,
    pub objects: Vec<Object>,
    pub logic: Vec<Logic>,
    pub pins: Pins,
    pub scenes: Vec<Cutscene>,
    /// What it may name. Of this, only its own things are a part of its text.
    pub vocabulary: Vocabulary,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub thing: Thing,
    /// The top left corner of its cell.
    pub at: Vec2,
}

/// Where the parts of a [`LevelFile`] were in its [`Source`].
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The whole `tiles` value, with its quotes.
    pub tiles: Span,
    pub rows: Rows,
    pub layers: Vec<LayerLayout>,
    pub objects: Vec<Span>,
    logic: Vec<Span>,
    scenes: Vec<SceneSpans>,
    /// The keys of `[legend]`.
    legend: Vec<(char, Span)>,
    pub things: Things,
    /// What `tiles` comes to. It is worked out on loading, while the tiles still have their names.
    pub(super) terrain: Digest256,
}

impl LevelFile {
    pub const LONGEST_NAME: usize = 200;
    pub const LONGEST_DESCRIPTION: usize = 500;
    pub const LONGEST_TIME: u32 = 86_400;

    pub fn new(grid: Grid) -> Self {
        let (name, author, description, look, medals, legend, objects, pins, vocabulary) = Default::default();
        Self {
            name,
            author,
            description,
            look,
            time_limit: None,
            medals,
            heroes: 1,
            grid,
            layers: Layers::default(),
            backdrops: Backdrops::default(),
            legend,
            objects,
            logic: Vec::new(),
            pins,
            scenes: Vec::new(),
            vocabulary,
        }
    }

    pub fn parse(source: &Source) -> Result<(Self, Layout), FileError> {
        Self::parse_with(source, &Vocabulary::default())
    }

    pub fn parse_with(source: &Source, vocabulary: &Vocabulary) -> Result<(Self, Layout), FileError> {
        source.parse(|mut fields| {
            fields.format(FORMAT)?;
            let tiles = fields.require("tiles")?;
            let things = fields.read(THINGS_KEY, |field| vocabulary.read_level_things(field, source))?;
            let with_own = things.as_ref().map(|things| vocabulary.with_level_things(things.definitions.clone()));
            let (vocabulary, things) = (with_own.as_ref().unwrap_or(vocabulary), things.unwrap_or_default());
            let (grid, rows) = Grid::read(&tiles, source)?;
            let layers = fields.read("layers", |field| Layers::read(field, source, (grid.size(), &rows)))?;
            let (layers, layer_layouts) = layers.unwrap_or_default();
            let objects = fields.read("objects", |field| field.list(MOST_OBJECTS))?.unwrap_or_default();
            let logic = fields.read("logic", |field| field.list(Logic::MOST))?.unwrap_or_default();
            let legend = fields.read("legend", Field::table)?.map(Fields::rest).unwrap_or_default();
            let (scenes, scene_spans) = read_scenes(&mut fields)?;
            let file = Self {
                name: fields.read("name", |field| field.text(Self::LONGEST_NAME))?.unwrap_or_default(),
                author: fields.read("author", |field| field.text(Self::LONGEST_NAME))?.unwrap_or_default(),
                description: (fields.read("description", |field| field.text(Self::LONGEST_DESCRIPTION))?)
                    .unwrap_or_default(),
                look: read_look(&mut fields, vocabulary)?,
                time_limit: fields.read("time", |field| field.whole(0, Self::LONGEST_TIME))?.filter(|&time| time > 0),
                medals: fields.read("medals", Medals::read)?.unwrap_or_default(),
                heroes: fields.read("heroes", |field| field.whole(1, Heroes::MOST as u32))?.unwrap_or(1) as usize,
                grid,
                layers,
                backdrops: Backdrops::read(&mut fields)?,
                legend: legend.iter().map(|entry| read_legend_entry(entry, vocabulary)).collect::<Result<_, _>>()?,
                objects: objects.iter().map(|field| read_object(field, vocabulary)).collect::<Result<_, _>>()?,
                logic: logic.iter().map(read_logic).collect::<Result<_, _>>()?,
                pins: read_pins(&mut fields, vocabulary.own_names())?,
                scenes,
                vocabulary: vocabulary.clone(),
            };
            fields.finish()?;
            let objects = objects.iter().map(Field::span).collect();
            let logic = logic.iter().map(Field::span).collect();
            let legend =
                legend.into_iter().filter_map(|entry| Some((entry.key.parse().ok()?, entry.key_span))).collect();
            let (tiles, layers) = (tiles.span(), layer_layouts);
            Ok((
                file,
                Layout {
                    tiles,
                    rows,
                    layers,
                    objects,
                    logic,
                    scenes: scene_spans,
                    legend,
                    things,
                    ..Layout::default()
                },
            ))
        })
    }

    /// Its things of a maker's own kinds follow their new definitions. One whose kind is gone stays as it was.
    pub fn set_vocabulary(&mut self, vocabulary: Vocabulary) {
        let things = self.legend.values_mut().chain(self.objects.iter_mut().map(|object| &mut object.thing));
        for thing in things.filter(|thing| thing.own.is_some()) {
            if let Some(current) = vocabulary.current(thing) {
                *thing = current;
            }
        }
        self.vocabulary = vocabulary;
    }

    /// What `thing` puts in this level's grid.
    pub fn tile_of(&self, thing: &Thing) -> Option<Tile> {
        thing.tile_among(self.vocabulary.own_kinds())
    }

    /// What a character of the grid stands for.
    pub fn meaning(&self, symbol: char) -> Option<Thing> {
        let default =
            || if symbol == BLANK { Kind::named("air").map(Thing::plain) } else { self.vocabulary.with_symbol(symbol) };
        self.legend.get(&symbol).cloned().or_else(default)
    }
}

fn read_look(fields: &mut Fields, vocabulary: &Vocabulary) -> Result<Look, Problem> {
    let themes = vocabulary.themes().map(|theme| (theme.name(), theme));
    let longer_names = [("tropical village", Theme::Village), ("tropical", Theme::Village)];
    let theme = |field: &Field| field.choice("theme", themes.chain(longer_names)).map_err(|it| or_own(it, Own::Theme));
    let mut look = Look::of(fields.read("theme", theme)?.unwrap_or_default());
    if let Some(mut colors) = fields.read("colors", Field::table)? {
        for role in ColorRole::ALL {
            look.set_color(role, colors.read(role.name(), Field::color)?);
        }
        colors.finish()?;
    }
    Ok(look)
}

fn read_legend_entry(entry: &Field, vocabulary: &Vocabulary) -> Result<(char, Thing), Problem> {
    let symbol = entry.key.parse().ok().filter(|symbol: &char| !symbol.is_whitespace() && !symbol.is_control());
    let symbol =
        symbol.ok_or_else(|| Problem::at(entry.key_span.clone(), "a legend's key must be one visible character"))?;
    Ok((symbol, if entry.is_table() { read_thing(entry.table()?, vocabulary)? } else { read_kind(entry, vocabulary)? }))
}

fn read_kind(field: &Field, vocabulary: &Vocabulary) -> Result<Thing, Problem> {
    field
        .choice("kind", vocabulary.kinds().map(|thing| (thing.name(), thing)))
        .map_err(|problem| or_own(problem, Own::Enemy))
}

fn read_thing(mut table: Fields, vocabulary: &Vocabulary) -> Result<Thing, Problem> {
    let plain = read_kind(&table.require("kind")?, vocabulary)?;
    Ok(Thing { settings: read_settings(table, plain.known_settings(), vocabulary.own_names())?, ..plain })
}

fn read_object(field: &Field, vocabulary: &Vocabulary) -> Result<Object, Problem> {
    let mut table = field.table()?;
    let (x, y) = (table.read("x", read_coordinate)?, table.read("y", read_coordinate)?);
    let thing = read_thing(table, vocabulary)?;
    let missing = |key| field.problem("an object needs both `x` and `y`").wanting(Expected::Key(key));
    Ok(Object { thing, at: Vec2::new(x.ok_or_else(|| missing("x"))?, y.ok_or_else(|| missing("y"))?) })
}

impl Layout {
    /// The place in the file nearest to a tile.
    pub fn locate(&self, pos: TilePos, source: &Source) -> Span {
        self.rows.locate(pos, source).unwrap_or(self.tiles.clone())
    }

    pub(super) fn problem(&self, problem: &BuildProblem, source: &Source) -> Problem {
        let span = match problem.place {
            Place::Tile(pos) => self.locate(pos, source),
            Place::Layer(plane, pos) => {
                let layer = self.layers.iter().find(|layer| layer.plane == plane);
                let locate =
                    |it: &LayerLayout| it.rows.locate(pos.offset(0, -it.top), source).unwrap_or(it.value.clone());
                layer.map(locate).unwrap_or_default()
            }
            Place::Object(index) => self.objects[index].clone(),
            Place::Logic(index) => self.logic[index].clone(),
            Place::Scene(scene, step) => {
                let SceneSpans { whole, steps } = &self.scenes[scene];
                step.map_or(whole, |step| &steps[step]).clone()
            }
            Place::Level => self.tiles.clone(),
        };
        Problem { code: problem.code, is_warning: problem.is_warning, ..Problem::at(span, &problem.message) }
    }

    pub(super) fn unused_legend_warnings(&self, file: &LevelFile) -> impl Iterator<Item = Problem> {
        const MOST_SHOWN: usize = 20;
        let mut unused = BTreeSet::from_iter(self.legend.iter().map(|&(symbol, _)| symbol));
        for run in file.planes().flat_map(|(_, grid)| grid.cells().chunk_by(|a, b| a == b)) {
            unused.remove(&run[0]);
        }
        let entries = self.legend.iter().filter(move |(symbol, _)| unused.contains(symbol)).take(MOST_SHOWN);
        entries.map(|(symbol, span)| {
            Problem::at(span.clone(), format!("`{symbol}` is in the legend, but not in `tiles`"))
                .coded("unused-legend")
                .warning()
        })
    }

    /// Blanks that were passed over may have been meant as air, in which case every object is misplaced.
    pub(super) fn shift_warning(&self) -> Option<Problem> {
        let ignored = match self.rows {
            _ if self.objects.is_empty() => return None,
            Rows { indent: 1.., .. } => "the indentation that all rows share is",
            Rows { skipped: 1.., .. } => "blank lines before the first row are",
            _ => return None,
        };
        let message = format!("{ignored} ignored, which could shift the objects; write `.` for air that counts");
        Some(
            Problem::at(self.rows.spans.first().unwrap_or(&self.tiles).clone(), message)
                .coded("ignored-blanks")
                .warning(),
        )
    }
}
