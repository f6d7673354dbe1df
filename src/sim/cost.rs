//! What a level costs a server, and the limits within which one plays it.
//!
//! Work is counted in weight. An actor's comes from what its kind draws and where it is awake, so no kind is named here.
//! The placements are weighed before a world is built. What they then fire, let out or gather is weighed at every tick.

use std::fmt;

use super::actor::Actor;
use super::chunks::is_huge;
use super::course::Course;
use super::kind::{Spec, SpecId};
use super::waking::AWAKE_REACH;
use super::{
    Cutscene, Death, Event, Figure, GridSize, KindSettings, LARGEST_VIEW, Level, Outcome, Role, Thing, Tile, TilePos,
    Trigger, Vec2, World, ticks,
};

/// Of the placements that one hero can have awake at once. A plain enemy weighs 5.
pub const MOST_PLACED_WEIGHT: u32 = 1500;
/// Of all that is awake in play, for each hero.
const MOST_AWAKE_WEIGHT: u32 = 2000;
/// A short text can describe a vast level, since rows may be ragged.
const MOST_TILES: usize = 262_144;
/// Of the tiles and scenery of a level's layers and objects, in any one view. That is four whole layers of the largest.
const MOST_SCENERY: u32 = 4000;

/// For an actor's moving, and its meeting the others.
const ACTOR_WEIGHT: u32 = 4;
const PLAIN_ENEMY_WEIGHT: u32 = ACTOR_WEIGHT + 1;
/// Painting this many tiles weighs 1.
const TILES_TO_A_WEIGHT: f64 = 4.0;
/// The side of the squares in which weight is added up, in tiles.
const SQUARE: i32 = 4;

/// Why a level is too much for a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Tiles { width: i32, height: i32 },
    Weight { near: TilePos, weight: u64 },
    LayerTiles { tiles: usize },
    Scenery { near: TilePos, count: u32 },
    Scenes,
}

impl Excess {
    pub fn place(self) -> Option<TilePos> {
        if let Self::Weight { near, .. } | Self::Scenery { near, .. } = self { Some(near) } else { None }
    }
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Tiles { width, height } => {
                let tiles = width * height;
                write!(
                    f,
                    "the level is {width} by {height} tiles, which is {tiles}; on a server the limit is {MOST_TILES}"
                )
            }
            Self::LayerTiles { tiles } => {
                write!(f, "the layers have {tiles} tiles together; on a server the limit is {}", 4 * MOST_TILES)
            }
            Self::Scenery { near: TilePos { x, y }, count } => write!(
                f,
                "the level has too much scenery for a server: {count} pieces are in view near x {x}, y {y}, \
                 and the limit is {MOST_SCENERY}; leave out what other layers hide"
            ),
            Self::Scenes => write!(
                f,
                "the `act` steps of the level's scenes come to more than a server's limit of {} seconds",
                Cutscene::LONGEST
            ),
            Self::Weight { near: TilePos { x, y }, weight } => write!(
                f,
                "the level is too crowded for a server: what is awake near x {x}, y {y} is the work of {} enemies, \
                 and the limit is {}; spread things out, or make them smaller",
                weight.div_ceil(PLAIN_ENEMY_WEIGHT.into()),
                MOST_PLACED_WEIGHT / PLAIN_ENEMY_WEIGHT
            ),
        }
    }
}

/// The weight of an actor that is drawn as `figures`.
pub fn weight_of(figures: &[Figure]) -> u32 {
    let area = figures.iter().map(|figure| painted(figure.hitbox.w, figure.hitbox.h)).sum::<f64>();
    ACTOR_WEIGHT + figures.len().max(1) as u32 + (area / TILES_TO_A_WEIGHT) as u32
}

/// How many tiles of one view a box can cover.
fn painted(width: f64, height: f64) -> f64 {
    width.min(LARGEST_VIEW.x) * height.min(LARGEST_VIEW.y)
}

/// The weight of each actor of `thing`, whose spec is `spec`.
pub(super) fn actor_weight(thing: &Thing, spec: &Spec, kinds: &KindSettings) -> u32 {
    let (actor, mut figures) = (Actor::new(SpecId(0), spec, Vec2::ZERO, &|_| Tile::Air), Vec::new());
    spec.behavior.figures(&actor, spec.sprite, &mut figures);
    // What rises may fill all that it has passed.
    let rise = thing.number(Role::Rise, kinds).unwrap_or(0.0);
    figures.iter_mut().for_each(|figure| figure.hitbox.h += rise.abs());
    weight_of(&figures) + spec.behavior.extra_weight()
}

impl Level {
    /// Holds the level to a server's limits, before play and in it. This takes time in proportion to its size alone.
    pub fn limit(&mut self) -> Result<(), Excess> {
        if self.tiles.len() > MOST_TILES {
            return Err(Excess::Tiles { width: self.size.width, height: self.size.height });
        }
        // These are played within single ticks, at every attempt.
        let acted = self.scenes.iter().filter(|scene| scene.trigger != Trigger::Win).map(Cutscene::acting_ticks);
        if acted.sum::<u32>() > ticks(Cutscene::LONGEST) {
            return Err(Excess::Scenes);
        }
        let (near, weight) = self.heaviest_place();
        if weight > MOST_PLACED_WEIGHT.into() {
            return Err(Excess::Weight { near, weight });
        }
        self.limit_scenery()?;
        self.is_limited = true;
        Ok(())
    }

    fn limit_scenery(&self) -> Result<(), Excess> {
        let Some(looks) = &self.looks else { return Ok(()) };
        let tiles = (looks.back.len() + looks.front.len()) * self.tiles.len();
        if tiles > 4 * MOST_TILES {
            return Err(Excess::LayerTiles { tiles });
        }
        let squares = GridSize { width: self.size.width / SQUARE + 1, height: self.size.height / SQUARE + 1 };
        let mut counts = vec![0; (squares.width * squares.height) as usize];
        for TilePos { x, y } in looks.scenery_cells() {
            let square = |tile: i32, count: i32| (tile / SQUARE).clamp(0, count - 1);
            counts[(square(y, squares.height) * squares.width + square(x, squares.width)) as usize] += 1;
        }
        let view = GridSize { width: LARGEST_VIEW.x as i32 / SQUARE, height: LARGEST_VIEW.y as i32 / SQUARE };
        for first in squares.span().iter() {
            let in_view = view.span().iter().filter_map(|square| squares.index(first.offset(square.x, square.y)));
            let count = in_view.map(|square| counts[square]).sum();
            if count > MOST_SCENERY {
                return Err(Excess::Scenery { near: TilePos::new(first.x * SQUARE, first.y * SQUARE), count });
            }
        }
        Ok(())
    }

    /// Where a hero would have the most weight awake, and how much that is.
    ///
    /// Each placement weighs on a rectangle of squares. Only its corners are marked, and running sums fill it in.
    fn heaviest_place(&self) -> (TilePos, u64) {
        let [columns, rows] = [self.size.width, self.size.height].map(|tiles| (tiles / SQUARE + 1) as usize);
        let mut marks = vec![vec![0_i64; columns + 1]; rows + 1];
        let specs = Vec::from_iter(self.things.iter().map(|thing| {
            let spec = Spec::among(thing, &self.pins.kinds, &self.own_kinds);
            (i64::from(actor_weight(thing, &spec, &self.pins.kinds)), spec)
        }));
        for placement in &self.placements {
            let (weight, spec) = &specs[placement.thing as usize];
            let range = spec.behavior.range(&Actor::new(SpecId(0), spec, placement.cell, &|pos| self.tile(pos)));
            // Every search of the index looks at a huge one, from anywhere.
            let range = if is_huge(self.size, range) { self.size.span().rect() } else { range };
            let tiles = range.grown(AWAKE_REACH.x, AWAKE_REACH.y).tiles();
            let square = |tile: i32, count: usize| (tile / SQUARE).clamp(0, count as i32 - 1) as usize;
            let (left, right) = (square(tiles.left, columns), square(tiles.right, columns) + 1);
            for (row, sign) in [(square(tiles.top, rows), 1), (square(tiles.bottom, rows) + 1, -1)] {
                marks[row][left] += sign * weight;
                marks[row][right] -= sign * weight;
            }
        }
        let (mut weights, mut heaviest) = (vec![0; columns + 1], (TilePos::new(0, 0), 0));
        for (row, y) in marks.iter().zip(0..) {
            let mut change = 0;
            for ((weight, mark), x) in weights.iter_mut().zip(row).zip(0..) {
                change += mark;
                *weight += change;
                if *weight > heaviest.1 {
                    heaviest = (TilePos::new(x * SQUARE, y * SQUARE), *weight);
                }
            }
        }
        (self.placement_near(heaviest.0), heaviest.1.unsigned_abs())
    }

    fn placement_near(&self, pos: TilePos) -> TilePos {
        let distance = |cell: &Vec2| (*cell - pos.corner()).length();
        self.placed().map(|(_, cell)| cell).min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(pos, Vec2::tile)
    }
}

impl World {
    /// Ends the attempt once too much is awake. Leaving actors out would let the level go on as a different one.
    pub(super) fn end_if_crowded(&mut self, course: &Course) {
        let Some(weights) = &course.weights else { return };
        let awake: u32 = self.actors.iter().map(|actor| weights[actor.spec.0 as usize]).sum();
        if !self.is_playing() || awake <= MOST_AWAKE_WEIGHT * self.heroes.present().count().max(1) as u32 {
            return;
        }
        // This goes round `die`, because no assist lifts a server's limit.
        for hero in self.heroes.ids() {
            if self.heroes[hero].is_alive() {
                self.ended = (self.tick, self.heroes[hero].hitbox().corner());
                self.heroes[hero].die();
            }
        }
        self.events.push(Event::Died(Death::Crowded));
        self.outcome = Outcome::Dead;
    }
}
