//! When a level's scenes begin, and doing the whole of one at once.

use std::sync::Arc;

use super::effects::Staging;
use super::{Cutscene, SceneAction, Stage, Trigger};
use crate::sim::course::Course;
use crate::sim::{BitSet, Event, HeroId, World};

/// How long a scene waits for a hero in the air to land, in ticks.
const LONGEST_WAIT: u32 = 90;

/// What a world knows of its scenes, beside which have been played.
#[derive(Clone, Default)]
pub(in crate::sim) struct Director {
    /// Those that have been set off, and have not begun.
    due: BitSet,
    /// For how many ticks the first of them has waited.
    waited: u32,
    /// The ticks that the world has run in scenes. No clock counts them.
    pub unclocked: u32,
    /// Set while a scene is being done.
    pub(super) staging: Option<Arc<Staging>>,
    /// The scene that began in the last tick, ready to be watched.
    begun: Option<Arc<Stage>>,
}

impl Director {
    /// Bosses stand still meanwhile, so that a scene finds them as they were when it was set off.
    pub fn is_waiting(&self) -> bool {
        !self.due.is_empty() && !self.is_running()
    }

    pub fn is_running(&self) -> bool {
        self.staging.is_some()
    }

    /// For the same attempt in a level that has changed.
    pub fn reloaded(&self) -> Self {
        Self { unclocked: self.unclocked, ..Self::default() }
    }
}

impl World {
    /// The scene that began in the last tick, from its beginning.
    pub fn scene_just_begun(&self) -> Option<Stage> {
        self.director.begun.as_deref().cloned()
    }

    /// The scene that follows a win. Nothing depends on it, so it is only ever done on a stage.
    pub fn closing_scene(&self) -> Option<Stage> {
        let number = self.level().scenes.iter().position(|scene| scene.trigger == Trigger::Win)?;
        Some(Stage::after_win(self, number, self.heroes.nearest(self.ended.1)))
    }

    /// Does the first scene that is due, if its hero has a footing. One a tick bounds the work of a tick.
    pub(in crate::sim) fn run_scenes(&mut self, course: &Course) {
        if course.level.scenes.is_empty() {
            return;
        }
        self.director.begun = None;
        for (number, scene) in course.level.scenes.iter().enumerate() {
            let is_set_off = match scene.trigger {
                Trigger::Start => true,
                Trigger::Channel(channel) => self.terrain.is_on(channel),
                Trigger::Win => false,
            };
            if is_set_off && !self.terrain.progress.scenes.contains(number) {
                self.director.due.set(number, true);
            }
        }
        if self.director.due.is_empty() || !self.is_playing() {
            return;
        }
        let Some(number) = self.director.due.iter().next() else { return };
        let scene = &course.level.scenes[number];
        let lead = self.lead_in(scene);
        let hero = &self.heroes[lead];
        self.director.waited += 1;
        if hero.grounded() || hero.is_climbing() || hero.is_swimming() || self.director.waited > LONGEST_WAIT {
            self.director.waited = 0;
            self.director.due.set(number, false);
            self.terrain.progress.scenes.set(number, true);
            self.do_scene(course, number, lead);
        }
    }

    fn do_scene(&mut self, course: &Course, number: usize, lead: HeroId) {
        let mut events = std::mem::take(&mut self.events);
        self.director.staging = Some(Arc::new(Staging::led_by(lead)));
        let stage = Stage::new(self.clone(), number);
        let scene = &course.level.scenes[number];
        for step in &scene.steps {
            let mut age = 0;
            while !self.do_step(course, scene, step, age) {
                age += 1;
            }
        }
        // What was only to be seen or heard is the stage's to report.
        events.extend(self.events.drain(..).filter(|event| {
            matches!(event, Event::Coin { .. } | Event::ExtraLife { .. } | Event::Checkpoint { .. } | Event::Died(_))
        }));
        self.events = events;
        (self.director.staging, self.director.begun) = (None, Some(Arc::new(stage)));
    }

    /// Of several heroes, the one who is nearest to where the scene takes place.
    fn lead_in(&self, scene: &Cutscene) -> HeroId {
        self.heroes.nearest(scene.place(self.level()))
    }

    /// For an attempt that begins midway: leaves the cast where the scenes so far have left them.
    pub(in crate::sim) fn catch_up_with_scenes(&mut self, course: &Course) {
        for (number, scene) in course.level.scenes.iter().enumerate() {
            let was_played = self.terrain.progress.scenes.contains(number);
            // A boss stays beaten through a death, though no checkpoint has kept what followed.
            let is_past = match scene.trigger {
                Trigger::Start => self.respawn.checkpoint.is_some() || self.tick > 0,
                Trigger::Channel(channel) => self.terrain.progress.beaten.contains(channel.number()),
                Trigger::Win => false,
            };
            if !was_played && !is_past {
                continue;
            }
            self.terrain.progress.scenes.set(number, true);
            self.director.staging = Some(Arc::new(Staging::led_by(HeroId::FIRST)));
            for step in scene.steps.iter().filter(|step| !step.is_by_hero()) {
                let is_lasting = match step.action {
                    SceneAction::Walk(_) | SceneAction::Fly(_) | SceneAction::Face(_) => true,
                    SceneAction::Appear | SceneAction::Leave => true,
                    SceneAction::TurnOn(_) | SceneAction::TurnOff(_) => !was_played,
                    _ => false,
                };
                let mut age = 0;
                while is_lasting && !self.do_step(course, scene, step, age) {
                    age += 1;
                }
            }
            self.director.staging = None;
            self.events.clear();
        }
    }
}
