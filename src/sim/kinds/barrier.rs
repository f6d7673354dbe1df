//! A solid rectangle of any size, anywhere.

use super::prelude::*;
use crate::sim::{KindSettings, Thing};

pub static BARRIER: Kind = Kind::actor("barrier", Category::Terrain, "A solid rectangle off the grid", &Barrier)
    .settings(&[
        Setting::number("width", 1.0, (0.01, 4096.0), "tiles"),
        Setting::number("height", 1.0, (0.01, 512.0), "tiles"),
        ONE_WAY,
    ]);

pub(super) const ONE_WAY: Setting = Setting::flag("one_way", false, "solid from above only");

pub(super) fn chosen_surface(spec: &Spec) -> Surface {
    if spec.flag("one_way") { Surface::OneWay } else { Surface::Solid }
}

/// The box that `thing` fills, if it is a barrier that is solid all round.
pub(in crate::sim) fn wall(thing: &Thing, cell: Vec2) -> Option<Rect> {
    let spec = (*thing.kind == BARRIER).then(|| Spec::new(thing, &KindSettings::new()))?;
    (chosen_surface(&spec) == Surface::Solid).then(|| Barrier.hitbox(&spec, cell, &|_| Tile::Air))
}

struct Barrier;

impl Behavior for Barrier {
    fn nature(&self) -> Nature {
        Nature::Barrier
    }

    fn hitbox(&self, spec: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, spec.number("width"), spec.number("height"))
    }

    fn surface(&self, _: &Actor, spec: &Spec) -> Option<Surface> {
        Some(chosen_surface(spec))
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        out.push(Figure::new(spec.kind.name, "idle", actor.home));
    }
}
