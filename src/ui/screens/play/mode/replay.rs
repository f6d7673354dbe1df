//! A run, watched.

use std::time::Duration;

use super::{GameMode, HeroLabel, ModeOptions, Summary};
use crate::game::matches::{Match, Scenes};
use crate::game::run::Run;
use crate::render::Tint;
use crate::sim::{Entry, HeroId, Input, Outcome, World};
use crate::ui::prelude::*;
use crate::ui::widgets::draw_strip;

pub struct Replay {
    run: Run,
    labels: Vec<HeroLabel>,
}

impl Replay {
    pub fn new(run: Run, start: &World) -> Self {
        let takes_part = |&(hero, _): &(HeroId, Tint)| {
            !run.partners.is_empty() && run.turns().any(|inputs| !inputs[hero.index()].contains(Input::AWAY))
        };
        let label = |(hero, tint): (HeroId, Tint)| HeroLabel { hero, tint, tag: format!("P{}", hero.index() + 1) };
        Self { labels: start.heroes().ids().zip(Tint::all()).filter(takes_part).map(label).collect(), run }
    }
}

impl GameMode for Replay {
    fn options(&self) -> ModeOptions {
        ModeOptions {
            counts: false,
            is_live: false,
            guards_quit: false,
            scenes: Scenes::Timed,
            repeats_scenes: true,
            badge: Some("REPLAY"),
            restart_label: "Watch from the start",
            ..ModeOptions::TIME_TRIAL
        }
    }

    fn labels(&self, _: Duration) -> Vec<HeroLabel> {
        self.labels.clone()
    }

    fn draw_strip(&mut self, _: &Match, context: &Context, surface: &mut dyn Surface) {
        if self.labels.len() > 1 {
            let styles = context.styles();
            draw_strip(hints(&[(styles.symbol("←→", "Left/Right"), "another hero")], &styles), &styles, surface);
        }
    }

    fn allows_return(&self) -> bool {
        false
    }

    fn restart(&mut self, _: &Match, _: &mut Context) -> Option<Entry> {
        Some(self.run.entry)
    }

    fn summary(&self, game: &Match, mut text: Text<'static>, context: &Context) -> Summary {
        let note = |note| Line::styled(format!("Note: {note}."), context.styles().warning);
        text.extend(self.run.notes(game.world()).into_iter().map(note));
        let title = if game.world().outcome() == Outcome::Won { "Replay: level clear" } else { "End of the replay" };
        Summary { title, text, enter: "watch again" }
    }
}
