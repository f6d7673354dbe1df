//! A layer of the backdrop cut into cells, a row at a time as it comes into view.

use std::ops::Range;
use std::sync::OnceLock;

use super::block_cell::{Mask, dot_mask};
use crate::render::dot_grid::DotGrid;
use crate::render::viewport::Blocks;

/// Neighbouring cells that a layer covers the same part of.
#[derive(Debug)]
pub struct Run {
    pub columns: Range<i32>,
    pub part: Mask,
}

/// One copy of a pattern that repeats along the level. Its rows count up from its base.
#[derive(Debug)]
pub struct Strip {
    blocks: Blocks,
    /// Whether the base lies half way down a cell.
    lowered: bool,
    /// In cells.
    pub width: i32,
    /// The first is the row under the base.
    rows: Vec<OnceLock<Vec<Run>>>,
}

impl Strip {
    /// The sizes are in tiles.
    pub fn new(blocks: Blocks, lowered: bool, width: u16, height: u16) -> Self {
        let tile = i32::from(blocks.size) * i32::from(blocks.zoom);
        let rows = (0..i32::from(height) * tile / 2 + 2).map(|_| OnceLock::new()).collect();
        Self { blocks, lowered, width: i32::from(width) * tile, rows }
    }

    /// `spans` says where the pattern's shapes start and end at a height, all in tiles.
    pub fn row(&self, row: i32, spans: impl Fn(f64) -> Vec<(f64, f64)>) -> &[Run] {
        let row = row.max(-1);
        self.rows.get((row + 1) as usize).map_or(&[], |runs| runs.get_or_init(|| self.cut(row, &spans)))
    }

    fn cut(&self, row: i32, spans: &dyn Fn(f64) -> Vec<(f64, f64)>) -> Vec<Run> {
        let Blocks { size, zoom, dot_grid } = self.blocks;
        let (tile, zoom, across) = (f64::from(size), i32::from(zoom), dot_grid.columns());
        let top = 2 * row + 2 - i32::from(self.lowered);
        let mut parts = vec![0; self.width as usize];
        for line in 0..dot_grid.rows() {
            let height = match dot_grid {
                DotGrid::Halves => f64::from((top - 1 - line).div_euclid(zoom)) + 0.5,
                _ => f64::from(top) - f64::from(2 * line + 1) / f64::from(dot_grid.rows()),
            };
            for (start, end) in spans(height / tile) {
                let [start, end] = [start, end].map(|x| (x * tile * f64::from(across) + 0.5).floor() as i32);
                let dots = start.saturating_mul(zoom)..end.saturating_mul(zoom);
                for x in dots.take((self.width * across) as usize).map(|x| x.rem_euclid(self.width * across)) {
                    parts[(x / across) as usize] |= dot_mask(dot_grid, x % across, line);
                }
            }
        }
        let mut end = 0;
        let runs = parts.chunk_by(|a, b| a == b).map(|cells| {
            end += cells.len() as i32;
            Run { columns: end - cells.len() as i32..end, part: cells[0] }
        });
        runs.filter(|run| run.part != 0).collect()
    }
}
