//! The sheet that starts a level.

use std::path::{Path, PathBuf};

use super::places::slug;
use super::sheet::{Control, Reply, Row, Sheet, SheetState};
use crate::game::edit::Template;
use crate::game::level::LevelFile;
use crate::game::library::Library;
use crate::sim::{Theme, Value};
use crate::ui::prelude::*;

#[derive(Clone, Copy)]
enum Field {
    Name,
    Size,
    Theme,
    Create,
}

pub struct NewLevel {
    name: String,
    template: Template,
    theme: Theme,
    state: SheetState,
}

pub enum Decision {
    Undecided,
    Cancelled,
    /// A file's path, which is free, and its text.
    Create(PathBuf, String),
}

impl NewLevel {
    pub fn new() -> Self {
        Self {
            name: String::new(),
            template: Template::default(),
            theme: Theme::default(),
            state: SheetState::typing(""),
        }
    }

    fn sheet(&self) -> Sheet<Field> {
        let size = self.template.size();
        let rows = [
            Row::new(Field::Name, "name", Control::text(&self.name, LevelFile::LONGEST_NAME)),
            Row::new(Field::Size, "size", Control::choice(self.template.name(), Template::ALL.map(Template::name)))
                .help(format!("{} by {} tiles. It can be resized later.", size.width, size.height)),
            Row::new(Field::Theme, "theme", Control::choice(self.theme.name(), Theme::ALL.map(Theme::name))),
            Row::button(Field::Create, "Create"),
        ];
        Sheet::new("New level", rows)
    }

    pub fn handle(&mut self, event: &Event, library: &Library, folder: &Path) -> Decision {
        match self.state.handle(event, &self.sheet()) {
            Reply::Close => return Decision::Cancelled,
            Reply::Set(Field::Name, Value::Text(name)) => self.name = name,
            Reply::Set(_, Value::Choice(name)) => {
                self.template = Template::ALL.into_iter().find(|it| it.name() == name).unwrap_or(self.template);
                self.theme = Theme::ALL.into_iter().find(|it| it.name() == name).unwrap_or(self.theme);
            }
            Reply::Press(Field::Name) => self.state = SheetState::at(Field::Create as usize),
            Reply::Press(_) => {
                // A level called "Pack" must not take the name of a pack's own file.
                let stem = Some(slug(&self.name)).filter(|stem| stem != "pack").unwrap_or("pack-level".into());
                let path = library.free_path(folder, Path::new(&format!("{stem}.toml")));
                return Decision::Create(path, self.template.text(&self.name, self.theme));
            }
            _ => {}
        }
        Decision::Undecided
    }

    pub fn draw(&mut self, styles: &Styles, buffer: &mut Buffer) {
        self.state.draw(&self.sheet(), styles, buffer.area, buffer);
    }
}
