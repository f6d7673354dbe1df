//! A run: the inputs of one attempt, written by hand or recorded with all that it takes to play them again.

mod file;
mod inputs;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use inputs::Inputs;

use crate::game::content::{PackContent, Vocabulary};
use crate::game::level::LoadedLevel;
use crate::sim::{Assists, Entry, Heroes, Input, Level, Outcome, Pins, RULES_VERSION, Rules, Vec2, World};
use crate::support::{FileError, Source};

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The first hero's.
    pub inputs: Inputs,
    /// Those of the other heroes in a co-op run.
    pub partners: Vec<Inputs>,
    pub entry: Entry,
    pub rules: Rules,
    /// A copy of the level's file, so that a recording plays anywhere and at any later time. Its name has no folder.
    pub level: Option<Source>,
    /// The themes and things that the level took from its pack.
    pub vocabulary: Vocabulary,
    /// How it ended when it was recorded. A run written by hand has none.
    pub ending: Option<Ending>,
    pub rules_version: u32,
    /// What was changed in the middle of it, if anything. Such a run may not play back as it was played.
    pub changed_midway: Option<String>,
}

/// How things stood after a run's last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub outcome: Outcome,
    pub ticks: u32,
    pub score: u32,
    /// The top left corner of the hero's hitbox.
    pub place: Vec2,
}

impl Ending {
    pub fn of(world: &World) -> Self {
        Self { outcome: world.outcome(), ticks: world.elapsed(), score: world.score(), place: world.final_place() }
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { outcome, ticks, score, place } = self;
        write!(f, "{} at tick {ticks} (x {:.2}, y {:.2}, score {score})", outcome.name(), place.x, place.y)
    }
}

impl Run {
    /// The recording of an attempt at `level` that began with `entry` and that `inputs` brought to `world`.
    pub fn record(level: &LoadedLevel, entry: Entry, inputs: Inputs, world: &World) -> Self {
        Self {
            inputs,
            partners: Vec::new(),
            entry,
            rules: world.rules().clone(),
            level: Some(level.source.without_folder()),
            vocabulary: level.content.vocabulary.clone(),
            ending: Some(Ending::of(world)),
            rules_version: RULES_VERSION,
            changed_midway: None,
        }
    }

    /// The level that it holds, if it holds one.
    pub fn own_level(&self) -> Option<Result<LoadedLevel, FileError>> {
        let loaded = LoadedLevel::parse_with(self.level.clone()?, PackContent::of_vocabulary(self.vocabulary.clone()));
        Some(loaded.map(|mut loaded| {
            if self.ending.is_some() {
                self.keep_recorded_rules(&mut Arc::make_mut(&mut loaded.level).pins);
            }
            loaded
        }))
    }

    /// A recording's rules already have its level's pins and its pack's. Some pins would change them if laid on again.
    fn keep_recorded_rules(&self, pins: &mut Pins) {
        if pins.has_forces() {
            *pins = pins.overlaid(&Pins { physics: Pins::jump_shape(&self.rules.physics), ..Pins::default() });
        }
        if pins.ignores_config() {
            *pins = pins.overlaid(&pins.missing_for(&self.rules));
        }
    }

    /// How many of its heroes ever took part.
    pub fn players(&self) -> usize {
        let takes_part = |inputs: &&Inputs| inputs.iter().any(|input| !input.contains(Input::AWAY));
        std::iter::once(&self.inputs).chain(&self.partners).filter(takes_part).count()
    }

    /// The world before the run's first tick.
    pub fn start(&self, level: Arc<Level>) -> World {
        let mut world = World::new(level, &self.rules, self.entry);
        for _ in &self.partners {
            world.add_hero();
        }
        world
    }

    /// What [`World::step`] takes, for each tick. A hero whose inputs end early holds nothing.
    pub fn turns(&self) -> impl Iterator<Item = [Input; Heroes::MOST]> {
        let heroes = std::iter::once(&self.inputs).chain(&self.partners);
        let ticks = heroes.clone().map(Inputs::ticks).max().unwrap_or(0);
        let mut heroes = Vec::from_iter(heroes.map(Inputs::iter));
        (0..ticks)
            .map(move |_| std::array::from_fn(|hero| heroes.get_mut(hero).and_then(Iterator::next).unwrap_or_default()))
    }

    /// Plays until the inputs or the attempt end, showing the world to `watch` after each tick.
    pub fn play<E>(&self, level: Arc<Level>, mut watch: impl FnMut(&World) -> Result<(), E>) -> Result<World, E> {
        let mut world = self.start(level);
        for inputs in self.turns() {
            world.step(inputs);
            watch(&world)?;
            if !world.is_playing() {
                break;
            }
        }
        Ok(world)
    }

    /// The world after the run's last tick.
    pub fn finish(&self, level: Arc<Level>) -> World {
        let Ok(world) = self.play::<std::convert::Infallible>(level, |_| Ok(()));
        world
    }

    /// Whether it is a win that would be a loss to replace by the recording `new`.
    ///
    /// Two wins are compared on the level and under the rules of `new`, which may have changed since this was made.
    pub fn is_better_than(&self, new: &Self) -> bool {
        let win = |ending: Option<Ending>| ending.filter(|ending| ending.outcome == Outcome::Won);
        let replayed = || {
            let today = Self { rules: Rules { assists: self.rules.assists, ..new.rules.clone() }, ..self.clone() };
            win(Some(Ending::of(&today.finish(new.own_level()?.ok()?.level))))
        };
        let Some(new_win) = win(new.ending) else { return win(self.ending).or_else(replayed).is_some() };
        replayed().is_some_and(|own_win| (self.handicaps(), own_win.ticks) < (new.handicaps(), new_win.ticks))
    }

    /// How many things make its time count for less: a start from a checkpoint, an assist, a change midway.
    fn handicaps(&self) -> usize {
        let is_assisted = self.rules.assists != Assists::default();
        [self.entry.checkpoint.is_some(), is_assisted, self.changed_midway.is_some()].into_iter().map(usize::from).sum()
    }

    /// What a viewer should know about a replay that ended in `world`.
    pub fn notes(&self, world: &World) -> Vec<String> {
        let mut notes =
            Vec::from_iter(self.changed_midway.iter().map(|what| format!("this run was changed midway ({what})")));
        let now = Ending::of(world);
        if let Some(then) = self.ending.filter(|then| *then != now) {
            let cause = match self.rules_version {
                _ if self.changed_midway.is_some() => "",
                RULES_VERSION => "; the level has changed since",
                _ => "; the game's rules have changed since",
            };
            notes.push(format!("this run no longer ends the same way: it was {then}, and is now {now}{cause}"));
        }
        notes
    }
}
