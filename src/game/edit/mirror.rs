//! What a thing becomes in a mirror, going by what its kind declares.

use super::rounded;
use crate::sim::{Kind, KindSettings, Rect, Role, Thing, TilePos, TileSpan, Value, Vec2};

/// The way that things change places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Across,
    Down,
}

impl Axis {
    pub(super) fn other(self) -> Self {
        if self == Self::Across { Self::Down } else { Self::Across }
    }

    /// The coordinate of `point` along this axis.
    pub(super) fn of(self, point: Vec2) -> f64 {
        if self == Self::Across { point.x } else { point.y }
    }

    /// `point` with that coordinate changed.
    pub(super) fn map(self, point: Vec2, change: impl FnOnce(f64) -> f64) -> Vec2 {
        let old = self.of(point);
        // A number that is left alone keeps all its digits.
        let new = Some(change(old)).filter(|&new| new != old).map_or(old, rounded);
        if self == Self::Across { Vec2 { x: new, ..point } } else { Vec2 { y: new, ..point } }
    }

    /// Where `rect` starts and ends along this axis.
    pub(super) fn ends(self, rect: Rect) -> (f64, f64) {
        if self == Self::Across { (rect.x, rect.right()) } else { (rect.y, rect.bottom()) }
    }

    /// The role of the setting for a thing's length along this axis.
    pub(super) fn length(self) -> Role {
        if self == Self::Across { Role::Width } else { Role::Height }
    }

    /// The tile that takes the place of `pos` when `span` is flipped.
    pub(super) fn opposite(self, pos: TilePos, span: TileSpan) -> TilePos {
        match self {
            Self::Across => TilePos::new(span.left + span.right - pos.x, pos.y),
            Self::Down => TilePos::new(pos.x, span.top + span.bottom - pos.y),
        }
    }
}

/// Its places are left alone, since they depend on where the mirror is.
pub fn mirrored(thing: &Thing, axis: Axis, kinds: &KindSettings) -> Thing {
    let is_across = axis == Axis::Across;
    let other_kind = thing.kind.mirror.filter(|_| is_across).and_then(Kind::named);
    let mut image =
        other_kind.map_or_else(|| thing.clone(), |kind| Thing::new(kind, thing.resolved().settings.clone()));
    let ways = if is_across { ["left", "right"] } else { ["up", "down"] };
    let flip = |point: Vec2| axis.map(point, |along| -along);
    for setting in thing.known_settings() {
        let flipped = match (setting.role, &*thing.value(setting, kinds)) {
            (_, Value::Pair(pair)) => Value::Pair(flip(*pair)),
            (_, Value::Path(stops)) => Value::Path(stops.iter().copied().map(flip).collect()),
            (Role::Direction, &Value::Choice(way)) if ways.contains(&way) => {
                Value::Choice(ways[usize::from(way == ways[0])])
            }
            (Role::Travel | Role::Velocity, Value::Number(right)) if is_across => Value::Number(0.0 - right),
            (Role::Clockwise, Value::Flag(clockwise)) => Value::Flag(!clockwise),
            // Angles are measured from straight up, which only a flip upside down changes.
            (Role::Angle, Value::Number(turns)) if !is_across => Value::Number(rounded((turns + 0.5) % 1.0)),
            _ => continue,
        };
        image.set(setting, flipped, kinds);
    }
    image
}
