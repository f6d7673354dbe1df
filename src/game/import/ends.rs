//! Gives a draft its one start and its flags, guessing where the source has none.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::draft::{Draft, symbol};
use crate::game::level::Object;
use crate::sim::{FLAG, Kind, Rect, START, Thing, Tile, TilePos, Value};

/// How many columns at an end of the level compete to hold a guessed start or flag.
const END_ZONE: usize = 4;

#[derive(Default)]
pub struct Ends {
    pub starts: Vec<(TilePos, Thing)>,
    pub flags: Vec<TilePos>,
    /// Doors that lead out of the level, each with the note for dropping it.
    pub exits: Vec<(TilePos, String)>,
}

impl Ends {
    pub fn len(&self) -> usize {
        self.starts.len() + self.flags.len() + self.exits.len()
    }
}

/// The places that touch each other, in the order of each group's first.
pub fn groups(places: &[TilePos]) -> Vec<Vec<TilePos>> {
    let mut left: BTreeSet<TilePos> = places.iter().copied().collect();
    let group_of = |place: &TilePos| {
        let mut group = vec![left.take(place)?];
        let mut done = 0;
        while let Some(&pos) = group.get(done) {
            group.extend([(0, 1), (0, -1), (-1, 0), (1, 0)].iter().filter_map(|&(x, y)| left.take(&pos.offset(x, y))));
            done += 1;
        }
        Some(group)
    };
    places.iter().filter_map(group_of).collect()
}

/// One place for each group that touch, since a tall or wide thing is often drawn as several tiles.
pub fn one_of_each(places: &[TilePos]) -> Vec<TilePos> {
    let foot = |group: Vec<TilePos>| group.into_iter().max_by_key(|pos| (pos.y, std::cmp::Reverse(pos.x)));
    groups(places).into_iter().filter_map(foot).collect()
}

impl Draft {
    pub(super) fn add_ends(&mut self, Ends { starts, mut flags, exits }: Ends, mut has_flag: bool) {
        let (mut places, things): (Vec<TilePos>, Vec<Thing>) = starts.into_iter().unzip();
        let things = HashMap::from_iter(places.iter().copied().zip(things));
        // A map that was made smaller keeps what used to be out there.
        let level = self.size().span();
        for places in [&mut places, &mut flags] {
            if places.iter().any(|&pos| level.contains(pos)) {
                for pos in places.extract_if(.., |pos| !level.contains(*pos)) {
                    self.notes.add("dropped something that lies outside the map").at(pos);
                }
            }
        }
        let mut start = None;
        for pos in one_of_each(&places) {
            match start {
                Some(_) => _ = self.notes.add("dropped a start after the first").at(pos),
                None => start = self.mark(pos, things[&pos].clone(), has_flag),
            }
        }
        for pos in one_of_each(&flags) {
            has_flag |= self.mark(pos, Thing::plain(&FLAG), has_flag).is_some();
        }
        let columns = 0..self.size().width;
        let start = start.unwrap_or_else(|| self.guess(&START, "first", columns.clone()));
        self.clear_barriers(start);

        let distance = |pos: TilePos| (pos.corner() - start.corner()).length();
        let farthest = exits.iter().map(|&(pos, _)| pos).max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let way_out = farthest.filter(|&pos| !has_flag && distance(pos) > END_ZONE as f64);
        for (pos, note) in exits {
            if Some(pos) == way_out && !has_flag && self.mark(pos, Thing::plain(&FLAG), false).is_some() {
                has_flag = true;
                self.notes.add("guessed the flag: the farthest door that leads out").at(pos);
            } else {
                self.notes.add(note).at(pos);
            }
        }
        match has_flag {
            true => {}
            false if start.x * 3 > columns.end * 2 => _ = self.guess(&FLAG, "first", columns),
            false => _ = self.guess(&FLAG, "last", columns.rev()),
        }
    }

    /// Puts a marker at `wanted`, or in the first tile above it that the hero can be in, if there is one.
    fn mark(&mut self, wanted: TilePos, thing: Thing, has_flag: bool) -> Option<TilePos> {
        let marker = thing.kind;
        let size = self.size();
        let inside = TilePos::new(wanted.x.clamp(0, size.width - 1), wanted.y.clamp(0, size.height - 1));
        let is_free = |&pos: &TilePos| self.tile(pos).is_some_and(|tile| !tile.is_solid() && !tile.is_hazard());
        let Some(pos) = (0..=inside.y).map(|up| inside.offset(0, -up)).find(is_free) else {
            self.notes.add(format!("dropped a {} that has no free tile to be in", marker.name)).at(wanted);
            return None;
        };
        if pos != wanted {
            self.notes.add(format!("moved the {} to a free tile", marker.name)).at(pos);
        }
        if self.is_vacant(pos) && thing.settings.is_empty() {
            self.set(pos, symbol(marker.name));
        } else if has_flag && *marker == FLAG {
            self.place_exactly(pos.corner(), thing);
        } else {
            // The start and the first flag have room kept for them.
            self.file.objects.push(Object { thing, at: pos.corner() });
        }
        Some(pos)
    }

    /// A barrier is a wall that is not in the grid, so a tile may look free and not be.
    fn clear_barriers(&mut self, start: TilePos) {
        let is_in_the_way = |Object { thing, at }: &mut Object| {
            let side = |name| thing.settings.get(name).and_then(Value::number).unwrap_or(1.0);
            thing.kind.name == "barrier" && Rect::new(at.x, at.y, side("width"), side("height")).overlaps(start.rect())
        };
        for barrier in self.file.objects.extract_if(.., is_in_the_way) {
            self.notes.add("dropped a barrier that covers the start").at(barrier.at.tile());
        }
    }

    /// Puts a marker on the lowest ground of the first few `columns` that have any, so not on top of a side wall.
    fn guess(&mut self, marker: &'static Kind, which: &str, columns: impl Iterator<Item = i32> + Clone) -> TilePos {
        let is_ground = |pos: &TilePos| self.tile(pos.offset(0, 1)).is_some_and(Tile::is_floor) && self.is_vacant(*pos);
        let lowest_ground = |x| {
            let mut column = (0..self.size().height).rev().map(|y| TilePos::new(x, y));
            column.find(|pos| is_ground(pos) && !self.is_pocket(*pos))
        };
        let zone = columns.clone().map(lowest_ground).skip_while(Option::is_none).take(END_ZONE).flatten();
        let Some(pos) = zone.min_by_key(|pos| -pos.y) else { return self.put_anywhere(marker, columns) };
        self.set(pos, symbol(marker.name));
        self.notes.add(format!("guessed the {}: the {which} ground to stand on", marker.name)).at(pos);
        pos
    }

    /// Puts a marker in the first free tile, or else in place of the first tile.
    fn put_anywhere(&mut self, marker: &'static Kind, columns: impl Iterator<Item = i32> + Clone) -> TilePos {
        let height = self.size().height;
        let mut places = columns.flat_map(|x| (0..height).rev().map(move |y| TilePos::new(x, y)));
        let free = places.clone().find(|&pos| self.is_vacant(pos));
        let pos = free.or_else(|| places.next()).unwrap_or_default();
        if self.is_vacant(pos) {
            self.set(pos, symbol(marker.name));
        } else {
            if self.tile(pos).is_some() {
                self.set(pos, symbol("air"));
            }
            self.file.objects.push(Object { thing: Thing::plain(marker), at: pos.corner() });
        }
        self.notes.add(format!("guessed the {}, with no free ground to put it on", marker.name)).at(pos);
        pos
    }

    /// Whether `pos` is in a hollow too narrow to be where the level is played.
    fn is_pocket(&self, pos: TilePos) -> bool {
        let wide_enough = (self.size().width / 2).min(12);
        let mut seen = BTreeSet::from([pos]);
        let mut open = vec![pos];
        while let Some(here) = open.pop() {
            if (here.x - pos.x).abs() >= wide_enough || here.y == 0 {
                return false;
            }
            let around = [(0, 1), (0, -1), (-1, 0), (1, 0)].map(|(x, y)| here.offset(x, y));
            let is_open = |next: &TilePos| self.size().span().contains(*next) && !self.is_solid(*next);
            open.extend(around.into_iter().filter(is_open).filter(|&next| seen.insert(next)));
        }
        // A closed room that fills much of the level is the level.
        seen.len() * 8 < (self.size().width * self.size().height) as usize
    }
}
