//! A row of text as it was last laid out. Laying it out is slow, and few frames change it.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::styles::Styles;
use crate::platform::terminal::{PackedCell, Surface};

#[derive(Clone, Debug, Default)]
pub struct CachedRow {
    fingerprint: Option<u64>,
    /// `None` if it has a symbol that only a cell can hold.
    packed_cells: Option<Vec<PackedCell>>,
}

impl CachedRow {
    /// `lay_out` must fill `row`, and depend on nothing but that, the `styles` and the `facts`.
    pub fn draw(
        &mut self,
        facts: impl Hash,
        styles: &Styles,
        row: Area,
        surface: &mut dyn Surface,
        mut lay_out: impl FnMut(&mut Buffer),
    ) {
        let fingerprint = Some(FixedState::default().hash_one((facts, styles.depth, styles.ascii, row)));
        if self.fingerprint != fingerprint {
            let mut cells = Buffer::empty(row);
            lay_out(&mut cells);
            *self = Self { fingerprint, packed_cells: cells.content.iter().map(PackedCell::of_text).collect() };
        }
        match &self.packed_cells {
            Some(packed_cells) => surface.put(row.as_position(), packed_cells),
            None => lay_out(surface.text(row)),
        }
    }
}
