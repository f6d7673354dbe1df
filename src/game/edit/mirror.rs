//! What a thing becomes in a mirror.

use crate::sim::{Kind, Thing, Value, Vec2};

/// The way that things change places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Across,
    Down,
}

const SLOPES: [[&str; 2]; 3] =
    [["slope-up", "slope-down"], ["gentle-up-low", "gentle-down-low"], ["gentle-up-high", "gentle-down-high"]];

fn opposite(name: &str, pairs: &[[&'static str; 2]]) -> Option<&'static str> {
    pairs
        .iter()
        .find_map(|&[a, b]| [(a, b), (b, a)].into_iter().find(|&(this, _)| this == name))
        .map(|(_, other)| other)
}

pub fn mirrored(thing: &Thing, axis: Axis) -> Thing {
    let slope = opposite(thing.kind.name, &SLOPES).filter(|_| axis == Axis::Across).and_then(Kind::named);
    let mut image = Thing { kind: slope.unwrap_or(thing.kind), settings: thing.settings.clone() };
    let (ways, scale) = match axis {
        Axis::Across => (["left", "right"], Vec2::new(-1.0, 1.0)),
        Axis::Down => (["up", "down"], Vec2::new(1.0, -1.0)),
    };
    let flip = |point: Vec2| Vec2::new(point.x * scale.x + 0.0, point.y * scale.y + 0.0);
    for setting in thing.kind.settings() {
        let value = thing.settings.get(setting.name).cloned().unwrap_or_else(|| setting.default_value());
        let flipped = match (thing.kind.name, setting.name, &value) {
            (.., Value::Choice(way)) => Value::Choice(opposite(way, &[ways]).unwrap_or(way)),
            (.., Value::Pair(push)) => Value::Pair(flip(*push)),
            (.., Value::Path(stops)) => Value::Path(stops.iter().copied().map(flip).collect()),
            (_, "clockwise", Value::Flag(clockwise)) => Value::Flag(!clockwise),
            ("conveyor", "speed", Value::Number(number)) | ("chaser", "distance", Value::Number(number)) => {
                Value::Number(number * scale.x + 0.0)
            }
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
