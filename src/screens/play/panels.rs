//! Drawing the play screen, and the panels that come up over it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use super::{Play, Purpose, State};
use crate::input::Action;
use crate::sim::{Death, Outcome};
use crate::ui::Context;
use crate::ui::widgets::{Dialog, draw_bar, hints, stopwatch};
use crate::view::{Hud, Presentation, Styles};

/// How many ticks of each ending are seen before its panel.
const DEATH_DELAY: u32 = 40;
const WIN_DELAY: u32 = 70;

impl Play {
    pub(super) fn shows_ending(&self) -> bool {
        let delay = if self.attempt.world.outcome() == Outcome::Won { WIN_DELAY } else { DEATH_DELAY };
        self.ended_for().is_some_and(|ticks| ticks >= delay)
    }

    pub(super) fn paint(&mut self, context: &Context, buffer: &mut Buffer) {
        let area = self.tuning.game_area(buffer.area);
        self.paint_stage(context, area, buffer);
        self.tuning.draw(&self.attempt.world, context, buffer);
        if let Some(problem) = &self.broken_file {
            let styles = context.styles();
            let text = vec![
                Line::styled(problem, styles.error),
                Line::styled("The last good file is still playing.", styles.dim),
            ];
            draw_bar(text, &styles, area, buffer);
        }
        if matches!(self.state, State::Running) && self.asked.is_none() && !self.shows_ending() {
            return;
        }
        let (styles, bindings) = (context.styles(), context.bindings());
        let key = |action| bindings.hint(action);
        if let Some((action, _)) = self.asked {
            let what = if action == Action::Quit { "quit" } else { "restart" };
            let name = Span::styled(key(action), styles.accent);
            let text = Line::from(vec!["Press ".into(), name, format!(" again to {what}").into()]);
            Dialog::new("", &styles).text(text).draw(Rect { y: buffer.area.y + 1, height: 3, ..buffer.area }, buffer);
        }
        let (resume, tick, phase) = (key(Action::Pause), key(Action::NextTick), key(Action::NextPhase));
        match &mut self.state {
            State::Paused(menu) => {
                let hints = [(&*resume, "resume"), (&tick, "step")];
                let body = Dialog::new("Paused", &styles).body(menu.size()).hints(&hints).draw(buffer.area, buffer);
                menu.draw(&styles, body, buffer);
            }
            State::Inspecting(_) => {
                let overlay = key(Action::Overlay);
                let pairs = [(&*tick, "next tick"), (&phase, "next phase"), (&overlay, "overlay"), (&resume, "resume")];
                let mut line = hints(&pairs, &styles);
                line.spans.insert(0, Span::styled("Paused ", styles.title));
                draw_bar(line, &styles, buffer.area, buffer);
            }
            State::Running => self.paint_ending(context, &styles, buffer),
        }
    }

    /// The world and the HUD.
    fn paint_stage(&mut self, context: &Context, area: Rect, buffer: &mut Buffer) {
        let world = &self.attempt.world;
        let standing = self.standing();
        let badges = [
            (matches!(self.purpose, Purpose::Replay { .. }), "REPLAY"),
            (matches!(self.purpose, Purpose::Test { .. }), "TEST"),
            (self.keys.is_running(), "RUN"),
        ];
        let badges = Vec::from_iter(badges.into_iter().filter_map(|(on, badge)| on.then_some(badge)));
        let hud = Hud {
            title: &self.level.level.name,
            lives: standing.as_ref().map(|tour| tour.lives),
            coins: standing.as_ref().map_or(world.coins(), |tour| tour.coins),
            score: standing.as_ref().map_or(world.score(), |tour| tour.score),
            badges: &badges,
        };
        let sign = world.sign().map(|text| context.name_keys(text));
        let how = Presentation {
            overlay: context.overlay(),
            phase: if let State::Inspecting(phase) = self.state { phase } else { None },
            ghost: self.ghost.as_ref().map(|ghost| ghost.figure()),
            sign: sign.as_deref(),
            hud: Some(hud),
            ..context.presentation()
        };
        self.attempt.stage.draw(world, &how, area, buffer);
    }

    fn paint_ending(&self, context: &Context, styles: &Styles, buffer: &mut Buffer) {
        if !self.shows_ending() {
            return;
        }
        let world = &self.attempt.world;
        let at_checkpoint = self.purpose.is_for_real() && world.respawn().checkpoint.is_some();
        let retry = if at_checkpoint { "from the checkpoint" } else { "try again" };
        let (title, text, enter) = match (&self.purpose, world.outcome()) {
            (Purpose::Replay { run, .. }, outcome) => {
                let mut text = if outcome == Outcome::Dead { self.cause_of_death() } else { Text::default() };
                text.extend(self.results(styles));
                text.extend(
                    run.notes(world).into_iter().map(|note| Line::styled(format!("Note: {note}."), styles.warning)),
                );
                (if outcome == Outcome::Won { "Replay: level clear" } else { "End of the replay" }, text, "watch again")
            }
            (Purpose::Tour(_), Outcome::Won) => ("Level clear!", self.results(styles), "go on"),
            (_, Outcome::Won) => ("Level clear!", self.results(styles), "play again"),
            (Purpose::Tour(tour), _) if tour.lives == 0 => {
                let mut text = self.cause_of_death();
                text.push_line("");
                text.extend(tour.scores(context, styles));
                ("Game over", text, "try again")
            }
            (purpose, _) => {
                let mut text = self.cause_of_death();
                if let Purpose::Tour(tour) = purpose {
                    let left =
                        if tour.lives == 1 { "Last life!".to_owned() } else { format!("{} lives left", tour.lives) };
                    text.push_line(Line::styled(left, styles.accent).centered());
                }
                ("You died", text, retry)
            }
        };
        let bindings = context.bindings();
        let (quit, restart) = (bindings.hint(Action::Quit), bindings.hint(Action::Restart));
        let mut hints = vec![
            ("Enter", enter),
            (&quit, if matches!(self.purpose, Purpose::Test { .. }) { "editor" } else { "quit" }),
        ];
        if enter == retry && at_checkpoint {
            hints.push((&restart, "restart"));
        }
        // High up, where it leaves the hero in view.
        let area = Rect { y: buffer.area.y + 1, height: (buffer.area.height * 2 / 3).max(13), ..buffer.area };
        Dialog::new(title, styles).text(text).hints(&hints).draw(area, buffer);
    }

    fn cause_of_death(&self) -> Text<'static> {
        Text::from(
            Line::from(match self.attempt.death {
                Some(Death::Fall) => "That was a long way down.",
                Some(Death::Spikes) => "Spikes are as sharp as they look.",
                Some(Death::Lava) => "Lava is too hot for paws.",
                Some(Death::Crushed) => "Caught in a squeeze.",
                Some(Death::TimeUp) => "Time ran out.",
                Some(Death::Enemy) | None => "An enemy got you.",
            })
            .centered(),
        )
    }

    fn results(&self, styles: &Styles) -> Text<'static> {
        let (world, verdict) = (&self.attempt.world, &self.verdict);
        let row = |label: &str, value: String, remark: Span<'static>| {
            Line::from(vec![format!("{label:<6}").into(), Span::styled(format!("{value:>8}  "), styles.accent), remark])
        };
        let timed = verdict.score_counts && verdict.untimed.is_none();
        let time = match verdict.best_ticks_before {
            Some(best) if !timed || best <= world.elapsed() => {
                Span::styled(format!("best {}", stopwatch(best)), styles.dim)
            }
            Some(best) => Span::styled(format!("new best! was {}", stopwatch(best)), styles.good),
            None if timed => Span::styled("new best!", styles.good),
            None => Span::default(),
        };
        let score = match verdict.best_score_before {
            Some(best) if best >= world.score() => Span::styled(format!("best {best}"), styles.dim),
            Some(best) => Span::styled(format!("new best! was {best}"), styles.good),
            None => Span::default(),
        };
        let mut text = Text::from(vec![
            row("Time", stopwatch(world.elapsed()), time),
            row("Score", world.score().to_string(), score),
            row("Coins", world.coins().to_string(), Span::default()),
        ]);
        let remark = match (verdict.untimed, verdict.place) {
            (Some(reason), _) => Line::styled(format!("No best time: {reason}."), styles.dim),
            (_, Some(1)) => Line::styled("The fastest on this server!", styles.title),
            (_, Some(place)) => Line::styled(format!("Number {place} on this server."), styles.good),
            (None, None) => return text,
        };
        text.extend([Line::default(), remark]);
        text
    }
}
