//! Spells a Tiled XML file as the JSON that Tiled would have written for it, so that one reader serves both.

use anyhow::{Context, Result, anyhow, bail, ensure};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use crate::game::import::reader::{MOST_CORNERS, MOST_ELEMENTS};

const VERSION: XmlVersion = XmlVersion::Implicit1_0;
const DEEPEST: usize = 100;

/// The attributes that are numbers in JSON.
const NUMBERS: &[&str] = &[
    "id",
    "gid",
    "firstgid",
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "offsetx",
    "offsety",
    "rotation",
    "parallaxx",
    "parallaxy",
];

/// Those whose attributes stay text, so that an odd value in one does no harm.
const UNUSED: &[&str] = &["image", "terrain", "wangtile", "grid", "tileoffset"];

/// One that is still open.
struct Element {
    name: String,
    fields: Map<String, Value>,
    text: String,
}

/// The name of the root element, and all that it holds. `file` is what messages call the text.
pub fn to_json(text: &str, file: &str) -> Result<(String, Value)> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read_root(&mut reader).map_err(|error| {
        let line = 1 + text.bytes().take(reader.buffer_position() as usize).filter(|&byte| byte == b'\n').count();
        anyhow!("{file}:{line}: {error}")
    })
}

fn read_root(reader: &mut Reader<&[u8]>) -> Result<(String, Value)> {
    let mut open: Vec<Element> = Vec::new();
    let mut count = 0;
    loop {
        match (reader.read_event()?, open.last_mut()) {
            (Event::Start(tag), Some(parent)) if tag.name().0 == "tile" && parent.is_tile_data() => {
                let gid = tag.try_get_attribute("gid")?.map(|gid| gid.normalized_value(VERSION)).transpose()?;
                parent.text.extend([gid.as_deref().unwrap_or("0"), ","]);
                reader.read_to_end(tag.name())?;
            }
            (Event::Start(tag), _) => {
                count += 1;
                ensure!(open.len() < DEEPEST, "groups are nested past the limit of {DEEPEST} deep");
                ensure!(count <= MOST_ELEMENTS, "it has more elements than the limit of {MOST_ELEMENTS}");
                open.push(Element::open(&tag)?);
            }
            (Event::Text(text), Some(parent)) => parent.text += &text.xml_content(VERSION),
            (Event::GeneralRef(name), Some(parent)) => parent.text += &unescape(&format!("&{};", &*name))?,
            (Event::CData(text), Some(parent)) => parent.text += &text.xml_content(VERSION),
            (Event::End(_), _) => {
                let element = open.pop().context("this closes nothing")?;
                match open.last_mut() {
                    Some(parent) => parent.adopt(element)?,
                    None => return Ok((element.name, element.fields.into())),
                }
            }
            (Event::Eof, Some(parent)) => bail!("it ends inside <{}>", parent.name),
            (Event::Eof, None) => bail!("it is neither XML nor JSON"),
            _ => {}
        }
    }
}

impl Element {
    fn open(tag: &BytesStart) -> Result<Self> {
        let name = tag.name().0.to_owned();
        let mut fields = Map::new();
        // The check for repeats takes time by the square of the number of attributes.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let (key, text) = (attribute.key.0, attribute.normalized_value(VERSION)?);
            let value = match key {
                "infinite" => matches!(&*text, "1" | "true").into(),
                key if NUMBERS.contains(&key) && !UNUSED.contains(&&*name) => {
                    number(&text).with_context(|| format!("`{key}` must be a number"))?
                }
                _ => text.into(),
            };
            fields.insert(key.into(), value);
        }
        Ok(Self { name, fields, text: String::new() })
    }

    fn is_tile_data(&self) -> bool {
        matches!(self.name.as_str(), "data" | "chunk")
    }

    fn adopt(&mut self, child: Self) -> Result<()> {
        let Self { name, mut fields, text } = child;
        match (self.name.as_str(), name.as_str()) {
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                fields.insert("type".into(), if name == "layer" { "tilelayer" } else { &name }.into());
                self.push("layers", fields);
            }
            ("map", "tileset") => self.push("tilesets", fields),
            ("tileset", "tile") => self.push("tiles", fields),
            ("objectgroup", "object") => self.push("objects", fields),
            ("template", "tileset" | "object") | ("tile", "objectgroup") => self.set(&name, fields),
            ("tileset", "tileoffset") => self.set(&name, fields),
            ("tile" | "tileset" | "imagelayer", "image") => {
                self.set("image", fields.remove("source").unwrap_or_else(|| "".into()));
                self.set("transparentcolor", fields.remove("trans"));
            }
            ("animation", "frame") => self.push("animation", fields),
            ("layer", "data") => {
                self.fields.extend(fields);
                self.set("data", text);
            }
            ("data", "chunk") => {
                fields.insert("data".into(), text.into());
                self.push("chunks", fields);
            }
            ("object", "ellipse" | "point") => self.set(&name, true),
            ("object", "polygon" | "polyline") => {
                let listed = fields.get("points").and_then(Value::as_str).unwrap_or_default();
                self.set(&name, points(listed).context("`points` must be pairs of numbers, as in \"0,0 16,8\"")?);
            }
            ("object", "text") => self.set("text", json!({ "text": text })),
            ("properties", "property") => {
                // Text of several lines is written inside the element.
                fields.entry("value").or_insert(text.into());
                self.push("properties", fields);
            }
            (_, "properties") | ("tile", "animation") => self.fields.extend(fields),
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.fields.insert(key.into(), value.into());
    }

    fn push(&mut self, key: &str, item: Map<String, Value>) {
        match self.fields.get_mut(key) {
            Some(Value::Array(list)) => list.push(item.into()),
            _ => self.set(key, vec![item]),
        }
    }
}

fn number(text: &str) -> Option<Value> {
    let number: f64 = text.trim().parse().ok().filter(|number: &f64| number.is_finite())?;
    Some(if number.fract() == 0.0 { (number as i64).into() } else { number.into() })
}

/// Each as a pair, which reads as well as a table does and takes a tenth of the memory.
fn points(text: &str) -> Option<Vec<Value>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(json!([number(x)?, number(y)?]))
    };
    text.split_whitespace().take(MOST_CORNERS + 1).map(point).collect()
}
