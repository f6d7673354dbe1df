//! The HUD's row as it was last laid out. It changes in few frames, and laying it out is slow.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::hud::Hud;
use super::styles::Styles;
use crate::sim::World;
use crate::term::{Imprint, Surface};

#[derive(Clone, Debug, Default)]
pub struct StatusLine {
    fingerprint: Option<u64>,
    /// `None` if it has a symbol that only a cell can hold.
    imprints: Option<Vec<Imprint>>,
}

impl StatusLine {
    pub fn draw(&mut self, hud: &Hud, world: &World, styles: &Styles, row: Area, surface: &mut dyn Surface) {
        let fingerprint = Some(hud.fingerprint(world, styles, row));
        if self.fingerprint != fingerprint {
            let mut cells = Buffer::empty(row);
            hud.draw(world, styles, row, &mut cells);
            *self = Self { fingerprint, imprints: cells.content.iter().map(Imprint::of_text).collect() };
        }
        match &self.imprints {
            Some(imprints) => surface.put(row.as_position(), imprints),
            None => hud.draw(world, styles, row, surface.text(row)),
        }
    }
}
