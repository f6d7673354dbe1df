//! How a kind gets its settings. To ask for one is also to declare it, so its name is written once and cannot be misspelt.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Kind, KindId, Own, OwnKind, Role, Setting, SettingTable, Settings, Shape, Value, Vec2, ticks};

/// Gives for each setting the value chosen for the thing, else the one chosen for its kind, else the default.
pub(super) struct SettingsReader<'a> {
    chosen: [Option<&'a Settings>; 2],
    /// The maker's own kinds, which a setting may name.
    own_kinds: &'a [Arc<OwnKind>],
    /// Every setting read so far.
    pub asked: Vec<Setting>,
}

/// An enum that a setting chooses by name.
pub(super) trait Choice: Copy + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|option| option.name()).collect()
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|option| option.name() == name)
    }
}

/// Declares an enum as a [`Choice`].
macro_rules! choice {
    ($(#[$meta:meta])* $visibility:vis enum $choice:ident { $($(#[$doc:meta])* $option:ident = $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $choice { $($(#[$doc])* $option,)* }

        impl $crate::sim::reader::Choice for $choice {
            const ALL: &'static [Self] = &[$(Self::$option),*];

            fn name(self) -> &'static str {
                match self { $(Self::$option => $name,)* }
            }
        }
    };
}
pub(super) use choice;

type Name = &'static str;
type Summary = &'static str;

impl<'a> SettingsReader<'a> {
    pub fn new(for_thing: Option<&'a Settings>, for_kind: Option<&'a Settings>) -> Self {
        Self { chosen: [for_thing, for_kind], own_kinds: &[], asked: Vec::new() }
    }

    pub fn with_own_kinds(self, own_kinds: &'a [Arc<OwnKind>]) -> Self {
        Self { own_kinds, ..self }
    }

    /// Gives a role to the setting that `read` asks for.
    pub fn role<T>(&mut self, role: Role, read: impl FnOnce(&mut Self) -> T) -> T {
        let value = read(self);
        if let Some(setting) = self.asked.last_mut() {
            setting.role = role;
        }
        value
    }

    fn ask(&mut self, name: Name, shape: Shape, summary: Summary) -> Option<&'a Value> {
        self.asked.push(Setting { name, summary, shape, role: Role::Plain });
        self.chosen.into_iter().flatten().find_map(|settings| settings.get(name))
    }

    pub fn number(&mut self, name: Name, default: f64, range: RangeInclusive<f64>, summary: Summary) -> f64 {
        let step = if default < 2.0 && *range.end() < 100.0 { 0.1 } else { 0.5 };
        self.stepped(name, default, range, step, summary)
    }

    pub fn width(&mut self, default: f64, range: RangeInclusive<f64>) -> f64 {
        self.role(Role::Width, |reader| reader.stepped("width", default, range, 0.5, "tiles"))
    }

    pub fn height(&mut self, default: f64, range: RangeInclusive<f64>) -> f64 {
        self.role(Role::Height, |reader| reader.stepped("height", default, range, 0.5, "tiles"))
    }

    fn stepped(&mut self, name: Name, default: f64, range: RangeInclusive<f64>, step: f64, summary: Summary) -> f64 {
        let (min, max) = range.into_inner();
        let shape = Shape::Number { default, min, max, step, whole: false };
        self.ask(name, shape, summary).and_then(Value::number).unwrap_or(default)
    }

    /// A time that is given in seconds.
    pub fn ticks(&mut self, name: Name, seconds: f64, range: RangeInclusive<f64>, summary: Summary) -> u32 {
        ticks(self.number(name, seconds, range, summary))
    }

    pub fn whole(&mut self, name: Name, default: u32, range: RangeInclusive<u32>, summary: Summary) -> u32 {
        let (min, max) = range.into_inner();
        let step = if max > 10_000 { 50.0 } else { 1.0 };
        let shape = Shape::Number { default: default.into(), min: min.into(), max: max.into(), step, whole: true };
        self.ask(name, shape, summary).and_then(Value::number).map_or(default, |number| number as u32)
    }

    pub fn speed(&mut self, default: f64) -> f64 {
        self.number("speed", default, 0.0..=30.0, "tiles/s")
    }

    pub fn points(&mut self, default: u32) -> u32 {
        self.whole("points", default, 0..=1_000_000, "what it is worth")
    }

    pub fn flag(&mut self, name: Name, default: bool, summary: Summary) -> bool {
        match self.ask(name, Shape::Flag { default }, summary) {
            Some(&Value::Flag(flag)) => flag,
            _ => default,
        }
    }

    /// One of a list of names that is not known until the program runs, such as those of some kinds.
    pub fn name(&mut self, name: Name, default: Name, options: fn() -> Vec<Name>, summary: Summary) -> Name {
        self.name_or_own(name, default, options, None, summary)
    }

    /// As [`name`](Self::name), but a pack's own enemy or theme may be named too.
    pub fn name_or_own(
        &mut self,
        name: Name,
        default: Name,
        options: fn() -> Vec<Name>,
        own: Option<Own>,
        summary: Summary,
    ) -> Name {
        match self.ask(name, Shape::Choice { default, options, own }, summary) {
            Some(&Value::Choice(chosen)) => chosen,
            _ => default,
        }
    }

    pub fn choice<T: Choice>(&mut self, name: Name, default: T, summary: Summary) -> T {
        T::named(self.name(name, default.name(), T::names, summary)).unwrap_or(default)
    }

    pub fn kind(
        &mut self,
        name: Name,
        default: &'static Kind,
        options: fn() -> Vec<Name>,
        summary: Summary,
    ) -> &'static Kind {
        Kind::named(self.name(name, default.name, options, summary)).unwrap_or(default)
    }

    /// An enemy to make during play: one of the catalog's, or of the pack's.
    pub fn enemy(&mut self, name: Name, default: &'static Kind, summary: Summary) -> KindId {
        let options = || Kind::spawnable_names(super::Category::Enemies);
        let chosen = self.name_or_own(name, default.name, options, Some(Own::Enemy), summary);
        self.spawnable(chosen).unwrap_or(default.id())
    }

    /// The kind of this name that can be made during play.
    pub fn spawnable(&self, name: &str) -> Option<KindId> {
        KindId::spawnable(name, self.own_kinds)
    }

    /// The kind of this name that a table of states can spawn.
    pub fn sendable(&self, name: &str) -> Option<KindId> {
        KindId::sendable(name, self.own_kinds)
    }

    pub fn text(&mut self, name: Name, default: &'static str, longest: usize, summary: Summary) -> String {
        match self.ask(name, Shape::Text { default, longest }, summary) {
            Some(Value::Text(text)) => text.clone(),
            _ => default.into(),
        }
    }

    /// Those that are not empty.
    pub fn lines(&mut self, name: Name, summary: Summary) -> Vec<String> {
        match self.ask(name, Shape::Lines, summary) {
            Some(Value::Lines(lines)) => lines.iter().filter(|line| !line.is_empty()).cloned().collect(),
            _ => Vec::new(),
        }
    }

    pub fn place(&mut self, name: Name, summary: Summary) -> Vec2 {
        match self.ask(name, Shape::Place, summary) {
            Some(&Value::Place(place)) => place,
            _ => Vec2::ZERO,
        }
    }

    pub fn pair(&mut self, name: Name, default: Vec2, summary: Summary) -> Vec2 {
        match self.ask(name, Shape::Pair { default }, summary) {
            Some(&Value::Pair(pair)) => pair,
            _ => default,
        }
    }

    pub fn path(&mut self, name: Name, default: &'static [Vec2], summary: Summary) -> Vec<Vec2> {
        match self.ask(name, Shape::Path { default }, summary) {
            Some(Value::Path(stops)) => stops.clone(),
            _ => default.to_vec(),
        }
    }

    /// Declares a table of rules, such as `physics`, that the thing lays over the level's.
    pub fn rules<T: SettingTable>(&mut self, summary: Summary) {
        self.ask(T::NAME, Shape::Rules { settings: T::SETTINGS }, summary);
    }

    /// At least one list, and none of them empty.
    pub fn phases<T: Choice>(
        &mut self,
        name: Name,
        default: &'static [&'static [Name]],
        summary: Summary,
    ) -> Vec<Vec<T>> {
        let typed = |phase: &[Name]| phase.iter().filter_map(|name| T::named(name)).collect();
        match self.ask(name, Shape::Phases { default, options: T::names }, summary) {
            Some(Value::Phases(phases)) => phases.iter().map(|phase| typed(phase)).collect(),
            _ => default.iter().map(|phase| typed(phase)).collect(),
        }
    }
}
