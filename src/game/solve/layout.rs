//! A level as the map sees it in one puzzle state: what is in each cell, and which cells a jump can enter.

use super::puzzle::{Fact, Puzzle, PuzzleState};
use crate::sim::{Content, Facing, GridSize, Landmark, Physics, Reach, Rect, Tile, TilePos, TileSpan, Wire, World};

/// Rows of open sky above the level.
const SKY: i32 = 6;

/// Two walls at most this far apart can be climbed by jumping between them, in tiles.
const WIDEST_SHAFT: usize = 6;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Cell: u16 {
        const WALL = 1;
        const BRICK = 1 << 1;
        const HAZARD = 1 << 2;
        const FLOOR = 1 << 3;
        const DOOR = 1 << 4;
        const WARP = 1 << 5;
        /// A jump from some floor can enter it from below, from the right or from the left.
        const UPWARDS = 1 << 6;
        const LEFTWARDS = 1 << 7;
        const RIGHTWARDS = 1 << 8;
        /// The hero can set off from inside it: a ladder, water, a slope, an updraft.
        const HOLD = 1 << 9;
        /// A wall jump works off it.
        const GRIP = 1 << 10;
        const LADDER = 1 << 11;
    }
}

/// Numbers the cells of a level with the sky on top, row by row.
#[derive(Clone, Copy)]
pub struct Grid(GridSize);

impl Grid {
    pub fn over(level: GridSize) -> Self {
        Self(GridSize { height: level.height + SKY, ..level })
    }

    pub fn width(self) -> usize {
        self.0.width as usize
    }

    pub fn cells(self) -> usize {
        self.width() * self.0.height as usize
    }

    /// The cell of a tile, or the nearest cell if the tile is outside.
    pub fn index(self, pos: TilePos) -> usize {
        let (x, y) = (pos.x.clamp(0, self.0.width - 1), pos.y.clamp(-SKY, self.0.height - SKY - 1));
        ((y + SKY) * self.0.width + x) as usize
    }

    fn pos(self, index: usize) -> TilePos {
        TilePos::new((index % self.width()) as i32, (index / self.width()) as i32 - SKY)
    }

    pub fn indices(self, area: Rect) -> impl Iterator<Item = usize> {
        let span = area.tiles();
        let inside = TileSpan {
            left: span.left.max(0),
            top: span.top.max(-SKY) + SKY,
            right: span.right.min(self.0.width - 1),
            bottom: span.bottom.min(self.0.height - SKY - 1) + SKY,
        };
        inside.iter().filter_map(move |pos| self.0.index(pos))
    }
}

/// What is left of a jump, in tiles.
#[derive(Clone, Copy)]
struct JumpBudget {
    rise: f32,
    /// Spent by going up or along, and regained by falling.
    reach: f32,
}

impl JumpBudget {
    const NONE: Self = Self { rise: f32::NEG_INFINITY, reach: f32::NEG_INFINITY };

    /// With all that `moves` can add in the air.
    fn of_jump(height: f64, physics: &Physics, moves: &[Reach]) -> Self {
        let speed = physics.run_speed.max(physics.walk_speed);
        let length_of = |height: f64| speed * 2.0 * physics.launch_speed(height) / physics.gravity();
        let (mut rise, mut length) = (height, length_of(height) + 1.5);
        for &reach in moves {
            let (higher, farther) = match reach {
                Reach::Jump(height) => (height, length_of(height)),
                Reach::Line(distance) => (distance, distance),
                _ => continue,
            };
            rise += higher;
            length += farther;
        }
        Self { rise: rise as f32, reach: length.max(rise + 1.0) as f32 }
    }

    fn best(self, other: Self) -> Self {
        Self { rise: self.rise.max(other.rise), reach: self.reach.max(other.reach) }
    }
}

pub struct Layout {
    grid: Grid,
    /// What each of the hero's moves allows.
    pub moves: Vec<Reach>,
    pub cells: Vec<Cell>,
}

impl Layout {
    pub fn new(world: &World, landmarks: &[Landmark], puzzle: &Puzzle, puzzle_state: PuzzleState) -> Self {
        let level = world.level();
        let grid = Grid::over(level.size);
        let cells = (0..grid.cells()).map(|index| cell_of(level.tile(grid.pos(index)), puzzle, puzzle_state)).collect();
        let moves = puzzle.moves(world.moves(), puzzle_state).iter();
        let moves = moves.map(|which| (which.traits().reach)(&world.rules().physics)).collect();
        let mut layout = Self { grid, moves, cells };
        for landmark in landmarks {
            match *landmark {
                Landmark::Wall(area) => {
                    let inside = area.grown(0.0, -0.45_f64.min(area.h * 0.45));
                    layout.mark(inside, Cell::WALL | Cell::FLOOR | Cell::GRIP);
                }
                Landmark::Foothold(area) => layout.mark(Rect { h: 0.01, ..area }, Cell::FLOOR),
                Landmark::Warp { from, .. } => layout.mark(from, Cell::WARP),
                Landmark::Door { from, .. } => layout.mark(from, Cell::DOOR),
                Landmark::Updraft(area) | Landmark::Pool(area) | Landmark::Refill(area) => {
                    layout.mark(area, Cell::HOLD);
                }
                _ => {}
            }
        }
        for way in [Facing::Left, Facing::Right] {
            let mut budgets = layout.mark_rises(way, world);
            layout.mark_falls(way, world, &mut budgets);
        }
        layout
    }

    fn mark(&mut self, area: Rect, flags: Cell) {
        for index in self.grid.indices(area) {
            self.cells[index] |= flags;
        }
    }

    /// The cells of the row that begins at `row`, as someone going `way` meets them.
    fn along(&self, row: usize, way: Facing) -> impl Iterator<Item = usize> + use<> {
        let width = self.grid.width();
        (0..width).map(move |step| row + if way == Facing::Left { width - 1 - step } else { step })
    }

    /// Marks the cells that jumps going `way` enter from below. Gives what is left of the best jump in each cell.
    fn mark_rises(&mut self, way: Facing, world: &World) -> Vec<JumpBudget> {
        let (physics, moves, width) = (&world.rules().physics, &self.moves, self.grid.width());
        let jump =
            JumpBudget::of_jump(physics.jump_height + physics.run_jump_bonus + physics.ledge_nudge, physics, moves);
        let wall_jump = moves.iter().find_map(|&reach| match reach {
            Reach::Shaft(height) => Some(JumpBudget::of_jump(height, physics, &[])),
            _ => None,
        });
        let mut budgets = vec![JumpBudget::NONE; self.cells.len()];
        for row in (0..self.cells.len() - width).step_by(width).rev() {
            let mut behind = JumpBudget::NONE;
            for index in self.along(row, way) {
                let mut here = JumpBudget { reach: behind.reach - 1.0, ..behind };
                if here.reach < 0.0 {
                    here = JumpBudget::NONE;
                }
                let (below, floor) = (budgets[index + width], self.cells[index + width]);
                if below.rise >= 1.0 && below.reach >= 1.0 {
                    here = here.best(JumpBudget { rise: below.rise - 1.0, reach: below.reach - 1.0 });
                    self.cells[index] |= Cell::UPWARDS;
                }
                let cell = self.cells[index];
                if cell.contains(Cell::HOLD) || (floor.contains(Cell::FLOOR) && !cell.contains(Cell::HAZARD)) {
                    here = here.best(match world.level().tile(self.grid.pos(index + width)) {
                        Tile::Spring(own) => {
                            JumpBudget::of_jump(own.get().unwrap_or(physics.spring_height), physics, moves)
                        }
                        _ => jump,
                    });
                }
                if let Some(wall_jump) = wall_jump
                    && self.is_in_shaft(index, way)
                {
                    here = here.best(wall_jump);
                }
                behind = if cell.contains(Cell::WALL) { JumpBudget::NONE } else { here };
                budgets[index] = behind;
            }
        }
        budgets
    }

    /// Whether a cell has a wall to jump off going `way`, and another across from that. One wall cannot be climbed.
    fn is_in_shaft(&self, index: usize, way: Facing) -> bool {
        let width = self.grid.width();
        let grips = |across: isize, up: usize| {
            let column = (index % width).checked_add_signed(across).filter(|&column| column < width);
            let row = (index / width).checked_sub(up);
            column.zip(row).is_some_and(|(column, row)| self.cells[row * width + column].contains(Cell::GRIP))
        };
        let step = way.sign() as isize;
        grips(-step, 0) && (1..=WIDEST_SHAFT as isize).any(|across| (0..3).any(|up| grips(across * step, up)))
    }

    /// Marks the cells that jumps going `way` enter from the side, on their way up or down.
    fn mark_falls(&mut self, way: Facing, world: &World, budgets: &mut [JumpBudget]) {
        let (physics, width) = (&world.rules().physics, self.grid.width());
        let slow_falls = self.moves.iter().filter_map(|&reach| match reach {
            Reach::SlowFall(speed) => Some(speed),
            _ => None,
        });
        let fall_speed = slow_falls.reduce(f64::min).unwrap_or(physics.max_fall_speed);
        let drift = (physics.run_speed / fall_speed) as f32;
        let entered = if way == Facing::Left { Cell::LEFTWARDS } else { Cell::RIGHTWARDS };
        for row in (0..self.cells.len()).step_by(width) {
            let mut behind = f32::NEG_INFINITY;
            for index in self.along(row, way) {
                self.cells[index].set(entered, behind >= 1.0);
                let fallen = index.checked_sub(width).map_or(f32::NEG_INFINITY, |above| budgets[above].reach + drift);
                behind = budgets[index].reach.max(fallen).max(behind - 1.0);
                if behind < 0.0 || self.cells[index].intersects(Cell::WALL | Cell::BRICK) {
                    behind = f32::NEG_INFINITY;
                }
                budgets[index].reach = behind;
            }
        }
    }
}

fn cell_of(tile: Tile, puzzle: &Puzzle, puzzle_state: PuzzleState) -> Cell {
    let wall = Cell::WALL | Cell::FLOOR;
    // What the puzzle does not follow may be there or not, whichever helps.
    let wall_if = |is_shut: Option<bool>| match is_shut {
        Some(true) => wall | Cell::GRIP,
        Some(false) => Cell::empty(),
        None => Cell::FLOOR,
    };
    if let Some(Wire { channel, solid }) = tile.wiring() {
        return wall_if(puzzle.holds(Fact::ChannelOn(channel.number()), puzzle_state).map(|is_on| is_on != solid));
    }
    match tile {
        Tile::Lock(number) => {
            wall_if(puzzle.holds(Fact::LockOpen(number.into()), puzzle_state).map(|is_open| !is_open))
        }
        Tile::Brick(Content::Nothing) => Cell::BRICK | Cell::FLOOR | Cell::GRIP,
        Tile::Gate | Tile::Platform | Tile::Hidden(_) => Cell::FLOOR,
        Tile::Slope(_) | Tile::Water => Cell::HOLD,
        Tile::Ice => wall,
        _ if tile.is_climbable() => Cell::HOLD | Cell::LADDER,
        _ if tile.is_solid() => wall | Cell::GRIP,
        _ if tile.is_hazard() => Cell::HAZARD,
        _ => Cell::empty(),
    }
}
