//! Playing a published level: a time trial whose attempts make up the level's clear rate.

use super::Publisher;
use crate::game::matches::{Match, MatchTick, Scenes};
use crate::online::database::Code;
use crate::sim::{Entry, Outcome};
use crate::support::Waker;
use crate::ui::screens::{GameMode, ModeOptions};
use crate::ui::{Context, Transition};

pub struct Challenge {
    pub code: Code,
    pub publisher: Publisher,
}

impl Challenge {
    /// An attempt under other physics, or with assists, says nothing of the level.
    fn count(&self, game: &Match) {
        let (Publisher { player, publish_service }, world) = (&self.publisher, game.world());
        if game.attempt().irregularity().is_some()
            || publish_service.rules.pinned(&world.level().pins) != *world.rules()
        {
            return;
        }
        let (code, player, is_won) = (self.code.clone(), player.clone(), world.outcome() == Outcome::Won);
        publish_service
            .database
            .change(&Waker::default(), move |database| database.count_attempt(&code, &player, is_won));
    }

    fn give_up(&self, game: &Match) {
        if game.world().is_playing() && !game.attempt().is_untouched() {
            self.count(game);
        }
    }
}

impl GameMode for Challenge {
    fn options(&self) -> ModeOptions {
        ModeOptions { scenes: Scenes::Paced, ..ModeOptions::TIME_TRIAL }
    }

    fn follow(&mut self, game: &Match, tick: &MatchTick, _: &mut Context) {
        if tick.ended.is_some() {
            self.count(game);
        }
    }

    fn restart(&mut self, game: &Match, _: &mut Context) -> Option<Entry> {
        self.give_up(game);
        Some(Entry::default())
    }

    fn quit(&mut self, game: &Match, _: &mut Context) -> Transition {
        self.give_up(game);
        Transition::Close
    }
}
