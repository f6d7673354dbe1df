//! No lost work, on a real disk.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::game::edit::{OpenFile, SaveError, cell};
use crate::game::library::Library;
use crate::support::Waker;

const LEVEL: &str = "tiles = '@..F'\n";
const PAINTED: &str = "tiles = '@o.F'\n";

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::write(desk.file(), LEVEL).unwrap();
        desk
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("level.toml")
    }

    fn on_disk(&self) -> String {
        fs::read_to_string(self.file()).unwrap()
    }

    fn open(&self) -> OpenFile<Draft> {
        OpenFile::open(&self.file(), &Library::local(Some(self.0.path().into())), LEVEL).unwrap()
    }

    fn painted(&self) -> OpenFile<Draft> {
        let mut work = self.open();
        work.document.paint(cell(at(1, 0)), &thing("coin"));
        work.document.commit(at(1, 0));
        work
    }
}

#[test]
fn undoing_back_to_the_saved_level_leaves_nothing_to_save() {
    let desk = Desk::new();
    let mut work = desk.painted();
    work.save(&desk.file(), false).unwrap();
    work.document.undo();
    assert!(work.is_modified());
    work.document.redo();
    assert!(!work.is_modified());
}

#[test]
fn a_file_changed_outside_is_overwritten_only_on_request() {
    for theirs in [&b"tiles = '@.#F'\n"[..], b"\xff not even text"] {
        let desk = Desk::new();
        let mut work = desk.painted();
        fs::write(desk.file(), theirs).unwrap();
        assert!(matches!(work.save(&desk.file(), false), Err(SaveError::WouldOverwrite)));
        assert_eq!(fs::read(desk.file()).unwrap(), theirs);
        work.save(&desk.file(), true).unwrap();
        assert_eq!(desk.on_disk(), PAINTED);
    }
}

#[test]
fn a_file_that_appears_under_a_new_level_is_not_overwritten() {
    let desk = Desk::new();
    fs::remove_file(desk.file()).unwrap();
    let mut work = desk.painted();
    fs::write(desk.file(), LEVEL).unwrap();
    assert!(matches!(work.save(&desk.file(), false), Err(SaveError::WouldOverwrite)));
}

#[test]
fn a_file_deleted_outside_is_written_again() {
    let desk = Desk::new();
    let mut work = desk.painted();
    fs::remove_file(desk.file()).unwrap();
    work.save(&desk.file(), false).unwrap();
    assert_eq!(desk.on_disk(), PAINTED);
}

#[test]
fn work_is_offered_once_its_editor_is_gone_and_until_it_is_saved() {
    let desk = Desk::new();
    let mut first = desk.painted();
    first.interrupt();
    assert!(desk.open().leftover().is_none());
    drop(first);

    let mut second = desk.open();
    second.recover(second.leftover().unwrap()).unwrap();
    assert!(second.is_modified());
    second.save(&desk.file(), false).unwrap();
    assert_eq!(desk.on_disk(), PAINTED);
    assert_eq!(fs::read_dir(desk.0.path().join("recovery")).unwrap().count(), 0);
}

#[test]
fn work_that_is_passed_over_outlives_the_next_session() {
    let desk = Desk::new();
    desk.painted().interrupt();
    let mut second = desk.open();
    second.document.erase(cell(at(0, 0)));
    second.autosave(&Waker::default());
    second.discard();
    assert_eq!(desk.open().leftover().unwrap().copy.text, PAINTED);
}

#[test]
fn recovered_work_does_not_overwrite_a_change_made_since() {
    let desk = Desk::new();
    desk.painted().interrupt();
    fs::write(desk.file(), "tiles = '@.#F'\n").unwrap();
    let mut work = desk.open();
    work.recover(work.leftover().unwrap()).unwrap();
    assert!(matches!(work.save(&desk.file(), false), Err(SaveError::WouldOverwrite)));
}
