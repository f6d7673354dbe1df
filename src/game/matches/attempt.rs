//! One go at a level: the world, and the inputs that brought it here.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::game::run::Inputs;
use crate::sim::{Entry, HeroId, Heroes, Input, Level, Rules, Scene, TickReport, World};

#[derive(Clone)]
pub struct Attempt {
    pub(super) world: World,
    entry: Entry,
    /// Each hero's, up to the tick that ended it.
    inputs: Vec<Inputs>,
    irregularities: BTreeSet<Irregularity>,
}

/// Why an attempt sets no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Irregularity {
    Assisted,
    Reloaded,
    Retuned,
    Stepped,
}

impl Irregularity {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Assisted => "assists were on",
            Self::Reloaded | Self::Retuned => "the game was changed midway",
            Self::Stepped => "it was played tick by tick",
        }
    }
}

impl Attempt {
    /// At the level of `earlier`, and under its rules.
    pub(super) fn new(earlier: &World, entry: Entry, heroes: usize) -> Self {
        let heroes = heroes.clamp(1, Heroes::MOST);
        let mut world = earlier.restarted(entry);
        for _ in 1..heroes {
            world.add_hero();
        }
        Self { world, entry, inputs: vec![Inputs::default(); heroes], irregularities: BTreeSet::new() }
    }

    pub(super) fn step(&mut self, inputs: &[Input]) -> TickReport {
        if self.world.is_playing() {
            self.inputs.iter_mut().zip(inputs).for_each(|(kept, &input)| kept.push(input));
        }
        self.world.step(inputs)
    }

    pub(super) fn reload(&mut self, level: Arc<Level>, rules: &Rules) {
        let heroes = self.inputs.len();
        if self.world.is_playing() {
            self.world = self.world.reloaded(level, rules);
            self.mark(Irregularity::Reloaded);
        } else {
            *self = Self::new(&World::new(level, rules, Entry::default()), Entry::default(), heroes);
        }
    }

    pub(super) fn retune(&mut self, level: Arc<Level>, rules: &Rules) {
        self.world.retune(level, rules);
        if self.world.elapsed() == 0 {
            *self = Self::new(&self.world, self.entry, self.inputs.len());
        } else {
            self.mark(Irregularity::Retuned);
        }
    }

    pub(super) fn mark(&mut self, irregularity: Irregularity) {
        self.irregularities.insert(irregularity);
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn entry(&self) -> Entry {
        self.entry
    }

    pub fn inputs(&self, hero: HeroId) -> &Inputs {
        &self.inputs[hero.index()]
    }

    /// Whether nobody has pressed a button yet.
    pub fn is_untouched(&self) -> bool {
        self.inputs.iter().flat_map(Inputs::iter).all(|input| input.is_empty())
    }

    /// How many ticks ago it ended, if it has.
    pub fn ended_for(&self) -> Option<u32> {
        (!self.world.is_playing()).then(|| self.world.tick() - self.world.elapsed())
    }

    /// Why its score cannot be compared with others, if it cannot.
    pub fn irregularity(&self) -> Option<Irregularity> {
        self.irregularities.first().copied()
    }

    /// What was changed after it began, so that its inputs may not play back as they were played.
    pub fn changed_midway(&self) -> Option<&'static str> {
        self.irregularities.iter().find_map(|irregularity| match irregularity {
            Irregularity::Reloaded => Some("the level was reloaded"),
            Irregularity::Retuned => Some("the physics were changed"),
            Irregularity::Assisted | Irregularity::Stepped => None,
        })
    }

    /// Whether it began at the level's start with nothing done yet, in whatever form.
    pub fn is_from_the_start(&self) -> bool {
        self.entry == Entry { form: self.entry.form, ..Entry::default() }
    }

    /// Why its time cannot be compared with others, though its score can.
    pub fn head_start(&self) -> Option<&'static str> {
        match self.entry {
            Entry { checkpoint: Some(_), .. } => Some("it began at a checkpoint"),
            _ if !self.is_from_the_start() => Some("a boss was already beaten"),
            entry if entry != Entry::default() => Some("it began with a power-up"),
            _ => None,
        }
    }
}
