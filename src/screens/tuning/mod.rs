//! The tuning panel: physics and camera values, changed while the game plays beside it.
//!
//! It only ever changes this player's own copy of the config, which the play screen then follows.

mod audit;
mod dials;
mod panel;
mod plot;

use anyhow::Context as _;
use audit::Audit;
pub use audit::Subject;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use dials::Dial;

use crate::sim::Preset;
use plot::Figures;
use ratatui::layout::{Position, Rect};

use crate::config::{Config, save_tuning};
use crate::ui::Context;
use crate::ui::widgets::{TextField, pressed};

/// How many rows Page Up and Page Down move.
const PAGE: usize = 7;

#[derive(Clone, Copy)]
enum Command {
    Select(usize),
    /// A dial, by this many steps.
    Turn(usize, f64),
    Type,
    Preset(usize),
    Reset,
    Overlay,
    Save,
    SwapArrows,
    Close,
}

pub struct Tuning {
    pub is_open: bool,
    dials: Vec<Dial>,
    selected: usize,
    /// The first dial in view.
    top: usize,
    /// Whether the arrow keys work the panel, or are left to the game.
    has_arrows: bool,
    typing: Option<TextField>,
    /// As last drawn. The first that holds a click takes it.
    buttons: Vec<(Rect, Command)>,
    figures: Option<Figures>,
    audit: Option<Audit>,
    shows_audit: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            is_open: false,
            dials: Dial::all(),
            selected: 0,
            top: 0,
            has_arrows: true,
            typing: None,
            buttons: Vec::new(),
            figures: None,
            audit: None,
            shows_audit: false,
        }
    }
}

impl Tuning {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// Gives `true` if the event was for the panel. `subject` is asked for only after a save.
    pub fn handle(&mut self, event: &Event, subject: impl FnOnce() -> Subject, context: &mut Context) -> bool {
        let command = match event {
            _ if !self.is_open => None,
            // The game must hear every release, or a key held as the panel opened would stick.
            Event::Key(key) if key.kind == KeyEventKind::Release => None,
            Event::Key(_) | Event::Paste(_) if self.is_typing() => {
                self.type_value(event, context);
                return true;
            }
            Event::Key(key) => self.key_command(key),
            Event::Mouse(mouse) => self.mouse_command(mouse),
            _ => None,
        };
        command.map(|command| self.obey(command, subject, context)).is_some()
    }

    /// Passes on the end of a save's report, if it would not be seen in the panel.
    pub fn advance(&mut self, context: &mut Context) {
        if let Some(audit) = &mut self.audit
            && audit.finishes()
            && !(self.is_open && self.shows_audit)
        {
            context.notices.tell(audit.report());
        }
    }

    fn key_command(&self, key: &KeyEvent) -> Option<Command> {
        let (here, count) = (self.selected, self.dials.len());
        let code = match key.code {
            KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right if !self.has_arrows => return None,
            KeyCode::Char('s' | 'S') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return (key.kind == KeyEventKind::Press).then_some(Command::Save);
            }
            code => code,
        };
        Some(match code {
            KeyCode::Up | KeyCode::Char('[') => Command::Select((here + count - 1) % count),
            KeyCode::Down | KeyCode::Char(']') => Command::Select((here + 1) % count),
            KeyCode::PageUp => Command::Select(here.saturating_sub(PAGE)),
            KeyCode::PageDown => Command::Select(here + PAGE),
            KeyCode::Left | KeyCode::Char('-') => Command::Turn(here, -1.0),
            KeyCode::Right | KeyCode::Char('+' | '=') => Command::Turn(here, 1.0),
            _ if key.kind == KeyEventKind::Repeat => return None,
            KeyCode::Char(digit @ '1'..='6') => Command::Preset(digit as usize - '1' as usize),
            KeyCode::Char('0') => Command::Reset,
            KeyCode::Enter => Command::Type,
            KeyCode::Tab => Command::SwapArrows,
            KeyCode::Esc => Command::Close,
            _ => return None,
        })
    }

    fn mouse_command(&self, mouse: &MouseEvent) -> Option<Command> {
        let under = |(area, _): &&(Rect, Command)| area.contains(Position::new(mouse.column, mouse.row));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => self.buttons.iter().find(under).map(|&(_, command)| command),
            MouseEventKind::ScrollUp => Some(Command::Select(self.selected.saturating_sub(1))),
            MouseEventKind::ScrollDown => Some(Command::Select(self.selected + 1)),
            _ => None,
        }
    }

    fn obey(&mut self, command: Command, subject: impl FnOnce() -> Subject, context: &mut Context) {
        self.typing = None;
        self.shows_audit &= matches!(command, Command::Overlay | Command::SwapArrows);
        match command {
            Command::Select(index) => self.selected = index.min(self.dials.len() - 1),
            Command::Turn(index, steps) => {
                self.selected = index;
                self.dials[index].turn(&mut context.config, |value, step| value + steps * step);
            }
            Command::Type => self.typing = Some(TextField::new("")),
            Command::Preset(index) => {
                let Preset { physics, moves, .. } = Preset::all()[index];
                (context.config.rules.physics, context.config.rules.moves) = (physics, moves);
            }
            Command::Reset => {
                context.config.rules.physics = context.saved_config.rules.physics;
                context.config.camera = context.saved_config.camera;
            }
            Command::Overlay => context.flags.overlay = Some(!context.overlay()),
            Command::Save if context.visit.is_some() => {
                context.notices.tell("On a server, tuning lasts until you leave.")
            }
            Command::Save => {
                if let Err(error) = self.save(subject(), context) {
                    context.notices.warn(format!("Not saved: {error:#}"));
                }
            }
            Command::SwapArrows => self.has_arrows = !self.has_arrows,
            Command::Close => self.is_open = false,
        }
    }

    fn type_value(&mut self, event: &Event, context: &mut Context) {
        let Some(field) = &mut self.typing else { return };
        match pressed(event).map(|key| key.code) {
            Some(KeyCode::Esc) => self.typing = None,
            Some(KeyCode::Enter) => {
                match field.text().trim().replace(',', ".").parse::<f64>() {
                    Ok(number) if number.is_finite() => {
                        self.dials[self.selected].turn(&mut context.config, |_, _| number)
                    }
                    _ if field.text().is_empty() => {}
                    _ => return context.notices.tell("That is not a number."),
                }
                self.typing = None;
            }
            _ => drop(field.handle(event)),
        }
    }

    fn save(&mut self, subject: Subject, context: &mut Context) -> anyhow::Result<()> {
        let config = &mut context.config;
        let path = config.path.clone().or_else(Config::user_path).context("there is no config folder")?;
        save_tuning(&path, &config.rules.physics, &config.camera).with_context(|| path.display().to_string())?;
        context.notices.tell(format!("Saved to {}.", path.display()));
        config.path = Some(path);
        let before = std::mem::replace(&mut context.saved_config, config.clone()).rules;
        self.audit = Some(Audit::start(subject, before, context.config.rules.clone(), context));
        self.shows_audit = true;
        Ok(())
    }
}
