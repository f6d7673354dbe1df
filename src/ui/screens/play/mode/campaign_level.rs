//! One level of a game through a pack.

use super::{GameMode, ModeOptions, Summary};
use crate::game::matches::{Match, MatchTick, Scenes};
use crate::game::sound::Cue;
use crate::game::store::CheckpointSave;
use crate::render::Hud;
use crate::sim::{Entry, Event, Form, Outcome};
use crate::ui::prelude::*;
use crate::ui::screens::{PackPosition, Playthrough};

pub struct CampaignLevel {
    /// Its lives are up to date. The rest is as it was before this match, until that is won.
    playthrough: Playthrough,
    position: PackPosition,
    /// Tells this version of the level from others, in which its checkpoints may be anywhere.
    version: String,
    /// The lives that the level has given, which it does not give again.
    lives_given: u32,
    is_won: bool,
}

impl CampaignLevel {
    pub fn new(playthrough: Playthrough, position: PackPosition, version: String, lives_given: u32) -> Self {
        Self { playthrough, position, version, lives_given, is_won: false }
    }

    fn give_lives(&mut self, game: &Match, tick: &MatchTick, context: &mut Context) {
        let Some(lives) = &mut self.playthrough.lives else { return };
        let coins = self.playthrough.coins.saturating_add(game.collected().coins());
        let earned = game.collected().lives().saturating_add(coins / game.world().rules().score.coins_per_life);
        if earned > self.lives_given {
            *lives = lives.saturating_add(earned - self.lives_given).min(Playthrough::MOST_LIVES);
            self.lives_given = earned;
            if !tick.step.events.iter().any(|event| matches!(event, Event::ExtraLife { .. })) {
                context.play(Cue::ExtraLife);
            }
        }
    }

    fn lose_life(&mut self, game: &Match, context: &mut Context) {
        self.playthrough.form = Form::Small;
        self.playthrough.lives = self.playthrough.lives.map(|lives| lives.saturating_sub(1));
        self.playthrough.gaining(game).keep_high_score(context);
        if self.playthrough.lives == Some(1) {
            context.notices.tell("Last life!");
        }
    }

    fn is_game_over(&self) -> bool {
        self.playthrough.lives == Some(0)
    }

    fn save(&self, game: &Match, context: &mut Context) {
        if self.is_game_over() {
            return self.playthrough.spending(game).started_over(context).save(None, context);
        }
        let respawn = game.world().respawn();
        let midway = CheckpointSave {
            version: self.version.clone(),
            entry: (respawn != Entry::default()).then_some(respawn),
            ticks: game.clock(),
            deaths: game.deaths(),
            lives_given: self.lives_given,
            collected: game.collected().saved(),
        };
        self.playthrough.save(Some(midway), context);
    }
}

impl GameMode for CampaignLevel {
    fn options(&self) -> ModeOptions {
        ModeOptions { guards_restart: true, scenes: Scenes::Paced, ..ModeOptions::TIME_TRIAL }
    }

    fn follow(&mut self, game: &Match, tick: &MatchTick, context: &mut Context) {
        if self.is_won {
            return;
        }
        self.position.save_progress(game, tick, context);
        self.give_lives(game, tick, context);
        self.playthrough.is_irregular |= game.attempt().irregularity().is_some();
        match tick.ended {
            Some(Outcome::Won) => {
                self.is_won = true;
                self.playthrough = self.playthrough.spending(game).gaining(game);
                self.playthrough.form = game.world().hero().form();
                self.playthrough.move_on(context);
            }
            Some(_) => {
                self.lose_life(game, context);
                self.save(game, context);
            }
            None if tick.step.events.iter().any(|event| matches!(event, Event::Checkpoint { .. })) => {
                self.save(game, context);
            }
            None => {}
        }
    }

    fn allows_return(&self) -> bool {
        !self.is_game_over()
    }

    fn restart(&mut self, game: &Match, context: &mut Context) -> Option<Entry> {
        if self.is_won {
            return None;
        }
        self.playthrough = self.playthrough.spending(game);
        if self.is_game_over() {
            (self.playthrough, self.lives_given) = (self.playthrough.started_over(context), 0);
        }
        Some(self.playthrough.entry())
    }

    fn go_on(&mut self, _: &Match, context: &mut Context) -> Option<Transition> {
        self.is_won.then(|| self.playthrough.clone().after(&self.position).replace(context))
    }

    fn quit(&mut self, game: &Match, context: &mut Context) -> Transition {
        if !self.is_won {
            self.save(game, context);
            return Transition::Close;
        }
        // Continue would not lead to these stories.
        let then = self.playthrough.is_won().then(|| self.playthrough.clone().next_screen());
        self.position.clone().ending(then).map_or(Transition::Close, |next_screen| next_screen.replace(context))
    }

    fn can_skip(&self) -> bool {
        !self.is_won
    }

    fn skip(&mut self, game: &Match, context: &mut Context) -> Transition {
        self.position.skip(context);
        self.playthrough = Playthrough { is_irregular: true, ..self.playthrough.spending(game) };
        self.playthrough.move_on(context);
        self.playthrough.clone().after(&self.position).replace(context)
    }

    fn amend_hud(&self, game: &Match, hud: &mut Hud) {
        let playthrough = if self.is_won { self.playthrough.clone() } else { self.playthrough.gaining(game) };
        (hud.lives, hud.coins, hud.score) = (playthrough.lives, playthrough.coins, playthrough.score);
        hud.deaths = playthrough.lives.is_none().then_some(game.deaths());
    }

    fn summary(&self, game: &Match, results: Text<'static>, context: &Context) -> Summary {
        if self.is_won {
            return Summary { title: "Level clear!", text: results, enter: "go on" };
        }
        Summary { title: "Game over", text: self.playthrough.gaining(game).scores(context), enter: "try again" }
    }

    fn position(&self) -> Option<&PackPosition> {
        Some(&self.position)
    }
}
