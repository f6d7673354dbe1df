//! A level file's text, and that text with a draft's edits in it.

use std::collections::BTreeSet;

use super::tables::{Changes, ListEntry, Tables};
use super::{line_ends, rows};
use crate::game::content::Vocabulary;
use crate::game::edit::history::Content;
use crate::game::level::{Layout, LevelFile, Object, thing_value};
use crate::sim::{ColorRole, Pins, Settings, Thing};
use crate::support::{FileError, Source, number_value, setting_value, text_value};

pub struct LevelText {
    /// With its BOM and line ends.
    text: String,
    source: Source,
    file: LevelFile,
    layout: Layout,
}

impl LevelText {
    pub fn parse(name: &str, text: &str, vocabulary: &Vocabulary) -> Result<Self, FileError> {
        let source = Source::new(name, text);
        let (file, layout) = LevelFile::parse_with(&source, vocabulary)?;
        Ok(Self { text: text.into(), source, file, layout })
    }

    pub fn file(&self) -> &LevelFile {
        &self.file
    }

    pub fn rewritten(&self, now: &Content) -> String {
        let (old, new) = (&self.file, &now.file);
        let mut text = self.source.text().to_owned();
        if new.grid != old.grid {
            text.replace_range(self.layout.tiles.clone(), &self.tiles_value(now));
        }

        let (header, colors) = (header_changes(old, new), color_changes(old, new));
        // A character that the editor added is written only if the grid uses it. Air always is, since blanks may be written as it.
        let is_news = |(symbol, thing): &(&char, &Thing)| match old.legend.get(symbol) {
            Some(before) => before != *thing,
            None => new.grid.cells().contains(symbol) || **thing == crate::game::edit::air(),
        };
        let legend: Vec<_> = new.legend.iter().filter(is_news).collect();
        if !(header.is_empty()
            && colors.is_empty()
            && new.pins == old.pins
            && legend.is_empty()
            && new.objects == old.objects)
        {
            let mut tables = Tables::parse(&text);
            tables.change_above("tiles", header);
            tables.change_in(&["colors"], colors);
            change_pins(&mut tables, &old.pins, &new.pins);
            for (symbol, thing) in legend {
                tables.set_exactly("legend", &symbol.to_string(), thing_value(thing));
            }
            let entry = |(object, &origin): (_, &Option<usize>)| ListEntry {
                origin,
                changes: object_changes(origin.map(|origin| &old.objects[origin]), object),
            };
            tables.rewrite_list("objects", "kind", new.objects.iter().zip(&now.origins).map(entry).collect());
            text = tables.finish();
        }
        line_ends::restored(&text, &self.text)
    }

    /// The closest way of writing the grid that reads back as the same grid.
    fn tiles_value(&self, now: &Content) -> String {
        let (quoted, grid) = (&self.source.text()[self.layout.tiles.clone()], &now.file.grid);
        let reads_back = |value: &String| {
            LevelFile::parse(&Source::new("", &format!("tiles = {value}"))).is_ok_and(|(read, _)| {
                let same = |(read, symbol): (&char, &char)| read == symbol || *symbol == ' ';
                read.grid.size() == grid.size() && read.grid.cells().iter().zip(grid.cells()).all(same)
            })
        };
        let attempt = |spelled_out| rows::rewritten(quoted, &self.layout.rows, &self.file, now, spelled_out);
        [now.shift.x != 0, true]
            .into_iter()
            .filter_map(attempt)
            .find(reads_back)
            .unwrap_or_else(|| now.file.grid_value(grid))
    }
}

fn header_changes(old: &LevelFile, new: &LevelFile) -> Changes {
    let words = |key, old: &str, new: &str| (old != new).then(|| (key, (!new.is_empty()).then(|| text_value(new))));
    let changes = [
        words("name", &old.name, &new.name),
        words("author", &old.author, &new.author),
        words("description", &old.description, &new.description),
        (old.look.theme != new.look.theme).then(|| ("theme", Some(text_value(new.look.theme.name())))),
        (old.time_limit != new.time_limit).then(|| ("time", new.time_limit.map(|time| number_value(time.into())))),
        (old.heroes != new.heroes).then(|| ("heroes", (new.heroes > 1).then(|| number_value(new.heroes as f64)))),
    ];
    changes.into_iter().flatten().collect()
}

fn change_pins(tables: &mut Tables, old: &Pins, new: &Pins) {
    for ((name, old), (_, new)) in old.tables().into_iter().zip(new.tables()) {
        tables.change_in(&[name], setting_changes(old, new));
    }
    let none = Settings::new();
    for kind in BTreeSet::from_iter(old.kinds.keys().chain(new.kinds.keys())) {
        let [old, new] = [old, new].map(|pins| pins.kinds.get(kind).unwrap_or(&none));
        tables.change_in(&["kinds", kind], setting_changes(old, new));
    }
}

fn setting_changes(old: &Settings, new: &Settings) -> Changes {
    let names = BTreeSet::from_iter(old.keys().chain(new.keys())).into_iter();
    names.filter(|&name| old.get(name) != new.get(name)).map(|&name| (name, new.get(name).map(setting_value))).collect()
}

fn color_changes(old: &LevelFile, new: &LevelFile) -> Changes {
    let changed = ColorRole::ALL.into_iter().filter(|&role| old.look.color(role) != new.look.color(role));
    changed.map(|role| (role.name(), new.look.color(role).map(|color| text_value(&color.to_string())))).collect()
}

fn object_changes(old: Option<&Object>, new: &Object) -> Changes {
    let mut changes = Changes::new();
    if !old.is_some_and(|old| old.thing.is_same_kind(&new.thing)) {
        changes.push(("kind", Some(text_value(new.thing.name()))));
    }
    for (name, before, now) in [("x", old.map(|old| old.at.x), new.at.x), ("y", old.map(|old| old.at.y), new.at.y)] {
        changes.extend((before != Some(now)).then(|| (name, Some(number_value(now)))));
    }
    for name in new.thing.kind.settings().iter().map(|setting| setting.name) {
        let now = new.thing.settings.get(name);
        if old.and_then(|old| old.thing.settings.get(name)) != now {
            changes.push((name, now.map(setting_value)));
        }
    }
    changes
}
