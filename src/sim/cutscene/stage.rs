//! A scene as it is watched: a copy of the world, on which its steps are done one after another.

use super::effects::{Shot, Staging, zone_around};
use super::{Cutscene, Performer, SceneAction, SceneStep};
use crate::sim::actor::{Actor, Status};
use crate::sim::course::PlacementId;
use crate::sim::mover::{Heading, Mover};
use crate::sim::talk::reading_ticks;
use crate::sim::{
    Effect, Event, Figure, HeroId, Outcome, Speech, TICKS_PER_SECOND, TickReport, Vec2, World, lasting, ticks,
};

/// In tiles/s.
const PAN_SPEED: f64 = 18.0;
/// The least and the most that a move of the camera takes, in ticks.
const SHORTEST_PAN: u32 = 24;
const LONGEST_PAN: u32 = 80;

/// A line cannot be dismissed sooner than this, in ticks, so that a key that was meant for a jump does not lose it.
const SHORTEST_LINE: u32 = 18;

#[derive(Clone)]
pub struct Stage {
    world: World,
    /// Among the level's scenes.
    number: usize,
    /// The one being done. After the last, the camera goes back to the heroes.
    step: usize,
    /// Of that step, in ticks.
    age: u32,
    /// Where the camera last set out from, and how many ticks it takes.
    pan: (Shot, u32),
    is_closing: bool,
    is_over: bool,
}

/// Where a scene has the camera: some way from one place to another. `None` is the player's own view of their hero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pan {
    pub from: Option<Vec2>,
    pub to: Option<Vec2>,
    /// From 0 to 1.
    pub share: f64,
}

/// What a stage adds to the look of its world. No rule reads it.
#[derive(Clone, Default)]
pub(super) struct Picture {
    /// For animations, which go on while the world stands still.
    still_ticks: u32,
    pan: Pan,
    /// The scene and the step whose line is showing.
    line: Option<(usize, usize)>,
    poses: Vec<(Performer, &'static str)>,
    /// Who is walking or flying, and the pose for that.
    busy: Option<(Performer, &'static str)>,
    is_acting: bool,
    /// Decides which area is seen, in place of where the hero is.
    viewpoint: Option<Vec2>,
}

impl Stage {
    pub(super) fn new(world: World, number: usize) -> Self {
        Self { world, number, step: 0, age: 0, pan: (Shot::Hero, 0), is_closing: false, is_over: false }
    }

    /// The heroes are let off the pole, and play goes on without them.
    pub(super) fn after_win(won: &World, number: usize, lead: HeroId) -> Self {
        let mut world = Self::reopened(won);
        for id in won.heroes.living().map(|(id, _)| id) {
            let fall = world.terrain.sweep(world.heroes[id].hitbox(), Heading::Down, 16.0, Mover::Hero);
            let hitbox = if fall.blocked { fall.resolved } else { fall.from };
            world.heroes[id].teleport(hitbox.feet() - Vec2::new(0.5, 1.0), &world.terrain);
        }
        world.director.staging = Some(Staging::led_by(lead).into());
        Self { is_closing: true, ..Self::new(world, number) }
    }

    fn reopened(won: &World) -> World {
        let mut world = won.clone();
        world.director.unclocked += won.tick - won.ended.0;
        world.outcome = Outcome::Playing;
        world
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn number(&self) -> usize {
        self.number
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Whether it follows a win, so that there is no world to go back to.
    pub fn is_closing(&self) -> bool {
        self.is_closing
    }

    /// The step being done, while that is a line.
    pub fn line(&self) -> Option<usize> {
        self.world.director.staging.as_ref()?.picture.line.map(|(_, step)| step)
    }

    /// Goes on from a line, if one has been showing for long enough to have been seen.
    pub fn dismiss_line(&mut self) {
        if self.line() == Some(self.step) && self.age >= SHORTEST_LINE {
            self.next_step();
        }
    }

    /// Does all that is left at once.
    pub fn finish(&mut self) {
        while !self.is_over {
            self.tick(true);
        }
    }

    /// Advances a sixtieth of a second. A line that `is_timed` goes by itself, once there has been time to read it.
    ///
    /// The sounds that it gives are those that the scene names.
    pub fn tick(&mut self, is_timed: bool) -> (TickReport, Vec<&'static str>) {
        let course = self.world.terrain.course.clone();
        let (scene, tick, mut sounds) = (&course.level.scenes[self.number], self.world.tick, Vec::new());
        self.change(|picture| (picture.line, picture.busy, picture.is_acting) = (None, None, false));
        let way_back = SceneStep { action: SceneAction::Show, who: Cutscene::HERO.into() };
        while !self.is_over {
            let goes_back = self.step == scene.steps.len() && !self.is_closing;
            let Some(step) = scene.steps.get(self.step).or(goes_back.then_some(&way_back)) else {
                self.is_over = true;
                break;
            };
            let before = self.shot();
            let is_done = self.world.do_step(&course, scene, step, self.age);
            if self.age == 0 {
                self.begin(scene, step, before, &mut sounds);
            }
            if !is_done || self.age < self.length(step, is_timed) {
                self.show(scene, step);
                self.age = self.age.saturating_add(1);
                break;
            }
            self.next_step();
        }
        let (from, to) = (self.world.middle_of(self.pan.0), self.world.middle_of(self.shot()));
        let share = if self.pan.1 == 0 { 1.0 } else { f64::from(self.age) / f64::from(self.pan.1) };
        let is_still = self.world.tick == tick;
        self.change(|picture| {
            picture.pan = Pan { from, to, share };
            picture.still_ticks = picture.still_ticks.saturating_add(is_still.into());
        });
        // A death or a checkpoint has been reported by the real world.
        let mut events = std::mem::take(&mut self.world.events);
        events.retain(|event| !matches!(event, Event::Died(_) | Event::Checkpoint { .. }));
        (TickReport { events, motions: Vec::new() }, sounds)
    }

    fn begin(&mut self, scene: &Cutscene, step: &SceneStep, before: Shot, sounds: &mut Vec<&'static str>) {
        match (&step.action, scene.performer(step)) {
            (SceneAction::Sound(name), _) => sounds.push(name),
            (SceneAction::Pose(pose), Some(performer)) => self.change(|picture| {
                picture.poses.retain(|&(other, _)| other != performer);
                picture.poses.extend((!pose.is_empty()).then(|| (performer, lasting(pose))));
            }),
            _ if self.shot() != before => {
                let hero = self.world.heroes[self.world.lead()].hitbox().center();
                let [from, to] = [before, self.shot()].map(|shot| self.world.middle_of(shot).unwrap_or(hero));
                let length = (to - from).length() / PAN_SPEED * f64::from(TICKS_PER_SECOND);
                self.pan = (before, (length as u32).clamp(SHORTEST_PAN, LONGEST_PAN));
            }
            _ => {}
        }
    }

    /// How many ticks a step is watched for, beside any that it takes to do.
    fn length(&self, step: &SceneStep, is_timed: bool) -> u32 {
        match &step.action {
            SceneAction::Say(text) if text.is_empty() => 0,
            SceneAction::Say(text) if is_timed => reading_ticks(text),
            SceneAction::Say(_) => u32::MAX,
            SceneAction::Wait(seconds) => ticks(*seconds),
            _ => self.pan.1,
        }
    }

    fn show(&mut self, scene: &Cutscene, step: &SceneStep) {
        let line = (self.number, self.step);
        self.change(|picture| match step.action {
            SceneAction::Say(_) => picture.line = Some(line),
            SceneAction::Walk(_) => picture.busy = scene.performer(step).zip(Some("walk")),
            SceneAction::Fly(_) => picture.busy = scene.performer(step).zip(Some("fly")),
            SceneAction::Act(_) => picture.is_acting = true,
            _ => {}
        });
    }

    fn next_step(&mut self) {
        (self.step, self.age, self.pan) = (self.step + 1, 0, (self.shot(), 0));
    }

    fn shot(&self) -> Shot {
        self.world.director.staging.as_ref().map_or(Shot::Hero, |staging| staging.shot)
    }

    fn change(&mut self, change: impl FnOnce(&mut Picture)) {
        if let Some(staging) = self.world.director.staging_mut() {
            change(&mut staging.picture);
        }
    }
}

impl Picture {
    fn pose_of(&self, performer: Performer) -> Option<&'static str> {
        self.busy.iter().chain(&self.poses).find(|&&(other, _)| other == performer).map(|&(_, pose)| pose)
    }
}

/// How a stage's world is drawn. In any other world these change nothing.
impl World {
    fn picture(&self) -> Option<&Picture> {
        self.director.staging.as_ref().map(|staging| &staging.picture)
    }

    fn lead(&self) -> HeroId {
        self.director.staging.as_ref().map_or(HeroId::FIRST, |staging| staging.lead)
    }

    /// Whether this is a stage's world.
    pub fn is_staged(&self) -> bool {
        self.director.is_running()
    }

    /// `None` while the camera is each player's own.
    pub fn pan(&self) -> Option<Pan> {
        self.picture()
            .map(|picture| picture.pan)
            .filter(|pan| pan.to.is_some() || pan.from.is_some() && pan.share < 1.0)
    }

    /// A copy to draw, for a camera that has left the hero for `middle`. What sleeps there is awake in it.
    pub fn seen_from(&self, middle: Vec2) -> Self {
        let mut world = self.clone();
        world.wake_zone(&self.terrain.course, zone_around(middle));
        if let Some(staging) = world.director.staging_mut() {
            staging.picture.viewpoint = Some(middle);
        }
        world
    }

    pub(in crate::sim) fn viewpoint(&self) -> Option<Vec2> {
        self.picture()?.viewpoint
    }

    /// The ticks since the attempt began, without those that scenes ran it for. On a stage it never stands still.
    pub(in crate::sim) fn shown_tick(&self) -> u32 {
        match self.picture() {
            Some(picture) => self.tick.saturating_add(picture.still_ticks),
            None => self.tick - self.director.unclocked,
        }
    }

    pub(in crate::sim) fn scene_speech(&self) -> Option<Speech<'_>> {
        let (number, step) = self.picture()?.line?;
        let scene = &self.level().scenes[number];
        let step = &scene.steps[step];
        let SceneAction::Say(text) = &step.action else { return None };
        Some(match scene.performer(step) {
            Some(Performer::Hero) => {
                Speech { is_hero: true, ..Speech::new("", text, Some(self.figure_of(self.lead()))) }
            }
            Some(Performer::Placed(id)) => self.speech_of(&self.placed_actor(id), text),
            None => Speech::new("", text, None),
        })
    }

    fn is_speaking(&self, id: PlacementId) -> bool {
        let Some(picture) = self.picture() else { return self.is_in_conversation(id) };
        let scene = picture.line.map(|(number, step)| (&self.level().scenes[number], step));
        scene.is_some_and(|(scene, step)| scene.performer(&scene.steps[step]) == Some(Performer::Placed(id)))
    }

    /// Gives an actor's figures the pose that talk or a scene has for it.
    pub(in crate::sim) fn pose_actor(&self, actor: &Actor, figures: &mut [Figure]) {
        let Some(id) = actor.placement.filter(|_| self.is_staged() || !self.conversations.is_empty()) else { return };
        let Some(figure) = figures.iter_mut().find(|figure| figure.hitbox.overlaps(actor.body.hitbox)) else { return };
        if self.is_speaking(id) && self.terrain.course.spec(actor.spec).behavior.talk().is_some() {
            figure.pose = "talk";
        }
        let Some(picture) = self.picture() else { return };
        figure.pose = picture.pose_of(Performer::Placed(id)).unwrap_or(figure.pose);
        // A boss has its last words on its feet, and nothing flickers for as long as a line is read.
        let is_fallen_boss = actor.status == Status::Knocked && self.fallen.contains(&id);
        if !picture.is_acting && (is_fallen_boss || matches!(figure.effect, Some(Effect::Flashing | Effect::Blinking)))
        {
            figure.effect = None;
        }
    }

    /// A hero who is held does not run on the spot.
    pub(in crate::sim) fn posed_hero(&self, id: HeroId, figure: Figure) -> Figure {
        let Some(picture) = self.picture() else { return figure };
        let chosen = picture.pose_of(Performer::Hero).filter(|_| id == self.lead());
        let is_standing = self.heroes[id].grounded() && self.heroes[id].is_alive() && figure.pose != "crouch";
        let pose = chosen.unwrap_or(if is_standing { "idle" } else { figure.pose });
        Figure { pose, effect: figure.effect.filter(|&effect| effect != Effect::Blinking), ..figure }
    }
}
