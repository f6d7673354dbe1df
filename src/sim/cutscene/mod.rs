//! Scenes: short lists of steps, in which characters speak and walk, the camera moves and channels turn on.
//!
//! A scene takes no time in the world. All that it changes is changed by [`director`] in the tick that it begins, so
//! a run is the same whether its scenes are watched, skipped or left out. Whoever watches is shown a [`Stage`]: a
//! copy of the world from just before, on which the same steps are done at a pace for reading.

mod cast;
mod director;
mod effects;
mod stage;

use std::collections::BTreeMap;

pub(super) use cast::Cast;
pub(super) use director::Director;
pub use stage::{Pan, Stage};

use super::course::PlacementId;
use super::{Channel, Facing, Level, Links, Vec2, ticks};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cutscene {
    pub trigger: Trigger,
    pub steps: Vec<SceneStep>,
    /// The placement that each name in its steps stands for. It is filled in when the level is built.
    pub cast: BTreeMap<String, PlacementId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    #[default]
    Start,
    Channel(Channel),
    Win,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SceneStep {
    pub action: SceneAction,
    /// Who does it, or is shown. Empty for a step that needs nobody, and for narration.
    pub who: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SceneAction {
    Say(String),
    /// The camera goes to somebody, and stays with them.
    Show,
    /// The camera goes to a cell.
    Camera(Vec2),
    /// For so many seconds nothing happens.
    Wait(f64),
    /// For so many seconds the world runs, with the heroes held and safe.
    Act(f64),
    TurnOn(Channel),
    TurnOff(Channel),
    /// To the column of a cell.
    Walk(Vec2),
    /// Straight to a cell, through anything.
    Fly(Vec2),
    Face(Facing),
    Pose(String),
    Appear,
    Leave,
    Sound(&'static str),
}

/// Whom a step is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Performer {
    Hero,
    Placed(PlacementId),
}

impl Cutscene {
    /// In one level.
    pub const MOST: usize = 32;
    pub const MOST_STEPS: usize = 64;
    /// With flights.
    pub const MOST_WALKS: usize = 16;
    /// In seconds: of one wait, walk or flight, and of all of a scene's `act` steps together.
    pub const LONGEST: f64 = 10.0;
    /// What a step calls the hero.
    pub const HERO: &str = "hero";

    /// For how many ticks it runs the world.
    pub fn acting_ticks(&self) -> u32 {
        self.steps.iter().map(|step| if let SceneAction::Act(seconds) = step.action { ticks(seconds) } else { 0 }).sum()
    }

    pub fn channels_turned_on(&self) -> impl Iterator<Item = Channel> {
        self.steps.iter().filter_map(|step| if let SceneAction::TurnOn(on) = step.action { Some(on) } else { None })
    }

    /// It obeys the channel that sets it off.
    pub fn links(&self) -> Links {
        let switched = |step: &SceneStep| match step.action {
            SceneAction::TurnOn(channel) | SceneAction::TurnOff(channel) => Some(channel.number()),
            _ => None,
        };
        let obeys = if let Trigger::Channel(channel) = self.trigger { Some(channel) } else { None };
        Links { obeys, switches: self.steps.iter().filter_map(switched).collect(), ..Links::default() }
    }

    /// The cell where it takes place: the first that it names, or else that of one of its cast, or else the start.
    pub fn place(&self, level: &Level) -> Vec2 {
        let placed = || self.cast.values().next().map(|&id| level.placements[id as usize].cell);
        self.steps.iter().find_map(SceneStep::place).or_else(placed).unwrap_or(level.start)
    }

    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Vec2> {
        self.steps.iter_mut().filter_map(|step| match &mut step.action {
            SceneAction::Camera(place) | SceneAction::Walk(place) | SceneAction::Fly(place) => Some(place),
            _ => None,
        })
    }

    /// For a level that is flipped from left to right.
    pub fn reverse_facings(&mut self) {
        for step in &mut self.steps {
            if let SceneAction::Face(facing) = &mut step.action {
                *facing = facing.reversed();
            }
        }
    }

    fn performer(&self, step: &SceneStep) -> Option<Performer> {
        if step.is_by_hero() { Some(Performer::Hero) } else { self.cast.get(&step.who).copied().map(Performer::Placed) }
    }
}

impl SceneStep {
    pub fn is_by_hero(&self) -> bool {
        self.who.eq_ignore_ascii_case(Cutscene::HERO)
    }

    pub fn place(&self) -> Option<Vec2> {
        if let SceneAction::Camera(place) | SceneAction::Walk(place) | SceneAction::Fly(place) = self.action {
            Some(place)
        } else {
            None
        }
    }
}
