//! Projects of the LDtk editor, whose levels are inside them or in files of their own.

mod art;
mod file;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::art::Drawer;
use super::art::read_color;
use super::map::{Cell, Content, Layer, Listed, Map, Object, Patch, Property, Tags, Tileset};
use super::reader::{Reader, level_size, parse_json};
use super::shapes::Outline;
use super::words::{self, GROUND};
use crate::sim::{GridSize, Rect, TilePos, Vec2};

/// What the layer is called that a level's background picture becomes.
const BACKGROUND: &str = "backdrop";

pub fn read_project(path: &Path, text: &str, reader: &mut Reader) -> Result<Vec<Listed>> {
    let project: file::Project = parse_json(text, "an LDtk project")?;
    let defs = Definitions::of(path, project.defs);
    let in_worlds =
        project.worlds.iter().flat_map(|world| world.levels.iter().map(|level| (&*world.identifier, level)));
    let levels: Vec<_> = project.levels.iter().map(|level| ("", level)).chain(in_worlds).collect();
    super::ensure_few_levels(levels.len())?;
    let mut read = |level: &file::Level| match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(name)) => {
            let text = reader.read_beside(path, name).with_context(|| format!("cannot read {name}"))?;
            to_map(&parse_json(&text, "an LDtk level")?, &defs, reader)
        }
        _ => to_map(level, &defs, reader),
    };
    let listed = |(world, level): (&str, &file::Level)| {
        let world = if project.worlds.len() > 1 { spaced(world) } else { String::new() };
        Listed { name: spaced(&level.identifier), map: read(level).map(|map| Map { world, ..map }) }
    };
    Ok(levels.into_iter().map(listed).collect())
}

/// One .ldtkl file. The names of its values are in the project, which its folder is named after.
pub fn read_level(path: &Path, text: &str, reader: &mut Reader) -> Result<Map> {
    let whole_path = std::path::absolute(path)?;
    let folder = whole_path.parent().and_then(Path::file_name).unwrap_or_default();
    let name = format!("../{}.ldtk", folder.to_string_lossy());
    let project =
        reader.read_beside(path, &name).and_then(|text| parse_json::<file::Project>(&text, "an LDtk project"));
    let (defs, error) = match project {
        Ok(project) => (Definitions::of(&path.with_file_name("").join(&name), project.defs), None),
        Err(error) => (Definitions::default(), Some(error)),
    };
    let mut map = to_map(&parse_json(text, "an LDtk level")?, &defs, reader)?;
    map.notes.extend(error.map(|error| format!("did without {name}, which names the values: {error:#}")));
    Ok(map)
}

/// The names of IntGrid values by the uid of their layer, and the tags of tiles by that of their tileset.
#[derive(Default)]
struct Definitions {
    of_layers: HashMap<i64, Rc<Tileset>>,
    of_tiles: HashMap<i64, Rc<Tileset>>,
    /// The uids of the layers that have parallax.
    with_parallax: HashSet<i64>,
    /// The project's file, and all that it defines.
    path: PathBuf,
    written: file::Definitions,
}

impl Definitions {
    fn of(path: &Path, defs: file::Definitions) -> Self {
        let values = |layer: &file::LayerDefinition| {
            // Before LDtk 0.9, a value was its place in the list.
            let numbered = layer.int_grid_values.iter().zip(1..);
            let named = numbered.map(|(value, place)| (value.value.unwrap_or(place), Tags::named(&value.identifier)));
            (layer.uid, Rc::new(named.map(|(number, tags)| (number, Rc::new(tags))).collect()))
        };
        let tiles = |tileset: &file::TilesetDefinition| {
            let mut names: HashMap<u32, Vec<&str>> = HashMap::new();
            for tag in &tileset.enum_tags {
                tag.tile_ids.iter().for_each(|&id| names.entry(id).or_default().push(&tag.enum_value_id));
            }
            for custom in &tileset.custom_data {
                names.entry(custom.tile_id).or_default().extend(custom.data.lines());
            }
            let tagged = names.into_iter().map(|(id, names)| (id.saturating_add(1), Rc::new(Tags::named(names))));
            (tileset.uid, Rc::new(tagged.collect()))
        };
        let has_parallax =
            |layer: &&file::LayerDefinition| layer.parallax_factor_x != 0.0 || layer.parallax_factor_y != 0.0;
        Self {
            with_parallax: defs.layers.iter().filter(has_parallax).map(|layer| layer.uid).collect(),
            of_layers: defs.layers.iter().map(values).collect(),
            of_tiles: defs.tilesets.iter().map(tiles).collect(),
            path: path.into(),
            written: defs,
        }
    }
}

/// An identifier cannot have spaces.
fn spaced(identifier: &str) -> String {
    identifier.replace('_', " ")
}

fn to_map(level: &file::Level, defs: &Definitions, reader: &mut Reader) -> Result<Map> {
    let listed = level.layer_instances.as_deref().unwrap_or_default();
    ensure!(listed.iter().all(|layer| layer.grid_size > 0), "a layer's tiles have no size");
    let tile = tile_size(listed);
    let size = level_size(level.px_wid.div_ceil(tile).into(), level.px_hei.div_ceil(tile).into())?;
    let fields = level.field_instances.iter().filter(|field| !field.value.is_null());
    let mut notes: Vec<String> = fields.map(|field| format!("dropped the level's field `{}`", field.name)).collect();

    let mut layers = Vec::new();
    for layer in listed.iter().rev() {
        reader.admit_layer()?;
        let content = match layer.r#type.as_str() {
            "Entities" => Content::Objects(layer.entity_instances.iter().map(|it| entity(it, layer, tile)).collect()),
            "IntGrid" | "Tiles" => {
                if layer.grid_size != tile {
                    notes.push(format!("fitted the layer `{}` to a grid of {tile} pixels", layer.name));
                }
                let tileset = match layer.r#type.as_str() {
                    "IntGrid" => defs.of_layers.get(&layer.layer_def_uid),
                    _ => layer.tileset_uid.and_then(|uid| defs.of_tiles.get(&uid)),
                };
                let patch =
                    patch(layer, tile, size, reader).with_context(|| format!("in the layer `{}`", layer.name))?;
                Content::Tiles { patches: vec![patch], tileset: tileset.cloned().unwrap_or_default() }
            }
            // An auto-layer only decorates an IntGrid.
            _ => Content::Picture,
        };
        let has_parallax = defs.with_parallax.contains(&layer.layer_def_uid);
        let tags = Tags { has_parallax, is_for_play: layer.r#type == "IntGrid", ..Tags::named([&layer.name]) };
        layers.push(Layer { name: layer.name.clone(), tags, groups: Vec::new(), content, stamps: Vec::new() });
    }
    if let Some(pictures) = &mut reader.pictures {
        let mut drawer = Drawer::new(&defs.path, &defs.written, pictures, tile);
        for (layer, written) in layers.iter_mut().zip(listed.iter().rev()) {
            layer.stamps = drawer.layer(written)?;
        }
        if let Some(stamp) = drawer.background(level) {
            let (name, content, stamps) = (BACKGROUND.into(), Content::Picture, vec![stamp]);
            layers.insert(0, Layer { name, tags: Tags::named([BACKGROUND]), groups: Vec::new(), content, stamps });
        }
    }
    let (name, background) = (spaced(&level.identifier), level.background.as_deref().and_then(read_color));
    Ok(Map { name, world: String::new(), size: Some(size), tile_pixels: tile.into(), background, layers, notes })
}

fn is_solid(layer: &file::Layer) -> bool {
    words::meaning_of_name(&layer.name).is_some_and(|meaning| meaning.is(GROUND))
}

/// Each layer has a grid of its own. Ours is that of the one most likely to be walked on. In pixels.
fn tile_size(layers: &[file::Layer]) -> u32 {
    let rank = |layer: &&file::Layer| (layer.r#type != "IntGrid", layer.r#type != "Tiles", !is_solid(layer));
    layers.iter().min_by_key(rank).map_or(16, |layer| layer.grid_size)
}

/// What the layer has in each of our tiles.
fn patch(layer: &file::Layer, tile: u32, size: GridSize, reader: &mut Reader) -> Result<Patch> {
    let mut theirs = vec![Cell::default(); reader.admit_cells(layer.columns, layer.rows)?];
    let index = |x: i64, y: i64| {
        let (column, row) = (x.div_euclid(layer.grid_size.into()), y.div_euclid(layer.grid_size.into()));
        let is_inside = (0..layer.columns.into()).contains(&column) && (0..layer.rows.into()).contains(&row);
        is_inside.then(|| (row * i64::from(layer.columns) + column) as usize)
    };
    let csv = layer.int_grid_csv.as_deref().unwrap_or_default();
    ensure!(csv.is_empty() || csv.len() >= theirs.len(), "it has fewer tiles than its size calls for");
    let old_values =
        layer.int_grid.iter().flatten().map(|old| (old.coord_id, Cell::new(old.v.saturating_add(1), false)));
    let values = csv.iter().map(|&value| Cell::new(value, false)).enumerate();
    let tiles = layer.grid_tiles.iter().filter_map(|tile| {
        Some((index(tile.px[0].into(), tile.px[1].into())?, Cell::new(tile.t.saturating_add(1), tile.f & 1 == 1)))
    });
    for (index, cell) in old_values.chain(values).chain(tiles) {
        if let Some(place) = theirs.get_mut(index) {
            *place = cell;
        }
    }

    if layer.grid_size != tile || theirs.is_empty() {
        reader.admit_cells(size.width as u32, size.height as u32)?;
    } else if (layer.offset_x, layer.offset_y) == (0, 0) {
        return Ok(Patch { corner: TilePos::default(), width: layer.columns as usize, cells: theirs });
    }
    let middle = |ours: i32, offset: i32| i64::from(ours) * i64::from(tile) + i64::from(tile / 2) - i64::from(offset);
    let sample = |pos: TilePos| index(middle(pos.x, layer.offset_x), middle(pos.y, layer.offset_y));
    let mut cells: Vec<Cell> =
        size.span().iter().map(|pos| sample(pos).map(|index| theirs[index]).unwrap_or_default()).collect();
    // Spikes on a finer grid often miss the middle. Walls that do are left out, so that no passage closes.
    if layer.grid_size < tile && !is_solid(layer) {
        let ours = |theirs: usize, offset: i32| {
            let pixels = (theirs as f64 + 0.5) * f64::from(layer.grid_size) + f64::from(offset);
            (pixels / f64::from(tile)).floor() as i32
        };
        let columns = layer.columns as usize;
        for (at, &cell) in theirs.iter().enumerate() {
            let pos = TilePos::new(ours(at % columns, layer.offset_x), ours(at / columns, layer.offset_y));
            if let Some(index) = size.index(pos).filter(|&index| cells[index].number() == 0) {
                cells[index] = cell;
            }
        }
    }
    Ok(Patch { corner: TilePos::default(), width: size.width as usize, cells })
}

fn entity(entity: &file::Entity, layer: &file::Layer, tile: u32) -> Object {
    let (grid, scale) = (f64::from(layer.grid_size), 1.0 / f64::from(tile));
    let offset = Vec2::new(layer.offset_x.into(), layer.offset_y.into());
    let (width, height) = (entity.width.map_or(grid, f64::from), entity.height.map_or(grid, f64::from));
    let [across, down] = entity.pivot.map(|share| share.clamp(0.0, 1.0));
    let corner = offset + Vec2::new(f64::from(entity.px[0]) - across * width, f64::from(entity.px[1]) - down * height);
    let area = Rect::new(corner.x * scale, corner.y * scale, width * scale, height * scale);

    // A point is a cell, and an entity of any size is in the cell that holds its pivot.
    let pivot = offset + Vec2::new(entity.px[0].into(), entity.px[1].into());
    let from = (pivot + Vec2::new(0.5 - across, 0.5 - down) * grid) * scale;
    let point = |value: &Value| {
        let middle = |key: &str| Some(i32::try_from(value[key].as_i64()?).ok()? as f64 + 0.5);
        Some((offset + Vec2::new(middle("cx")?, middle("cy")?) * grid) * scale)
    };
    let property = |field: &file::Field| {
        let values = field.value.as_array().map_or(std::slice::from_ref(&field.value), Vec::as_slice);
        let first = values.first().filter(|first| !first.is_null())?;
        let property = match (first["entityIid"].as_str(), point(first)) {
            (Some(iid), _) => Property::Link(iid.into()),
            (None, Some(_)) => Property::Points { from, stops: values.iter().filter_map(point).collect() },
            (None, None) => Property::plain(if values.len() == 1 { first } else { &field.value }),
        };
        Some((field.name.clone(), property))
    };
    let tags = Tags::named(std::iter::once(&entity.name).chain(&entity.tags));
    let tags = tags.with(entity.field_instances.iter().filter_map(property).collect());
    let (outline, tile_size) = (Outline::rectangle(area), Vec2::new(tile.into(), tile.into()));
    Object { id: entity.iid.clone(), tags, inherited: Vec::new(), outline, anchor: area.corner(), tile_size }
}
