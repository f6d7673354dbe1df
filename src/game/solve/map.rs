//! A coarse guess at how far each tile is from a target. It only guides: it never rules a move out.
//!
//! A spot on the map is a cell in one [`PuzzleState`] of the level's puzzle. Taking a key or bumping a switch is a step
//! from one puzzle state to another, so the shortest way to the flag goes by whatever the flag needs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::layout::{Cell, Grid, Layout};
use super::puzzle::{Fact, Puzzle, PuzzleState};
use crate::sim::{Facing, Landmark, Rect, TilePos, Vec2, World};

/// A distance in tenths of a tile of plain running.
pub type Cost = u32;

pub const TILE: Cost = 10;
const UP: Cost = 7;
const DOWN: Cost = 4;
/// The costs of steps that seem too far or too high for the hero. A bounce off an enemy or a power-up may allow them after all.
const TOO_FAR: Cost = 8 * TILE;
const TOO_HIGH: Cost = 40 * TILE;
const THROUGH_HAZARD: Cost = 15 * TILE;
const THROUGH_BRICK: Cost = 50 * TILE;
const POUNDING_BRICK: Cost = 2 * TILE;
const THROUGH_WALL: Cost = 500 * TILE;

/// Bounds the map's memory, and the time that it takes to measure.
const MOST_SPOTS: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vertical {
    Up,
    Down,
}

/// The cost from one spot to the target, and the first steps of the way.
#[derive(Clone, Copy)]
pub struct Route {
    pub cost: Cost,
    /// Of the first step sideways.
    pub way: Facing,
    /// Of the very first step, unless that is sideways.
    pub vertical: Option<Vertical>,
}

/// A route for each spot of a map.
pub struct DistanceField(Vec<Route>);

/// A step that is not to a neighbouring cell: through a door, or into another puzzle state.
#[derive(Clone, Copy)]
struct Link {
    from: usize,
    to: usize,
    flips: PuzzleState,
    /// The facts that hold once it is taken.
    needs: PuzzleState,
    vertical: Option<Vertical>,
}

pub struct Map {
    grid: Grid,
    pub puzzle: Puzzle,
    layouts: Vec<Layout>,
    /// In order of where they lead.
    links: Vec<Link>,
}

impl Map {
    /// `gem` is one that must be taken on the way.
    pub fn new(world: &World, landmarks: &[Landmark], gem: Option<usize>) -> Self {
        let grid = Grid::over(world.level().size);
        let most_facts = (MOST_SPOTS / grid.cells()).max(1).ilog2() as usize;
        let puzzle = Puzzle::new(world, landmarks, gem, most_facts);
        let layouts =
            (0..puzzle.layouts()).map(|puzzle_state| Layout::new(world, landmarks, &puzzle, puzzle_state)).collect();
        let mut map = Self { grid, puzzle, layouts, links: Vec::new() };
        for (place, landmark) in landmarks.iter().enumerate() {
            match *landmark {
                Landmark::Warp { from, to } => map.add_passage(from, to, 0, Vertical::Down),
                Landmark::Door { from, to, channel } => {
                    let needs = channel.and_then(|channel| map.puzzle.bit(Fact::ChannelOn(channel.number())));
                    map.add_passage(from, to, needs.unwrap_or(0), Vertical::Up);
                }
                Landmark::Plate { channel, at } => map.add_trigger(at, Fact::ChannelOn(channel.number()), None),
                Landmark::Talk { at, channel, needs } => {
                    let (first, needs) =
                        (map.links.len(), needs.and_then(|it| map.puzzle.bit(Fact::ChannelOn(it.number()))));
                    map.add_trigger(at, Fact::ChannelOn(channel.number()), Some(Vertical::Up));
                    map.links[first..].iter_mut().for_each(|link| link.needs |= needs.unwrap_or(0));
                }
                Landmark::Jar { at, .. } => map.add_trigger(at, Fact::JarBurst(place), None),
                Landmark::Key { number, at } => map.add_trigger(at, Fact::KeyTaken(number), None),
                Landmark::Gem { number, at } => map.add_trigger(at, Fact::GemTaken(number), None),
                _ => {}
            }
        }
        for pos in world.level().size.span().iter() {
            match Fact::of_tile(world.level().tile(pos)) {
                Some(switched @ Fact::ChannelOn(_)) => {
                    map.add_trigger(pos.offset(0, 1).rect(), switched, Some(Vertical::Up))
                }
                Some(unlocked) => {
                    map.add_trigger(pos.rect().grown(1.0, 0.0), unlocked, None);
                    map.add_trigger(pos.rect().grown(0.0, 1.0), unlocked, None);
                }
                None => {}
            }
        }
        map.links.sort_by_key(|link| link.to);
        map
    }

    fn add_passage(&mut self, entrance: Rect, exit: Vec2, needs: PuzzleState, vertical: Vertical) {
        let to = self.grid.index(exit.tile());
        self.links.extend(self.grid.indices(entrance).map(|from| Link {
            from,
            to,
            flips: 0,
            needs,
            vertical: Some(vertical),
        }));
    }

    /// Being in `area` brings `fact` about. Only a channel can be put back.
    fn add_trigger(&mut self, area: Rect, fact: Fact, vertical: Option<Vertical>) {
        let Some(flips) = self.puzzle.bit(fact) else { return };
        let needs = if matches!(fact, Fact::ChannelOn(_)) { 0 } else { flips };
        self.links.extend(self.grid.indices(area).map(|cell| Link { from: cell, to: cell, flips, needs, vertical }));
    }

    /// Dijkstra's algorithm, backwards from the targets. It stops early if cancelled.
    ///
    /// `onwards` gives what is still left to do at a target in each puzzle state, or `None` if it is no target then.
    pub fn distances_to(
        &self,
        targets: &[Rect],
        onwards: impl Fn(PuzzleState) -> Option<Cost>,
        cancel: &AtomicBool,
    ) -> DistanceField {
        let (width, cells) = (self.grid.width(), self.grid.cells());
        let unknown = Route { cost: Cost::MAX / 2, way: Facing::Right, vertical: None };
        let mut best = vec![unknown; cells * self.puzzle.state_count()];
        let mut queue = BinaryHeap::new();
        for puzzle_state in (0..self.puzzle.state_count()).filter(|&puzzle_state| self.puzzle.is_possible(puzzle_state))
        {
            let Some(cost) = onwards(puzzle_state) else { continue };
            for index in targets.iter().flat_map(|&area| self.grid.indices(area)) {
                best[puzzle_state * cells + index].cost = cost;
                queue.push(Reverse((cost, puzzle_state * cells + index)));
            }
        }
        while let Some(Reverse((cost, to))) = queue.pop().filter(|_| !cancel.load(Ordering::Relaxed)) {
            let Route { cost: known, way, .. } = best[to];
            if cost > known {
                continue;
            }
            let mut offer = |from: usize, step: Cost, way: Facing, vertical: Option<Vertical>| {
                if cost + step < best[from].cost {
                    best[from] = Route { cost: cost + step, way, vertical };
                    queue.push(Reverse((cost + step, from)));
                }
            };
            let (puzzle_state, index) = (to / cells, to % cells);
            let layout = self.layout(puzzle_state);
            if index % width > 0 {
                offer(to - 1, entry_cost(layout, index, Cell::RIGHTWARDS, TILE, TOO_FAR), Facing::Right, None);
            }
            if index % width < width - 1 {
                offer(to + 1, entry_cost(layout, index, Cell::LEFTWARDS, TILE, TOO_FAR), Facing::Left, None);
            }
            if index >= width {
                offer(to - width, entry_cost(layout, index, Cell::empty(), DOWN, DOWN), way, Some(Vertical::Down));
            }
            if index + width < cells {
                offer(to + width, entry_cost(layout, index, Cell::UPWARDS, UP, TOO_HIGH), way, Some(Vertical::Up));
            }
            for link in self.links_to(index).filter(|link| puzzle_state & link.needs == link.needs) {
                if self.puzzle.is_possible(puzzle_state ^ link.flips) {
                    offer((puzzle_state ^ link.flips) * cells + link.from, TILE, way, link.vertical);
                }
            }
        }
        DistanceField(best)
    }

    fn links_to(&self, index: usize) -> impl Iterator<Item = &Link> {
        let first = self.links.partition_point(|link| link.to < index);
        self.links[first..].iter().take_while(move |link| link.to == index)
    }

    fn layout(&self, puzzle_state: PuzzleState) -> &Layout {
        &self.layouts[puzzle_state % self.layouts.len()]
    }

    pub fn look_up(&self, field: &DistanceField, puzzle_state: PuzzleState, pos: TilePos) -> Route {
        field.0[puzzle_state * self.grid.cells() + self.grid.index(pos)]
    }

    pub fn cell(&self, puzzle_state: PuzzleState, pos: TilePos) -> Cell {
        self.layout(puzzle_state).cells[self.grid.index(pos)]
    }
}

/// The cost of a move into a cell. `needs` is the mark that makes the move possible: none, for a fall.
fn entry_cost(layout: &Layout, index: usize, needs: Cell, base: Cost, without: Cost) -> Cost {
    let cell = layout.cells[index];
    let obstacle = match () {
        _ if cell.contains(Cell::BRICK) && needs.contains(Cell::UPWARDS) => THROUGH_BRICK,
        _ if cell.contains(Cell::BRICK) && needs.is_empty() && layout.can_break_bricks(index) => POUNDING_BRICK,
        _ if cell.intersects(Cell::WALL | Cell::BRICK) => THROUGH_WALL,
        _ if cell.contains(Cell::HAZARD) => THROUGH_HAZARD,
        _ => 0,
    };
    obstacle + if cell.contains(needs) { base } else { without }
}
