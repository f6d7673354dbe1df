//! A level played for its author. Nothing is saved.

use std::path::{Path, PathBuf};

use super::{GameMode, ModeOptions};
use crate::game::matches::{Match, MatchTick, Scenes};
use crate::sim::Vec2;
use crate::ui::Context;

#[derive(Default)]
pub struct Test {
    draft: Option<PathBuf>,
    trail: Vec<Vec2>,
    /// Of the attempt before, since a hero who has only just come back has left none.
    earlier_trail: Vec<Vec2>,
    has_moved: bool,
}

impl Test {
    pub fn new(draft: Option<PathBuf>) -> Self {
        Self { draft, ..Self::default() }
    }
}

impl GameMode for Test {
    fn options(&self) -> ModeOptions {
        ModeOptions {
            counts: false,
            guards_quit: false,
            esc_quits: true,
            scenes: Scenes::Paced,
            repeats_scenes: true,
            badge: Some("TEST"),
            restart_label: "Restart",
            quit_label: "Back to the editor",
            quit_hint: "editor",
            ..ModeOptions::TIME_TRIAL
        }
    }

    fn follow(&mut self, game: &Match, tick: &MatchTick, _: &mut Context) {
        let world = game.world();
        if tick.returned || tick.is_in_scene || !world.is_playing() && tick.ended.is_none() {
            return;
        }
        if world.elapsed() == 1 {
            let trail = std::mem::take(&mut self.trail);
            if std::mem::take(&mut self.has_moved) {
                self.earlier_trail = trail;
            }
        }
        let here = world.hero().hitbox().center();
        self.has_moved |= self.trail.last().is_some_and(|last| last.x != here.x);
        self.trail.push(here);
    }

    fn draft(&self) -> Option<&Path> {
        self.draft.as_deref()
    }

    fn trail(&self) -> &[Vec2] {
        if self.has_moved || self.earlier_trail.is_empty() { &self.trail } else { &self.earlier_trail }
    }
}
