//! Reads `settings`: what each placement of a thing may give a value of its own.

use serde_json::json;
use toml::{Table, Value as Toml};

use super::words::number_value;
use crate::game::schema::or_else;
use crate::sim::{OwnSetting, try_lasting};
use crate::support::{Field, Problem};

const LONGEST_NAME: usize = 24;
const LONGEST_ABOUT: usize = 80;

/// The keys that a placement has anyway.
const TAKEN: [&str; 19] = [
    "kind",
    "x",
    "y",
    "like",
    "symbol",
    "sprite",
    "summary",
    "facing",
    "path",
    "loop",
    "phase",
    "clockwise",
    "health",
    "points",
    "fireproof",
    "name",
    "weakness",
    "channel",
    "states",
];

/// Each comes out in the long form, as a table with a `default`.
pub fn read(field: &Field) -> Result<Table, Problem> {
    let mut settings = Table::new();
    for entry in field.table()?.rest() {
        let name = entry.key.trim().to_lowercase().replace(['-', ' '], "_");
        let is_plain = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let refusal = match () {
            _ if settings.len() == OwnSetting::MOST => format!("a thing has at most {} settings", OwnSetting::MOST),
            _ if !is_plain || name.chars().count() > LONGEST_NAME => {
                format!("a setting's name is up to {LONGEST_NAME} letters, digits and underscores")
            }
            _ if TAKEN.contains(&&*name) => {
                format!("`{name}` already means something on a placed thing; choose another name")
            }
            _ if settings.contains_key(&name) => format!("`{name}` is given twice"),
            _ if try_lasting(&name).is_none() => {
                "there is no room for more names until the game is started again".into()
            }
            _ => {
                settings.insert(name, read_one(&entry)?.into());
                continue;
            }
        };
        return Err(Problem::at(entry.key_span, refusal));
    }
    Ok(settings)
}

fn read_one(field: &Field) -> Result<Table, Problem> {
    let mut setting = Table::new();
    let (mut min, mut max, mut is_whole) = (0.0, OwnSetting::LARGEST, false);
    let mut default = field.clone();
    if field.is_table() {
        let mut table = field.table()?;
        default = table.require("default")?;
        if let Some(whole) = table.read("whole", Field::flag)? {
            is_whole = whole;
            setting.insert("whole".into(), whole.into());
        }
        if let Some(least) = table.read("min", |field| read_number(field, 0.0, max, is_whole))? {
            min = least;
            setting.insert("min".into(), number_value(min));
        }
        if let Some(most) = table.read("max", |field| read_number(field, min, max, is_whole))? {
            max = most;
            setting.insert("max".into(), number_value(max));
        }
        setting.extend(table.read("about", |field| field.text(LONGEST_ABOUT))?.map(|it| ("about".into(), it.into())));
        table.finish()?;
    }
    let number = || read_number(&default, min, max, is_whole).map(number_value);
    let value = default.flag().map(Toml::from).or_else(|_| number());
    setting.insert("default".into(), value.map_err(|problem| or_else(problem, json!({ "type": "boolean" })))?);
    Ok(setting)
}

fn read_number(field: &Field, min: f64, max: f64, is_whole: bool) -> Result<f64, Problem> {
    if is_whole { field.whole(min as u32, max as u32).map(f64::from) } else { field.number(min, max) }
}
