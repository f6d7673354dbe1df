//! Which sprite and pose each tile takes, given its neighbours.

use super::canvas::Brush;
use super::layers::LARGEST_SPRITE_REACH;
use super::nearby_tiles::NearbyTiles;
use super::picture::{Detail, Picture};
use super::sprite::SpriteFrame;
use super::viewport::Dot;
use crate::sim::{Kind, Rect, Scene, Tile, TilePos, Vec2};

/// How many tiles a tree or a house may reach beside and above its own.
const SCENERY_REACH: Vec2 = Vec2::new(2.0, 4.0);

/// On which sides a tile ends, rather than running on into more of the same.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ends {
    left: bool,
    right: bool,
    top: bool,
    bottom: bool,
}

impl Ends {
    const ALL: Self = Self { left: true, right: true, top: true, bottom: true };
    pub const NONE: Self = Self { left: false, right: false, top: false, bottom: false };

    #[inline(always)]
    pub fn of(pos: TilePos, ends_at: impl Fn(TilePos) -> bool) -> Self {
        Self {
            left: ends_at(pos.offset(-1, 0)),
            right: ends_at(pos.offset(1, 0)),
            top: ends_at(pos.offset(0, -1)),
            bottom: ends_at(pos.offset(0, 1)),
        }
    }
}

/// A tile among its neighbours.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedTile {
    pub pos: TilePos,
    pub tile: Tile,
    /// A sprite to draw in place of the usual one.
    pub own: Option<&'static str>,
    /// These choose its pose.
    pub ends: Ends,
    /// Where it is edged: at its ends, and where it meets ground of another look.
    pub edges: Ends,
    /// A pose that its neighbours or its past call for.
    pub pose: Option<&'static str>,
    /// Which of the pose's variants it takes.
    pub variant: u32,
    /// How far a bump has raised it.
    pub rise: f64,
}

impl PlacedTile {
    pub fn new(pos: TilePos, tile: Tile, own: Option<&'static str>, ends: Ends) -> Self {
        Self { pos, tile, own, ends, edges: ends, pose: tile.pose(), variant: variant(pos), rise: 0.0 }
    }

    /// Its pose, and whether that is mirrored.
    fn pose(&self) -> (&'static str, bool) {
        if let Some(pose) = self.pose {
            return (pose, false);
        }
        match (self.tile, self.ends.top, self.ends.left, self.ends.right) {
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
}

/// Whether `tile` ends where it meets the one at `next`.
#[inline(always)]
pub(super) fn ends_at(nearby_tiles: &NearbyTiles, next: TilePos, tile: Tile) -> bool {
    match (tile, nearby_tiles.tile(next)) {
        // Pools and ice are set into the ground, with no grass or rounded edge between.
        (Tile::Ground, Tile::Ground | Tile::Lava | Tile::Ice | Tile::Slope(_)) => false,
        (Tile::Ground | Tile::Lava, _) if !nearby_tiles.level.contains(next) => false,
        (Tile::Water, neighbour) => !neighbour.is_solid() && !nearby_tiles.is_submerged(next),
        (_, Tile::Air) => true,
        (Tile::Stone, Tile::Stone) => false,
        (_, neighbour) => !tile.joins(neighbour),
    }
}

/// A number that looks random and is always the same for one place.
pub(super) fn variant(pos: TilePos) -> u32 {
    let mixed = (pos.x as u32).wrapping_mul(0x9e37_79b1) ^ (pos.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 16
}

impl Picture<'_> {
    /// Draws a tile as it looks with no neighbours, with its `own` sprite if it has one.
    pub fn tile(&mut self, pos: TilePos, tile: Tile, own: Option<&'static str>) {
        let placed = PlacedTile { variant: 0, ..PlacedTile::new(pos, tile, self.if_drawn(own), Ends::ALL) };
        self.lay(&placed, 0, Brush::default(), &mut Self::stand);
    }

    /// The tiles that can reach into view.
    pub(super) fn nearby_tiles<'a>(&self, scene: &'a dyn Scene) -> NearbyTiles<'a> {
        let visible = self.viewport.visible();
        NearbyTiles::new(scene, |has_looks| {
            let reach = if has_looks { LARGEST_SPRITE_REACH } else { SCENERY_REACH };
            Rect { h: visible.h + 1.0 + reach.y, ..visible.grown(reach.x, 1.0) }.tiles()
        })
    }

    pub(super) fn terrain(&mut self, nearby_tiles: &NearbyTiles, detail: Detail) {
        let (tick, has_looks) = (if detail.animated_tiles { self.tick } else { 0 }, nearby_tiles.has_looks());
        // Grass and bumped blocks reach up into view from the row below.
        let visible = self.viewport.visible();
        let shown = visible.union(visible.moved(Vec2::new(0.0, 1.0))).tiles();
        let is_drawn = |tile| match tile {
            Tile::Air => has_looks,
            Tile::Scenery(_) => false,
            Tile::Hidden(_) => detail.secrets,
            // It was drawn with the scenery, so that a wreck can lie in it.
            Tile::Water => !has_looks || detail.bare,
            _ => true,
        };
        for (pos, tile) in nearby_tiles.find(if has_looks { nearby_tiles.span } else { shown }, is_drawn) {
            let is_solid = |x, y| nearby_tiles.tile(pos.offset(x, y)).is_solid();
            // A tile's own sprite may be large enough to reach into view from afar.
            if has_looks && !shown.contains(pos) && !self.has_large_sprite(nearby_tiles, pos, tile) {
                continue;
            }
            let mut placed = PlacedTile::new(pos, tile, None, Ends::of(pos, |next| ends_at(nearby_tiles, next, tile)));
            if tile.is_hazard() && tile != Tile::Lava && is_solid(0, -1) {
                placed.pose = (!nearby_tiles.tile(pos.offset(0, 1)).is_floor()).then_some("hanging");
            }
            match detail.bumps.iter().find(|(bumped, _)| *bumped == pos) {
                Some(_) if tile.is_spring() => placed.pose = Some("sprung"),
                Some(&(_, rise)) => placed.rise = rise,
                None => {}
            }
            // The first variant is the plain one: no tuft of grass grows up through a block.
            if placed.ends.top && is_solid(0, -1) {
                placed.variant = 0;
            }
            if has_looks {
                self.restyle(nearby_tiles, &mut placed);
            }
            let brush = Brush::default();
            let (tick, brush) = if tile.is_off() { (0, self.switched_off(brush)) } else { (tick, brush) };
            self.lay(&placed, tick, brush, &mut Self::stand);
        }
    }

    fn has_large_sprite(&self, nearby_tiles: &NearbyTiles, pos: TilePos, tile: Tile) -> bool {
        let own = nearby_tiles.own_sprite(pos, tile).and_then(|own| self.animation(own, "cap"));
        let (scale, one) = (self.viewport.scale, self.viewport.scale.tile_dots());
        own.map(|own| scale.frame_dots(own.frame(0, 0).size)).is_some_and(|size| size.x > one.x || size.y > 2 * one.y)
    }

    /// Gives a tile the sprite that its level asks for, and joins it to its neighbours by theirs.
    fn restyle(&self, nearby_tiles: &NearbyTiles, placed: &mut PlacedTile) {
        let PlacedTile { pos, tile, ends, .. } = *placed;
        let (own, pose) = self.own_look(nearby_tiles, pos, tile);
        (placed.own, placed.pose) = (own, pose.or(placed.pose));
        let differs = |next| self.own_look(nearby_tiles, next, nearby_tiles.tile(next)).0 != own;
        let ends_there = |next| ends_at(nearby_tiles, next, tile);
        match tile {
            Tile::Air | Tile::Water | Tile::Lava => {}
            // Two looks of ground share one surface, and each is edged along the seam.
            Tile::Ground => {
                placed.edges =
                    Ends::of(pos, |next| ends_there(next) || nearby_tiles.tile(next) == tile && differs(next));
                placed.edges.top = ends.top;
            }
            // A brick must not give away what it holds.
            _ if own.is_some() => {
                let is_alike = |next| nearby_tiles.tile(next).sprite() == tile.sprite() && !differs(next);
                placed.ends = Ends::of(pos, |next| !is_alike(next));
                placed.edges = placed.ends;
            }
            _ => {
                placed.ends = Ends::of(pos, |next| ends_there(next) || differs(next));
                placed.edges = placed.ends;
            }
        }
    }

    /// The sprite that `tile` has in place of the usual one, and the pose for what play has made of it.
    fn own_look(
        &self,
        nearby_tiles: &NearbyTiles,
        pos: TilePos,
        tile: Tile,
    ) -> (Option<&'static str>, Option<&'static str>) {
        let first = nearby_tiles.scene.first_tile(pos);
        let own = self.if_drawn(nearby_tiles.own_sprite(pos, first));
        let of_kind = || (self.if_drawn(nearby_tiles.sprite_of_kind(tile.kind_name())), None);
        let in_pose = |pose| own.filter(|own| self.trim(own, pose).is_some()).map(|own| (Some(own), Some(pose)));
        match (first, tile) {
            (_, Tile::Hidden(_)) => (None, None),
            (Tile::Gate | Tile::WiredGate(_) | Tile::Lock(_), Tile::Air) => in_pose("opened").unwrap_or_default(),
            (_, Tile::Air) => (None, None),
            (Tile::Brick(_) | Tile::Question(_), Tile::Spent) => in_pose("spent").unwrap_or_else(of_kind),
            (Tile::Hidden(_), _) if own.is_none() => of_kind(),
            (Tile::Hidden(_), Tile::Spent) => in_pose("spent").unwrap_or((own, None)),
            _ => (own, None),
        }
    }

    /// `sprite`, if the art has it.
    pub(super) fn if_drawn(&self, sprite: Option<&'static str>) -> Option<&'static str> {
        sprite.filter(|sprite| self.animation(sprite, "idle").is_some())
    }

    /// Hands `put` a tile's frame, and then its sprite's `side` and `under` poses, if it has them, where it is edged.
    #[inline]
    pub(super) fn lay(
        &mut self,
        placed: &PlacedTile,
        tick: u32,
        brush: Brush,
        put: &mut impl FnMut(&mut Self, &SpriteFrame, Dot, Brush),
    ) {
        let Some((name, pose, brush)) = self.choose(placed, brush) else { return };
        let Some(animation) = self.animation(name, pose) else { return };
        let PlacedTile { pos, edges, rise, .. } = *placed;
        let raised = || self.viewport.scale.feet(pos.rect().moved(Vec2::new(0.0, -rise)));
        let feet = if rise == 0.0 { self.feet(pos) } else { raised() };
        let frame = animation.frame(tick, placed.variant);
        if rise == 0.0 {
            put(self, frame, feet, brush);
        } else {
            self.moving(Vec2::new(0.0, -rise), |picture| put(picture, frame, feet, brush));
        }
        if !(edges.left || edges.right || edges.bottom) || matches!(placed.tile, Tile::Slope(_)) {
            return;
        }
        let sides = [("side", edges.left && !edges.top, false), ("side", edges.right && !edges.top, true)];
        for (pose, shown, mirrored) in sides.into_iter().chain([("under", edges.bottom, false)]) {
            if shown && let Some(edge) = self.trim(name, pose) {
                put(self, edge.frame(0, variant(pos)), feet, Brush { mirrored, ..brush });
            }
        }
    }

    /// The sprite and the pose for a tile, and `brush` turned as they need.
    #[inline]
    fn choose(&self, placed: &PlacedTile, brush: Brush) -> Option<(&'static str, &'static str, Brush)> {
        let ((pose, mirrored), usual) = (placed.pose(), placed.tile.sprite());
        let as_drawn = |name| (name, pose, Brush { mirrored: mirrored && self.trim(name, pose).is_some(), ..brush });
        let Some(own) = placed.own else { return usual.map(as_drawn) };

        let has = |pose: &&'static str| self.trim(own, pose).is_some();
        if let Tile::Slope(_) = placed.tile {
            // One sprite can be a whole ground, with a pose named for each slope or for its mirror image.
            let image = || Kind::named(usual?)?.mirror.filter(has).map(|pose| (pose, true));
            if let Some((pose, mirrored)) = usual.filter(has).map(|pose| (pose, false)).or_else(image) {
                return Some((own, pose, Brush { mirrored, ..brush }));
            }
        }
        Some(match pose {
            _ if has(&pose) => as_drawn(own),
            // What is open must not look shut.
            "open" | "on" => as_drawn(usual?),
            // One pose is drawn just as it is.
            _ if own.contains(':') => (own, pose, brush),
            "hanging" => (own, "top", Brush { upside_down: true, ..brush }),
            "left" if matches!(placed.tile, Tile::Conveyor(_)) => (own, "right", Brush { mirrored: true, ..brush }),
            "corner" | "cap" | "top-right" => (own, "top", brush),
            _ => (own, "fill", brush),
        })
    }

    pub(super) fn feet(&self, pos: TilePos) -> Dot {
        let tile = self.viewport.scale.tile_dots();
        Dot::new(pos.x * tile.x + tile.x / 2, (pos.y + 1) * tile.y)
    }
}
