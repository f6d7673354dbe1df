//! The pack editor: a title, a story, and levels in order.

mod sheets;
mod text_area;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crossterm::event::KeyModifiers;
use sheets::Field;
use text_area::TextArea;

use super::new_level::{Decision, NewLevel};
use super::open_editor;
use super::places::file_name;
use super::save_prompts::{Message, Next, SavePrompts};
use super::sheet::{Reply, SheetState};
use crate::game::edit::{Document, Draft, OpenFile, Outline, PackDraft, Template};
use crate::game::level::{MOST_LEVELS, Pack, folder_entry, is_level_name};
use crate::sim::Value;
use crate::support::printable;
use crate::ui::prelude::*;
use crate::ui::widgets::draw_bar;

/// What is open over the list.
enum Page {
    Entry(usize, SheetState),
    Story(Field, TextArea),
    NewLevel(NewLevel),
    /// Levels that could be added, and a path being typed.
    Add(Vec<PathBuf>, String, SheetState),
}

pub struct PackEditor {
    save_prompts: SavePrompts<PackDraft>,
    state: SheetState,
    page: Option<Page>,
    /// The text that the last undo step changed. More typing in it joins that step.
    typing_in: Option<Field>,
}

impl PackEditor {
    pub fn new(work: OpenFile<PackDraft>) -> Self {
        // The cursor starts on a row where letters are commands, so that a stray key does not overwrite the title.
        Self {
            save_prompts: SavePrompts::new(work),
            state: SheetState::at(sheets::FIRST_LEVEL_ROW),
            page: None,
            typing_in: None,
        }
    }

    fn pack(&self) -> &Pack {
        self.save_prompts.work.document.pack()
    }

    fn folder(&self) -> PathBuf {
        self.save_prompts.work.library().identity(&self.save_prompts.work.path().with_file_name("."))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Outline)) {
        self.typing_in = None;
        self.save_prompts.work.document.edit(change);
        self.save_prompts.touch();
    }

    fn write(&mut self, field: &Field, text: String) {
        let (draft, before) = (&mut self.save_prompts.work.document, self.typing_in.as_ref());
        let version = draft.version();
        let change =
            |outline: &mut Outline| field.text_in(&mut outline.pack).into_iter().for_each(|it| it.clone_from(&text));
        if before == Some(field) {
            draft.amend(change)
        } else {
            draft.edit(change)
        }
        if draft.version() != version {
            self.typing_in = Some(field.clone());
            self.save_prompts.touch();
        }
    }

    /// Returns where the level is now.
    fn reorder(&mut self, from: usize, to: usize) -> usize {
        let to = to.min(self.pack().levels.len() - 1);
        self.edit(|outline| outline.reorder(from, to));
        self.state.cursor.row = sheets::FIRST_LEVEL_ROW + to;
        to
    }

    fn proceed(&mut self, next: Next) -> Transition {
        if next == Next::StartAfresh {
            (self.page, self.typing_in) = (None, None);
        }
        if next == Next::Leave { Transition::Close } else { Transition::Stay }
    }

    /// The keys that work on every page, and those that move a level in the list.
    fn shortcut(&mut self, event: &Event, context: &mut Context) -> Option<Transition> {
        let key = pressed(event)?;
        let level = self.state.cursor.row.checked_sub(sheets::FIRST_LEVEL_ROW);
        let level = level.filter(|&index| self.page.is_none() && index < self.pack().levels.len());
        match (key.code, key.modifiers, level) {
            (KeyCode::Char('s'), KeyModifiers::CONTROL, _) => return Some(self.press(Field::Save, context)),
            (KeyCode::Char(c @ ('z' | 'y')), KeyModifiers::CONTROL, _) => {
                let draft = &mut self.save_prompts.work.document;
                if c == 'z' {
                    draft.undo()
                } else {
                    draft.redo()
                }
                (self.page, self.typing_in, self.state) = (None, None, SheetState::at(self.state.cursor.row));
                self.save_prompts.touch();
            }
            (KeyCode::Left, _, Some(index)) | (KeyCode::Up, KeyModifiers::SHIFT, Some(index)) => {
                self.reorder(index, index.saturating_sub(1));
            }
            (KeyCode::Right, _, Some(index)) | (KeyCode::Down, KeyModifiers::SHIFT, Some(index)) => {
                self.reorder(index, index + 1);
            }
            _ => return None,
        }
        Some(Transition::Stay)
    }

    fn answer(&mut self, event: &Event, context: &mut Context) -> Transition {
        let (folder, work) = (self.folder(), &self.save_prompts.work);
        let reply = match &mut self.page {
            None => self.state.handle(event, &sheets::contents(work, &folder)),
            Some(Page::Entry(index, state)) => state.handle(event, &sheets::entry(work.document.pack(), *index)),
            Some(Page::Add(paths, typed, state)) => state.handle(event, &sheets::add(paths, typed)),
            Some(Page::Story(field, text_area)) => match text_area.handle(event) {
                true => Reply::Set(field.clone(), Value::Text(text_area.text().trim().into())),
                false => Reply::Close,
            },
            Some(Page::NewLevel(new)) => match new.handle(event, &context.library, &folder) {
                Decision::Undecided => Reply::Nothing,
                Decision::Cancelled => Reply::Close,
                Decision::Create(path, text) => {
                    let added = context.library.write(&path, &text).map_err(Into::into).and_then(|()| self.add(&path));
                    return self
                        .report(added)
                        .map_or(Transition::Stay, |index| self.press(Field::Open(index), context));
                }
            },
        };
        match (reply, &mut self.page) {
            (Reply::Close, None) => return self.press(Field::Leave, context),
            (Reply::Close, Some(Page::Story(Field::Story(index), _))) => {
                self.page = Some(Page::Entry(*index, SheetState::default()))
            }
            (Reply::Close, _) => self.page = None,
            (Reply::Press(field), _) => return self.press(field, context),
            (Reply::Set(_, Value::Text(text)), Some(Page::Add(_, typed, _))) => *typed = text,
            (Reply::Set(field, Value::Text(text)), _) => self.write(&field, text),
            (Reply::Set(Field::Position(from), Value::Number(place)), _) => {
                let to = self.reorder(from, place as usize - 1);
                if let Some(Page::Entry(index, _)) = &mut self.page {
                    *index = to;
                }
            }
            (Reply::Reset(Field::Level(index)), _) => return self.press(Field::Remove(index), context),
            (Reply::Reset(field), _) => self.write(&field, String::new()),
            _ => {}
        }
        Transition::Stay
    }

    fn press(&mut self, field: Field, context: &mut Context) -> Transition {
        self.typing_in = None;
        match field {
            Field::Intro | Field::Ending | Field::Story(_) => {
                let text_area = TextArea::new(field.text_in(&mut self.pack().clone()).map_or("", |text| text));
                self.page = Some(Page::Story(field, text_area));
            }
            Field::Level(index) => self.page = Some(Page::Entry(index, SheetState::default())),
            Field::Open(index) => {
                let path = self.folder().join(&self.pack().levels[index].file);
                self.page = None;
                // This screen is not advanced while another covers it, so this cannot wait.
                self.save_prompts.work.autosave(&context.waker);
                match open_editor(&path, Template::default(), &context.library) {
                    Ok(editor) => return Transition::Push(editor),
                    Err(error) => self.save_prompts.warn(error.one_line()),
                }
            }
            Field::Remove(index) => {
                self.page = None;
                self.edit(|outline| outline.remove(index));
                self.save_prompts.tell("Taken out of the pack. Its file is still there; Ctrl-Z puts it back.");
            }
            Field::NewLevel => self.page = Some(Page::NewLevel(NewLevel::new())),
            Field::AddLevel => {
                self.page = Some(Page::Add(self.candidates(context), String::new(), SheetState::default()))
            }
            Field::Add(path) => {
                let path = match &self.page {
                    Some(Page::Add(_, typed, _)) => path.unwrap_or_else(|| context.library.typed(typed)),
                    _ => return Transition::Stay,
                };
                let added = self.add(&path);
                self.report(added);
            }
            Field::Save => {
                let next = self.save_prompts.save(context);
                return self.proceed(next);
            }
            Field::Leave => {
                let next = self.save_prompts.leave();
                return self.proceed(next);
            }
            Field::Title | Field::Greeting | Field::World(_) | Field::Position(_) => {}
        }
        Transition::Stay
    }

    /// The levels in the pack's folder that it does not list, then the author's others.
    fn candidates(&self, context: &Context) -> Vec<PathBuf> {
        let folder = self.folder();
        let mut paths = context.library.list(&folder);
        paths.extend(
            context.own_paths().into_iter().filter(|path| !context.library.identity(path).starts_with(&folder)),
        );
        let is_listed = |path: &PathBuf| self.pack().levels.iter().any(|level| folder.join(&level.file) == *path);
        paths.retain(|path| is_level_name(path) && !is_listed(path));
        paths
    }

    /// Adds a level at the end. One from elsewhere is copied, since a pack never reaches outside its folder.
    fn add(&mut self, path: &Path) -> anyhow::Result<usize> {
        let (folder, index) = (self.folder(), self.pack().levels.len());
        anyhow::ensure!(index < MOST_LEVELS, "a pack holds at most {MOST_LEVELS} levels");
        let library = self.save_prompts.work.library().clone();
        let text = library.read(path)?.ok_or_else(|| anyhow::anyhow!("there is no such file"))?;
        Draft::parse_at(&folder.join(file_name(path)), &text, &library)
            .map_err(|error| anyhow::anyhow!(error.one_line()))?;
        let inside = library.identity(path).strip_prefix(&folder).ok().and_then(|rest| folder_entry(rest.to_str()?));
        let file = match inside {
            Some(file) => file,
            None => {
                let copy = library.free_path(&folder, Path::new(&file_name(path).replace('\\', "-")));
                library.write(&copy, &text)?;
                self.save_prompts.tell(format!("Copied to {}", copy.display()));
                file_name(&copy)
            }
        };
        self.edit(|outline| outline.add(file));
        (self.page, self.state.cursor.row) = (None, sheets::FIRST_LEVEL_ROW + index);
        Ok(index)
    }

    fn report(&mut self, added: anyhow::Result<usize>) -> Option<usize> {
        added.map_err(|error| self.save_prompts.warn(format!("The level could not be added: {error}"))).ok()
    }
}

impl Screen for PackEditor {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if self.save_prompts.is_asking() {
            let next = self.save_prompts.handle(event, context);
            return self.proceed(next);
        }
        if pressed(event).is_some() {
            self.save_prompts.message = None;
        }
        self.shortcut(event, context).unwrap_or_else(|| self.answer(event, context))
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        let next = self.save_prompts.advance(context, self.page.is_none() && !self.state.is_typing());
        self.proceed(next)
    }

    fn next_wake(&self) -> Option<Duration> {
        self.save_prompts.next_wake()
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let (styles, folder, work) = (context.styles(), self.folder(), &self.save_prompts.work);
        MenuBackdrop::new(Look::default()).draw(context, buffer);
        let line = match &self.save_prompts.message {
            Some(Message::News(text)) => Line::styled(printable(text), styles.good),
            Some(Message::Warning(text)) => Line::styled(printable(text), styles.warning),
            None => hints(&[("Ctrl-S", "save"), ("Ctrl-Z", "undo"), ("Ctrl-Y", "redo")], &styles),
        };
        draw_bar(line, &styles, buffer.area, buffer);
        let area = Rect { height: buffer.area.height - 1, ..buffer.area };
        match &mut self.page {
            _ if self.save_prompts.is_asking() => self.save_prompts.draw(context, buffer),
            None => self.state.draw(&sheets::contents(work, &folder), &styles, area, buffer),
            Some(Page::Entry(index, state)) => {
                state.draw(&sheets::entry(work.document.pack(), *index), &styles, area, buffer)
            }
            Some(Page::Add(paths, typed, state)) => state.draw(&sheets::add(paths, typed), &styles, area, buffer),
            Some(Page::NewLevel(new)) => new.draw(&styles, buffer),
            Some(Page::Story(field, text_area)) => text_area.draw(field.story_title(), &styles, buffer),
        }
    }

    fn may_quit(&mut self, _context: &mut Context) -> bool {
        self.save_prompts.leave() == Next::Leave
    }

    fn interrupt(&mut self, _context: &mut Context) {
        self.save_prompts.work.interrupt();
    }

    fn wants_mouse(&self) -> bool {
        true
    }

    fn wants_text(&self) -> bool {
        true
    }

    fn wants_ctrl_z(&self) -> bool {
        true
    }
}
