//! A coarse guess at how far each tile is from a target. It only guides: it never rules a move out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::sim::{Content, Facing, GridSize, Landmark, Physics, Rect, Tile, TilePos, TileSpan, World};

/// A distance in tenths of a tile of plain running.
pub type Cost = u32;

pub const TILE: Cost = 10;
const UP: Cost = 7;
const DOWN: Cost = 4;
/// Moves that look beyond the hero. A bounce off an enemy or a power-up may allow them after all.
const TOO_FAR: Cost = 8 * TILE;
const TOO_HIGH: Cost = 40 * TILE;
const THROUGH_HAZARD: Cost = 15 * TILE;
const THROUGH_BRICK: Cost = 50 * TILE;
const THROUGH_WALL: Cost = 500 * TILE;

/// Rows of open sky above the level.
const SKY: i32 = 6;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    struct Cell: u16 {
        const WALL = 1;
        const BRICK = 1 << 1;
        const HAZARD = 1 << 2;
        const FLOOR = 1 << 3;
        const SPRING = 1 << 4;
        const WARP = 1 << 5;
        /// A jump from some floor can enter it from below, from the right or from the left.
        const UPWARDS = 1 << 6;
        const LEFTWARDS = 1 << 7;
        const RIGHTWARDS = 1 << 8;
    }
}

/// The level as the guess sees it, with the sky on top.
pub struct Map {
    size: GridSize,
    cells: Vec<Cell>,
    /// The cell that each warp leads to, and the cell it leads from, in order.
    warps: Vec<(usize, usize)>,
}

/// For each cell of a map, the cost of getting to one target and the way to set off.
pub struct Distances(Vec<(Cost, Facing)>);

/// What is left of a jump, in tiles.
#[derive(Clone, Copy)]
struct Leeway {
    rise: f32,
    /// Spent by going up or along, and regained by falling.
    reach: f32,
}

impl Leeway {
    const NONE: Self = Self { rise: f32::NEG_INFINITY, reach: f32::NEG_INFINITY };

    fn of_jump(height: f64, physics: &Physics) -> Self {
        let flight = 2.0 * physics.launch_speed(height) / physics.gravity();
        let length = physics.run_speed.max(physics.walk_speed) * flight;
        Self { rise: height as f32, reach: (length + 1.5).max(height + 1.0) as f32 }
    }

    fn best(self, other: Self) -> Self {
        Self { rise: self.rise.max(other.rise), reach: self.reach.max(other.reach) }
    }
}

impl Map {
    pub fn new(world: &World, landmarks: &[Landmark]) -> Self {
        let level = world.level();
        let size = GridSize { height: level.size.height + SKY, ..level.size };
        let cells = size.span().iter().map(|pos| cell_of(level.tile(pos.offset(0, -SKY)))).collect();
        let mut map = Self { size, cells, warps: Vec::new() };
        for landmark in landmarks {
            match *landmark {
                Landmark::Wall(area) => {
                    map.mark(area.grown(0.0, -0.45_f64.min(area.h * 0.45)), Cell::WALL | Cell::FLOOR);
                }
                Landmark::Foothold(area) => map.mark(Rect { h: 0.01, ..area }, Cell::FLOOR),
                Landmark::Warp { from, to } => {
                    map.mark(from, Cell::WARP);
                    let exit = map.index(to.tile());
                    let entrances: Vec<_> = map.indices(from).collect();
                    map.warps.extend(entrances.into_iter().map(|entrance| (exit, entrance)));
                }
                _ => {}
            }
        }
        map.warps.sort_unstable();
        map.mark_jumps(Facing::Left, &world.rules().physics);
        map.mark_jumps(Facing::Right, &world.rules().physics);
        map
    }

    /// The cell of a tile, or the nearest cell if the tile is outside.
    fn index(&self, pos: TilePos) -> usize {
        let (x, y) = (pos.x.clamp(0, self.size.width - 1), pos.y.clamp(-SKY, self.size.height - SKY - 1));
        ((y + SKY) * self.size.width + x) as usize
    }

    fn indices(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (span, size) = (area.tiles(), self.size);
        let inside = TileSpan {
            left: span.left.max(0),
            top: span.top.max(-SKY) + SKY,
            right: span.right.min(size.width - 1),
            bottom: span.bottom.min(size.height - SKY - 1) + SKY,
        };
        inside.iter().filter_map(move |pos| size.index(pos))
    }

    fn mark(&mut self, area: Rect, flags: Cell) {
        for index in self.indices(area) {
            self.cells[index] |= flags;
        }
    }

    /// Marks the cells that jumps going `way` can enter: first on their way up, then on their way down.
    fn mark_jumps(&mut self, way: Facing, physics: &Physics) {
        let width = self.size.width as usize;
        let jump = Leeway::of_jump(physics.jump_height + physics.run_jump_bonus + physics.ledge_nudge, physics);
        let spring = Leeway::of_jump(physics.spring_height, physics);
        let glide = (physics.run_speed / physics.max_fall_speed) as f32;
        let along = |step: usize| if way == Facing::Left { width - 1 - step } else { step };
        let entered = if way == Facing::Left { Cell::LEFTWARDS } else { Cell::RIGHTWARDS };
        let mut leeway = vec![Leeway::NONE; self.cells.len()];

        for row in (0..self.cells.len() - width).step_by(width).rev() {
            let mut behind = Leeway::NONE;
            for index in (0..width).map(|step| row + along(step)) {
                let mut here = Leeway { reach: behind.reach - 1.0, ..behind };
                if here.reach < 0.0 {
                    here = Leeway::NONE;
                }
                let (below, floor) = (leeway[index + width], self.cells[index + width]);
                if below.rise >= 1.0 && below.reach >= 1.0 {
                    here = here.best(Leeway { rise: below.rise - 1.0, reach: below.reach - 1.0 });
                    self.cells[index] |= Cell::UPWARDS;
                }
                if floor.contains(Cell::FLOOR) && !self.cells[index].contains(Cell::HAZARD) {
                    here = here.best(if floor.contains(Cell::SPRING) { spring } else { jump });
                }
                behind = if self.cells[index].contains(Cell::WALL) { Leeway::NONE } else { here };
                leeway[index] = behind;
            }
        }
        for row in (0..self.cells.len()).step_by(width) {
            let mut behind = f32::NEG_INFINITY;
            for index in (0..width).map(|step| row + along(step)) {
                self.cells[index].set(entered, behind >= 1.0);
                let fallen = index.checked_sub(width).map_or(f32::NEG_INFINITY, |above| leeway[above].reach + glide);
                behind = leeway[index].reach.max(fallen).max(behind - 1.0);
                if behind < 0.0 || self.cells[index].intersects(Cell::WALL | Cell::BRICK) {
                    behind = f32::NEG_INFINITY;
                }
                leeway[index].reach = behind;
            }
        }
    }

    /// The cost of a move into a cell. `needs` is the mark that makes the move possible.
    fn entry_cost(&self, index: usize, needs: Cell, base: Cost, without: Cost) -> Cost {
        let cell = self.cells[index];
        let obstacle = match () {
            _ if cell.contains(Cell::BRICK) && needs.contains(Cell::UPWARDS) => THROUGH_BRICK,
            _ if cell.intersects(Cell::WALL | Cell::BRICK) => THROUGH_WALL,
            _ if cell.contains(Cell::HAZARD) => THROUGH_HAZARD,
            _ => 0,
        };
        obstacle + if cell.contains(needs) { base } else { without }
    }

    /// Dijkstra's algorithm, backwards from the targets. It stops early if cancelled.
    pub fn distances(&self, targets: impl Iterator<Item = Rect>, cancel: &AtomicBool) -> Distances {
        let width = self.size.width as usize;
        let mut best = vec![(Cost::MAX / 2, Facing::Right); self.cells.len()];
        let mut queue = BinaryHeap::new();
        for index in targets.flat_map(|area| self.indices(area)) {
            best[index].0 = 0;
            queue.push(Reverse((0, index)));
        }
        while let Some(Reverse((cost, to))) = queue.pop().filter(|_| !cancel.load(Ordering::Relaxed)) {
            let (known, onwards) = best[to];
            if cost > known {
                continue;
            }
            let mut offer = |from: usize, step: Cost, way: Facing| {
                if cost + step < best[from].0 {
                    best[from] = (cost + step, way);
                    queue.push(Reverse((cost + step, from)));
                }
            };
            if to % width > 0 {
                offer(to - 1, self.entry_cost(to, Cell::RIGHTWARDS, TILE, TOO_FAR), Facing::Right);
            }
            if to % width < width - 1 {
                offer(to + 1, self.entry_cost(to, Cell::LEFTWARDS, TILE, TOO_FAR), Facing::Left);
            }
            if to >= width {
                offer(to - width, self.entry_cost(to, Cell::empty(), DOWN, DOWN), onwards);
            }
            if to + width < self.cells.len() {
                offer(to + width, self.entry_cost(to, Cell::UPWARDS, UP, TOO_HIGH), onwards);
            }
            let first = self.warps.partition_point(|&(exit, _)| exit < to);
            for &(_, entrance) in self.warps[first..].iter().take_while(|&&(exit, _)| exit == to) {
                offer(entrance, TILE, onwards);
            }
        }
        Distances(best)
    }

    pub fn look_up(&self, distances: &Distances, pos: TilePos) -> (Cost, Facing) {
        distances.0[self.index(pos)]
    }

    pub fn is_over_floor(&self, pos: TilePos) -> bool {
        self.cells[self.index(pos.offset(0, 1))].contains(Cell::FLOOR)
    }

    pub fn is_warp(&self, pos: TilePos) -> bool {
        self.cells[self.index(pos)].contains(Cell::WARP)
    }
}

fn cell_of(tile: Tile) -> Cell {
    match tile {
        Tile::Brick(Content::Nothing) => Cell::BRICK | Cell::FLOOR,
        Tile::Spring(_) => Cell::WALL | Cell::FLOOR | Cell::SPRING,
        Tile::Gate | Tile::WiredGate(_) | Tile::SwitchBlock(_) | Tile::Lock(_) | Tile::Platform | Tile::Hidden(_) => {
            Cell::FLOOR
        }
        _ if tile.is_solid() => Cell::WALL | Cell::FLOOR,
        _ if tile.is_hazard() => Cell::HAZARD,
        _ => Cell::empty(),
    }
}
