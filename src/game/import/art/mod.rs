//! Keeps a map's own pictures, for `import --art`.
//!
//! The readers turn what a map draws into [`Stamp`]s. `sorting` decides what each is for, `pieces` cuts them along the
//! level's grid, `dressing` puts the pieces into the level, and `sheets` writes them as sprites.

mod bitmap;
mod dressing;
mod pictures;
mod pieces;
mod sheets;
mod sorting;
mod stamp;

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
#[cfg(test)]
pub use bitmap::Bitmap;
pub use bitmap::{CLEAR, Rgba, WHITE, faded, read_color, tinted};
pub use pictures::Pictures;
pub use stamp::{Cutout, Flips, Owner, Stamp, TileArt};

use self::dressing::Dresser;
use self::pieces::{Budget, Cutter};
use self::sheets::Sheets;
use super::map::Map;
use super::plan::plan;
use super::shapes::{clip, rounded};
use super::{Choices, Imported};
use crate::game::level::{Layers, LevelFile, MOST_LAYERS};
use crate::sim::{Backdrop, Category, GridSize, Kind, Rect, Rgb, Swatch, TilePos, Vec2};
use crate::support::{LARGEST_FILE, Source};

/// Tiles with more pixels each way are reduced.
const FINEST_TILE: f64 = 32.0;
const REDUCED_TILE: u32 = 16;
/// In tiles. An enemy or an item that is drawn larger keeps the game's look.
const LARGEST_THING: f64 = 4.0;

/// The art of all the levels of one import.
#[derive(Default)]
pub struct Art {
    sheets: Sheets,
    budget: Budget,
}

impl Art {
    /// Makes `imported` look as the `map` that it came from does.
    pub fn dress(&mut self, imported: &mut Imported, map: &Map, choices: &Choices) -> Result<()> {
        let (plans, shift, file) = (plan(map, choices)?, imported.shift, &mut imported.level);
        let (sorted, size) = (sorting::sort(&plans), file.grid.size());
        let side = if map.tile_pixels > FINEST_TILE { REDUCED_TILE } else { (map.tile_pixels as u32).max(2) };

        let (behind, in_front) = layer_counts(sorted.back.len(), sorted.front.len(), size);
        let mut cutter = Cutter::new(size, side, &mut self.budget);
        for (layers, first, count) in [(&sorted.back, 0, behind), (&sorted.front, behind, in_front)] {
            for (index, stamps) in layers.iter().enumerate() {
                // If there are too many, the farthest become one.
                let layer = first + (index + usize::from(count)).saturating_sub(layers.len()) as u8;
                stamps.iter().try_for_each(|stamp| cutter.add(stamp, shift.corner(), layer))?;
            }
        }
        let pieces = cutter.finish(behind, map.background.unwrap_or(CLEAR))?;

        let mut dresser = Dresser::new(file, &mut self.sheets, side);
        for &(pos, kind, stamp) in &sorted.things {
            for (pos, corner, tiles) in parts_of_look(stamp, pos, kind, size.span().rect().moved(shift.corner() * -1.0))
            {
                let drawing = self.budget.paid(stamp.cut(corner, tiles, side))?.hardened();
                // An enemy must be seen.
                if kind.is_tile() || drawing.pixels().any(|pixel| pixel != CLEAR) {
                    dresser.thing(pos.offset(shift.x, shift.y), kind, &Rc::new(drawing))?;
                }
            }
        }
        dresser.scenery(&pieces, behind, behind + in_front)?;
        imported.notes.extend(dresser.notes.lines());
        file.backdrops.level = map.background.map(plain_sky);
        ensure_readable(file)
    }

    /// Each with its name in a pack.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        self.sheets.files()
    }
}

/// The things that `stamp` shows, of which one stands at `pos`: the cell of each, and the corner and the tiles of its look.
fn parts_of_look(stamp: &Stamp, pos: TilePos, kind: &Kind, level: Rect) -> Vec<(TilePos, Vec2, (u32, u32))> {
    let area = stamp.bounds();
    // An object that is a block fills its box with blocks.
    if matches!(stamp.owner, Owner::Object(_)) && kind.is_tile() && kind.category != Category::Items {
        return clip(rounded(area), level.tiles()).iter().map(|pos| (pos, pos.corner(), (1, 1))).collect();
    }
    let [width, height] = [area.w, area.h].map(|side| (side - 0.05).ceil().max(1.0));
    let whole = (pos, area.feet() - Vec2::new(width / 2.0, height), (width as u32, height as u32));
    Vec::from_iter((width.max(height) <= LARGEST_THING).then_some(whole))
}

/// A level that was within the limits of a file may be past them with its layers and its legend.
fn ensure_readable(file: &LevelFile) -> Result<()> {
    let text = file.to_toml();
    ensure!(text.len() as u64 <= LARGEST_FILE, "with its art it is past the limit of {} MiB", LARGEST_FILE >> 20);
    let read = LevelFile::parse(&Source::new(&file.name, &text));
    read.map(drop).map_err(|error| anyhow!("with its art it is too large: {}", error.one_line()))
}

/// How many of these layers, behind the play and in front, a level of that size can have.
fn layer_counts(back: usize, front: usize, size: GridSize) -> (u8, u8) {
    let most = (0..=2 * MOST_LAYERS).rfind(|&count| Layers::fit(count, size)).unwrap_or(0);
    let front = front.min(most / 2);
    (back.min(MOST_LAYERS).min(most - front) as u8, front as u8)
}

fn plain_sky([red, green, blue, _]: Rgba) -> Arc<Backdrop> {
    let sky = vec![Swatch { rgb: Rgb(red, green, blue), indexed: None, named: None }];
    Arc::new(Backdrop { sky: Some(sky), layers: Some(Vec::new()), keeps_layers: false, fingerprint: 0 })
}
