//! A kind of thing, one such thing as a file gives it, and that thing with every setting worked out.

use std::sync::{Arc, OnceLock};

use super::actor::Actor;
use super::behavior::{ActorClass, Behavior};
use super::catalog::CATALOG;
use super::defeats::read_fall_channel;
use super::kinds::ball;
use super::reader::SettingsReader;
use super::{
    Channel, Figure, KindSettings, OwnKind, SPRITE, Setting, Settings, StateTable, Tile, TilePos, USUAL_SPRITE, Vec2,
    sprite_of_kind,
};

/// One row of the [`CATALOG`].
pub struct Kind {
    pub name: &'static str,
    /// The character that stands for it in a level's grid, unless the legend says otherwise.
    pub symbol: Option<char>,
    pub category: Category,
    pub summary: &'static str,
    /// What an actor of this kind is drawn as.
    pub sprite: &'static str,
    /// Whether it knows how to begin in the middle of play: out of a block, or summoned by a boss.
    pub(super) spawnable: bool,
    /// The kind that it becomes when it is flipped from left to right, if that is another.
    pub mirror: Option<&'static str>,
    /// The tiles that it covers from the corner of its cell, unless it has a width or a height to set.
    pub(super) size: Vec2,
    pub needs: Needs,
    tile: Option<MakeTile>,
    behavior: Option<MakeBehavior>,
    settings: OnceLock<Vec<Setting>>,
}

/// What a thing is of no use without. A level gets a warning where that is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// In the cell under it.
    Pipe,
    /// Somewhere under it.
    SafeGround,
    /// In each of its text settings.
    Text,
}

type MakeTile = fn(&mut SettingsReader) -> Tile;
type MakeBehavior = fn(&mut SettingsReader) -> Box<dyn Behavior>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Terrain,
    Blocks,
    Items,
    Enemies,
    Hazards,
    Puzzles,
    Scenery,
    Markers,
    /// Only ever thrown or fired, never placed.
    Missiles,
}

impl Category {
    pub const PLACEABLE: [Self; 8] = [
        Self::Terrain,
        Self::Blocks,
        Self::Items,
        Self::Enemies,
        Self::Hazards,
        Self::Puzzles,
        Self::Scenery,
        Self::Markers,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Terrain => "terrain",
            Self::Blocks => "blocks",
            Self::Items => "items",
            Self::Enemies => "enemies",
            Self::Hazards => "hazards",
            Self::Puzzles => "puzzles",
            Self::Scenery => "scenery",
            Self::Markers => "markers",
            Self::Missiles => "missiles",
        }
    }
}

/// A kind's place in the catalog, or after that among a level's own kinds. It is two bytes, to keep a tile small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KindId([u8; 2]);

impl KindId {
    fn at(index: usize) -> Option<Self> {
        Some(Self(u16::try_from(index).ok()?.to_le_bytes()))
    }

    fn index(self) -> usize {
        u16::from_le_bytes(self.0).into()
    }

    /// A plain thing of this kind.
    pub fn thing(self, own_kinds: &[Arc<OwnKind>]) -> Option<Thing> {
        match self.index().checked_sub(CATALOG.len()) {
            None => Some(Thing::plain(CATALOG[self.index()])),
            Some(index) => own_kinds.get(index).map(Thing::of_own),
        }
    }

    /// The kind of this name that can be made during play. The catalog's comes before a maker's.
    pub fn spawnable(name: &str, own_kinds: &[Arc<OwnKind>]) -> Option<Self> {
        let mut all = Kind::all().map(|kind| (kind.name, kind)).chain(own_kinds.iter().map(|own| (own.name, own.base)));
        Self::at(all.position(|(other, kind)| other == name && kind.spawnable)?)
    }

    /// The kind of this name that a table of states can spawn. Here a maker's comes first.
    pub fn sendable(name: &str, own_kinds: &[Arc<OwnKind>]) -> Option<Self> {
        let own = own_kinds.iter().position(|own| own.name == name && own.base.is_sendable());
        let built_in = || Kind::all().position(|kind| kind.name == name && kind.is_sendable());
        Self::at(own.map(|index| CATALOG.len() + index).or_else(built_in)?)
    }
}

impl Kind {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        CATALOG.iter().copied()
    }

    pub fn placeable() -> impl Iterator<Item = &'static Self> {
        Self::all().filter(|kind| kind.category != Category::Missiles)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|kind| kind.name == name)
    }

    pub fn with_symbol(symbol: char) -> Option<&'static Self> {
        Self::all().find(|kind| kind.symbol == Some(symbol))
    }

    pub fn id(&self) -> KindId {
        Self::all().position(|kind| kind == self).and_then(KindId::at).expect("every kind is in the catalog")
    }

    /// Whether it fills a cell of the grid, and so cannot lie between cells.
    pub fn is_tile(&self) -> bool {
        self.tile.is_some() && !self.is_scenery()
    }

    /// Whether the world wakes it when the hero comes near. A cannon is both this and a tile.
    pub fn is_actor(&self) -> bool {
        self.behavior.is_some()
    }

    /// Whether a block, a spawner or a boss can let it out.
    pub fn is_spawnable(&self) -> bool {
        self.spawnable
    }

    /// Whether a table of states can spawn it: what a block can hold, and any missile but a hero's own.
    pub fn is_sendable(&self) -> bool {
        self.spawnable || self.category == Category::Missiles && ![&ball::FIREBALL, &ball::ICEBALL].contains(&self)
    }

    /// Its settings, found by making one and noting what it reads.
    pub fn settings(&self) -> &[Setting] {
        self.settings.get_or_init(|| self.list_settings(None))
    }

    pub(super) fn list_settings(&self, table: Option<&StateTable>) -> Vec<Setting> {
        let mut reader = SettingsReader::new(None, None);
        if let Some(make) = self.tile {
            make(&mut reader);
        }
        self.make_behavior(table, &mut reader);
        read_fall_channel(self.category, &mut reader);
        reader.asked.extend((self.name != "air").then_some(SPRITE));
        reader.asked
    }

    fn make_behavior(&self, table: Option<&StateTable>, reader: &mut SettingsReader) -> Box<dyn Behavior> {
        match (table, self.behavior) {
            (Some(table), _) => table.behavior(reader),
            (None, Some(make)) => make(reader),
            (None, None) => Box::new(Inert),
        }
    }

    pub fn setting(&self, name: &str) -> Option<&Setting> {
        self.settings().iter().find(|setting| setting.name == name)
    }

    /// The names of the kinds in `category` that can be made during play.
    pub(super) fn spawnable_names(category: Category) -> Vec<&'static str> {
        Self::all().filter(|kind| kind.spawnable && kind.category == category).map(|kind| kind.name).collect()
    }

    const fn new(name: &'static str, category: Category, summary: &'static str) -> Self {
        Self {
            name,
            symbol: None,
            category,
            summary,
            sprite: name,
            spawnable: false,
            mirror: None,
            size: Vec2::new(1.0, 1.0),
            needs: Needs::Nothing,
            tile: None,
            behavior: None,
            settings: OnceLock::new(),
        }
    }

    pub(super) const fn tile(name: &'static str, category: Category, summary: &'static str, make: MakeTile) -> Self {
        Self::new(name, category, summary).with_tile(make)
    }

    pub(super) const fn actor(
        name: &'static str,
        category: Category,
        summary: &'static str,
        make: MakeBehavior,
    ) -> Self {
        let mut kind = Self::new(name, category, summary);
        kind.behavior = Some(make);
        kind
    }

    /// What the things of a maker's table of states are of. The table gives the behaviour.
    pub(super) const fn role(
        name: &'static str,
        category: Category,
        summary: &'static str,
        sprite: &'static str,
    ) -> Self {
        Self::actor(name, category, summary, |_| Box::new(Inert)).drawn_as(sprite)
    }

    pub(super) const fn with_tile(mut self, make: MakeTile) -> Self {
        self.tile = Some(make);
        self
    }

    pub(super) const fn symbol(mut self, symbol: char) -> Self {
        self.symbol = Some(symbol);
        self
    }

    pub(super) const fn drawn_as(mut self, sprite: &'static str) -> Self {
        self.sprite = sprite;
        self
    }

    pub(super) const fn mirrored(mut self, image: &'static str) -> Self {
        self.mirror = Some(image);
        self
    }

    pub(super) const fn sized(mut self, size: Vec2) -> Self {
        self.size = size;
        self
    }

    pub(super) const fn needing(mut self, needs: Needs) -> Self {
        self.needs = needs;
        self
    }

    pub(super) const fn spawnable(mut self) -> Self {
        self.spawnable = true;
        self
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// A kind, with the settings that a legend entry or an object chose for it.
#[derive(Clone, Debug)]
pub struct Thing {
    /// The kind of the catalog that it behaves as, or that of its table's role.
    pub kind: &'static Kind,
    pub settings: Settings,
    /// Set if it is of a maker's own kind.
    pub own: Option<Arc<OwnKind>>,
}

impl PartialEq for Thing {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_kind(other) && self.settings == other.settings
    }
}

impl Thing {
    pub fn new(kind: &'static Kind, settings: Settings) -> Self {
        Self { kind, settings, own: None }
    }

    pub fn plain(kind: &'static Kind) -> Self {
        Self::new(kind, Settings::new())
    }

    /// What it puts in the grid. A block that holds one of a maker's own kinds comes out empty.
    pub fn tile(&self) -> Option<Tile> {
        self.tile_among(&[])
    }

    /// What it puts in the grid of a level that has these kinds of its own.
    pub fn tile_among(&self, own_kinds: &[Arc<OwnKind>]) -> Option<Tile> {
        let make = self.kind.tile?;
        Some(make(&mut SettingsReader::new(Some(&self.resolved().settings), None).with_own_kinds(own_kinds)))
    }

    /// Adds how it looks before play starts, placed at `cell` among `tiles`.
    pub fn preview(&self, cell: Vec2, tiles: &dyn Fn(TilePos) -> Tile, out: &mut Vec<Figure>) {
        let spec = Spec::new(self, &KindSettings::new());
        if self.kind.is_actor() {
            let actor = Actor::new(SpecId(0), &spec, cell, tiles);
            let first = out.len();
            spec.behavior.preview(&actor, spec.sprite, out);
            spec.restyle(&mut out[first..]);
        }
    }
}

/// Which of a course's specs an actor follows. The catalog's kinds come first, then the maker's, then the level's things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SpecId(pub u32);

impl SpecId {
    pub fn of(kind: KindId) -> Self {
        Self(kind.index() as u32)
    }
}

/// A thing's behaviour, made with its settings. Every actor of that thing shares it.
pub(super) struct Spec {
    pub kind: &'static Kind,
    /// That of its kind, which may be a maker's own.
    #[cfg(test)]
    pub name: &'static str,
    pub sprite: &'static str,
    /// Cached from the behaviour, since a tick reads it several times.
    pub class: ActorClass,
    /// The channel that an enemy helps to turn on by falling.
    pub fall_channel: Option<Channel>,
    pub behavior: Box<dyn Behavior>,
}

impl Spec {
    pub fn new(thing: &Thing, kinds: &KindSettings) -> Self {
        Self::among(thing, kinds, &[])
    }

    pub fn among(thing: &Thing, kinds: &KindSettings, own_kinds: &[Arc<OwnKind>]) -> Self {
        let thing = thing.resolved();
        let kind = thing.kind;
        let mut reader = SettingsReader::new(Some(&thing.settings), kinds.get(kind.name)).with_own_kinds(own_kinds);
        let behavior = kind.make_behavior(thing.table(), &mut reader);
        let fall_channel = read_fall_channel(kind.category, &mut reader);
        let sprite = thing.chosen_sprite().or_else(|| sprite_of_kind(kinds, kind.name));
        let sprite = sprite.filter(|&sprite| sprite != USUAL_SPRITE).unwrap_or(kind.sprite);
        Self {
            kind,
            #[cfg(test)]
            name: thing.name(),
            sprite,
            class: behavior.class(),
            fall_channel,
            behavior,
        }
    }

    /// Sees that an actor's `figures` have its own sprite, with the usual one to fall back on.
    pub fn restyle(&self, figures: &mut [Figure]) {
        if self.sprite == self.kind.sprite {
            return;
        }
        for figure in figures.iter_mut().filter(|figure| figure.sprite == self.sprite) {
            figure.usual = Some(self.kind.sprite);
        }
        let body = figures.iter_mut().rfind(|figure| figure.sprite != "edge");
        if let Some(body) = body.filter(|body| body.usual.is_none() && self.behavior.picks_its_sprite()) {
            (body.usual, body.sprite) = (Some(body.sprite), self.sprite);
        }
    }
}

/// Stands in for a kind that is only a tile.
struct Inert;

impl Behavior for Inert {}
