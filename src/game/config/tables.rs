//! The tables that config files, levels, packs and runs have in common.

use std::fmt::Write;

use super::Camera;
use crate::game::level::read_sprite_name;
use crate::game::schema::or_own;
use crate::sim::{
    Assists, BaseRules, HeroRules, Kind, KindSettings, LONGEST_LINE, MOST_LINES, Moves, Own, OwnNames, Physics, Pins,
    Rules, Score, Setting, SettingTable, Settings, Shape, Value, Vec2,
};
use crate::support::{Expected, Field, Fields, Problem, setting_value};

/// Far enough to cross the largest level.
const FARTHEST: f64 = 4096.0;
pub const MOST_STOPS: usize = 64;
pub const MOST_PHASES: usize = 16;

/// Reads what a level or a pack pins. It may use the pack's `own` names.
pub fn read_pins(file: &mut Fields, own: &OwnNames) -> Result<Pins, Problem> {
    Ok(Pins { base: read_table::<BaseRules>(file)?, ..read_values(file, own)? })
}

/// Reads `[physics]`, `[moves]`, `[player]`, `[score]`, `[camera]` and `[kinds]`.
pub(super) fn read_values(file: &mut Fields, own: &OwnNames) -> Result<Pins, Problem> {
    let mut pins = read_feel(file)?;
    pins.player = read_table::<HeroRules>(file)?;
    pins.score = read_table::<Score>(file)?;
    pins.kinds = file.read("kinds", |field| read_kinds(field, own))?.unwrap_or_default();
    Ok(pins)
}

/// Reads `[physics]`, `[moves]` and `[camera]`.
pub(super) fn read_feel(file: &mut Fields) -> Result<Pins, Problem> {
    let pins = file.read(Physics::NAME, read_physics)?.unwrap_or_default();
    Ok(Pins { moves: read_table::<Moves>(file)?, camera: read_table::<Camera>(file)?, ..pins })
}

/// Reads a run's rules over `base`.
pub fn read_rules(file: &mut Fields, base: &Rules, own: &OwnNames) -> Result<Rules, Problem> {
    let mut rules = base.pinned(&read_values(file, own)?);
    rules.assists = rules.assists.with(&read_table::<Assists>(file)?);
    Ok(rules)
}

/// What the file sets in the table of `T`.
fn read_table<T: SettingTable>(file: &mut Fields) -> Result<Settings, Problem> {
    Ok(file
        .read(T::NAME, |field| read_settings(field.table()?, T::SETTINGS, &OwnNames::default()))?
        .unwrap_or_default())
}

/// Reads all that is left in `table`.
pub fn read_settings(mut table: Fields, known: &[Setting], own: &OwnNames) -> Result<Settings, Problem> {
    let settings = read_known(&mut table, known, own)?;
    table.finish().map(|()| settings)
}

fn read_known(table: &mut Fields, known: &[Setting], own: &OwnNames) -> Result<Settings, Problem> {
    let mut settings = Settings::new();
    for setting in known {
        if let Some(value) =
            table.read(setting.name, |field| read_setting(field, setting, own).map_err(|it| it.about(setting)))?
        {
            settings.insert(setting.name, value);
        }
    }
    Ok(settings)
}

fn read_number(field: &Field, min: f64, max: f64, whole: bool) -> Result<f64, Problem> {
    if whole { field.whole(min as u32, max as u32).map(f64::from) } else { field.number(min, max) }
}

fn read_physics(field: &Field) -> Result<Pins, Problem> {
    let mut table = field.table()?;
    let mut pins =
        Pins { physics: read_known(&mut table, Physics::SETTINGS, &OwnNames::default())?, ..Pins::default() };
    let mut by_force = None;
    for name in [Pins::GRAVITY, Pins::JUMP_VELOCITY] {
        let Some(field) = table.take(name) else { continue };
        if let Some(other) = Pins::JUMP_SHAPE.iter().find(|other| pins.physics.contains_key(*other)) {
            let pairs = "give either jump_height and time_to_apex, or gravity and jump_velocity";
            return Err(Problem::at(field.key_span, format!("`{name}` cannot be mixed with `{other}`: {pairs}")));
        }
        pins.physics.insert(name, Value::Number(field.number(0.01, 1_000_000.0)?));
        by_force = Some(field);
    }
    if let Some((field, (height, time))) = by_force.zip(pins.derived_jump(Physics::default())) {
        for (name, value) in Pins::JUMP_SHAPE.into_iter().zip([height, time]) {
            let range = Physics::setting(name).and_then(Setting::range);
            if let Some((min, max)) = range.filter(|&(min, max)| !(min..=max).contains(&value)) {
                let range = format!("it must be from {min} to {max}");
                return Err(field.problem(format!("this makes {name} {value:.3}, which is out of range: {range}")));
            }
        }
    }
    table.finish().map(|()| pins)
}

fn read_kinds(field: &Field, own: &OwnNames) -> Result<KindSettings, Problem> {
    let mut kinds = KindSettings::new();
    for entry in field.table()?.rest() {
        let tunable = Kind::all().filter(|kind| !kind.settings().is_empty());
        let kind = entry.key_choice("kind", tunable.map(|kind| (kind.name, kind)))?;
        if kinds.insert(kind.name, read_settings(entry.table()?, kind.settings_for_all(), own)?).is_some() {
            return Err(Problem::at(entry.key_span, format!("`{}` is given twice", kind.name)));
        }
    }
    Ok(kinds)
}

pub fn read_setting(field: &Field, setting: &Setting, own: &OwnNames) -> Result<Value, Problem> {
    let named = |name: &'static str| (name, name);
    Ok(match setting.shape {
        Shape::Number { min, max, whole, .. } => Value::Number(read_number(field, min, max, whole)?),
        Shape::Flag { .. } => Value::Flag(field.flag()?),
        Shape::Choice { own: Some(Own::Sprite), .. } => Value::Choice(read_sprite_name(field)?),
        Shape::Choice { own: open_to, .. } => {
            let chosen = field.choice("name", setting.options(own).into_iter().map(named));
            Value::Choice(
                chosen.map_err(|problem| if let Some(own) = open_to { or_own(problem, own) } else { problem })?,
            )
        }
        Shape::Text { longest, .. } => Value::Text(field.text(longest)?),
        Shape::Lines if field.is_list() => {
            Value::Lines(field.list(MOST_LINES)?.iter().map(|line| line.text(LONGEST_LINE)).collect::<Result<_, _>>()?)
        }
        Shape::Lines => Value::Lines(vec![field.text(LONGEST_LINE)?]),
        Shape::Place => Value::Place(read_point(field)?),
        Shape::Pair { .. } => Value::Pair(read_point(field)?),
        Shape::Path { .. } => Value::Path(field.list(MOST_STOPS)?.iter().map(read_point).collect::<Result<_, _>>()?),
        Shape::Rules { .. } if setting.name == Physics::NAME => Value::Rules(read_physics(field)?.physics),
        Shape::Rules { settings } => Value::Rules(read_settings(field.table()?, settings, own)?),
        Shape::Phases { options, .. } => {
            let skill = |skill: &Field| skill.choice("skill", options().into_iter().map(named));
            Value::Phases(read_some(field, |phase| {
                if phase.is_list() { read_some(phase, skill) } else { Ok(vec![skill(phase)?]) }
            })?)
        }
    })
}

fn read_some<T>(field: &Field, read: impl Fn(&Field) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
    match field.list(MOST_PHASES)?.as_slice() {
        [] => Err(field.problem(format!("`{}` cannot have an empty list", field.key))),
        items => items.iter().map(read).collect(),
    }
}

pub fn read_point(field: &Field) -> Result<Vec2, Problem> {
    match field.list(usize::MAX).as_deref() {
        Ok([x, y]) => Ok(Vec2::new(read_coordinate(x)?, read_coordinate(y)?)),
        _ => Err(field
            .problem(format!("`{}` needs a pair of numbers here, such as [4, 0]", field.key))
            .wanting(Expected::pair(FARTHEST))),
    }
}

pub fn read_coordinate(field: &Field) -> Result<f64, Problem> {
    field.number(-FARTHEST, FARTHEST)
}

/// `pins` as text, each table after a blank line. Nothing if nothing is pinned.
pub fn write_pins(pins: &Pins) -> String {
    pins.tables().map(|(name, settings)| write_settings(name, settings)).concat() + &write_kinds(&pins.kinds)
}

/// Every value of `rules` as text, each table after a blank line.
pub fn write_rules(rules: &Rules) -> String {
    write_some_rules(rules, true)
}

/// Only the values that differ from the defaults, so the text stays the same when the game gains a setting.
pub fn write_changed_rules(rules: &Rules) -> String {
    write_some_rules(rules, false)
}

fn write_some_rules(Rules { physics, moves, player, score, kinds, assists }: &Rules, defaults: bool) -> String {
    let tables = [
        write_values(physics, defaults),
        write_values(moves, defaults),
        write_values(player, defaults),
        write_values(score, defaults),
        write_kinds(kinds),
        write_values(assists, false),
    ];
    tables.concat()
}

fn write_values<T: SettingTable>(table: &T, defaults: bool) -> String {
    let values =
        table.values().filter(|(setting, value)| defaults || T::default().get(setting.name).as_ref() != Some(value));
    write_table(T::NAME, values.map(|(setting, value)| (setting.name, setting_value(&value))))
}

fn write_kinds(kinds: &KindSettings) -> String {
    kinds.iter().map(|(kind, settings)| write_settings(&format!("kinds.{kind}"), settings)).collect()
}

fn write_settings(table: &str, settings: &Settings) -> String {
    write_table(table, settings.iter().map(|(&name, value)| (name, setting_value(value))))
}

/// A table after a blank line, or nothing if it would be empty.
pub fn write_table<'a>(name: &str, entries: impl Iterator<Item = (&'a str, toml_edit::Value)>) -> String {
    let mut lines = String::new();
    for (key, value) in entries {
        let _ = writeln!(lines, "{} = {value}", toml_edit::Key::new(key));
    }
    if lines.is_empty() { lines } else { format!("\n[{name}]\n{lines}") }
}
