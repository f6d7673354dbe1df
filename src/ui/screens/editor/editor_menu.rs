//! The way into the editor from the title menu: recovered work, something new, or something saved.

use std::path::{Path, PathBuf};

use super::new_level::{Decision, NewLevel};
use super::places::{file_name, slug};
use super::sheet::{Control, Reply, Row, Sheet, SheetState};
use super::{Editor, PackEditor, open_editor};
use crate::game::edit::{OpenFile, PackDraft, Template};
use crate::game::level::{PACK_FILE, Pack, is_pack_file};
use crate::sim::Value;
use crate::support::FileError;
use crate::ui::prelude::*;

#[derive(Clone)]
enum Choice {
    NewLevel,
    NewPack,
    OpenTyped,
    Open(PathBuf),
}

enum Page {
    List,
    NewLevel(NewLevel),
    /// Asks for one line: a new pack's title, or a path.
    Line(Choice, String, SheetState),
}

pub struct EditorMenu {
    sheet: Sheet<Choice>,
    state: SheetState,
    page: Page,
}

impl EditorMenu {
    pub fn new(context: &Context) -> Self {
        let open = |path: PathBuf, remark: &str| {
            let shown = if is_pack_file(&path) { path.parent().unwrap_or(&path) } else { &path };
            let (label, help) = (file_name(shown), path.display().to_string());
            Row::new(Choice::Open(path), label, Control::Button(remark.into())).help(help)
        };
        let recovered = context.library.recovered_work().into_iter().map(|it| open(it.copy.path, "unsaved work"));
        let new = [
            Row::answer(Choice::NewLevel, "New level", 'n').help("A floor, a start and a flag to build on."),
            Row::answer(Choice::NewPack, "New pack", 'p').help("Levels in order, with a story."),
            Row::answer(Choice::OpenTyped, "Open a file", 'o').help("A level or a pack, anywhere."),
        ];
        let remark = |path: &Path| if context.library.is_folder(path) { "pack" } else { "" };
        let saved = context.own_paths().into_iter().map(|path| open(path.clone(), remark(&path)));
        Self {
            sheet: Sheet::new("Editor", recovered.chain(new).chain(saved)),
            state: SheetState::default(),
            page: Page::List,
        }
    }

    /// Whether an editor ended with work unsaved.
    pub fn has_recovered_work(context: &Context) -> bool {
        !context.library.recovered_work().is_empty()
    }

    fn answer(&mut self, event: &Event, context: &Context) -> Result<Transition, FileError> {
        let library = &context.library;
        let folder = library.home().unwrap_or_default();
        let open = |path: &Path| open_editor(path, Template::default(), library).map(Transition::Push);
        match &mut self.page {
            Page::List => match self.state.handle(event, &self.sheet) {
                Reply::Close => return Ok(Transition::Close),
                Reply::Press(Choice::Open(path)) => return open(&path),
                Reply::Press(Choice::NewLevel) => self.page = Page::NewLevel(NewLevel::new()),
                Reply::Press(choice) => self.page = Page::Line(choice, String::new(), SheetState::typing("")),
                _ => {}
            },
            Page::NewLevel(new) => match new.handle(event, library, &folder) {
                Decision::Undecided => {}
                Decision::Cancelled => self.page = Page::List,
                Decision::Create(path, text) => {
                    return Ok(Transition::push(Editor::new(OpenFile::open(&path, library, &text)?)));
                }
            },
            Page::Line(choice, line, state) => match (state.handle(event, &line_sheet(choice, line)), choice) {
                (Reply::Close, _) => self.page = Page::List,
                (Reply::Set(_, Value::Text(text)), _) => *line = text,
                (Reply::Press(()), Choice::NewPack) => {
                    let path = library.free_path(&folder, &Path::new(&slug(line)).join(PACK_FILE));
                    return Ok(Transition::push(PackEditor::new(OpenFile::open(
                        &path,
                        library,
                        &PackDraft::template(line),
                    )?)));
                }
                (Reply::Press(()), _) if !line.is_empty() => return open(&library.typed(line)),
                _ => {}
            },
        }
        Ok(Transition::Stay)
    }
}

fn line_sheet(choice: &Choice, line: &str) -> Sheet<()> {
    let (title, label, longest, button) = match choice {
        Choice::NewPack => ("New pack", "title", Pack::LONGEST_LINE, "Create"),
        _ => ("Open a file", "path", 4096, "Open"),
    };
    Sheet::new(title, [Row::new((), label, Control::text(line, longest)), Row::button((), button)])
}

impl Screen for EditorMenu {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        self.answer(event, context).unwrap_or_else(|error| {
            context.notices.warn(error.one_line());
            Transition::Stay
        })
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        MenuBackdrop::new(Look::default()).draw(context, buffer);
        match &mut self.page {
            Page::List => self.state.draw(&self.sheet, &styles, buffer.area, buffer),
            Page::NewLevel(new) => new.draw(&styles, buffer),
            Page::Line(choice, line, state) => state.draw(&line_sheet(choice, line), &styles, buffer.area, buffer),
        }
    }

    fn uncovered(&mut self, context: &mut Context) {
        *self = Self::new(context);
    }

    fn wants_mouse(&self) -> bool {
        true
    }

    fn wants_text(&self) -> bool {
        true
    }
}
