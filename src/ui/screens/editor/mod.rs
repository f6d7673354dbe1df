//! The level editor, the pack editor, and the list that leads to them. `docs/editor.md` is the manual.
//!
//! What they edit, and how it is kept safe, is in [`crate::game::edit`].

mod editor_menu;
mod level;
mod new_level;
mod pack;
mod places;
mod save_prompts;
mod sheet;
mod sheet_view;

use std::path::Path;

pub use editor_menu::EditorMenu;
use level::Editor;
use pack::PackEditor;

use crate::game::edit::{OpenFile, PackDraft, Template};
use crate::game::level::{PACK_FILE, is_pack_file};
use crate::game::library::Library;
use crate::sim::Theme;
use crate::support::FileError;
use crate::ui::Screen;

/// The editor for a level's file, or for a pack's folder or pack.toml. Neither has to exist yet.
pub fn open_editor(path: &Path, template: Template, library: &Library) -> Result<Box<dyn Screen>, FileError> {
    let is_folder = library.is_folder(path) || path.to_string_lossy().ends_with(std::path::is_separator);
    let path = if is_folder { &path.join(PACK_FILE) } else { path };
    Ok(if is_pack_file(path) {
        let title = places::title_of(library.identity(path).parent().unwrap_or(path));
        Box::new(PackEditor::new(OpenFile::open(path, library, &PackDraft::template(&title))?))
    } else {
        let work = OpenFile::open(path, library, &template.text(&places::title_of(path), Theme::default()))?;
        Box::new(Editor::new(work))
    })
}
