//! Decides what every layer, tile and object of a map will be, before anything is placed.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::choices::{Choices, tile_name};
use super::map::{Layer, Map};
use super::roles::Role;
use super::shapes::rounded;
use super::words::{BACKWALL, GROUND, Meaning, PLATFORM, Trust};
use crate::sim::{Rect, Thing, TilePos};

/// Each has its names read, so they are far dearer than the cells that repeat them.
const MOST_DIFFERENT_TILES: usize = 100_000;

pub struct Plan<'a> {
    pub layer: &'a Layer,
    pub role: Role,
    /// By number.
    pub tiles: BTreeMap<u32, TileUse>,
    /// What each of the layer's objects says that it is.
    pub objects: Vec<Option<Meaning>>,
}

pub struct TileUse {
    pub own: Option<Meaning>,
    pub first: TilePos,
    pub count: usize,
    /// The box around them all.
    bounds: Rect,
}

pub fn plan<'a>(map: &'a Map, choices: &Choices) -> Result<Vec<Plan<'a>>> {
    let mut plans: Vec<Plan> = Vec::new();
    let mut room = MOST_DIFFERENT_TILES;
    for layer in &map.layers {
        let plan = Plan::of(layer, choices, room)?;
        room -= plan.tiles.len();
        plans.push(plan);
    }
    let area = map.size.map_or(f64::INFINITY, |size| f64::from(size.width) * f64::from(size.height));
    let fills_map = |plan: &Plan| plan.cell_count() as f64 > 0.9 * area;
    for plan in &mut plans {
        // That is the sky, or the floor of a game seen from above.
        let is_backdrop = fills_map(plan) && (plan.role.is(BACKWALL) || plan.role.meaning.is_none());
        if is_backdrop && !plan.is_chosen() && !plan.layer.tags.is_for_play {
            plan.role = Role { meaning: None, is_decoration: plan.role.is_decoration || !plan.has_floor() };
        }
    }
    find_ground(&mut plans);
    plans.iter_mut().for_each(Plan::heed_solid_tiles);
    ensure!(
        plans.iter().any(Plan::has_floor),
        "nothing in it is known to be solid, or its solid layer is empty; name one with --walls; {}",
        map.list_layers()
    );
    Ok(plans)
}

/// Where no layer is named as solid, the likeliest are taken to be.
fn find_ground(plans: &mut [Plan]) {
    let is_solid = |plan: &Plan| plan.role.is(GROUND) && plan.has_floor();
    if plans.iter().any(is_solid) {
        return;
    }
    let ground = Meaning::new(GROUND, Trust::Hint);
    let is_unknown = |plan: &Plan| plan.role.meaning.is_none() && !plan.role.is_decoration;
    for plan in plans.iter_mut() {
        let is_vague_platform = plan.role.meaning.is_some_and(|it| it.is(PLATFORM) && it.trust == Trust::Hint);
        if is_vague_platform || (is_unknown(plan) && plan.layer.tags.is_for_play) {
            plan.role.meaning = ground;
        }
    }
    if plans.iter().any(is_solid) {
        return;
    }
    let has_floor = plans.iter().any(Plan::has_floor);
    // Tiles that say that they are solid settle it, unless only their pictures or shapes do.
    let says_so = |tile: &TileUse| tile.own.is_some_and(|own| own.is(GROUND) && own.trust > Trust::Hint);
    let unknown = plans.iter_mut().filter(|plan| is_unknown(plan) && plan.cell_count() > 0);
    if let Some(fullest) = unknown.max_by_key(|plan| plan.cell_count()) {
        let has_colliders =
            fullest.tiles.keys().any(|&it| fullest.layer.tile_tags(it).is_some_and(|it| it.collider.is_some()));
        if !has_floor || !(has_colliders || fullest.tiles.values().any(says_so)) && fullest.has_floor() {
            fullest.role.meaning = ground;
        }
    }
}

impl<'a> Plan<'a> {
    fn of(layer: &'a Layer, choices: &Choices, room: usize) -> Result<Self> {
        let role = Role::of(layer, choices);
        let mut tiles: BTreeMap<u32, TileUse> = BTreeMap::new();
        for (pos, cell) in layer.cells() {
            let number = cell.number();
            let tile = tiles.entry(number).or_insert_with(|| {
                let own = || role.own_meaning(layer.tile_tags(number).into_iter(), choices);
                let own = choices.of_name(&tile_name(layer, number)).or_else(own);
                TileUse { own, first: pos, count: 0, bounds: pos.rect() }
            });
            tile.count += 1;
            tile.bounds = tile.bounds.union(pos.rect());
            ensure!(tiles.len() <= room, "its layers pass the limit of {MOST_DIFFERENT_TILES} different tiles");
        }
        let objects = layer.objects().iter().map(|object| role.own_meaning(object.all_tags(), choices)).collect();
        Ok(Self { layer, role, tiles, objects })
    }

    pub fn cell_count(&self) -> usize {
        self.tiles.values().map(|tile| tile.count).sum()
    }

    fn is_chosen(&self) -> bool {
        self.role.meaning.is_some_and(|meaning| meaning.trust == Trust::Chosen)
    }

    /// What its tiles and objects will be, leaving out those that will be dropped.
    pub fn meanings(&self) -> impl Iterator<Item = Meaning> {
        let own = self.tiles.values().map(|tile| tile.own).chain(self.objects.iter().copied());
        own.filter_map(|own| self.role.settle(own))
    }

    fn has_floor(&self) -> bool {
        self.meanings().any(|meaning| Thing::plain(meaning.kind).tile().is_some_and(|tile| tile.is_floor()))
    }

    /// In a layer that is only guessed to be solid, and where most tiles say that they are, the others are not.
    fn heed_solid_tiles(&mut self) {
        let says_so = |tile: &&TileUse| tile.own.is_some_and(|own| own.is(GROUND) && own.trust == Trust::Usual);
        let solid: usize = self.tiles.values().filter(says_so).map(|tile| tile.count).sum();
        let is_guess = self.role.meaning.is_some_and(|meaning| meaning.is(GROUND) && meaning.trust == Trust::Hint);
        if is_guess && !self.layer.tags.is_for_play && 2 * solid > self.cell_count() {
            self.role.meaning = None;
        }
    }

    /// The boxes around what will be kept.
    pub fn extents(&self) -> impl Iterator<Item = Rect> {
        let tiles = self.tiles.values().map(|tile| (tile.own, tile.bounds));
        let boxes = self.layer.objects().iter().map(|object| rounded(object.outline.bounds()).rect());
        let all = tiles.chain(self.objects.iter().copied().zip(boxes));
        all.filter(|&(own, _)| self.role.settle(own).is_some()).map(|(_, bounds)| bounds)
    }
}
