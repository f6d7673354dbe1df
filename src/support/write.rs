//! Values as they are written into files, and the tables that they go in.

use toml_edit::{InlineTable, Table, TableLike, Value as Toml};

use super::same_name;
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
        Value::Lines(lines) => lines.iter().map(String::as_str).collect(),
        Value::Place(place) | Value::Pair(place) => point(place),
        Value::Path(stops) => stops.iter().map(point).collect(),
        Value::Rules(table) => table.iter().map(|(&name, value)| (name, setting_value(value))).collect(),
        Value::Phases(phases) => phases.iter().map(|skills| skills.iter().copied().collect::<Toml>()).collect(),
    }
}

/// A value that was read from a file, as it is written on one line.
pub fn inline_value(value: &toml::Value) -> Toml {
    match value {
        toml::Value::String(text) => text_value(text),
        toml::Value::Integer(number) => (*number).into(),
        toml::Value::Float(number) => (*number).into(),
        toml::Value::Boolean(flag) => (*flag).into(),
        toml::Value::Datetime(time) => (*time).into(),
        toml::Value::Array(items) => items.iter().map(inline_value).collect(),
        toml::Value::Table(table) => inline_table(table).into(),
    }
}

pub fn inline_table(table: &toml::Table) -> InlineTable {
    table.iter().map(|(key, value)| (key.as_str(), inline_value(value))).collect()
}

/// `name` as the table spells it.
pub fn spelling(table: &dyn TableLike, name: &str) -> String {
    table.iter().map(|(key, _)| key).find(|key| same_name(key, name)).unwrap_or(name).to_owned()
}

/// The table `name` of `parent`, unless that is some other value. One that is made here is written only if it gets a value.
pub fn table_at<'a>(parent: &'a mut dyn TableLike, name: &str) -> Option<&'a mut dyn TableLike> {
    let key = spelling(parent, name);
    if !parent.contains_key(&key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(&key, table.into());
    }
    parent.get_mut(&key)?.as_table_like_mut()
}
