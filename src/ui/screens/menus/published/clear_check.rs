//! A maker's own run of their level, from start to flag under the host's rules, which lets it go up.

use super::Publisher;
use super::submission::Submission;
use crate::game::level::LoadedLevel;
use crate::game::matches::Match;
use crate::sim::{Entry, Outcome, World};
use crate::ui::prelude::*;
use crate::ui::screens::{GameMode, ModeOptions, Play, Summary};

pub struct ClearCheck {
    publisher: Publisher,
}

impl ClearCheck {
    pub fn play(level: LoadedLevel, publisher: Publisher, context: &mut Context) -> Play {
        let world = World::new(level.level.clone(), &publisher.publish_service.rules, Entry::default());
        Play::new(Match::new(level, &world, Entry::default()), None, Self { publisher }, context)
    }
}

fn is_won(game: &Match) -> bool {
    game.world().outcome() == Outcome::Won
}

impl GameMode for ClearCheck {
    fn options(&self) -> ModeOptions {
        ModeOptions { counts: false, is_live: false, badge: Some("CLEAR CHECK"), ..ModeOptions::TIME_TRIAL }
    }

    /// A return would be to a checkpoint, and the run must be whole.
    fn allows_return(&self) -> bool {
        false
    }

    fn go_on(&mut self, game: &Match, context: &mut Context) -> Option<Transition> {
        let submission =
            || Submission::cleared(game.level().clone(), game.run().inputs, self.publisher.clone(), context);
        is_won(game).then(submission).map(Transition::replace)
    }

    fn summary(&self, game: &Match, results: Text<'static>, _: &Context) -> Summary {
        if is_won(game) {
            return Summary { title: "Cleared!", text: results, enter: "publish" };
        }
        Summary {
            title: "Not cleared",
            text: "It takes one run from the start to the flag.".into(),
            enter: "try again",
        }
    }
}
