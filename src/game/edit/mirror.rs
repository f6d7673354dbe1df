//! What a thing becomes in a mirror.

use crate::sim::{Kind, Mirror, Thing, Value, Vec2};

/// The way that things change places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Across,
    Down,
}

pub fn mirrored(thing: &Thing, axis: Axis) -> Thing {
    let mirror = if axis == Axis::Across { thing.kind.mirror } else { Mirror::Same };
    let other_kind = if let Mirror::Become(name) = mirror { Kind::named(name) } else { None };
    let mut image = Thing { kind: other_kind.unwrap_or(thing.kind), settings: thing.settings.clone() };
    let (ways, scale) = match axis {
        Axis::Across => (["left", "right"], Vec2::new(-1.0, 1.0)),
        Axis::Down => (["up", "down"], Vec2::new(1.0, -1.0)),
    };
    let flip = |point: Vec2| Vec2::new(point.x * scale.x + 0.0, point.y * scale.y + 0.0);
    for setting in thing.kind.settings() {
        let value = thing.settings.get(setting.name).cloned().unwrap_or_else(|| setting.default_value());
        let flipped = match (setting.name, &value) {
            (_, &Value::Choice(way)) if ways.contains(&way) => Value::Choice(ways[usize::from(way == ways[0])]),
            (_, Value::Pair(push)) => Value::Pair(flip(*push)),
            (_, Value::Path(stops)) => Value::Path(stops.iter().copied().map(flip).collect()),
            ("clockwise", Value::Flag(clockwise)) => Value::Flag(!clockwise),
            (name, Value::Number(number)) if mirror == Mirror::Negate(name) => Value::Number(0.0 - number),
            _ => continue,
        };
        if flipped == setting.default_value() && flipped != value {
            image.settings.remove(setting.name);
        } else if flipped != value {
            image.settings.insert(setting.name, flipped);
        }
    }
    image
}
