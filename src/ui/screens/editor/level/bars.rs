//! What frames the canvas: tools and verdict above, and the palette, minimap and hints below.

use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::widgets::Clear;
use unicode_width::UnicodeWidthStr;

use super::Editor;
use super::canvas::{ARCS, CURSOR, PROBLEM, ROUTE};
use super::commands::Command;
use super::layers_panel::plane_name;
use super::minimap::{Map, Marker};
use super::palette::PALETTE_WIDTH;
use super::tools::{Gesture, Tool};
use crate::game::edit::{DraftScene, Template, between};
use crate::game::solve::{Stuck, Verdict};
use crate::render::wrapped_height;
use crate::sim::{Rgb, SPRITE, Thing, Value};
use crate::support::printable;
use crate::ui::prelude::*;
use crate::ui::screens::editor::places::file_name;
use crate::ui::screens::editor::save_prompts::Message;
use crate::ui::screens::editor::sheet_view::{LineWriter, shortened};

pub struct Areas {
    top: Area,
    pub canvas: Area,
    tabs: Area,
    pub palette: Area,
    pub minimap: Area,
    hints: Area,
}

impl Areas {
    pub fn of(window: Area) -> Self {
        let (line, dock) = (Constraint::Length(1), Constraint::Length(if window.height >= 22 { 3 } else { 1 }));
        let [top, canvas, tabs, dock, hints] =
            Layout::vertical([line, Constraint::Fill(1), line, dock, line]).areas(window);
        let map = Some(window.width.saturating_sub(PALETTE_WIDTH + 1)).filter(|&width| width >= 10).unwrap_or(0);
        let [palette, minimap] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(map.min(80))]).areas(dock);
        Self { top, canvas, tabs, palette, minimap, hints }
    }
}

/// A key, what it does, and the command that clicking on it gives.
type Hint = (&'static str, String, Option<Command>);

impl Editor {
    pub(super) fn draw_all(&mut self, context: &Context, buffer: &mut Buffer) {
        let (areas, styles, mut buttons) = (Areas::of(buffer.area), context.styles(), Vec::new());
        let (file, level) = (self.draft().file(), self.draft().size());
        let draft_scene = DraftScene::new(file).with_kinds(self.draft().kind_settings());
        let (draft_scene, markers) = (draft_scene.limited(context.library.is_limited), self.markers());
        if self.camera.overview {
            buffer.set_style(areas.canvas, styles.panel);
            Map::to_scale(level, areas.canvas).draw(&draft_scene, self.camera.span(), &markers, context, buffer);
        } else {
            self.draw_canvas(&draft_scene, context, buffer);
        }
        for area in [areas.top, areas.tabs.union(areas.hints)] {
            buffer.set_style(area, styles.panel);
        }
        self.draw_top(&styles, LineWriter { rest: areas.top, buffer }, &mut buttons);
        let mut writer = LineWriter { rest: areas.tabs, buffer };
        self.palette.draw_tabs(context, &mut writer, &mut buttons);
        self.draw_cursor_info(&styles, writer);
        self.palette.draw(file.look, context, areas.palette, buffer, &mut buttons);
        Map::filling(level, areas.minimap).draw(&draft_scene, self.camera.span(), &markers, context, buffer);
        self.draw_hints(&styles, LineWriter { rest: areas.hints, buffer }, &mut buttons);
        self.draw_message(&styles, areas.canvas, buffer, &mut buttons);
        self.buttons = buttons;
    }

    fn markers(&self) -> Vec<Marker> {
        let problems = self.review.problems.iter().filter_map(|problem| Some((problem.at?, PROBLEM, '!')));
        let flags = self.review.marks.flags.iter().map(|&pos| (pos, ROUTE, 'F'));
        let start = (self.review.marks.start, Rgb(255, 255, 255), '@');
        problems.chain([(self.cursor, CURSOR, '+'), start]).chain(flags).collect()
    }

    fn draw_top(&self, styles: &Styles, mut writer: LineWriter, buttons: &mut Vec<(Area, Command)>) {
        let (verdict, verdict_style) = self.verdict(styles);
        let roomy = writer.rest.width >= 70;
        buttons.push((writer.write(if roomy { " Menu " } else { "=" }, styles.title), Command::Menu));
        for tool in Tool::ALL {
            let (key, rest) = tool.name().split_at(1);
            let (key_style, style) =
                if tool == self.tool { (styles.selected, styles.selected) } else { (styles.accent, styles.dim) };
            let rest = if roomy || tool == self.tool { format!("{rest} ") } else { String::new() };
            let key = writer.write(&format!("{}{key}", if rest.is_empty() { "" } else { " " }), key_style);
            buttons.push((key.union(Area { y: key.y, ..writer.write(&rest, style) }), Command::Tool(tool)));
        }
        if self.draft().file().layers.count() > 0 {
            let style = if self.draft().is_on_layer() { styles.selected } else { styles.accent };
            buttons.push((writer.write(&format!(" {} ", plane_name(self.draft().plane())), style), Command::Layers));
        }
        let (work, room) =
            (&self.save_prompts.work, usize::from(writer.rest.width).saturating_sub(verdict.width() + 5));
        let name = shortened(&file_name(work.path()), room) + if work.is_modified() { "*" } else { " " };
        buttons.push((writer.write(&format!("  {name}"), styles.panel), Command::Level));
        writer.write(&" ".repeat(usize::from(writer.rest.width).saturating_sub(verdict.width() + 1)), Style::new());
        buttons.push((writer.write(&verdict, verdict_style), Command::NextProblem));
    }

    fn verdict(&self, styles: &Styles) -> (String, Style) {
        let errors = self.review.problems.iter().filter(|problem| !problem.is_warning).count();
        match (errors, self.review.report.as_ref().map(|report| &report.verdict)) {
            (1, _) => ("1 problem".into(), styles.error),
            (2.., _) => (format!("{errors} problems"), styles.error),
            _ if self.review.config_needed.is_some() => ("only with your config".into(), styles.warning),
            (_, Some(Verdict::Solved(_))) if self.review.is_unfair => {
                ("can be finished, unfair".into(), styles.warning)
            }
            (_, Some(Verdict::Solved(_))) => match self.review.difficulty {
                Some(difficulty) => (format!("can be finished, {}/5", difficulty.grade()), styles.good),
                None => ("can be finished".into(), styles.good),
            },
            (_, Some(Verdict::Unsolved(_))) if self.draft().file().heroes > 1 => {
                ("not for one hero".into(), styles.good)
            }
            (_, Some(Verdict::Unsolved(_))) if self.review.is_still_searching => ("no way yet...".into(), styles.dim),
            (_, Some(Verdict::Unsolved(_))) => ("no way found".into(), styles.warning),
            (_, Some(Verdict::Cancelled)) => ("too slow to check".into(), styles.warning),
            _ => ("checking...".into(), styles.dim),
        }
    }

    /// What is under the cursor, or the size of what is being marked out, and the cursor's column and row.
    fn draw_cursor_info(&self, styles: &Styles, mut writer: LineWriter) {
        let span = match self.gesture {
            Some(Gesture::Rect { anchor, .. }) => Some(between(anchor, self.cursor)),
            _ => self.selection,
        };
        let under = || self.draft().find(self.cursor).and_then(|spot| self.draft().object(spot));
        let what = span.map(|span| format!("{}x{}", span.rect().w, span.rect().h));
        let what = what.or_else(|| Some(described(&under()?.thing))).unwrap_or_default();
        let place = format!(" {},{} ", self.cursor.x, self.cursor.y);
        let room = usize::from(writer.rest.width).saturating_sub(place.len());
        let what = shortened(&what, room.saturating_sub(1));
        writer.write(&(" ".repeat(room - what.width()) + &what), styles.dim);
        writer.write(&place, styles.accent);
    }

    fn hints(&self) -> Vec<Hint> {
        let hint = |key, what: &str, command| (key, what.to_owned(), Some(command));
        let space = |what: &str| ("Space", what.to_owned(), None);
        let cancel = hint("Esc", "cancel", Command::Back);
        let brush = described(&self.palette.brush);
        match (&self.gesture, self.selection) {
            _ if self.panel.is_some() || self.save_prompts.is_asking() => Vec::new(),
            _ if self.camera.overview => {
                vec![("Arrows", "or click: go there".into(), None), hint("O", "back", Command::Overview)]
            }
            (Some(Gesture::Stroke { .. }), _) if self.drag.is_none() && !self.by_shift => {
                vec![("Arrows", "draw".into(), None), hint("D", "lift the pen", Command::Pen)]
            }
            (Some(Gesture::Rect { .. }), _) => vec![space("second corner"), cancel],
            (Some(Gesture::Aiming(command)), _) => {
                let what = match command {
                    Command::Pick => "the thing to paint with",
                    Command::Settings => "a thing to set up, or empty space for the brush",
                    _ => "where to play from",
                };
                vec![("Click", what.into(), None), cancel]
            }
            (Some(Gesture::Plotting(state)), _) if state.plots_path() => vec![
                space("or click: add a stop"),
                hint("Del", "take one back", Command::Delete),
                hint("Enter", "done", Command::Back),
            ],
            (Some(Gesture::Plotting(_)), _) => vec![space("or click: where it leads"), cancel],
            (Some(gesture), _) if gesture.is_preview() => vec![space("or click: put it down"), cancel],
            (_, Some(_)) => vec![
                hint("M", "move", Command::Move),
                hint("C", "copy", Command::Copy),
                hint("X", "cut", Command::Cut),
                hint("Del", "erase", Command::Delete),
                hint("K", "arrange", Command::Arrange),
                ("1-0", "fill".into(), None),
                hint("Esc", "deselect", Command::Back),
                hint("?", "help", Command::Help),
            ],
            _ => vec![
                space(&match self.tool {
                    Tool::Brush => shortened(&brush, 18),
                    Tool::Erase => "erase".into(),
                    Tool::Rect | Tool::Select => "first corner".into(),
                    Tool::Fill => "fill".into(),
                }),
                hint("?", "help", Command::Help),
                hint("P", "play", Command::PlayHere),
                hint("Enter", "settings", Command::Settings),
                hint("^S", "save", Command::Save),
                hint("Z", "undo", Command::Undo),
                match self.clipboard {
                    Some(_) if self.tool == Tool::Select => hint("V", "paste", Command::Paste),
                    _ => ("Tab", "palette".into(), None),
                },
                hint("Del", "erase", Command::Tool(Tool::Erase)),
                hint("I", "pick", Command::Pick),
                hint("A", "arcs", Command::Arcs),
                hint("L", "level", Command::Level),
                hint("O", "overview", Command::Overview),
            ],
        }
    }

    fn draw_hints(&self, styles: &Styles, mut writer: LineWriter, buttons: &mut Vec<(Area, Command)>) {
        for (key, what, command) in self.hints() {
            if key.len() + what.width() + 2 > usize::from(writer.rest.width) && writer.rest.x > 0 {
                break;
            }
            let key = writer.write(&format!(" {key} "), styles.accent);
            let whole = Area { width: key.width + writer.write(&format!("{what} "), styles.dim).width, ..key };
            buttons.extend(command.map(|command| (whole, command)));
        }
    }

    /// The most pressing thing there is to say.
    fn message(&self, styles: &Styles) -> Option<Line<'static>> {
        let problem = |at| self.review.problems.iter().find(|problem| problem.at.map(|at| self.inside(at)) == at);
        let stuck = self.review.report.as_ref().and_then(|report| match report.verdict {
            Verdict::Unsolved(stuck) if self.inside(stuck.at) == self.cursor => Some(stuck),
            _ => None,
        });
        let (text, style) = match (&self.save_prompts.message, problem(Some(self.cursor)).or(problem(None)), stuck) {
            (Some(Message::News(text)), ..) => (text.clone(), styles.panel),
            (Some(Message::Warning(text)), ..) => (text.clone(), styles.warning),
            (_, Some(problem), _) => {
                (problem.message.clone(), if problem.is_warning { styles.warning } else { styles.error })
            }
            (_, _, Some(stuck)) => (explained(stuck), styles.warning),
            _ if let Some(unpinned) = &self.review.config_needed => {
                (format!("Other players lack your {unpinned}. J pins that in this level."), styles.warning)
            }
            _ if let Some(problem) = self.pack.problem() => (problem, styles.error),
            _ => {
                self.arcs.as_ref()?;
                let key = |(name, color, glyph): (&str, Rgb, u8)| {
                    Span::styled(format!("{0}{0} {name}  ", char::from(glyph)), Style::new().fg(styles.color(color)))
                };
                return Some(Line::from_iter(
                    ARCS.map(key).into_iter().chain([Span::styled("A: turn, then hide", styles.dim)]),
                ));
            }
        };
        Some(Line::styled(printable(&text), style))
    }

    /// Over the top of the canvas, or its bottom if the cursor is up there.
    fn draw_message(&self, styles: &Styles, canvas: Area, buffer: &mut Buffer, buttons: &mut Vec<(Area, Command)>) {
        let message = self.message(styles);
        if message.is_none() && !self.is_untouched() || self.panel.is_some() {
            return;
        }
        let width = message.as_ref().map_or(48, |line| line.width() + 2).min(canvas.width.into()) as u16;
        let text = Paragraph::new(message.clone().unwrap_or_default())
            .style(styles.panel)
            .centered()
            .wrap(Wrap { trim: true });
        let height = wrapped_height(&text, Size::new(width, canvas.height.min(3))).max(1);
        let cursor = self.camera.viewport().cell_at(self.cursor.corner());
        let in_the_way = message.is_some() && cursor.is_some_and(|cell| cell.y <= canvas.y + height);
        let y = if in_the_way { canvas.bottom() - height } else { canvas.y };
        let area = Area::new(canvas.x + (canvas.width - width) / 2, y, width, height);
        Clear.render(area, buffer);
        text.render(area, buffer);
        if message.is_none() {
            let mut writer = LineWriter { rest: area, buffer };
            writer.write(" New level ", styles.title);
            for template in Template::ALL {
                let style = if self.template() == Some(template) { styles.selected } else { styles.panel };
                buttons.push((writer.write(&format!(" {} ", template.name()), style), Command::StartAs(template)));
            }
            writer.write("  N ", styles.accent);
            writer.write("next size", styles.dim);
        }
    }
}

fn explained(stuck: Stuck) -> String {
    let why = match stuck {
        Stuck { bosses_left: 1.., .. } => ", with a boss still standing",
        Stuck { ran_out_of_time: true, .. } => ", and ran out of time",
        _ => "",
    };
    format!("The solver got no nearer than this{why}. It reached the shaded tiles.")
}

/// A thing's name, with what it holds or its sprite, or a mark if it has other settings.
fn described(thing: &Thing) -> String {
    match thing.settings.get("contains").or(thing.settings.get(SPRITE.name)) {
        Some(Value::Choice(contents)) => format!("{}: {contents}", thing.name()),
        _ if thing.settings.is_empty() => thing.name().into(),
        _ => format!("{}+", thing.name()),
    }
}
