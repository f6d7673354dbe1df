//! What a level takes from its pack, kept up to date while it is edited.

use std::path::{Path, PathBuf};

use super::Editor;
use crate::game::content::PackContent;
use crate::game::level::sprite_names;
use crate::game::library::Watch;
use crate::sim::{OwnNames, Pins};
use crate::ui::Context;

#[derive(Default)]
pub struct LevelPack {
    pub pins: Pins,
    pub content: PackContent,
    /// The pack's and then the game's, for forms to offer.
    pub sprites: Vec<&'static str>,
    /// What is wrong with the pack.toml.
    error: Option<String>,
    /// With the path of the level that it is for.
    watch: Option<(PathBuf, Watch)>,
}

impl LevelPack {
    /// What is wrong with one of the pack's files.
    pub fn problem(&self) -> Option<String> {
        self.error.clone().or_else(|| self.content.first_problem())
    }

    fn is_stale(&self, level: &Path) -> bool {
        self.watch.as_ref().is_none_or(|(path, watch)| path != level || watch.take_change())
    }
}

impl Editor {
    /// What the level and its pack add to the options of settings.
    pub(super) fn own_names(&self) -> OwnNames {
        OwnNames { sprites: self.pack.sprites.clone(), ..self.draft().file().vocabulary.own_names().clone() }
    }

    pub(super) fn follow_pack(&mut self, context: &Context) {
        if self.pack.is_stale(self.save_prompts.work.path()) {
            let (library, path) = (&context.library, self.save_prompts.work.path());
            // If files cannot be watched, the watch on the level has already said so.
            let watch = library.watch(&library.pack_files(path), &context.waker).unwrap_or_default();
            self.pack.watch = Some((path.into(), watch));
            self.read_pack();
            self.retrace_arcs(context);
        }
    }

    /// If the pack.toml is broken, the last good one stays.
    pub(super) fn read_pack(&mut self) {
        let work = &mut self.save_prompts.work;
        let pack = match work.library().pack_of(work.path()) {
            Ok(pack) => pack,
            Err(error) => return self.pack.error = Some(error.one_line()),
        };
        (self.pack.content, self.pack.pins) = pack.map(|pack| (pack.content(), pack.pins)).unwrap_or_default();
        (self.pack.error, self.pack.sprites) = (None, sprite_names(&self.pack.content.files));
        work.document.set_vocabulary(&self.pack.content.vocabulary);
        work.document.set_pack_pins(self.pack.pins.clone());
        self.palette.set_level(work.document.file());
        self.review.cancel();
        self.review_is_stale = true;
    }
}
