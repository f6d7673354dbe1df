//! What opens over the canvas: the menu, the level's settings, resizing, a thing's sheet and the help.

use crossterm::event::KeyModifiers;
use ratatui::layout::Rect as Area;

use super::arranging::arrange_sheet;
use super::backdrop_panel::BackdropPanel;
use super::commands::Command;
use super::layers_panel::layers_sheet;
use super::logic_panel::LogicPanel;
use super::rules_panel::{Table, kinds_sheet};
use super::scene_panel::Page;
use super::thing_panel::ThingPanel;
use super::{Editor, help};
use crate::game::edit::{Header, shifted};
use crate::game::level::{LARGEST, LevelFile};
use crate::sim::{ColorRole, GridSize, Heroes, Rgb, Theme, TilePos, Value};
use crate::support::{Source, text_value};
use crate::ui::prelude::*;
use crate::ui::screens::editor::sheet::{Control, Reply, Row, Sheet, SheetState};
use crate::ui::screens::editor::sheet_view::SHEET_WIDTH;

/// The colours that Left and Right offer, after the theme's own.
const SWATCHES: &[&str] = &[
    "", "#6ec6ff", "#2b5fa8", "#141a40", "#7a4fb5", "#e87ba4", "#d9483b", "#f29a4a", "#f2d16b", "#8fd14f", "#2f7d4a",
    "#3fbfb0", "#8a5a33", "#4a3526", "#8b90a0", "#33343f", "#eef3fa",
];

pub enum Panel {
    Menu(SheetState),
    Arrange(SheetState),
    Layers(SheetState),
    Level(SheetState),
    Backdrop(BackdropPanel),
    Kinds(SheetState),
    Rules(Table, SheetState),
    Logic(LogicPanel),
    Scenes(Page, SheetState),
    Resize(Resize, SheetState),
    Thing(Box<ThingPanel>),
    /// With how far it is scrolled.
    Help(u16),
}

#[derive(Clone, Copy)]
enum LevelField {
    Name,
    Theme,
    Time,
    Color(ColorRole),
    Size,
    Author,
    Description,
    Heroes,
    Rules(Table),
    Scenes,
    Kinds,
    Backdrop,
    Logic,
}

#[derive(Clone, Copy)]
pub struct Resize {
    size: GridSize,
    at_left: bool,
    at_top: bool,
}

#[derive(Clone, Copy)]
enum ResizeField {
    Width,
    Side,
    Height,
    End,
    Apply,
}

impl Panel {
    pub fn menu() -> Self {
        Self::Menu(SheetState::default())
    }

    pub fn level() -> Self {
        Self::Level(SheetState::default())
    }

    pub fn resize(size: GridSize) -> Self {
        // A level is built from the left and from the ground, so it grows to the right and upwards.
        Self::Resize(Resize { size, at_left: false, at_top: true }, SheetState::default())
    }
}

impl Resize {
    /// Where the top left tile of a level of size `old` goes.
    fn offset(self, old: GridSize) -> TilePos {
        let (across, down) = (self.size.width - old.width, self.size.height - old.height);
        TilePos::new(if self.at_left { across } else { 0 }, if self.at_top { down } else { 0 })
    }

    fn sheet(self, old: GridSize) -> Sheet<ResizeField> {
        let kept = shifted(old.span(), self.offset(old));
        let fits = [(kept.left, kept.top), (kept.right, kept.bottom)]
            .map(|(x, y)| self.size.span().contains(TilePos::new(x, y)));
        let outcome = if fits == [true; 2] {
            "Everything stays where it is."
        } else {
            "What falls outside is cut off. Undo brings it back."
        };
        let side = Control::choice(if self.at_left { "left" } else { "right" }, ["right", "left"]);
        let end = Control::choice(if self.at_top { "top" } else { "bottom" }, ["top", "bottom"]);
        let rows = [
            Row::new(ResizeField::Width, "width", Control::whole(self.size.width, 1, LARGEST.width))
                .help(format!("In tiles; now {}. Shift steps by ten.", old.width)),
            Row::new(ResizeField::Side, "at the", side).help("The side where columns are added or cut."),
            Row::new(ResizeField::Height, "height", Control::whole(self.size.height, 1, LARGEST.height))
                .help(format!("In tiles; now {}. Shift steps by ten.", old.height)),
            Row::new(ResizeField::End, "at the", end).help("The end where rows are added or cut."),
            Row::button(ResizeField::Apply, "Resize").help(outcome),
        ];
        Sheet::new("Resize the level", rows)
    }
}

fn menu_sheet() -> Sheet<Command> {
    let items = [
        (Command::Save, "Save", "Ctrl-S"),
        (Command::SaveAs, "Save as", ""),
        (Command::PlayFromStart, "Test from the start", "T"),
        (Command::Level, "Level settings", "L"),
        (Command::Resize, "Resize", ""),
        (Command::Undo, "Undo", "Z"),
        (Command::Redo, "Redo", "Y"),
        (Command::Pick, "Pick a thing to paint with", "I"),
        (Command::Paste, "Paste", "V"),
        (Command::Arrange, "Flip, rows and columns", "K"),
        (Command::Layers, "Layers", "/"),
        (Command::PinConfig, "Pin your config's rules", "J"),
        (Command::Arcs, "Jump arcs", "A"),
        (Command::Route, "Solver's marks", "W"),
        (Command::Grid, "Grid", "G"),
        (Command::ZoomIn, "Zoom in", "+"),
        (Command::ZoomOut, "Zoom out", "-"),
        (Command::Overview, "Overview", "O"),
        (Command::Help, "Help", "?"),
        (Command::Leave, "Leave the editor", "Q"),
    ];
    let row = |(command, label, key): (Command, &str, &str)| match key.to_lowercase().parse() {
        Ok(letter) => Row::answer(command, label, letter),
        Err(_) => Row::new(command, label, Control::Button(key.into())),
    };
    Sheet::new("Menu", items.map(row))
}

fn level_sheet(file: &LevelFile) -> Sheet<LevelField> {
    let (size, seconds) = (file.grid.size(), f64::from(file.time_limit.unwrap_or(0)));
    let time =
        Control::Number { value: seconds, min: 0.0, max: LevelFile::LONGEST_TIME.into(), step: 10.0, whole: true };
    let color = |role: ColorRole| {
        let (swatch, label) = (file.look.color(role), format!("{} colour", role.name()));
        let text = swatch.map(|color| color.to_string()).unwrap_or_default();
        let row = Row::new(LevelField::Color(role), label, Control::Text { text, longest: 20, presets: SWATCHES });
        Row { swatch, ..row }.help("Such as #4aa3df or orange. With none, the theme's own is used.")
    };
    let rows = [
        Row::new(LevelField::Name, "name", Control::text(&file.name, LevelFile::LONGEST_NAME)),
        Row::new(
            LevelField::Theme,
            "theme",
            Control::choice(file.look.theme.name(), file.vocabulary.themes().map(Theme::name)),
        ),
        Row {
            is_default: seconds == 0.0,
            ..Row::new(LevelField::Time, "time", time).help("The limit in seconds, or 0 for none.")
        },
    ];
    let resize = Row::new(LevelField::Size, "size", Control::Link(format!("{} x {}", size.width, size.height)));
    let more = [
        Row::new(LevelField::Author, "author", Control::text(&file.author, LevelFile::LONGEST_NAME)),
        Row::new(
            LevelField::Description,
            "description",
            Control::text(&file.description, LevelFile::LONGEST_DESCRIPTION),
        ),
        Row::new(LevelField::Heroes, "heroes", Control::whole(file.heroes as i32, 1, Heroes::MOST as i32))
            .help("How many it takes to win."),
    ];
    let rules = Table::OF_RULES.map(|table| table.link(LevelField::Rules(table), &file.pins));
    let kinds = Row::new(LevelField::Kinds, "kinds", Control::Link(format!("{} pinned", file.pins.kinds.len())));
    let logic = Row::new(LevelField::Logic, "logic", Control::Link(file.logic.len().to_string()))
        .help("Channels that other channels decide.");
    let is_own = file.backdrops != Default::default();
    let backdrop = Control::Link(if is_own { "its own" } else { "the theme's" }.into());
    let backdrop = Row { is_default: !is_own, ..Row::new(LevelField::Backdrop, "backdrops", backdrop) };
    let scenes = Row::new(LevelField::Scenes, "scenes", Control::Link(file.scenes.len().to_string()));
    Sheet::new(
        "Level",
        rows.into_iter()
            .chain(ColorRole::ALL.map(color))
            .chain([backdrop])
            .chain(more)
            .chain(rules)
            .chain([scenes, logic, kinds, resize]),
    )
}

/// Reads a colour just as a level's file would give it.
fn parse_color(text: &str) -> Result<Option<Rgb>, String> {
    let source = Source::new("", &format!("colour = {}", text_value(text)));
    let read = || {
        source.parse(|mut fields| fields.require("colour")?.color()).map_err(|error| error.problems[0].message.clone())
    };
    (!text.is_empty()).then(read).transpose()
}

impl Editor {
    pub(super) fn use_panel(&mut self, event: &Event, context: &mut Context) -> Transition {
        let chord = pressed(event).filter(|key| key.modifiers.contains(KeyModifiers::CONTROL)).and_then(Command::of);
        if let Some(command @ (Command::Save | Command::Undo | Command::Redo)) = chord {
            return self.run(command, context);
        }
        self.panel = match self.panel.take() {
            Some(Panel::Menu(mut state)) => match state.handle(event, &menu_sheet()) {
                Reply::Press(command) if matches!(event, Event::Mouse(_)) => return self.press(command, context),
                Reply::Press(command) => return self.run(command, context),
                Reply::Close => None,
                _ => Some(Panel::Menu(state)),
            },
            Some(Panel::Arrange(mut state)) => match state.handle(event, &arrange_sheet()) {
                Reply::Press(command) => return self.run(command, context),
                Reply::Close => None,
                _ => Some(Panel::Arrange(state)),
            },
            Some(Panel::Layers(mut state)) => match state.handle(event, &layers_sheet(self.draft())) {
                Reply::Press(command) => return self.run(command, context),
                Reply::Close => None,
                _ => Some(Panel::Layers(state)),
            },
            Some(Panel::Backdrop(panel)) => self.use_backdrop_sheet(panel, event),
            Some(Panel::Kinds(mut state)) => match state.handle(event, &kinds_sheet(&self.draft().file().pins)) {
                Reply::Press(table) => Some(Panel::Rules(table, SheetState::default())),
                Reply::Close => None,
                _ => Some(Panel::Kinds(state)),
            },
            Some(Panel::Rules(table, state)) => self.use_rules_sheet(table, state, event, context),
            Some(Panel::Logic(panel)) => self.use_logic_panel(panel, event),
            Some(Panel::Scenes(page, state)) => self.use_scene_sheet(page, state, event),
            Some(Panel::Level(state)) => self.use_level_sheet(state, event),
            Some(Panel::Resize(resize, state)) => self.use_resize_sheet(resize, state, event),
            Some(Panel::Thing(state)) => self.use_thing_panel(state, event),
            Some(Panel::Help(scroll)) => help::scrolled(scroll, event).map(Panel::Help),
            None => None,
        };
        if self.panel.is_none() && self.gesture.is_none() {
            self.commit();
        }
        Transition::Stay
    }

    fn use_level_sheet(&mut self, mut state: SheetState, event: &Event) -> Option<Panel> {
        let mut header = Header::of(self.draft().file());
        match state.handle(event, &level_sheet(self.draft().file())) {
            Reply::Close => return None,
            Reply::Press(LevelField::Size) => {
                self.commit();
                return Some(Panel::resize(self.draft().size()));
            }
            Reply::Press(LevelField::Rules(table)) => return Some(Panel::Rules(table, SheetState::default())),
            Reply::Press(LevelField::Backdrop) => {
                self.commit();
                return Some(Panel::Backdrop(BackdropPanel::default()));
            }
            Reply::Press(LevelField::Scenes) => {
                self.commit();
                return Some(Panel::Scenes(Page::Scenes, SheetState::default()));
            }
            Reply::Press(LevelField::Kinds) => return Some(Panel::Kinds(SheetState::default())),
            Reply::Press(LevelField::Logic) => return Some(Panel::Logic(LogicPanel::default())),
            Reply::Set(LevelField::Name, Value::Text(name)) => header.name = name,
            Reply::Set(LevelField::Author, Value::Text(author)) => header.author = author,
            Reply::Set(LevelField::Description, Value::Text(description)) => header.description = description,
            Reply::Set(LevelField::Heroes, Value::Number(heroes)) => header.heroes = heroes as usize,
            Reply::Set(_, Value::Choice(name)) => {
                header.look.theme =
                    self.draft().file().vocabulary.themes().find(|theme| theme.name() == name).unwrap_or_default();
            }
            Reply::Set(_, Value::Number(seconds)) => header.time_limit = Some(seconds as u32).filter(|&time| time > 0),
            Reply::Set(LevelField::Color(role), Value::Text(text)) => match parse_color(&text) {
                Ok(color) => header.look.set_color(role, color),
                Err(why) => state.refusal = Some(why),
            },
            Reply::Reset(LevelField::Name) => header.name.clear(),
            Reply::Reset(LevelField::Author) => header.author.clear(),
            Reply::Reset(LevelField::Description) => header.description.clear(),
            Reply::Reset(LevelField::Heroes) => header.heroes = 1,
            Reply::Reset(LevelField::Theme) => header.look.theme = Theme::default(),
            Reply::Reset(LevelField::Time) => header.time_limit = None,
            Reply::Reset(LevelField::Color(role)) => header.look.set_color(role, None),
            _ => {}
        }
        if header != Header::of(self.draft().file()) {
            self.edit().roll_back();
            self.edit().set_header(header);
        }
        Some(Panel::Level(state))
    }

    fn use_resize_sheet(&mut self, mut resize: Resize, mut state: SheetState, event: &Event) -> Option<Panel> {
        let old = self.draft().size();
        match state.handle(event, &resize.sheet(old)) {
            Reply::Close => return None,
            Reply::Set(ResizeField::Width, Value::Number(width)) => resize.size.width = width as i32,
            Reply::Set(ResizeField::Height, Value::Number(height)) => resize.size.height = height as i32,
            Reply::Set(ResizeField::Side, side) => resize.at_left = side == Value::Choice("left"),
            Reply::Set(ResizeField::End, end) => resize.at_top = end == Value::Choice("top"),
            Reply::Reset(ResizeField::Width) => resize.size.width = old.width,
            Reply::Reset(ResizeField::Height) => resize.size.height = old.height,
            Reply::Press(ResizeField::Apply) => {
                let before = self.draft().shift();
                let done = self.edit().resize(resize.size, resize.offset(old));
                self.selection = None;
                self.follow_resize(before);
                self.save_prompts.tell(format!("The level is {} by {} tiles.", resize.size.width, resize.size.height));
                self.report(done);
                return None;
            }
            _ => {}
        }
        Some(Panel::Resize(resize, state))
    }

    /// Splits the window into the sheet's side and the cursor's side, so that the thing being edited stays in sight.
    pub(super) fn sheet_and_rest(&self, window: Area) -> (Area, Area) {
        let cursor = self.camera.viewport().cell_at(self.cursor.corner()).map_or(0, |cell| cell.x);
        let width = window.width.min(SHEET_WIDTH + 6);
        let (state, rest) = (Area { width, ..window }, Area { width: window.width - width, ..window });
        if cursor < window.width / 2 {
            (Area { x: rest.right(), ..state }, rest)
        } else {
            (state, Area { x: state.right(), ..rest })
        }
    }

    pub(super) fn draw_panel(&mut self, context: &Context, buffer: &mut Buffer) {
        let (styles, window, file) = (context.styles(), buffer.area, self.save_prompts.work.document.file());
        let (aside, _) = self.sheet_and_rest(window);
        let rules =
            if let Some(Panel::Rules(table, _)) = self.panel { Some(self.rules_sheet(table, context)) } else { None };
        match &mut self.panel {
            Some(Panel::Arrange(state)) => state.draw(&arrange_sheet(), &styles, aside, buffer),
            Some(Panel::Layers(state)) => {
                state.draw(&layers_sheet(&self.save_prompts.work.document), &styles, aside, buffer)
            }
            Some(Panel::Backdrop(panel)) => {
                let sheet = panel.sheet(&file.backdrops, &self.pack.sprites);
                panel.state.draw(&sheet, &styles, aside, buffer);
            }
            Some(Panel::Kinds(state)) => state.draw(&kinds_sheet(&file.pins), &styles, aside, buffer),
            Some(Panel::Rules(_, state)) => rules.iter().for_each(|sheet| state.draw(sheet, &styles, aside, buffer)),
            Some(Panel::Logic(panel)) => panel.state.draw(&panel.sheet(&file.logic), &styles, aside, buffer),
            Some(Panel::Scenes(page, state)) => state.draw(&page.sheet(file), &styles, aside, buffer),
            Some(Panel::Menu(state)) => state.draw(&menu_sheet(), &styles, window, buffer),
            Some(Panel::Level(state)) => state.draw(&level_sheet(file), &styles, aside, buffer),
            Some(Panel::Resize(resize, state)) => state.draw(&resize.sheet(file.grid.size()), &styles, window, buffer),
            Some(Panel::Thing(thing)) => thing.state.draw(&thing.sheet(file.grid.size()), &styles, aside, buffer),
            Some(Panel::Help(scroll)) => help::draw(scroll, &styles, buffer),
            None => {}
        }
    }
}
