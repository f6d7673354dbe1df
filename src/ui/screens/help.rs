//! The keys as they are really bound, in the words of the player's key mode. Play comes first, and then the tools.

use unicode_width::UnicodeWidthStr;

use crate::platform::keyboard::{Action, Bindings, KeyMode};
use crate::sim::{Input, Move};
use crate::ui::prelude::*;

/// Tells a player who is new to their key mode what it is like.
pub fn explain_keys(context: &mut Context) {
    let mode = context.key_mode();
    if context.settings().explained != Some(mode)
        && let Some(summary) = key_mode_summary(mode, &context.bindings())
    {
        context.notices.tell(summary);
        context.change_settings(move |settings| settings.explained = Some(mode));
    }
}

/// How a key mode differs from holding keys as in any game.
fn key_mode_summary(mode: KeyMode, bindings: &Bindings) -> Option<String> {
    let [down, run, hop, help] =
        [Action::Down, Action::Run, Action::Hop, Action::Help].map(|action| bindings.hint(action));
    let mode = match mode {
        KeyMode::Release => return None,
        KeyMode::Hold => "Hold mode (no key releases):",
        KeyMode::Latch => "Latch mode (directions stick):",
    };
    Some(format!("{mode} {down} stops, {run} toggles run, {hop} hops low, {help} for more"))
}

/// What an action's key does in this mode, or `None` if the mode has no need of it.
fn explanation(action: Action, mode: KeyMode) -> Option<&'static str> {
    Some(match (action, mode) {
        (Action::Jump, KeyMode::Release) => "Jump: hold it to go higher",
        (Action::Down, KeyMode::Release) => "Crouch, climb or aim down",
        (Action::Run, KeyMode::Release) => "Run, while held",
        (Action::Hop | Action::StepLeft | Action::StepRight, KeyMode::Release) => return None,
        (Action::Jump, _) => "Jump, at full height",
        (Action::Down, _) => "Stop, crouch, aim, climb",
        (Action::Run, _) => "Running on or off",
        (Action::Dash, _) => "Dash, once you have it",
        _ => action.label(),
    })
}

fn advice(mode: KeyMode, bindings: &Bindings) -> String {
    let hop = bindings.hint(Action::Hop);
    let (steering, held) = match mode {
        KeyMode::Release => ("", "for as long as it is held".to_owned()),
        KeyMode::Hold => {
            ("Hold mode: a direction lasts while its key repeats, and through a jump. ", format!("until {hop}"))
        }
        KeyMode::Latch => ("Latch mode: a direction lasts until another key changes it. ", format!("until {hop}")),
    };
    let buttons = [
        (Input::DOWN, Action::Drop),
        (Input::UP, Action::LookUp),
        (Input::FIRE, Action::Fire),
        (Input::DASH, Action::Dash),
        (Input::JUMP, Action::Jump),
    ];
    let clauses = buttons.into_iter().filter_map(|(button, action)| {
        let moves = Move::ALL.iter().map(|which| which.traits()).filter(|traits| traits.button == button);
        let uses = match &Vec::from_iter(moves.filter_map(|traits| traits.help))[..] {
            [] => return None,
            [only] => (*only).to_owned(),
            [others @ .., last] => format!("{}, or {last}", others.join(", ")),
        };
        Some(format!("{} {}", bindings.hint(action), uses.replace("{held}", &held)))
    });
    format!("{steering}With the moves for it, {}.", Vec::from_iter(clauses).join(", and "))
}

/// Keys beside what they do.
fn column(rows: &[(String, &str)], styles: &Styles) -> Vec<Line<'static>> {
    let keys_width = rows.iter().map(|(keys, _)| keys.width()).max().unwrap_or(0);
    let words_width = rows.iter().map(|(_, words)| words.len()).max().unwrap_or(0);
    let line = |(keys, words): &(String, &str)| {
        let keys = Span::styled(" ".repeat(keys_width - keys.width()) + keys, styles.accent);
        Line::from(vec![keys, format!("  {words:words_width$}").into()])
    };
    rows.iter().map(line).collect()
}

/// Two columns side by side if they fit in `width`, or else one above the other.
fn arrange(mut left: Vec<Line<'static>>, right: Vec<Line<'static>>, width: usize) -> Vec<Line<'static>> {
    let width_of = |column: &[Line]| column.first().map_or(0, Line::width);
    if width_of(&left) + 2 + width_of(&right) > width || left.len() < right.len() {
        return [left, vec![Line::default()], right].concat();
    }
    for (line, beside) in left.iter_mut().zip(right) {
        line.push_span("  ");
        line.extend(beside.spans);
    }
    left
}

pub struct Help {
    look: Look,
    shows_tools: bool,
    top: u16,
}

impl Help {
    pub fn new(look: Look) -> Self {
        Self { look, shows_tools: false, top: 0 }
    }

    fn turn_page(&mut self) {
        (self.shows_tools, self.top) = (!self.shows_tools, 0);
    }
}

impl Screen for Help {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        match (pressed(event), Nav::of(event)) {
            (_, Some(Nav::Confirm | Nav::Back)) => return Transition::Close,
            (Some(_), Some(Nav::Left | Nav::Right)) => self.turn_page(),
            (Some(key), _) if key.code == KeyCode::Tab => self.turn_page(),
            (_, Some(nav)) => self.top = self.top.saturating_add_signed(nav.rows(context.terminal.window.height / 2)),
            (Some(key), None) if context.bindings().action(key) == Some(Action::Help) => return Transition::Close,
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let (styles, bindings, mode) = (context.styles(), context.bindings(), context.key_mode());
        MenuBackdrop::new(self.look).draw(context, buffer);

        let list = |is_listed: fn(Action) -> bool| {
            let actions =
                Action::ALL.iter().copied().filter(|&action| is_listed(action) && !bindings.keys(action).is_empty());
            let rows = actions.filter_map(|action| Some((bindings.describe(action), explanation(action, mode)?)));
            column(&Vec::from_iter(rows), &styles)
        };
        let (title, other_page, lines, note) = if self.shows_tools {
            let note = "These show how the game works, and help in making levels.".to_owned();
            ("Tools", "playing", list(Action::is_tool), note)
        } else {
            let commands = list(|action| !action.steers() && !action.is_tool());
            let width = buffer.area.width.saturating_sub(6).min(64).into();
            ("Keys", "tools", arrange(list(Action::steers), commands, width), advice(mode, &bindings))
        };
        let mut text = Text::from(lines);
        text.extend([Line::default(), Line::styled(note, styles.dim)]);
        Dialog::new(title, &styles)
            .text(text)
            .hints(&[("Esc", "back"), ("Tab", other_page)])
            .scrolled(&mut self.top)
            .draw(buffer.area, buffer);
    }
}
