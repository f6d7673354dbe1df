//! The pieces that screens are made of.

mod cursor;
mod dialog;
mod menu;
mod nav;
mod text_field;

pub use cursor::Cursor;
pub use dialog::{Dialog, draw_bar, hints};
pub use menu::{Item, Menu};
pub use nav::{Nav, pressed};
pub use text_field::{TextField, neighbours};

pub use crate::render::stopwatch;
