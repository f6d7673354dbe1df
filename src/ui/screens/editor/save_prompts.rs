//! The questions that keep work from being lost, which the level and pack editors ask alike.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::places::file_name;
use super::sheet::{Control, Reply, Row, Sheet, SheetState};
use crate::game::edit::{Document, OpenFile, SaveError};
use crate::game::level::{PACK_FILE, is_pack_file};
use crate::game::library::{RecoveredWork, Watch, WriteState};
use crate::sim::Value;
use crate::ui::prelude::*;

/// The least time between two recovery copies. The first after a pause is made at once.
const AUTOSAVE_INTERVAL: Duration = Duration::from_millis(250);

enum Question {
    Recover(RecoveredWork),
    Leave,
    Overwrite(PathBuf),
    /// With why the last place would not do, if that is the reason for asking.
    Where {
        typed: String,
        failure: Option<String>,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Recover,
    Save,
    SaveElsewhere,
    Path,
    Overwrite,
    Reload,
    Discard,
    Cancel,
}

/// What the editor has to do next.
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub enum Next {
    CarryOn,
    /// The document is a different one now.
    StartAfresh,
    Leave,
}

pub enum Message {
    News(String),
    Warning(String),
}

pub struct SavePrompts<D> {
    pub work: OpenFile<D>,
    /// For the editor to show until the next key or click.
    pub message: Option<Message>,
    question: Option<(Question, SheetState)>,
    /// Whether to leave once the work is saved.
    leaving: bool,
    /// Whether the last save has yet to reach the disk.
    is_saving: bool,
    autosave_is_due: bool,
    next_autosave: Duration,
    /// With the path that it watches.
    watch: Option<(PathBuf, Watch)>,
    /// Whether the file is to be looked at, as soon as the author is idle.
    may_have_changed: bool,
    /// Whether the last look found it changed, and said so.
    has_warned_of_change: bool,
}

impl<D: Document> SavePrompts<D> {
    pub fn new(work: OpenFile<D>) -> Self {
        let question = work.leftover().map(|leftover| (Question::Recover(leftover), SheetState::default()));
        let read_only = format!("{} is read-only. Saving will ask for another place.", file_name(work.path()));
        let message = work.library().is_read_only(work.path()).then_some(Message::Warning(read_only));
        Self {
            work,
            message,
            question,
            leaving: false,
            is_saving: false,
            autosave_is_due: false,
            next_autosave: Duration::ZERO,
            watch: None,
            may_have_changed: false,
            has_warned_of_change: false,
        }
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.message = Some(Message::News(text.into()));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.message = Some(Message::Warning(text.into()));
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Hears that the document has been edited.
    pub fn touch(&mut self) {
        self.autosave_is_due = true;
    }

    pub fn save(&mut self, context: &mut Context) -> Next {
        let path = self.work.path().to_owned();
        self.save_at(path, false, context)
    }

    pub fn save_elsewhere(&mut self, failure: Option<String>, context: &Context) {
        let path = self.work.path();
        let folder = context.library.home().filter(|_| failure.is_some()).unwrap_or_else(|| path.with_file_name(""));
        let name = if is_pack_file(path) { Path::new("pack").join(PACK_FILE) } else { file_name(path).into() };
        let typed = context.library.free_path(&folder, &name).to_string_lossy().into_owned();
        self.question = Some((Question::Where { typed: typed.clone(), failure }, SheetState::typing(&typed)));
    }

    /// Leaves, or asks first.
    pub fn leave(&mut self) -> Next {
        if !self.work.is_modified() {
            return Next::Leave;
        }
        (self.question, self.leaving) = (Some((Question::Leave, SheetState::default())), true);
        Next::CarryOn
    }

    fn save_at(&mut self, path: PathBuf, overwrite: bool, context: &mut Context) -> Next {
        self.question = None;
        match self.work.save(&path, overwrite) {
            Ok(()) => {
                context.remember_level(&if is_pack_file(&path) { path.with_file_name(".") } else { path.clone() });
                self.tell(format!("Saving {}...", path.display()));
                self.is_saving = true;
                self.confirm_save();
                return if self.leaving { Next::Leave } else { Next::CarryOn };
            }
            Err(SaveError::WouldOverwrite) => self.question = Some((Question::Overwrite(path), SheetState::default())),
            Err(SaveError::Failed(error)) => {
                self.save_elsewhere(Some(format!("Could not save {}: {error}.", path.display())), context);
            }
        }
        Next::CarryOn
    }

    fn confirm_save(&mut self) {
        if self.is_saving && self.work.library().write_state() == WriteState::Written {
            self.is_saving = false;
            self.tell(format!("Saved {}", self.work.path().display()));
        }
    }

    fn reload(&mut self) -> Next {
        match self.work.reload() {
            Ok(()) => {
                self.tell(format!("{} was changed outside, and has been read again.", file_name(self.work.path())))
            }
            Err(error) => {
                self.warn(format!("The file was changed outside, and cannot be read: {}", error.one_line()));
                return Next::CarryOn;
            }
        }
        Next::StartAfresh
    }

    /// Call it only when the document is as the author means it, and `is_idle` when it may be replaced.
    pub fn advance(&mut self, context: &Context, is_idle: bool) -> Next {
        if self.autosave_is_due && self.next_autosave <= context.now {
            (self.autosave_is_due, self.next_autosave) = (false, context.now + AUTOSAVE_INTERVAL);
            self.work.autosave(&context.waker);
        }
        self.watch_file(context);
        self.confirm_save();
        if let Some(error) = self.work.take_autosave_failure() {
            self.warn(format!("No recovery copy of your changes can be kept ({error}). Save often."));
        }
        if is_idle && !self.is_asking() && std::mem::take(&mut self.may_have_changed) {
            let has_changed = self.work.changed_outside();
            if std::mem::replace(&mut self.has_warned_of_change, has_changed) && !has_changed {
                self.message.take_if(|message| matches!(message, Message::Warning(_)));
            }
            match (has_changed, self.work.is_modified()) {
                (true, false) => return self.reload(),
                (true, true) => self.warn("The file has been changed outside the editor. Saving will ask what to do."),
                (false, _) => {}
            }
        }
        Next::CarryOn
    }

    /// Follows the work to whichever file it was last saved in.
    fn watch_file(&mut self, context: &Context) {
        match &self.watch {
            Some((path, watch)) if path == self.work.path() => self.may_have_changed |= watch.take_change(),
            _ => {
                let path = self.work.path().to_owned();
                let watch = context.library.watch(std::slice::from_ref(&path), &context.waker);
                if let Err(error) = &watch {
                    self.warn(format!("Changes from outside will be noticed only on saving ({error})."));
                }
                (self.watch, self.may_have_changed) = (Some((path, watch.unwrap_or_default())), true);
            }
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        if self.watch.is_none() { Some(Duration::ZERO) } else { self.autosave_is_due.then_some(self.next_autosave) }
    }

    pub fn handle(&mut self, event: &Event, context: &mut Context) -> Next {
        let Some((question, state)) = &mut self.question else { return Next::CarryOn };
        let answer = match state.handle(event, &question.sheet(self.work.path())) {
            Reply::Press(answer) => answer,
            Reply::Close => Answer::Cancel,
            Reply::Set(_, Value::Text(text)) => {
                if let Question::Where { typed, .. } = question {
                    *typed = text;
                }
                return Next::CarryOn;
            }
            _ => return Next::CarryOn,
        };
        let Some((question, _)) = self.question.take() else { return Next::CarryOn };
        match (question, answer) {
            (Question::Recover(leftover), Answer::Recover) => return self.recover(leftover),
            (Question::Recover(leftover), Answer::Discard) => leftover.slot.remove(),
            (Question::Where { typed, .. }, Answer::Path | Answer::SaveElsewhere) => {
                return self.save_at(context.library.typed(&typed), false, context);
            }
            (Question::Overwrite(path), Answer::Overwrite) => return self.save_at(path, true, context),
            (_, Answer::Save) => return self.save(context),
            (_, Answer::SaveElsewhere) => self.save_elsewhere(None, context),
            (_, Answer::Discard) => {
                self.work.discard();
                return Next::Leave;
            }
            (_, answer) => {
                self.leaving = false;
                return if answer == Answer::Reload { self.reload() } else { Next::CarryOn };
            }
        }
        Next::CarryOn
    }

    fn recover(&mut self, leftover: RecoveredWork) -> Next {
        match self.work.recover(leftover) {
            Ok(()) => self.tell("Recovered. It is not saved yet."),
            Err(error) => self.warn(format!("The recovered work cannot be read: {}", error.one_line())),
        }
        Next::StartAfresh
    }

    pub fn draw(&mut self, context: &Context, buffer: &mut Buffer) {
        if let Some((question, state)) = &mut self.question {
            state.draw(&question.sheet(self.work.path()), &context.styles(), buffer.area, buffer);
        }
    }
}

impl Question {
    fn sheet(&self, own: &Path) -> Sheet<Answer> {
        let (name, cancel) = (file_name(own), Row::answer(Answer::Cancel, "Keep editing", 'k'));
        match self {
            Self::Recover(_) => {
                let rows = [
                    Row::answer(Answer::Recover, "Recover it", 'r'),
                    Row::answer(Answer::Cancel, "Ask me next time", 'n'),
                    Row::button(Answer::Discard, "Throw it away"),
                ];
                Sheet::new("Recover unsaved work?", rows)
                    .text(format!("The editor ended with changes to {name} unsaved."))
            }
            Self::Leave => {
                let (save, discard) = (Row::answer(Answer::Save, "Save and leave", 's'), "Discard them and leave");
                Sheet::new("Save before leaving?", [save, Row::answer(Answer::Discard, discard, 'd'), cancel])
                    .text(format!("{name} has unsaved changes."))
            }
            Self::Overwrite(path) => {
                let elsewhere = Row::answer(Answer::SaveElsewhere, "Save mine under another name", 'a');
                let mut rows = vec![elsewhere, Row::answer(Answer::Overwrite, "Overwrite the file with mine", 'o')];
                rows.extend((path == own).then(|| Row::button(Answer::Reload, "Discard mine and read the file")));
                let what = if path == own { "was changed outside the editor" } else { "already exists" };
                Sheet::new("Not saved", rows.into_iter().chain([cancel])).text(format!("{} {what}.", file_name(path)))
            }
            Self::Where { typed, failure } => {
                let path = Row::new(Answer::Path, "Save as", Control::text(typed, 4096));
                let mut rows = vec![path, Row::button(Answer::SaveElsewhere, "Save there")];
                rows.extend(failure.as_ref().map(|_| Row::button(Answer::Save, format!("Try {name} again"))));
                rows.push(cancel);
                match failure {
                    Some(why) => Sheet::new("Not saved", rows).text(format!("{why}\nChoose another place.")),
                    None => Sheet::new("Save as", rows),
                }
            }
        }
    }
}
