//! Writes changes to `[layers]` and to backdrops into a level's text.

use std::collections::BTreeSet;

use toml_edit::{Array, Value};

use super::tables::{Changes, Tables};
use crate::game::edit::history::Content;
use crate::game::level::{Backdrops, LevelFile, backdrop_entries};
use crate::sim::{Backdrop, Plane};

/// Whether layers have come or gone.
pub fn has_other_layers(old: &LevelFile, now: &Content) -> bool {
    let planes = |file: &LevelFile| Vec::from_iter(file.planes().map(|(plane, _)| Some(plane)));
    now.plane_origins != planes(old)
}

/// Lists each side's layers anew. Those that stay are already up to date in `tables`, and keep their comments.
pub fn list_layers(tables: &mut Tables, old: &LevelFile, now: &Content) {
    for (key, old_grids) in old.layers.sides() {
        let is_on_side = |plane: Plane| plane != Plane::Tiles && (plane < Plane::Tiles) == (key == "back");
        let origin = |origin: &Option<Plane>| origin.and_then(Plane::index);
        let layers = now.file.planes().zip(&now.plane_origins).filter(|((plane, _), _)| is_on_side(*plane));
        let layers = Vec::from_iter(layers.map(|((_, grid), was)| (grid, origin(was))));
        if layers.iter().map(|(_, origin)| *origin).eq((0..old_grids.len()).map(Some)) {
            continue;
        }
        let written = match tables.value_in("layers", key) {
            Some(Value::Array(list)) => list.iter().cloned().collect(),
            other => Vec::from_iter(other.map(|only| only.clone().decorated(" ", ""))),
        };
        let value = |&(grid, origin): &(_, Option<usize>)| match origin {
            Some(index) => written[index].clone(),
            None => {
                now.file.grid_value(grid).parse::<Value>().expect("a grid is written as a string").decorated(" ", "")
            }
        };
        let side = match &layers[..] {
            [] => None,
            [only] => Some(value(only).decorated(" ", "")),
            several => {
                let mut list = Array::new();
                several.iter().for_each(|layer| list.push_formatted(value(layer)));
                Some(list.into())
            }
        };
        tables.change_in(&["layers"], vec![(key, side)]);
    }
}

pub fn change_backdrops(tables: &mut Tables, old: &Backdrops, new: &Backdrops) {
    tables.change_in(&["backdrop"], changes(old.level.as_deref(), new.level.as_deref()));
    for name in BTreeSet::from_iter(old.named.keys().chain(new.named.keys())) {
        let [old, new] = [old, new].map(|all| all.named.get(name).map(|backdrop| &**backdrop));
        tables.change_in(&["backdrops", name], changes(old, new));
    }
}

fn changes(old: Option<&Backdrop>, new: Option<&Backdrop>) -> Changes {
    let none = Backdrop::default();
    let [old, new] = [old, new].map(|backdrop| backdrop_entries(backdrop.unwrap_or(&none)));
    let text = |value: &Option<Value>| value.as_ref().map(Value::to_string);
    old.into_iter().zip(new).filter(|(old, new)| text(&old.1) != text(&new.1)).map(|(_, new)| new).collect()
}
