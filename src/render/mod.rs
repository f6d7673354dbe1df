//! Turns a world into terminal cells. `docs/art.md` describes the art that it draws with.
//!
//! [`Stage`] is the picture of a game in play. Under it, a [`Picture`] draws any
//! [`Scene`](crate::sim::Scene) through a [`Viewport`] onto a canvas of dots, which
//! shows them as block characters of some grain, or as plain ones.

mod afterimages;
mod art;
mod backdrop;
mod camera;
mod canvas;
mod color;
mod figures;
mod grain;
mod hud;
mod icon;
mod kept_row;
mod memo;
mod others;
mod overlay;
mod particles;
mod picture;
mod sample;
mod sprite;
mod sprite_file;
mod sprite_heading;
mod sprite_png;
mod sprite_sizes;
mod stage;
mod status_line;
mod styles;
mod survey;
#[cfg(test)]
mod tests;
mod theme;
mod tiles;
mod viewport;

pub use art::{Art, SPRITE_FOLDER, THEME_FOLDER};
pub use hud::{Hud, SMALLEST_WINDOW, draw_if_too_small, gem_spans, split_span, stopwatch, wrapped_height};
pub use icon::{Icon, MapColors};
pub use kept_row::KeptRow;
pub use others::{Guise, Other, Tint};
pub use overlay::Phase;
pub use picture::{Detail, Picture};
pub use sample::Samples;
pub use stage::{Presentation, Stage};
pub use styles::Styles;
pub use viewport::{Scale, TILE_SIZES, Viewport};
