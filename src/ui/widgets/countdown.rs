//! The seconds before a round begins.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Dialog;
use crate::platform::terminal::Surface;
use crate::render::Styles;

/// How long "Go!" stays up.
const GO_TIME: Duration = Duration::from_millis(400);

/// How often a screen that shows only whole seconds looks at the clock.
const CLOCK_CHECK: Duration = Duration::from_millis(250);

/// The next moment to look at the clock. It is the same for everybody.
pub fn next_clock_check(now: Duration) -> Duration {
    now + CLOCK_CHECK - Duration::from_nanos((now.as_nanos() % CLOCK_CHECK.as_nanos()) as u64)
}

/// Rounded up.
pub fn seconds_until(moment: Duration, now: Duration) -> u128 {
    moment.saturating_sub(now).as_millis().div_ceil(1000)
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
