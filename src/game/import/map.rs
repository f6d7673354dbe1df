//! A map as its editor has it, whichever editor that is: layers of named tiles and objects, measured in tiles.

use std::collections::HashMap;
use std::rc::Rc;

use super::art::{Rgba, Stamp};
use super::shapes::Outline;
use crate::sim::{GridSize, Kind, TilePos, Vec2};

pub struct Map {
    pub name: String,
    /// The name of the world that it is in, or nothing.
    pub world: String,
    /// `None` if it is as large as what is drawn in it.
    pub size: Option<GridSize>,
    /// How many pixels high a tile is.
    pub tile_pixels: f64,
    /// The colour behind all its layers.
    pub background: Option<Rgba>,
    /// Out of any groups that they were in, from the back to the front.
    pub layers: Vec<Layer>,
    /// What was lost in reading it.
    pub notes: Vec<String>,
}

/// One of a project's levels, which may be unreadable while the others are not.
pub struct Listed {
    pub name: String,
    pub map: anyhow::Result<Map>,
}

pub struct Layer {
    pub name: String,
    pub tags: Tags,
    /// The groups that it was in, from the innermost.
    pub groups: Vec<Rc<Tags>>,
    pub content: Content,
    /// What it draws, in order. Empty unless the import keeps art.
    pub stamps: Vec<Stamp>,
}

pub enum Content {
    Tiles { patches: Vec<Patch>, tileset: Rc<Tileset> },
    Objects(Vec<Object>),
    Picture,
}

/// What is known of tiles, by their numbers.
pub type Tileset = HashMap<u32, Rc<Tags>>;

/// All that a layer, a tile or an object says about itself.
#[derive(Clone, Default)]
pub struct Tags {
    /// The most telling first, and none empty.
    pub names: Vec<String>,
    pub properties: Vec<(String, Property)>,
    /// The name of a tile's picture, which only hints at what it is.
    pub picture: Option<String>,
    /// The shape that a tile has been given to collide by.
    pub collider: Option<Collider>,
    /// Whether a layer is of a sort that is made to be played on, and not to be seen.
    pub is_for_play: bool,
    /// Whether a layer or a group scrolls at another speed than the camera, and so cannot be played on.
    pub has_parallax: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Collider {
    Block,
    Slope(&'static Kind),
}

#[derive(Clone, Debug)]
pub enum Property {
    /// Numbers and flags too, since XML has only text.
    Text(Rc<str>),
    /// Places in the map. `from` is the point of their owner that a path through them starts at.
    Points { from: Vec2, stops: Rc<[Vec2]> },
    /// Another object, by its [`Object::id`].
    Link(String),
}

pub struct Object {
    pub id: String,
    pub tags: Tags,
    /// What its template and its tile say, which its own tags win over.
    pub inherited: Vec<Rc<Tags>>,
    pub outline: Outline,
    /// Where its file says that it is.
    pub anchor: Vec2,
    /// In pixels, which is what its properties measure in.
    pub tile_size: Vec2,
}

/// A block of a layer's tiles, row by row.
pub struct Patch {
    pub corner: TilePos,
    pub width: usize,
    pub cells: Vec<Cell>,
}

/// A tile's number, under the four bits that say how it is turned. 0 is no tile.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cell(pub u32);

impl Cell {
    const MIRRORED: u32 = 1 << 31;
    const UPSIDE_DOWN: u32 = 1 << 30;
    const TRANSPOSED: u32 = 1 << 29;

    pub fn new(number: u32, is_mirrored: bool) -> Self {
        Self(Self(number).number() | if is_mirrored { Self::MIRRORED } else { 0 })
    }

    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    pub fn is_mirrored(self) -> bool {
        self.0 & Self::MIRRORED != 0
    }

    pub fn is_upside_down(self) -> bool {
        self.0 & Self::UPSIDE_DOWN != 0
    }

    /// Whether its rows and columns have changed places.
    pub fn is_transposed(self) -> bool {
        self.0 & Self::TRANSPOSED != 0
    }

    /// Whether it lies on its side or its head.
    pub fn is_tipped(self) -> bool {
        self.is_upside_down() || self.is_transposed()
    }
}

impl Tags {
    /// Of names, of properties, and of letters in either. They are read again for each object that inherits them.
    const MOST: usize = 100;

    pub fn named<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Self {
        let names = names.into_iter().map(|name| Self::short(name.as_ref())).filter(|name| !name.is_empty());
        Self { names: names.take(Self::MOST).collect(), ..Self::default() }
    }

    pub fn with(self, properties: Vec<(String, Property)>) -> Self {
        let properties = properties.into_iter().take(Self::MOST).map(|(name, value)| (Self::short(&name), value));
        Self { properties: properties.collect(), ..self }
    }

    fn short(name: &str) -> String {
        name.trim().chars().take(Self::MOST).collect()
    }
}

impl Property {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text.trim()) } else { None }
    }

    pub fn flag(&self) -> Option<bool> {
        let text = self.text()?;
        let is_any = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        is_any(["true", "yes", "1"]).then_some(true).or(is_any(["false", "no", "0"]).then_some(false))
    }

    pub fn number(&self) -> Option<f64> {
        self.text()?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// A JSON string, number or flag.
    pub fn plain(value: &serde_json::Value) -> Self {
        Self::Text(value.as_str().map_or_else(|| value.to_string().into(), Rc::from))
    }
}

impl Object {
    /// Its own first.
    pub fn all_tags(&self) -> impl Iterator<Item = &Tags> + Clone {
        std::iter::once(&self.tags).chain(self.inherited.iter().map(Rc::as_ref))
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.all_tags().flat_map(|tags| &tags.names)
    }

    /// Its own first.
    pub fn properties(&self) -> impl Iterator<Item = &(String, Property)> {
        self.all_tags().flat_map(|tags| &tags.properties)
    }
}

impl Patch {
    /// Every place that has a tile.
    pub fn cells(&self) -> impl Iterator<Item = (TilePos, Cell)> {
        let drawn = self.cells.iter().enumerate().filter(|(_, cell)| cell.number() != 0);
        drawn.map(|(index, &cell)| (self.corner.offset((index % self.width) as i32, (index / self.width) as i32), cell))
    }
}

impl Layer {
    /// Its own first.
    pub fn all_tags(&self) -> impl Iterator<Item = &Tags> + Clone {
        std::iter::once(&self.tags).chain(self.groups.iter().map(Rc::as_ref))
    }

    pub fn patches(&self) -> &[Patch] {
        if let Content::Tiles { patches, .. } = &self.content { patches } else { &[] }
    }

    /// Every place that has a tile.
    pub fn cells(&self) -> impl Iterator<Item = (TilePos, Cell)> {
        self.patches().iter().flat_map(Patch::cells)
    }

    /// What a note says was done with a part of it that is not played.
    pub fn loss(&self) -> &'static str {
        if self.stamps.is_empty() { "dropped" } else { "made scenery of" }
    }

    pub fn tile_tags(&self, number: u32) -> Option<&Tags> {
        let Content::Tiles { tileset, .. } = &self.content else { return None };
        tileset.get(&number).map(Rc::as_ref)
    }

    pub fn objects(&self) -> &[Object] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }
}

impl Map {
    /// For the end of a refusal.
    pub fn list_layers(&self) -> String {
        list_layers(self.layers.iter().map(|layer| layer.name.as_str()))
    }
}

pub fn list_layers<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let listed: Vec<String> = names.take(50).map(|name| format!("`{name}`")).collect();
    if listed.is_empty() { "it has no layers".into() } else { format!("its layers are {}", listed.join(", ")) }
}
