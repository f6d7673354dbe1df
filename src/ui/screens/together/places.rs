//! The live places under a race.

use std::mem::discriminant;
use std::time::Duration;

use crate::online::{Member, RaceProgress, RaceState, Racer};
use crate::render::CachedRow;
use crate::sim::TICKS_PER_SECOND;
use crate::ui::prelude::*;
use crate::ui::widgets::{draw_strip, strip_of};

pub fn ordinal(place: usize) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th"))
}

/// The strip under a race: one racer's place and time left, and then everybody in order.
#[derive(Default)]
pub struct Places(CachedRow);

impl Places {
    pub fn draw(&mut self, race: &RaceState, own: &Member, context: &Context, surface: &mut dyn Surface) {
        let styles = &context.styles();
        let own = race.racer(own).map(|racer| (racer.place, seconds_left(race, racer, context.now)));
        let order = race.racers.iter().map(|it| (&it.member.name, it.tint, it.place, discriminant(&it.progress)));
        let row = strip_of(surface.area());
        self.0.draw((own, Vec::from_iter(order)), styles, row, surface, |cells| {
            draw_strip(places(own, &race.racers, row.width, styles), styles, cells);
        });
    }
}

fn seconds_left(race: &RaceState, racer: &Racer, now: Duration) -> Option<u32> {
    let last = race.last_tick().filter(|_| racer.is_running())?;
    Some(last.saturating_sub(race.clock(now)).div_ceil(TICKS_PER_SECOND))
}

fn places(own: Option<(usize, Option<u32>)>, racers: &[Racer], width: u16, styles: &Styles) -> Line<'static> {
    let mut line = Line::default();
    if let Some((place, seconds_left)) = own {
        line.push_span(Span::styled(format!(" {} ", ordinal(place)), styles.selected));
        line.extend(seconds_left.map(|left| Span::styled(format!(" {left} s left"), styles.error)));
    }
    let room = usize::from(width).saturating_sub(line.width()) / racers.len().max(1);
    for Racer { member, tint, place, progress, .. } in racers {
        let (mark, style) = match progress {
            RaceProgress::Finished => (format!(" {place}{}", styles.symbol("★", "*")), styles.title),
            RaceProgress::Running(_) => (format!(" {place} "), styles.dim),
            RaceProgress::Out => (" - ".into(), styles.dim),
        };
        let name = String::from_iter(member.name.chars().take(room.saturating_sub(3).max(2)));
        line.extend([Span::styled(mark, style), Span::styled(name, tint.style(styles))]);
    }
    line
}
