//! Pieces joined end to end, each at the height where the last one left off.

use super::piece::Piece;

/// Rows of air over the highest tile, and of ground under the lowest.
const SKY: i32 = 6;
const BEDROCK: i32 = 1;

#[derive(Default)]
pub struct Strip {
    /// Each with the height of its lowest symbol.
    columns: Vec<(i32, Vec<char>)>,
    /// Of the ground at the right end. It begins at 0.
    pub height: i32,
}

impl Strip {
    pub fn add(&mut self, piece: &Piece) {
        let base = self.height - piece.entrance();
        self.columns.extend(piece.columns.iter().map(|column| (base, column.clone())));
        self.height = base + piece.exit();
    }

    pub fn has(&self, symbol: char) -> bool {
        self.columns.iter().any(|(_, column)| column.contains(&symbol))
    }

    /// The empty cells that have level ground under them and for two tiles each way, as columns and rows of the picture.
    pub fn clearings(&self) -> impl Iterator<Item = (usize, i32)> {
        let surface = |(base, column): &(i32, Vec<char>)| {
            let depth = column.iter().take_while(|&&symbol| symbol == '#').count();
            (depth > 0 && column.get(depth).is_none_or(|&symbol| symbol == '.')).then_some(base + depth as i32)
        };
        let top = self.top();
        self.columns.windows(5).enumerate().filter_map(move |(left, five)| {
            let height = surface(&five[2])?;
            five.iter().all(|column| surface(column) == Some(height)).then_some((left + 2, top - 1 - height))
        })
    }

    /// The height just over the picture's first row.
    fn top(&self) -> i32 {
        self.columns.iter().map(|(base, column)| base + column.len() as i32).max().unwrap_or(0) + SKY
    }

    /// As a level's `tiles`.
    pub fn picture(&self) -> String {
        let lowest = self.columns.iter().map(|&(base, _)| base).min().unwrap_or(0);
        let symbol = |height: i32, (base, column): &(i32, Vec<char>)| match usize::try_from(height - base) {
            Ok(index) => column.get(index).copied().unwrap_or('.'),
            Err(_) => column.first().copied().filter(|symbol| "#~".contains(*symbol)).unwrap_or('.'),
        };
        let row = |height| self.columns.iter().map(move |column| symbol(height, column)).chain(['\n']);
        (lowest - BEDROCK..self.top()).rev().flat_map(row).collect()
    }
}
