//! The tiles around a view, read once. Each is then looked at several times, by itself and by its neighbours.

use crate::sim::{Scene, Tile, TilePos, TileSpan};

pub struct Survey<'a> {
    pub scene: &'a dyn Scene,
    /// All of the level.
    pub level: TileSpan,
    span: TileSpan,
    width: u32,
    /// Row by row.
    tiles: Vec<Tile>,
}

impl<'a> Survey<'a> {
    pub fn new(scene: &'a dyn Scene, span: TileSpan) -> Self {
        let width = (span.right - span.left + 1).max(1) as u32;
        Self { scene, level: scene.size().span(), span, width, tiles: scene.tiles(span) }
    }

    /// Any tile, though one outside the span is slower to find.
    #[inline]
    pub fn tile(&self, pos: TilePos) -> Tile {
        if !self.span.contains(pos) {
            return self.scene.tile(pos);
        }
        self.tiles[((pos.y - self.span.top) as u32 * self.width + (pos.x - self.span.left) as u32) as usize]
    }

    /// The tiles of the span that are `wanted`, row by row.
    pub fn find(&self, wanted: impl Fn(Tile) -> bool) -> impl Iterator<Item = (TilePos, Tile)> {
        let corner = TilePos::new(self.span.left, self.span.top);
        let found = (0..).zip(&self.tiles).filter(move |&(_, &tile)| wanted(tile));
        found.map(move |(index, &tile): (u32, _)| {
            (corner.offset((index % self.width) as i32, (index / self.width) as i32), tile)
        })
    }
}
