//! What a reader would have taken in place of what it refused. `tilehop schema` is put together from these.

use serde_json::{Value as Json, json};

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    /// A value that this JSON Schema describes.
    Value(Json),
    Table,
    List {
        most: usize,
    },
    /// A key that must be given.
    Key(&'static str),
    /// One of a table's own keys.
    OneOfKeys(Vec<&'static str>),
}

impl Expected {
    pub fn number(min: f64, max: f64, whole: bool) -> Self {
        Self::Value(json!({ "type": if whole { "integer" } else { "number" }, "minimum": min, "maximum": max }))
    }

    pub fn flag() -> Self {
        Self::Value(json!({ "type": "boolean" }))
    }

    pub fn text() -> Self {
        Self::Value(json!({ "type": "string" }))
    }

    pub fn text_up_to(longest: usize) -> Self {
        Self::Value(json!({ "type": "string", "maxLength": longest }))
    }

    /// A name that is a number may go without quotes.
    pub fn name(names: &[&str]) -> Self {
        let numbers = names.iter().filter_map(|name| name.parse::<u32>().ok()).map(Json::from);
        Self::Value(json!({ "enum": Vec::from_iter(names.iter().copied().map(Json::from).chain(numbers)) }))
    }

    pub fn color(names: &[&str]) -> Self {
        let digits = json!({ "type": "string", "pattern": "^#?([0-9a-fA-F]{3}){1,2}$" });
        Self::Value(json!({ "anyOf": [digits, { "enum": names }] }))
    }

    pub fn pair(farthest: f64) -> Self {
        let number = json!({ "type": "number", "minimum": -farthest, "maximum": farthest });
        Self::Value(json!({ "type": "array", "items": number, "minItems": 2, "maxItems": 2 }))
    }
}
