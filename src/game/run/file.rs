//! Run files.

use std::path::Path;

use super::inputs::LONGEST_RUN;
use super::{Ending, Inputs, Run};
use crate::game::config::{read_point, read_rules, write_rules, write_table};
use crate::game::content::Vocabulary;
use crate::sim::{BitSet, Counters, Entry, Form, Heroes, LevelProgress, Logic, Outcome, RULES_VERSION, Rules, Value};
use crate::support::{
    Field, FileError, LARGEST_FILE, Problem, SizeLimit, Source, number_value, setting_value, text_value,
};

const FORMAT: u32 = 1;

/// Room for the largest level, escaped, and a long run.
const LARGEST_RUN_FILE: u64 = 4 * LARGEST_FILE;

impl Run {
    pub fn load(path: &Path, rules: &Rules) -> Result<Self, FileError> {
        Self::parse(&Source::read_up_to(path, LARGEST_RUN_FILE)?, rules)
    }

    /// A run written by hand plays under `rules`. A recording has its own.
    pub fn parse(source: &Source, rules: &Rules) -> Result<Self, FileError> {
        let entries = LONGEST_RUN as usize;
        let most = SizeLimit { entries_of_a_list: entries, entries_in_all: entries, ..SizeLimit::default() };
        source.parse_up_to(most, |mut fields| {
            fields.format(FORMAT)?;
            let rules_version = fields.read("rules_version", |field| field.whole(1, u32::MAX))?;
            let vocabulary = fields.read("pack", |field| Vocabulary::read(field, source))?.unwrap_or_default();
            let base = &rules_version.map_or_else(|| rules.clone(), rules_left_out);
            let level = fields.read("level", read_level)?;
            // What is set for all of a kind may name one of the level's own things.
            let with_level = level.as_ref().filter(|_| fields.has("kinds")).and_then(|it| vocabulary.of_level(it).ok());
            let run = Self {
                inputs: Inputs::read(&fields.require("inputs")?)?,
                partners: fields.read("partners", read_partners)?.unwrap_or_default(),
                entry: fields.read("entry", read_entry)?.unwrap_or_default(),
                rules: read_rules(&mut fields, base, with_level.as_ref().unwrap_or(&vocabulary).own_names())?,
                level,
                vocabulary,
                ending: fields.read("ending", read_ending)?,
                rules_version: rules_version.unwrap_or(RULES_VERSION),
                changed_midway: fields.read("changed_midway", |field| field.text(200))?,
            };
            fields.finish().map(|()| run)
        })
    }

    /// The rules of a player with no config, in the version that recorded it.
    pub fn default_rules(&self) -> Rules {
        rules_left_out(self.rules_version)
    }

    pub fn to_toml(&self) -> String {
        let mut text = format!("format = {FORMAT}\nrules_version = {}\n", self.rules_version);
        if let Some(what) = &self.changed_midway {
            text += &format!("changed_midway = {}\n", text_value(what));
        }
        text += &format!("inputs = {}\n", write_inputs(&self.inputs));
        if !self.partners.is_empty() {
            text += &format!("partners = [{}]\n", Vec::from_iter(self.partners.iter().map(write_inputs)).join(", "));
        }

        let entry = [
            (self.entry.form != Form::Small).then(|| ("form", text_value(self.entry.form.name()))),
            self.entry.checkpoint.map(|cell| ("checkpoint", setting_value(&Value::Place(cell)))),
            self.entry.bosses_beaten.then(|| ("bosses_beaten", true.into())),
        ];
        let Entry { mut progress, mut fallen_bosses, counters: Counters { counts, mut counted }, .. } = self.entry;
        let parts = progress
            .parts()
            .into_iter()
            .chain([("fallen_bosses", &mut fallen_bosses), ("counted", &mut counted)])
            .filter(|(_, marks)| !marks.is_empty());
        let parts = parts.map(|(name, marks)| (name, marks.iter().map(|number| number as i64).collect()));
        let last_counted = counts.iter().rposition(|&count| count > 0);
        let counts =
            last_counted.map(|last| ("counts", counts[..=last].iter().map(|&count| i64::from(count)).collect()));
        text += &write_table("entry", entry.into_iter().flatten().chain(parts).chain(counts));
        let ending = self.ending.iter().flat_map(|ending| {
            let numbers = [
                ("ticks", ending.ticks.into()),
                ("score", ending.score.into()),
                ("x", ending.place.x),
                ("y", ending.place.y),
            ];
            std::iter::once(("outcome", text_value(ending.outcome.name())))
                .chain(numbers.map(|(key, number)| (key, number_value(number))))
        });
        text += &write_table("ending", ending);
        text += &write_rules(&self.rules);
        text += &write_table("pack", self.vocabulary.entries(self.level.as_ref(), &self.rules.kinds));
        let level = self
            .level
            .iter()
            .flat_map(|level| [("file", text_value(level.name())), ("text", text_value(level.text()))]);
        text + &write_table("level", level)
    }
}

/// What a recording means by leaving a setting out, as it does those that came after it.
fn rules_left_out(rules_version: u32) -> Rules {
    let mut rules = Rules::default();
    rules.player.safe_on_spikes = rules_version == 1;
    rules.player.waits_for_footing = rules_version == 1;
    rules
}

fn write_inputs(inputs: &Inputs) -> String {
    format!("[\n{}]", String::from_iter(inputs.entries().map(|entry| format!("    \"{entry}\",\n"))))
}

fn read_partners(field: &Field) -> Result<Vec<Inputs>, Problem> {
    field.list(Heroes::MOST - 1)?.iter().map(Inputs::read).collect()
}

fn read_entry(field: &Field) -> Result<Entry, Problem> {
    let mut table = field.table()?;
    let mut progress = LevelProgress::default();
    for (name, marks) in progress.parts() {
        *marks = table.read(name, read_marks)?.unwrap_or_default();
    }
    let entry = Entry {
        progress,
        form: table
            .read("form", |field| field.choice("form", Form::ALL.map(|form| (form.name(), form))))?
            .unwrap_or_default(),
        checkpoint: table.read("checkpoint", read_point)?,
        fallen_bosses: table.read("fallen_bosses", read_marks)?.unwrap_or_default(),
        bosses_beaten: table.read("bosses_beaten", Field::flag)?.unwrap_or_default(),
        counters: Counters {
            counts: table.read("counts", read_counts)?.unwrap_or_default(),
            counted: table.read("counted", read_marks)?.unwrap_or_default(),
        },
    };
    table.finish().map(|()| entry)
}

fn read_counts(field: &Field) -> Result<[u8; Logic::MOST_COUNTERS], Problem> {
    let mut counts = [0; Logic::MOST_COUNTERS];
    for (count, item) in counts.iter_mut().zip(field.list(Logic::MOST_COUNTERS)?) {
        *count = item.whole(0, Logic::HIGHEST_COUNT.into())? as u8;
    }
    Ok(counts)
}

fn read_marks(field: &Field) -> Result<BitSet, Problem> {
    field.list(BitSet::MOST)?.iter().map(|mark| Ok(mark.whole(0, BitSet::MOST as u32 - 1)? as usize)).collect()
}

fn read_ending(field: &Field) -> Result<Ending, Problem> {
    let mut table = field.table()?;
    let outcomes = [Outcome::Playing, Outcome::Won, Outcome::Dead].map(|outcome| (outcome.name(), outcome));
    let mut coordinate = |name| table.require(name)?.number(-1e9, 1e9);
    let ending = Ending {
        place: crate::sim::Vec2::new(coordinate("x")?, coordinate("y")?),
        outcome: table.require("outcome")?.choice("outcome", outcomes)?,
        ticks: table.require("ticks")?.whole(0, u32::MAX)?,
        score: table.require("score")?.whole(0, u32::MAX)?,
    };
    table.finish().map(|()| ending)
}

/// The file's name is only ever shown, never opened.
fn read_level(field: &Field) -> Result<Source, Problem> {
    if !field.is_table() {
        return Err(field.problem("a run cannot name a level's file; leave this out and pass --level"));
    }
    let mut table = field.table()?;
    let source = Source::new(table.require("file")?.raw_text()?, table.require("text")?.raw_text()?);
    table.finish().map(|()| source)
}
