//! Gives a draft its one start and its flags, guessing where the source has none.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::draft::{Draft, symbol};
use crate::sim::{FLAG, Kind, START, Thing, Tile, TilePos};

/// How many columns at an end of the level compete to hold a guessed start or flag.
const END_ZONE: usize = 4;

#[derive(Default)]
pub struct Ends {
    pub starts: Vec<TilePos>,
    pub flags: Vec<TilePos>,
    /// Doors that lead out of the level, each with the note for dropping it.
    pub exits: Vec<(TilePos, String)>,
}

/// One place for each group that touch, since a tall or wide thing is often drawn as several tiles.
pub fn one_of_each(places: &[TilePos]) -> Vec<TilePos> {
    let mut left: BTreeSet<TilePos> = places.iter().copied().collect();
    let mut feet = Vec::new();
    for &place in places {
        let mut group = Vec::from_iter(left.take(&place));
        let mut done = 0;
        while let Some(&pos) = group.get(done) {
            group.extend([(0, 1), (0, -1), (-1, 0), (1, 0)].iter().filter_map(|&(x, y)| left.take(&pos.offset(x, y))));
            done += 1;
        }
        feet.extend(group.into_iter().max_by_key(|pos| (pos.y, std::cmp::Reverse(pos.x))));
    }
    feet
}

impl Draft {
    pub(super) fn add_ends(&mut self, Ends { mut starts, mut flags, exits }: Ends, mut has_flag: bool) -> Result<()> {
        // A map that was made smaller keeps what used to be out there.
        let level = self.size().span();
        for places in [&mut starts, &mut flags] {
            if places.iter().any(|&pos| level.contains(pos)) {
                for pos in places.extract_if(.., |pos| !level.contains(*pos)) {
                    self.notes.add("dropped something that lies outside the map").at(pos);
                }
            }
        }
        let mut start = None;
        for pos in one_of_each(&starts) {
            match start {
                Some(_) => _ = self.notes.add("dropped a start after the first").at(pos),
                None => start = self.mark(pos, &START)?,
            }
        }
        for pos in one_of_each(&flags) {
            has_flag |= self.mark(pos, &FLAG)?.is_some();
        }
        let columns = 0..self.size().width;
        let start = start.map_or_else(|| self.guess(&START, "first", columns.clone()), Ok)?;

        let distance = |pos: TilePos| (pos.corner() - start.corner()).length();
        let farthest = exits.iter().map(|&(pos, _)| pos).max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let way_out = farthest.filter(|&pos| !has_flag && distance(pos) > END_ZONE as f64);
        for (pos, note) in exits {
            if Some(pos) == way_out && !has_flag && self.mark(pos, &FLAG)?.is_some() {
                has_flag = true;
                self.notes.add("guessed the flag: the farthest door that leads out").at(pos);
            } else {
                self.notes.add(note).at(pos);
            }
        }
        match has_flag {
            true => Ok(()),
            false if start.x * 3 > columns.end * 2 => self.guess(&FLAG, "first", columns).map(drop),
            false => self.guess(&FLAG, "last", columns.rev()).map(drop),
        }
    }

    /// Puts a marker at `wanted`, or in the first tile above it that the hero can be in, if there is one.
    fn mark(&mut self, wanted: TilePos, marker: &'static Kind) -> Result<Option<TilePos>> {
        let size = self.size();
        let inside = TilePos::new(wanted.x.clamp(0, size.width - 1), wanted.y.clamp(0, size.height - 1));
        let is_free = |&pos: &TilePos| self.tile(pos).is_some_and(|tile| !tile.is_solid() && !tile.is_hazard());
        let Some(pos) = (0..=inside.y).map(|up| inside.offset(0, -up)).find(is_free) else {
            self.notes.add(format!("dropped a {} that has no free tile to be in", marker.name)).at(wanted);
            return Ok(None);
        };
        if pos != wanted {
            self.notes.add(format!("moved the {} to a free tile", marker.name)).at(pos);
        }
        match self.is_vacant(pos) {
            true => self.set(pos, symbol(marker.name)),
            false => self.place_exactly(pos.corner(), Thing::plain(marker))?,
        }
        Ok(Some(pos))
    }

    /// Puts a marker on the lowest ground of the first few `columns` that have any, so not on top of a side wall.
    fn guess(&mut self, marker: &Kind, which: &str, columns: impl Iterator<Item = i32>) -> Result<TilePos> {
        let is_ground = |pos: &TilePos| self.tile(pos.offset(0, 1)).is_some_and(Tile::is_floor) && self.is_vacant(*pos);
        let lowest_ground = |x| {
            let mut column = (0..self.size().height).rev().map(|y| TilePos::new(x, y));
            column.find(|pos| is_ground(pos) && !self.is_pocket(*pos))
        };
        let zone = columns.map(lowest_ground).skip_while(Option::is_none).take(END_ZONE).flatten();
        let pos =
            zone.min_by_key(|pos| -pos.y).with_context(|| format!("it has no ground to put a {} on", marker.name))?;
        self.set(pos, symbol(marker.name));
        self.notes.add(format!("guessed the {}: the {which} ground to stand on", marker.name)).at(pos);
        Ok(pos)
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
