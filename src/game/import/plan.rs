//! Decides what every layer, tile and object of a map will be, before anything is placed.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use foldhash::HashSet;

use super::choices::{Choices, tile_name};
use super::ground;
use super::map::{Layer, Map, Object};
use super::roles::Role;
use super::shapes::rounded;
use super::words::{GROUND, Meaning, Trust, qualifiers};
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
    ground::find(&mut plans, map.size);
    plans.iter_mut().for_each(Plan::heed_solid_tiles);
    find_locks(&mut plans);
    let is_drawn = |plan: &Plan| !plan.tiles.is_empty() || !plan.objects.is_empty();
    ensure!(plans.iter().any(is_drawn), "it is empty; {}", map.list_layers());
    Ok(plans)
}

/// A door that is named like a key, as `red_door` is like `red_key`, bars the way and leads nowhere else.
fn find_locks(plans: &mut [Plan]) {
    let mut keys = HashSet::default();
    for plan in plans.iter() {
        let objects = plan.settled_objects().filter(|(_, meaning)| meaning.is_some_and(|it| it.is("key")));
        let layer = plan.layer.tags.names.iter().filter(|_| plan.role.is("key"));
        keys.extend(objects.flat_map(|(object, _)| object.names()).chain(layer).flat_map(|name| qualifiers(name)));
    }
    let lock = |meaning: &mut Option<Meaning>, names: &[String]| {
        let is_door = meaning.is_some_and(|it| it.is("door") && it.trust != Trust::Chosen);
        if is_door && names.iter().flat_map(|name| qualifiers(name)).any(|word| keys.contains(&word)) {
            *meaning = Meaning::new("lock", Trust::Loose);
        }
    };
    for plan in plans {
        lock(&mut plan.role.meaning, &plan.layer.tags.names);
        for (object, own) in plan.layer.objects().iter().zip(&mut plan.objects) {
            if object.properties().all(|(_, property)| property.text().is_some()) {
                lock(own, &object.tags.names);
            }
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

    pub fn is_chosen(&self) -> bool {
        self.role.meaning.is_some_and(|meaning| meaning.trust == Trust::Chosen)
    }

    /// What its tiles and objects will be, leaving out those that will be dropped.
    pub fn meanings(&self) -> impl Iterator<Item = Meaning> {
        let tiles = self.tiles.values().map(|tile| self.role.settle(tile.own));
        tiles.chain(self.settled_objects().map(|(_, meaning)| meaning)).flatten()
    }

    /// Each object, with what it will be.
    pub fn settled_objects(&self) -> impl Iterator<Item = (&'a Object, Option<Meaning>)> {
        self.layer
            .objects()
            .iter()
            .zip(&self.objects)
            .map(|(object, &own)| (object, self.role.settle_object(object, own)))
    }

    pub fn has_floor(&self) -> bool {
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
        let tiles = self.tiles.values().filter_map(|tile| self.role.settle(tile.own).map(|_| tile.bounds));
        let objects = self.settled_objects().filter(|(_, meaning)| meaning.is_some());
        tiles.chain(objects.map(|(object, _)| rounded(object.outline.bounds()).rect()))
    }
}
