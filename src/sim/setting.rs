//! The settings that a kind of thing offers. Files, the editor's forms and the reference all work from these.

use std::collections::BTreeMap;

use super::Vec2;

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    pub summary: &'static str,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Number {
        default: f64,
        min: f64,
        max: f64,
        whole: bool,
    },
    Flag {
        default: bool,
    },
    Choice {
        default: &'static str,
        options: fn() -> Vec<&'static str>,
    },
    Text {
        default: &'static str,
        longest: usize,
    },
    /// A column and row of the level. It has no default, so it must be given.
    Place,
    /// Stops, each measured from where the thing is placed.
    Path {
        default: &'static [Vec2],
    },
    /// Lists of names from `options`, one list for each phase of a fight.
    Phases {
        default: &'static [&'static [&'static str]],
        options: &'static [&'static str],
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Flag(bool),
    Choice(&'static str),
    Text(String),
    Place(Vec2),
    Path(Vec<Vec2>),
    Phases(Vec<Vec<&'static str>>),
}

/// The settings that someone chose, by name. The rest take their defaults.
pub type Settings = BTreeMap<&'static str, Value>;

impl Setting {
    pub const fn new(name: &'static str, shape: Shape, summary: &'static str) -> Self {
        Self { name, summary, shape }
    }

    pub const fn number(name: &'static str, default: f64, (min, max): (f64, f64), summary: &'static str) -> Self {
        Self::new(name, Shape::Number { default, min, max, whole: false }, summary)
    }

    pub const fn whole(name: &'static str, default: u32, (min, max): (u32, u32), summary: &'static str) -> Self {
        let shape = Shape::Number { default: default as f64, min: min as f64, max: max as f64, whole: true };
        Self::new(name, shape, summary)
    }

    pub const fn flag(name: &'static str, default: bool, summary: &'static str) -> Self {
        Self::new(name, Shape::Flag { default }, summary)
    }

    pub const fn speed(default: f64) -> Self {
        Self::number("speed", default, (0.0, 30.0), "tiles/s")
    }

    pub const fn points(default: u32) -> Self {
        Self::whole("points", default, (0, 1_000_000), "what it is worth")
    }

    pub fn default_value(&self) -> Value {
        match self.shape {
            Shape::Number { default, .. } => Value::Number(default),
            Shape::Flag { default } => Value::Flag(default),
            Shape::Choice { default, .. } => Value::Choice(default),
            Shape::Text { default, .. } => Value::Text(default.into()),
            Shape::Place => Value::Place(Vec2::ZERO),
            Shape::Path { default } => Value::Path(default.to_vec()),
            Shape::Phases { default, .. } => Value::Phases(default.iter().map(|phase| phase.to_vec()).collect()),
        }
    }
}
