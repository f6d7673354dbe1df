//! LDtk's JSON format, as far as an import needs it. Keys that begin with `__` are ones that LDtk works out for readers.

use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Project {
    pub defs: Definitions,
    /// Empty in a project of several worlds.
    pub levels: Vec<Level>,
    pub worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
    pub entities: Vec<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    /// How its tile is fitted to its box.
    pub tile_render_mode: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    /// 0 scrolls with the camera.
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub int_grid_values: Vec<IntGridValue>,
}

#[derive(Deserialize)]
pub struct IntGridValue {
    pub value: Option<u32>,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub rel_path: Option<String>,
    pub tile_grid_size: i32,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub px_wid: u32,
    pub px_hei: u32,
    /// From the front to the back. `None` if they are in the file at `external_rel_path`.
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<Field>,
    #[serde(rename = "__bgColor")]
    pub background: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_pos: Option<Placing>,
}

/// Which part of a level's background picture is drawn, and where.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Placing {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    pub crop_rect: [f64; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub r#type: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    pub layer_def_uid: i64,
    /// Row by row, with 0 for nothing.
    pub int_grid_csv: Option<Vec<u32>>,
    /// The same before LDtk 0.8.
    pub int_grid: Option<Vec<OldValue>>,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    pub visible: Option<bool>,
    pub grid_tiles: Vec<Tile>,
    /// Those that its rules draw, from the farthest.
    pub auto_layer_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldValue {
    pub coord_id: usize,
    /// Counted from 0.
    pub v: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub px: [i32; 2],
    /// Its id in the tileset.
    pub t: u32,
    /// Its corner in the tileset's picture.
    pub src: [i32; 2],
    /// Bit 0 mirrors it, and bit 1 turns it over.
    pub f: u8,
    /// How opaque it is.
    pub a: Option<f64>,
}

/// A part of a tileset's picture.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: i64,
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
    /// Those four, before LDtk 1.0.
    pub src_rect: Option<[i32; 4]>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__tags")]
    pub tags: Vec<String>,
    /// Where in its box `px` is, as shares of its width and height.
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    pub def_uid: i64,
    pub iid: String,
    pub px: [i32; 2],
    pub width: Option<i32>,
    pub height: Option<i32>,
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
