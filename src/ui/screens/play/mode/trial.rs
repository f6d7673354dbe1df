//! A time trial: one level, for as long as the player likes.

use super::{GameMode, ModeOptions, Summary};
use crate::game::matches::{Match, MatchTick, Scenes};
use crate::sim::Outcome;
use crate::ui::prelude::*;
use crate::ui::screens::{NextScreen, PackPosition};

#[derive(Default)]
pub struct Trial {
    /// What is found in a pack's level counts towards that pack.
    pub position: Option<PackPosition>,
    /// What follows a win, if anything does.
    pub next_screen: Option<NextScreen>,
    /// Whether the level has been cleared before, so that it is played for its time, without its scenes.
    pub is_known: bool,
    /// Whether a win leads back to the level whose door led here.
    pub returns: bool,
}

impl GameMode for Trial {
    fn options(&self) -> ModeOptions {
        ModeOptions { scenes: if self.is_known { Scenes::LeftOut } else { Scenes::Paced }, ..ModeOptions::TIME_TRIAL }
    }

    fn follow(&mut self, game: &Match, tick: &MatchTick, context: &mut Context) {
        if let Some(position) = &self.position {
            position.save_progress(game, tick, context);
        }
    }

    fn go_on(&mut self, _: &Match, context: &mut Context) -> Option<Transition> {
        let next = self.next_screen.take().map(|next_screen| next_screen.replace(context));
        next.or(self.returns.then_some(Transition::Close))
    }

    fn quit(&mut self, game: &Match, context: &mut Context) -> Transition {
        let story = self
            .next_screen
            .take()
            .filter(|next_screen| next_screen.is_story && game.world().outcome() == Outcome::Won);
        story.map_or(Transition::Close, |story| story.replace(context))
    }

    fn summary(&self, _: &Match, text: Text<'static>, _: &Context) -> Summary {
        Summary {
            title: "Level clear!",
            text,
            enter: if self.next_screen.is_some() || self.returns { "go on" } else { "play again" },
        }
    }

    fn position(&self) -> Option<&PackPosition> {
        self.position.as_ref()
    }
}
