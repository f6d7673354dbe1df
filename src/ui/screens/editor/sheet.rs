//! Rows of settings and buttons, worked by keyboard or mouse. Every panel of the editor is one.
//!
//! Only the [`SheetState`] is kept. Its owner lists the rows afresh each time, and acts on each change at once.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use crate::game::edit::rounded;
use crate::platform::keyboard::latin;
use crate::sim::{OwnNames, Rgb, Setting, Shape, Value};
use crate::ui::widgets::{Cursor, Nav, TextField};

/// A choice among more than this can be typed.
const MOST_TO_STEP_THROUGH: usize = 30;

pub enum Control {
    /// With a remark at its right.
    Button(String),
    /// A value that is changed elsewhere. It is pressed like a button.
    Link(String),
    Number {
        value: f64,
        min: f64,
        max: f64,
        step: f64,
        whole: bool,
    },
    Choice {
        chosen: &'static str,
        options: Vec<&'static str>,
    },
    /// Left and Right go through the `presets`.
    Text {
        text: String,
        longest: usize,
        presets: &'static [&'static str],
    },
    /// Any of the options, in the order that they were turned on. Its value is a list of one phase.
    Chips {
        on: Vec<&'static str>,
        options: Vec<&'static str>,
    },
}

impl Control {
    /// `None` for a setting that takes more than one row.
    pub fn of(setting: &Setting, value: &Value, own: &OwnNames) -> Option<Self> {
        Some(match (setting.shape, value) {
            (Shape::Number { min, max, step, whole, .. }, &Value::Number(value)) => {
                Self::Number { value, min, max, step, whole }
            }
            (Shape::Choice { .. }, Value::Choice(chosen)) => Self::choice(chosen, setting.options(own)),
            (Shape::Text { longest, .. }, Value::Text(text)) => Self::text(text, longest),
            (_, &Value::Flag(is_on)) => Self::choice(if is_on { "yes" } else { "no" }, ["no", "yes"]),
            _ => return None,
        })
    }

    /// What the row [`of`](Self::of) a setting means by the value in its reply.
    pub fn meaning(setting: &Setting, reply: Value) -> Value {
        if let Shape::Flag { .. } = setting.shape { Value::Flag(reply == Value::Choice("yes")) } else { reply }
    }

    /// Whether it is a choice that typing a few letters searches.
    pub(super) fn is_searched(&self) -> bool {
        matches!(self, Self::Choice { options, .. } if options.len() > MOST_TO_STEP_THROUGH)
    }

    pub fn whole(value: i32, min: i32, max: i32) -> Self {
        Self::Number { value: value.into(), min: min.into(), max: max.into(), step: 1.0, whole: true }
    }

    pub fn text(text: &str, longest: usize) -> Self {
        Self::Text { text: text.into(), longest, presets: &[] }
    }

    pub fn choice(chosen: &'static str, options: impl IntoIterator<Item = &'static str>) -> Self {
        Self::Choice { chosen, options: options.into_iter().collect() }
    }
}

pub struct Row<T> {
    pub id: T,
    pub label: String,
    pub control: Control,
    /// Shown under the rows while the cursor is on this one.
    pub help: String,
    /// Whether its value is one that nobody chose.
    pub is_default: bool,
    pub swatch: Option<Rgb>,
    pub key: Option<char>,
}

impl<T> Row<T> {
    pub fn new(id: T, label: impl Into<String>, control: Control) -> Self {
        Self { id, label: label.into(), control, help: String::new(), is_default: false, swatch: None, key: None }
    }

    pub fn button(id: T, label: impl Into<String>) -> Self {
        Self::new(id, label, Control::Button(String::new()))
    }

    /// A button that a letter presses too.
    pub fn answer(id: T, label: &str, key: char) -> Self {
        Self { key: Some(key), ..Self::new(id, label, Control::Button(key.to_ascii_uppercase().into())) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }
}

/// All that a panel shows.
pub struct Sheet<T> {
    pub(super) page: Page,
    ids: Vec<T>,
}

/// A sheet whose rows go by their numbers, so that the code which works it is compiled once and not for every panel.
pub(super) struct Page {
    pub title: String,
    pub text: String,
    pub rows: Vec<Row<usize>>,
}

impl<T> Sheet<T> {
    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row<T>>) -> Self {
        let numbered = |(number, Row { id, label, control, help, is_default, swatch, key })| {
            (id, Row { id: number, label, control, help, is_default, swatch, key })
        };
        let (ids, rows) = rows.into_iter().enumerate().map(numbered).unzip();
        Self { page: Page { title: title.into(), text: String::new(), rows }, ids }
    }

    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.page.text = text.into();
        self
    }
}

pub enum Reply<T> {
    Nothing,
    Close,
    /// A button was pressed, or Enter ended the typing of a value.
    Press(T),
    Set(T, Value),
    Reset(T),
}

/// What a part of the sheet does when it is clicked.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Row,
    Arrow(i32),
    Chip(usize),
}

#[derive(Default)]
pub struct SheetState {
    pub cursor: Cursor,
    pub(super) chip: usize,
    pub(super) typing: Option<TextField>,
    /// Why what has been typed is not taken.
    pub refusal: Option<String>,
    /// As last drawn: the panel's inside, and what can be clicked, innermost last.
    pub(super) body: Rect,
    pub(super) targets: Vec<(Rect, usize, Target)>,
}

impl SheetState {
    pub fn at(row: usize) -> Self {
        Self { cursor: Cursor::at(row), ..Self::default() }
    }

    /// A sheet whose first row is being typed in.
    pub fn typing(text: &str) -> Self {
        Self { typing: Some(TextField::new(text)), ..Self::default() }
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn handle<T: Clone>(&mut self, event: &Event, sheet: &Sheet<T>) -> Reply<T> {
        let id = |row: usize| sheet.ids[row].clone();
        match self.reply(event, &sheet.page) {
            Reply::Nothing => Reply::Nothing,
            Reply::Close => Reply::Close,
            Reply::Press(row) => Reply::Press(id(row)),
            Reply::Set(row, value) => Reply::Set(id(row), value),
            Reply::Reset(row) => Reply::Reset(id(row)),
        }
    }

    fn reply(&mut self, event: &Event, page: &Page) -> Reply<usize> {
        self.cursor.keep_within(page.rows.len());
        let row = &page.rows[self.cursor.row];
        if let Some(field) = &mut self.typing
            && field.handle(event)
        {
            return self.typed(row);
        }
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key, &page.rows),
            Event::Mouse(mouse) => self.mouse(mouse, page),
            Event::Paste(_) => self.type_over(event, row),
            _ => Reply::Nothing,
        }
    }

    fn key(&mut self, key: &KeyEvent, rows: &[Row<usize>]) -> Reply<usize> {
        let (row, count) = (&rows[self.cursor.row], rows.len());
        let stride = if key.modifiers.contains(KeyModifiers::SHIFT) { 10 } else { 1 };
        match key.code {
            KeyCode::Up | KeyCode::BackTab => self.navigate(Nav::Up, count),
            KeyCode::Down | KeyCode::Tab => self.navigate(Nav::Down, count),
            KeyCode::PageUp => self.navigate(Nav::PageUp, count),
            KeyCode::PageDown => self.navigate(Nav::PageDown, count),
            KeyCode::Home => self.go_to(0),
            KeyCode::End => self.go_to(count - 1),
            KeyCode::Esc if self.is_typing() => self.go_to(self.cursor.row),
            KeyCode::Esc => return Reply::Close,
            KeyCode::Enter if self.is_typing() && self.refusal.is_some() => {}
            KeyCode::Enter if self.typing.take().is_some() => return Reply::Press(row.id),
            KeyCode::Enter | KeyCode::Char(' ') => return self.activate(row),
            KeyCode::Left => return self.step(row, -stride),
            KeyCode::Right => return self.step(row, stride),
            KeyCode::Delete | KeyCode::Backspace => return Reply::Reset(row.id),
            KeyCode::Char(_) if key.modifiers == KeyModifiers::CONTROL => {}
            KeyCode::Char(c) if matches!(row.control, Control::Button(_) | Control::Link(_)) => {
                let answer = rows.iter().find(|row| row.key == Some(latin(c).to_ascii_lowercase()));
                return answer.map_or(Reply::Nothing, |row| Reply::Press(row.id));
            }
            KeyCode::Char(_) => return self.type_over(&Event::Key(*key), row),
            _ => {}
        }
        Reply::Nothing
    }

    fn mouse(&mut self, mouse: &MouseEvent, page: &Page) -> Reply<usize> {
        let pointer = Position::new(mouse.column, mouse.row);
        let hit = self.targets.iter().rfind(|(area, row, _)| area.contains(pointer) && *row < page.rows.len());
        match (mouse.kind, hit.copied()) {
            (MouseEventKind::ScrollUp, _) => self.go_to(self.cursor.row.saturating_sub(1)),
            (MouseEventKind::ScrollDown, _) => self.go_to((self.cursor.row + 1).min(page.rows.len() - 1)),
            (MouseEventKind::Moved, Some((_, index, _))) if !self.is_typing() => self.cursor.row = index,
            (MouseEventKind::Down(MouseButton::Right), Some((_, index, _))) => {
                self.go_to(index);
                return Reply::Reset(page.rows[index].id);
            }
            (MouseEventKind::Down(MouseButton::Left), Some((_, index, target))) => {
                self.go_to(index);
                match target {
                    Target::Arrow(by) => return self.step(&page.rows[index], by),
                    Target::Chip(chip) => self.chip = chip,
                    Target::Row if matches!(page.rows[index].control, Control::Chips { .. }) => return Reply::Nothing,
                    Target::Row => {}
                }
                return self.activate(&page.rows[index]);
            }
            // A stray click must not dismiss a question, so only a click on its bottom edge closes it.
            (MouseEventKind::Down(_), None) if self.is_closed_by(pointer, page.text.is_empty()) => {
                return Reply::Close;
            }
            _ => {}
        }
        Reply::Nothing
    }

    fn is_closed_by(&self, click: Position, anywhere_outside: bool) -> bool {
        let (body, below) = (self.body, click.y.checked_sub(self.body.bottom()));
        let beside = click.x + 3 < body.x || click.x >= body.right() + 3;
        let outside = beside || below.is_some() || click.y + 2 < body.y;
        !body.is_empty() && if anywhere_outside { outside } else { !beside && below.is_some_and(|rows| rows < 2) }
    }

    fn navigate(&mut self, nav: Nav, rows: usize) {
        self.cursor.navigate(nav, rows);
        self.go_to(self.cursor.row);
    }

    fn go_to(&mut self, row: usize) {
        (self.cursor.row, self.typing, self.refusal) = (row, None, None);
    }

    fn activate(&mut self, row: &Row<usize>) -> Reply<usize> {
        match &row.control {
            Control::Button(_) | Control::Link(_) => return Reply::Press(row.id),
            Control::Choice { .. } => return self.step(row, 1),
            Control::Number { value, .. } => self.typing = Some(TextField::new(value.to_string())),
            Control::Text { text, .. } => self.typing = Some(TextField::new(text)),
            Control::Chips { on, options } => {
                let chip = options[self.chip.min(options.len() - 1)];
                let others = on.iter().copied().filter(|&other| other != chip);
                let now = others.chain((!on.contains(&chip)).then_some(chip)).collect();
                return Reply::Set(row.id, Value::Phases(vec![now]));
            }
        }
        Reply::Nothing
    }

    fn step(&mut self, row: &Row<usize>, by: i32) -> Reply<usize> {
        let next = |options: &[&'static str], now: &str| {
            let index = options.iter().position(|&option| option == now).unwrap_or(0) as i32;
            options[(index + by.signum()).rem_euclid(options.len() as i32) as usize]
        };
        let value = match &row.control {
            Control::Number { value, min, max, step, .. } => {
                Value::Number(rounded(value + step * f64::from(by)).clamp(*min, *max))
            }
            Control::Choice { chosen, options } => Value::Choice(next(options, chosen)),
            Control::Text { text, presets, .. } if !presets.is_empty() => Value::Text(next(presets, text).into()),
            Control::Chips { options, .. } => {
                self.chip = self.chip.saturating_add_signed(by as isize).min(options.len() - 1);
                return Reply::Nothing;
            }
            _ => return Reply::Nothing,
        };
        Reply::Set(row.id, value)
    }

    /// Typing on a row replaces its value, as in a spreadsheet.
    fn type_over(&mut self, event: &Event, row: &Row<usize>) -> Reply<usize> {
        let mut field = TextField::default();
        field.handle(event);
        match row.control {
            Control::Number { .. } if field.text().starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c)) => {}
            Control::Text { .. } if !field.text().is_empty() => {}
            _ if row.control.is_searched() && !field.text().is_empty() => {}
            _ => return Reply::Nothing,
        }
        self.typing = Some(field);
        self.typed(row)
    }

    fn typed(&mut self, row: &Row<usize>) -> Reply<usize> {
        let text = crate::support::printable(self.typing.as_ref().map_or("", |field| field.text().trim()));
        let value = match row.control {
            Control::Number { min, max, whole, .. } => (text.replace(',', ".").parse::<f64>().ok())
                .filter(|number| (min..=max).contains(number) && !(whole && number.fract() != 0.0))
                .map(|number| Value::Number(number + 0.0))
                .ok_or_else(|| format!("Type a {}number from {min} to {max}.", if whole { "whole " } else { "" })),
            Control::Text { longest, .. } if text.chars().count() > longest => {
                Err(format!("This is too long; the limit is {longest} characters."))
            }
            Control::Choice { ref options, .. } => {
                let text = text.to_lowercase();
                let matches = options.iter().filter_map(|&option| Some((option.find(&text)?, option.len(), option)));
                matches.min().map(|(.., option)| Value::Choice(option)).ok_or("No name has that in it.".into())
            }
            _ => Ok(Value::Text(text)),
        };
        self.refusal = value.as_ref().err().cloned();
        value.map_or(Reply::Nothing, |value| Reply::Set(row.id, value))
    }
}
