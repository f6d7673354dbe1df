//! Which sprite and pose each tile takes, given its neighbours.

use super::canvas::Brush;
use super::nearby_tiles::NearbyTiles;
use super::picture::{Detail, Picture};
use super::sprite::Animation;
use super::viewport::Dot;
use crate::platform::terminal::BufferPool;
use crate::sim::{Rect, Scene, Scenery, Tile, TilePos, Vec2};
use crate::support::ColorDepth;

const WALL: Tile = Tile::Scenery(Scenery::Backwall);

/// How many tiles a tree or a house may reach beside and above its own.
const SCENERY_REACH: Vec2 = Vec2::new(2.0, 4.0);

/// On which sides a tile ends, rather than running on into more of the same.
#[derive(Clone, Copy, Debug)]
struct Ends {
    left: bool,
    right: bool,
    top: bool,
    bottom: bool,
}

impl Ends {
    const ALL: Self = Self { left: true, right: true, top: true, bottom: true };

    fn of(nearby_tiles: &NearbyTiles, pos: TilePos, tile: Tile) -> Self {
        Self {
            left: ends_at(nearby_tiles, pos.offset(-1, 0), tile),
            right: ends_at(nearby_tiles, pos.offset(1, 0), tile),
            top: ends_at(nearby_tiles, pos.offset(0, -1), tile),
            bottom: ends_at(nearby_tiles, pos.offset(0, 1), tile),
        }
    }
}

/// Whether `tile` ends where it meets the one at `next`.
#[inline(always)]
fn ends_at(nearby_tiles: &NearbyTiles, next: TilePos, tile: Tile) -> bool {
    match (tile, nearby_tiles.tile(next)) {
        // Pools and ice are set into the ground, with no grass or rounded edge between.
        (Tile::Ground, Tile::Ground | Tile::Lava | Tile::Ice | Tile::Slope(_)) => false,
        (Tile::Ground | Tile::Lava, _) if !nearby_tiles.level.contains(next) => false,
        (Tile::Water, neighbour) => !neighbour.is_solid() && !nearby_tiles.scene.is_wet(next),
        (_, Tile::Air) => true,
        (Tile::Stone, Tile::Stone) => false,
        (_, neighbour) => !tile.joins(neighbour),
    }
}

/// The pose of a tile, and whether it is mirrored.
fn pose(nearby_tiles: &NearbyTiles, pos: TilePos, tile: Tile, ends: Ends) -> (&'static str, bool) {
    if let Some(pose) = tile.pose() {
        return (pose, false);
    }
    match (tile, ends.top, ends.left, ends.right) {
        (Tile::Spikes | Tile::DeadlySpikes, ..)
            if nearby_tiles.tile(pos.offset(0, -1)).is_solid() && !nearby_tiles.tile(pos.offset(0, 1)).is_floor() =>
        {
            ("hanging", false)
        }
        // Pipes are lit from the left, so their two sides differ.
        (Tile::Pipe, true, false, true) => ("top-right", false),
        (Tile::Pipe, false, false, true) => ("right", false),
        (Tile::Pipe, false, true, false) => ("left", false),
        (Tile::Pipe, false, true, true) => ("narrow", false),
        (_, false, ..) => ("fill", false),
        (_, true, true, true) => ("cap", false),
        (_, true, false, false) => ("top", false),
        (_, true, _, right) => ("corner", right),
    }
}

/// A number that looks random and is always the same for one place.
fn variant(pos: TilePos) -> u32 {
    let mixed = (pos.x as u32).wrapping_mul(0x9e37_79b1) ^ (pos.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 16
}

impl Picture<'_> {
    /// Draws a tile as it looks with no neighbours.
    pub fn tile(&mut self, pos: TilePos, tile: Tile) {
        if let Some(animation) = tile.sprite().and_then(|name| self.animation(name, tile.pose().unwrap_or("cap"))) {
            self.stand(animation.frame(0, 0), self.feet(pos), Brush::default());
            self.edges(pos, tile, Ends::ALL);
        }
    }

    /// The tiles that can reach into view.
    pub(super) fn nearby_tiles<'a>(&self, scene: &'a dyn Scene) -> NearbyTiles<'a> {
        let visible = self.viewport.visible();
        NearbyTiles::new(
            scene,
            Rect { h: visible.h + 1.0 + SCENERY_REACH.y, ..visible.grown(SCENERY_REACH.x, 1.0) }.tiles(),
        )
    }

    pub(super) fn scenery(&mut self, nearby_tiles: &NearbyTiles, detail: Detail) {
        static FOUND: BufferPool<Vec<(TilePos, Tile)>> = BufferPool::empty();
        let mut found = FOUND.lend_empty();
        found.extend(nearby_tiles.find(nearby_tiles.span, |tile| matches!(tile, Tile::Scenery(_))));
        // With no colour, only a lighter touch can tell scenery from solid ground.
        let brush = Brush { faint: self.depth == ColorDepth::None, ..Brush::default() };

        let walls_show = found.iter().any(|(_, tile)| matches!(*tile, WALL)) && (self.is_text() || !brush.faint);
        if walls_show && let Some(wall) = WALL.sprite().and_then(|name| self.animation(name, "fill")) {
            for pos in self.viewport.visible().tiles().iter().filter(|&pos| is_walled(nearby_tiles, pos)) {
                self.put(wall, pos, 0, brush);
            }
        }
        let tick = if detail.animated_tiles { self.tick } else { 0 };
        if nearby_tiles.scene.has_pools() {
            self.water_behind_tiles(nearby_tiles, tick);
        }
        for &(pos, tile) in found.iter().filter(|(_, tile)| !matches!(*tile, WALL) && !detail.sparse) {
            if let Some(animation) = tile.sprite().and_then(|name| self.animation(name, "idle")) {
                self.put(animation, pos, tick, brush);
            }
        }
    }

    /// Water runs on behind a coin or a fern, and where a fish set out from.
    fn water_behind_tiles(&mut self, nearby_tiles: &NearbyTiles, tick: u32) {
        let is_hidden = |pos: &TilePos| nearby_tiles.scene.is_wet(*pos) && nearby_tiles.tile(*pos) != Tile::Water;
        for pos in self.viewport.visible().tiles().iter().filter(is_hidden) {
            let (pose, _) = pose(nearby_tiles, pos, Tile::Water, Ends::of(nearby_tiles, pos, Tile::Water));
            if let Some(water) = Tile::Water.sprite().and_then(|name| self.animation(name, pose)) {
                self.put(water, pos, tick, Brush::default());
            }
        }
    }

    pub(super) fn terrain(&mut self, nearby_tiles: &NearbyTiles, detail: Detail) {
        let tick = if detail.animated_tiles { self.tick } else { 0 };
        // Grass and bumped blocks reach up into view from the row below.
        let visible = self.viewport.visible();
        let shown = visible.union(visible.moved(Vec2::new(0.0, 1.0))).tiles();
        let is_drawn = |tile| match tile {
            Tile::Air | Tile::Scenery(_) => false,
            Tile::Hidden(_) => detail.secrets,
            _ => true,
        };
        for (pos, tile) in nearby_tiles.find(shown, is_drawn) {
            let Some(name) = tile.sprite() else { continue };
            let ends = Ends::of(nearby_tiles, pos, tile);
            let (pose, mirrored) = pose(nearby_tiles, pos, tile, ends);
            let bump = detail.bumps.iter().find(|(bumped, _)| *bumped == pos).map(|&(_, rise)| rise);
            let (pose, rise) = match bump {
                Some(_) if tile.is_spring() => ("sprung", 0.0),
                _ => (pose, bump.unwrap_or(0.0)),
            };
            let mirrored = mirrored && self.trim(name, pose).is_some();
            if let Some(animation) = self.animation(name, pose) {
                let raised = || self.viewport.scale.feet(pos.rect().moved(Vec2::new(0.0, -rise)));
                let feet = if rise == 0.0 { self.feet(pos) } else { raised() };
                // The first variant is the plain one: no tuft of grass grows up through a block.
                let variant =
                    if ends.top && nearby_tiles.tile(pos.offset(0, -1)).is_solid() { 0 } else { variant(pos) };
                self.stand(animation.frame(tick, variant), feet, Brush { mirrored, ..Brush::default() });
                self.edges(pos, tile, ends);
            }
        }
    }

    /// Lays a sprite's `side` and `under` poses, if it has them, where the tile ends.
    fn edges(&mut self, pos: TilePos, tile: Tile, ends: Ends) {
        if !(ends.left || ends.right || ends.bottom) {
            return;
        }
        let edges = [("side", ends.left && !ends.top, false), ("side", ends.right && !ends.top, true)];
        for (pose, shown, mirrored) in edges.into_iter().chain([("under", ends.bottom, false)]) {
            if shown && let Some(edge) = tile.sprite().and_then(|name| self.trim(name, pose)) {
                self.put(edge, pos, 0, Brush { mirrored, ..Brush::default() });
            }
        }
    }

    fn put(&mut self, animation: &Animation, pos: TilePos, tick: u32, brush: Brush) {
        self.stand(animation.frame(tick, variant(pos)), self.feet(pos), brush);
    }

    fn feet(&self, pos: TilePos) -> Dot {
        let tile = self.viewport.scale.tile_dots();
        Dot::new(pos.x * tile.x + tile.x / 2, (pos.y + 1) * tile.y)
    }
}

/// Whether a back wall stands behind this tile. A cell holds one thing only, so the wall is taken
/// to run on behind a coin, a lamp, a ledge or an enemy's starting place that interrupts it.
fn is_walled(nearby_tiles: &NearbyTiles, pos: TilePos) -> bool {
    let is_wall = |tile| matches!(tile, WALL);
    let wall = |x, y| is_wall(nearby_tiles.tile(pos.offset(x, y)));
    let tile = nearby_tiles.tile(pos);
    if is_wall(tile) || tile.is_solid() && !tile.is_spring() {
        return is_wall(tile);
    }
    if !matches!(tile, Tile::Air) && (wall(0, -1) || wall(-1, 0) && wall(1, 0)) {
        return true;
    }
    // A larger gap is filled if it is closed in on every side, and by wall on at least two.
    let closing = |(x, y, reach): (i32, i32, i32)| {
        let mut beyond = (1..reach + 1).map(|step| nearby_tiles.tile(pos.offset(x * step, y * step)));
        beyond.find(|&tile| is_wall(tile) || tile.is_solid()).map(|tile| u8::from(is_wall(tile)))
    };
    [(0, -1, 3), (0, 1, 3), (-1, 0, 8), (1, 0, 8)].into_iter().map(closing).sum::<Option<u8>>() >= Some(2)
}
