//! Sorts what a map draws: scenery behind the play, scenery in front, and the looks of things that move or go away.

use std::collections::HashMap;

use super::stamp::{Owner, Stamp};
use crate::game::import::plan::{Plan, TileUse};
use crate::game::import::words::{AIR, GROUND, Meaning, Trust, is_among, split};
use crate::sim::{Category, Kind, Role, START, Thing, Tile, TilePos};

const FRONT_WORDS: &str = "foreground front fg above overhead";
/// A layer that is called so and drawn faintly is there to guide its maker.
const GUIDE_WORDS: &str = "collision collider collide meta mask";

#[derive(Default)]
pub struct Sorted<'a> {
    /// Layers, from the farthest. None is empty.
    pub back: Vec<Vec<&'a Stamp>>,
    pub front: Vec<Vec<&'a Stamp>>,
    /// Each with the tile of the map that its thing stands in.
    pub things: Vec<(TilePos, &'static Kind, &'a Stamp)>,
}

enum Use {
    Scenery,
    Look,
    /// It would stay behind when its thing moved on, or the user has dropped it.
    None,
}

pub fn sort<'a>(plans: &[Plan<'a>]) -> Sorted<'a> {
    let mut sorted = Sorted::default();
    let is_played = |plan: &Plan| plan.meanings().any(|it| it.kind.category != Category::Scenery && !it.is(AIR));
    let last_played = plans.iter().rposition(is_played).unwrap_or(plans.len());
    for (index, plan) in plans.iter().enumerate().filter(|(_, plan)| !is_guide(plan)) {
        let scenery = take_looks(plan, &mut sorted.things);
        let is_in_front = (index > last_played && plan.role.is_decoration && !is_called(plan, "background bg back"))
            || (is_called(plan, FRONT_WORDS) && !is_played(plan));
        if !scenery.is_empty() {
            if is_in_front { &mut sorted.front } else { &mut sorted.back }.push(scenery);
        }
    }
    sorted
}

fn is_called(plan: &Plan, words: &str) -> bool {
    plan.layer.all_tags().flat_map(|tags| &tags.names).flat_map(|name| split(name)).any(|word| is_among(&word, words))
}

fn is_guide(plan: &Plan) -> bool {
    plan.role.is(GROUND) && is_called(plan, GUIDE_WORDS) && plan.layer.stamps.iter().all(|stamp| stamp.tint[3] < 255)
}

/// Gives the stamps that are left.
fn take_looks<'a>(plan: &Plan<'a>, things: &mut Vec<(TilePos, &'static Kind, &'a Stamp)>) -> Vec<&'a Stamp> {
    let layer = plan.layer;
    let of_tile = |tile: &TileUse| plan.role.settle(tile.own);
    let of_tiles = HashMap::<_, _>::from_iter(plan.tiles.iter().filter_map(|(&number, tile)| {
        Some((number, of_tile(tile).filter(|&meaning| !matches!(use_of(meaning), Use::Scenery))?))
    }));
    let of_cells = layer.cells().filter_map(|(pos, cell)| Some((pos, *of_tiles.get(&cell.number())?)));
    let (of_cells, objects) = (HashMap::<_, _>::from_iter(of_cells), Vec::from_iter(plan.settled_objects()));
    let mut scenery = Vec::new();
    for stamp in &layer.stamps {
        let (pos, meaning) = match stamp.owner {
            Owner::Layer => (TilePos::default(), plan.role.meaning.filter(|meaning| meaning.is(AIR))),
            Owner::Cell(pos) => (pos, of_cells.get(&pos).copied()),
            Owner::Object(index) => (objects[index].0.outline.foot(), objects[index].1),
        };
        match meaning.map(|meaning| (use_of(meaning), meaning.kind)) {
            Some((Use::Look, kind)) => things.push((pos, kind, stamp)),
            Some((Use::None, _)) => {}
            Some((Use::Scenery, _)) | None => scenery.push(stamp),
        }
    }
    scenery
}

fn use_of(meaning: Meaning) -> Use {
    let kind = meaning.kind;
    match (Thing::plain(kind).tile(), kind.category) {
        _ if *kind == START || meaning.is(AIR) && meaning.trust == Trust::Chosen => Use::None,
        (Some(tile), _) if changes(tile) => Use::Look,
        (Some(_), _) | (None, Category::Markers | Category::Scenery) => Use::Scenery,
        _ if kind.setting_for(Role::Width).is_some() && kind.setting("path").is_some() => Use::None,
        (None, Category::Enemies | Category::Items) => Use::Look,
        _ => Use::Scenery,
    }
}

/// Whether play can take it away, or make it another.
pub fn changes(tile: Tile) -> bool {
    matches!(
        tile,
        Tile::Coin
            | Tile::Brick(_)
            | Tile::Question(_)
            | Tile::Hidden(_)
            | Tile::Gate
            | Tile::WiredGate(_)
            | Tile::Lock(_)
            | Tile::Switch(..)
            | Tile::SwitchBlock(_)
    )
}
