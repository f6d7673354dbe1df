//! The tiles around a view, read once. Each is then looked at several times, by itself and by its neighbours.

use crate::platform::terminal::{BufferPool, Pooled};
use crate::sim::{Scene, Tile, TilePos, TileSpan};

pub struct NearbyTiles<'a> {
    pub scene: &'a dyn Scene,
    /// All of the level.
    pub level: TileSpan,
    pub span: TileSpan,
    width: u32,
    /// Row by row.
    tiles: Pooled<Vec<Tile>>,
}

impl<'a> NearbyTiles<'a> {
    pub fn new(scene: &'a dyn Scene, span: TileSpan) -> Self {
        let width = (span.right - span.left + 1).max(1) as u32;
        static TILES: BufferPool<Vec<Tile>> = BufferPool::empty();
        let mut tiles = TILES.lend();
        scene.tiles(span, &mut tiles);
        Self { scene, level: scene.size().span(), span, width, tiles }
    }

    /// Any tile, though one outside the span is slower to find.
    #[inline]
    pub fn tile(&self, pos: TilePos) -> Tile {
        if !self.span.contains(pos) {
            return self.scene.tile(pos);
        }
        self.tiles[((pos.y - self.span.top) as u32 * self.width + (pos.x - self.span.left) as u32) as usize]
    }

    /// The tiles that are `wanted` in a `part` of the span, row by row.
    pub fn find(&self, part: TileSpan, wanted: impl Fn(Tile) -> bool + Copy) -> impl Iterator<Item = (TilePos, Tile)> {
        let rows = (self.span.top..).zip(self.tiles.chunks(self.width as usize));
        rows.filter(move |(y, _)| (part.top..=part.bottom).contains(y)).flat_map(move |(y, row)| {
            let tiles = (self.span.left..).zip(row).map(move |(x, &tile)| (TilePos::new(x, y), tile));
            tiles.filter(move |&(pos, tile)| wanted(tile) && part.contains(pos))
        })
    }
}
