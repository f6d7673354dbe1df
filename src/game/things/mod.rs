//! Reads a thing's table of states, and checks all that can be checked before play. `docs/things.md` is the manual.

mod checks;
#[cfg(test)]
mod fuzz;
mod own_settings;
#[cfg(test)]
mod tests;
mod words;

use toml::{Table, Value as Toml};

use crate::sim::{Kind, Part, StateTable};
use crate::support::{Field, Fields, Problem, Span};
use words::Reader;

/// A table of states, with what was noticed in reading it.
pub struct ReadTable {
    pub table: StateTable,
    pub warnings: Vec<Problem>,
    /// Those that it names, which only its pack can look for.
    pub sprites: Vec<Named>,
}

/// The kind that a table's things are of. This can be asked before the table is read, which finds any mistake.
pub fn kind_of_table(thing: &Field) -> &'static Kind {
    let role = thing.table().ok().and_then(|mut table| table.take("role"));
    role.and_then(|role| role.choice("role", Kind::roles()).ok()).unwrap_or(Kind::default_role())
}

/// Reads all that is left in `table`. It may spawn the game's kinds, and those in `spawnable`.
pub fn read_state_table(mut table: Fields, spawnable: &[&str]) -> Result<ReadTable, Problem> {
    let mut data = Table::new();
    let settings = table.read("settings", own_settings::read)?.unwrap_or_default();
    let mut reader = Reader::new(&settings, spawnable);
    reader.read(&mut table, &[Part::Thing, Part::State], &mut data)?;
    type ReadList = fn(&mut Reader, &Field) -> Result<Toml, Problem>;
    let lists: [(_, ReadList); 6] = [
        ("weakness", |_, field| read_weakness(field)),
        ("entrance", read_steps),
        ("phases", read_phases),
        ("dying", read_steps),
        ("when", read_rules),
        ("defeat", read_actions),
    ];
    for (key, read) in lists {
        let Some(field) = table.take(key) else { continue };
        data.insert(key.into(), read(&mut reader, &field)?);
        reader.keys_given.push((key, field.key_span));
    }
    let states = table.require("states")?;
    table.finish()?;
    let states = read_some(&states, StateTable::MOST_STATES, |field| read_state(&mut reader, field))?;

    let (names, states): (Vec<_>, Vec<_>) = states.into_iter().unzip();
    checks::check_names(&names, &reader.states_named)?;
    data.insert("states".into(), states.into());
    if !settings.is_empty() {
        data.insert("settings".into(), settings.clone().into());
    }
    let warnings = checks::unreached(&data, &names);
    let table = StateTable::checked(data);
    checks::check_role(&table, &reader.keys_given)?;
    Ok(ReadTable { table, warnings, sprites: reader.sprites_named })
}

/// A name, and where the file has it.
pub type Named = (String, Span);

fn read_state(reader: &mut Reader, field: &Field) -> Result<(Named, Table), Problem> {
    let mut table = field.table()?;
    let name = table.require("name")?;
    let name = (words::read_name(&name)?, name.span());
    let mut state = Table::from_iter([("name".into(), name.0.clone().into())]);
    reader.read(&mut table, &[Part::State], &mut state)?;
    state.extend(table.read("enter", |field| read_actions(reader, field))?.map(|list| ("enter".into(), list)));
    state.extend(table.read("when", |field| read_rules(reader, field))?.map(|list| ("when".into(), list)));
    table.finish().map(|()| (name, state))
}

fn read_rules(reader: &mut Reader, field: &Field) -> Result<Toml, Problem> {
    read_rule_list(reader, field, &[Part::Condition, Part::Action])
}

fn read_actions(reader: &mut Reader, field: &Field) -> Result<Toml, Problem> {
    read_rule_list(reader, field, &[Part::Action])
}

/// One rule may go without the brackets of a list.
fn read_rule_list(reader: &mut Reader, field: &Field, parts: &[Part]) -> Result<Toml, Problem> {
    let rules = if field.is_table() { vec![field.clone()] } else { field.list(StateTable::MOST_RULES)? };
    let read = |rule: &Field| {
        let (mut table, mut data) = (rule.table()?, Table::new());
        reader.read(&mut table, parts, &mut data)?;
        table.finish()?;
        checks::check_rule(&data, parts.contains(&Part::Condition)).map_err(|message| rule.problem(message))?;
        Ok(data)
    };
    rules.iter().map(read).collect::<Result<Vec<_>, _>>().map(Toml::from)
}

fn read_phases(reader: &mut Reader, field: &Field) -> Result<Toml, Problem> {
    read_some(field, StateTable::MOST_PHASES, |phase| read_steps(reader, phase)).map(Toml::from)
}

fn read_steps(reader: &mut Reader, field: &Field) -> Result<Toml, Problem> {
    read_some(field, StateTable::MOST_STEPS, |state| reader.read_state_name(state)).map(Toml::from)
}

/// One move may go without the brackets of a list.
fn read_weakness(field: &Field) -> Result<Toml, Problem> {
    let read = |field: &Field| field.choice("move", StateTable::weaknesses().into_iter().map(|name| (name, name)));
    let moves = if field.is_list() { read_some(field, StateTable::MOST_WEAKNESSES, read)? } else { vec![read(field)?] };
    Ok(moves.into())
}

fn read_some<T>(field: &Field, most: usize, read: impl FnMut(&Field) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
    match field.list(most)?.as_slice() {
        [] => Err(field.problem(format!("`{}` cannot have an empty list", field.key))),
        items => items.iter().map(read).collect(),
    }
}
