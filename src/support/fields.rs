//! Reads parsed TOML forgivingly: any letter case, `4` for `4.0`, and a message with a place for all else.

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::names::same_name;
use super::{Expected, Problem, Span, printable, unknown_name};
use crate::sim::Rgb;

/// A table whose keys are taken one by one. What is left at the end is unknown.
pub struct Fields<'a> {
    /// In the order of the file.
    left: Vec<Field<'a>>,
    asked: Vec<&'static str>,
    span: Option<Span>,
}

/// A key and its value. The items of a list share the list's key.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub key: &'a str,
    pub key_span: Span,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(table: &'a DeTable<'a>, span: Option<Span>) -> Self {
        let field = |(key, value): (&'a Spanned<_>, _)| Field {
            key: AsRef::<str>::as_ref(key.get_ref()),
            key_span: key.span(),
            value,
        };
        let mut left: Vec<Field> = table.iter().map(field).collect();
        left.sort_by_key(|field| field.key_span.start);
        Self { left, asked: Vec::new(), span }
    }

    pub fn has(&self, name: &str) -> bool {
        self.left.iter().any(|field| same_name(field.key, name))
    }

    pub fn take(&mut self, name: &'static str) -> Option<Field<'a>> {
        self.asked.push(name);
        let index = self.left.iter().position(|field| same_name(field.key, name))?;
        Some(self.left.remove(index))
    }

    /// Takes the key if it is there, and reads it.
    pub fn read<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&Field<'a>) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.take(name).as_ref().map(read).transpose()
    }

    pub fn require(&mut self, name: &'static str) -> Result<Field<'a>, Problem> {
        self.take(name).ok_or_else(|| {
            let is_slip =
                |field: &&Field| strsim::damerau_levenshtein(&field.key.to_lowercase(), name) <= name.len().min(6) / 2;
            let problem = match self.left.iter().find(is_slip) {
                Some(slip) => {
                    Problem::at(slip.key_span.clone(), format!("unknown key `{}`; did you mean `{name}`?", slip.key))
                }
                None => Problem::at(self.span.clone().unwrap_or_default(), format!("`{name}` is missing")),
            };
            problem.coded("missing-key").wanting(Expected::Key(name))
        })
    }

    /// Refuses a `format` newer than `newest`. Call it first: nothing else in such a file can be judged.
    pub fn format(&mut self, newest: u32) -> Result<(), Problem> {
        let Some(field) = self.take("format") else { return Ok(()) };
        match field.whole(1, u32::MAX)? {
            format if format <= newest => Ok(()),
            format => Err(field
                .problem(format!("format {format} is newer than this Tilehop, which reads format {newest}; upgrade it"))
                .coded("newer-format")),
        }
    }

    /// For a table whose keys are the user's own.
    pub fn rest(self) -> Vec<Field<'a>> {
        self.left
    }

    pub fn finish(self) -> Result<(), Problem> {
        let Some(field) = self.left.first() else { return Ok(()) };
        let message = match self.asked.iter().find(|name| same_name(field.key, name)) {
            Some(name) => format!("`{name}` is given twice"),
            None => unknown_name("key", field.key, self.asked.iter().copied()),
        };
        Err(Problem::at(field.key_span.clone(), message).coded("unknown-key").wanting(Expected::OneOfKeys(self.asked)))
    }
}

impl<'a> Field<'a> {
    pub fn span(&self) -> Span {
        self.value.span()
    }

    pub fn problem(&self, message: impl AsRef<str>) -> Problem {
        Problem::at(self.span(), message)
    }

    fn must_be(&self, wanted: &str) -> Problem {
        self.problem(format!("`{}` must be {wanted}", self.key)).coded("wrong-type")
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn is_list(&self) -> bool {
        self.value.get_ref().is_array()
    }

    pub fn table(&self) -> Result<Fields<'a>, Problem> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table").wanting(Expected::Table))?;
        Ok(Fields::new(table, Some(self.span())))
    }

    /// The items of a list of at most `most`.
    pub fn list(&self, most: usize) -> Result<Vec<Self>, Problem> {
        let items =
            self.value.get_ref().as_array().ok_or_else(|| self.must_be("a list").wanting(Expected::List { most }))?;
        if let Some(extra) = items.get(most) {
            return Err(Problem::at(
                extra.span(),
                format!("`{}` has {} entries; the limit is {most}", self.key, items.len()),
            )
            .coded("too-large"));
        }
        Ok(items.iter().map(|value| Self { value, ..self.clone() }).collect())
    }

    pub fn number(&self, min: f64, max: f64) -> Result<f64, Problem> {
        let number = match self.value.get_ref() {
            DeValue::Integer(number) => {
                i128::from_str_radix(number.as_str(), number.radix()).ok().map(|number| number as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => return Err(self.must_be("a number, without quotes").wanting(Expected::number(min, max, false))),
        };
        match number {
            // Adding zero turns -0.0 into 0.0.
            Some(number) if (min..=max).contains(&number) => Ok(number + 0.0),
            Some(number) if number.is_nan() => Err(self.must_be(&format!("a number from {min} to {max}, not NaN"))),
            _ => Err(self
                .problem(format!("`{}` is out of range: it must be from {min} to {max}", self.key))
                .coded("out-of-range")),
        }
    }

    pub fn whole(&self, min: u32, max: u32) -> Result<u32, Problem> {
        let (min, max) = (min.into(), max.into());
        let number = self.number(min, max).map_err(|problem| problem.wanting(Expected::number(min, max, true)))?;
        if number.fract() == 0.0 { Ok(number as u32) } else { Err(self.must_be("a whole number")) }
    }

    pub fn flag(&self) -> Result<bool, Problem> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false").wanting(Expected::flag()))
    }

    /// The string as it was typed, control characters and all.
    pub fn raw_text(&self) -> Result<&'a str, Problem> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes").wanting(Expected::text()))
    }

    /// One line of at most `longest` characters, safe to show.
    pub fn text(&self, longest: usize) -> Result<String, Problem> {
        Ok(self.prose(longest)?.replace('\n', " "))
    }

    /// Lines of at most `longest` characters in all, safe to show, each without its indentation.
    pub fn prose(&self, longest: usize) -> Result<String, Problem> {
        let text = self.raw_text().map_err(|problem| problem.wanting(Expected::text_up_to(longest)))?;
        let lines: Vec<String> = text.trim().lines().map(|line| printable(line.trim())).collect();
        let prose = lines.join("\n");
        if prose.chars().count() > longest {
            return Err(self
                .problem(format!("`{}` is too long; the limit is {longest} characters", self.key))
                .coded("too-large"));
        }
        Ok(prose)
    }

    /// The option that the value names. A number names the option spelt the same way.
    pub fn choice<T>(&self, what: &str, options: impl IntoIterator<Item = (&'static str, T)>) -> Result<T, Problem> {
        let typed = match self.value.get_ref().as_integer() {
            Some(number) => number.as_str(),
            None => match self.raw_text() {
                Ok(text) => text,
                Err(problem) => {
                    let names: Vec<&str> = options.into_iter().map(|(name, _)| name).collect();
                    return Err(problem.wanting(Expected::name(&names)));
                }
            },
        };
        choose(what, typed, options).map_err(|message| self.problem(message).coded("unknown-name"))
    }

    /// The option that the key names.
    pub fn key_choice<T>(
        &self,
        what: &str,
        options: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Result<T, Problem> {
        let mut names = Vec::new();
        let chosen = choose(what, self.key, options.into_iter().inspect(|&(name, _)| names.push(name)));
        chosen.map_err(|message| {
            Problem::at(self.key_span.clone(), message).coded("unknown-key").wanting(Expected::OneOfKeys(names))
        })
    }

    /// `#rrggbb`, `#rgb` or one of a few names.
    pub fn color(&self) -> Result<Rgb, Problem> {
        let wanted = || Expected::color(&NAMED_COLORS.map(|(name, _)| name));
        let text = self.raw_text().map_err(|problem| problem.wanting(wanted()))?.trim();
        let digits: Option<Vec<u8>> =
            text.trim_start_matches('#').chars().map(|c| c.to_digit(16).map(|digit| digit as u8)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Rgb(r * 17, g * 17, b * 17)),
            Some(&[r1, r2, g1, g2, b1, b2]) => Ok(Rgb(r1 * 16 + r2, g1 * 16 + g2, b1 * 16 + b2)),
            _ if text.starts_with('#') => Err(self.must_be("a colour such as \"#4aa3df\"")),
            _ => self.choice("colour", NAMED_COLORS),
        }
    }

    /// For a type that reads itself, leaving out the keys named in `except`.
    pub fn deserialize<T: DeserializeOwned>(&self, except: &[&str]) -> Result<T, Problem> {
        Ok(T::deserialize(self.without(except).into_deserializer())?)
    }

    fn without(&self, except: &[&str]) -> Spanned<DeValue<'_>> {
        let mut value = self.value.clone();
        if let DeValue::Table(table) = value.get_mut() {
            let wanted = |(key, _): &(Spanned<std::borrow::Cow<str>>, _)| {
                !except.iter().any(|name| same_name(key.get_ref(), name))
            };
            *table = std::mem::take(table).into_iter().filter(wanted).collect();
        }
        value
    }
}

const NAMED_COLORS: [(&str, Rgb); 11] = [
    ("black", Rgb(0, 0, 0)),
    ("white", Rgb(255, 255, 255)),
    ("grey", Rgb(128, 128, 128)),
    ("gray", Rgb(128, 128, 128)),
    ("red", Rgb(255, 0, 0)),
    ("orange", Rgb(255, 150, 0)),
    ("yellow", Rgb(255, 255, 0)),
    ("green", Rgb(0, 200, 0)),
    ("cyan", Rgb(0, 255, 255)),
    ("blue", Rgb(0, 0, 255)),
    ("magenta", Rgb(255, 0, 255)),
];

pub fn choose<T>(what: &str, typed: &str, options: impl IntoIterator<Item = (&'static str, T)>) -> Result<T, String> {
    let mut names = Vec::new();
    for (name, option) in options {
        if same_name(typed, name) {
            return Ok(option);
        }
        names.push(name);
    }
    Err(unknown_name(what, typed, names))
}
