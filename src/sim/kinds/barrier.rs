//! A solid rectangle of any size, anywhere.

use crate::sim::Thing;
use crate::sim::prelude::*;

pub static BARRIER: Kind = Kind::actor("barrier", Category::Terrain, "A solid rectangle off the grid", |reader| {
    Box::new(Barrier::new(reader))
});

pub(super) fn read_surface(reader: &mut SettingsReader) -> SolidKind {
    if reader.flag("one_way", false, "solid from above only") { SolidKind::OneWay } else { SolidKind::Solid }
}

/// The box that `thing` fills, if it is a barrier that is solid all round.
pub(in crate::sim) fn wall(thing: &Thing, cell: Vec2) -> Option<Rect> {
    let barrier =
        (*thing.kind == BARRIER).then(|| Barrier::new(&mut SettingsReader::new(Some(&thing.settings), None)))?;
    (barrier.surface == SolidKind::Solid).then(|| barrier.hitbox(cell, &|_| Tile::Air))
}

struct Barrier {
    width: f64,
    height: f64,
    surface: SolidKind,
}

impl Barrier {
    fn new(reader: &mut SettingsReader) -> Self {
        Self {
            width: reader.length("width", 1.0, 0.01..=4096.0),
            height: reader.length("height", 1.0, 0.01..=512.0),
            surface: read_surface(reader),
        }
    }
}

impl Behavior for Barrier {
    fn actor_traits(&self) -> ActorTraits {
        ActorTraits::Barrier
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.width, self.height)
    }

    fn surface(&self, _: &Actor) -> Option<SolidKind> {
        Some(self.surface)
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(Figure::new(sprite, "idle", actor.home).in_layer(Layer::Furniture));
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.push(match self.surface {
            SolidKind::Solid => Landmark::Wall(actor.home),
            SolidKind::OneWay => Landmark::Foothold(actor.home),
        });
    }
}
