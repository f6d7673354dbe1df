//! Something that a file may set, for a kind of thing or in a table of rules. Parsers, forms and docs all work from these.

use std::collections::BTreeMap;

use super::Vec2;

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    pub summary: &'static str,
    pub shape: Shape,
    pub role: Role,
}

/// What a setting means in space, where its [`Shape`] does not already say. Flipping and resizing go by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Tiles to the right of the corner of its cell.
    Width,
    /// Tiles down from the corner of its cell.
    Height,
    /// A choice that may be `left`, `right`, `up` or `down`.
    Direction,
    /// How far right it goes, or left if negative.
    Travel,
    /// How far up it goes.
    Rise,
    /// How far from its cell it is drawn, in any direction.
    Reach,
    /// A speed to the right, or to the left if negative.
    Velocity,
    /// A flag for the way that it turns.
    Clockwise,
    /// A share of a full turn.
    Angle,
    /// A share of the way along its path.
    PathPhase,
}

/// Which of a maker's own names a choice takes, besides its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Own {
    Enemy,
    /// Any kind that can be made during play.
    Spawnable,
    Theme,
    /// Any name at all, since a level may be parted from its art.
    Sprite,
}

/// The names that a pack or a level adds to such choices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnNames {
    /// Only those that can be made during play.
    pub enemies: Vec<&'static str>,
    /// Those enemies, and all else that can be.
    pub spawnable: Vec<&'static str>,
    pub themes: Vec<&'static str>,
    /// Only for forms to offer.
    pub sprites: Vec<&'static str>,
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
        own: Option<Own>,
    },
    Text {
        default: &'static str,
        longest: usize,
    },
    /// What a character says: a list of texts, which is empty unless it is given.
    Lines,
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
    /// A table with any of these settings, laid over the level's table of the same name.
    Rules {
        settings: &'static [Setting],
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
    Lines(Vec<String>),
    Place(Vec2),
    Pair(Vec2),
    Path(Vec<Vec2>),
    Rules(Settings),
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

    /// Whether a value that was chosen for a setting of this name still suits it, now that a maker may have changed it.
    pub fn admits(&self, value: &Value) -> bool {
        match (self.shape, value) {
            (Shape::Number { min, max, whole, .. }, Value::Number(number)) => {
                (min..=max).contains(number) && (!whole || number.fract() == 0.0)
            }
            _ => std::mem::discriminant(value) == std::mem::discriminant(&self.default_value()),
        }
    }

    /// The names that a choice may have in a pack with these names of its own.
    pub fn options(&self, names: &OwnNames) -> Vec<&'static str> {
        let Shape::Choice { options, own, .. } = self.shape else { return Vec::new() };
        let own = match own {
            Some(Own::Enemy) => &names.enemies[..],
            Some(Own::Spawnable) => &names.spawnable[..],
            Some(Own::Theme) => &names.themes[..],
            Some(Own::Sprite) => &names.sprites[..],
            None => &[],
        };
        let built_in = options();
        built_in.iter().chain(own.iter().filter(|name| !built_in.contains(name))).copied().collect()
    }

    pub fn default_value(&self) -> Value {
        match self.shape {
            Shape::Number { default, .. } => Value::Number(default),
            Shape::Flag { default } => Value::Flag(default),
            Shape::Choice { default, .. } => Value::Choice(default),
            Shape::Text { default, .. } => Value::Text(default.into()),
            Shape::Lines => Value::Lines(Vec::new()),
            Shape::Place => Value::Place(Vec2::ZERO),
            Shape::Pair { default } => Value::Pair(default),
            Shape::Path { default } => Value::Path(default.to_vec()),
            Shape::Rules { .. } => Value::Rules(Settings::new()),
            Shape::Phases { default, .. } => Value::Phases(default.iter().map(|phase| phase.to_vec()).collect()),
        }
    }
}
