//! One go at a level: the world, its picture, and the inputs that brought it here.

use crate::config::Config;
use crate::level::LoadedLevel;
use crate::run::{Inputs, Run};
use crate::sim::{Death, Entry, Event, Input, Rules, Step, World};
use crate::store::Track;
use crate::view::{Art, Stage};

pub struct Attempt {
    pub world: World,
    pub stage: Stage,
    /// The level and rules that it began under.
    pub track: Track,
    pub entry: Entry,
    /// Up to the tick that ended it.
    pub inputs: Inputs,
    pub extra_lives: u32,
    pub death: Option<Death>,
    /// What was changed after it began, if anything.
    pub changed_midway: Option<&'static str>,
    /// Whether any of it was played a tick at a time.
    pub stepped: bool,
}

impl Attempt {
    pub fn new(level: &LoadedLevel, rules: &Rules, entry: Entry, art: &Art, config: &Config) -> Self {
        Self {
            world: World::new(level.level.clone(), rules, entry),
            stage: Stage::new(art.clone(), &config.camera),
            track: Track::new(level, rules),
            entry,
            inputs: Inputs::default(),
            extra_lives: 0,
            death: None,
            changed_midway: None,
            stepped: false,
        }
    }

    pub fn step(&mut self, input: Input) -> Step {
        if self.world.is_playing() {
            self.inputs.push(input);
        }
        let step = self.world.step(input);
        self.stage.tick(&self.world, &step);
        for event in &step.events {
            match *event {
                Event::ExtraLife { .. } => self.extra_lives += 1,
                Event::Died(cause) => self.death = Some(cause),
                _ => {}
            }
        }
        step
    }

    /// Why its score cannot be compared with others, if it cannot.
    pub fn irregularity(&self) -> Option<&'static str> {
        match self {
            Self { changed_midway: Some(_), .. } => Some("the game was changed midway"),
            Self { stepped: true, .. } => Some("it was played tick by tick"),
            _ => None,
        }
    }

    /// Why its time cannot be compared with others, though its score can.
    pub fn head_start(&self) -> Option<&'static str> {
        match self.entry {
            Entry { checkpoint: Some(_), .. } => Some("it began at a checkpoint"),
            entry if entry != Entry::default() => Some("it began with a power-up"),
            _ => None,
        }
    }

    pub fn run(&self, level: &LoadedLevel) -> Run {
        let run = Run::record(level, self.entry, self.inputs.clone(), &self.world);
        Run { changed_midway: self.changed_midway.map(str::to_owned), ..run }
    }
}
