//! The mistakes that show only in several keys together.

use toml::{Table, Value as Toml};

use super::Named;
use crate::sim::{Part, StateTable};
use crate::support::{Problem, Span, unknown_name};

/// The keys that only say how something is spawned.
const OF_SPAWN: [&str; 4] = ["from", "aim", "speed", "height"];

/// A rule with no conditions of its own is one of `enter` or `defeat`.
pub fn check_rule(rule: &Table, has_conditions: bool) -> Result<(), String> {
    if let Some(key) = OF_SPAWN.iter().find(|key| rule.contains_key(**key) && !rule.contains_key("spawn")) {
        return Err(format!("in a rule, `{key}` says how a `spawn` is sent, and this rule has none"));
    }
    if !has_conditions && rule.contains_key("go") {
        return Err("only a rule in `when` can `go` to a state".into());
    }
    if !Part::Action.words().iter().any(|word| rule.contains_key(word.setting.name)) {
        return Err("this rule does nothing; give it an action, such as `go`".into());
    }
    Ok(())
}

/// Each state has a name of its own, and each name that is `used` is a state's.
pub fn check_names(states: &[Named], used: &[Named]) -> Result<(), Problem> {
    for (index, (name, span)) in states.iter().enumerate() {
        if [StateTable::NEXT, StateTable::FIRST].contains(&name.as_str()) {
            return Err(Problem::at(
                span.clone(),
                format!("`go = \"{name}\"` has a meaning of its own; choose another name"),
            ));
        }
        if states[..index].iter().any(|(other, _)| other == name) {
            return Err(Problem::at(span.clone(), format!("there is already a state called `{name}`")));
        }
    }
    let names = || states.iter().map(|(name, _)| name.as_str());
    match used.iter().find(|(name, _)| !names().any(|state| state == name)) {
        Some((name, span)) => {
            Err(Problem::at(span.clone(), unknown_name("state", name, names())).coded("unknown-name"))
        }
        None => Ok(()),
    }
}

pub fn check_role(table: &StateTable, keys: &[(&str, Span)]) -> Result<(), Problem> {
    let (refused, why): (&[&str], _) = match table.is_boss() {
        true => (&["solid", "pushable", "carryable"], "a boss cannot be"),
        false => (&["name", "weakness", "dying"], "only a boss has"),
    };
    let given = |wanted: &[&str]| keys.iter().find(|(key, _)| wanted.contains(key));
    if let Some((key, span)) = given(refused) {
        return Err(Problem::at(span.clone(), format!("{why} `{key}`")));
    }
    match given(&["entrance", "dying"]).filter(|_| given(&["phases"]).is_none()) {
        Some((key, span)) => Err(Problem::at(span.clone(), format!("a thing with `{key}` needs `phases` too"))),
        None => Ok(()),
    }
}

/// A warning for each state that nothing leads to.
pub fn unreached(thing: &Table, names: &[Named]) -> Vec<Problem> {
    let index_of = |name: &str| names.iter().position(|(state, _)| state == name);
    let lists = list(thing.get("phases")).iter().chain(thing.get("entrance")).chain(thing.get("dying"));
    let listed = lists.flat_map(|states| list(Some(states)));
    let mut pending = Vec::from_iter(listed.filter_map(|name| index_of(name.as_str()?)));
    let has_phases = !pending.is_empty();
    if !has_phases {
        pending.push(0);
    }
    let mut is_reached = vec![false; names.len()];
    while let Some(index) = pending.pop() {
        if std::mem::replace(&mut is_reached[index], true) {
            continue;
        }
        let rules = list(thing.get("when")).iter().chain(list(thing["states"][index].get("when")));
        pending.extend(rules.filter_map(|rule| match rule.get("go")?.as_str()? {
            StateTable::NEXT if !has_phases => Some((index + 1) % names.len()),
            name => index_of(name),
        }));
    }
    let warn = |(name, span): &Named| {
        let message = format!("the state `{name}` is never reached: no rule leads to it");
        Problem::at(span.clone(), message).coded("unreached-state").warning()
    };
    names.iter().zip(is_reached).filter(|(_, is_reached)| !is_reached).map(|(name, _)| warn(name)).collect()
}

fn list(value: Option<&Toml>) -> &[Toml] {
    value.and_then(Toml::as_array).map_or(&[], Vec::as_slice)
}
