//! The physics and moves that an `area` lays over the level's, and which of them hold at a place.
//!
//! Nothing is remembered about a crossing. Each tick asks where a hero's middle is, so they keep their speed and what
//! they have spent, and only the rules change.

use std::collections::BTreeMap;

use super::actor::Actor;
use super::chunks::Chunks;
use super::course::Course;
use super::kinds::area::AREA;
use super::{
    EPSILON, GridSize, HeroId, KindSettings, Level, Moves, Physics, Pins, Rect, Rules, SettingTable, Settings, Thing,
    Value, Vec2, World,
};

/// What holds inside one area.
pub struct AreaRules {
    /// Its own tables, over those of the areas that it lies wholly inside.
    pub pins: Pins,
    pub rules: Rules,
    /// All but the moves that it switches off. A jar's gift does not bring those back.
    allowed: Moves,
}

impl AreaRules {
    fn new(own: &Pins, outer: Option<&Self>, level: &Rules) -> Self {
        let rules = outer.map_or(level, |outer| &outer.rules).pinned(own);
        let pins = outer.map_or_else(|| own.clone(), |outer| outer.pins.overlaid(own));
        Self { allowed: Moves::from_fn(|_| true).with(&pins.moves), pins, rules }
    }

    /// The moves in here of a hero who has `outside` elsewhere.
    pub fn moves(&self, outside: Moves) -> Moves {
        let own = self.rules.moves;
        let moves = Moves::from_fn(|which| self.allowed.has(which) && (own.has(which) || outside.has(which)));
        Moves { dashes: own.dashes, ..moves }
    }
}

/// Every area of a level that has rules of its own.
pub(super) struct TunedAreas {
    /// The middle of the level's last row.
    bottom: f64,
    /// Each area's rank. The smaller has the higher, and of two equals the later.
    ranks: Chunks<usize>,
    /// By rank, an index into `rules`, which equal areas share.
    indices: Vec<usize>,
    rules: Vec<AreaRules>,
}

impl TunedAreas {
    /// `None` if there are none, which spares every tick a lookup.
    pub fn new<'a>(size: GridSize, placed: impl Iterator<Item = (&'a Thing, Vec2)>, level: &Rules) -> Option<Self> {
        let tuned = placed.filter(|(thing, _)| thing.area_pins(&level.kinds).is_some());
        let mut areas = Vec::from_iter(tuned.map(|(thing, cell)| (thing.footprint(cell, &level.kinds), thing)));
        if areas.is_empty() {
            return None;
        }
        areas.sort_by(|(a, _), (b, _)| (b.w * b.h).total_cmp(&(a.w * a.h)));
        let ranks = Chunks::new(size, areas.iter().map(|&(rect, _)| rect).zip(0..));
        let (mut indices, mut rules, mut known) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (rank, &(rect, thing)) in areas.iter().enumerate() {
            let around =
                ranks.overlapping(dot(rect.center())).filter(|&(it, other)| other < rank && encloses(it, rect));
            let outer: Option<usize> = around.map(|(_, other)| other).max().map(|other| indices[other]);
            indices.push(*known.entry((std::ptr::from_ref(thing), outer)).or_insert_with(|| {
                let own = thing.area_pins(&level.kinds).unwrap_or_default();
                rules.push(AreaRules::new(&own, outer.map(|outer| &rules[outer]), level));
                rules.len() - 1
            }));
        }
        Some(Self { bottom: f64::from(size.height) - 0.5, ranks, indices, rules })
    }

    /// The sky and the drop belong to the areas that reach them.
    fn index_at(&self, point: Vec2) -> Option<usize> {
        let around = self.ranks.overlapping(dot(Vec2::new(point.x, point.y.clamp(0.0, self.bottom))));
        around.map(|(_, rank)| rank).max().map(|rank| self.indices[rank])
    }

    fn at(&self, point: Vec2) -> Option<&AreaRules> {
        self.index_at(point).map(|index| &self.rules[index])
    }
}

fn dot(point: Vec2) -> Rect {
    Rect::new(point.x, point.y, 0.001, 0.001)
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    let outer = outer.grown(EPSILON, EPSILON);
    outer.x <= inner.x && outer.y <= inner.y && inner.right() <= outer.right() && inner.bottom() <= outer.bottom()
}

impl Thing {
    /// The `physics` and `moves` of an area, if it has any.
    pub fn area_pins(&self, kinds: &KindSettings) -> Option<Pins> {
        if *self.kind != AREA {
            return None;
        }
        let table = |name| match AREA.setting(name).map(|setting| self.value(setting, kinds).into_owned()) {
            Some(Value::Rules(table)) => table,
            _ => Settings::new(),
        };
        let pins = Pins { physics: table(Physics::NAME), moves: table(Moves::NAME), ..Pins::default() };
        (pins != Pins::default()).then_some(pins)
    }
}

impl Level {
    /// Whether it sets any physics, for the whole of it or for an area.
    pub fn pins_physics(&self) -> bool {
        let mut areas = self.things.iter().filter_map(|thing| thing.area_pins(&self.pins.kinds));
        self.pins.ignores_config() || !self.pins.physics.is_empty() || areas.any(|pins| !pins.physics.is_empty())
    }
}

impl Rules {
    /// What these come to at `point`, in a level that is not built yet.
    pub fn at<'a>(self, point: Vec2, size: GridSize, placed: impl Iterator<Item = (&'a Thing, Vec2)>) -> Self {
        let areas = TunedAreas::new(size, placed, &self);
        areas.as_ref().and_then(|areas| areas.at(point)).map_or(self, |area| area.rules.clone())
    }
}

impl Course {
    /// For whatever has its middle where `hitbox` has.
    #[inline]
    pub fn area_rules_on(&self, hitbox: Rect) -> Option<&AreaRules> {
        self.tuned_areas.as_ref()?.at(hitbox.center())
    }

    #[inline]
    pub fn rules_on(&self, hitbox: Rect) -> &Rules {
        self.area_rules_on(hitbox).map_or(&self.rules, |area| &area.rules)
    }
}

impl World {
    pub fn area_rules_of(&self, hero: HeroId) -> Option<&AreaRules> {
        self.terrain.course.area_rules_on(self.heroes[hero].hitbox())
    }

    /// The rules where a hero is.
    pub fn rules_of(&self, hero: HeroId) -> &Rules {
        self.rules_on(self.heroes[hero].hitbox())
    }

    /// The rules for whatever has this hitbox.
    pub fn rules_on(&self, hitbox: Rect) -> &Rules {
        self.terrain.course.rules_on(hitbox)
    }

    /// The moves that a hero has where they are.
    pub fn moves_of(&self, hero: HeroId) -> Moves {
        self.area_rules_of(hero).map_or_else(|| self.moves(), |area| area.moves(self.moves()))
    }

    pub(super) fn gravity_on(&self, actor: &Actor) -> f64 {
        self.rules_on(actor.body.hitbox).physics.object_gravity
    }

    /// Those of all the level's areas that have any.
    pub fn area_rules(&self) -> &[AreaRules] {
        self.terrain.course.tuned_areas.as_ref().map_or(&[], |areas| &areas.rules)
    }

    /// Which of the [`area_rules`](Self::area_rules) hold at `point`.
    pub fn area_rules_index(&self, point: Vec2) -> Option<usize> {
        self.terrain.course.tuned_areas.as_ref()?.index_at(point)
    }
}
