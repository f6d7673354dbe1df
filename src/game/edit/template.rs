//! What a new level starts as: a floor, a start and a flag.

use crate::game::level::{Grid, LevelFile};
use crate::sim::{GridSize, Look, Theme, TilePos, TileSpan};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Template {
    /// One screen: 20 by 11 tiles
    Small,
    /// 100 by 16 tiles
    #[default]
    Medium,
    /// 240 by 32 tiles
    Large,
}

impl Template {
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Large => "large",
        }
    }

    pub fn size(self) -> GridSize {
        let (width, height) = match self {
            Self::Small => (20, 11),
            Self::Medium => (100, 16),
            Self::Large => (240, 32),
        };
        GridSize { width, height }
    }

    /// The text of a new level file.
    pub fn text(self, name: &str, theme: Theme) -> String {
        let size = self.size();
        let floor = TileSpan { top: size.height - 2, ..size.span() };
        let mut grid = Grid::filled(size, '.');
        floor.iter().for_each(|pos| grid.set(pos, '#'));
        grid.set(TilePos::new(2, floor.top - 1), '@');
        grid.set(TilePos::new(size.width - 3, floor.top - 1), 'F');
        let name = name.chars().take(LevelFile::LONGEST_NAME).collect();
        LevelFile { name, look: Look::of(theme), ..LevelFile::new(grid) }.to_toml()
    }
}
