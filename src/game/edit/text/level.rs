//! A level file's text, and that text with a draft's edits in it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::logic::change_logic;
use super::scenes::change_scenes;
use super::tables::{Changes, ListEntry, Tables};
use super::{line_ends, looks, rows};
use crate::game::content::Vocabulary;
use crate::game::edit::history::Content;
use crate::game::level::{Grid, Layout, LevelFile, Object, Rows, thing_value};
use crate::sim::{ColorRole, Pins, Plane, Settings, Thing};
use crate::support::{FileError, Source, Span, number_value, setting_value, text_value};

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
        let mut grids = self.changed_grids(now);
        grids.sort_by_key(|(span, _)| Reverse(span.start));
        grids.into_iter().for_each(|(span, value)| text.replace_range(span, &value));

        let (header, colors) = (header_changes(old, new), color_changes(old, new));
        // A character that the editor added is written only if a grid uses it. Air always is, since blanks may be written as it.
        let is_news = |(symbol, thing): &(&char, &Thing)| match old.legend.get(symbol) {
            Some(before) => before != *thing,
            None => new.uses(**symbol) || **thing == crate::game::edit::air(),
        };
        let legend: Vec<_> = new.legend.iter().filter(is_news).collect();
        if !(header.is_empty()
            && colors.is_empty()
            && new.pins == old.pins
            && new.backdrops == old.backdrops
            && !looks::has_other_layers(old, now)
            && new.logic == old.logic
            && new.scenes == old.scenes
            && legend.is_empty()
            && new.objects == old.objects)
        {
            let mut tables = Tables::parse(&text);
            tables.change_above("tiles", header);
            tables.change_in(&["colors"], colors);
            looks::list_layers(&mut tables, old, now);
            looks::change_backdrops(&mut tables, &old.backdrops, &new.backdrops);
            change_pins(&mut tables, &old.pins, &new.pins);
            for (symbol, thing) in legend {
                tables.set_exactly("legend", &symbol.to_string(), thing_value(thing));
            }
            let entry = |(object, &origin): (_, &Option<usize>)| ListEntry {
                origin,
                changes: object_changes(origin.map(|origin| &old.objects[origin]), object),
            };
            tables.rewrite_list("objects", "kind", new.objects.iter().zip(&now.origins).map(entry).collect());
            change_logic(&mut tables, &old.logic, &new.logic);
            change_scenes(&mut tables, &old.scenes, &new.scenes);
            text = tables.finish();
        }
        line_ends::restored(&text, &self.text)
    }

    /// The new value of each of the file's grids that has changed, with the place of the old one.
    fn changed_grids(&self, now: &Content) -> Vec<(Span, String)> {
        let changed = |((_, new), origin): ((Plane, &Grid), &Option<Plane>)| {
            let old = self.file.plane((*origin)?).filter(|&old| old != new)?;
            let layer = self.layout.layers.iter().find(|layer| Some(layer.plane) == *origin);
            let (span, rows) = layer.map_or((&self.layout.tiles, &self.layout.rows), |it| (&it.value, &it.rows));
            Some((span.clone(), self.grid_value(span, rows, (old, new), now)))
        };
        now.file.planes().zip(&now.plane_origins).filter_map(changed).collect()
    }

    /// The closest way of writing a grid that reads back as the same grid.
    fn grid_value(&self, span: &Span, rows: &Rows, (old, grid): (&Grid, &Grid), now: &Content) -> String {
        let quoted = &self.source.text()[span.clone()];
        let reads_back = |value: &String| {
            LevelFile::parse(&Source::new("", &format!("tiles = {value}"))).is_ok_and(|(read, _)| {
                let same = |(read, symbol): (&char, &char)| read == symbol || *symbol == ' ';
                read.grid.size() == grid.size() && read.grid.cells().iter().zip(grid.cells()).all(same)
            })
        };
        let attempt = |spelled_out| rows::rewritten(quoted, rows, (old, grid), now, spelled_out);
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
    for name in new.thing.known_settings().iter().map(|setting| setting.name) {
        let now = new.thing.settings.get(name);
        if old.and_then(|old| old.thing.settings.get(name)) != now {
            changes.push((name, now.map(setting_value)));
        }
    }
    changes
}
