//! A coarse guess at how far each tile is from a target. It only guides: it never rules a move out.
//!
//! A spot on the map is a cell in one [`PuzzleState`] of the level's puzzle. Taking a key or bumping a switch is a step
//! from one puzzle state to another, so the shortest way to the flag goes by whatever the flag needs.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};

use super::layout::{Cell, Grid, Layout};
use super::puzzle::{Puzzle, PuzzleState};
use super::tasks::TaskId;
use super::triggers::Change;
use crate::sim::{Channel, Facing, Landmark, Rect, TilePos, Vec2, World};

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
const TASK: Cost = 10 * TILE;

/// Bounds the map's memory, and the time that it takes to measure.
pub const MOST_SPOTS: usize = 4_000_000;
const MOST_LINKS: usize = MOST_SPOTS / 8;
/// The same for a [`NearField`].
const MOST_NEAR_CELLS: usize = 1500;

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
    /// A bit for each task on the way.
    pub tasks: u32,
    /// The task that it goes to first, unless it has anything else to do before.
    pub next_task: Option<TaskId>,
}

impl Route {
    pub const ARRIVED: Self = Self { cost: 0, way: Facing::Right, vertical: None, tasks: 0, next_task: None };
    const UNKNOWN: Self = Self { cost: Cost::MAX / 2, ..Self::ARRIVED };

    fn after(self, step: Cost, way: Facing, vertical: Option<Vertical>) -> Self {
        Self { cost: self.cost + step, way, vertical, ..self }
    }
}

/// A route for each spot of a map.
pub struct DistanceField(Vec<Route>);

/// A route for each of the cells that are near one target, in one puzzle state.
pub struct NearField(HashMap<usize, Route>);

/// A step that is not to a neighbouring cell.
#[derive(Clone, Copy)]
struct Link {
    to: usize,
    kind: LinkKind,
}

#[derive(Clone, Copy)]
enum LinkKind {
    /// A door or a warp.
    Passage { from: usize, needs: Option<Channel>, vertical: Vertical, passed_on: PuzzleState },
    /// Into another puzzle state, by one of [`Puzzle::triggers`].
    Trigger { index: usize, flips: PuzzleState },
}

pub struct Map {
    grid: Grid,
    pub puzzle: Puzzle,
    layouts: Vec<Layout>,
    /// For each puzzle state, an index into `layouts`.
    layout_of: Vec<usize>,
    /// In order of where they lead.
    links: Vec<Link>,
    /// For each cell, the bits that a hero sets by being there. Empty if there are none.
    forced: Vec<PuzzleState>,
    /// For each column, the bits that pass to other facts between it and the next.
    borders: Vec<PuzzleState>,
}

impl Map {
    /// `gem` is one that must be taken on the way.
    pub fn new(world: &World, landmarks: &[Landmark], gem: Option<usize>) -> Self {
        let grid = Grid::over(world.level().size);
        let most_bits = (MOST_SPOTS / grid.cells()).max(1).ilog2() as usize;
        let puzzle = Puzzle::new(world, landmarks, gem, most_bits);
        let (mut layouts, mut layout_of, layout_bits) = (Vec::new(), Vec::new(), puzzle.layout_bits());
        for puzzle_state in 0..puzzle.state_count() {
            let alike = layout_of.get(puzzle_state & layout_bits).copied();
            layout_of.push(alike.unwrap_or(layouts.len()));
            layouts.extend(alike.is_none().then(|| Layout::new(world, landmarks, &puzzle, puzzle_state)));
        }
        let borders = (0..grid.width() as i32).map(|column| puzzle.bits_passed_on(column, column + 1)).collect();
        let mut map = Self { grid, puzzle, layouts, layout_of, links: Vec::new(), forced: Vec::new(), borders };
        for landmark in landmarks {
            match *landmark {
                Landmark::Warp { from, to } => map.add_passage(from, to, None, Vertical::Down),
                Landmark::Door { from, to, channel } => map.add_passage(from, to, channel, Vertical::Up),
                _ => {}
            }
        }
        (0..map.puzzle.triggers.len()).for_each(|index| map.add_trigger(index));
        map.links.sort_by_key(|link| link.to);
        map
    }

    fn add_passage(&mut self, entrance: Rect, exit: Vec2, needs: Option<Channel>, vertical: Vertical) {
        let to = self.grid.index(exit.tile());
        let passed_on = self.puzzle.bits_passed_on(entrance.center().tile().x, exit.tile().x);
        let link = |from| Link { to, kind: LinkKind::Passage { from, needs, vertical, passed_on } };
        self.links.extend(self.grid.indices(entrance).map(link));
    }

    fn add_trigger(&mut self, index: usize) {
        let trigger = self.puzzle.triggers[index];
        let Some(flips) = self.puzzle.bit(trigger.fact) else { return };
        for to in self.grid.indices(trigger.at).take(MOST_LINKS.saturating_sub(self.links.len())) {
            self.links.push(Link { to, kind: LinkKind::Trigger { index, flips } });
            if trigger.change == Change::Force && !self.puzzle.held_at_first(trigger.fact) {
                self.forced.resize(self.grid.cells(), 0);
                self.forced[to] |= flips;
            }
        }
    }

    pub fn spots(&self) -> usize {
        self.grid.cells() * self.puzzle.state_count()
    }

    /// Dijkstra's algorithm, backwards from the targets. It stops early if cancelled.
    ///
    /// `onwards` gives what is still left to do at a target in each puzzle state, or `None` if it is no target then.
    pub fn distances_to(
        &self,
        targets: &[Rect],
        onwards: impl Fn(PuzzleState) -> Option<Route>,
        cancel: &AtomicBool,
    ) -> DistanceField {
        let cells = self.grid.cells();
        let (mut best, mut queue) = (vec![Route::UNKNOWN; self.spots()], BinaryHeap::new());
        for puzzle_state in 0..self.puzzle.state_count() {
            let Some(Route { cost, tasks, .. }) = onwards(puzzle_state) else { continue };
            for index in targets.iter().flat_map(|&area| self.grid.indices(area)) {
                best[puzzle_state * cells + index] = Route { cost, tasks, ..Route::ARRIVED };
                queue.push(Reverse((cost, puzzle_state * cells + index)));
            }
        }
        while let Some(Reverse((cost, to))) = queue.pop().filter(|_| !cancel.load(Ordering::Relaxed)) {
            let (onwards, puzzle_state, index) = (best[to], to / cells, to % cells);
            if cost > onwards.cost {
                continue;
            }
            let mut offer = |from: usize, route: Route| {
                if route.cost < best[from].cost {
                    best[from] = route;
                    queue.push(Reverse((route.cost, from)));
                }
            };
            self.moves_into(puzzle_state, index, onwards, |from, route, passed_on| {
                // A bit that has just changed hands is clear, whatever it was before.
                let mut cleared = (puzzle_state & passed_on == 0).then_some(passed_on);
                while let Some(bits) = cleared {
                    if self.forced.get(from).is_none_or(|forced| forced & !(puzzle_state | bits) == 0) {
                        offer((puzzle_state | bits) * cells + from, route);
                    }
                    cleared = bits.checked_sub(1).map(|fewer| fewer & passed_on);
                }
            });
            for link in self.links_to(index) {
                let LinkKind::Trigger { index: which, flips } = link.kind else { continue };
                let trigger = &self.puzzle.triggers[which];
                if self.puzzle.allows(trigger, puzzle_state ^ flips) {
                    let (step, task) = trigger.task.map_or((TILE, 0), |task| (TASK, 1 << task));
                    let route = Route { tasks: onwards.tasks | task, next_task: trigger.task, ..onwards };
                    offer((puzzle_state ^ flips) * cells + index, route.after(step, onwards.way, trigger.vertical));
                }
            }
        }
        DistanceField(best)
    }

    /// The same for the cells nearest to `target`, with nothing in the puzzle changed on the way.
    pub fn distances_near(&self, target: TilePos, puzzle_state: PuzzleState) -> NearField {
        let mut best = HashMap::from([(self.grid.index(target), Route::ARRIVED)]);
        let mut queue = BinaryHeap::from([Reverse((0, self.grid.index(target)))]);
        while let Some(Reverse((cost, to))) = queue.pop().filter(|_| best.len() < MOST_NEAR_CELLS) {
            if cost > best[&to].cost {
                continue;
            }
            self.moves_into(puzzle_state, to, best[&to], |from, route, _| {
                if best.get(&from).is_none_or(|known| route.cost < known.cost) {
                    best.insert(from, route);
                    queue.push(Reverse((route.cost, from)));
                }
            });
        }
        NearField(best)
    }

    /// Offers each cell that leads to `index`, with the route from there and the bits that change hands on the step.
    fn moves_into(
        &self,
        puzzle_state: PuzzleState,
        index: usize,
        onwards: Route,
        mut offer: impl FnMut(usize, Route, PuzzleState),
    ) {
        let (width, layout, way) = (self.grid.width(), self.layout(puzzle_state), onwards.way);
        let column = index % width;
        if column > 0 {
            let step = entry_cost(layout, index, Cell::RIGHTWARDS, TILE, TOO_FAR);
            offer(index - 1, onwards.after(step, Facing::Right, None), self.borders[column - 1]);
        }
        if column < width - 1 {
            let step = entry_cost(layout, index, Cell::LEFTWARDS, TILE, TOO_FAR);
            offer(index + 1, onwards.after(step, Facing::Left, None), self.borders[column]);
        }
        if index >= width {
            let step = entry_cost(layout, index, Cell::empty(), DOWN, DOWN);
            offer(index - width, onwards.after(step, way, Some(Vertical::Down)), 0);
        }
        if index + width < self.grid.cells() {
            let step = entry_cost(layout, index, Cell::UPWARDS, UP, TOO_HIGH);
            offer(index + width, onwards.after(step, way, Some(Vertical::Up)), 0);
        }
        for link in self.links_to(index) {
            if let LinkKind::Passage { from, needs, vertical, passed_on } = link.kind
                && needs.is_none_or(|channel| self.puzzle.is_on(channel, puzzle_state) != Some(false))
            {
                offer(from, onwards.after(TILE, way, Some(vertical)), passed_on);
            }
        }
    }

    fn links_to(&self, index: usize) -> impl Iterator<Item = &Link> {
        let first = self.links.partition_point(|link| link.to < index);
        self.links[first..].iter().take_while(move |link| link.to == index)
    }

    fn layout(&self, puzzle_state: PuzzleState) -> &Layout {
        &self.layouts[self.layout_of[puzzle_state]]
    }

    pub fn look_up(&self, field: &DistanceField, puzzle_state: PuzzleState, pos: TilePos) -> Route {
        field.0[puzzle_state * self.grid.cells() + self.grid.index(pos)]
    }

    /// For a hero at `pos`, with the puzzle as `world` has it.
    pub fn route_from(&self, field: &DistanceField, world: &World, pos: TilePos) -> Route {
        self.look_up(field, self.puzzle.state_at(world, pos.x), pos)
    }

    pub fn look_up_near(&self, field: &NearField, pos: TilePos) -> Option<Route> {
        field.0.get(&self.grid.index(pos)).copied()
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
