//! A piece of a level that has been picked up.

use std::collections::BTreeMap;

use super::mirror::{Axis, mirrored};
use super::{clipped, moved};
use crate::game::content::Vocabulary;
use crate::game::level::{Grid, LevelFile, Object};
use crate::sim::{GridSize, Kind, Thing, Tile, TilePos, TileSpan};
use crate::support::{FileError, Source};

/// It is measured from its top left corner. Its air is see-through.
#[derive(Clone, Debug)]
pub struct Clip {
    size: GridSize,
    pub(super) runs: Vec<(TileSpan, char)>,
    /// What its characters meant when it was copied, since the legend may change.
    pub(super) meanings: BTreeMap<char, Option<Thing>>,
    pub(super) objects: Vec<Object>,
}

impl Clip {
    pub(super) fn of(file: &LevelFile, span: TileSpan) -> Self {
        let span = clipped(span, file.grid.size());
        let size = GridSize { width: span.right - span.left + 1, height: span.bottom - span.top + 1 };
        let (mut runs, mut meanings, mut air) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for (row, y) in file.grid.rows().skip(span.top as usize).zip(0..size.height) {
            let mut left = 0;
            for run in row[span.left as usize..=span.right as usize].chunk_by(|a, b| a == b) {
                let meaning: &Option<Thing> = meanings.entry(run[0]).or_insert_with(|| file.meaning(run[0]));
                let right = left + run.len() as i32 - 1;
                if !*air.entry(run[0]).or_insert_with(|| meaning.as_ref().and_then(Thing::tile) == Some(Tile::Air)) {
                    runs.push((TileSpan { left, top: y, right, bottom: y }, run[0]));
                }
                left = right + 1;
            }
        }
        let inside = file.objects.iter().filter(|object| span.contains(object.at.tile()));
        let back = TilePos::new(-span.left, -span.top);
        let objects = inside.map(|object| Object { at: moved(object.at, back), ..object.clone() }).collect();
        Self { size, runs, meanings, objects }
    }

    pub fn size(&self) -> GridSize {
        self.size
    }

    /// As a level, for the clipboard.
    pub fn to_toml(&self) -> String {
        let mut file = LevelFile { objects: self.objects.clone(), ..LevelFile::new(Grid::filled(self.size, ' ')) };
        for &(run, symbol) in &self.runs {
            run.iter().for_each(|pos| file.grid.set(pos, symbol));
        }
        let is_own =
            |(symbol, thing): &(char, Thing)| Kind::with_symbol(*symbol).map(Thing::plain).as_ref() != Some(thing);
        let meanings = self.meanings.iter().filter_map(|(&symbol, thing)| Some((symbol, thing.clone()?)));
        file.legend = meanings.filter(|meaning| meaning.0 != ' ' && is_own(meaning)).collect();
        file.to_toml()
    }

    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self, FileError> {
        let (file, _) = LevelFile::parse_with(&Source::new("the clipboard", text), vocabulary)?;
        Ok(Self::of(&file, file.grid.size().span()))
    }

    pub(super) fn flipped(mut self, axis: Axis) -> Self {
        let last = TilePos::new(self.size.width - 1, self.size.height - 1);
        for (run, _) in &mut self.runs {
            *run = match axis {
                Axis::Across => TileSpan { left: last.x - run.right, right: last.x - run.left, ..*run },
                Axis::Down => TileSpan { top: last.y - run.top, bottom: last.y - run.top, ..*run },
            };
        }
        for thing in self.meanings.values_mut().flatten() {
            *thing = mirrored(thing, axis);
        }
        for Object { thing, at } in &mut self.objects {
            let (place, room, extent) = match axis {
                Axis::Across => (&mut at.x, self.size.width, "width"),
                Axis::Down => (&mut at.y, self.size.height, "height"),
            };
            let has_extent = thing.kind.setting("width").is_some();
            let extent =
                thing.settings.get(extent).cloned().or(thing.kind.setting(extent).map(|it| it.default_value()));
            let extent = extent.and_then(|value| value.number()).filter(|_| has_extent).unwrap_or(1.0);
            *place = super::rounded(f64::from(room) - *place - extent).max(0.0);
            *thing = mirrored(thing, axis);
        }
        self
    }
}
