//! Things whose behaviour is a table of states. `docs/things.md` is the manual.
//!
//! A [`StateTable`] is the table as a file gave it. With a placement's settings it becomes a [`machine::Machine`], which
//! is an ordinary [`Behavior`]. All that changes in play is a [`Cursor`] in the actor.

mod actions;
mod arena;
pub(super) mod built_in;
mod conditions;
mod handling;
mod hits;
mod keys;
mod machine;
mod motion;
mod own_settings;
mod roles;
mod script;
mod spawning;
mod state;
mod telling;
mod tick;

use std::sync::OnceLock;

use toml::{Table, Value as Toml};

use super::behavior::Behavior;
use super::reader::SettingsReader;
use super::{Kind, Setting, Vec2};
use hits::Hits;
use keys::{Keys, Scope};
pub use keys::{Names, Part, Word};
use machine::{Machine, Traits};
pub use own_settings::{OwnSetting, Reference};
use roles::ThingRole;
use state::State;

/// A thing's table, already checked, with every key and name in its one spelling.
#[derive(Debug)]
pub struct StateTable {
    data: Table,
    settings: OnceLock<Vec<Setting>>,
}

impl PartialEq for StateTable {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data
    }
}

/// Where an actor is in its table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cursor {
    pub state: u8,
    /// Its place in the lists of `entrance`, `phases` and `dying`, laid end to end.
    step: u8,
    /// What has hit it since it last thought.
    hits: Hits,
}

/// The keys that change how a thing looks or what it says, and nothing else.
const ONLY_SHOWN: [&str; 9] =
    ["sprite", "pose", "flash", "flash_last", "hidden", "hangs_by", "runs_on", "say", "about"];

impl StateTable {
    pub const MOST_STATES: usize = 32;
    /// In each list of them.
    pub const MOST_RULES: usize = 12;
    pub const MOST_PHASES: usize = 8;
    /// In each phase, and in `entrance` and `dying`. All of them together fit in a byte.
    pub const MOST_STEPS: usize = 24;
    pub const MOST_WEAKNESSES: usize = 6;
    /// Of the [`bulk`](Self::bulk) of a level's things together, since each is made ready before play.
    pub const MOST_BULK: usize = 50_000;
    /// What `go` may name besides a state.
    pub const NEXT: &str = "next";
    pub const FIRST: &str = "first";

    /// `data` must have a state, and keep to the limits above.
    pub fn checked(data: Table) -> Self {
        Self { data, settings: OnceLock::new() }
    }

    pub fn data(&self) -> &Table {
        &self.data
    }

    fn role(&self) -> ThingRole {
        Traits::read(&mut Keys::of(&self.data, &Scope::EMPTY)).role
    }

    /// The kind that its things are of, which gives them a category and a sprite to fall back on.
    pub fn kind(&self) -> &'static Kind {
        self.role().kind()
    }

    /// What each placement may set.
    pub fn settings(&self) -> &[Setting] {
        self.settings.get_or_init(|| self.kind().list_settings(Some(self)))
    }

    /// How many states and rules it comes to in play, where the rules of the whole thing are in each state.
    pub fn bulk(&self) -> usize {
        let rules = |table| ["enter", "when", "defeat"].map(|key| list_in(table, key).len()).iter().sum::<usize>();
        self.states().map(|state| 1 + rules(state) + rules(&self.data)).sum()
    }

    pub fn is_boss(&self) -> bool {
        self.role() == ThingRole::Boss
    }

    /// The tiles that it is laid out on. Only a platform fills more than its cell.
    pub fn footprint(&self) -> Vec2 {
        match (self.role(), self.states().next()) {
            (role @ ThingRole::Platform, Some(first)) => {
                State::read(&mut Keys::of(first, &Scope::EMPTY).over(&self.data), role).size
            }
            _ => Vec2::new(1.0, 1.0),
        }
    }

    /// The names of the kinds that it makes.
    pub fn spawns(&self) -> Vec<&str> {
        let lists =
            self.states().chain([&self.data]).flat_map(|table| ["enter", "when", "defeat"].map(|key| (table, key)));
        lists.flat_map(|(table, key)| tables_in(table, key)).filter_map(|rule| rule.get("spawn")?.as_str()).collect()
    }

    /// All that bears on play, the same however the file is laid out.
    pub fn play_text(&self) -> String {
        let mut data = self.data.clone();
        data.remove("name");
        describe(&data.into())
    }

    pub(super) fn behavior(&self, reader: &mut SettingsReader) -> Box<dyn Behavior> {
        Box::new(Machine::new(self, reader))
    }

    fn states(&self) -> impl Iterator<Item = &Table> {
        tables_in(&self.data, "states")
    }
}

fn list_in<'a>(table: &'a Table, key: &str) -> &'a [Toml] {
    table.get(key).and_then(Toml::as_array).map_or(&[], Vec::as_slice)
}

fn tables_in<'a>(table: &'a Table, key: &str) -> impl Iterator<Item = &'a Table> + use<'a> {
    list_in(table, key).iter().filter_map(Toml::as_table)
}

fn number_in(value: &Toml) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|number| number as f64))
}

fn describe(value: &Toml) -> String {
    match value {
        Toml::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(describe)).join(",")),
        Toml::Table(table) => {
            let entries = table.iter().filter(|(key, _)| !ONLY_SHOWN.contains(&key.as_str()));
            let mut entries = Vec::from_iter(entries.map(|(key, value)| format!("{key}={}", describe(value))));
            entries.sort();
            format!("{{{}}}", entries.join(","))
        }
        Toml::String(text) => format!("'{text}'"),
        Toml::Boolean(flag) => flag.to_string(),
        _ => number_in(value).unwrap_or_default().to_string(),
    }
}
