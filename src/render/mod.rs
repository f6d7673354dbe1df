//! Turns a world into terminal cells. `docs/art.md` describes the art that it draws with.
//!
//! [`GameView`] is the picture of a game in play. Under it, a [`Picture`] draws any
//! [`Scene`](crate::sim::Scene) through a [`Viewport`] onto a canvas of dots, which
//! shows them as block characters of some dot grid, as plain ones, or as real pixels.

mod afterimages;
mod art;
mod backdrop;
mod behind;
mod cached_row;
mod canvas;
mod color;
mod dot_grid;
mod figures;
mod framing;
mod game_view;
mod gauges;
mod hud;
mod icon;
mod impacts;
mod layers;
mod medium;
mod nearby_tiles;
mod others;
mod overlay;
mod particles;
mod picture;
mod pixel_art;
mod sample;
mod scenery;
mod shared_cache;
mod sign;
mod speech;
mod sprite;
mod sprite_file;
mod sprite_fine;
mod sprite_heading;
mod sprite_png;
mod sprite_sizes;
mod sprite_survey;
mod squash;
mod status_line;
mod styles;
#[cfg(test)]
mod tests;
mod theme;
mod tiles;
mod viewport;

pub use art::Art;
pub use cached_row::CachedRow;
pub use framing::Framing;
pub use game_view::{GameView, RenderOptions};
pub use hud::{Hud, SMALLEST_WINDOW, draw_if_too_small, gem_spans, split_span, stopwatch, wrapped_height};
pub use icon::{Icon, MapColors};
pub use medium::Medium;
pub use others::{Other, PlayerRole, Tint};
pub use overlay::Phase;
pub use picture::{Detail, Picture};
pub use sample::Samples;
pub use speech::Words;
pub use sprite_png::png_pixels;
pub use styles::Styles;
pub use viewport::{Scale, TILE_SIZES, Viewport};
