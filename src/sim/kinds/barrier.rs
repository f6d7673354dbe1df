//! A solid rectangle of any size, anywhere.

use crate::sim::Thing;
use crate::sim::prelude::*;

pub static BARRIER: Kind =
    Kind::actor("barrier", Category::Terrain, "A solid rectangle off the grid", |ask| Box::new(Barrier::new(ask)));

pub(super) fn ask_surface(ask: &mut Ask) -> Surface {
    if ask.flag("one_way", false, "solid from above only") { Surface::OneWay } else { Surface::Solid }
}

/// The box that `thing` fills, if it is a barrier that is solid all round.
pub(in crate::sim) fn wall(thing: &Thing, cell: Vec2) -> Option<Rect> {
    let barrier = (*thing.kind == BARRIER).then(|| Barrier::new(&mut Ask::new(Some(&thing.settings), None)))?;
    (barrier.surface == Surface::Solid).then(|| barrier.hitbox(cell, &|_| Tile::Air))
}

struct Barrier {
    width: f64,
    height: f64,
    surface: Surface,
}

impl Barrier {
    fn new(ask: &mut Ask) -> Self {
        Self {
            width: ask.length("width", 1.0, 0.01..=4096.0),
            height: ask.length("height", 1.0, 0.01..=512.0),
            surface: ask_surface(ask),
        }
    }
}

impl Behavior for Barrier {
    fn nature(&self) -> Nature {
        Nature::Barrier
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.width, self.height)
    }

    fn surface(&self, _: &Actor) -> Option<Surface> {
        Some(self.surface)
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(Figure::new(sprite, "idle", actor.home).in_layer(Layer::Furniture));
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.push(match self.surface {
            Surface::Solid => Landmark::Wall(actor.home),
            Surface::OneWay => Landmark::Foothold(actor.home),
        });
    }
}
