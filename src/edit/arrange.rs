//! Edits to whole areas: copying, pasting, moving and resizing.

use std::collections::BTreeMap;

use super::history::{Change, Frame};
use super::paint::Full;
use super::{Draft, clipped};
use crate::level::Object;
use crate::sim::{GridSize, START, Thing, Tile, TilePos, TileSpan, Value, Vec2};

/// A piece of a level, measured from its top left corner. Its air is see-through.
#[derive(Clone, Debug)]
pub struct Clip {
    size: GridSize,
    runs: Vec<(TileSpan, char)>,
    /// What its characters meant when it was copied, since the legend may change.
    meanings: BTreeMap<char, Option<Thing>>,
    objects: Vec<Object>,
}

impl Clip {
    pub fn size(&self) -> GridSize {
        self.size
    }
}

impl Draft {
    pub fn copy(&self, span: TileSpan) -> Clip {
        let (file, span) = (self.file(), clipped(span, self.size()));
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
        Clip { size, runs, meanings, objects }
    }

    /// Lays `clip` over the level with its top left at `corner`. A second start is left out.
    pub fn paste(&mut self, clip: &Clip, corner: TilePos) -> Result<(), Full> {
        let is_start = |thing: &Thing| *thing.kind == START;
        let mut things = clip.meanings.values().flatten().chain(clip.objects.iter().map(|object| &object.thing));
        let skip_start = things.any(is_start) && !self.spots_of(&START).is_empty();
        let wanted = |thing: &Thing| !(skip_start && is_start(thing));
        self.stamp(clip, corner, wanted);
        for Object { thing, at } in clip.objects.iter().filter(|object| wanted(&object.thing)) {
            let at = moved(*at, corner);
            if self.size().span().contains(at.tile()) {
                self.push(Object { thing: thing.clone(), at })?;
            }
        }
        Ok(())
    }

    /// Moves what is in `span`, which must end up inside the level. Warps that lead into it follow.
    pub fn shift_span(&mut self, span: TileSpan, by: TilePos) {
        if by == TilePos::default() {
            return;
        }
        let (clip, air) = (self.copy(span), self.air());
        for (run, _) in &clip.runs {
            self.write(super::shifted(*run, TilePos::new(span.left, span.top)), air);
        }
        self.stamp(&clip, by.offset(span.left, span.top), |_| true);
        self.shift_places(|place| span.contains(place.tile()), by);
    }

    /// Gives the level a new size, with its old top left tile at `offset`. All that stays keeps its
    /// place among the rest, and what falls outside is lost.
    pub fn resize(&mut self, size: GridSize, offset: TilePos) {
        if size == self.size() && offset == TilePos::default() {
            return;
        }
        let (old, kept) = (self.size().span(), super::shifted(size.span(), TilePos::new(-offset.x, -offset.y)));
        self.remove_objects(|object| old.contains(object.at.tile()) && !kept.contains(object.at.tile()));
        let filler = self.air();
        self.write(TileSpan { bottom: kept.top - 1, ..old }, filler);
        self.write(TileSpan { top: kept.bottom + 1, ..old }, filler);
        self.write(TileSpan { right: kept.left - 1, ..old }, filler);
        self.write(TileSpan { left: kept.right + 1, ..old }, filler);
        self.apply(Change::Frame(Box::new(Frame { size, offset, filler })));
        self.shift_places(|_| true, offset);
    }

    fn stamp(&mut self, clip: &Clip, corner: TilePos, wanted: impl Fn(&Thing) -> bool) {
        let mut symbols = BTreeMap::new();
        for &(run, symbol) in &clip.runs {
            let symbol = *symbols.entry(symbol).or_insert_with(|| match &clip.meanings[&symbol] {
                Some(thing) if !wanted(thing) => None,
                Some(thing) if self.file().meaning(symbol).as_ref() != Some(thing) => Some(self.symbol_for(thing)),
                _ => Some(symbol),
            });
            if let Some(symbol) = symbol {
                self.write(super::shifted(run, corner), symbol);
            }
        }
    }

    /// Moves the objects at the `chosen` places, and the settings that name such a place.
    fn shift_places(&mut self, chosen: impl Fn(Vec2) -> bool, by: TilePos) {
        let shift = |place: Vec2| if chosen(place) { moved(place, by) } else { place };
        let follow = |thing: &Thing| {
            let mut thing = thing.clone();
            for value in thing.settings.values_mut() {
                if let Value::Place(place) = value {
                    *place = shift(*place);
                }
            }
            thing
        };
        let objects = self.file().objects.iter().enumerate().filter_map(|(index, old)| {
            let new = Object { thing: follow(&old.thing), at: shift(old.at) };
            (new != *old).then(|| Change::Replace(Box::new((index, new))))
        });
        let legend = self.file().legend.iter().filter_map(|(&symbol, old)| {
            Some(follow(old)).filter(|new| new != old).map(|new| Change::Legend(Box::new((symbol, Some(new)))))
        });
        for change in objects.chain(legend).collect::<Vec<_>>() {
            self.apply(change);
        }
    }
}

/// Rounded, so that 0.1 moved by 3 is written 3.1, and held to what a file may say.
pub fn moved(point: Vec2, by: TilePos) -> Vec2 {
    let limit = f64::from(crate::level::LARGEST.width);
    let add =
        |value: f64, by: i32| if by == 0 { value } else { super::rounded(value + f64::from(by)).clamp(-limit, limit) };
    Vec2::new(add(point.x, by.x), add(point.y, by.y))
}
