//! Reads `[things.NAME]` tables, of a pack or of a level.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Table;

use crate::game::config::read_settings;
use crate::game::level::{read_sprite_name, without_pose};
use crate::game::schema::or_own;
use crate::game::things::{Named, kind_of_table, read_state_table};
use crate::sim::{
    Category, FLAG, Kind, Own, OwnKind, OwnNames, START, Settings, StateTable, USUAL_SPRITE, lasting, try_lasting,
};
use crate::support::{Field, Fields, FileError, Problem, Source, Span, same_name};

pub const THINGS_KEY: &str = "things";
/// What `things` was called while only enemies could be made.
pub(super) const ENEMIES_KEY: &str = "enemies";

/// Of a pack, and of a level.
pub const MOST_THINGS: usize = 256;
pub const LONGEST_THING_NAME: usize = 24;
pub const LONGEST_SUMMARY: usize = 100;
/// How many things may follow one from another by `like`.
const LONGEST_LIKE_CHAIN: usize = 8;

/// One `[things.NAME]` table, with all that it takes from the thing that it is like.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub name: &'static str,
    /// The table as its file has it, for recordings and the editor.
    pub written: Table,
    pub(super) symbol: Option<char>,
    summary: String,
    pub(super) base: &'static Kind,
    pub(super) table: Option<Arc<StateTable>>,
    pub(super) settings: Settings,
    /// The first of these that exists is its sprite. If none does, it looks like its base.
    sprites: Vec<SpriteChoice>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum SpriteChoice {
    /// By a `sprite` key.
    Named(String),
    /// That of a thing's own name.
    Namesake(&'static str),
}

impl SpriteChoice {
    fn name(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::Namesake(name) => name,
        }
    }
}

/// Where a definition was written, so that a later message can point there.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub name: &'static str,
    pub(super) source: Source,
    key: Span,
    /// The sprites that it and its states name.
    sprites: Vec<Named>,
}

/// The things of one pack, or of one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Things {
    pub definitions: Arc<[Definition]>,
    pub origins: Vec<Origin>,
    pub warnings: Vec<FileError>,
}

/// A table of which only the name, the symbol and the look have been read.
struct Declaration<'a> {
    origin: Origin,
    entry: Field<'a>,
    symbol: Option<char>,
    summary: Option<String>,
    sprite: Option<String>,
    /// `None` for a table of states.
    like: Option<Field<'a>>,
}

/// What a `like` names.
#[derive(Clone, Copy)]
enum Like<'a> {
    /// One of the catalog, or the role of a table of states.
    BuiltIn(&'static Kind),
    /// An index into the declarations.
    Sibling(usize),
    /// A thing of the pack, for one of a level.
    Outer(&'a Definition),
}

impl Things {
    /// `tables` are the values of `things` keys, each with its file. A level's things may use those of its pack, `outer`.
    pub(super) fn read(
        tables: &[(Field, &Source)],
        outer: &[Definition],
        themes: &[&'static str],
    ) -> Result<Self, FileError> {
        let (mut declarations, mut rests) = (Vec::new(), Vec::new());
        for (field, source) in tables {
            for entry in field.table().map_err(|problem| source.error(problem))?.rest() {
                let (declaration, rest) =
                    Declaration::read(entry, source, &declarations).map_err(|problem| source.error(problem))?;
                declarations.push(declaration);
                rests.push(rest);
            }
        }
        let likes = (0..declarations.len()).map(|index| find_like(index, &declarations, outer));
        let likes = likes.collect::<Result<Vec<_>, _>>()?;
        let roots = (0..declarations.len()).map(|index| find_base(index, &declarations, &likes));
        let roots = roots.collect::<Result<Vec<_>, _>>()?;

        // A thing may name one that comes after it, so settings are read once every name is known.
        let is_hidden = |outer: &&Definition| declarations.iter().any(|it| it.origin.name == outer.name);
        let own = declarations.iter().zip(&roots).map(|(declaration, &(base, _))| (declaration.origin.name, base));
        let all = Vec::from_iter(own.chain(outer.iter().filter(|it| !is_hidden(it)).map(|it| (it.name, it.base))));
        let names = own_names(all.iter().copied(), themes);
        let sendable = Vec::from_iter(all.iter().filter(|(_, base)| base.is_sendable()).map(|&(name, _)| name));

        let mut parents_first = Vec::from_iter(rests.into_iter().enumerate());
        parents_first.sort_by_key(|&(index, _)| roots[index].1);
        let (mut defined, mut warnings) = (BTreeMap::new(), Vec::new());
        for (index, rest) in parents_first {
            let parent = match likes[index] {
                Like::BuiltIn(_) => None,
                Like::Sibling(parent) => defined.get(&parent),
                Like::Outer(parent) => Some(parent),
            };
            let declaration = &mut declarations[index];
            let definition = match declaration.like {
                Some(_) => declaration.define_like(rest, roots[index].0, parent, &names),
                None => declaration.define_table(rest, &sendable, &mut warnings),
            };
            defined.insert(index, definition.map_err(|problem| declaration.origin.source.error(problem))?);
        }
        let mut definitions = Vec::from_iter(defined.into_values());
        for definition in definitions.iter_mut().filter(|it| it.symbol.is_none()) {
            // A level's thing that takes the place of its pack's is still what the pack's symbol stands for.
            definition.symbol = outer.iter().find(|it| it.name == definition.name).and_then(|it| it.symbol);
        }
        let origins = declarations.into_iter().map(|declaration| declaration.origin).collect();
        Ok(Self { definitions: definitions.into(), origins, warnings })
    }
}

/// What these kinds, each with the one that it behaves as, and these themes add to the options of settings.
pub(super) fn own_names(
    kinds: impl Iterator<Item = (&'static str, &'static Kind)>,
    themes: &[&'static str],
) -> OwnNames {
    let mut names = OwnNames { themes: themes.to_vec(), ..OwnNames::default() };
    for (name, base) in kinds.filter(|(_, base)| base.is_spawnable()) {
        names.spawnable.push(name);
        names.enemies.extend((base.category == Category::Enemies).then_some(name));
    }
    names
}

impl<'a> Declaration<'a> {
    /// With it comes what is left of its table.
    fn read(entry: Field<'a>, source: &Source, others: &[Self]) -> Result<(Self, Fields<'a>), Problem> {
        let name = read_name(&entry, others)?;
        let mut table = entry.table()?;
        let is_table = ["states", "role"].iter().any(|key| table.has(key));
        let like = if is_table && !table.has("like") { None } else { Some(table.require("like").map_err(or_states)?) };
        if let Some(like) = like.as_ref().filter(|_| table.has("states")) {
            let message = "a thing has either `like` or `states`; to change the states of another, copy its table";
            return Err(Problem::at(like.key_span.clone(), message));
        }
        let symbol = table.read("symbol", |field| read_symbol(field, others))?;
        let summary = table.read("summary", |field| field.text(LONGEST_SUMMARY))?;
        let sprite = table.read("sprite", |field| Ok((read_sprite_name(field)?.to_owned(), field.span())))?;
        let origin = Origin {
            name,
            source: source.clone(),
            key: entry.key_span.clone(),
            sprites: Vec::from_iter(sprite.clone()),
        };
        Ok((Self { origin, entry, symbol, summary, sprite: sprite.map(|(sprite, _)| sprite), like }, table))
    }

    fn define_like(
        &self,
        rest: Fields,
        base: &'static Kind,
        parent: Option<&Definition>,
        names: &OwnNames,
    ) -> Result<Definition, Problem> {
        let known = parent.and_then(|it| it.table.as_deref()).map_or_else(|| base.settings(), StateTable::settings);
        let mut definition = Definition { settings: read_settings(rest, known, names)?, ..self.define(base)? };
        if let Some(parent) = parent {
            definition.inherit(parent.clone());
        }
        Ok(definition)
    }

    fn define_table(
        &mut self,
        rest: Fields,
        sendable: &[&str],
        warnings: &mut Vec<FileError>,
    ) -> Result<Definition, Problem> {
        let read = read_state_table(rest, sendable)?;
        warnings.extend(read.warnings.into_iter().map(|warning| self.origin.source.error(warning)));
        self.origin.sprites.extend(read.sprites);
        let base = read.table.kind();
        Ok(Definition { table: Some(read.table.into()), ..self.define(base)? })
    }

    fn define(&self, base: &'static Kind) -> Result<Definition, Problem> {
        let name = self.origin.name;
        Ok(Definition {
            name,
            settings: Settings::new(),
            written: self.entry.deserialize(&[])?,
            symbol: self.symbol,
            summary: self.summary.clone().unwrap_or_default(),
            base,
            table: None,
            sprites: vec![self.sprite.clone().map_or(SpriteChoice::Namesake(name), SpriteChoice::Named)],
        })
    }
}

fn or_states(mut problem: Problem) -> Problem {
    if problem.message.ends_with("is missing") {
        problem.message = "a thing needs either `like` or `states`".into();
    }
    problem
}

/// The game's kind comes first, so that a thing can be like the kind whose name it takes.
fn find_like<'a>(index: usize, all: &[Declaration], outer: &'a [Definition]) -> Result<Like<'a>, FileError> {
    let built_in = Kind::all().map(|kind| (kind.name, Like::BuiltIn(kind)));
    let siblings = all.iter().enumerate().filter(|&(other, _)| other != index);
    let siblings = siblings.map(|(other, declaration)| (declaration.origin.name, Like::Sibling(other)));
    let options = built_in.chain(siblings).chain(outer.iter().map(|it| (it.name, Like::Outer(it))));
    let Declaration { like, origin, entry, .. } = &all[index];
    let Some(like) = like else { return Ok(Like::BuiltIn(kind_of_table(entry))) };
    like.choice("kind", options).map_err(|problem| origin.source.error(or_own(problem, Own::Spawnable)))
}

/// The kind of the catalog that a declaration comes down to, and in how many steps.
fn find_base(index: usize, all: &[Declaration], likes: &[Like]) -> Result<(&'static Kind, usize), FileError> {
    let Declaration { like, origin, entry, .. } = &all[index];
    let mut chain = vec![index];
    let message = loop {
        match likes[chain[chain.len() - 1]] {
            Like::BuiltIn(base) | Like::Outer(&Definition { base, .. }) => return Ok((base, chain.len())),
            Like::Sibling(next) if chain.contains(&next) => {
                let names = Vec::from_iter(chain.iter().chain([&next]).map(|&link| all[link].origin.name));
                break format!("`like` goes round in a circle: {}", names.join(", "));
            }
            Like::Sibling(_) if chain.len() == LONGEST_LIKE_CHAIN => {
                break format!("at most {LONGEST_LIKE_CHAIN} things may follow one from another by `like`");
            }
            Like::Sibling(next) => chain.push(next),
        }
    };
    Err(origin.source.error(like.as_ref().unwrap_or(entry).problem(message)))
}

fn read_name(entry: &Field, others: &[Declaration]) -> Result<&'static str, Problem> {
    let problem = |message: String| Problem::at(entry.key_span.clone(), message);
    let name = entry.key.to_lowercase();
    if others.len() == MOST_THINGS {
        return Err(problem(format!("there are too many things; the limit is {MOST_THINGS}")).coded("too-large"));
    }
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    if !is_plain || !(1..=LONGEST_THING_NAME).contains(&name.chars().count()) {
        return Err(problem(format!("a thing's name is up to {LONGEST_THING_NAME} letters, digits and dashes")));
    }
    // It may take any other kind's name, so a kind that the game gains breaks no pack.
    if Kind::all().filter(|&kind| kind.is_tile() || is_end(kind)).any(|kind| same_name(kind.name, &name)) {
        return Err(problem(format!("there is already a kind called `{name}`")));
    }
    if let Some(Declaration { origin, .. }) = others.iter().find(|other| same_name(other.origin.name, &name)) {
        let (line, column) = origin.source.position(origin.key.start);
        return Err(problem(format!("`{name}` is already defined, at {}:{line}:{column}", origin.source.name())));
    }
    try_lasting(&name).ok_or_else(|| problem("Tilehop has no room for more names until it is started again".into()))
}

fn is_end(kind: &Kind) -> bool {
    [&START, &FLAG].contains(&kind)
}

fn read_symbol(field: &Field, others: &[Declaration]) -> Result<char, Problem> {
    let symbol = field.raw_text()?.parse().ok().filter(|symbol: &char| !symbol.is_whitespace() && !symbol.is_control());
    let symbol = symbol.ok_or_else(|| field.problem("a symbol is one visible character"))?;
    let essential = Kind::with_symbol(symbol).filter(|&kind| kind.name == "air" || is_end(kind)).map(|kind| kind.name);
    match essential.or(others.iter().find(|other| other.symbol == Some(symbol)).map(|other| other.origin.name)) {
        Some(owner) => Err(field.problem(format!("`{symbol}` already stands for {owner}"))),
        None => Ok(symbol),
    }
}

impl Definition {
    fn inherit(&mut self, parent: Self) {
        self.table = parent.table;
        self.settings = parent.settings.into_iter().chain(std::mem::take(&mut self.settings)).collect();
        self.sprites.extend(parent.sprites);
        if self.summary.is_empty() {
            self.summary = parent.summary;
        }
    }

    pub(super) fn kind(&self, exists: impl Fn(&SpriteChoice) -> bool) -> Arc<OwnKind> {
        let Self { name, symbol, base, .. } = *self;
        let chosen = self.sprites.iter().find(|sprite| exists(sprite)).map(SpriteChoice::name);
        let sprite = chosen.filter(|&name| name != USUAL_SPRITE).map_or(base.sprite, lasting);
        let (summary, table, settings) = (self.summary.clone(), self.table.clone(), self.settings.clone());
        Arc::new(OwnKind { name, symbol, summary, sprite, base, table, settings })
    }
}

impl Origin {
    /// A problem with the thing as a whole.
    pub fn problem(&self, message: impl AsRef<str>) -> FileError {
        self.source.error(Problem::at(self.key.clone(), message))
    }

    pub fn missing_sprite(&self, has_sprite: impl Fn(&str) -> bool) -> Option<FileError> {
        let (sprite, span) = self.sprites.iter().find(|(sprite, _)| !has_sprite(sprite))?;
        let sprite = without_pose(sprite);
        let message = format!("there is no sprite `{sprite}`; draw it as sprites/{sprite}.txt or .png");
        Some(self.source.error(Problem::at(span.clone(), message)))
    }
}
