//! docs/reference.md is written from the catalog. This keeps the two the same.

use std::fmt::Write;

use crate::sim::{Category, Kind, LONGEST_LINE, MOST_LINES, SPRITE, Setting, Shape};
use crate::support::setting_value;

const HEAD: &str = "# Reference: everything a level can hold

A symbol works in `tiles` as it stands. Any kind can be given a symbol in `[legend]` or placed under `[[objects]]`,
with settings, and `[kinds.NAME]` sets them for a whole kind: see [Making levels](levels.md). A
[thing of your own](packs.md#things) can be `like` any of them.
Every kind also takes a `sprite`: see [Scenery](scenery.md).

This page is written from the catalog in `src/sim/catalog.rs` by `UPDATE_DOCS=1 cargo test reference`.
";

fn reference() -> Result<String, std::fmt::Error> {
    let mut page = String::from(HEAD);
    for category in Category::PLACEABLE.into_iter().chain([Category::Missiles]) {
        let kinds: Vec<&Kind> = Kind::all().filter(|kind| kind.category == category).collect();
        let (initial, rest) = category.name().split_at(1);
        writeln!(
            page,
            "\n## {}{rest}\n\n| Symbol | Kind | What it is | Settings, at their defaults |\n|---|---|---|---|",
            initial.to_uppercase()
        )?;
        for kind in &kinds {
            let symbol = kind.symbol.map(|symbol| format!("`{symbol}`").replace('|', "\\|")).unwrap_or_default();
            let defaults: Vec<String> = own_settings(kind).map(default).collect();
            writeln!(page, "| {symbol} | `{}` | {} | {} |", kind.name, kind.summary, defaults.join(", "))?;
        }
        let mut explained = Vec::new();
        for line in kinds.iter().flat_map(|kind| own_settings(kind)).map(explanation) {
            if !explained.contains(&line) {
                explained.push(line);
            }
        }
        if !explained.is_empty() {
            writeln!(page, "\n{}", explained.join("\n"))?;
        }
    }
    let steps = Vec::from_iter(super::VERBS.iter().chain([&super::WHO]).map(explanation));
    writeln!(page, "\n## Steps of a scene\n\nSee [Talk and scenes](scenes.md).\n\n{}", steps.join("\n"))?;
    Ok(page)
}

fn own_settings(kind: &Kind) -> impl Iterator<Item = &Setting> {
    kind.settings().iter().filter(|setting| setting.name != SPRITE.name)
}

fn default(setting: &Setting) -> String {
    match setting.shape {
        Shape::Place => format!("`{}`", setting.name),
        _ => format!("`{} = {}`", setting.name, setting_value(&setting.default_value())),
    }
}

fn explanation(setting: &Setting) -> String {
    let allowed = match setting.shape {
        Shape::Number { min, max, .. } => format!(" ({min} to {max})"),
        Shape::Choice { options, own: None, .. } => format!(" ({})", options().join(", ")),
        Shape::Choice { options, .. } => format!(" ({}, or a pack's own)", options().join(", ")),
        Shape::Phases { options, .. } => format!(" ({})", options().join(", ")),
        Shape::Rules { .. } => " (see [Tuning](tuning.md#an-areas-own-rules))".into(),
        Shape::Text { longest, .. } => format!(" (up to {longest} characters)"),
        Shape::Lines => format!(" (up to {MOST_LINES} lines of {LONGEST_LINE} characters)"),
        Shape::Flag { .. } | Shape::Place | Shape::Pair { .. } | Shape::Path { .. } => String::new(),
    };
    format!("- `{}`: {}{allowed}", setting.name, setting.summary)
}

#[test]
fn the_reference_matches_the_catalog() {
    let (path, page) = (concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md"), reference().unwrap());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(page.lines()), "run `UPDATE_DOCS=1 cargo test reference`");
}

#[test]
fn no_two_kinds_share_a_name_or_a_symbol() {
    for kind in Kind::all() {
        assert!(std::ptr::eq(Kind::named(kind.name).unwrap(), kind), "{kind:?}");
        assert!(kind.symbol.is_none_or(|symbol| Kind::with_symbol(symbol) == Some(kind)), "{kind:?}");
    }
}
