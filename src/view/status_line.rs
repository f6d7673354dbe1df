//! The HUD's row as it was last laid out. Laying it out is slow, and in most frames only its stopwatch can change.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::hud::{Hud, stopwatch};
use super::styles::Styles;
use crate::sim::World;
use crate::term::{Imprint, Surface};

#[derive(Clone, Debug, Default)]
pub struct StatusLine {
    fingerprint: Option<u64>,
    /// `None` if it has a symbol that only a cell can hold.
    imprints: Option<Vec<Imprint>>,
    /// Where the stopwatch is, and the ticks on it.
    stopwatch: (Area, u32),
}

impl StatusLine {
    pub fn draw(&mut self, hud: &Hud, world: &World, styles: &Styles, row: Area, surface: &mut dyn Surface) {
        let (fingerprint, ticks) = (Some(hud.fingerprint(world, styles, row)), hud.ticks(world));
        if self.fingerprint != fingerprint {
            let mut cells = Buffer::empty(row);
            let stopwatch = (hud.draw(world, styles, row, &mut cells), ticks);
            *self = Self { fingerprint, imprints: cells.content.iter().map(Imprint::of_text).collect(), stopwatch };
        }
        let Some(imprints) = &mut self.imprints else {
            hud.draw(world, styles, row, surface.text(row));
            return;
        };
        let (place, ticks_shown) = &mut self.stopwatch;
        if std::mem::replace(ticks_shown, ticks) != ticks {
            for (cell, letter) in place.positions().zip(stopwatch(ticks).bytes()) {
                imprints[usize::from(cell.x - row.x)] = Imprint::letter(letter, styles.panel.patch(styles.dim));
            }
        }
        surface.put(row.as_position(), imprints);
    }
}
