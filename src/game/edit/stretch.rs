//! What becomes of a thing when rows or columns are put into a level or taken out of it.

use super::{Axis, rounded};
use crate::game::level::{LARGEST, Object};
use crate::sim::{KindSettings, Role, Setting, Thing, Value, Vec2};

/// Rows or columns that are inserted before the one at `seam`, or deleted from there on.
#[derive(Clone, Copy)]
pub struct Splice {
    pub axis: Axis,
    pub seam: f64,
    /// How many are inserted. It is negative for a deletion.
    pub added: f64,
    /// How many the level had before.
    pub length: f64,
}

impl Splice {
    /// Where the near edge of something is afterwards. One that was in a deleted part is at the seam.
    fn start(self, along: f64) -> f64 {
        if along >= self.seam { (along + self.added).max(self.seam).min(LARGEST.width.into()) } else { along }
    }

    /// The same for a far edge, which stays behind when it is just at the seam.
    fn end(self, along: f64) -> f64 {
        if along > self.seam { (along + self.added).max(self.seam) } else { along }
    }

    fn deletes(self, along: f64) -> bool {
        (self.seam..self.seam - self.added).contains(&along)
    }

    /// Where a cell is afterwards, unless it is deleted.
    pub fn cell(self, cell: Vec2) -> Option<Vec2> {
        (!self.deletes(self.axis.of(cell))).then(|| self.axis.map(cell, |along| self.start(along)))
    }

    /// Where a door that led to `place` leads afterwards: there, or else to the nearest cell that is left.
    pub fn place(self, place: Vec2) -> Vec2 {
        let nearest = || self.axis.map(place, |_| self.seam.min(self.length + self.added - 1.0));
        self.cell(place).unwrap_or_else(nearest)
    }

    /// Moves an object, and stretches it if it is a region. `None` if nothing is left of it.
    pub fn resized(self, Object { thing, at }: &Object, kinds: &KindSettings) -> Option<Object> {
        let Some(setting) = thing.kind.setting_for(self.axis.length()).filter(|_| thing.kind.is_region()) else {
            return Some(Object { thing: thing.clone(), at: self.cell(*at)? });
        };
        let (start, end) = self.axis.ends(thing.footprint(*at, kinds));
        // A region that went from edge to edge still does, even when the new part is at an edge.
        let is_whole = start <= 0.0 && end >= self.length;
        let (start, end) = if is_whole { (start, end + self.added) } else { (self.start(start), self.end(end)) };
        let mut thing = thing.clone();
        set_number(&mut thing, setting, end - start, kinds);
        (end > start).then(|| Object { thing, at: self.axis.map(*at, |_| start) })
    }

    /// As [`resized`](Self::resized), and the object still goes to where it went: its stops, and the end of its travel.
    pub fn spliced(self, old: &Object, kinds: &KindSettings) -> Option<Object> {
        let mut new = self.resized(old, kinds)?;
        let (from, to) = (self.axis.of(old.at), self.axis.of(new.at));
        let stretched = |offset: f64| {
            let farthest = f64::from(LARGEST.width);
            let moved =
                if from + offset >= self.seam { (from + offset + self.added).max(self.seam) } else { from + offset };
            let stretched = (moved - to).clamp(-farthest, farthest);
            if rounded(stretched - offset) == 0.0 { offset } else { stretched }
        };
        for setting in old.thing.known_settings() {
            match (setting.role, &*old.thing.value(setting, kinds), self.axis) {
                (_, Value::Path(stops), _) => {
                    let stops = stops.iter().map(|&stop| self.axis.map(stop, stretched));
                    new.thing.set(setting, Value::Path(stops.collect()), kinds);
                }
                (Role::Travel, &Value::Number(right), Axis::Across) => {
                    set_number(&mut new.thing, setting, stretched(right), kinds)
                }
                (Role::Rise, &Value::Number(up), Axis::Down) => {
                    set_number(&mut new.thing, setting, 0.0 - stretched(-up), kinds)
                }
                _ => {}
            }
        }
        Some(new)
    }
}

/// Keeps to the setting's range, and leaves alone a number that differs only by rounding.
fn set_number(thing: &mut Thing, setting: &Setting, number: f64, kinds: &KindSettings) {
    let Some(((min, max), old)) = setting.range().zip(thing.value(setting, kinds).number()) else { return };
    if rounded(number - old) != 0.0 {
        thing.set(setting, Value::Number(rounded(number).clamp(min, max)), kinds);
    }
}
