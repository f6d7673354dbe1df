//! A level as the map sees it in one puzzle state: what is in each cell, and which cells a jump can enter.

use super::puzzle::{Fact, Puzzle, PuzzleState};
use super::reach::{Abilities, JumpBudget};
use crate::sim::{Content, Facing, GridSize, Landmark, Reach, Rect, Tile, TilePos, TileSpan, Wire, World};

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
        /// A hero who stands there and presses up may turn a channel on.
        const TALK = 1 << 12;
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

pub struct Layout {
    grid: Grid,
    abilities: Vec<Abilities>,
    /// For each cell, an index into `abilities`. Empty in a level with the same rules all over.
    zones: Vec<u32>,
    pub cells: Vec<Cell>,
}

impl Layout {
    pub fn new(world: &World, landmarks: &[Landmark], puzzle: &Puzzle, puzzle_state: PuzzleState) -> Self {
        let level = world.level();
        let grid = Grid::over(level.size);
        let cells = (0..grid.cells()).map(|index| cell_of(level.tile(grid.pos(index)), puzzle, puzzle_state)).collect();
        let abilities = Abilities::all(world, puzzle.moves(world.moves(), puzzle_state));
        let zone = |index| world.area_rules_index(grid.pos(index).rect().center()).map_or(0, |area| area as u32 + 1);
        let zones = if abilities.len() > 1 { (0..grid.cells()).map(zone).collect() } else { Vec::new() };
        let mut layout = Self { grid, abilities, zones, cells };
        for landmark in landmarks {
            match *landmark {
                Landmark::Wall(area) => {
                    let inside = area.grown(0.0, -0.45_f64.min(area.h * 0.45));
                    layout.mark(inside, Cell::WALL | Cell::FLOOR | Cell::GRIP);
                }
                Landmark::Foothold(area) => layout.mark(Rect { h: 0.01, ..area }, Cell::FLOOR),
                Landmark::WiredFoothold(area, channel) if puzzle.is_on(channel, puzzle_state) != Some(false) => {
                    layout.mark(Rect { h: 0.01, ..area }, Cell::FLOOR);
                }
                Landmark::Warp { from, .. } => layout.mark(from, Cell::WARP),
                Landmark::Talk { at, .. } => layout.mark(at, Cell::TALK),
                Landmark::Door { from, .. } => layout.mark(from, Cell::DOOR),
                Landmark::Updraft(_, Some(channel)) if puzzle.is_on(channel, puzzle_state) == Some(false) => {}
                Landmark::Updraft(area, _) | Landmark::Pool(area) | Landmark::Refill(area) => {
                    layout.mark(area, Cell::HOLD);
                }
                _ => {}
            }
        }
        for way in [Facing::Left, Facing::Right] {
            let mut budgets = layout.mark_rises(way, world);
            layout.mark_falls(way, &mut budgets);
        }
        layout
    }

    fn abilities_at(&self, index: usize) -> &Abilities {
        &self.abilities[self.zones.get(index).map_or(0, |&zone| zone as usize)]
    }

    pub fn can_break_bricks(&self, index: usize) -> bool {
        self.abilities_at(index).moves.contains(&Reach::Bricks)
    }

    /// What `budget` becomes on going from one cell into the next, which may have other rules.
    fn carried(&self, budget: JumpBudget, from: usize, to: usize) -> JumpBudget {
        if self.zones.get(from) == self.zones.get(to) {
            return budget;
        }
        self.abilities_at(to).entered(self.abilities_at(from), budget)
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
        let width = self.grid.width();
        let mut budgets = vec![JumpBudget::NONE; self.cells.len()];
        for row in (0..self.cells.len() - width).step_by(width).rev() {
            let (mut behind, mut last) = (JumpBudget::NONE, row);
            for index in self.along(row, way) {
                behind = self.carried(behind, std::mem::replace(&mut last, index), index);
                let mut here = JumpBudget { reach: behind.reach - 1.0, ..behind };
                if here.reach < 0.0 {
                    here = JumpBudget::NONE;
                }
                let (below, floor) =
                    (self.carried(budgets[index + width], index + width, index), self.cells[index + width]);
                if below.rise >= 1.0 && below.reach >= 1.0 {
                    here = here.best(JumpBudget { rise: below.rise - 1.0, reach: below.reach - 1.0 });
                    self.cells[index] |= Cell::UPWARDS;
                }
                let (cell, abilities) = (self.cells[index], self.abilities_at(index));
                if cell.contains(Cell::HOLD) || (floor.contains(Cell::FLOOR) && !cell.contains(Cell::HAZARD)) {
                    here = here.best(match world.level().tile(self.grid.pos(index + width)) {
                        Tile::Spring(own) => abilities.spring(own.get()),
                        _ if matches!(world.level().tile(self.grid.pos(index)), Tile::Slope(_)) => abilities.slope_jump,
                        _ => abilities.jump,
                    });
                }
                if let Some(wall_jump) = abilities.wall_jump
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
    fn mark_falls(&mut self, way: Facing, budgets: &mut [JumpBudget]) {
        let width = self.grid.width();
        let entered = if way == Facing::Left { Cell::LEFTWARDS } else { Cell::RIGHTWARDS };
        for row in (0..self.cells.len()).step_by(width) {
            let (mut behind, mut last) = (f32::NEG_INFINITY, row);
            for index in self.along(row, way) {
                let from = std::mem::replace(&mut last, index);
                behind = self.carried(JumpBudget { rise: 0.0, reach: behind }, from, index).reach;
                self.cells[index].set(entered, behind >= 1.0);
                let fallen = index.checked_sub(width).map_or(f32::NEG_INFINITY, |above| {
                    self.carried(budgets[above], above, index).reach + self.abilities_at(index).drift
                });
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
        return wall_if(puzzle.is_on(channel, puzzle_state).map(|is_on| is_on != solid));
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
