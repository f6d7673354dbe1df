//! Reads the keys that the vocabulary lists, and gives each value its one spelling.

use serde_json::json;
use toml::{Table, Value as Toml};

use super::Named;
use crate::game::config::read_setting;
use crate::game::schema::or_else;
use crate::sim::{Kind, Names, OwnNames, Part, Reference, Shape, StateTable, Value, Word};
use crate::support::{Expected, Field, Fields, Problem, Span, same_name, unknown_name};

const LONGEST_NAME: usize = 24;
const LONGEST_ART: usize = 64;

/// Of a hitbox's side, in tiles.
const SIDES: (f64, f64) = (0.1, 16.0);

pub(super) struct Reader<'a> {
    settings: &'a Table,
    spawnable: &'a [&'a str],
    /// A rule may name a state that comes after it, so these are checked at the end.
    pub states_named: Vec<Named>,
    pub sprites_named: Vec<Named>,
    /// Every key that has been read, for the checks that depend on the thing's role.
    pub keys_given: Vec<(&'static str, Span)>,
}

impl<'a> Reader<'a> {
    pub fn new(settings: &'a Table, spawnable: &'a [&'a str]) -> Self {
        Self { settings, spawnable, states_named: Vec::new(), sprites_named: Vec::new(), keys_given: Vec::new() }
    }

    /// Takes the words of `parts` out of `table`, and puts their values in `out`.
    pub fn read(&mut self, table: &mut Fields, parts: &[Part], out: &mut Table) -> Result<(), Problem> {
        for word in parts.iter().flat_map(|part| part.words()) {
            let Some(field) = table.take(word.setting.name) else { continue };
            let value = self.read_word(&field, word);
            out.insert(word.setting.name.into(), value.map_err(|problem| problem.about(&word.setting))?);
            self.keys_given.push((word.setting.name, field.key_span));
        }
        Ok(())
    }

    fn read_word(&mut self, field: &Field, word: &Word) -> Result<Toml, Problem> {
        let takes_setting = matches!(word.setting.shape, Shape::Number { .. } | Shape::Flag { .. });
        Ok(match (word.names, word.setting.shape, field.raw_text()) {
            (Some(Names::State), ..) => {
                let name = read_name(field)?;
                if [StateTable::NEXT, StateTable::FIRST].contains(&&*name) {
                    name
                } else {
                    self.read_state_name(field)?
                }
                .into()
            }
            (Some(Names::Kind), ..) => self.read_kind(field)?.into(),
            (Some(names @ (Names::Sprite | Names::Pose)), ..) => {
                let name = field.text(LONGEST_ART)?.to_lowercase();
                self.sprites_named.extend((names == Names::Sprite).then(|| (name.clone(), field.span())));
                name.into()
            }
            (_, Shape::Pair { .. }, _) => read_size(field)?,
            (_, shape, Ok(text)) if takes_setting && !self.settings.is_empty() => {
                self.read_reference(field, text, shape)?
            }
            _ => match read_setting(field, &word.setting, &OwnNames::default()) {
                Ok(Value::Number(number)) => number_value(number),
                Ok(Value::Flag(flag)) => flag.into(),
                Ok(Value::Choice(name)) => name.into(),
                Ok(_) => field.text(usize::MAX)?.into(),
                Err(problem) if takes_setting => return Err(or_setting(problem)),
                Err(problem) => return Err(problem),
            },
        })
    }

    pub fn read_state_name(&mut self, field: &Field) -> Result<String, Problem> {
        let name = read_name(field)?;
        self.states_named.push((name.clone(), field.span()));
        Ok(name)
    }

    fn read_kind(&self, field: &Field) -> Result<&'a str, Problem> {
        let built_in = Kind::all().filter(|kind| kind.is_sendable()).map(|kind| kind.name);
        let known = Vec::from_iter(self.spawnable.iter().copied().chain(built_in.map(|name| -> &'a str { name })));
        let typed = field.text(LONGEST_NAME)?;
        known.iter().copied().find(|name| same_name(&typed.to_lowercase(), name)).ok_or_else(|| {
            let message = match Kind::all().find(|kind| same_name(&typed, kind.name)) {
                Some(kind) => format!("a {} cannot be spawned", kind.name),
                None => unknown_name("kind to spawn", &typed, known.iter().copied()),
            };
            field.problem(message).coded("unknown-name")
        })
    }

    fn read_reference(&self, field: &Field, text: &str, shape: Shape) -> Result<Toml, Problem> {
        let Some(Reference { factor, name }) = Reference::parse(text) else {
            return Err(field.problem("a multiple of a setting is written with the number first, as in \"2 * speed\""));
        };
        let Some((name, setting)) = self.settings.iter().find(|(own, _)| same_name(name, own)) else {
            let message = unknown_name("setting", name, self.settings.keys().map(String::as_str));
            return Err(field.problem(message).coded("unknown-name"));
        };
        let (wants_flag, is_flag) = (matches!(shape, Shape::Flag { .. }), setting["default"].is_bool());
        if wants_flag != is_flag || is_flag && factor != 1.0 {
            let wanted = if wants_flag { "true or false" } else { "a number" };
            return Err(field
                .problem(format!("`{}` must be {wanted}, and `{text}` is not", field.key))
                .coded("wrong-type"));
        }
        Ok(if factor == 1.0 { name.clone() } else { format!("{factor} * {name}") }.into())
    }
}

/// Adds to what a refusal wanted that the name of a setting would do too.
fn or_setting(problem: Problem) -> Problem {
    or_else(problem, json!({ "type": "string", "description": "One of its own settings" }))
}

/// `4` and `4.0` are one value.
pub fn number_value(number: f64) -> Toml {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

fn read_size(field: &Field) -> Result<Toml, Problem> {
    let side = |side: &Field| side.number(SIDES.0, SIDES.1).map(number_value);
    match field.list(usize::MAX).as_deref() {
        Ok([width, height]) => Ok(vec![side(width)?, side(height)?].into()),
        _ => Err(field
            .problem(format!("`{}` needs a width and a height, such as [1, 2]", field.key))
            .wanting(Expected::pair(SIDES.1))),
    }
}

/// The name of a state, in small letters and with dashes between its words.
pub fn read_name(field: &Field) -> Result<String, Problem> {
    let name = field.text(LONGEST_NAME)?.to_lowercase().replace(['_', ' '], "-");
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '-') {
        return Err(field.problem("the name of a state is made of letters, digits and dashes"));
    }
    Ok(name)
}
