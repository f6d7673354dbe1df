//! The settings that a table declares, so that each placement can give its numbers and flags other values.

use toml::{Table, Value as Toml};

use super::number_in;
use crate::sim::reader::SettingsReader;
use crate::sim::{Value, lasting};

/// A setting named where a number or a flag would go: `"speed"`, or `"2 * speed"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reference<'a> {
    pub factor: f64,
    pub name: &'a str,
}

impl<'a> Reference<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let Some((factor, name)) = text.split_once('*') else { return Some(Self { factor: 1.0, name: text.trim() }) };
        let factor = factor.trim().parse().ok().filter(|factor: &f64| factor.abs() <= OwnSetting::LARGEST)?;
        Some(Self { factor, name: name.trim() })
    }
}

/// An entry of `settings`, which is a table with a `default`.
pub struct OwnSetting<'a>(pub(super) &'a Table);

impl OwnSetting<'_> {
    pub const MOST: usize = 16;
    /// The default `max`, and the most that either end of a range may be.
    pub const LARGEST: f64 = 1000.0;

    pub(super) fn ask(&self, name: &str, reader: &mut SettingsReader) -> Value {
        let number = |key: &str| self.0.get(key).and_then(number_in);
        let (name, about) = (lasting(name), self.0.get("about").and_then(Toml::as_str).map_or("", lasting));
        let (min, max) = (number("min").unwrap_or(0.0), number("max").unwrap_or(Self::LARGEST));
        match number("default") {
            Some(default) if self.0.get("whole") == Some(&true.into()) => {
                Value::Number(reader.whole(name, default as u32, min as u32..=max as u32, about).into())
            }
            Some(default) => Value::Number(reader.number(name, default, min..=max, about)),
            None => Value::Flag(reader.flag(name, self.0.get("default") == Some(&true.into()), about)),
        }
    }
}
