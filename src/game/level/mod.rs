//! Level and pack files.
//!
//! Text is parsed into a [`LevelFile`], which may be unfinished, and that is built into a [`Level`] to play.

mod backdrop;
mod build;
mod casting;
mod credits;
mod file;
mod grid;
mod identity;
mod layers;
mod logic;
mod looks;
mod medals;
mod pack;
#[cfg(test)]
mod reference;
mod scenes;
mod sprite_names;
#[cfg(test)]
mod tests;
mod unpinned;
mod warnings;
mod wording;
mod write;

use std::path::Path;
use std::sync::Arc;

pub use backdrop::{Backdrops, TALLEST_BACKDROP, backdrop_entries, read_backdrop_layers, read_sky, read_swatch};
pub use build::{BuildProblem, Place};
pub use credits::Credit;
pub use file::{Layout, LevelFile, Object};
pub use grid::{Grid, Rows};
pub use identity::describe_rules;
pub use layers::{LayerLayout, Layers, MOST_LAYERS};
pub use logic::logic_entries;
pub use medals::{EarlierMedals, Medal, Medals};
pub use pack::{
    DEEPEST, MOST_LEVELS, PACK_FILE, Pack, PackLevel, folder_entry, is_level_name, is_pack_file, map_as_level,
};
pub use scenes::{VERBS, WHO, WrittenStep, lay_out_steps, trigger_entry};
pub use sprite_names::{read_sprite_name, sprite_names, unknown_sprites, without_pose};
pub use unpinned::Unpinned;
pub use wording::reworded;
pub use write::thing_value;

use crate::game::content::PackContent;
use crate::sim::{GridSize, Level, TilePos};
use crate::support::{FileError, Problem, Source, Span};

pub const FORMAT: u32 = 1;
pub const LARGEST: GridSize = GridSize { width: 4096, height: 512 };
pub const MOST_OBJECTS: usize = 10_000;
/// Of enemies, items, lifts and the like, in the grid and among the objects together.
pub const MOST_ACTORS: usize = 100_000;

/// A playable level, with its text, so that messages can point into it.
#[derive(Clone, Debug)]
pub struct LoadedLevel {
    pub level: Arc<Level>,
    /// Empty if the file gives none, as is the description.
    pub author: String,
    pub description: String,
    pub content: PackContent,
    pub medals: Medals,
    /// How many it takes to win.
    pub heroes: usize,
    pub source: Source,
    pub layout: Layout,
    pub warnings: Vec<Problem>,
    /// The code under which a server has published it.
    pub code: Option<String>,
}

impl LoadedLevel {
    /// A level that has no pack. One with a path comes from [`load`](crate::game::load).
    pub fn parse(source: Source) -> Result<Self, FileError> {
        Self::parse_with(source, PackContent::default())
    }

    pub fn parse_with(source: Source, content: PackContent) -> Result<Self, FileError> {
        let (file, mut layout) = LevelFile::parse_with(&source, &content.vocabulary)?;
        let (level, found) = file.build();
        let (mut warnings, problems): (Vec<_>, _) =
            found.iter().map(|problem| layout.problem(problem, &source)).partition(|problem| problem.is_warning);
        let Some(mut level) = level else { return Err(FileError { source, problems }) };
        if level.name.is_empty() {
            level.name = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy().into();
        }
        layout.terrain = file.terrain_digest();
        warnings.extend(layout.shift_warning());
        warnings.extend(layout.unused_legend_warnings(&file));
        warnings.extend(layout.layers.iter().filter_map(LayerLayout::warning));
        if file.lacks_sprites() {
            warnings.extend(unknown_sprites(&source, &content.files));
        }
        let has_sprite = |name: &str| file.vocabulary.has_sprite(name);
        let undrawn = layout.things.origins.iter().filter_map(|origin| origin.missing_sprite(has_sprite));
        let of_things = undrawn.map(|it| it.coded("bad-art").warning()).chain(layout.things.warnings.clone());
        warnings.extend(of_things.flat_map(|warning| warning.problems));
        let LevelFile { author, description, medals, heroes, .. } = file;
        Ok(Self {
            level: Arc::new(level),
            author,
            description,
            content,
            medals,
            heroes,
            source,
            layout,
            warnings,
            code: None,
        })
    }

    /// The level as a server plays it, unless it is past the server's limits.
    pub fn limited(mut self) -> Result<Self, FileError> {
        let Err(excess) = Arc::make_mut(&mut self.level).limit() else { return Ok(self) };
        let message = excess.to_string();
        let problem = excess.place().map_or(Problem::whole(&message), |pos| Problem::at(self.locate(pos), &message));
        Err(self.source.error(problem.coded("too-large")))
    }

    pub fn published_as(self, code: String) -> Self {
        Self { code: Some(code), ..self }
    }

    /// The place in the file nearest to a tile.
    pub fn locate(&self, pos: TilePos) -> Span {
        self.layout.locate(pos, &self.source)
    }
}
