//! The part that flipping, resizing, inserting and deleting share: giving every thing its new place and settings.

use foldhash::{HashMap, HashSet};

use super::history::Change;
use super::paint::{Full, symbols};
use super::{Draft, Header, cell};
use crate::game::level::Object;
use crate::sim::{Plane, Role, Thing, Tile, TilePos, Value, Vec2};

/// An edit that moves much of a level at once.
pub(super) struct Rearrangement<'a> {
    /// Where a setting that named a place leads afterwards.
    pub place: &'a dyn Fn(Vec2) -> Vec2,
    /// What a thing becomes, if anything is left of it.
    pub thing: &'a dyn Fn(&Object) -> Option<Object>,
    /// Where `move_grid` takes a cell, if it keeps it.
    pub cell: &'a dyn Fn(TilePos) -> Option<TilePos>,
    /// Moves the characters of the grid and of the layers, whatever they mean.
    pub move_grid: &'a dyn Fn(&mut Draft),
}

impl Draft {
    /// If the level would have too many objects, the open step is taken back.
    pub(super) fn rearrange(&mut self, edit: Rearrangement) -> Result<(), Full> {
        self.on_plane(Plane::Tiles, |draft| draft.rearrange_from_play(&edit))
    }

    fn rearrange_from_play(&mut self, edit: &Rearrangement) -> Result<(), Full> {
        self.relink(edit.place);
        // A far sprite goes where the top of its column does.
        let backdrops = self.file().backdrops.moved(|x| (edit.place)(Vec2::new(x, 0.0)).x);
        self.set_header(Header { backdrops, ..Header::of(self.file()) });
        let displaced = self.take_displaced(edit);
        for index in (0..self.file().objects.len()).rev() {
            match (edit.thing)(&self.file().objects[index]) {
                Some(new) if new == self.file().objects[index] => {}
                Some(new) => self.apply(Change::Replace(Box::new((index, new)))),
                None => self.apply(Change::Remove(index)),
            }
        }
        (edit.move_grid)(self);
        self.put_back(displaced).inspect_err(|_| self.roll_back())
    }

    /// Changes every setting, and every step of a scene, that names a place.
    pub(super) fn relink(&mut self, place: &dyn Fn(Vec2) -> Vec2) {
        let mut header = Header::of(self.file());
        header.scenes.iter_mut().flat_map(|scene| scene.places_mut()).for_each(|cell| *cell = place(*cell));
        self.set_header(header);
        let objects = self.file().objects.iter().enumerate().filter_map(|(index, old)| {
            Some(Change::Replace(Box::new((index, Object { thing: relinked(&old.thing, place)?, at: old.at }))))
        });
        let legend = (self.file().legend.iter())
            .filter_map(|(&symbol, old)| Some(Change::Legend(Box::new((symbol, Some(relinked(old, place)?))))));
        for change in objects.chain(legend).collect::<Vec<_>>() {
            self.apply(change);
        }
    }

    /// Takes out of the grid each thing that needs more than to have its character moved, and gives what it becomes.
    fn take_displaced(&mut self, edit: &Rearrangement) -> Vec<(char, Object)> {
        let file = self.file();
        let meanings = symbols(file).filter_map(|symbol| Some((symbol, file.meaning(symbol)?)));
        let may_change = HashMap::from_iter(meanings.filter(|(_, thing)| {
            let kind = thing.kind;
            kind.is_actor()
                || kind.mirror.is_some()
                || kind.settings().iter().any(|setting| setting.role != Role::Plain)
        }));
        let (mut emptied, mut displaced) = (Vec::new(), Vec::new());
        for (pos, symbol) in self.size().span().iter().zip(file.grid.cells()) {
            let Some(thing) = may_change.get(symbol) else { continue };
            let new = (edit.thing)(&Object { thing: thing.clone(), at: pos.corner() });
            if new.as_ref().map(|new| (&new.thing, new.at)) != (edit.cell)(pos).map(|pos| (thing, pos.corner())) {
                emptied.push(pos);
                displaced.extend(new.map(|new| (*symbol, new)));
            }
        }
        if !emptied.is_empty() {
            let air = self.air();
            emptied.into_iter().for_each(|pos| self.write(cell(pos), air));
        }
        displaced
    }

    /// Each goes into the grid if its cell is free, and is otherwise an object.
    fn put_back(&mut self, mut displaced: Vec<(char, Object)>) -> Result<(), Full> {
        if displaced.is_empty() {
            return Ok(());
        }
        displaced.sort_by_key(|(_, object)| !object.thing.kind.is_tile());
        let runs = self.file().planes().flat_map(|(_, grid)| grid.cells().chunk_by(|a, b| a == b));
        let mut in_use = HashSet::from_iter(runs.map(|run| run[0]));
        let mut latest: HashMap<char, (Thing, char)> = HashMap::default();
        for (old, object) in displaced {
            let (file, pos) = (self.file(), object.at.tile());
            let is_air = file.meaning(file.grid.get(pos)).and_then(|thing| thing.tile()) == Some(Tile::Air);
            if !(is_air && object.at == pos.corner() && self.size().span().contains(pos)) {
                self.push(object)?;
                continue;
            }
            let symbol = match latest.get(&old) {
                Some((thing, symbol)) if *thing == object.thing => *symbol,
                // The author's own character is given the new meaning, rather than being left unused.
                _ if self.was_in_legend(old) && !in_use.contains(&old) => {
                    self.apply(Change::Legend(Box::new((old, Some(object.thing.clone())))));
                    old
                }
                _ => self.symbol_for(&object.thing),
            };
            in_use.insert(symbol);
            latest.insert(old, (object.thing, symbol));
            self.write(cell(pos), symbol);
        }
        Ok(())
    }
}

/// `thing` with each of its places changed. `None` if that changes nothing.
pub(super) fn relinked(thing: &Thing, place: &dyn Fn(Vec2) -> Vec2) -> Option<Thing> {
    let mut changed = None;
    for (&name, value) in &thing.settings {
        if let Value::Place(old) = *value
            && place(old) != old
        {
            changed.get_or_insert_with(|| thing.clone()).settings.insert(name, Value::Place(place(old)));
        }
    }
    changed
}
