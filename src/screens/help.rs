//! The keys as they are really bound, and how the key mode differs.

use crossterm::event::Event;
use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span, Text};
use unicode_width::UnicodeWidthStr;

use crate::input::{Action, Bindings, KeyMode};
use crate::sim::Look;
use crate::ui::vista::Vista;
use crate::ui::widgets::{Dialog, Nav, pressed};
use crate::ui::{Context, Screen, Transition};

/// How a key mode differs from holding keys as in any game.
pub fn key_mode_summary(mode: KeyMode, bindings: &Bindings) -> Option<String> {
    let [down, run, hop, help] =
        [Action::Down, Action::Run, Action::Hop, Action::Help].map(|action| bindings.hint(action));
    let mode = match mode {
        KeyMode::Release => return None,
        KeyMode::Hold => "Hold mode (no key releases):",
        KeyMode::Latch => "Latch mode (directions stick):",
    };
    Some(format!("{mode} {down} stops, {run} toggles run, {hop} hops low, {help} for more"))
}

pub struct Help {
    look: Look,
    top: u16,
}

impl Help {
    pub fn new(look: Look) -> Self {
        Self { look, top: 0 }
    }
}

impl Screen for Help {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        match Nav::of(event) {
            Some(Nav::Confirm | Nav::Back) => return Transition::Close,
            Some(nav) => self.top = self.top.saturating_add_signed(nav.rows(context.window.height / 2)),
            None if pressed(event).and_then(|key| context.bindings().action(key)) == Some(Action::Help) => {
                return Transition::Close;
            }
            None => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, buffer: &mut Buffer) {
        let (styles, bindings, mode) = (context.styles(), context.bindings(), context.key_mode());
        Vista::new(self.look).draw(context, buffer);

        let column = |steers: bool| {
            let actions = Action::ALL.iter().filter(|action| action.steers() == steers);
            let rows = Vec::from_iter(actions.map(|&action| (bindings.describe(action), action.label())));
            let keys_width = rows.iter().map(|(keys, _)| keys.width()).max().unwrap_or(0);
            let labels_width = rows.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
            Vec::from_iter(rows.into_iter().map(|(keys, label)| {
                let keys = Span::styled(" ".repeat(keys_width - keys.width()) + &keys, styles.accent);
                Line::from(vec![keys, format!("  {label:labels_width$}").into()])
            }))
        };
        let (mut lines, commands) = (column(true), column(false));
        if lines[0].width() + 2 + commands[0].width() <= buffer.area.width.saturating_sub(6).min(64).into() {
            let blank = Line::from(" ".repeat(lines[0].width()));
            lines.resize(lines.len().max(commands.len()), blank);
            for (line, command) in lines.iter_mut().zip(commands) {
                line.push_span("  ");
                line.extend(command.spans);
            }
        } else {
            lines.push(Line::default());
            lines.extend(commands);
        }

        let run = bindings.hint(Action::Run);
        let how = match mode {
            KeyMode::Release => format!("Hold jump longer to jump higher, and hold {run} to run."),
            KeyMode::Hold => format!(
                "Hold mode: a direction lasts while its key repeats, and through a jump. Crouch or the other \
                 direction stops at once. Jumps are full height, and {run} switches running on and off."
            ),
            KeyMode::Latch => format!(
                "Latch mode: a direction lasts until another key changes it. Crouch stops. Jumps are full height, \
                 and {run} switches running on and off."
            ),
        };
        let mut text = Text::from(lines);
        text.extend([Line::default(), Line::styled(how, styles.dim)]);
        Dialog::new("Keys", &styles)
            .text(text)
            .hints(&[("Esc", "back")])
            .scrolled(&mut self.top)
            .draw(buffer.area, buffer);
    }
}
