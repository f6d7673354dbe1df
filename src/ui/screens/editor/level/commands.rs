//! What each key and button of the level editor does.
//!
//! Every command has a plain key, since tmux, a terminal or a window manager may keep any chord for itself.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Editor;
use super::panels::Panel;
use super::tools::{Gesture, Tool};
use crate::game::edit::{Axis, Draft, Template};
use crate::game::solve::Verdict;
use crate::platform::keyboard::latin;
use crate::sim::{Facing, JumpArc, Pace, Plane, Rules, TICKS_PER_SECOND, TilePos};
use crate::ui::{Context, Transition};

/// How far Ctrl and an arrow go, in tiles.
const STRIDE: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Use,
    /// Starts a stroke, or ends the one that it started.
    Pen,
    Tool(Tool),
    /// Puts the kind with this index in the palette on the brush.
    Take(usize),
    /// Puts a kind on the brush, as `Take` does, but does not fill the selection with it.
    Browse(usize),
    Delete,
    Pick,
    Settings,
    Move,
    Copy,
    Cut,
    Paste,
    Arrange,
    SelectAll,
    Flip(Axis),
    Insert(Axis),
    DeleteLines(Axis),
    Layers,
    PaintOn(Plane),
    /// Goes so many layers nearer.
    StepLayer(isize),
    AddLayer(Plane),
    RemoveLayer,
    PinConfig,
    Undo,
    Redo,
    PlayHere,
    PlayFromStart,
    Arcs,
    Route,
    Grid,
    Overview,
    ZoomIn,
    ZoomOut,
    NextProblem,
    Level,
    Resize,
    StartAs(Template),
    Save,
    SaveAs,
    Help,
    Menu,
    /// Drops whatever is going on, or opens the menu if nothing is.
    Back,
    Leave,
}

impl Command {
    /// Whether it acts on a tile. If its button is clicked, a second click says which tile.
    pub fn needs_tile(self) -> bool {
        matches!(self, Self::Pick | Self::Settings | Self::PlayHere)
    }

    pub fn of(key: &KeyEvent) -> Option<Self> {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        let code = key.code.as_char().map_or(key.code, |c| KeyCode::Char(latin(c).to_ascii_lowercase()));
        let letter = match code {
            KeyCode::Enter => return Some(Self::Settings),
            KeyCode::Delete | KeyCode::Backspace => return Some(Self::Delete),
            KeyCode::Esc => return Some(Self::Back),
            KeyCode::F(1) => return Some(Self::Help),
            KeyCode::F(2) => return Some(Self::Save),
            KeyCode::Char(letter) => letter,
            _ => return None,
        };
        Some(match letter {
            's' if control => Self::Save,
            'z' if control && key.modifiers.contains(KeyModifiers::SHIFT) => Self::Redo,
            // What some terminals send for Backspace.
            'h' if control => Self::Delete,
            'z' => Self::Undo,
            'y' => Self::Redo,
            'x' => Self::Cut,
            'v' => Self::Paste,
            'q' => Self::Leave,
            'a' if control => Self::SelectAll,
            _ if control => return None,
            ' ' => Self::Use,
            'd' => Self::Pen,
            'i' => Self::Pick,
            'm' => Self::Move,
            'c' => Self::Copy,
            'u' => Self::Undo,
            'p' => Self::PlayHere,
            't' => Self::PlayFromStart,
            'a' => Self::Arcs,
            'w' => Self::Route,
            'g' => Self::Grid,
            'o' => Self::Overview,
            '+' | '=' => Self::ZoomIn,
            '-' => Self::ZoomOut,
            'n' => Self::NextProblem,
            'l' => Self::Level,
            'k' => Self::Arrange,
            '/' => Self::Layers,
            '<' => Self::StepLayer(-1),
            '>' => Self::StepLayer(1),
            'j' => Self::PinConfig,
            '?' | 'h' => Self::Help,
            _ => Self::Tool(Tool::ALL.into_iter().find(|tool| tool.name().to_lowercase().starts_with(letter))?),
        })
    }
}

impl Editor {
    pub(super) fn key(&mut self, key: &KeyEvent, context: &mut Context) -> Transition {
        self.save_prompts.message = None;
        let target = self.destination(key);
        let dragging = target.is_some() && key.modifiers.contains(KeyModifiers::SHIFT);
        if self.by_shift && !dragging {
            self.end();
        }
        if let Some(target) = target {
            if dragging && self.gesture.is_none() && self.tool != Tool::Fill && !self.camera.overview {
                self.selection = None;
                self.begin(false);
                self.by_shift = true;
            }
            self.go_to(target);
            return Transition::Stay;
        }
        let command = match key.code {
            KeyCode::Tab => self.palette.in_category_beside(1).map(Command::Browse),
            KeyCode::BackTab => self.palette.in_category_beside(-1).map(Command::Browse),
            KeyCode::Char(']' | '.') => Some(Command::Take(self.palette.beside(1))),
            KeyCode::Char('[' | ',') => Some(Command::Take(self.palette.beside(-1))),
            KeyCode::Char(digit @ '0'..='9') => {
                self.palette.in_slot((digit as usize - '0' as usize + 9) % 10).map(Command::Take)
            }
            _ => Command::of(key),
        };
        match command {
            Some(Command::NextProblem) if self.is_untouched() => {
                let next = self.template().map_or(0, |template| template as usize + 1) % Template::ALL.len();
                self.run(Command::StartAs(Template::ALL[next]), context)
            }
            command => command.map_or(Transition::Stay, |command| self.run(command, context)),
        }
    }

    /// Where a key takes the cursor, if it is one that does.
    fn destination(&self, key: &KeyEvent) -> Option<TilePos> {
        let (cursor, view, level) = (self.cursor, self.camera.size(), self.draft().size());
        let far = self.camera.overview || key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        let step = if far { STRIDE } else { 1 };
        let (across, down) = if level.height > level.width { (0, view.height) } else { (view.width, 0) };
        Some(match key.code {
            KeyCode::Left => cursor.offset(-step, 0),
            KeyCode::Right => cursor.offset(step, 0),
            KeyCode::Up => cursor.offset(0, -step),
            KeyCode::Down => cursor.offset(0, step),
            KeyCode::PageUp => cursor.offset(-across, -down),
            KeyCode::PageDown => cursor.offset(across, down),
            KeyCode::Home => TilePos::new(0, cursor.y),
            KeyCode::End => TilePos::new(level.width, cursor.y),
            _ => return None,
        })
    }

    /// Whether it is a new level that could still be swapped for another size.
    pub(super) fn is_untouched(&self) -> bool {
        self.save_prompts.work.is_new() && !self.save_prompts.work.is_modified() && self.draft().is_pristine()
    }

    pub(super) fn template(&self) -> Option<Template> {
        Template::ALL.into_iter().find(|template| template.size() == self.draft().size())
    }

    pub(super) fn run(&mut self, command: Command, context: &mut Context) -> Transition {
        match (command, &mut self.gesture) {
            (Command::Use | Command::Settings | Command::Back, _) if self.camera.overview => {
                self.camera.overview = false
            }
            (Command::Use | Command::Settings, Some(Gesture::Aiming(aimed))) => {
                let aimed = *aimed;
                self.gesture = None;
                return self.run(aimed, context);
            }
            (Command::Use, Some(Gesture::Plotting(_))) => self.plot(),
            (Command::Settings, Some(Gesture::Plotting(_))) => self.plot_and_finish(),
            (Command::Delete | Command::Undo, Some(Gesture::Plotting(state))) => {
                state.unplot();
                self.follow();
            }
            (Command::Use | Command::Settings | Command::Pen | Command::Move, Some(_)) => self.end(),
            (Command::Back, Some(_)) => self.cancel(),
            (Command::Undo, Some(gesture)) if gesture.is_preview() => self.cancel(),
            (
                Command::Arcs | Command::Route | Command::Grid | Command::ZoomIn | Command::ZoomOut | Command::Overview,
                _,
            ) => {
                self.change_view(command, context);
            }
            (Command::Take(kind) | Command::Browse(kind), Some(Gesture::Rect { .. }))
                if self.palette.thing(kind).kind.is_tile() =>
            {
                self.take(self.palette.thing(kind));
                self.follow();
            }
            (_, gesture) => {
                // A selection can be used before its second corner is confirmed.
                if let Some(Gesture::Selecting { .. }) = gesture {
                    self.end();
                }
                self.settle();
                self.camera.overview = false;
                return self.start(command, context);
            }
        }
        Transition::Stay
    }

    /// Runs a command while nothing else is going on.
    fn start(&mut self, command: Command, context: &mut Context) -> Transition {
        match command {
            Command::Use => {
                self.begin(false);
                if let Some(Gesture::Stroke { .. } | Gesture::Placing(_)) = self.gesture {
                    self.end();
                }
            }
            Command::Pen => self.begin(false),
            Command::Tool(tool) => (self.tool, self.selection) = (tool, None),
            Command::Take(kind) => self.choose(self.palette.thing(kind)),
            Command::Browse(kind) => self.take(self.palette.thing(kind)),
            Command::Delete => self.delete(),
            Command::Pick => self.pick(),
            Command::Settings => self.open_settings(),
            Command::Move => self.lift(),
            Command::Copy => self.copy(context),
            Command::Cut => {
                let selection = self.selection;
                self.copy(context);
                self.selection = selection.or(Some(self.chosen_span()));
                self.delete();
            }
            Command::Paste => self.begin_pasting(context),
            Command::Arrange => self.panel = Some(Panel::Arrange(Default::default())),
            Command::SelectAll => (self.tool, self.selection) = (Tool::Select, Some(self.draft().size().span())),
            Command::Flip(axis) => self.flip(axis),
            Command::Insert(axis) => self.insert(axis),
            Command::DeleteLines(axis) => self.delete_lines(axis),
            Command::Layers => self.open_layers(),
            Command::PaintOn(plane) => self.paint_on(plane),
            Command::StepLayer(by) => self.step_layer(by),
            Command::AddLayer(plane) => self.add_layer(plane),
            Command::RemoveLayer => self.remove_layer(),
            Command::PinConfig => self.pin_config(context),
            Command::Undo => self.travel(Draft::undo, "There is nothing to undo."),
            Command::Redo => self.travel(Draft::redo, "There is nothing to redo."),
            Command::PlayHere => self.play(Some(self.cursor), context),
            Command::PlayFromStart => self.play(None, context),
            Command::NextProblem => self.next_problem(),
            Command::Level => self.panel = Some(Panel::level()),
            Command::Resize => self.panel = Some(Panel::resize(self.draft().size())),
            Command::StartAs(template) => self.start_as(template),
            Command::Help => self.panel = Some(Panel::Help(0)),
            Command::Back if self.selection.is_some() => self.selection = None,
            Command::Back | Command::Menu => self.panel = Some(Panel::menu()),
            Command::SaveAs => self.save_prompts.save_elsewhere(None, context),
            Command::Save | Command::Leave => {
                let next =
                    if command == Command::Save { self.save_prompts.save(context) } else { self.save_prompts.leave() };
                return self.proceed(next);
            }
            _ => self.change_view(command, context),
        }
        Transition::Stay
    }

    fn change_view(&mut self, command: Command, context: &Context) {
        match command {
            Command::Arcs => {
                let facing = self
                    .arcs
                    .as_ref()
                    .map_or(Some(Facing::Right), |(facing, _)| (*facing == Facing::Right).then_some(Facing::Left));
                self.trace_arcs(facing, context);
            }
            Command::Route => {
                self.shows_route ^= true;
                self.trail.clear();
                self.save_prompts.tell(if self.shows_route {
                    "The solver's marks show."
                } else {
                    "Marks are hidden. W shows them."
                });
            }
            Command::Grid => self.shows_grid ^= true,
            Command::Overview => self.camera.overview ^= true,
            _ => self.camera.zoom(command == Command::ZoomIn, self.cursor),
        }
    }

    pub(super) fn rules_at_cursor(&self, context: &Context) -> Rules {
        let (file, point) = (self.draft().file(), self.cursor.rect().center());
        let placed = file.objects.iter().map(|object| (&object.thing, object.at));
        self.rules(context).pinned(&file.pins).at(point, self.draft().size(), placed)
    }

    pub(super) fn trace_arcs(&mut self, facing: Option<Facing>, context: &Context) {
        self.arc_rules = self.rules_at_cursor(context);
        let paces = [Pace::Standing, Pace::Walking, Pace::Running];
        self.arcs = facing.map(|facing| (facing, paces.map(|pace| JumpArc::trace(&self.arc_rules, pace))));
    }

    fn delete(&mut self) {
        match self.selection.take() {
            Some(span) => self.edit().erase_selection(span),
            None => self.erase_one(),
        }
        self.commit();
    }

    /// Undoes or redoes a step, and moves the cursor to where it was made.
    fn travel(&mut self, step: fn(&mut Draft) -> Option<TilePos>, otherwise: &str) {
        let before = self.draft().shift();
        let Some(near) = step(self.edit()) else { return self.save_prompts.tell(otherwise) };
        self.selection = None;
        if self.follow_resize(before) {
            return;
        }
        if !self.camera.span().contains(near) {
            self.go_to(near);
        }
    }

    /// Keeps the cursor and the marks on their tiles if a resize has moved those, and returns whether it has.
    pub(super) fn follow_resize(&mut self, shift_before: TilePos) -> bool {
        let by = self.draft().shift().offset(-shift_before.x, -shift_before.y);
        self.cursor = self.inside(self.cursor.offset(by.x, by.y));
        self.trail.iter_mut().for_each(|point| *point = *point + by.corner());
        self.camera.set_level(self.draft().size());
        self.camera.scroll(by.x, by.y);
        by != TilePos::default()
    }

    fn start_as(&mut self, template: Template) {
        let (file, height) = (self.draft().file(), self.draft().size().height);
        if let Ok(draft) = Draft::parse_with("", &template.text(&file.name, file.look.theme), &file.vocabulary) {
            *self.edit() = draft;
            self.cursor = self.inside(self.cursor.offset(0, template.size().height - height));
            self.camera = Default::default();
        }
    }

    /// Goes to the next problem that has a place, or else says what the solver found.
    fn next_problem(&mut self) {
        let mut places: Vec<TilePos> = self.review.problems.iter().filter_map(|problem| problem.at).collect();
        let verdict = self.review.report.as_ref().map(|report| &report.verdict);
        if let Some(Verdict::Unsolved(stuck)) = verdict {
            places.push(stuck.at);
        }
        places.sort();
        match (places.iter().find(|&&place| place > self.cursor).or(places.first()), verdict) {
            (Some(&place), _) => self.go_to(place),
            (None, Some(Verdict::Solved(solution))) => {
                let seconds = solution.inputs.len() as u32 / TICKS_PER_SECOND;
                let mut news = format!("No problems. The solver finished it in {seconds} seconds, by the green route.");
                if let Some(difficulty) = self.review.difficulty {
                    news += &format!(" Its difficulty is estimated at {} of 5.", difficulty.grade());
                    if let Some(hardest) = difficulty.hardest {
                        news += " The hardest part begins here.";
                        self.go_to(hardest);
                    }
                }
                self.save_prompts.tell(news);
            }
            _ => {}
        }
    }
}
