//! Writes a level as a new, tidy file.

use toml_edit::{InlineTable, Value as Toml};

use super::grid::BLANK;
use super::logic::logic_text;
use super::scenes::scene_text;
use super::{FORMAT, Grid, LevelFile, Object};
use crate::game::config::{write_pins, write_table};
use crate::game::content::THINGS_KEY;
use crate::sim::{ColorRole, TICKS_PER_SECOND, Thing};
use crate::support::{inline_value, number_value, setting_value, text_value};

impl LevelFile {
    pub fn to_toml(&self) -> String {
        let mut text = format!("format = {FORMAT}\n");
        for (key, words) in [("name", &self.name), ("author", &self.author), ("description", &self.description)] {
            if !words.is_empty() {
                text += &format!("{key} = {}\n", text_value(words));
            }
        }
        text += &format!("theme = \"{}\"\n", self.look.theme.name());
        if let Some(time) = self.time_limit {
            text += &format!("time = {time}\n");
        }
        if self.heroes > 1 {
            text += &format!("heroes = {}\n", self.heroes);
        }
        text += &format!("tiles = {}\n", self.grid_value(&self.grid));
        text += &self.layers_table();
        text += &self.backdrops.to_toml();

        let color = |role: ColorRole| Some((role.name(), text_value(&self.look.color(role)?.to_string())));
        text += &write_table("colors", ColorRole::ALL.into_iter().filter_map(color));
        let seconds = |ticks| number_value((f64::from(ticks) * 100.0 / f64::from(TICKS_PER_SECOND)).round() / 100.0);
        text += &write_table("medals", self.medals.times().rev().map(|(medal, ticks)| (medal.name(), seconds(ticks))));
        let legend: Vec<(String, Toml)> =
            self.legend.iter().map(|(symbol, thing)| (symbol.to_string(), thing_value(thing))).collect();
        text += &write_table("legend", legend.iter().map(|(symbol, thing)| (symbol.as_str(), thing.clone())));
        for thing in self.vocabulary.level_things().iter() {
            let entries = thing.written.iter().map(|(key, value)| (key.as_str(), inline_value(value)));
            text += &write_table(&format!("{THINGS_KEY}.{}", toml_edit::Key::new(thing.name)), entries);
        }
        text += &write_pins(&self.pins);
        text.extend(self.objects.iter().map(object_text));
        text.extend(self.logic.iter().map(logic_text));
        text.extend(self.scenes.iter().map(scene_text));
        text
    }

    fn layers_table(&self) -> String {
        let side = |(key, grids): (&str, &[Grid])| match grids {
            [] => String::new(),
            [grid] => format!("{key} = {}\n", self.grid_value(grid)),
            _ => format!("{key} = [{}]\n", Vec::from_iter(grids.iter().map(|grid| self.grid_value(grid))).join(", ")),
        };
        if self.layers.count() == 0 {
            String::new()
        } else {
            format!("\n[layers]\n{}", self.layers.sides().map(side).concat())
        }
    }

    /// One of its grids as a TOML string. Air is written `.`, so that no blank is mistaken for indentation.
    pub fn grid_value(&self, grid: &Grid) -> String {
        let own_air = || self.legend.iter().find(|(_, thing)| thing.name() == "air").map(|(&symbol, _)| symbol);
        let air = if self.legend.contains_key(&'.') { own_air().unwrap_or(BLANK) } else { '.' };
        let lines = grid
            .rows()
            .flat_map(|row| row.iter().map(|&symbol| if symbol == BLANK { air } else { symbol }).chain(['\n']));
        let rows: String = lines.collect();
        let needs_escapes = rows.contains("'''") || rows.contains(|c: char| c.is_control() && c != '\n');
        if needs_escapes { text_value(&rows).to_string() } else { format!("'''\n{rows}'''") }
    }
}

/// A legend's value: a kind's name, or a table if it has settings.
pub fn thing_value(thing: &Thing) -> Toml {
    if thing.settings.is_empty() { text_value(thing.name()) } else { InlineTable::from_iter(entries(thing)).into() }
}

/// An `[[objects]]` table, after a blank line.
fn object_text(object: &Object) -> String {
    let mut entries: Vec<_> = entries(&object.thing).collect();
    entries.splice(1..1, [("x", number_value(object.at.x)), ("y", number_value(object.at.y))]);
    write_table("[objects]", entries.into_iter())
}

/// The kind, then the chosen settings in the order that the kind lists them.
fn entries(thing: &Thing) -> impl Iterator<Item = (&'static str, Toml)> {
    let settings = thing
        .known_settings()
        .iter()
        .filter_map(|setting| Some((setting.name, setting_value(thing.settings.get(setting.name)?))));
    std::iter::once(("kind", text_value(thing.name()))).chain(settings)
}
