//! The pieces that screens are made of.

mod countdown;
mod cursor;
mod dialog;
mod menu;
mod nav;
mod strip;
mod text_field;

pub use countdown::{draw_countdown, next_clock_check, seconds_until};
pub use cursor::Cursor;
pub use dialog::{Dialog, draw_bar, draw_frame, hints};
pub use menu::{Item, Menu};
pub use nav::{Nav, cycled, pressed};
pub use strip::{draw_strip, strip_of};
pub use text_field::{TextField, neighbours};

pub use crate::render::stopwatch;
