//! A level being edited, with its undo history.

use std::path::Path;
use std::sync::Arc;

use super::history::{Change, Content, Header};
use super::text::LevelText;
use super::{Document, Snapshot};
use crate::game::content::Vocabulary;
use crate::game::level::LevelFile;
use crate::game::library::Library;
use crate::sim::{GridSize, KindSettings, Pins, Plane, TilePos, TileSpan};
use crate::support::FileError;

/// Edits gather into an open step, until [`commit`](Self::commit) or [`roll_back`](Self::roll_back).
pub struct Draft {
    /// Shared with background threads, and copied only if it changes while one of them is reading.
    content: Arc<Content>,
    original: Arc<LevelText>,
    /// What takes the open step back, to be applied last first.
    open: Vec<Change>,
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
    steps_made: u64,
    /// What its pack sets, which decides how wide a thing is or which way it goes unless the level says.
    pack_pins: Pins,
    /// Always one that the level has.
    pub(super) plane: Plane,
}

struct UndoStep {
    /// The version of the level with this step done.
    version: u64,
    changes: Box<[Change]>,
    /// Where it was made, to show when it is undone.
    near: TilePos,
}

impl Draft {
    pub fn parse_with(name: &str, text: &str, vocabulary: &Vocabulary) -> Result<Self, FileError> {
        let original = LevelText::parse(name, text, vocabulary)?;
        let file = original.file().clone();
        let plane_origins = file.planes().map(|(plane, _)| Some(plane)).collect();
        let content = Content {
            origins: (0..file.objects.len()).map(Some).collect(),
            plane_origins,
            file,
            shift: TilePos::default(),
        };
        let (open, done, undone, pack_pins) = Default::default();
        Ok(Self {
            content: Arc::new(content),
            original: Arc::new(original),
            open,
            done,
            undone,
            steps_made: 0,
            pack_pins,
            plane: Plane::Tiles,
        })
    }

    /// Takes up the things and themes that its pack has now. This is no edit, and cannot be undone.
    pub fn set_vocabulary(&mut self, vocabulary: &Vocabulary) {
        let file = &mut Arc::make_mut(&mut self.content).file;
        let own = file.vocabulary.level_things().clone();
        // If one of its own things is like one that the pack has lost, they stay as they were.
        let reread = vocabulary.with_written(&Vocabulary::written(&own));
        file.set_vocabulary(reread.unwrap_or_else(|_| vocabulary.with_level_things(own)));
    }

    pub fn set_pack_pins(&mut self, pins: Pins) {
        self.pack_pins = pins;
    }

    /// What the level and its pack set for each kind.
    pub fn kind_settings(&self) -> KindSettings {
        self.pack_pins.overlaid(&self.file().pins).kinds
    }

    /// Whether the file had this character in its legend when it was opened.
    pub(super) fn was_in_legend(&self, symbol: char) -> bool {
        self.original.file().legend.contains_key(&symbol)
    }

    pub fn file(&self) -> &LevelFile {
        &self.content.file
    }

    pub fn size(&self) -> GridSize {
        self.file().grid.size()
    }

    /// How far resizing has moved everything since the file was opened.
    pub fn shift(&self) -> TilePos {
        self.content.shift
    }

    /// Whether no step has ever been made.
    pub fn is_pristine(&self) -> bool {
        self.steps_made == 0
    }

    pub fn set_header(&mut self, header: Header) {
        if header != Header::of(self.file()) {
            self.apply(Change::Header(Box::new(header)));
        }
    }

    /// Ends the open step, if it changed anything.
    pub fn commit(&mut self, near: TilePos) {
        if !self.open.is_empty() {
            self.steps_made += 1;
            self.done.push(UndoStep { version: self.steps_made, changes: self.open.drain(..).collect(), near });
            self.open.shrink_to(1024);
            self.undone.clear();
        }
    }

    /// Takes back the open step, leaving no trace of it.
    pub fn roll_back(&mut self) {
        if !self.open.is_empty() {
            let changes = std::mem::take(&mut self.open);
            self.reverse(changes);
        }
    }

    /// Returns where the step was made, if there was one.
    pub fn undo(&mut self) -> Option<TilePos> {
        self.roll_back();
        let UndoStep { version, changes, near } = self.done.pop()?;
        let changes = self.reverse(changes.into());
        self.undone.push(UndoStep { version, changes, near });
        Some(near)
    }

    pub fn redo(&mut self) -> Option<TilePos> {
        self.roll_back();
        let UndoStep { version, changes, near } = self.undone.pop()?;
        let changes = self.reverse(changes.into());
        self.done.push(UndoStep { version, changes, near });
        Some(near)
    }

    fn reverse(&mut self, changes: Vec<Change>) -> Box<[Change]> {
        let mut opposite = Vec::new();
        for change in changes.into_iter().rev() {
            change.apply(Arc::make_mut(&mut self.content), &mut opposite);
        }
        if !self.file().vocabulary.own_kinds().is_empty() {
            // What comes back may have been taken out before its kind was last changed.
            let file = &mut Arc::make_mut(&mut self.content).file;
            file.set_vocabulary(file.vocabulary.clone());
        }
        self.set_plane(self.plane);
        opposite.into()
    }

    pub(super) fn apply(&mut self, change: Change) {
        change.apply(Arc::make_mut(&mut self.content), &mut self.open);
    }

    /// Writes `symbol` over as much of `span` as is inside the level.
    pub(super) fn write(&mut self, span: TileSpan, symbol: char) {
        let (size, span) = (self.size(), super::clipped(span, self.size()));
        for y in (span.top..=span.bottom).filter(|_| span.left <= span.right) {
            let (start, length) = ((y * size.width + span.left) as u32, (span.right - span.left + 1) as u32);
            self.apply(Change::Run { plane: self.plane, start, length, symbol });
        }
    }

    pub(super) fn shared(&self) -> Arc<Content> {
        self.content.clone()
    }
}

impl Document for Draft {
    fn parse(name: &str, text: &str) -> Result<Self, FileError> {
        Self::parse_with(name, text, &Vocabulary::default())
    }

    fn parse_at(path: &Path, text: &str, library: &Library) -> Result<Self, FileError> {
        let name = path.to_string_lossy();
        match library.pack_of(path) {
            Ok(pack) => Self::parse_with(&name, text, &pack.map(|pack| pack.content().vocabulary).unwrap_or_default()),
            Err(error) => Self::parse(&name, text).map_err(|_| error),
        }
    }

    fn version(&self) -> Option<u64> {
        self.open.is_empty().then(|| self.done.last().map_or(0, |step| step.version))
    }

    fn snapshot(&self) -> Snapshot {
        let (original, content) = (self.original.clone(), self.content.clone());
        Box::new(move || original.rewritten(&content))
    }
}
