//! The HUD's row. Its stopwatch is written over the rest, which changes far less often.

use ratatui::layout::Rect as Area;

use super::cached_row::CachedRow;
use super::hud::{Hud, stopwatch};
use super::styles::Styles;
use crate::platform::terminal::Surface;
use crate::sim::World;

#[derive(Clone, Debug, Default)]
pub struct StatusLine {
    row: CachedRow,
    stopwatch_cells: Area,
}

impl StatusLine {
    pub fn draw(&mut self, hud: &Hud, world: &World, styles: &Styles, row: Area, surface: &mut dyn Surface) {
        let place = &mut self.stopwatch_cells;
        self.row.draw(hud.facts(world), styles, row, surface, |cells| *place = hud.draw(world, styles, row, cells));
        if !place.is_empty() {
            surface.put_ascii(*place, &stopwatch(hud.ticks(world)), styles.panel.patch(styles.dim));
        }
    }
}
