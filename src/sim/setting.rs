//! Something that a file may set, for a kind of thing or in a table of rules. Parsers, forms and docs all work from these.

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
        /// How much one nudge in a form or the tuning panel changes it.
        step: f64,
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
    /// Two numbers, right and down.
    Pair {
        default: Vec2,
    },
    /// Stops, each measured from where the thing is placed.
    Path {
        default: &'static [Vec2],
    },
    /// Lists of names from `options`, one list for each phase of a fight.
    Phases {
        default: &'static [&'static [&'static str]],
        options: fn() -> Vec<&'static str>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Flag(bool),
    Choice(&'static str),
    Text(String),
    Place(Vec2),
    Pair(Vec2),
    Path(Vec<Vec2>),
    Phases(Vec<Vec<&'static str>>),
}

/// The settings that someone chose, by name. The rest take their defaults.
pub type Settings = BTreeMap<&'static str, Value>;

impl Value {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }
}

impl Setting {
    /// The least and the most that a number may be.
    pub fn range(&self) -> Option<(f64, f64)> {
        if let Shape::Number { min, max, .. } = self.shape { Some((min, max)) } else { None }
    }

    pub fn default_value(&self) -> Value {
        match self.shape {
            Shape::Number { default, .. } => Value::Number(default),
            Shape::Flag { default } => Value::Flag(default),
            Shape::Choice { default, .. } => Value::Choice(default),
            Shape::Text { default, .. } => Value::Text(default.into()),
            Shape::Place => Value::Place(Vec2::ZERO),
            Shape::Pair { default } => Value::Pair(default),
            Shape::Path { default } => Value::Path(default.to_vec()),
            Shape::Phases { default, .. } => Value::Phases(default.iter().map(|phase| phase.to_vec()).collect()),
        }
    }
}
