//! The level editor, the pack editor, and the list that leads to them. `docs/editor.md` is the manual.
//!
//! What they edit, and how it is kept safe, is in [`crate::edit`].

mod filing;
mod form;
mod form_view;
mod level;
mod new_level;
mod pack;
mod places;
mod workshop;

use std::path::Path;

use level::Editor;
use pack::PackEditor;
pub use workshop::Workshop;

use crate::edit::{PackDraft, Template, Work, identity};
use crate::level::PACK_FILE;
use crate::sim::Theme;
use crate::source::FileError;
use crate::ui::Screen;

/// The editor for a level's file, or for a pack's folder or pack.toml. Neither has to exist yet.
pub fn open_editor(path: &Path, template: Template, data_dir: Option<&Path>) -> Result<Box<dyn Screen>, FileError> {
    let recovery = places::recovery_folder(data_dir);
    let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let path = if is_folder { &path.join(PACK_FILE) } else { path };
    Ok(if path.ends_with(PACK_FILE) {
        let title = places::title_of(identity(path).parent().unwrap_or(path));
        Box::new(PackEditor::new(Work::open(path, &recovery, &PackDraft::template(&title))?))
    } else {
        let work = Work::open(path, &recovery, &template.text(&places::title_of(path), Theme::default()))?;
        Box::new(Editor::new(work))
    })
}
