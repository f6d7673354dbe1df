//! Reads the map for a world: how much is left to do, and which way it lies.

use std::sync::atomic::AtomicBool;

use foldhash::HashMap;

use super::ExtraGoal;
use super::controller::Controller;
use super::layout::Cell;
use super::map::{Cost, DistanceField, MOST_SPOTS, Map, NearField, Route, TILE, Vertical};
use super::puzzle::{Fact, PuzzleState};
use super::relevance::Relevance;
use super::state::State;
use super::tasks::gap;
use crate::sim::{Facing, HeroId, Landmark, Reach, Rect, Situation, TilePos, Vec2, World};

/// A boss must outweigh any walk, and all the hits that it can take.
const BOSS: Cost = 20_000 * TILE;
const HIT: Cost = 40 * TILE;
/// This near a boss, nearer is no better.
const ARENA: Cost = 8 * TILE;

/// Bosses whose distance fields are kept at once. In a level with more, the rest are found by wandering.
const MOST_BOSS_FIELDS: usize = 8;
const MOST_NEAR_FIELDS: usize = 256;

/// What the bot is told about where it is.
#[derive(Clone, Copy, Default)]
pub struct Advice {
    /// The way to the goal.
    pub way: Facing,
    pub vertical: Option<Vertical>,
    pub at_warp: bool,
    pub at_door: bool,
    pub at_ladder: bool,
    pub at_crate: bool,
    /// The way on begins by hearing somebody out, here.
    pub at_talker: bool,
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
    to_boss: HashMap<u32, (DistanceField, TilePos)>,
    /// To where tasks have lately been.
    to_targets: HashMap<(TilePos, PuzzleState), NearField>,
    relevance: Relevance,
    gem: Option<usize>,
    cancel: &'a AtomicBool,
}

impl<'a> Guide<'a> {
    pub fn new(start: &World, extra_goal: ExtraGoal, cancel: &'a AtomicBool) -> Self {
        let landmarks = start.landmarks();
        let map = Map::new(start, &landmarks, extra_goal.gem);
        let to_goal = distances_to_goal(&map, &landmarks, extra_goal, cancel);
        let (relevance, to_boss, to_targets) = (Relevance::new(&map.puzzle), HashMap::default(), HashMap::default());
        Self { landmarks, map, to_goal, to_boss, to_targets, relevance, gem: extra_goal.gem, cancel }
    }

    /// States with equal keys are alike enough to stand in for one another.
    pub fn bucket<H: Controller>(&self, state: &State<H>, situation: Situation) -> u64 {
        self.relevance.bucket(state, situation, &self.map.puzzle, self.gem)
    }

    /// Works out the way to the goal by a boss, the first time that it is the nearest.
    fn measure_to_boss(&mut self, boss: u32) {
        let room = (2 * MOST_SPOTS / self.map.spots()).clamp(2, MOST_BOSS_FIELDS);
        if self.to_boss.len() >= room || self.to_boss.contains_key(&boss) {
            return;
        }
        let home = self.landmarks.iter().find_map(|landmark| match *landmark {
            Landmark::Boss { id, home } if id == boss => Some(home),
            _ => None,
        });
        let Some(home) = home else { return };
        let tile = home.center().tile();
        let onwards = |puzzle_state| Some(self.map.look_up(&self.to_goal, puzzle_state, tile));
        self.to_boss.insert(boss, (self.map.distances_to(&[home], onwards, self.cancel), tile));
    }

    pub fn judge(&mut self, world: &World, situation: &Situation) -> (Cost, Advice) {
        situation.boss.inspect(|&boss| self.measure_to_boss(boss));
        let at = tile_of(world);
        let puzzle_state = self.map.puzzle.state_at(world, at.x);
        let (mut route, least) = match situation.boss.and_then(|boss| self.to_boss.get(&boss)) {
            Some((to_boss, home)) => {
                (self.map.look_up(to_boss, puzzle_state, at), self.map.route_from(to_boss, world, *home).cost)
            }
            None => (self.map.look_up(&self.to_goal, puzzle_state, at), 0),
        };
        if let Some(boss) = situation.open_boss {
            let across = boss.center().x - world.hero().hitbox().center().x;
            let cost = least + (across.abs() * f64::from(TILE)) as Cost;
            route = Route { cost, way: Facing::of(across), tasks: route.tasks, ..Route::ARRIVED };
        } else if situation.boss.is_some() {
            // A boss that is further through its round is nearer to its next opening.
            let waiting = ARENA.saturating_sub(situation.boss_step * TILE);
            // A way that is shorter from here than from the boss has something to fetch first.
            route.cost = route.cost.max(if route.cost < least { 0 } else { least + ARENA }) + waiting;
        }
        if route.tasks != 0 {
            route = self.with_tasks(route, situation.boss, world, situation);
        }
        let map = &self.map;
        let damage = (situation.boss_damage * f64::from(HIT)) as Cost;
        let fighting = BOSS.saturating_mul(situation.bosses_left as Cost).saturating_sub(damage);
        let (here, below) = (map.cell(puzzle_state, at), map.cell(puzzle_state, at.offset(0, 1)));
        let advice = Advice {
            way: route.way,
            vertical: route.vertical,
            at_warp: here.contains(Cell::WARP),
            at_door: here.contains(Cell::DOOR),
            at_ladder: (here | below).contains(Cell::LADDER),
            at_talker: here.contains(Cell::TALK) && route.next_task.is_some() && route.vertical == Some(Vertical::Up),
            at_crate: situation.at_crate,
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

    /// `route` with the work of its tasks added. Near the first of them, it leads to where that work is.
    fn with_tasks(&mut self, mut route: Route, boss: Option<u32>, world: &World, situation: &Situation) -> Route {
        let field = boss.and_then(|boss| self.to_boss.get(&boss)).map_or(&self.to_goal, |(to_boss, _)| to_boss);
        let (map, hero, at) = (&self.map, world.hero().hitbox(), tile_of(world));
        let (tasks, on_the_way, mut extra) = (&map.puzzle.tasks, route.tasks, 0);
        for (id, task) in tasks.iter().filter(|(id, _)| on_the_way >> id & 1 == 1) {
            let ((work, target), span) = (tasks.progress(task, world, situation), task.span());
            // One span is for coming to grips with it, and one for finishing it, so that neither looks like a loss.
            extra = work.saturating_add(extra).saturating_add(2 * span);
            let Some(target) = target.filter(|_| route.next_task == Some(id)) else { continue };
            let [first, last] = task.ends.map(|end| map.route_from(field, world, end).cost);
            if route.cost > first.max(last).saturating_add(span) {
                continue;
            }
            if self.to_targets.len() == MOST_NEAR_FIELDS {
                self.to_targets.clear();
            }
            let key = (target.at.tile(), map.puzzle.state_at(world, at.x));
            let near = self.to_targets.entry(key).or_insert_with(|| map.distances_near(key.0, key.1));
            let straight = || Route {
                cost: span / 2 + (gap(hero, Rect::standing(target.at, Vec2::ZERO)) as Cost * TILE).min(span / 2),
                way: Facing::of(target.at.x - hero.center().x),
                ..Route::ARRIVED
            };
            let walk = map.look_up_near(near, at).filter(|walk| walk.cost <= span / 2);
            if let Some(walk) = walk.or_else(|| task.area.overlaps(hero).then(straight)) {
                extra -= span;
                route = Route { cost: first.min(last) + walk.cost, way: target.push.unwrap_or(walk.way), ..walk };
            }
        }
        Route { cost: route.cost.saturating_add(extra), ..route }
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
    map.distances_to(&goals.collect::<Vec<_>>(), |puzzle_state| has_gem(puzzle_state).then_some(Route::ARRIVED), cancel)
}

/// The tile that the hero's feet are in.
pub fn tile_of(world: &World) -> TilePos {
    (world.hero().hitbox().feet() - Vec2::new(0.0, 0.05)).tile()
}
