//! Edits to whole areas: pasting, moving, flipping and resizing.

use std::collections::BTreeMap;

use super::history::{Change, Reframe};
use super::paint::Full;
use super::{Axis, Clip, Draft};
use crate::game::level::Object;
use crate::sim::{GridSize, START, Thing, TilePos, TileSpan, Value, Vec2};

impl Draft {
    pub fn copy(&self, span: TileSpan) -> Clip {
        Clip::of(self.file(), span)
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
        self.apply(Change::Reframe(Box::new(Reframe { size, offset, filler })));
        self.shift_places(|_| true, offset);
    }

    pub fn flip(&mut self, span: TileSpan, axis: Axis) -> Result<(), Full> {
        let clip = self.copy(span).flipped(axis);
        self.erase(span);
        self.paste(&clip, TilePos::new(span.left, span.top))
    }

    /// Makes room where `span` is, by moving it and all that follows it along `axis`. The level grows by as much.
    pub fn insert(&mut self, span: TileSpan, axis: Axis) {
        let (old, by) = (self.size(), extent(span, axis));
        self.resize(GridSize { width: old.width + by.x, height: old.height + by.y }, TilePos::default());
        self.shift_span(onwards(old, TilePos::new(span.left, span.top), axis), by);
    }

    /// Takes out the whole columns or rows that `span` lies in. Some must be left.
    pub fn excise(&mut self, span: TileSpan, axis: Axis) {
        let (old, by) = (self.size(), extent(span, axis));
        let rest = onwards(old, TilePos::new(span.right + 1, span.bottom + 1), axis);
        self.erase(match axis {
            Axis::Across => TileSpan { left: span.left, right: span.right, ..old.span() },
            Axis::Down => TileSpan { top: span.top, bottom: span.bottom, ..old.span() },
        });
        if rest.left <= rest.right && rest.top <= rest.bottom {
            self.shift_span(rest, TilePos::new(-by.x, -by.y));
        }
        self.resize(GridSize { width: old.width - by.x, height: old.height - by.y }, TilePos::default());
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

/// How far `span` reaches along `axis`.
pub fn extent(span: TileSpan, axis: Axis) -> TilePos {
    match axis {
        Axis::Across => TilePos::new(span.right - span.left + 1, 0),
        Axis::Down => TilePos::new(0, span.bottom - span.top + 1),
    }
}

/// The columns or the rows from that of `first` on.
fn onwards(level: GridSize, first: TilePos, axis: Axis) -> TileSpan {
    match axis {
        Axis::Across => TileSpan { left: first.x, ..level.span() },
        Axis::Down => TileSpan { top: first.y, ..level.span() },
    }
}

/// Rounded, so that 0.1 moved by 3 is written 3.1, and held to what a file may say.
pub fn moved(point: Vec2, by: TilePos) -> Vec2 {
    let limit = f64::from(crate::game::level::LARGEST.width);
    let add =
        |value: f64, by: i32| if by == 0 { value } else { super::rounded(value + f64::from(by)).clamp(-limit, limit) };
    Vec2::new(add(point.x, by.x), add(point.y, by.y))
}
