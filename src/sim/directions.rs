//! Ways that a level may point a thing.

use super::mover::Heading;
use super::reader::{Choice, SettingsReader, choice};
use super::{Facing, Rect, Role, Vec2};

impl Choice for Heading {
    const ALL: &'static [Self] = &[Self::Left, Self::Right, Self::Up, Self::Down];

    fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "up",
            Self::Down => "down",
        }
    }
}

impl Heading {
    /// How far `point` lies this way.
    pub fn along(self, point: Vec2) -> f64 {
        self.unit().x * point.x + self.unit().y * point.y
    }

    pub fn is_level(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// All that `hitbox` passes over in going `distance` this way.
    pub fn path(self, hitbox: Rect, distance: f64) -> Rect {
        hitbox.union(hitbox.moved(self.unit() * distance))
    }
}

choice! {
    enum Side {
        Hero = "hero",
        Left = "left",
        Right = "right",
    }
}

impl SettingsReader<'_> {
    pub fn direction(&mut self, default: Heading) -> Heading {
        self.role(Role::Direction, |reader| reader.choice("direction", default, "the way it goes"))
    }

    /// `None` stands for towards the hero.
    pub fn facing(&mut self) -> Option<Facing> {
        match self.role(Role::Direction, |reader| reader.choice("facing", Side::Hero, "the way it sets off")) {
            Side::Hero => None,
            Side::Left => Some(Facing::Left),
            Side::Right => Some(Facing::Right),
        }
    }
}

/// The unit vector that is so many `turns` clockwise from straight up.
pub(super) fn clock_hand(turns: f64) -> Vec2 {
    Vec2::new(wave(turns), -wave(turns + 0.25))
}

/// The sine of so many `turns`, to within 0.002, by Bhaskara's formula. `f64::sin` may differ between machines.
pub(super) fn wave(turns: f64) -> f64 {
    let halves = turns.rem_euclid(1.0) * 2.0;
    let (share, sign) = if halves < 1.0 { (halves, 1.0) } else { (halves - 1.0, -1.0) };
    let arch = share * (1.0 - share);
    sign * 16.0 * arch / (5.0 - 4.0 * arch)
}

#[test]
fn a_wave_is_a_sine() {
    for turns in (-100..=100).map(|step| f64::from(step) / 37.0) {
        assert!((wave(turns) - (turns * std::f64::consts::TAU).sin()).abs() < 0.002, "{turns}");
    }
}
