//! A row of text as it was last laid out. Laying it out is slow, and few frames change it.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::styles::Styles;
use crate::platform::terminal::{Imprint, Surface};

#[derive(Clone, Debug, Default)]
pub struct KeptRow {
    fingerprint: Option<u64>,
    /// `None` if it has a symbol that only a cell can hold.
    imprints: Option<Vec<Imprint>>,
}

impl KeptRow {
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
            *self = Self { fingerprint, imprints: cells.content.iter().map(Imprint::of_text).collect() };
        }
        match &self.imprints {
            Some(imprints) => surface.put(row.as_position(), imprints),
            None => lay_out(surface.text(row)),
        }
    }
}
