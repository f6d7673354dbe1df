//! A piece of a level that has been picked up.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::rearrange::relinked;
use super::{clipped, moved};
use crate::game::content::Vocabulary;
use crate::game::level::{Grid, LevelFile, Object};
use crate::sim::{BitSet, GridSize, Kind, Logic, Plane, Thing, Tile, TilePos, TileSpan, Value, Vec2};
use crate::support::{FileError, Source};

/// It is measured from its top left corner. Its air is see-through.
#[derive(Clone, Debug)]
pub struct Clip {
    size: GridSize,
    /// Where it was copied from. Its settings still name the places of that level.
    origin: TileSpan,
    pub(super) runs: BTreeMap<Plane, Vec<(TileSpan, char)>>,
    /// What its characters meant when it was copied, since the legend may change.
    pub(super) meanings: BTreeMap<char, Option<Thing>>,
    pub(super) objects: Vec<Object>,
    /// The logic that its things obey, and the logic that feeds that.
    pub(super) logic: Vec<Logic>,
}

impl Clip {
    /// From the play it takes objects and every layer too. From a layer it takes just that, as its main grid.
    pub(super) fn of(file: &LevelFile, span: TileSpan, from: Plane) -> Self {
        let (span, is_whole) = (clipped(span, file.grid.size()), from == Plane::Tiles);
        let size = GridSize { width: span.right - span.left + 1, height: span.bottom - span.top + 1 };
        let (mut runs, mut meanings, mut air) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new(), HashMap::default());
        for (plane, grid) in file.planes().filter(|&(plane, _)| is_whole || plane == from) {
            let plane = if is_whole { plane } else { Plane::Tiles };
            for (row, y) in grid.rows().skip(span.top as usize).zip(0..size.height) {
                let mut left = 0;
                for run in row[span.left as usize..=span.right as usize].chunk_by(|a, b| a == b) {
                    let meaning: &Option<Thing> = meanings.entry(run[0]).or_insert_with(|| file.meaning(run[0]));
                    let right = left + run.len() as i32 - 1;
                    if !*air.entry(run[0]).or_insert_with(|| meaning.as_ref().and_then(Thing::tile) == Some(Tile::Air))
                    {
                        runs.entry(plane).or_default().push((TileSpan { left, top: y, right, bottom: y }, run[0]));
                    }
                    left = right + 1;
                }
            }
        }
        let inside = file.objects.iter().filter(|object| is_whole && span.contains(object.at.tile()));
        let back = TilePos::new(-span.left, -span.top);
        let objects = Vec::from_iter(inside.map(|object| Object { at: moved(object.at, back), ..object.clone() }));
        let logic = logic_of(meanings.values().flatten().chain(objects.iter().map(|object| &object.thing)), file);
        Self { size, origin: span, runs, meanings, objects, logic }
    }

    pub fn size(&self) -> GridSize {
        self.size
    }

    /// As a level, for the clipboard.
    pub fn to_toml(&self) -> String {
        // A place that was outside the copied area, but would read as inside it, is left for the author to give again.
        let is_misread = |pos| !self.origin.contains(pos) && self.size.span().contains(pos);
        let mut clip = self.clone();
        for thing in clip.things_mut() {
            thing.settings.retain(|_, value| !matches!(value, Value::Place(place) if is_misread(place.tile())));
        }
        clip.linked_at(TilePos::default()).as_level().to_toml()
    }

    fn as_level(&self) -> LevelFile {
        let mut file = LevelFile { objects: self.objects.clone(), ..LevelFile::new(Grid::filled(self.size, ' ')) };
        file.logic = self.logic.clone();
        for (&plane, runs) in &self.runs {
            // The planes come in order, so a side only grows.
            if let Some(index) = plane.index() {
                file.layers.side_mut(plane).resize(index + 1, Grid::filled(self.size, ' '));
            }
            let grid = file.plane_mut(plane);
            runs.iter().for_each(|&(run, symbol)| run.iter().for_each(|pos| grid.set(pos, symbol)));
        }
        let is_own =
            |(symbol, thing): &(char, Thing)| Kind::with_symbol(*symbol).map(Thing::plain).as_ref() != Some(thing);
        let meanings = self.meanings.iter().filter_map(|(&symbol, thing)| Some((symbol, thing.clone()?)));
        file.legend = meanings.filter(|meaning| meaning.0 != ' ' && is_own(meaning)).collect();
        file
    }

    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self, FileError> {
        let (file, _) = LevelFile::parse_with(&Source::new("the clipboard", text), vocabulary)?;
        Ok(Self::of(&file, file.grid.size().span(), Plane::Tiles))
    }

    /// The clip for laying at `corner`: what led into the area that was copied leads into the copy.
    pub(super) fn linked_at(&self, corner: TilePos) -> Self {
        let by = corner.offset(-self.origin.left, -self.origin.top);
        let follow = |place: Vec2| if self.origin.contains(place.tile()) { moved(place, by) } else { place };
        let mut clip = self.clone();
        for thing in clip.things_mut() {
            if let Some(new) = relinked(thing, &follow) {
                *thing = new;
            }
        }
        clip
    }

    fn things_mut(&mut self) -> impl Iterator<Item = &mut Thing> {
        self.meanings.values_mut().flatten().chain(self.objects.iter_mut().map(|object| &mut object.thing))
    }
}

fn logic_of<'a>(things: impl Iterator<Item = &'a Thing>, file: &LevelFile) -> Vec<Logic> {
    let inputs = things.take_while(|_| !file.logic.is_empty()).map(|it| it.resolved().links(&file.pins.kinds).inputs());
    let needed = Logic::feeding(&file.logic, inputs.fold(BitSet::default(), BitSet::union));
    file.logic.iter().copied().filter(|logic| needed.contains(logic.channel.number())).collect()
}
