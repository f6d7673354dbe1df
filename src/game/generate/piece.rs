//! A designed stretch of level, which begins and ends on plain ground.

use serde::Deserialize;

/// Its last row goes on down to the bottom of the level.
#[derive(Clone, Deserialize)]
#[serde(from = "String")]
pub struct Piece {
    /// From left to right, each from the bottom up.
    pub columns: Vec<Vec<char>>,
}

impl From<String> for Piece {
    fn from(picture: String) -> Self {
        let rows = Vec::from_iter(picture.lines().rev().map(|row| Vec::from_iter(row.chars())));
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let column = |x: usize| rows.iter().map(|row| row.get(x).copied().unwrap_or('.')).collect();
        Self { columns: (0..width).map(column).collect() }
    }
}

impl Piece {
    /// Level ground, with `things` standing on it.
    pub fn flat(things: &str) -> Self {
        Self { columns: things.chars().map(|thing| vec!['#', thing]).collect() }
    }

    /// How deep the ground is where the hero comes in.
    pub fn entrance(&self) -> i32 {
        ground_depth(self.columns.first())
    }

    pub fn exit(&self) -> i32 {
        ground_depth(self.columns.last())
    }

    /// With each symbol changed by `change`.
    pub fn respelt(&self, mut change: impl FnMut(char) -> char) -> Self {
        Self {
            columns: self.columns.iter().map(|column| column.iter().map(|&symbol| change(symbol)).collect()).collect(),
        }
    }
}

fn ground_depth(column: Option<&Vec<char>>) -> i32 {
    column.into_iter().flatten().take_while(|&&symbol| symbol == '#').count() as i32
}
