//! One level of a game through a pack.

use ratatui::text::Text;

use super::{Purpose, Summary, Terms};
use crate::game::matches::{Match, Turn};
use crate::game::sound::Cue;
use crate::game::store::Midway;
use crate::render::Hud;
use crate::sim::{Entry, Event, Form, Outcome};
use crate::ui::screens::{Site, Tour};
use crate::ui::{Context, Transition};

pub struct Leg {
    /// Its lives are up to date. The rest is as it was before this match, until that is won.
    tour: Tour,
    site: Site,
    /// Tells this version of the level from others, in which its checkpoints may be anywhere.
    version: String,
    /// The lives that the level has given, which it does not give again.
    lives_given: u32,
    is_won: bool,
}

impl Leg {
    pub fn new(tour: Tour, site: Site, version: String, lives_given: u32) -> Self {
        Self { tour, site, version, lives_given, is_won: false }
    }

    fn give_lives(&mut self, game: &Match, turn: &Turn, context: &mut Context) {
        let Some(lives) = &mut self.tour.lives else { return };
        let coins = self.tour.coins.saturating_add(game.haul().coins());
        let earned = game.haul().lives() + coins / game.world().rules().score.coins_per_life;
        if earned > self.lives_given {
            *lives = (*lives + earned - self.lives_given).min(Tour::MOST_LIVES);
            self.lives_given = earned;
            if !turn.step.events.iter().any(|event| matches!(event, Event::ExtraLife { .. })) {
                context.play(Cue::ExtraLife);
            }
        }
    }

    fn lose_life(&mut self, game: &Match, context: &mut Context) {
        self.tour.form = Form::Small;
        self.tour.lives = self.tour.lives.map(|lives| lives.saturating_sub(1));
        self.tour.gaining(game).keep_high_score(context);
        if self.tour.lives == Some(1) {
            context.notices.tell("Last life!");
        }
    }

    fn is_game_over(&self) -> bool {
        self.tour.lives == Some(0)
    }

    fn save(&self, game: &Match, context: &mut Context) {
        if self.is_game_over() {
            return self.tour.spending(game).started_over(context).save(None, context);
        }
        let respawn = game.world().respawn();
        let midway = Midway {
            version: self.version.clone(),
            entry: respawn.checkpoint.map(|_| respawn),
            ticks: game.clock(),
            deaths: game.deaths(),
            lives_given: self.lives_given,
        };
        self.tour.save(Some(midway), context);
    }
}

impl Purpose for Leg {
    fn terms(&self) -> Terms {
        Terms { guards_restart: true, ..Terms::TIME_TRIAL }
    }

    fn follow(&mut self, game: &Match, turn: &Turn, context: &mut Context) {
        if self.is_won {
            return;
        }
        self.site.keep_finds(game, turn, context);
        self.give_lives(game, turn, context);
        self.tour.is_irregular |= game.attempt().irregularity().is_some();
        match turn.ended {
            Some(Outcome::Won) => {
                self.is_won = true;
                self.tour = self.tour.spending(game).gaining(game);
                self.tour.form = game.world().hero().form();
                self.tour.move_on(context);
            }
            Some(_) => {
                self.lose_life(game, context);
                self.save(game, context);
            }
            None if turn.step.events.iter().any(|event| matches!(event, Event::Checkpoint { .. })) => {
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
        self.tour = self.tour.spending(game);
        if self.is_game_over() {
            (self.tour, self.lives_given) = (self.tour.started_over(context), 0);
        }
        Some(self.tour.entry())
    }

    fn go_on(&mut self, game: &Match, context: &mut Context) -> Option<Transition> {
        self.is_won.then(|| self.tour.clone().after(&self.site, game.world()).replace(context))
    }

    fn quit(&mut self, game: &Match, context: &mut Context) -> Transition {
        if !self.is_won {
            self.save(game, context);
            return Transition::Close;
        }
        // Continue would not lead to these stories.
        let then = self.tour.is_won().then(|| self.tour.clone().onward());
        self.site.clone().ending(then).map_or(Transition::Close, |onward| onward.replace(context))
    }

    fn can_skip(&self) -> bool {
        !self.is_won
    }

    fn skip(&mut self, game: &Match, context: &mut Context) -> Transition {
        self.site.skip(context);
        self.tour = Tour { is_irregular: true, ..self.tour.spending(game) };
        self.tour.move_on(context);
        self.tour.clone().after(&self.site, game.world()).replace(context)
    }

    fn amend_hud(&self, game: &Match, hud: &mut Hud) {
        let tour = if self.is_won { self.tour.clone() } else { self.tour.gaining(game) };
        (hud.lives, hud.coins, hud.score) = (tour.lives, tour.coins, tour.score);
        hud.deaths = tour.lives.is_none().then_some(game.deaths());
    }

    fn summary(&self, game: &Match, results: Text<'static>, context: &Context) -> Summary {
        if self.is_won {
            return Summary { title: "Level clear!", text: results, enter: "go on" };
        }
        Summary { title: "Game over", text: self.tour.gaining(game).scores(context), enter: "try again" }
    }

    fn site(&self) -> Option<&Site> {
        Some(&self.site)
    }
}
