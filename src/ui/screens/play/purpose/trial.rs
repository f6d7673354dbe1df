//! A time trial: one level, for as long as the player likes.

use ratatui::text::Text;

use super::{Purpose, Summary, Terms};
use crate::game::matches::{Match, Turn};
use crate::sim::Outcome;
use crate::ui::screens::{Onward, Site};
use crate::ui::{Context, Transition};

#[derive(Default)]
pub struct Trial {
    /// What is found in a pack's level counts towards that pack.
    pub site: Option<Site>,
    /// What follows a win, if anything does.
    pub onward: Option<Onward>,
}

impl Purpose for Trial {
    fn terms(&self) -> Terms {
        Terms::TIME_TRIAL
    }

    fn follow(&mut self, game: &Match, turn: &Turn, context: &mut Context) {
        if let Some(site) = &self.site {
            site.keep_finds(game, turn, context);
        }
    }

    fn go_on(&mut self, _: &Match, context: &mut Context) -> Option<Transition> {
        self.onward.take().map(|onward| onward.replace(context))
    }

    fn quit(&mut self, game: &Match, context: &mut Context) -> Transition {
        let story = self.onward.take().filter(|onward| onward.is_story && game.world().outcome() == Outcome::Won);
        story.map_or(Transition::Close, |story| story.replace(context))
    }

    fn summary(&self, _: &Match, text: Text<'static>, _: &Context) -> Summary {
        Summary { title: "Level clear!", text, enter: if self.onward.is_some() { "go on" } else { "play again" } }
    }

    fn site(&self) -> Option<&Site> {
        self.site.as_ref()
    }
}
