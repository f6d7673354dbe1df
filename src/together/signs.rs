//! What is laid over a round: the countdown, and the live places.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use crate::online::{Going, Heat, Member, Racer};
use crate::sim::TICKS_PER_SECOND;
use crate::term::Surface;
use crate::ui::widgets::Dialog;
use crate::view::Styles;

/// How long "Go!" stays up.
const GO_TIME: Duration = Duration::from_millis(400);

/// How often a screen that shows only whole seconds looks at the clock.
const GLANCE: Duration = Duration::from_millis(250);

/// The next moment to look at the clock. It is the same for everybody.
pub fn next_glance(now: Duration) -> Duration {
    now + GLANCE - Duration::from_nanos((now.as_nanos() % GLANCE.as_nanos()) as u64)
}

/// Rounded up.
pub fn seconds_until(moment: Duration, now: Duration) -> u128 {
    moment.saturating_sub(now).as_millis().div_ceil(1000)
}

pub fn ordinal(place: usize) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th"))
}

pub fn draw_countdown(starts_at: Duration, now: Duration, styles: &Styles, surface: &mut dyn Surface) {
    let words = match () {
        _ if now < starts_at => format!("Starting in {}", seconds_until(starts_at, now)),
        _ if now < starts_at + GO_TIME => "Go!".into(),
        _ => return,
    };
    let area = Rect { y: surface.area().y + 2, height: 5, ..surface.area() };
    Dialog::new("", styles).text(Line::styled(words, styles.title).centered()).draw(area, surface.buffer());
}

/// Along the bottom row, where a scrolling picture does not have to send it again.
pub fn draw_strip(line: Line, styles: &Styles, surface: &mut dyn Surface) {
    let row = Rect { y: surface.area().bottom() - 1, height: 1, ..surface.area() };
    let buffer = surface.text(row);
    Clear.render(row, buffer);
    line.style(styles.panel).render(row, buffer);
}

/// The place of `own` and their time left, and then everybody in order.
pub fn draw_places(heat: &Heat, own: &Member, styles: &Styles, surface: &mut dyn Surface) {
    let mut line = Line::default();
    if let Some(racer) = heat.racer(own) {
        line.push_span(Span::styled(format!(" {} ", ordinal(racer.place)), styles.selected));
        if let Some(last) = heat.last_tick().filter(|_| racer.is_running()) {
            let left = last.saturating_sub(racer.ticks).div_ceil(TICKS_PER_SECOND);
            line.push_span(Span::styled(format!(" {left} s left"), styles.error));
        }
    }
    let room = usize::from(surface.area().width).saturating_sub(line.width()) / heat.racers.len().max(1);
    for Racer { member, tint, place, going, .. } in &heat.racers {
        let (mark, style) = match going {
            Going::Finished => (format!(" {place}{}", styles.symbol("★", "*")), styles.title),
            Going::Running(_) => (format!(" {place} "), styles.dim),
            Going::Out => (" - ".into(), styles.dim),
        };
        let name = String::from_iter(member.name.chars().take(room.saturating_sub(3).max(2)));
        line.extend([Span::styled(mark, style), Span::styled(name, tint.style(styles))]);
    }
    draw_strip(line, styles, surface);
}
