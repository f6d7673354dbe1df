//! Commands for the selection, or for the cursor's tile if there is none: the clipboard, flips, rows and columns.

use super::Editor;
use super::commands::Command;
use super::tools::Gesture;
use crate::game::edit::{Axis, Clip, extent};
use crate::game::level::LARGEST;
use crate::sim::{Role, Thing, TilePos};
use crate::ui::Context;
use crate::ui::screens::editor::sheet::{Row, Sheet};

/// A clip as the editor holds it.
pub struct Copied {
    pub clip: Clip,
    /// The tile of the clip that goes under the cursor.
    pub grip: TilePos,
    /// What the clipboard held when this was copied or read.
    text: Option<String>,
}

pub fn arrange_sheet() -> Sheet<Command> {
    let rows = [
        Row::answer(Command::SelectAll, "Select all", 'a'),
        Row::answer(Command::Flip(Axis::Across), "Flip left to right", 'f'),
        Row::answer(Command::Flip(Axis::Down), "Flip upside down", 'u'),
        Row::answer(Command::Insert(Axis::Down), "Insert a row", 'r'),
        Row::answer(Command::Insert(Axis::Across), "Insert a column", 'c'),
        Row::answer(Command::DeleteLines(Axis::Down), "Delete the row", 'd'),
        Row::answer(Command::DeleteLines(Axis::Across), "Delete the column", 'x'),
    ];
    Sheet::new("Arrange", rows)
}

impl Editor {
    pub(super) fn copy(&mut self, context: &Context) {
        let span = self.chosen_span();
        let grip = TilePos::new(self.cursor.x.clamp(span.left, span.right), self.cursor.y.clamp(span.top, span.bottom));
        let (clip, clipboard) = (self.draft().copy(span), &context.library.clipboard);
        match clipboard.put(&clip.to_toml()) {
            Ok(()) => self.save_prompts.tell(format!(
                "{} by {} tiles are on the clipboard. V pastes them.",
                span.rect().w,
                span.rect().h
            )),
            Err(error) => self.save_prompts.warn(format!("Copied for this level only: {error}.")),
        }
        self.clipboard = Some(Copied { clip, grip: grip.offset(-span.left, -span.top), text: clipboard.text() });
        self.selection = None;
    }

    pub(super) fn begin_pasting(&mut self, context: &Context) {
        let is_new = |text: &String| self.clipboard.as_ref().is_none_or(|copied| copied.text.as_ref() != Some(text));
        if let Some(text) = context.library.clipboard.text().filter(is_new) {
            let clip = match Clip::parse(&text, &self.draft().file().vocabulary) {
                Ok(clip) => clip,
                Err(error) => return self.save_prompts.warn(format!("It cannot be pasted here: {}", error.one_line())),
            };
            self.clipboard = Some(Copied { grip: TilePos::new(0, clip.size().height - 1), clip, text: Some(text) });
        }
        if self.clipboard.is_none() {
            return self.save_prompts.tell("Nothing is copied yet. S selects, and C copies.");
        }
        self.gesture = Some(Gesture::Pasting);
        self.follow();
    }

    /// With nothing selected, it is the whole level.
    pub(super) fn flip(&mut self, axis: Axis) {
        let span = self.selection.unwrap_or(self.draft().size().span());
        let done = self.edit().flip(span, axis);
        self.report(done);
        self.commit();
    }

    /// As many rows or columns as are selected.
    pub(super) fn insert(&mut self, axis: Axis) {
        let (span, size) = (self.chosen_span(), self.draft().size());
        if size.width + extent(span, axis).x > LARGEST.width || size.height + extent(span, axis).y > LARGEST.height {
            return self
                .save_prompts
                .warn(format!("A level is at most {} by {} tiles.", LARGEST.width, LARGEST.height));
        }
        let done = self.edit().insert(span, axis);
        self.report(done);
        self.after_reshaping();
    }

    pub(super) fn delete_lines(&mut self, axis: Axis) {
        let span = self.chosen_span();
        if extent(span, axis) == extent(self.draft().size().span(), axis) {
            return self.save_prompts.warn("That would leave nothing.");
        }
        let done = self.edit().delete(span, axis);
        self.report(done);
        self.after_reshaping();
    }

    fn after_reshaping(&mut self) {
        self.selection = None;
        self.follow_resize(self.draft().shift());
        self.commit();
    }

    /// Takes a thing from the palette, and fills the selection with it if there is one.
    pub(super) fn choose(&mut self, thing: Thing) {
        let tool = self.tool;
        self.take(thing.clone());
        let Some(span) = self.selection else { return };
        self.tool = tool;
        if self.paints_by_stroke() || thing.kind.setting_for(Role::Width).is_some() {
            let done = self.rectangle(span, false, thing);
            self.report(done);
            return self.commit();
        }
        self.selection = None;
        self.go_to(TilePos::new(span.left, span.bottom));
        self.gesture = Some(Gesture::Placing(None));
        self.follow();
        self.end();
    }
}
