//! Maps of the Tiled editor.

use std::io;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use tiled::{ChunkData, LayerType, Loader, Map, Object, ObjectAlignment, ObjectShape, Orientation, TileLayer};

use super::draft::{Draft, symbol};
use super::xml;
use crate::sim::{Category, Kind, Rect, TilePos, TileSpan, Vec2};

/// Which layers hold what. Letter case does not matter.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct LayerNames {
    /// A layer of solid ground [default: walls]
    #[arg(long, value_name = "LAYER")]
    pub walls: Vec<String>,
    /// A layer of spikes [default: hazards]
    #[arg(long, value_name = "LAYER")]
    pub hazards: Vec<String>,
    /// A layer of scenery [default: background]
    #[arg(long, value_name = "LAYER")]
    pub background: Vec<String>,
    /// A layer of platforms that are solid from above only [default: one-way]
    #[arg(long, value_name = "LAYER")]
    pub one_way: Vec<String>,
    /// A layer of coins [default: coins]
    #[arg(long, value_name = "LAYER")]
    pub coins: Vec<String>,
}

/// Names that a layer is taken to be solid by, when none is named `walls`.
const LIKE_WALLS: &[&str] = &["wall", "platforms", "ground", "terrain", "solid", "solids", "collision", "collisions"];

/// Other programs' words for our kinds.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("start", &["player", "hero", "spawn", "spawnpoint", "playerstart", "playerspawn"]),
    ("flag", &["goal", "exit", "finish", "end"]),
    ("coin", &["coins", "gem", "gems"]),
    ("walker", &["enemy", "enemies", "monster", "monsters"]),
];

/// A layer, out of any groups that it was in.
struct Layer<'map> {
    name: String,
    /// In pixels.
    offset: Vec2,
    content: LayerType<'map>,
}

pub fn read(path: &Path, text: &str, names: &LayerNames) -> Result<Draft> {
    let (map, mut notes) = load(path, text)?;
    let layers = flatten(map.layers(), Vec2::ZERO);
    let listed: Vec<String> = layers.iter().map(|layer| format!("`{}`", layer.name)).collect();
    let found =
        if layers.is_empty() { "it has no layers".into() } else { format!("its layers are {}", listed.join(", ")) };
    ensure!(
        map.orientation == Orientation::Orthogonal,
        "it is {}, and only an orthogonal map has a grid like a level's; {found}",
        map.orientation
    );
    ensure!(map.tile_width > 0 && map.tile_height > 0, "its tiles have no size");
    let tile_size = Vec2::new(map.tile_width.into(), map.tile_height.into());

    let fills = assign(&layers, names, &mut notes).map_err(|reason| anyhow!("{reason}; {found}"))?;
    let filled: Vec<(char, Vec<TileSpan>)> =
        fills.iter().map(|&(index, kind)| (symbol(kind), layers[index].areas(tile_size))).collect();
    let bounds = match filled.iter().flat_map(|(_, areas)| areas).map(|area| area.rect()).reduce(Rect::union) {
        // An infinite map is as large as what is drawn in it, with room to jump above that.
        Some(drawn) if xml::is_infinite(text) => Rect { y: drawn.y - 6.0, h: drawn.h + 6.0, ..drawn },
        _ => Rect::new(0.0, 0.0, map.width.into(), map.height.into()),
    };
    let has_walls =
        filled.iter().any(|(fill, areas)| ["ground", "platform"].map(symbol).contains(fill) && !areas.is_empty());
    ensure!(has_walls && bounds.w * bounds.h > 0.0, "its solid layer is empty; {found}");

    let mut draft = Draft::new(bounds.w as u64, bounds.h as u64)?;
    notes.into_iter().for_each(|note| draft.note(note));
    for (symbol, areas) in filled {
        areas.into_iter().for_each(|area| fill(&mut draft, area.rect().moved(bounds.corner() * -1.0), symbol));
    }
    for (_, layer) in layers.iter().enumerate().filter(|(index, _)| fills.iter().all(|(used, _)| used != index)) {
        let LayerType::Objects(objects) = &layer.content else {
            draft.note(format!("dropped the layer `{}`", layer.name));
            continue;
        };
        for object in objects.objects() {
            let place = layer.in_tiles(&object, tile_size).moved(bounds.corner() * -1.0);
            // A box stands on its bottom edge, and a point is simply in its tile.
            let foot = place.feet() - Vec2::new(0.0, place.h.min(1.0) / 2.0);
            match kind_of(&object, &layer.name) {
                Some(kind) => draft.place(foot.tile(), kind),
                None if object.name.is_empty() => draft.note(format!("dropped an unnamed object in `{}`", layer.name)),
                None => draft.note(format!("dropped the object `{}` in `{}`", object.name, layer.name)),
            }
        }
    }
    Ok(draft)
}

fn load(path: &Path, text: &str) -> Result<(Map, Vec<String>)> {
    let missing = std::cell::RefCell::new(Vec::new());
    let open = |wanted: &Path| {
        let is_tileset = wanted.extension().is_none_or(|extension| extension != "tx");
        match super::read(wanted) {
            _ if wanted == path => xml::simplified(text, path),
            Ok(text) if text.trim_start().starts_with('<') => xml::simplified(&text, wanted),
            _ if is_tileset => {
                missing
                    .borrow_mut()
                    .push(format!("did without the tileset {}, which is missing or not XML", wanted.display()));
                xml::simplified(xml::EMPTY_TILESET, wanted)
            }
            other => Err(other.err().unwrap_or_else(|| io::Error::other("it is not XML"))),
        }
    };
    let map = Loader::with_reader(open).load_tmx_map(path).map_err(|error| match error {
        tiled::Error::InvalidTileFound => anyhow!("a layer has fewer tiles than its size calls for"),
        tiled::Error::ResourceLoadingError { path: failed, err } if failed == path => anyhow!("{err}"),
        other => anyhow!("{other}"),
    })?;
    Ok((map, missing.into_inner()))
}

fn flatten<'map>(layers: impl Iterator<Item = tiled::Layer<'map>>, offset: Vec2) -> Vec<Layer<'map>> {
    let mut flat = Vec::new();
    for layer in layers {
        let offset = offset + Vec2::new(layer.offset_x.into(), layer.offset_y.into());
        match layer.layer_type() {
            LayerType::Group(group) => flat.extend(flatten(group.layers(), offset)),
            content => flat.push(Layer { name: layer.name.clone(), offset, content }),
        }
    }
    flat
}

/// The layers that fill tiles, each with the kind that it fills them with, from the back to the front.
fn assign(layers: &[Layer], names: &LayerNames, notes: &mut Vec<String>) -> Result<Vec<(usize, &'static str)>, String> {
    let named = |name: &str| {
        let name = name.trim().to_lowercase();
        (0..layers.len()).filter(move |&index| {
            layers[index].name.trim().to_lowercase() == name && !matches!(layers[index].content, LayerType::Image(_))
        })
    };
    let roles = [
        (&names.background, "background", "backwall"),
        (&names.coins, "coins", "coin"),
        (&names.hazards, "hazards", "spikes"),
        (&names.one_way, "one-way", "platform"),
        (&names.walls, "walls", "ground"),
    ];
    let chosen = || roles.iter().flat_map(|(chosen, ..)| chosen.iter());
    if let Some(name) = chosen().find(|name| named(name).next().is_none()) {
        return Err(format!("it has no layer of tiles or objects named `{name}`"));
    }
    let unchosen = |name| named(name).filter(|index| !chosen().any(|name| named(name).any(|other| other == *index)));
    let mut fills = Vec::new();
    for (chosen, default, kind) in roles {
        let mut indices: Vec<usize> = chosen.iter().flat_map(|name| named(name)).collect();
        if indices.is_empty() {
            indices.extend(unchosen(default));
        }
        if indices.is_empty() && kind == "ground" {
            indices.extend(LIKE_WALLS.iter().flat_map(|name| unchosen(name)));
            notes.extend(
                indices.iter().map(|&index| format!("guessed that the layer `{}` is solid", layers[index].name)),
            );
        }
        // Coins that are objects are placed one by one, whatever their size.
        indices.retain(|&index| {
            kind != "coin" || !chosen.is_empty() || matches!(layers[index].content, LayerType::Tiles(_))
        });
        fills.extend(indices.into_iter().map(|index| (index, kind)));
    }
    if fills.iter().all(|(_, kind)| !matches!(*kind, "ground" | "platform")) {
        return Err("it has no solid layer named `walls`; name one with --walls".into());
    }
    for &(index, _) in fills.iter().filter(|(index, _)| matches!(layers[*index].content, LayerType::Objects(_))) {
        notes.push(format!("rounded the shapes in `{}` to boxes of whole tiles", layers[index].name));
    }
    Ok(fills)
}

fn fill(draft: &mut Draft, area: Rect, symbol: char) {
    let (span, level) = (area.tiles(), draft.size().span());
    let inside = TileSpan {
        left: span.left.max(0),
        top: span.top.max(0),
        right: span.right.min(level.right),
        bottom: span.bottom.min(level.bottom),
    };
    if inside != span {
        draft.note("dropped something that lies outside the map");
    }
    for pos in inside.iter() {
        if !draft.is_vacant(pos) && !draft.is_solid(pos) {
            draft.note("dropped a tile that lies behind another layer's");
        }
        draft.set(pos, symbol);
    }
}

impl Layer<'_> {
    /// The tiles that it covers.
    fn areas(&self, tile_size: Vec2) -> Vec<TileSpan> {
        match &self.content {
            LayerType::Tiles(TileLayer::Infinite(tiles)) => {
                let shift = Vec2::new(self.offset.x / tile_size.x + 0.5, self.offset.y / tile_size.y + 0.5).tile();
                let (width, height) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
                let chunk = TileSpan { left: 0, top: 0, right: width - 1, bottom: height - 1 };
                let cells = tiles.chunks().flat_map(|((x, y), data)| {
                    let drawn = chunk.iter().filter(move |pos| data.get_tile(pos.x, pos.y).is_some());
                    drawn.map(move |pos| pos.offset(x * width, y * height).offset(shift.x, shift.y))
                });
                cells.map(|TilePos { x, y }| TileSpan { left: x, top: y, right: x, bottom: y }).collect()
            }
            LayerType::Objects(objects) => {
                let rounded =
                    |place: Rect| place.grown(-(place.w / 2.0).min(0.5) + 0.01, -(place.h / 2.0).min(0.5) + 0.01);
                objects.objects().map(|object| rounded(self.in_tiles(&object, tile_size)).tiles()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The box around an object.
    fn in_tiles(&self, object: &Object, tile_size: Vec2) -> Rect {
        let point = |(x, y): (f32, f32)| Rect::new(x.into(), y.into(), 0.0, 0.0);
        let shape = match &object.shape {
            &(ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height }
            | ObjectShape::Text { width, height, .. }) => Rect::new(0.0, 0.0, width.into(), height.into()),
            ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => {
                points.iter().copied().map(point).reduce(Rect::union).unwrap_or_default()
            }
            ObjectShape::Point(..) => Rect::default(),
        };
        let anchor = object.get_tile().map_or(Vec2::ZERO, |tile| anchor(tile.get_tileset().object_alignment));
        let corner = self.offset + shape.corner() + point((object.x, object.y)).corner();
        let (x, y) = (corner.x - anchor.x * shape.w, corner.y - anchor.y * shape.h);
        Rect::new(x / tile_size.x, y / tile_size.y, shape.w / tile_size.x, shape.h / tile_size.y)
    }
}

/// Where in its box a tile object's position is, as shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;
    let x = match alignment {
        Unspecified | TopLeft | Left | BottomLeft => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        Unspecified | BottomLeft | Bottom | BottomRight => 1.0,
    };
    Vec2::new(x, y)
}

/// By the first of its class, its name, its tile's class and its layer's name that means anything.
fn kind_of(object: &Object, layer: &str) -> Option<&'static Kind> {
    let tile_class = object.get_tile().and_then(|tile| tile.get_tile()).map(|tile| tile.user_type.clone());
    let labels = [&object.user_type, &object.name, tile_class.as_deref().unwrap_or_default(), layer];
    labels.into_iter().find_map(|label| {
        // As in `Player Start` and `coin_12`.
        let word = label.replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
        let synonym = SYNONYMS.iter().find(|(_, words)| words.contains(&word.as_str()));
        let name = synonym.map_or(word.as_str(), |(name, _)| name);
        let is_placed = |kind: &&Kind| matches!(kind.category, Category::Items | Category::Enemies | Category::Markers);
        Kind::all().filter(is_placed).find(|kind| kind.symbol.is_some() && kind.name.replace('-', "") == name)
    })
}
