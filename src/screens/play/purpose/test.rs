//! A level played for its author. Nothing is saved.

use super::{Purpose, Terms};
use crate::matches::{Match, Turn};
use crate::sim::{Entry, Vec2};
use crate::ui::Context;

#[derive(Default)]
pub struct Test {
    entry: Entry,
    trail: Vec<Vec2>,
    /// Of the attempt before, since a hero who has only just come back has left none.
    earlier_trail: Vec<Vec2>,
    has_moved: bool,
}

impl Test {
    pub fn new(entry: Entry) -> Self {
        Self { entry, ..Self::default() }
    }
}

impl Purpose for Test {
    fn terms(&self) -> Terms {
        Terms {
            counts: false,
            guards_quit: false,
            esc_quits: true,
            badge: Some("TEST"),
            restart_label: "Restart",
            quit_label: "Back to the editor",
            quit_hint: "editor",
            ..Terms::TIME_TRIAL
        }
    }

    fn follow(&mut self, game: &Match, turn: &Turn, _: &mut Context) {
        let world = game.world();
        if turn.returned || !world.is_playing() && turn.ended.is_none() {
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

    fn restart(&mut self, _: &Match, _: &mut Context) -> Option<Entry> {
        Some(self.entry)
    }

    fn trail(&self) -> &[Vec2] {
        if self.has_moved || self.earlier_trail.is_empty() { &self.trail } else { &self.earlier_trail }
    }
}
