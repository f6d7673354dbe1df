//! Watching a level's scenes. While one is on, the match makes ticks of its stage, and its world and clock stand still.

use super::{Match, MatchTick};
use crate::sim::{BitSet, Outcome, Stage, Trigger, World};

/// How many ticks of a win are seen before the scene that follows it.
const CLOSING_DELAY: u32 = 60;

/// Whether a match shows its scenes. Its world goes the same way whichever it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scenes {
    #[default]
    LeftOut,
    /// Each line waits for a key.
    Paced,
    /// A line also goes by itself, once there has been time to read it.
    Timed,
}

/// What a match has shown, and is showing.
#[derive(Clone, Default)]
pub(super) struct Showing {
    pub scenes: Scenes,
    /// A scene is watched once, however many attempts come to it.
    pub seen: BitSet,
    /// The scene that closes a level stays when it is over, as the last picture.
    pub stage: Option<Stage>,
}

impl Match {
    pub fn show_scenes(&mut self, scenes: Scenes) {
        self.showing.scenes = scenes;
    }

    /// Lets every scene be watched again.
    pub fn forget_scenes(&mut self) {
        self.showing.seen = BitSet::default();
    }

    /// For a match that is taken up after its start was seen.
    pub(super) fn pass_opening(&mut self) {
        let scenes = self.level.level.scenes.iter().enumerate();
        self.showing.seen = scenes.filter(|(_, scene)| scene.trigger == Trigger::Start).map(|(at, _)| at).collect();
    }

    /// The world to draw: a scene's, while there is one.
    pub fn shown(&self) -> &World {
        self.showing.stage.as_ref().map_or(self.world(), Stage::world)
    }

    /// The scene that is being watched.
    pub fn scene(&self) -> Option<&Stage> {
        self.showing.stage.as_ref().filter(|stage| !stage.is_over())
    }

    /// Whether a scene is being watched, or a win is about to be followed by one.
    pub fn has_more_to_show(&self) -> bool {
        self.scene().is_some() || self.awaits_closing()
    }

    pub fn dismiss_line(&mut self) {
        self.showing.stage.iter_mut().for_each(Stage::dismiss_line);
    }

    pub fn skip_scene(&mut self) {
        self.showing.stage.iter_mut().for_each(Stage::finish);
    }

    fn is_unseen(&self, number: usize) -> bool {
        self.showing.scenes != Scenes::LeftOut && !self.showing.seen.contains(number)
    }

    fn awaits_closing(&self) -> bool {
        let closing = || self.level.level.scenes.iter().position(|scene| scene.trigger == Trigger::Win);
        self.world().outcome() == Outcome::Won && closing().is_some_and(|number| self.is_unseen(number))
    }

    /// Takes up a scene that the last tick has brought on, unless it has been seen.
    pub(super) fn watch_new_scene(&mut self) {
        if self.showing.scenes == Scenes::LeftOut {
            return;
        }
        let is_closing = self.awaits_closing() && self.attempt.ended_for() >= Some(CLOSING_DELAY);
        let stage = if is_closing { self.world().closing_scene() } else { self.world().scene_just_begun() };
        if let Some(stage) = stage.filter(|stage| self.is_unseen(stage.number())) {
            self.showing.seen.set(stage.number(), true);
            self.showing.stage = Some(stage);
        }
    }

    /// A tick of the scene that is being watched, if one is.
    pub(super) fn step_scene(&mut self) -> Option<MatchTick> {
        let stage = self.showing.stage.as_mut()?;
        let was_over = stage.is_over();
        let (step, sounds) = stage.tick(self.showing.scenes == Scenes::Timed);
        if stage.is_over() && !stage.is_closing() {
            self.showing.stage = None;
        } else if was_over {
            return None;
        }
        Some(MatchTick { step, sounds, is_in_scene: true, ..MatchTick::default() })
    }
}
