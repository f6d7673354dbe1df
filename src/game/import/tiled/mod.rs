//! Maps and worlds of the Tiled editor, in XML or JSON.

mod art;
mod data;
mod file;
mod tilesets;
mod xml;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use self::file::Properties;
use self::tilesets::Tilesets;
use super::art::{Rgba, WHITE, read_color, tinted};
use super::map::{Cell, Content, Layer, Listed, Map, Object, Patch, Property, Tags, Tileset, list_layers};
use super::reader::{Reader, level_size, parse_json};
use super::shapes::{Geometry, Outline};
use crate::sim::{Rect, TilePos, Vec2};

pub fn read(path: &Path, text: &str, reader: &mut Reader) -> Result<Map> {
    let map: file::Map = parse(text, &path.to_string_lossy(), "map")?;
    let orientation = map.orientation.as_deref().unwrap_or("orthogonal");
    ensure!(
        orientation == "orthogonal",
        "it is {orientation}, and only an orthogonal map has a grid like a level's; {}",
        list_layers(map.layers.iter().map(|layer| layer.name.as_str()))
    );
    ensure!(map.tilewidth >= 1.0 && map.tileheight >= 1.0, "its tiles have no size");
    let size = (!map.infinite).then(|| level_size(map.width, map.height)).transpose()?;

    let tile_size = Vec2::new(map.tilewidth, map.tileheight);
    let (tilesets, tileset, templates, layers, notes) = Default::default();
    let mut loader = Loader { path, reader, tile_size, tilesets, tileset, templates, layers, notes };
    loader.tilesets = loader.load_tilesets(map.tilesets, "");
    loader.tileset = Rc::new(loader.tilesets.tags.clone());
    for (name, _) in tags(&[], &map.properties).properties {
        loader.notes.push(format!("dropped the map's property `{name}`"));
    }
    loader.add_layers(&map.layers, Vec2::ZERO, WHITE, &[])?;
    let background = map.backgroundcolor.text().and_then(read_color).filter(|color| color[3] > 0);
    let Loader { layers, notes, .. } = loader;
    Ok(Map { name: super::stem(path), world: String::new(), size, tile_pixels: tile_size.y, background, layers, notes })
}

pub fn read_world(path: &Path, text: &str, reader: &mut Reader) -> Result<Vec<Listed>> {
    let world: file::World = parse_json(text, "a Tiled world")?;
    ensure!(!world.maps.is_empty(), "this world lists no maps by name; import them one at a time");
    super::ensure_few_levels(world.maps.len())?;
    let mut read_map = |name: &str| read(&path.with_file_name("").join(name), &reader.read_beside(path, name)?, reader);
    Ok(world.maps.iter().map(|map| Listed { name: map.file_name.clone(), map: read_map(&map.file_name) }).collect())
}

/// `root` is what the file must be: a `map`, a `tileset` or a `template`.
fn parse<T: DeserializeOwned>(text: &str, file: &str, root: &str) -> Result<T> {
    if text.trim_start().starts_with('{') {
        return parse_json(text, &format!("a Tiled {root}"));
    }
    let (found, json) = xml::to_json(text, file)?;
    ensure!(found == root, "it holds a <{found}>, not a Tiled <{root}>");
    serde_json::from_value(json).with_context(|| format!("it cannot be read as a Tiled {root}"))
}

fn tags(names: &[&str], properties: &Properties) -> Tags {
    let listed = |property: &file::Property| match Property::plain(&property.value) {
        Property::Text(id) if property.r#type == "object" && &*id != "0" => {
            (property.name.clone(), Property::Link(id.to_string()))
        }
        plain => (property.name.clone(), plain),
    };
    let properties = match properties {
        Properties::Listed(list) => list.iter().map(listed).collect(),
        Properties::ByName(table) => table.iter().map(|(name, value)| (name.clone(), Property::plain(value))).collect(),
    };
    Tags::named(names).with(properties)
}

fn object_tags(object: &file::Object) -> Tags {
    let mut tags = tags(&[&object.r#type, &object.class, &object.name], &object.properties);
    if let Some(text) = &object.text {
        tags.names.insert(0, "sign".into());
        tags.properties.push(("text".into(), Property::Text(text.text.as_str().into())));
    }
    tags
}

/// Turns a point of an object with it, and moves it to the object's place in its layer. `base` is its template's object.
fn placing(object: &file::Object, base: &file::Object) -> impl Fn(Vec2) -> Vec2 + use<> {
    let (at, rotation) = (Vec2::new(object.x, object.y), object.rotation.or(base.rotation).unwrap_or(0.0));
    let (sin, cos) = rotation.to_radians().sin_cos();
    move |point| at + Vec2::new(point.x * cos - point.y * sin, point.x * sin + point.y * cos)
}

#[derive(Default)]
struct Template {
    object: file::Object,
    tags: Rc<Tags>,
    /// Its tile is numbered by these, not by the map's.
    tilesets: Tilesets,
}

struct Loader<'a> {
    path: &'a Path,
    reader: &'a mut Reader,
    /// In pixels.
    tile_size: Vec2,
    tilesets: Tilesets,
    /// The same tiles, for every layer to share.
    tileset: Rc<Tileset>,
    templates: HashMap<String, Rc<Template>>,
    layers: Vec<Layer>,
    notes: Vec<String>,
}

impl Loader<'_> {
    /// Those named by the file `from`, which is given as a path from the map.
    fn load_tilesets(&mut self, listed: Vec<file::Tileset>, from: &str) -> Tilesets {
        let mut tilesets = Tilesets::default();
        for mut tileset in listed {
            let (first, mut holder) = (tileset.firstgid, from.to_owned());
            if let Some(source) = &tileset.source {
                let name = Path::new(from).with_file_name("").join(source).to_string_lossy().into_owned();
                let text = self.reader.read_beside(self.path, &name);
                tileset = text.and_then(|text| parse(&text, &name, "tileset")).unwrap_or_else(|error| {
                    self.notes.push(format!("did without the tileset {name}, and its tiles' classes: {error:#}"));
                    file::Tileset::default()
                });
                holder = name;
            }
            let beside = self.path.with_file_name("").join(holder.replace('\\', "/"));
            tilesets.add(first, tileset, if holder.is_empty() { self.path.into() } else { beside });
        }
        tilesets
    }

    fn template(&mut self, name: &str) -> Rc<Template> {
        if let Some(known) = self.templates.get(name) {
            return known.clone();
        }
        let template = self.load_template(name).unwrap_or_else(|error| {
            self.notes.push(format!("did without the template {name}, and went by its name: {error:#}"));
            Template { tags: Rc::new(Tags::named([super::stem(Path::new(name))])), ..Template::default() }
        });
        self.templates.entry(name.into()).or_insert(Rc::new(template)).clone()
    }

    fn load_template(&mut self, name: &str) -> Result<Template> {
        let file::Template { tileset, object } = parse(&self.reader.read_beside(self.path, name)?, name, "template")?;
        ensure!(object.template.is_none(), "it is itself made from a template, which Tiled does not allow");
        let tilesets = self.load_tilesets(tileset.into_iter().collect(), name);
        Ok(Template { tags: Rc::new(object_tags(&object)), object, tilesets })
    }

    /// The parsers bound how deep groups go. `offset` is in pixels.
    fn add_layers(&mut self, layers: &[file::Layer], offset: Vec2, tint: Rgba, groups: &[Rc<Tags>]) -> Result<()> {
        for layer in layers {
            let offset = offset + Vec2::new(layer.offsetx, layer.offsety);
            let tint = tinted(tint, art::tint_of(layer));
            let has_parallax = [layer.parallaxx, layer.parallaxy].into_iter().flatten().any(|factor| factor != 1.0);
            let tags = Tags { has_parallax, ..tags(&[&layer.name, &layer.class], &layer.properties) };
            let content = match layer.r#type.as_str() {
                "group" => {
                    self.add_layers(&layer.layers, offset, tint, &[&[Rc::new(tags)], groups].concat())?;
                    continue;
                }
                "imagelayer" => Ok(Content::Picture),
                "objectgroup" => {
                    let objects = layer.objects.iter().map(|object| self.object(object, offset));
                    objects.collect::<Result<_>>().map(Content::Objects)
                }
                _ => self.tiles(layer, offset),
            };
            let content = content.with_context(|| format!("in the layer `{}`", layer.name))?;
            self.reader.admit_layer()?;
            let stamps = self.stamps(layer, &content, offset, tint)?;
            self.layers.push(Layer { name: layer.name.clone(), tags, groups: groups.into(), content, stamps });
        }
        Ok(())
    }

    /// A layer's offset in pixels, to the nearest tile.
    fn shift(&self, offset: Vec2) -> TilePos {
        (self.in_tiles(offset) + Vec2::new(0.5, 0.5)).tile()
    }

    fn tiles(&mut self, layer: &file::Layer, offset: Vec2) -> Result<Content> {
        let shift = self.shift(offset);
        let mut patch = |corner: TilePos, width: u32, height: u32, data: &file::Data| {
            let cells = data::decode(data, layer, self.reader.admit_cells(width, height)?)?;
            Ok(Patch { corner: corner.offset(shift.x, shift.y), width: width as usize, cells })
        };
        // An empty layer of an infinite map has a size, but neither chunks nor data.
        let patches = if layer.chunks.is_empty() && !layer.data.is_blank() {
            vec![patch(TilePos::default(), layer.width, layer.height, &layer.data)?]
        } else {
            let chunks = layer.chunks.iter();
            chunks
                .map(|chunk| patch(TilePos::new(chunk.x, chunk.y), chunk.width, chunk.height, &chunk.data))
                .collect::<Result<_>>()?
        };
        Ok(Content::Tiles { patches, tileset: self.tileset.clone() })
    }

    fn object(&mut self, object: &file::Object, offset: Vec2) -> Result<Object> {
        let template = object.template.as_ref().map(|name| self.template(name));
        let base = template.as_ref().map_or(object, |template| &template.object);
        let tile = match (object.gid, &template) {
            (Some(gid), _) => Some((Cell(gid).number(), &self.tilesets)),
            (None, Some(template)) => base.gid.map(|gid| (Cell(gid).number(), &template.tilesets)),
            (None, None) => None,
        };
        let tile_tags = tile.and_then(|(number, tilesets)| tilesets.tags.get(&number));
        let inherited = template.iter().map(|template| &template.tags).chain(tile_tags).cloned().collect();

        let anchor = tile.map(|(number, tilesets)| tilesets.anchor(number));
        let mut outline = self.outline(object, base, anchor);
        self.reader.admit_corners(outline.points.len())?;
        let place = placing(object, base);
        for point in &mut outline.points {
            *point = self.in_tiles(offset + place(*point));
        }
        let (id, anchor) = (object.id.to_string(), self.in_tiles(Vec2::new(object.x, object.y)));
        Ok(Object { id, tags: object_tags(object), inherited, outline, anchor, tile_size: self.tile_size })
    }

    /// In pixels from the object's position, before it is turned. Only an object with a tile has an `anchor`.
    fn outline(&self, object: &file::Object, base: &file::Object, anchor: Option<Vec2>) -> Outline {
        let through = |form, points: &[file::Point]| {
            Outline::through(form, points.iter().map(|point| Vec2::new(point.x, point.y)).collect())
        };
        if let Some(points) = object.polygon.as_ref().or(base.polygon.as_ref()) {
            return through(Geometry::Polygon, points);
        }
        if let Some(points) = object.polyline.as_ref().or(base.polyline.as_ref()) {
            return through(Geometry::Line, points);
        }
        // Old maps give a tile object no size.
        let side = |own: Option<f64>, inherited: Option<f64>, tile: f64| {
            own.or(inherited).filter(|&side| side > 0.0).unwrap_or(if anchor.is_some() { tile } else { 0.0 })
        };
        let width = side(object.width, base.width, self.tile_size.x);
        let height = side(object.height, base.height, self.tile_size.y);
        let anchor = anchor.unwrap_or_default();
        let area = Rect::new(-anchor.x * width, -anchor.y * height, width, height);
        match object {
            _ if object.point || base.point => Outline::rectangle(Rect::default()),
            _ if object.ellipse || base.ellipse => Outline::ellipse(area),
            _ => Outline::rectangle(area),
        }
    }

    /// Held to where sums stay finite, which is far outside any level.
    fn in_tiles(&self, pixels: Vec2) -> Vec2 {
        let scaled = |pixels: f64, tile: f64| if pixels.is_nan() { 0.0 } else { (pixels / tile).clamp(-1e9, 1e9) };
        Vec2::new(scaled(pixels.x, self.tile_size.x), scaled(pixels.y, self.tile_size.y))
    }
}
