//! A pack being edited. It is small, so each undo step is a whole copy.

use std::path::Path;
use std::sync::Arc;

use super::text::PackText;
use super::{Document, Snapshot};
use crate::game::level::{FORMAT, Pack, PackLevel};
use crate::game::library::Library;
use crate::support::{FileError, Folder, text_value};

#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub pack: Pack,
    /// For each level, which of the file's it was at first.
    pub(super) origins: Vec<Option<usize>>,
}

impl Outline {
    pub fn add(&mut self, file: String) {
        self.pack.levels.push(PackLevel { file, ..PackLevel::default() });
        self.origins.push(None);
    }

    pub fn remove(&mut self, index: usize) {
        self.pack.levels.remove(index);
        self.origins.remove(index);
    }

    pub fn reorder(&mut self, from: usize, to: usize) {
        let (level, origin) = (self.pack.levels.remove(from), self.origins.remove(from));
        self.pack.levels.insert(to, level);
        self.origins.insert(to, origin);
    }
}

pub struct PackDraft {
    original: Arc<PackText>,
    /// Each state with its version. Those after `current` have been undone.
    states: Vec<(u64, Outline)>,
    current: usize,
    steps_made: u64,
}

impl PackDraft {
    /// The text of a new pack.toml.
    pub fn template(title: &str) -> String {
        format!(
            "format = {FORMAT}\ntitle = {}\n",
            text_value(&title.chars().take(Pack::LONGEST_LINE).collect::<String>())
        )
    }

    fn parse_in(name: &str, text: &str, files: Folder) -> Result<Self, FileError> {
        let original = PackText::parse(name, text, &files)?;
        let pack = original.pack().clone();
        let outline = Outline { origins: (0..pack.levels.len()).map(Some).collect(), pack };
        Ok(Self { original: Arc::new(original), states: vec![(0, outline)], current: 0, steps_made: 0 })
    }

    pub fn pack(&self) -> &Pack {
        &self.states[self.current].1.pack
    }

    /// Makes one undo step.
    pub fn edit(&mut self, change: impl FnOnce(&mut Outline)) {
        let mut outline = self.states[self.current].1.clone();
        change(&mut outline);
        if outline != self.states[self.current].1 {
            self.current += 1;
            self.steps_made += 1;
            self.states.truncate(self.current);
            self.states.push((self.steps_made, outline));
        }
    }

    /// Makes a change that is undone together with the last one.
    pub fn amend(&mut self, change: impl FnOnce(&mut Outline)) {
        let before = self.current;
        self.edit(change);
        if self.current > before && before > 0 {
            self.states.remove(before);
            self.current = before;
        }
    }

    pub fn undo(&mut self) {
        self.current = self.current.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        self.current = (self.current + 1).min(self.states.len() - 1);
    }
}

impl Document for PackDraft {
    fn parse(name: &str, text: &str) -> Result<Self, FileError> {
        Self::parse_in(name, text, Folder::in_memory(Path::new(""), []))
    }

    fn parse_at(path: &Path, text: &str, library: &Library) -> Result<Self, FileError> {
        Self::parse_in(&path.to_string_lossy(), text, library.files_beside(path))
    }

    fn version(&self) -> Option<u64> {
        Some(self.states[self.current].0)
    }

    fn snapshot(&self) -> Snapshot {
        let (original, outline) = (self.original.clone(), self.states[self.current].1.clone());
        Box::new(move || original.rewritten(&outline))
    }
}
