//! Everything a body can run into: the level's tiles as they now are, its barriers, and moving solids.

use std::sync::Arc;

use super::course::Course;
use super::kinds::flood::Liquid;
use super::{BitSet, LevelProgress, Moves, Rect, Tile, TilePos, Vec2, Wire};

#[derive(Clone)]
pub(super) struct Terrain {
    pub course: Arc<Course>,
    /// Sorted by position, and copied only when a clone changes a tile.
    changes: Arc<Vec<(TilePos, Tile)>>,
    pub gates_open: bool,
    /// Lifts, falling platforms and frozen enemies, gathered afresh each tick.
    pub solids: Vec<Solid>,
    /// Also gathered afresh each tick.
    pub floods: Vec<(Rect, Liquid)>,
    pub progress: LevelProgress,
    /// The channels that have just changed, and whose blocks wait for the way to be clear before they shut.
    pub ajar: BitSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SolidKind {
    Solid,
    OneWay,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Solid {
    pub rect: Rect,
    pub solid_kind: SolidKind,
    /// How far it came this tick.
    pub moved: Vec2,
    /// A crate, which holds a plate down.
    pub is_heavy: bool,
}

impl Terrain {
    pub fn new(course: Arc<Course>, progress: LevelProgress) -> Self {
        Self {
            course,
            changes: Arc::default(),
            gates_open: false,
            solids: Vec::new(),
            floods: Vec::new(),
            progress,
            ajar: BitSet::default(),
        }
    }

    #[inline]
    pub fn tile(&self, pos: TilePos) -> Tile {
        match self.course.level.tile(pos) {
            // Air and ground, the commonest tiles, skip the table of traits.
            tile @ (Tile::Air | Tile::Ground) => tile,
            Tile::Gate if self.gates_open => Tile::Air,
            tile if tile.traits().changes => self.changed(pos, tile),
            tile => tile,
        }
    }

    /// What has become of the `tile` that the level has at `pos`.
    fn changed(&self, pos: TilePos, tile: Tile) -> Tile {
        match tile {
            Tile::Lock(number) if self.progress.locks.contains(number.into()) => Tile::Air,
            Tile::Switch(channel, _) if self.is_on(channel) => Tile::SwitchOn(channel),
            Tile::SwitchBlock(wire) => Tile::SwitchBlock(Wire { solid: self.is_shut(wire), ..wire }),
            Tile::WiredGate(wire) if self.is_shut(wire) => Tile::Gate,
            Tile::WiredGate(_) => Tile::Air,
            Tile::WiredConveyor(channel, speed) if self.is_on(channel) => Tile::Conveyor(speed),
            _ => self.find_change(pos).map_or(tile, |index| self.changes[index].1),
        }
    }

    /// The tile as a body meets it: the level's sides are walls of any height.
    #[inline]
    pub fn tile_or_wall(&self, pos: TilePos) -> Tile {
        if (0..self.course.level.size.width).contains(&pos.x) { self.tile(pos) } else { Tile::Stone }
    }

    /// The moves that the heroes have just now, where no area says otherwise.
    pub fn moves(&self) -> Moves {
        self.course.rules.moves.union(Moves::from_fn(|which| self.progress.gifts.contains(which.gift_bit())))
    }

    pub fn is_water(&self, point: Vec2) -> bool {
        self.course.pools.cover(&self.course.level, point.tile()) || self.is_flooded(point, Liquid::Water)
    }

    pub fn is_lava(&self, point: Vec2) -> bool {
        matches!(self.course.level.tile(point.tile()), Tile::Lava) || self.is_flooded(point, Liquid::Lava)
    }

    fn is_flooded(&self, point: Vec2, with: Liquid) -> bool {
        self.floods.iter().any(|&(flood, liquid)| liquid == with && flood.contains(point))
    }

    pub fn is_ladder_top(&self, pos: TilePos) -> bool {
        self.tile(pos) == Tile::Ladder && !self.tile(pos.offset(0, -1)).is_climbable()
    }

    /// Replaces a tile whose traits say that it changes.
    pub fn change(&mut self, pos: TilePos, tile: Tile) {
        match self.find_change(pos) {
            Ok(index) => Arc::make_mut(&mut self.changes)[index].1 = tile,
            Err(index) => Arc::make_mut(&mut self.changes).insert(index, (pos, tile)),
        }
    }

    pub fn changes(&self) -> &[(TilePos, Tile)] {
        &self.changes
    }

    fn find_change(&self, pos: TilePos) -> Result<usize, usize> {
        self.changes.binary_search_by_key(&pos, |change| change.0)
    }

    /// Visits the barriers and moving solids that overlap `area`.
    pub fn each_off_grid(&self, area: Rect, mut visit: impl FnMut(Rect, SolidKind)) {
        for solid in self.solids.iter().filter(|solid| solid.rect.overlaps(area)) {
            visit(solid.rect, solid.solid_kind);
        }
        if let Some(barriers) = &self.course.barriers {
            barriers.overlapping(area).for_each(|(rect, solid_kind)| visit(rect, solid_kind));
        }
    }

    /// The box around everything fully solid that overlaps `area`.
    pub fn obstruction(&self, area: Rect) -> Option<Rect> {
        let tiles = area.tiles().iter().filter(|&pos| self.tile_or_wall(pos).is_solid());
        let mut all = tiles.map(TilePos::rect).reduce(Rect::union);
        self.each_off_grid(area, |rect, solid_kind| {
            if solid_kind == SolidKind::Solid {
                all = Some(all.map_or(rect, |all| all.union(rect)));
            }
        });
        if self.course.has_slopes {
            let slopes = self.slopes_in(area).map(|(pos, slope)| slope.as_floor(pos, area));
            all = slopes.filter(|block| block.overlaps(area)).chain(all).reduce(Rect::union);
        }
        all
    }

    pub fn is_free(&self, area: Rect) -> bool {
        self.obstruction(area).is_none()
    }

    /// Whether a crate is in `area`.
    pub fn is_weighed_down(&self, area: Rect) -> bool {
        self.solids.iter().any(|solid| solid.is_heavy && solid.rect.overlaps(area))
    }

    /// What a foot put down at `point` would stand on.
    pub fn floor_under(&self, point: Vec2) -> Option<Rect> {
        let probe = Rect::new(point.x - 0.001, point.y, 0.002, 0.02);
        let pos = probe.center().tile();
        let mut floor = (self.tile_or_wall(pos).is_floor() || self.is_ladder_top(pos)).then(|| pos.rect());
        self.each_off_grid(probe, |rect, _| floor = Some(rect));
        floor
    }

    /// `hitbox` itself if it fits, else the nearest cell it can stand in. The sky is open, so there always is one.
    pub fn nearest_free(&self, hitbox: Rect) -> Rect {
        if self.is_free(hitbox) {
            return hitbox;
        }
        let size = self.course.level.size;
        let from = (hitbox.feet() - Vec2::new(0.0, 0.5)).tile();
        let from = TilePos::new(from.x.clamp(0, size.width - 1), from.y.min(size.height - 1));
        let ring = |radius: i32| {
            (-radius..=radius).flat_map(move |along| {
                let across = radius - along.abs();
                [from.offset(across, along), from.offset(-across, along)]
            })
        };
        (0..size.height + 8)
            .flat_map(ring)
            .filter(|cell| cell.y < size.height)
            .map(|cell| Rect::in_cell(cell.corner(), Vec2::new(hitbox.w, hitbox.h)))
            .find(|&spot| self.is_free(spot))
            .unwrap_or(hitbox)
    }
}
