//! A run, watched.

use ratatui::text::{Line, Text};

use super::{GameMode, ModeOptions, Summary};
use crate::game::matches::Match;
use crate::game::run::Run;
use crate::sim::{Entry, Input, Outcome};
use crate::ui::Context;

pub struct Replay {
    run: Run,
    inputs: Vec<Input>,
}

impl Replay {
    pub fn new(run: Run) -> Self {
        Self { inputs: run.inputs.iter().collect(), run }
    }
}

impl GameMode for Replay {
    fn options(&self) -> ModeOptions {
        ModeOptions {
            counts: false,
            is_live: false,
            guards_quit: false,
            badge: Some("REPLAY"),
            restart_label: "Watch from the start",
            ..ModeOptions::TIME_TRIAL
        }
    }

    fn script(&self) -> Option<&[Input]> {
        Some(&self.inputs)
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
