//! The HUD's row. Its stopwatch is written over the rest, which changes far less often.

use ratatui::layout::Rect as Area;
use smallvec::SmallVec;

use super::hud::{Hud, stopwatch};
use super::kept_row::KeptRow;
use super::styles::Styles;
use crate::sim::World;
use crate::term::{Imprint, Surface};

#[derive(Clone, Debug, Default)]
pub struct StatusLine {
    row: KeptRow,
    stopwatch_cells: Area,
}

impl StatusLine {
    pub fn draw(&mut self, hud: &Hud, world: &World, styles: &Styles, row: Area, surface: &mut dyn Surface) {
        let place = &mut self.stopwatch_cells;
        self.row.draw(hud.facts(world), styles, row, surface, |cells| *place = hud.draw(world, styles, row, cells));
        if !place.is_empty() {
            let (time, style) = (stopwatch(hud.ticks(world)), styles.panel.patch(styles.dim));
            let letters = time.bytes().take(place.width.into()).map(|letter| Imprint::letter(letter, style));
            surface.put(place.as_position(), &SmallVec::<[Imprint; 8]>::from_iter(letters));
        }
    }
}
