//! The tiles around a view, read once. Each is then looked at several times, by itself and by its neighbours.

use crate::platform::terminal::{BufferPool, Pooled};
use crate::sim::{KindSettings, Looks, Plane, SPRITE, Scene, Tile, TilePos, TileSpan, sprite_of_kind};

pub struct NearbyTiles<'a> {
    pub scene: &'a dyn Scene,
    pub looks: Option<&'a dyn Looks>,
    /// `None` unless it gives some kind a sprite.
    kinds: Option<&'a KindSettings>,
    /// All of the level.
    pub level: TileSpan,
    pub span: TileSpan,
    width: u32,
    /// Row by row.
    tiles: Pooled<Vec<Tile>>,
}

impl<'a> NearbyTiles<'a> {
    /// `span` is told whether any tile may have a sprite of its own.
    pub fn new(scene: &'a dyn Scene, span: impl FnOnce(bool) -> TileSpan) -> Self {
        let has_sprites = |kinds: &&KindSettings| kinds.values().any(|settings| settings.contains_key(SPRITE.name));
        let (looks, kinds) = (scene.looks(), scene.kind_settings().filter(has_sprites));
        let span = span(looks.is_some() || kinds.is_some());
        let width = (span.right - span.left + 1).max(1) as u32;
        static TILES: BufferPool<Vec<Tile>> = BufferPool::empty();
        let mut tiles = TILES.lend();
        scene.tiles(span, &mut tiles);
        Self { scene, looks, kinds, level: scene.size().span(), span, width, tiles }
    }

    /// Whether anything may be drawn otherwise than its tile says.
    #[inline]
    pub fn has_looks(&self) -> bool {
        self.looks.is_some() || self.kinds.is_some()
    }

    /// The sprite that the level asks for where it put `tile`.
    pub fn own_sprite(&self, pos: TilePos, tile: Tile) -> Option<&'static str> {
        let piece = self.looks.and_then(|looks| looks.piece(Plane::Tiles, pos));
        piece.and_then(|piece| piece.sprite).or_else(|| sprite_of_kind(self.kinds?, tile.kind_name()))
    }

    pub fn sprite_of_kind(&self, kind: &str) -> Option<&'static str> {
        sprite_of_kind(self.kinds?, kind)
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
