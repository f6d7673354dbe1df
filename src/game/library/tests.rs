use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use super::*;
use crate::support::Waker;

const LEVEL: &str = "tiles = '@..F'";

#[test]
fn a_watch_outlives_its_folder() {
    let home = tempfile::tempdir().unwrap();
    let (top, file) = (home.path().join("pack"), home.path().join("pack/world/level.toml"));
    let library = Library::local(None);
    library.write(&file, "first").unwrap();
    let (sender, wakes) = mpsc::channel();
    let waker = Waker::new(move || _ = sender.send(()));
    let watch = library.watch(std::slice::from_ref(&file), &waker).unwrap();
    let hears = || {
        wakes.recv_timeout(Duration::from_secs(60)).unwrap();
        watch.take_change();
    };
    for round in 0..3 {
        fs::remove_dir_all(&top).unwrap();
        hears();
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        hears();
        fs::write(&file, round.to_string()).unwrap();
        hears();
    }
}

/// Writing through a hard link in a folder far away sends no event to the watched one.
#[test]
fn a_change_that_sends_no_event_is_noticed() {
    for watched in ["level.toml", Watch::ANY_FILE] {
        let home = tempfile::tempdir().unwrap();
        let (folder, link) = (home.path().join("pack/world/near"), home.path().join("link"));
        let library = Library::local(None);
        library.write(&folder.join("level.toml"), "first").unwrap();
        fs::hard_link(folder.join("level.toml"), &link).unwrap();
        let (sender, wakes) = mpsc::channel();
        let watch = library.watch(&[folder.join(watched)], &Waker::new(move || _ = sender.send(()))).unwrap();
        fs::write(&link, "the second").unwrap();
        wakes.recv_timeout(Duration::from_secs(60)).unwrap();
        assert!(watch.take_change(), "{watched}");
    }
}

#[test]
fn players_share_a_level_until_its_text_changes() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("a.toml"), LEVEL).unwrap();
    let (pack, shared) = (Pack::load(home.path()).unwrap(), SharedLevels::default());
    let load = || shared.clone().level(&pack, &pack.levels[0]).unwrap().level;
    let first = load();
    assert!(Arc::ptr_eq(&first, &load()));
    fs::write(home.path().join("a.toml"), "tiles = '@....F'").unwrap();
    assert_eq!(load().size.width, 6);
}

#[test]
fn a_private_shelf_reaches_no_file() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("a.toml");
    fs::write(&file, LEVEL).unwrap();
    let library = Library::new(Memory::default(), SharedLevels::default());
    assert!(library.level(&file).is_err() && library.list(home.path()).is_empty());
    library.write(&file, "mine").unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), LEVEL);
}

#[test]
fn a_private_shelf_holds_packs() {
    let library = Library::new(Memory::default(), SharedLevels::default());
    library.write(Path::new("p/pack.toml"), "levels = ['a.toml']\n[physics]\njump_height = 7").unwrap();
    library.write(Path::new("p/a.toml"), LEVEL).unwrap();
    library.write(Path::new("b.toml"), LEVEL).unwrap();
    assert_eq!(library.contents(), [Path::new("p"), Path::new("b.toml")]);
    let pack = library.pack(Path::new("p")).unwrap();
    assert_eq!(pack.level(&pack.levels[0]).unwrap().level.pins, pack.pins);
    assert_eq!(library.level(Path::new("p/a.toml")).unwrap().level.pins, pack.pins);
}
