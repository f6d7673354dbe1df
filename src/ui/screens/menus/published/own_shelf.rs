//! A player's private shelf on a server: what is on it, how full it is, and what can be done with each file.

use std::path::{Path, PathBuf};

use super::Publisher;
use super::submission::Submission;
use crate::game::edit::Template;
use crate::game::level::is_pack_file;
use crate::online::Account;
use crate::online::database::PrivateShelf;
use crate::support::{FileError, Folder, LARGEST_FILE, zip_up};
use crate::ui::prelude::*;
use crate::ui::screens::Play;
use crate::ui::screens::editor::{EditorMenu, open_editor};

#[derive(Clone, Copy)]
enum ShelfAction {
    Edit,
    Play,
    Publish,
    AskToDelete,
    Delete,
    Keep,
}

pub struct OwnShelf {
    publisher: Publisher,
    shelf: PrivateShelf,
    /// `None` leads to the editor's own list.
    menu: Menu<Option<PathBuf>>,
    fullness: String,
    /// The file that has been chosen, and what can be done with it.
    chosen: Option<(PathBuf, Menu<ShelfAction>)>,
}

impl OwnShelf {
    /// A guest has none.
    pub fn new(account: &Account, context: &Context) -> Option<Self> {
        let (publisher, shelf) = (Publisher::of(account)?, account.shelf.clone()?);
        let mut screen = Self { publisher, shelf, menu: Menu::new([]), fullness: String::new(), chosen: None };
        screen.refresh(context);
        Some(screen)
    }

    fn refresh(&mut self, context: &Context) {
        let files = self.shelf.files();
        let kibibytes = |bytes: u32| bytes.div_ceil(1024);
        let used = kibibytes(files.iter().map(|(_, bytes)| bytes).sum());
        let (most_files, room) = (PrivateShelf::MOST_FILES, kibibytes(PrivateShelf::MOST_BYTES));
        self.fullness = format!("Only you see these. {} of {most_files} files, {used} of {room} KiB.", files.len());
        let editor =
            Item::new(None, "Editor").value(if EditorMenu::has_recovered_work(context) { "unsaved work" } else { "" });
        let row = |(path, bytes): (PathBuf, u32)| {
            Item::new(Some(path.clone()), path.to_string_lossy()).value(format!("{} KiB", kibibytes(bytes)))
        };
        self.menu.set_items(std::iter::once(editor).chain(files.into_iter().map(row)));
    }

    fn carry_out(
        &mut self,
        action: ShelfAction,
        path: PathBuf,
        context: &mut Context,
    ) -> Result<Transition, FileError> {
        let library = context.library.clone();
        match action {
            ShelfAction::Edit => return open_editor(&path, Template::default(), &library).map(Transition::Push),
            ShelfAction::Play => return Ok(Transition::push(Play::test(library.level(&path)?, None, context))),
            ShelfAction::Publish if is_pack_file(&path) => {
                let zip =
                    zip_of(&library.pack(&path)?.files()).map_err(|error| FileError::unreadable(&path, &error))?;
                return Ok(Transition::push(Submission::of_pack(zip, self.publisher.clone(), context)));
            }
            ShelfAction::Publish => {
                return Ok(Transition::push(Submission::new(library.level(&path)?, self.publisher.clone(), context)));
            }
            ShelfAction::AskToDelete => {
                let answers =
                    [Item::new(ShelfAction::Keep, "Keep it"), Item::new(ShelfAction::Delete, "Delete it for good")];
                self.chosen = Some((path, Menu::new(answers)));
            }
            ShelfAction::Delete => {
                self.shelf.remove(&path);
                self.refresh(context);
            }
            ShelfAction::Keep => {}
        }
        Ok(Transition::Stay)
    }
}

fn zip_of(files: &Folder) -> std::io::Result<Vec<u8>> {
    zip_up(files.list("").into_iter().map(|name| files.read(&name, LARGEST_FILE).map(|bytes| (name, bytes.into()))))
}

fn actions(path: &Path) -> Menu<ShelfAction> {
    let mut items = vec![Item::new(ShelfAction::Edit, "Edit")];
    items.extend((!is_pack_file(path)).then(|| Item::new(ShelfAction::Play, "Play")));
    items.extend([Item::new(ShelfAction::Publish, "Publish"), Item::new(ShelfAction::AskToDelete, "Delete")]);
    Menu::new(items)
}

impl Screen for OwnShelf {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        let Some(nav) = Nav::of(event) else { return Transition::Stay };
        match (self.chosen.take(), nav) {
            (None, Nav::Back) => return Transition::Close,
            (None, _) => match self.menu.navigate(nav) {
                Some(None) => return Transition::push(EditorMenu::new(context)),
                Some(Some(path)) => self.chosen = Some((path.clone(), actions(path))),
                None => {}
            },
            (Some(_), Nav::Back) => {}
            (Some((path, mut menu)), _) => match menu.navigate(nav) {
                Some(&action) => match self.carry_out(action, path, context) {
                    Ok(transition) => return transition,
                    Err(error) => context.notices.warn(error.one_line()),
                },
                None => self.chosen = Some((path, menu)),
            },
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let (styles, keys) = (context.styles(), [("Enter", "choose"), ("Esc", "back")]);
        MenuBackdrop::new(Look::default()).draw(context, buffer);
        if let Some((path, menu)) = &mut self.chosen {
            let name = path.to_string_lossy();
            return Dialog::new(&name, &styles).hints(&keys).draw_menu(menu, buffer.area, buffer);
        }
        let dialog = Dialog::new("Your shelf", &styles).text(Line::styled(self.fullness.as_str(), styles.dim));
        dialog.hints(&keys).draw_menu(&mut self.menu, buffer.area, buffer);
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.refresh(context);
    }
}
