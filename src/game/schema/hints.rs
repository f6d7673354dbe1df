//! Words for the keys that are not settings, which have their own.

use serde_json::{Value as Json, json};
use toml_edit::DocumentMut;

use super::FileKind;
use crate::game::config::DEFAULT_TEXT;
use crate::platform::keyboard::Action;

const HINTS: &[(&str, &str)] = &[
    ("format", "The version of the file's format"),
    ("name", "What the level is called; the file's name if absent"),
    ("tiles", "The level as a picture, one character a tile, with one start `@` and a flag `F`"),
    ("theme", "How the level looks and sounds"),
    ("time", "A limit in seconds; none if absent or 0"),
    ("colors", "Recolours the theme"),
    ("legend", "What characters of `tiles` mean: a kind's name, or a table with `kind` and settings"),
    ("layers", "Pictures like `tiles` that touch nothing: `back` and `front`, each one picture or a list of them"),
    ("backdrop", "The level's own sky and far layers, in place of its theme's"),
    ("backdrops", "Backdrops by name, for areas"),
    ("objects", "Things placed by their column `x` and row `y`, from 0 at the top left"),
    ("logic", "Channels that other channels decide: `all`, `any` and `not`, then a `counter`, a `delay` and a `clock`"),
    ("things", "Kinds of your own, by name: each is `like` another kind, or has `states`"),
    ("enemies", "An older name for `things`"),
    ("scenes", "Short lists of steps, begun at the start, by a channel or at the win"),
    ("kinds", "Settings for every thing of a kind"),
    ("physics", "How the hero moves, in tiles and seconds"),
    ("medals", "The times that earn each medal, in seconds"),
    ("title", "What the pack is called"),
    ("greeting", "What the hero says as a new game begins"),
    ("intro", "The story before the first level"),
    ("ending", "The story after the last level"),
    ("credits", "The cards that follow the ending, each with a `heading`, `text`, `sprite` and `theme`"),
    ("edition", "Change it when levels are redrawn, so that whole games are timed afresh"),
    ("levels", "The pack's levels in order: each a file's name, or a table with `file`"),
];

pub fn add(kind: FileKind, schema: &mut Json) {
    for (key, hint) in HINTS {
        describe(schema, &format!("/properties/{key}"), hint);
    }
    if let FileKind::Config = kind {
        add_actions(schema);
        add_comments(schema);
    }
}

/// Bindings read themselves, so their refusals do not say what they wanted.
fn add_actions(schema: &mut Json) {
    for action in Action::ALL {
        let keys = json!({ "type": ["string", "array"], "items": { "type": "string" }, "description": action.label() });
        schema["properties"]["keys"]["properties"][action.name()] = keys;
    }
}

/// Those that follow the values in the default config.toml.
fn add_comments(schema: &mut Json) {
    let config: DocumentMut = DEFAULT_TEXT.parse().expect("the default config is TOML");
    for (name, table) in config.iter().filter_map(|(name, item)| Some((name, item.as_table()?))) {
        for (key, item) in table {
            let after = item.as_value().and_then(|value| value.decor().suffix()?.as_str());
            if let Some((_, comment)) = after.and_then(|after| after.split_once('#')) {
                describe(schema, &format!("/properties/{name}/properties/{key}"), comment.trim());
            }
        }
    }
}

fn describe(schema: &mut Json, pointer: &str, description: &str) {
    if let Some(key) = schema.pointer_mut(pointer) {
        key["description"] = description.into();
    }
}
