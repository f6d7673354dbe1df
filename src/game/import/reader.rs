//! What one import may read and unpack, however many files and layers it is spread over.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use super::art::Pictures;
use crate::game::level::LARGEST;
use crate::sim::GridSize;
use crate::support::{LARGEST_FILE, read_text};

/// Maps spell a tile with up to twenty characters, in each of several layers.
const LARGEST_SOURCE: u64 = 8 * LARGEST_FILE;
const MOST_BYTES: u64 = 4 * LARGEST_SOURCE;
/// Sixteen layers of the largest level.
const MOST_CELLS: u64 = 16 * LARGEST.width as u64 * LARGEST.height as u64;
const MOST_LAYERS: usize = 20_000;
pub const MOST_CORNERS: usize = 1_000_000;
/// Of XML elements or JSON objects in a file. Each takes far more memory than the few bytes that spell it.
pub const MOST_ELEMENTS: usize = 1_000_000;

#[derive(Default)]
pub struct Reader {
    bytes: u64,
    cells: u64,
    layers: usize,
    corners: usize,
    /// Set if the import keeps art.
    pub pictures: Option<Pictures>,
}

impl Reader {
    pub fn new(pictures: Option<Pictures>) -> Self {
        Self { pictures, ..Self::default() }
    }

    pub fn read(&mut self, path: &Path) -> Result<String> {
        ensure!(self.bytes < MOST_BYTES, "the files read so far pass the limit of {} MiB in all", MOST_BYTES >> 20);
        let text = read_text(path, LARGEST_SOURCE)?;
        self.bytes += text.len() as u64;
        Ok(text.trim_start_matches('\u{feff}').into())
    }

    /// A file that the one at `from` names. It could name a pipe, which would never end.
    pub fn read_beside(&mut self, from: &Path, name: &str) -> Result<String> {
        let path = from.with_file_name("").join(name.replace('\\', "/"));
        ensure!(path.is_file(), "there is no such file");
        self.read(&path)
    }

    /// Call it before unpacking a block of tiles. Gives how many they are.
    pub fn admit_cells(&mut self, width: u32, height: u32) -> Result<usize> {
        let cells = u64::from(width) * u64::from(height);
        self.cells = self.cells.saturating_add(cells);
        ensure!(self.cells <= MOST_CELLS, "its layers pass the limit of {MOST_CELLS} tiles in all");
        Ok(cells as usize)
    }

    pub fn admit_layer(&mut self) -> Result<()> {
        self.layers += 1;
        ensure!(self.layers <= MOST_LAYERS, "it passes the limit of {MOST_LAYERS} layers in all");
        Ok(())
    }

    /// Counted for each object, since a template's shape is copied into all that use it.
    pub fn admit_corners(&mut self, corners: usize) -> Result<()> {
        self.corners += corners;
        ensure!(self.corners <= MOST_CORNERS, "its shapes pass the limit of {MOST_CORNERS} corners in all");
        Ok(())
    }
}

pub fn level_size(width: u64, height: u64) -> Result<GridSize> {
    let GridSize { width: widest, height: tallest } = LARGEST;
    ensure!(
        width <= widest as u64 && height <= tallest as u64,
        "it is {width} by {height} tiles, and the limit is {widest} by {tallest}"
    );
    Ok(GridSize { width: width as i32, height: height as i32 })
}

/// `what` is the thing that the text should be, such as "a Tiled map".
pub fn parse_json<T: DeserializeOwned>(text: &str, what: &str) -> Result<T> {
    let objects = text.bytes().filter(|&byte| byte == b'{').count();
    ensure!(objects <= MOST_ELEMENTS, "it has {objects} JSON objects, and the limit is {MOST_ELEMENTS}");
    serde_json::from_str(text).with_context(|| format!("it cannot be read as {what}"))
}
