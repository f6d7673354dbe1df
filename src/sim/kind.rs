//! A kind of thing, one such thing as a file gives it, and that thing with every setting worked out.

use super::actor::{Actor, Behavior};
use super::catalog::CATALOG;
use super::{Figure, KindSettings, Setting, Settings, Tile, TilePos, Value, Vec2};

/// One row of the [`CATALOG`].
pub struct Kind {
    pub name: &'static str,
    /// The character that stands for it in a level's grid, unless the legend says otherwise.
    pub symbol: Option<char>,
    pub category: Category,
    pub summary: &'static str,
    pub settings: &'static [Setting],
    pub(super) tile: Option<fn(&Spec) -> Tile>,
    pub(super) behavior: Option<&'static dyn Behavior>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Terrain,
    Blocks,
    Items,
    Enemies,
    Scenery,
    Markers,
    /// Only ever thrown or fired, never placed.
    Missiles,
}

impl Category {
    pub const PLACEABLE: [Self; 6] =
        [Self::Terrain, Self::Blocks, Self::Items, Self::Enemies, Self::Scenery, Self::Markers];

    pub fn name(self) -> &'static str {
        match self {
            Self::Terrain => "terrain",
            Self::Blocks => "blocks",
            Self::Items => "items",
            Self::Enemies => "enemies",
            Self::Scenery => "scenery",
            Self::Markers => "markers",
            Self::Missiles => "missiles",
        }
    }
}

/// A kind's place in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KindId(pub(super) u8);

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
        KindId(Self::all().position(|kind| kind == self).expect("every kind is in the catalog") as u8)
    }

    /// Whether it fills a cell of the grid, and so cannot lie between cells.
    pub fn is_tile(&self) -> bool {
        self.tile.is_some()
    }

    /// Whether the world wakes it when the hero comes near. A cannon is both this and a tile.
    pub fn is_actor(&self) -> bool {
        self.behavior.is_some()
    }

    pub fn setting(&self, name: &str) -> Option<&'static Setting> {
        self.settings.iter().find(|setting| setting.name == name)
    }

    pub(super) const fn tile(
        name: &'static str,
        category: Category,
        summary: &'static str,
        tile: fn(&Spec) -> Tile,
    ) -> Self {
        Self { name, symbol: None, category, summary, settings: &[], tile: Some(tile), behavior: None }
    }

    pub(super) const fn actor(
        name: &'static str,
        category: Category,
        summary: &'static str,
        behavior: &'static dyn Behavior,
    ) -> Self {
        Self { name, symbol: None, category, summary, settings: &[], tile: None, behavior: Some(behavior) }
    }

    pub(super) const fn symbol(self, symbol: char) -> Self {
        Self { symbol: Some(symbol), ..self }
    }

    pub(super) const fn settings(self, settings: &'static [Setting]) -> Self {
        Self { settings, ..self }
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
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub kind: &'static Kind,
    pub settings: Settings,
}

impl Thing {
    pub fn plain(kind: &'static Kind) -> Self {
        Self { kind, settings: Settings::new() }
    }

    /// What it puts in the grid.
    pub fn tile(&self) -> Option<Tile> {
        self.kind.tile.map(|tile| tile(&Spec::new(self, &KindSettings::new())))
    }

    /// Adds how it looks before play starts, placed at `cell` among `tiles`.
    pub fn preview(&self, cell: Vec2, tiles: &dyn Fn(TilePos) -> Tile, out: &mut Vec<Figure>) {
        let spec = Spec::new(self, &KindSettings::new());
        if let Some(behavior) = self.kind.behavior {
            behavior.preview(&Actor::new(SpecId::of(self.kind.id()), &spec, cell, tiles), &spec, out);
        }
    }
}

/// Which of a course's specs an actor follows. The catalog's own kinds come first, then the level's things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SpecId(pub u32);

impl SpecId {
    pub fn of(kind: KindId) -> Self {
        Self(kind.0.into())
    }
}

/// A thing with a value for every setting: its own, else the one set for its kind, else the default.
///
/// Asking for a setting that the kind does not declare is a bug in that kind, and panics.
#[derive(Debug)]
pub(super) struct Spec {
    pub kind: &'static Kind,
    values: Vec<Value>,
}

macro_rules! getters {
    ($($getter:ident: $variant:ident($value:ident) => $result:expr, $type:ty;)*) => {$(
        pub fn $getter(&self, name: &str) -> $type {
            match self.value(name) {
                Some(Value::$variant($value)) => $result,
                _ => panic!("{} has no {} setting named {name}", self.kind.name, stringify!($getter)),
            }
        }
    )*};
}

impl Spec {
    pub fn new(thing: &Thing, kinds: &KindSettings) -> Self {
        let for_kind = kinds.get(thing.kind.name);
        let value = |setting: &Setting| {
            let chosen = thing.settings.get(setting.name).or_else(|| for_kind?.get(setting.name));
            chosen.cloned().unwrap_or_else(|| setting.default_value())
        };
        Self { kind: thing.kind, values: thing.kind.settings.iter().map(value).collect() }
    }

    pub fn behavior(&self) -> &'static dyn Behavior {
        self.kind.behavior.expect("only a kind with a behavior becomes an actor")
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.values.get(self.kind.settings.iter().position(|setting| setting.name == name)?)
    }

    getters! {
        number: Number(value) => *value, f64;
        whole: Number(value) => *value as u32, u32;
        ticks: Number(seconds) => super::ticks(*seconds), u32;
        flag: Flag(value) => *value, bool;
        choice: Choice(value) => value, &'static str;
        text: Text(value) => value, &str;
        place: Place(value) => *value, Vec2;
        path: Path(value) => value, &[Vec2];
        phases: Phases(value) => value, &[Vec<&'static str>];
    }
}
