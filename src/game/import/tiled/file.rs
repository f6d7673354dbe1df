//! Tiled's JSON formats, as far as an import needs them. `xml` spells the XML formats the same way.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::Value;

use crate::game::import::map::Cell;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub orientation: Option<String>,
    pub infinite: bool,
    pub width: u64,
    pub height: u64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub backgroundcolor: Loose,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    pub properties: Properties,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub r#type: String,
    pub name: String,
    pub class: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub width: u32,
    pub height: u32,
    pub compression: Option<String>,
    pub encoding: Option<String>,
    pub data: Data,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    pub properties: Properties,
    pub visible: Loose,
    pub opacity: Loose,
    pub tintcolor: Loose,
    pub draworder: Loose,
    pub image: Loose,
    pub transparentcolor: Loose,
    pub repeatx: Loose,
    pub repeaty: Loose,
    /// Where an image was, before there were offsets.
    pub x: Loose,
    pub y: Loose,
}

/// A value that only art needs. It may be anything, so that an odd one stops no import.
#[derive(Default, Deserialize)]
pub struct Loose(Value);

impl Loose {
    pub fn text(&self) -> Option<&str> {
        self.0.as_str()
    }

    /// XML has it as text.
    pub fn number(&self) -> Option<f64> {
        let number = self.0.as_f64().or_else(|| self.text()?.trim().parse().ok());
        number.or(self.0.as_bool().map(f64::from)).filter(|number| number.is_finite())
    }

    pub fn is_on(&self) -> bool {
        self.number() == Some(1.0)
    }

    pub fn is_off(&self) -> bool {
        self.number() == Some(0.0)
    }

    pub fn get(&self, key: &str) -> Self {
        Self(self.0[key].clone())
    }

    pub fn items(&self) -> impl Iterator<Item = Self> {
        self.0.as_array().into_iter().flatten().cloned().map(Self)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub enum Data {
    Cells(Vec<Cell>),
    Encoded(String),
}

/// What is absent comes from its template, if it has one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub name: String,
    pub r#type: String,
    /// What Tiled 1.9 alone calls `type`.
    pub class: String,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub ellipse: bool,
    pub point: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<Text>,
    pub visible: Loose,
    pub opacity: Loose,
    pub properties: Properties,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Text {
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    /// The file that holds all the rest.
    pub source: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub objectalignment: String,
    pub image: Loose,
    pub transparentcolor: Loose,
    pub margin: Loose,
    pub spacing: Loose,
    pub tileoffset: Loose,
    pub tilerendersize: Loose,
    pub tiles: Option<Tiles>,
    /// Where tiles' properties were before Tiled 1.2, by id.
    pub tileproperties: BTreeMap<String, Properties>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of tiles")]
pub enum Tiles {
    Listed(Vec<Tile>),
    /// Before Tiled 1.2.
    ById(BTreeMap<String, Tile>),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    pub r#type: String,
    pub class: String,
    pub image: String,
    /// The part of its image that it is.
    pub x: Loose,
    pub y: Loose,
    pub width: Loose,
    pub height: Loose,
    pub animation: Loose,
    /// Its collision shapes.
    pub objectgroup: Option<Box<Layer>>,
    pub properties: Properties,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of properties")]
pub enum Properties {
    Listed(Vec<Property>),
    /// Before Tiled 1.2.
    ByName(BTreeMap<String, Value>),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Property {
    pub name: String,
    pub r#type: String,
    pub value: Value,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Deserialize)]
pub struct World {
    #[serde(default)]
    pub maps: Vec<WorldMap>,
}

#[derive(Deserialize)]
pub struct WorldMap {
    #[serde(rename = "fileName")]
    pub file_name: String,
}

impl Default for Properties {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

impl Data {
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Cells(cells) => cells.is_empty(),
            Self::Encoded(text) => text.trim().is_empty(),
        }
    }
}

impl Default for Data {
    fn default() -> Self {
        Self::Cells(Vec::new())
    }
}

/// `untagged` would first copy the list, at eight times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tiles, or base64 text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Encoded(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Data, A::Error> {
        let numbers = std::iter::from_fn(|| list.next_element().transpose());
        numbers.map(|number| number.map(Cell)).collect::<Result<_, _>>().map(Data::Cells)
    }
}
