//! Levels and packs being edited: changes, undo, saving and recovery. Nothing here draws.
//!
//! A [`Draft`] is a level with its history. An [`OpenFile`] ties a draft to its file, and sees that
//! nothing is lost. A [`Review`] checks and solves it in the background.

mod arrange;
mod clip;
mod draft;
mod draft_scene;
mod history;
mod layers;
mod mirror;
mod pack;
mod paint;
mod rearrange;
mod recovery;
mod review;
mod stretch;
mod template;
#[cfg(test)]
mod tests;
mod text;
mod wires;
mod work;

pub use arrange::{extent, moved};
pub use clip::Clip;
pub use draft::Draft;
pub use draft_scene::DraftScene;
pub use history::Header;
pub use mirror::Axis;
pub use pack::{Outline, PackDraft};
pub use paint::{Full, Spot};
pub use review::Review;
pub use template::Template;
pub use work::{Document, OpenFile, SaveError, Snapshot};

use crate::sim::{GridSize, Kind, Thing, TilePos, TileSpan};

pub fn air() -> Thing {
    Thing::plain(Kind::named("air").expect("air is in the catalog"))
}

/// The span with these two tiles at opposite corners.
pub fn between(a: TilePos, b: TilePos) -> TileSpan {
    TileSpan { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
}

pub fn cell(pos: TilePos) -> TileSpan {
    between(pos, pos)
}

pub fn shifted(span: TileSpan, by: TilePos) -> TileSpan {
    TileSpan { left: span.left + by.x, top: span.top + by.y, right: span.right + by.x, bottom: span.bottom + by.y }
}

/// As much of `span` as is inside a level.
pub fn clipped(span: TileSpan, size: GridSize) -> TileSpan {
    let (right, bottom) = (span.right.min(size.width - 1), span.bottom.min(size.height - 1));
    TileSpan { left: span.left.max(0), top: span.top.max(0), right, bottom }
}

/// Without the noise that adding fractions leaves in the last digits.
pub fn rounded(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}
