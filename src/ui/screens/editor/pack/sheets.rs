//! The rows of the pack editor's pages.

use std::path::{Path, PathBuf};

use crate::game::edit::{OpenFile, PackDraft};
use crate::game::level::{Pack, PackLevel};
use crate::ui::screens::editor::places::file_name;
use crate::ui::screens::editor::sheet::{Control, Row, Sheet};

/// The row of the first level, which follows the title, the greeting, the intro and the ending.
pub const FIRST_LEVEL_ROW: usize = 4;

#[derive(Clone, PartialEq)]
pub enum Field {
    Title,
    Greeting,
    Intro,
    Ending,
    Level(usize),
    NewLevel,
    AddLevel,
    Save,
    Leave,
    Open(usize),
    World(usize),
    Story(usize),
    Position(usize),
    Remove(usize),
    /// `None` for the path that was typed.
    Add(Option<PathBuf>),
}

impl Field {
    pub fn text_in<'a>(&self, pack: &'a mut Pack) -> Option<&'a mut String> {
        Some(match *self {
            Self::Title => &mut pack.title,
            Self::Greeting => &mut pack.greeting,
            Self::Intro => &mut pack.intro,
            Self::Ending => &mut pack.ending,
            Self::World(index) => &mut pack.levels[index].world,
            Self::Story(index) => &mut pack.levels[index].story,
            _ => return None,
        })
    }

    pub fn story_title(&self) -> &'static str {
        match self {
            Self::Intro => "Before the first level",
            Self::Ending => "After the last level",
            _ => "Before this level",
        }
    }
}

fn story(field: Field, label: &str, text: &str) -> Row<Field> {
    let help = format!("The story told {}.", field.story_title().to_lowercase());
    Row::new(field, label, Control::Link(text.into())).help(help)
}

pub fn contents(work: &OpenFile<PackDraft>, folder: &Path) -> Sheet<Field> {
    let pack = work.document.pack();
    let line = |field, label, text: &str| Row::new(field, label, Control::text(text, Pack::LONGEST_LINE));
    let head: [_; FIRST_LEVEL_ROW] = [
        line(Field::Title, "Title", &pack.title).help("The pack's name in the menus."),
        line(Field::Greeting, "Greeting", &pack.greeting).help("What the hero says as a new game begins."),
        story(Field::Intro, "Intro", &pack.intro),
        story(Field::Ending, "Ending", &pack.ending),
    ];
    let level = |(index, level): (usize, &PackLevel)| {
        let remark = if work.library().is_file(&folder.join(&level.file)) { &level.world } else { "missing" };
        Row::new(Field::Level(index), format!("{:>2}. {}", index + 1, level.file), Control::Button(remark.into()))
            .help("Left and Right move it up and down the order. Del takes it out of the pack.")
    };
    let foot = [
        Row::answer(Field::NewLevel, "Add a new level", 'n'),
        Row::answer(Field::AddLevel, "Add a saved level", 'a'),
        Row::answer(Field::Save, "Save", 's').help(work.path().display().to_string()),
        Row::answer(Field::Leave, "Leave", 'q'),
    ];
    let title = format!("Pack: {}{}", file_name(folder), if work.is_modified() { "*" } else { "" });
    Sheet::new(title, head.into_iter().chain(pack.levels.iter().enumerate().map(level)).chain(foot))
}

pub fn entry(pack: &Pack, index: usize) -> Sheet<Field> {
    let level = &pack.levels[index];
    let rows = [
        Row::button(Field::Open(index), "Edit the level"),
        story(Field::Story(index), "Story", &level.story),
        Row::new(Field::World(index), "World", Control::text(&level.world, Pack::LONGEST_LINE))
            .help("The name of a world that begins with this level."),
        Row::new(Field::Position(index), "Position", Control::whole(index as i32 + 1, 1, pack.levels.len() as i32)),
        Row::button(Field::Remove(index), "Take it out of the pack").help("Its file is not deleted."),
    ];
    Sheet::new(&level.file, rows)
}

pub fn add(paths: &[PathBuf], typed: &str) -> Sheet<Field> {
    let saved =
        |path: &PathBuf| Row::button(Field::Add(Some(path.clone())), file_name(path)).help(path.display().to_string());
    let other = Row::new(Field::Add(None), "Another file", Control::text(typed, 4096))
        .help("Type its path. It is copied into the pack's folder.");
    Sheet::new("Add a saved level", paths.iter().map(saved).chain([other]))
}
