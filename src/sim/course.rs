//! The part of a world that never changes, shared by all of its clones.

use std::sync::Arc;

use super::actor::Actor;
use super::area_rules::TunedAreas;
use super::behavior::ActorClass;
use super::catalog::CATALOG;
use super::chunks::Chunks;
use super::cost::actor_weight;
use super::cutscene::Cast;
use super::kind::{Spec, SpecId};
use super::kinds::{area, collectibles, markers};
use super::pools::Pools;
use super::tiles::plain;
use super::wiring::Circuit;
use super::{Category, Channel, Form, Kind, Level, Rect, Rules, SolidKind, Theme, Thing, Tile, TilePos};

/// An index into [`Level::placements`].
pub(super) type PlacementId = u32;

pub(super) struct Course {
    pub level: Arc<Level>,
    pub rules: Rules,
    specs: Vec<Spec>,
    /// For each spec, in a level that is held to a server's limits.
    pub weights: Option<Vec<u32>>,
    /// `None` in a level without any, which spares every sweep a lookup.
    pub barriers: Option<Chunks<SolidKind>>,
    /// For each placement, the area that wakes it by coming near the hero.
    pub ranges: Vec<Rect>,
    pub sleepers: Chunks<PlacementId>,
    pub bosses: Vec<PlacementId>,
    // Each from left to right.
    pub gems: Vec<PlacementId>,
    pub keys: Vec<PlacementId>,
    /// `None` in a level without any.
    pub areas: Option<Chunks<Option<Theme>>>,
    pub tuned_areas: Option<TunedAreas>,
    pub arenas: Vec<Rect>,
    pub cast: Cast,
    pub start_form: Form,
    pub pools: Pools,
    pub circuit: Circuit,
    // A level without these is spared looking for them on every tick.
    pub has_slopes: bool,
    pub has_belts: bool,
}

impl Course {
    pub fn new(level: Arc<Level>, rules: &Rules) -> Self {
        let rules = rules.pinned(&level.pins);
        // A boss is never made during play, and its table takes time to read, so air keeps its place.
        let is_made = |kind: &Kind| kind.category != Category::Enemies || kind.is_spawnable();
        let kinds = Kind::all().map(|kind| Thing::plain(if is_made(kind) { kind } else { &plain::AIR }));
        let kinds = kinds.chain(level.own_kinds.iter().map(Thing::of_own));
        let things = kinds.map(|thing| thing.resolved().into_owned()).chain(level.things.iter().cloned());
        let (mut specs, mut weights) = (Vec::new(), level.is_limited.then(Vec::new));
        for thing in things {
            let spec = Spec::among(&thing, &rules.kinds, &level.own_kinds);
            if let Some(weights) = &mut weights {
                weights.push(actor_weight(&thing, &spec, &rules.kinds));
            }
            specs.push(spec);
        }
        let sleepers = Chunks::new(level.size, std::iter::empty());
        let mut course = Self {
            gems: level.placements_of(&collectibles::GEM),
            keys: level.placements_of(&collectibles::KEY),
            areas: None,
            tuned_areas: TunedAreas::new(level.size, level.placed(), &rules),
            arenas: Vec::new(),
            cast: Cast::of(&level.scenes),
            start_form: markers::start_form(&level, &rules),
            pools: Pools::of(&level),
            circuit: Circuit::default(),
            has_slopes: level.tiles.iter().any(|tile| matches!(tile, Tile::Slope(_))),
            has_belts: level.tiles.iter().any(|tile| matches!(tile, Tile::Conveyor(_) | Tile::WiredConveyor(..))),
            level,
            rules,
            specs,
            weights,
            barriers: None,
            ranges: Vec::new(),
            sleepers,
            bosses: Vec::new(),
        };

        // Barriers go in first, because a flag pole stops at one.
        let barriers: Vec<_> = course
            .of_class(ActorClass::Barrier)
            .map(|id| course.actor(id))
            .filter_map(|actor| {
                let spec = course.spec(actor.spec);
                Some((actor.body.hitbox, spec.behavior.solid_kind(&actor)?))
            })
            .collect();
        course.barriers = (!barriers.is_empty()).then(|| Chunks::new(course.level.size, barriers.into_iter()));
        course.bosses = course.of_class(ActorClass::Boss).collect();
        course.circuit = Circuit::of(&course);
        course.ranges = course.placements().map(|id| course.range(id)).collect();
        course.sleepers = Chunks::new(course.level.size, course.ranges.iter().copied().zip(0..));
        let areas: Vec<_> = course.placements().filter_map(|id| course.area(id)).collect();
        course.areas = (!areas.is_empty()).then(|| Chunks::new(course.level.size, areas.into_iter()));
        course.arenas =
            course.level.placements_of(&area::ARENA).into_iter().map(|id| course.ranges[id as usize]).collect();
        course
    }

    fn area(&self, id: PlacementId) -> Option<(Rect, Option<Theme>)> {
        let ActorClass::Area(theme) = self.spec(self.placed_spec(id)).class else { return None };
        Some((self.ranges[id as usize], theme))
    }

    pub fn channel_set_by(&self, id: PlacementId) -> Option<Channel> {
        self.spec(self.placed_spec(id)).fall_channel
    }

    pub fn spec(&self, id: SpecId) -> &Spec {
        &self.specs[id.0 as usize]
    }

    pub fn placed_spec(&self, id: PlacementId) -> SpecId {
        SpecId((CATALOG.len() + self.level.own_kinds.len()) as u32 + self.level.placements[id as usize].thing)
    }

    /// A placement's actor, as it is on waking.
    pub fn actor(&self, id: PlacementId) -> Actor {
        let (spec, cell) = (self.placed_spec(id), self.level.placements[id as usize].cell);
        Actor { placement: Some(id), ..Actor::new(spec, self.spec(spec), cell, &|pos| self.tile_or_barrier(pos)) }
    }

    /// The tile before play, where a barrier counts as the tile that is most like it.
    pub fn tile_or_barrier(&self, pos: TilePos) -> Tile {
        let middle = pos.rect().grown(-0.45, 0.0);
        let mut tile = self.level.tile(pos);
        for (_, solid_kind) in self.barriers.iter().flat_map(|barriers| barriers.overlapping(middle)) {
            match solid_kind {
                SolidKind::Solid => return Tile::Stone,
                SolidKind::OneWay if tile == Tile::Air => tile = Tile::Platform,
                SolidKind::OneWay => {}
            }
        }
        tile
    }

    fn range(&self, id: PlacementId) -> Rect {
        let actor = self.actor(id);
        self.spec(actor.spec).behavior.range(&actor)
    }

    pub fn placements(&self) -> impl Iterator<Item = PlacementId> + use<> {
        0..self.level.placements.len() as PlacementId
    }

    fn of_class(&self, class: ActorClass) -> impl Iterator<Item = PlacementId> {
        self.placements().filter(move |&id| self.spec(self.placed_spec(id)).class == class)
    }
}
