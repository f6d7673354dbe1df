//! Values as they are written into files.

use toml_edit::Value as Toml;

use crate::sim::{Value, Vec2};

/// `4` rather than `4.0`; both read the same.
pub fn number_value(number: f64) -> Toml {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

pub fn text_value(text: &str) -> Toml {
    text.into()
}

pub fn setting_value(value: &Value) -> Toml {
    let point = |point: &Vec2| Toml::from_iter([number_value(point.x), number_value(point.y)]);
    match value {
        Value::Number(number) => number_value(*number),
        Value::Flag(flag) => (*flag).into(),
        Value::Choice(name) => text_value(name),
        Value::Text(text) => text_value(text),
        Value::Place(place) | Value::Pair(place) => point(place),
        Value::Path(stops) => stops.iter().map(point).collect(),
        Value::Rules(table) => table.iter().map(|(&name, value)| (name, setting_value(value))).collect(),
        Value::Phases(phases) => phases.iter().map(|skills| skills.iter().copied().collect::<Toml>()).collect(),
    }
}
