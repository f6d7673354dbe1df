//! The pieces that screens are made of.

mod dialog;
mod menu;
mod nav;
mod text_field;

pub use dialog::{Dialog, draw_bar, hints};
pub use menu::{Item, Menu};
pub use nav::{Nav, pressed};
pub use text_field::TextField;

use crate::sim::TICKS_PER_SECOND;

/// A time as on a stopwatch: `1:07.35`.
pub fn stopwatch(ticks: u32) -> String {
    let hundredths = (u64::from(ticks) * 100 + u64::from(TICKS_PER_SECOND / 2)) / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopwatch_tells_every_tick_apart() {
        assert_eq!([0, 1, 2, 3599, 4041].map(stopwatch), ["0:00.00", "0:00.02", "0:00.03", "0:59.98", "1:07.35"]);
    }
}
