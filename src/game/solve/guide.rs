//! Reads the map for a world: how much is left to do, and which way it lies.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use super::ExtraGoal;
use super::layout::Cell;
use super::map::{Cost, DistanceField, Map, Route, TILE, Vertical};
use super::puzzle::Fact;
use crate::sim::{Facing, HeroId, Landmark, Reach, Situation, TilePos, Vec2, World};

/// A boss must outweigh any walk, and all the hits that it can take.
const BOSS: Cost = 20_000 * TILE;
const HIT: Cost = 40 * TILE;
/// This near a boss, nearer is no better.
const ARENA: Cost = 8 * TILE;

/// Bosses whose distance fields are kept at once. In a level with more, the rest are found by wandering.
const MOST_BOSS_FIELDS: usize = 8;

/// What the bot is told about where it is.
#[derive(Clone, Copy, Default)]
pub struct Advice {
    /// The way to the goal.
    pub way: Facing,
    pub vertical: Option<Vertical>,
    pub at_warp: bool,
    pub at_door: bool,
    pub at_ladder: bool,
    pub over_floor: bool,
    /// There is a brick below, and the hero has a move that breaks it.
    pub can_break_floor: bool,
    pub can_fire: bool,
}

pub struct Guide<'a> {
    landmarks: Vec<Landmark>,
    map: Map,
    to_goal: DistanceField,
    /// With the tile that the boss begins in.
    to_boss: BTreeMap<u32, (DistanceField, TilePos)>,
    cancel: &'a AtomicBool,
}

impl<'a> Guide<'a> {
    pub fn new(start: &World, extra_goal: ExtraGoal, cancel: &'a AtomicBool) -> Self {
        let landmarks = start.landmarks();
        let map = Map::new(start, &landmarks, extra_goal.gem);
        let to_goal = distances_to_goal(&map, &landmarks, extra_goal, cancel);
        Self { landmarks, map, to_goal, to_boss: BTreeMap::new(), cancel }
    }

    /// Works out the way to the goal by a boss, the first time that it is the nearest.
    fn measure_to_boss(&mut self, boss: u32) {
        let room = (MOST_BOSS_FIELDS / self.map.puzzle.state_count()).max(2);
        if self.to_boss.len() >= room || self.to_boss.contains_key(&boss) {
            return;
        }
        let home = self.landmarks.iter().find_map(|landmark| match *landmark {
            Landmark::Boss { id, home } if id == boss => Some(home),
            _ => None,
        });
        let Some(home) = home else { return };
        let tile = home.center().tile();
        let onwards = |puzzle_state| Some(self.map.look_up(&self.to_goal, puzzle_state, tile).cost);
        self.to_boss.insert(boss, (self.map.distances_to(&[home], onwards, self.cancel), tile));
    }

    pub fn judge(&mut self, world: &World, situation: &Situation) -> (Cost, Advice) {
        situation.boss.inspect(|&boss| self.measure_to_boss(boss));
        let (map, at) = (&self.map, tile_of(world));
        let puzzle_state = map.puzzle.state_of(world);
        let (mut route, least) = match situation.boss.and_then(|boss| self.to_boss.get(&boss)) {
            Some((to_boss, home)) => {
                (map.look_up(to_boss, puzzle_state, at), map.look_up(to_boss, puzzle_state, *home).cost)
            }
            None => (map.look_up(&self.to_goal, puzzle_state, at), 0),
        };
        if let Some(boss) = situation.open_boss {
            let across = boss.center().x - world.hero().hitbox().center().x;
            route = Route {
                cost: least + (across.abs() * f64::from(TILE)) as Cost,
                way: Facing::of(across),
                vertical: None,
            };
        } else if situation.boss.is_some() {
            // A boss that is further through its round is nearer to its next opening.
            let waiting = ARENA.saturating_sub(situation.boss_step * TILE);
            route.cost = route.cost.max(least + ARENA) + waiting;
        }
        let damage = (situation.boss_damage * f64::from(HIT)) as Cost;
        let fighting = BOSS.saturating_mul(situation.bosses_left as Cost).saturating_sub(damage);
        let (here, below) = (map.cell(puzzle_state, at), map.cell(puzzle_state, at.offset(0, 1)));
        let advice = Advice {
            way: route.way,
            vertical: route.vertical,
            at_warp: here.contains(Cell::WARP),
            at_door: here.contains(Cell::DOOR),
            at_ladder: (here | below).contains(Cell::LADDER),
            over_floor: below.contains(Cell::FLOOR),
            can_break_floor: world
                .moves_of(HeroId::FIRST)
                .iter()
                .any(|which| (which.traits().reach)(&world.rules().physics) == Reach::Bricks)
                && (1..=4).any(|down| map.cell(puzzle_state, at.offset(0, down)).contains(Cell::BRICK)),
            can_fire: situation.can_fire,
        };
        (route.cost.saturating_add(fighting), advice)
    }
}

pub fn distances_to_goal(
    map: &Map,
    landmarks: &[Landmark],
    extra_goal: ExtraGoal,
    cancel: &AtomicBool,
) -> DistanceField {
    let goals = landmarks.iter().filter_map(|landmark| match *landmark {
        Landmark::Goal(area, exit) if extra_goal.exit.is_none_or(|wanted| wanted == exit) => Some(area),
        _ => None,
    });
    let has_gem = |puzzle_state| {
        extra_goal.gem.is_none_or(|gem| map.puzzle.holds(Fact::GemTaken(gem), puzzle_state) == Some(true))
    };
    map.distances_to(&goals.collect::<Vec<_>>(), |puzzle_state| has_gem(puzzle_state).then_some(0), cancel)
}

/// The tile that the hero's feet are in.
pub fn tile_of(world: &World) -> TilePos {
    (world.hero().hitbox().feet() - Vec2::new(0.0, 0.05)).tile()
}
