//! One world as a row of hills, a level on each, with the hero hopping between them.

use ratatui::layout::{Position, Rect as Area};

use super::overview::Record;
use super::wind::Wind;
use crate::render::{Detail, Picture, Scale, Viewport};
use crate::sim::{Facing, Figure, Form, GridSize, Layer, Rect, Rgb, Scene, Scenery, Tile, TilePos, Vec2};
use crate::ui::prelude::*;
use crate::ui::screens::{Lock, PackPosition};

/// The row below the lowest. Tall enough for any window.
const BOTTOM: i32 = 100;
/// The measures of hills are in steps: a tile, or two of the character painter's small ones.
const HILL_WIDTH: i32 = 2;
const HEIGHTS: [i32; 6] = [2, 3, 2, 3, 4, 3];
/// A secret level floats this high, and is this thick.
const ISLAND: (i32, i32) = (6, 2);
const WIDEST_GAP: i32 = 3;

const TRAIL: Rgb = Rgb(255, 244, 220);
const DOTS_IN_TRAIL: u8 = 8;

/// Where the hero is: `share` of the way through a hop between two of the world's levels.
#[derive(Clone, Copy)]
pub struct Hop {
    pub from: usize,
    pub to: usize,
    pub share: f64,
}

pub struct Landscape<'a> {
    look: Look,
    records: &'a [Record],
    /// One for each record.
    hills: Vec<Rect>,
    /// For each hill that is open, the one that the way to it comes from.
    trails: Vec<(usize, usize)>,
    hop: Hop,
    /// In a pack with jars, its wind and where the mill stands.
    mill: Option<(&'a Wind, Vec2)>,
    width: i32,
    viewport: Viewport,
}

impl<'a> Landscape<'a> {
    /// `positions` and `records` are those of one world.
    pub fn new(
        positions: &[PackPosition],
        records: &'a [Record],
        look: Look,
        hop: Hop,
        wind: Option<&'a Wind>,
        scale: Scale,
        area: Area,
    ) -> Self {
        let seen = Viewport::new(area, scale, Vec2::ZERO).visible();
        // The mill stands under a secret level's island, or else in a place of its own before the first hill.
        let island = positions.iter().position(|position| position.listing().is_hidden());
        let first = i32::from(wind.is_some() && island.is_none());
        let (step, count) = (step(scale), first + positions.len() as i32);
        let gap = (seen.w as i32 / count - HILL_WIDTH * step).clamp(step, WIDEST_GAP * step);
        let stride = HILL_WIDTH * step + gap;
        let width = (count * stride + gap).max(seen.w.ceil() as i32);
        let left = (width - count * stride + gap) / 2;
        // A low window flattens the hills, so that the hero on top of one still shows.
        let tallest = (seen.h as i32 / step - 2).max(2);
        let hill = |(place, position): (i32, &PackPosition)| {
            let height = HEIGHTS[place as usize % HEIGHTS.len()];
            let (height, thickness) = if position.listing().is_hidden() { ISLAND } else { (height, height) };
            let [x, y] = [left + (first + place) * stride, BOTTOM - height.min(tallest) * step].map(f64::from);
            Rect::new(x, y, (HILL_WIDTH * step).into(), (thickness * step).into())
        };
        let hills = (0..).zip(positions).map(hill).collect();
        let open = (0..positions.len()).filter(|&place| records[place].lock.is_none());
        let trails = open.filter_map(|place| Some((entrance(positions, place)?, place))).collect();

        let mill_x = left + island.unwrap_or(0) as i32 * stride + HILL_WIDTH * step / 2;
        let mill = wind.map(|wind| (wind, Vec2::new(mill_x.into(), BOTTOM.into())));

        let viewport = Viewport::new(area, scale, Vec2::ZERO);
        let mut landscape = Self { look, records, hills, trails, hop, mill, width, viewport };
        let x = (landscape.hero_feet().x - seen.w / 2.0).min(f64::from(width) - seen.w).max(0.0);
        landscape.viewport = Viewport::new(area, scale, Vec2::new(x, f64::from(BOTTOM) - seen.h));
        landscape
    }

    pub fn draw(&self, context: &Context, buffer: &mut Buffer) {
        let hero = self.hero();
        let detail = Detail { without_heroes: true, ..Detail::default() };
        let mut picture = Picture::of(&context.art, self, self.viewport, context.depth(), detail);
        for &(from, to) in &self.trails {
            let (from, to) = (self.hills[from], self.hills[to]);
            for dot in 1..DOTS_IN_TRAIL {
                let share = f64::from(dot) / f64::from(DOTS_IN_TRAIL);
                picture.point(arc(Vec2::new(from.right(), from.y), to.corner(), share), TRAIL, b'.');
            }
        }
        picture.figure(&hero);
        picture.show(&mut context.surface(buffer));
    }

    /// The cell in the middle of a hill's face, just under its turf, if that shows.
    pub fn face(&self, place: usize) -> Option<Position> {
        let hill = self.hills[place];
        let turf = if self.viewport.scale == Scale::Chars { 1.0 } else { 0.5 };
        self.viewport.cell_at(Vec2::new(hill.center().x, hill.y + turf))
    }

    fn hero_feet(&self) -> Vec2 {
        let perch = |place: usize| self.hills[place].corner() + Vec2::new(self.hills[place].w / 4.0, 0.0);
        arc(perch(self.hop.from), perch(self.hop.to), self.hop.share)
    }

    fn hero(&self) -> Figure {
        let Hop { from, to, share } = self.hop;
        let (pose, facing) = match share {
            1.0.. => ("idle", Facing::Right),
            _ => (if share < 0.5 { "jump" } else { "fall" }, if to < from { Facing::Left } else { Facing::Right }),
        };
        let hitbox = Rect::standing(self.hero_feet(), Vec2::new(0.75, 1.0));
        Figure { facing, ..Figure::new(Form::Small.sprite(), pose, hitbox) }
    }
}

fn step(scale: Scale) -> i32 {
    if scale == Scale::Chars { 2 } else { 1 }
}

/// The place of the level that leads to the one at `place`, if it is in the same world.
fn entrance(positions: &[PackPosition], place: usize) -> Option<usize> {
    positions[..place].iter().rposition(|earlier| match &positions[place].listing().secret_of {
        Some(file) => earlier.listing().file == *file,
        None => !earlier.listing().is_hidden(),
    })
}

/// A point on the path of a hop.
fn arc(from: Vec2, to: Vec2, share: f64) -> Vec2 {
    let height = 1.0 + (to.y - from.y).abs() / 3.0;
    from + (to - from) * share - Vec2::new(0.0, 4.0 * height * share * (1.0 - share))
}

impl Scene for Landscape<'_> {
    fn size(&self) -> GridSize {
        GridSize { width: self.width, height: BOTTOM }
    }

    fn look(&self) -> Look {
        self.look
    }

    fn tile(&self, pos: TilePos) -> Tile {
        let middle = pos.rect().center();
        let place = self.hills.partition_point(|hill| hill.right() < middle.x);
        match self.hills.get(place).filter(|hill| hill.overlaps(pos.rect())) {
            Some(_) if self.records[place].lock == Some(Lock::Secret) => Tile::Scenery(Scenery::Cloud),
            Some(_) => Tile::Ground,
            None => Tile::Air,
        }
    }

    fn tick(&self) -> u32 {
        self.mill.map_or(0, |(wind, _)| wind.tick())
    }

    /// A lock stands on a level that is shut, a beacon on one that is open, and a flag on one that is cleared.
    fn figures(&self, _area: Rect, out: &mut Vec<Figure>) {
        if let Some((wind, feet)) = self.mill {
            wind.figures(self.viewport.visible(), step(self.viewport.scale).into(), out);
            let site = Rect::standing(feet, Vec2::new(1.0, 1.0));
            out.push(Figure::new("map-mill", wind.pose(), site).in_layer(Layer::BehindTiles));
        }
        let flying = if self.mill.is_some_and(|(wind, _)| wind.is_calm()) { "limp" } else { "idle" };
        for (hill, record) in self.hills.iter().zip(self.records) {
            let spot = Rect::new(hill.right() - 1.0, hill.y - 1.0, 1.0, 1.0);
            match record.lock {
                Some(Lock::Secret) => {}
                Some(_) => out.push(Figure::new("lock", "idle", spot)),
                None if record.is_cleared => {
                    let pole = Rect::new(spot.x + 0.25, hill.y - 2.25, 0.25, 2.25);
                    let cloth = |row: f64| Rect::new(pole.right(), pole.y + row, 1.0, 1.0);
                    out.extend([Figure::new("pole", "idle", pole), Figure::new("flag", flying, cloth(0.0))]);
                    out.extend(
                        (record.secret_exit == Some(true)).then(|| Figure::new("secret-flag", flying, cloth(1.0))),
                    );
                }
                None => out.push(Figure::new("checkpoint", "active", spot)),
            }
        }
    }
}
