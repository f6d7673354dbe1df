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
    (barrier.solid_kind == SolidKind::Solid).then(|| barrier.hitbox(cell, &|_| Tile::Air))
}

struct Barrier {
    width: f64,
    height: f64,
    solid_kind: SolidKind,
}

impl Barrier {
    fn new(reader: &mut SettingsReader) -> Self {
        Self {
            width: reader.width(1.0, 0.01..=4096.0),
            height: reader.height(1.0, 0.01..=512.0),
            solid_kind: read_surface(reader),
        }
    }
}

impl Behavior for Barrier {
    fn class(&self) -> ActorClass {
        ActorClass::Barrier
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.width, self.height)
    }

    fn solid_kind(&self, _: &Actor) -> Option<SolidKind> {
        Some(self.solid_kind)
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(Figure::new(sprite, "idle", actor.home).in_layer(Layer::Props));
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.push(match self.solid_kind {
            SolidKind::Solid => Landmark::Wall(actor.home),
            SolidKind::OneWay => Landmark::Foothold(actor.home),
        });
    }
}
