//! The tuning panel: physics, moves and camera values, changed while the game plays beside it.

mod panel;
mod plot;
mod sliders;
mod solvability;
mod tuned_level;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use sliders::Slider;
use solvability::SolvabilityCheck;
pub use tuned_level::TunedLevel;
use tuned_level::{Destination, PinChanges, config_path};

use crate::sim::{Preset, SettingTable};
use plot::Figures;
use ratatui::layout::{Position, Rect};

use crate::game::config::{TunedValues, save_preset};
use crate::ui::Context;
use crate::ui::widgets::{Item, Menu, Nav, TextField, pressed};

/// How many rows Page Up and Page Down move.
const PAGE: usize = 7;

/// The key of each built-in preset.
const PRESET_KEYS: &str = "1234569";

#[derive(Clone, Copy)]
enum Command {
    Select(usize),
    /// A slider, by this many steps.
    MatchTick(usize, f64),
    Type,
    Preset(usize),
    OwnPresets,
    OwnPreset(usize),
    NamePreset,
    /// Between these values and the other set.
    Swap,
    Reset,
    Overlay,
    Save,
    SaveTo(Destination),
    SwapArrows,
    Close,
}

/// What is being typed.
#[derive(Clone, Copy, PartialEq)]
enum Typed {
    Value,
    PresetName,
}

pub struct Tuning {
    pub is_open: bool,
    sliders: Vec<Slider>,
    selected: usize,
    /// The first slider in view.
    top: usize,
    /// Whether the arrow keys work the panel, or are left to the game.
    has_arrows: bool,
    typing: Option<(Typed, TextField)>,
    /// With its title. It takes the plot's place.
    menu: Option<(&'static str, Menu<Command>)>,
    /// The set of values that is not in play, with whether that is set A.
    other: Option<(TunedValues, bool)>,
    pub pin_changes: PinChanges,
    /// As last drawn. The first that holds a click takes it.
    buttons: Vec<(Rect, Command)>,
    figures: Option<Figures>,
    solvability: Option<SolvabilityCheck>,
    shows_solvability: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            is_open: false,
            sliders: Slider::all(),
            selected: 0,
            top: 0,
            has_arrows: true,
            typing: None,
            menu: None,
            other: None,
            pin_changes: PinChanges::default(),
            buttons: Vec::new(),
            figures: None,
            solvability: None,
            shows_solvability: false,
        }
    }
}

impl Tuning {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// Gives `true` if the event was for the panel.
    pub fn handle(&mut self, event: &Event, tuned_level: &TunedLevel, context: &mut Context) -> bool {
        let command = match event {
            _ if !self.is_open => None,
            // The game must hear every release, or a key held as the panel opened would stick.
            Event::Key(key) if key.kind == KeyEventKind::Release => None,
            Event::Key(_) | Event::Paste(_) if self.is_typing() => {
                self.type_on(event, tuned_level, context);
                return true;
            }
            Event::Key(_) if let Some((_, menu)) = &mut self.menu => {
                let chosen = Nav::of(event).and_then(|nav| menu.navigate(nav)).copied();
                self.menu.take_if(|_| Nav::of(event) == Some(Nav::Back));
                let Some(command) = chosen else { return true };
                Some(command)
            }
            Event::Key(key) => self.key_command(key),
            Event::Mouse(mouse) => self.mouse_command(mouse),
            _ => None,
        };
        command.map(|command| self.apply(command, tuned_level, context)).is_some()
    }

    /// Passes on the end of a save's report, if it would not be seen in the panel.
    pub fn advance(&mut self, context: &mut Context) {
        if let Some(solvability) = &mut self.solvability
            && solvability.finishes()
            && !(self.is_open && self.shows_solvability)
        {
            context.notices.tell(solvability.report());
        }
    }

    fn key_command(&self, key: &KeyEvent) -> Option<Command> {
        let (here, count) = (self.selected, self.sliders.len());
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
            KeyCode::Left | KeyCode::Char('-') => Command::MatchTick(here, -1.0),
            KeyCode::Right | KeyCode::Char('+' | '=') => Command::MatchTick(here, 1.0),
            _ if key.kind == KeyEventKind::Repeat => return None,
            KeyCode::Char(digit) if let Some(index) = PRESET_KEYS.find(digit) => Command::Preset(index),
            KeyCode::Char('7') => Command::OwnPresets,
            KeyCode::Char('8') => Command::Swap,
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

    fn apply(&mut self, command: Command, tuned_level: &TunedLevel, context: &mut Context) {
        (self.typing, self.menu) = (None, None);
        self.shows_solvability &= matches!(command, Command::Overlay | Command::SwapArrows);
        let (now, saved) = (tuned_level.feel(context), tuned_level.saved_feel(&self.pin_changes, context));
        let mut tune = |wanted, context: &mut Context| tuned_level.tune(wanted, &mut self.pin_changes, context);
        match command {
            Command::Select(index) => self.selected = index.min(self.sliders.len() - 1),
            Command::MatchTick(index, steps) => {
                self.selected = index;
                tune(self.sliders[index].turned(now, |value, step| value + steps * step), context);
            }
            Command::Type if self.sliders[self.selected].is_flag() => {
                self.apply(Command::MatchTick(self.selected, 1.0), tuned_level, context);
            }
            Command::Type => self.typing = Some((Typed::Value, TextField::default())),
            Command::Preset(index) => {
                let Preset { physics, moves, .. } = Preset::all()[index];
                // A level that pins a move needs it.
                tune(TunedValues { physics, moves: moves.with(&tuned_level.level.pins.moves), ..now }, context);
            }
            Command::OwnPresets => self.menu = Some(("Your presets", own_presets(context))),
            Command::OwnPreset(index) => {
                let preset = context.config.presets.get(index).map_or(now, |&(_, feel)| feel);
                let moves = preset.moves.with(&tuned_level.level.pins.moves);
                tune(TunedValues { moves, hit_points: now.hit_points, ..preset }, context);
            }
            Command::NamePreset => self.typing = Some((Typed::PresetName, TextField::default())),
            Command::Swap => {
                let (other, is_a) = self.other.unwrap_or((saved, true));
                tune(other, context);
                self.other = Some((now, !is_a));
            }
            Command::Reset => tune(saved, context),
            Command::Overlay => context.flags.overlay = Some(!context.overlay()),
            Command::Save => self.ask_where_to_save(tuned_level, context),
            Command::SaveTo(destination) => self.save(destination, tuned_level, context),
            Command::SwapArrows => self.has_arrows = !self.has_arrows,
            Command::Close => self.is_open = false,
        }
    }

    fn type_on(&mut self, event: &Event, tuned_level: &TunedLevel, context: &mut Context) {
        let Some((typed, field)) = &mut self.typing else { return };
        let text = field.text().trim().to_owned();
        match (pressed(event).map(|key| key.code), *typed) {
            (Some(KeyCode::Esc), _) => {}
            (Some(KeyCode::Enter), _) if text.is_empty() => {}
            (Some(KeyCode::Enter), Typed::PresetName) => {
                if let Err(error) = keep_preset(&text, tuned_level.feel(context), context) {
                    context.notices.warn(format!("Not saved: {error:#}"));
                }
            }
            (Some(KeyCode::Enter), Typed::Value) => {
                let Some(number) = text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()) else {
                    return context.notices.tell("That is not a number.");
                };
                let wanted = self.sliders[self.selected].turned(tuned_level.feel(context), |_, _| number);
                tuned_level.tune(wanted, &mut self.pin_changes, context);
            }
            _ => {
                field.handle(event);
                return;
            }
        }
        self.typing = None;
    }

    /// In a plain game, what the level does not pin goes to the config without a question.
    fn ask_where_to_save(&mut self, tuned_level: &TunedLevel, context: &mut Context) {
        let destinations = tuned_level.destinations(context);
        if destinations.is_empty() {
            context.notices.tell("On a server, tuning lasts until you leave.");
        } else if tuned_level.is_draft || self.pin_changes.saved.is_some() {
            let item = |&destination: &Destination| Item::new(Command::SaveTo(destination), destination.label());
            self.menu = Some(("Save to", Menu::new(destinations.iter().map(item))));
        } else {
            self.save(Destination::Config, tuned_level, context);
        }
    }

    fn save(&mut self, destination: Destination, tuned_level: &TunedLevel, context: &mut Context) {
        let (before, after) = (context.saved_config.rules.clone(), context.config.rules.clone());
        match tuned_level.save(destination, &mut self.pin_changes, context) {
            Ok(news) => context.notices.tell(news),
            Err(error) => return context.notices.warn(format!("Not saved: {error:#}")),
        }
        self.solvability =
            Some(SolvabilityCheck::start(tuned_level.subject(destination, context), before, after, context));
        self.shows_solvability = true;
    }
}

fn own_presets(context: &Context) -> Menu<Command> {
    let presets =
        context.config.presets.iter().enumerate().map(|(index, (name, _))| Item::new(Command::OwnPreset(index), name));
    Menu::new(presets.chain([Item::new(Command::NamePreset, "Keep these values as...")]))
}

/// On a server it lasts until the player leaves.
fn keep_preset(name: &str, feel: TunedValues, context: &mut Context) -> anyhow::Result<()> {
    if context.is_local() {
        let path = config_path(context)?;
        save_preset(&path, name, &feel)?;
        (context.config.path, context.saved_config.path) = (Some(path.clone()), Some(path));
    }
    for presets in [&mut context.config.presets, &mut context.saved_config.presets] {
        presets.retain(|(other, _)| other != name);
        presets.push((name.into(), feel));
    }
    context.notices.tell(format!("Kept as {name}."));
    Ok(())
}
