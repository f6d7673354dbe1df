//! JSON Schemas of the files that people write, for completion in their editors.
//!
//! No key is listed here. The real parser is given a value that nothing accepts, at one place after another, and
//! each refusal says what was [`Expected`] there. So a schema cannot fall behind its parser.

mod hints;
#[cfg(test)]
mod tests;

use serde_json::{Value as Json, json};
use toml::{Table, Value as Toml};

use crate::game::config::Config;
use crate::game::level::{LevelFile, Pack};
use crate::sim::{Kind, Own, Value};
use crate::support::{Expected, Problem, Source, setting_value};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum FileKind {
    Level,
    Pack,
    Config,
}

/// No table has this key for its own. It is one letter, so that a legend takes it, and so does `[things]`.
const UNUSED_KEY: &str = "ж";

/// Parses a file that has the given value at one place, and is otherwise sound.
type Place<'a> = &'a dyn Fn(Toml) -> Option<Problem>;

pub fn schema(kind: FileKind) -> Json {
    let root = |file: Toml| {
        let source = Source::new("", &toml::to_string(&file).ok()?);
        let error = match kind {
            FileKind::Level => LevelFile::parse(&source).err(),
            FileKind::Pack => Pack::parse(&source).err(),
            FileKind::Config => Config::parse(&source).err(),
        };
        error?.problems.pop()
    };
    let mut schema = table(&root, &Table::new());
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = format!("Tilehop {kind:?}").into();
    hints::add(kind, &mut schema);
    schema
}

/// Adds to what a refusal wanted that a pack's own name would do too. A schema cannot know which a pack has.
pub fn or_own(problem: Problem, own: Own) -> Problem {
    let built_in = Vec::from_iter(Kind::all().map(|kind| kind.name));
    let name = match own {
        Own::Enemy | Own::Spawnable => {
            json!({ "type": "string", "not": { "enum": built_in }, "description": "A thing of the pack or the level" })
        }
        Own::Sprite => json!({ "type": "string", "description": "A pack's own sprite" }),
        Own::Theme => json!({ "type": "string", "description": "A pack's own theme" }),
    };
    or_else(problem, name)
}

/// Adds to what a refusal wanted that a value of the `other` schema would do too.
pub fn or_else(mut problem: Problem, other: Json) -> Problem {
    if let Some(Expected::Value(schema)) = problem.wanted.as_deref_mut() {
        *schema = json!({ "anyOf": [schema.take(), other] });
    }
    problem
}

/// No file has a use for a time of day.
fn unacceptable() -> Toml {
    Toml::Datetime("00:00:00".parse().expect("this is a time of day"))
}

fn wanted(place: Place, value: impl Into<Toml>) -> Option<Expected> {
    place(value.into())?.wanted.map(|wanted| *wanted)
}

/// All that may be at a place. Some take a table or a list as well as a plain value.
fn describe(place: Place) -> Json {
    let Some(refusal) = place(unacceptable()) else { return json!({}) };
    let first = refusal.wanted.map(|wanted| *wanted);
    let mut forms = Vec::new();
    if let Some(Expected::Value(schema)) = &first {
        forms.push(schema.clone());
    }
    if first.is_some() && wanted(place, Table::new()) != first {
        forms.push(table(place, &Table::new()));
    }
    if first.is_some() && wanted(place, Toml::Array(Vec::new())) != first {
        let mut list = json!({ "type": "array", "items": describe(&|item| place(vec![item].into())) });
        if let Some(Expected::List { most }) = first {
            list["maxItems"] = most.into();
        }
        forms.push(list);
    }
    let mut schema = match forms.len() {
        0 => json!({}),
        1 => forms.remove(0),
        _ => json!({ "anyOf": forms }),
    };
    if let Some(about) = refusal.about {
        let (summary, default) = *about;
        schema["description"] = summary.into();
        // A place has no default. The rest are spelt alike in TOML and JSON.
        if !matches!(default, Value::Place(_)) {
            schema["default"] = serde_json::from_str(&setting_value(&default).to_string()).unwrap_or_default();
        }
    }
    schema
}

/// A table at `place`. `given` has sound values for those of its required keys that are known so far.
fn table(place: Place, given: &Table) -> Json {
    let with = |key: &str, value: Toml| Table::from_iter(given.clone().into_iter().chain([(key.into(), value)]));
    let value_of = |key: &str| describe(&|value| place(with(key, value).into()));

    if let Some(Expected::Key(key)) = wanted(place, given.clone()) {
        let requiring = |value: Json, example: Toml| {
            let mut schema = table(place, &with(key, example));
            schema["properties"][key] = value;
            match schema["required"].as_array_mut() {
                Some(required) => required.push(key.into()),
                None => schema["required"] = json!([key]),
            }
            schema
        };
        let value = value_of(key);
        // The other keys depend on this one, as a thing's settings do on its kind.
        let variant = |name: &str| requiring(only(name), name.into());
        let (listed, own) = value.get("anyOf").map_or((&value, None), |forms| (&forms[0], forms.get(1)));
        let Some(names) = listed["enum"].as_array() else {
            return requiring(value.clone(), value["minimum"].as_f64().map_or("a".into(), Toml::from));
        };
        let names = Vec::from_iter(names.iter().filter_map(Json::as_str));
        // Only its pack knows which settings a pack's own kind has, so any are allowed.
        let own = own.zip(names.first()).map(|(own, &example)| {
            let mut schema = requiring(own.clone(), example.into());
            schema["additionalProperties"] = true.into();
            schema
        });
        // A thing that is `like` nothing has states instead.
        let states = (key == "like").then(|| {
            let one = Toml::from(vec![Table::from_iter([("name".into(), "a".into())])]);
            let mut schema = table(place, &with("states", one));
            (schema["properties"]["states"], schema["required"]) = (value_of("states"), json!(["states"]));
            schema
        });
        return json!({ "oneOf": Vec::from_iter(names.iter().copied().map(variant).chain(own).chain(states)) });
    }
    match wanted(place, with(UNUSED_KEY, unacceptable())) {
        Some(Expected::OneOfKeys(keys)) => {
            let optional = keys.into_iter().filter(|&key| !given.contains_key(key));
            let properties = Json::from_iter(optional.map(|key| (key, value_of(key))));
            json!({ "type": "object", "properties": properties, "additionalProperties": false })
        }
        _ => json!({ "type": "object", "additionalProperties": value_of(UNUSED_KEY) }),
    }
}

fn only(name: &str) -> Json {
    match Kind::named(name) {
        Some(kind) => json!({ "enum": [name], "description": kind.summary }),
        None => json!({ "enum": [name] }),
    }
}
