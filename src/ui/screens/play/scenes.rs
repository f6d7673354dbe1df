//! The keys that go through a scene.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};

use super::{Feed, Play, State};
use crate::game::matches::Scenes;
use crate::online::SceneVote;
use crate::platform::keyboard::Action;
use crate::ui::Context;

/// Where a terminal does not tell repeats from presses, keys that come closer together than this are repeats.
const REPEAT_GAP: Duration = Duration::from_millis(120);

impl Play {
    /// For a game that is being timed against somebody, or filmed.
    pub fn without_scenes(mut self) -> Self {
        self.game.show_scenes(Scenes::LeftOut);
        self
    }

    /// Gives whether a scene has taken the key, which then makes no jump when it is over.
    pub(super) fn steer_scene(&mut self, key: &KeyEvent, context: &Context) -> bool {
        if self.game.scene().is_none() || !matches!(self.state, State::Running) || key.kind == KeyEventKind::Release {
            return false;
        }
        let vote = match (key.code, context.bindings().action(key)) {
            (KeyCode::Esc, _) => SceneVote::Skip,
            (KeyCode::Enter, _) | (_, Some(Action::Jump | Action::Up | Action::Fire | Action::Hop)) => SceneVote::GoOn,
            _ => return false,
        };
        let is_repeat = self.scene_key_at.replace(context.now).is_some_and(|last| context.now < last + REPEAT_GAP);
        match (vote, &self.feed) {
            _ if key.kind == KeyEventKind::Repeat || is_repeat && vote == SceneVote::GoOn => {}
            (_, Feed::Room(_)) => self.mode.vote(vote),
            (SceneVote::GoOn, _) => self.game.dismiss_line(),
            (SceneVote::Skip, _) => self.game.skip_scene(),
        }
        true
    }
}
