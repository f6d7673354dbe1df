//! All that is behind the tiles and moves with them: back walls, the back layers, water, and trees and the like.

use super::behind::WALL;
use super::canvas::Brush;
use super::layers::Pass;
use super::nearby_tiles::NearbyTiles;
use super::picture::{Detail, Picture};
use super::tiles::{Ends, PlacedTile, ends_at, variant};
use crate::platform::terminal::BufferPool;
use crate::sim::{Plane, Tile, TilePos};
use crate::support::ColorDepth;

impl Picture<'_> {
    pub(super) fn scenery(&mut self, nearby_tiles: &NearbyTiles, detail: Detail) {
        static FOUND: BufferPool<Vec<(TilePos, Tile)>> = BufferPool::empty();
        let mut found = FOUND.lend_empty();
        found.extend(nearby_tiles.find(nearby_tiles.span, |tile| matches!(tile, Tile::Scenery(_))));
        // With no colour, only a lighter touch can tell scenery from solid ground.
        let brush = Brush { faint: self.depth == ColorDepth::None, ..Brush::default() };
        let tick = if detail.animated_tiles { self.tick } else { 0 };
        let mut pass = Pass::behind(self, nearby_tiles, detail);

        if found.iter().any(|&(_, tile)| tile == WALL) && (self.is_text() || !brush.faint) {
            self.walls(nearby_tiles, tick, brush);
        }
        self.back_layers(&mut pass, false);
        if nearby_tiles.scene.has_pools() {
            self.water(nearby_tiles, tick);
            self.back_layers(&mut pass, true);
        }
        for &(pos, tile) in found.iter().filter(|&&(_, tile)| tile != WALL && !detail.sparse) {
            if let Some(piece) = nearby_tiles.looks.and_then(|looks| looks.piece(Plane::Tiles, pos)) {
                self.picture(&mut pass, piece, pos.corner());
                continue;
            }
            let own = self.if_drawn(nearby_tiles.own_sprite(pos, tile));
            if let Some(animation) = own.or(tile.sprite()).and_then(|name| self.animation(name, "idle")) {
                self.stand(animation.frame(tick, variant(pos)), self.feet(pos), brush);
            }
        }
        self.scenery_objects(&mut pass);
    }

    fn walls(&mut self, nearby_tiles: &NearbyTiles, tick: u32, brush: Brush) {
        let Some(usual) = WALL.sprite().and_then(|name| self.animation(name, "fill")) else { return };
        for pos in self.viewport.visible().tiles().iter() {
            let Some(wall) = nearby_tiles.wall_behind(pos) else { continue };
            let Some(own) = self.if_drawn(nearby_tiles.own_sprite(wall, WALL)) else {
                self.stand(usual.frame(0, variant(pos)), self.feet(pos), brush);
                continue;
            };
            let runs_on = |next| {
                let is_alike = |wall| nearby_tiles.own_sprite(wall, WALL) == Some(own);
                let is_hidden = nearby_tiles.tile(next).is_solid() || !nearby_tiles.level.contains(next);
                is_hidden || nearby_tiles.wall_behind(next).is_some_and(is_alike)
            };
            let placed = PlacedTile::new(pos, WALL, Some(own), Ends::of(pos, |next| !runs_on(next)));
            self.lay(&placed, tick, brush, &mut Self::stand);
        }
    }

    /// Water runs on behind a coin or a fern, and where a fish set out from.
    fn water(&mut self, nearby_tiles: &NearbyTiles, tick: u32) {
        let has_looks = nearby_tiles.has_looks();
        // Without looks, water that nothing stands in is drawn with the other tiles.
        let is_drawn =
            |&pos: &TilePos| (has_looks || nearby_tiles.tile(pos) != Tile::Water) && nearby_tiles.is_submerged(pos);
        for pos in self.viewport.visible().tiles().iter().filter(is_drawn) {
            let own = has_looks.then(|| nearby_tiles.own_sprite(nearby_tiles.nearest_water(pos), Tile::Water));
            let ends = Ends::of(pos, |next| ends_at(nearby_tiles, next, Tile::Water));
            let placed = PlacedTile::new(pos, Tile::Water, self.if_drawn(own.flatten()), ends);
            self.lay(&placed, tick, Brush::default(), &mut Self::stand);
        }
    }
}
