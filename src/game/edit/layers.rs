//! Which grid is painted on, and the making and removing of layers.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::history::Change;
use super::mirror::mirrored;
use super::paint::known_symbol;
use super::{Axis, Draft, Full};
use crate::game::level::{Grid, Layers, MOST_LAYERS};
use crate::sim::{GridSize, Piece, Plane, TileSpan};

impl Draft {
    /// The grid that painting, erasing and finding act on.
    pub fn plane(&self) -> Plane {
        self.plane
    }

    /// This is no edit. A layer that the level lacks means the play.
    pub fn set_plane(&mut self, plane: Plane) {
        self.plane = if self.file().plane(plane).is_some() { plane } else { Plane::Tiles };
    }

    pub fn is_on_layer(&self) -> bool {
        self.plane != Plane::Tiles
    }

    /// In the order of drawing.
    pub fn planes(&self) -> Vec<Plane> {
        self.file().planes().map(|(plane, _)| plane).collect()
    }

    /// Adds an empty layer at `plane`, which may be one past the last of its side. Those from there on come nearer.
    pub fn add_layer(&mut self, plane: Plane) -> Result<(), Full> {
        let layers = &self.file().layers;
        let on_its_side = if plane < Plane::Tiles { &layers.back } else { &layers.front }.len();
        if on_its_side == MOST_LAYERS || !Layers::fit(layers.count() + 1, self.size()) {
            return Err(Full::Layers);
        }
        let grid = Grid::filled(self.size(), self.air());
        self.apply(Change::InsertLayer(Box::new((plane, grid, None))));
        Ok(())
    }

    /// Removes the layer that is painted on, if one is.
    pub fn remove_layer(&mut self) {
        if self.is_on_layer() {
            let plane = std::mem::take(&mut self.plane);
            self.apply(Change::RemoveLayer(plane));
        }
    }

    pub(super) fn grid(&self) -> &Grid {
        self.file().plane(self.plane).unwrap_or(&self.file().grid)
    }

    pub(super) fn check_room_for(&self, size: GridSize) -> Result<(), Full> {
        Layers::fit(self.file().layers.count(), size).then_some(()).ok_or(Full::Layers)
    }

    pub(super) fn on_plane<T>(&mut self, plane: Plane, edit: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.plane, plane);
        let done = edit(self);
        self.set_plane(before);
        done
    }

    /// What a selection takes in: on a layer just that, and on the play every layer too.
    pub(super) fn selected_planes(&self) -> Vec<Plane> {
        if self.is_on_layer() { vec![self.plane] } else { self.planes() }
    }

    pub(super) fn on_selected_planes(&mut self, edit: impl Fn(&mut Self)) {
        self.selected_planes().into_iter().for_each(|plane| self.on_plane(plane, &edit));
    }

    /// Adds layers to the side of `plane` until there is one there.
    pub(super) fn add_layers_up_to(&mut self, plane: Plane) -> Result<(), Full> {
        while self.file().plane(plane).is_none() {
            let Layers { back, front } = &self.file().layers;
            let next =
                if plane < Plane::Tiles { Plane::Back(back.len() as u8) } else { Plane::Front(front.len() as u8) };
            self.add_layer(next)?;
        }
        Ok(())
    }

    /// For each character in `span` of the selected layers that looks different in a mirror, the character of its image.
    pub(super) fn mirror_symbols(&mut self, span: TileSpan, axis: Axis) -> HashMap<char, char> {
        let (file, kinds, selected) = (self.file(), self.kind_settings(), self.selected_planes());
        let (mut flipped, mut others) = (BTreeSet::new(), BTreeSet::new());
        for (plane, grid) in file.planes().filter(|_| file.layers.count() > 0) {
            let is_selected = plane != Plane::Tiles && selected.contains(&plane);
            for (pos, &symbol) in self.size().span().iter().zip(grid.cells()) {
                if is_selected && span.contains(pos) { &mut flipped } else { &mut others }.insert(symbol);
            }
        }
        let images = flipped.into_iter().filter_map(|symbol| {
            let thing = file.meaning(symbol)?;
            let image = mirrored(&thing, axis, &kinds);
            // The author's own character is given the new meaning, rather than being left unused.
            let is_free =
                self.was_in_legend(symbol) && !others.contains(&symbol) && known_symbol(file, &image).is_none();
            (Piece::of(&image) != Piece::of(&thing)).then_some((symbol, image, is_free))
        });
        let mut symbols = HashMap::default();
        for (symbol, image, is_free) in Vec::from_iter(images) {
            if is_free {
                self.apply(Change::Legend(Box::new((symbol, Some(image)))));
            } else {
                symbols.insert(symbol, self.symbol_for(&image));
            }
        }
        symbols
    }
}
