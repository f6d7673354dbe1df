//! How the parts of a table get their values. As with settings, to ask for a key is also to declare it, so the parser,
//! the schema and the manual all come from the code that uses the key.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use toml::{Table, Value as Toml};

use super::machine::Traits;
use super::own_settings::Reference;
use super::state::State;
use super::{StateTable, ThingRole, actions, conditions, number_in};
use crate::sim::reader::Choice;
use crate::sim::{Channel, KindId, Role, Setting, Shape, Value, Vec2, lasting, ticks};

/// A key that a part of a table may have.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub setting: Setting,
    /// What it names, if it is text that names something.
    pub names: Option<Names>,
    /// Whether leaving it out means something other than the default of its setting.
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    State,
    Kind,
    Sprite,
    Pose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Thing,
    State,
    Condition,
    Action,
}

impl Part {
    pub const ALL: [Self; 4] = [Self::Thing, Self::State, Self::Condition, Self::Action];

    pub fn words(self) -> &'static [Word] {
        static WORDS: LazyLock<[Vec<Word>; 4]> = LazyLock::new(|| Part::ALL.map(Part::ask));
        &WORDS[self as usize]
    }

    fn ask(self) -> Vec<Word> {
        let mut keys = Keys { tables: [None; 2], scope: &Scope::EMPTY, asked: Some(Vec::new()) };
        match self {
            Self::Thing => _ = Traits::read(&mut keys),
            Self::State => _ = State::read(&mut keys, ThingRole::Enemy),
            Self::Condition => _ = conditions::read(&mut keys),
            Self::Action => _ = actions::read(&mut keys),
        }
        keys.asked.unwrap_or_default()
    }
}

/// What the names in one table stand for.
pub(super) struct Scope<'a> {
    /// The values of the placement's own settings.
    pub settings: &'a [(&'a str, Value)],
    pub states: &'a [&'a str],
    pub kinds: &'a [(&'a str, KindId)],
}

impl Scope<'static> {
    pub const EMPTY: Self = Self { settings: &[], states: &[], kinds: &[] };
}

impl Scope<'_> {
    pub fn state(&self, name: &str) -> Option<u8> {
        self.states.iter().position(|state| *state == name).map(|index| index as u8)
    }

    fn setting(&self, name: &str) -> Option<&Value> {
        self.settings.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }
}

pub(super) struct Keys<'a> {
    /// The second gives what the first leaves out.
    tables: [Option<&'a Table>; 2],
    pub scope: &'a Scope<'a>,
    /// Kept only while the vocabulary is being listed.
    asked: Option<Vec<Word>>,
}

type Name = &'static str;
type Summary = &'static str;
type Range = RangeInclusive<f64>;

const LONGEST_NAME: usize = 24;

impl<'a> Keys<'a> {
    pub fn of(table: &'a Table, scope: &'a Scope<'a>) -> Self {
        Self { tables: [Some(table), None], scope, asked: None }
    }

    pub fn over(self, defaults: &'a Table) -> Self {
        Self { tables: [self.tables[0], Some(defaults)], ..self }
    }

    fn ask(&mut self, name: Name, shape: Shape, summary: Summary) -> Option<&'a Toml> {
        if let Some(asked) = &mut self.asked {
            let setting = Setting { name, summary, shape, role: Role::Plain };
            asked.push(Word { setting, names: None, is_optional: true });
        }
        self.tables.into_iter().flatten().find_map(|table| table.get(name))
    }

    fn amend(&mut self, change: impl FnOnce(&mut Word)) {
        self.asked.as_mut().and_then(|asked| asked.last_mut()).map(change);
    }

    /// Says that the key just asked for has a default.
    fn or<T>(&mut self, value: Option<T>, default: T) -> T {
        self.amend(|word| word.is_optional = false);
        value.unwrap_or(default)
    }

    /// A setting's value is held to the range of each key that names it.
    fn ask_number(&mut self, name: Name, default: f64, range: Range, whole: bool, summary: Summary) -> Option<f64> {
        let (min, max) = range.into_inner();
        let step = if whole { 1.0 } else { 0.1 };
        let value = self.ask(name, Shape::Number { default, min, max, step, whole }, summary)?;
        let number = number_in(value).or_else(|| {
            let Reference { factor, name } = Reference::parse(value.as_str()?)?;
            Some(factor * self.scope.setting(name)?.number()?)
        });
        number.map(|number| number.clamp(min, max))
    }

    pub fn number(&mut self, name: Name, default: f64, range: Range, summary: Summary) -> f64 {
        let value = self.ask_number(name, default, range, false, summary);
        self.or(value, default)
    }

    pub fn maybe_number(&mut self, name: Name, range: Range, summary: Summary) -> Option<f64> {
        self.ask_number(name, *range.start(), range, false, summary)
    }

    pub fn maybe_whole(&mut self, name: Name, range: RangeInclusive<u32>, summary: Summary) -> Option<u32> {
        let (min, max) = range.into_inner();
        self.ask_number(name, min.into(), min.into()..=max.into(), true, summary).map(|number| number as u32)
    }

    /// A time that is given in seconds.
    pub fn maybe_ticks(&mut self, name: Name, summary: Summary) -> Option<u32> {
        self.maybe_number(name, 0.0..=600.0, summary).map(ticks)
    }

    /// Channel 0 is none, so that a placement can leave its thing unwired.
    pub fn channel(&mut self, name: Name, summary: Summary) -> Option<Option<Channel>> {
        self.maybe_whole(name, 0..=Channel::LAST, summary).map(Channel::numbered)
    }

    pub fn maybe_flag(&mut self, name: Name, summary: Summary) -> Option<bool> {
        self.ask_flag(name, false, summary)
    }

    pub fn flag(&mut self, name: Name, default: bool, summary: Summary) -> bool {
        let value = self.ask_flag(name, default, summary);
        self.or(value, default)
    }

    fn ask_flag(&mut self, name: Name, default: bool, summary: Summary) -> Option<bool> {
        let value = self.ask(name, Shape::Flag { default }, summary)?;
        value.as_bool().or_else(|| Some(*self.scope.setting(value.as_str()?)? == Value::Flag(true)))
    }

    pub fn maybe_choice<T: Choice>(&mut self, name: Name, summary: Summary) -> Option<T> {
        self.ask_choice(name, T::ALL[0], summary)
    }

    pub fn choice<T: Choice>(&mut self, name: Name, default: T, summary: Summary) -> T {
        let value = self.ask_choice(name, default, summary);
        self.or(value, default)
    }

    fn ask_choice<T: Choice>(&mut self, name: Name, default: T, summary: Summary) -> Option<T> {
        let shape = Shape::Choice { default: default.name(), options: T::names, own: None };
        T::named(self.ask(name, shape, summary)?.as_str()?)
    }

    pub fn size(&mut self, name: Name, summary: Summary) -> Option<Vec2> {
        match self.ask(name, Shape::Pair { default: Vec2::new(1.0, 1.0) }, summary)?.as_array()?.as_slice() {
            [width, height] => Some(Vec2::new(number_in(width)?, number_in(height)?)),
            _ => None,
        }
    }

    pub fn text(&mut self, name: Name, longest: usize, summary: Summary) -> Option<&'a str> {
        self.ask(name, Shape::Text { default: "", longest }, summary)?.as_str()
    }

    fn name(&mut self, name: Name, names: Names, summary: Summary) -> Option<&'a str> {
        let text = self.text(name, LONGEST_NAME, summary);
        self.amend(|word| word.names = Some(names));
        text
    }

    pub fn sprite(&mut self, name: Name, summary: Summary) -> Option<&'static str> {
        self.name(name, Names::Sprite, summary).map(lasting)
    }

    pub fn pose(&mut self, name: Name, summary: Summary) -> Option<&'static str> {
        self.name(name, Names::Pose, summary).map(lasting)
    }

    pub fn kind(&mut self, name: Name, summary: Summary) -> Option<KindId> {
        let chosen = self.name(name, Names::Kind, summary)?;
        self.scope.kinds.iter().find(|(kind, _)| *kind == chosen).map(|&(_, id)| id)
    }

    pub fn target(&mut self, name: Name, summary: Summary) -> Option<Target> {
        match self.name(name, Names::State, summary)? {
            StateTable::NEXT => Some(Target::Next),
            StateTable::FIRST => Some(Target::First),
            state => self.scope.state(state).map(Target::State),
        }
    }
}

/// The state that a rule goes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    State(u8),
    Next,
    First,
}
