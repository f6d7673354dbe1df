//! Drawing the play screen, and the panels that come up over it.

use smallvec::SmallVec;

use super::mode::Summary;
use super::{Feed, MatchView, Play, SPLIT_TICKS, State};
use crate::platform::keyboard::Action;
use crate::render::{Hud, RenderOptions};
use crate::sim::{Death, Outcome};
use crate::ui::prelude::*;
use crate::ui::widgets::{draw_bar, draw_countdown};

/// How many ticks of each ending are seen before its panel.
const DEATH_DELAY: u32 = 40;
const WIN_DELAY: u32 = 70;

impl Play {
    pub(super) fn shows_summary(&self) -> bool {
        self.summary_age().is_some()
    }

    /// For how many ticks the panel at the end has been up, if it is.
    pub(super) fn summary_age(&self) -> Option<u32> {
        let delay = if self.game.world().outcome() == Outcome::Won { WIN_DELAY } else { DEATH_DELAY };
        self.over_for().filter(|_| self.options.has_summary)?.checked_sub(delay)
    }

    pub(super) fn paint(&mut self, context: &Context, surface: &mut dyn Surface) {
        let area = self.tuning.game_area(surface.area());
        self.paint_match(context, area, surface);
        self.mode.draw_strip(&self.game, context, surface);
        if let Some(starts_at) = self.options.starts_at.filter(|_| self.game.scene().is_none()) {
            draw_countdown(starts_at, context.now, &context.styles(), surface);
        }
        if self.tuning.is_open {
            self.tuning.draw(self.game.world(), &self.tuned_level(context), context, surface.buffer());
        }
        if let Some(problem) = &self.broken_file.clone().or_else(|| self.game.level().content.first_problem()) {
            let styles = context.styles();
            let text = vec![
                Line::styled(problem, styles.error),
                Line::styled("The last good file is still playing.", styles.dim),
            ];
            draw_bar(text, &styles, area, surface);
        }
        if matches!(self.state, State::Running) && self.asked.is_none() && !self.shows_summary() {
            return;
        }
        let (styles, bindings, buffer) = (context.styles(), context.bindings(), surface.buffer());
        let key = |action| bindings.hint(action);
        if let Some((action, _)) = self.asked {
            let what = if action == Action::Quit { self.options.quit_hint } else { self.options.restart_hint };
            let name = Span::styled(key(action), styles.accent);
            let text = Line::from(vec!["Press ".into(), name, format!(" again to {what}").into()]);
            Dialog::new("", &styles).text(text).draw(Rect { y: buffer.area.y + 1, height: 3, ..buffer.area }, buffer);
        }
        let (resume, tick, phase) = (key(Action::Pause), key(Action::NextTick), key(Action::NextPhase));
        let watchers = self.watchers(context);
        match &mut self.state {
            State::Paused(menu) => {
                let hints = [(&*resume, "resume"), (&tick, "step")];
                let mut note = Text::from_iter(self.options.pause_note.map(|note| Line::styled(note, styles.dim)));
                note.extend((!watchers.is_empty()).then(|| format!("Watched by {}", watchers.join(", "))));
                let dialog = Dialog::new("Paused", &styles).text(note.centered());
                dialog.hints(&hints[..1 + usize::from(self.options.allows_steps)]).draw_menu(menu, buffer.area, buffer);
            }
            State::Inspecting(_) => {
                let overlay = key(Action::Overlay);
                let pairs = [(&*tick, "next tick"), (&phase, "next phase"), (&overlay, "overlay"), (&resume, "resume")];
                let mut line = hints(&pairs, &styles);
                line.spans.insert(0, Span::styled("Paused ", styles.title));
                draw_bar(line, &styles, buffer.area, buffer);
            }
            State::Running => self.paint_summary(context, &styles, buffer),
        }
    }

    /// The world and the HUD.
    fn paint_match(&mut self, context: &Context, area: Rect, surface: &mut dyn Surface) {
        let is_running = self.keys.lock().is_running();
        let scene = self.game.scene().map(|_| "Esc skips");
        let badges = [scene, self.options.badge, self.is_assisted().then_some("ASSIST"), is_running.then_some("RUN")];
        let watched = match &self.watchers(context)[..] {
            [] => None,
            [name] => Some(format!("{name} is watching")),
            several => Some(format!("{} are watching", several.len())),
        };
        let badges = SmallVec::<[_; 5]>::from_iter(badges.into_iter().flatten().chain(watched.as_deref()));
        let mut hud = Hud {
            gems: self.gems_found(context),
            is_running: matches!(self.state, State::Running) || matches!(self.feed, Feed::Room(_)),
            split: self.split.filter(|&(_, at)| self.game.clock() < at + SPLIT_TICKS).map(|(ticks, _)| ticks),
            badges: &badges,
            ..MatchView::hud(&self.game)
        };
        self.mode.amend_hud(&self.game, &mut hud);
        let how = RenderOptions {
            overlay: context.overlay(),
            phase: if let State::Inspecting(phase) = self.state { phase } else { None },
            ghost: self.rival.as_ref().filter(|_| self.is_racing).map(|rival| rival.ghost.figure()),
            others: &self.others(context),
            hud: Some(hud),
            ..context.render_options()
        };
        self.view.draw(&self.game, how, area, context, surface);
    }

    fn paint_summary(&self, context: &Context, styles: &Styles, buffer: &mut Buffer) {
        let Some(age) = self.summary_age() else { return };
        let results = self.results.text(&self.game, styles);
        let Summary { title, mut text, enter } = self.mode.summary(&self.game, results, context);
        if let Some(death) = self.death.filter(|_| self.game.world().outcome() == Outcome::Dead) {
            text.lines.splice(..0, [Line::from(cause_of(death)).centered(), Line::default()]);
        }
        let quit = context.bindings().hint(Action::Quit);
        let hints = [("Enter", enter), (&quit, self.options.quit_hint)];
        // High up, where it leaves the hero in view.
        let area = Rect { y: buffer.area.y + 1, height: (buffer.area.height * 2 / 3).max(13), ..buffer.area };
        let dialog = Dialog::new(title, styles).hints(&hints);
        let (prizes, words) = (&self.results.prizes, Size::new(text.width() as u16, text.height() as u16));
        let under_hud = Rect { height: buffer.area.height - 1, ..area };
        // The frame and its margins take six columns, and with the gap under the picture three rows.
        let room = Size::new(under_hud.width - 6, under_hud.height.saturating_sub(words.height + 3));
        let Some((scale, picture)) = prizes.fit(room, context).filter(|_| words.width <= room.width) else {
            dialog.text(text).draw(area, buffer);
            return;
        };
        let size = Size::new(picture.width.max(words.width), picture.height + 1 + words.height);
        let area = Rect { height: area.height.max(size.height + 2).min(under_hud.height), ..area };
        let rows = [Constraint::Length(picture.height), Constraint::Fill(1)];
        let [above, below] = Layout::vertical(rows).spacing(1).areas(dialog.body(size).draw(area, buffer));
        prizes.draw(age, self.game.world().level().look, scale, above, context, buffer);
        text.render(below.centered_horizontally(Constraint::Length(words.width)), buffer);
    }
}

fn cause_of(death: Death) -> &'static str {
    match death {
        Death::Fall => "That was a long way down.",
        Death::Spikes => "Spikes are as sharp as they look.",
        Death::Lava => "Lava is too hot for paws.",
        Death::Crushed => "Caught in a squeeze.",
        Death::Crowded => "The level has grown too crowded for a server.",
        Death::TimeUp => "Time ran out.",
        Death::Enemy => "An enemy got you.",
    }
}
