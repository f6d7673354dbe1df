use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::game::level::{LoadedLevel, Pack, PackLevel};
use crate::platform::keyboard::{Action, KeyMode};
use crate::sim::{Form, Input, Rules};
use crate::support::{ColorDepth, Source, Waker, write_atomically};

fn track(name: &str, length: usize) -> Track {
    let text = format!("name = '{name}'\ntiles = '''\n@{}F\n###\n'''", ".".repeat(length));
    Track::new(&LoadedLevel::parse(Source::new(name, &text)).unwrap(), &Rules::default())
}

fn lap(ticks: usize) -> TimedRun {
    TimedRun::new(&std::iter::repeat_n(Input::RIGHT, ticks).collect())
}

/// Opens the saves in `folder`, lets `act` change them, and returns their messages once all is written.
fn with_saves(folder: &Path, act: impl FnOnce(&mut Saves)) -> Vec<String> {
    let disk = Disk::start();
    let mut saves = Saves::local(folder, disk.clone(), Waker::default());
    act(&mut saves);
    disk.flush();
    std::iter::from_fn(|| saves.take_message()).collect()
}

fn saved(folder: &Path) -> Profile {
    Saves::local(folder, Disk::start(), Waker::default()).profile().clone()
}

fn campaign() -> PackId {
    PackId::of(&Pack::default())
}

fn cleared(profile: &Profile) -> usize {
    profile.progress(&campaign()).map_or(0, |progress| progress.cleared.len())
}

fn clear(saves: &mut Saves, level: String) {
    saves.change(move |profile| _ = profile.progress_mut(&campaign()).cleared.insert(level.clone()));
}

#[test]
fn a_save_of_format_1_opens_and_survives_rewriting() {
    let home = TempDir::new().unwrap();
    let text = r#"
        format = 1
        elsewhere = ["/levels/a.toml"]
        [settings]
        key_mode = "latch"
        color = "256"
        painter = "chars"
        volume = 30
        ghost = "record"
        repeat_rate = { delay_ms = 500, interval_ms = 30 }
        keys = { jump = "K" }
        [packs.Tilehop]
        cleared = ["a.toml"]
        high_score = 900
        journey = { level = "b.toml", lives = 3, coins = 7, score = 800, form = "fire" }
        [[bests]]
        level = "A"
        course = "00ff"
        score = 150
        lap = { ticks = 5, inputs = "2,3 right jump" }
    "#;
    fs::write(home.path().join("save.toml"), text).unwrap();
    let before = saved(home.path());
    assert_eq!((before.settings.key_mode, before.settings.color), (Some(KeyMode::Latch), Some(ColorDepth::Ansi256)));
    assert_eq!(before.settings.keys[&Action::Jump], "K");
    let pack = PackId::of(&Pack { title: "Tilehop".into(), ..pack_in(None) });
    assert_eq!(before.progress(&pack).unwrap().journey.as_ref().unwrap().form, Form::Fire);
    let redrawn = track("A", 1);
    let (_, best) = before.bests.earlier(&redrawn).next().unwrap();
    assert_eq!(best.lap.as_ref().unwrap().inputs().unwrap().ticks(), 5);

    for volume in [40, 30] {
        with_saves(home.path(), |saves| saves.change(move |profile| profile.settings.volume = Some(volume)));
    }
    assert_eq!(saved(home.path()), before);
}

#[test]
fn games_running_at_once_lose_nothing() {
    let home = TempDir::new().unwrap();
    let folder = home.path();
    std::thread::scope(|scope| {
        for game in 0..4 {
            scope.spawn(move || {
                let disk = Disk::start();
                let mut saves = Saves::local(folder, disk.clone(), Waker::default());
                for level in 0..5 {
                    clear(&mut saves, format!("{game}-{level}"));
                    saves.change(move |profile| {
                        profile.bests.finish(&track("A", 1), game, Some(&lap(10 + game as usize)))
                    });
                    disk.flush();
                }
            });
        }
    });
    let profile = saved(folder);
    let best = profile.bests.on(&track("A", 1)).unwrap();
    assert_eq!((cleared(&profile), best.score, &best.lap), (20, 3, &Some(lap(10))));
}

#[test]
fn each_damaged_save_is_set_aside_and_none_overwritten() {
    let home = TempDir::new().unwrap();
    let damage: [&[u8]; 4] = [b"", b"format = 1\n[sett", b"\xff\xfe", b"format = 1\npacks = 3"];
    for (number, bytes) in (1..).zip(damage) {
        fs::write(home.path().join("save.toml"), bytes).unwrap();
        let messages = with_saves(home.path(), |saves| clear(saves, "a".into()));
        assert!(matches!(&messages[..], [message] if message.contains(&format!("damaged-{number}"))), "{messages:?}");
        assert!(cleared(&saved(home.path())) == 1);
    }
    for (number, bytes) in (1..).zip(damage) {
        assert_eq!(fs::read(home.path().join(format!("save.toml.damaged-{number}"))).unwrap(), bytes);
    }
}

#[test]
fn a_newer_save_is_left_alone_even_if_it_comes_midway() {
    let home = TempDir::new().unwrap();
    let (path, newer) = (home.path().join("save.toml"), "format = 3\npacks = 3");
    for _ in 0..2 {
        let messages = with_saves(home.path(), |saves| {
            fs::write(&path, newer).unwrap();
            clear(saves, "a".into());
        });
        assert!(matches!(&messages[..], [message] if message.contains("newer Tilehop")), "{messages:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), newer);
    }
}

#[test]
fn a_failed_write_is_reported_once_and_made_good_later() {
    let home = TempDir::new().unwrap();
    let (folder, disk) = (home.path().join("data"), Disk::start());
    let mut saves = Saves::local(&folder, disk.clone(), Waker::default());
    fs::write(&folder, "in the way").unwrap();
    for level in ["a", "b"] {
        clear(&mut saves, level.into());
        disk.flush();
    }
    assert!(saves.take_message().unwrap().contains("could not be saved"));
    assert_eq!(saves.take_message(), None);

    fs::remove_file(&folder).unwrap();
    clear(&mut saves, "c".into());
    disk.flush();
    assert_eq!(cleared(&saved(&folder)), 3);
}

#[test]
fn a_busy_disk_does_not_hold_up_a_change() {
    let (home, disk) = (TempDir::new().unwrap(), Disk::start());
    let (release, held) = std::sync::mpsc::channel::<()>();
    disk.submit(move || _ = held.recv());
    let mut saves = Saves::local(home.path(), disk.clone(), Waker::default());
    clear(&mut saves, "a".into());
    assert_eq!((cleared(saves.profile()), cleared(&saved(home.path()))), (1, 0));
    drop(release);
    disk.flush();
    assert_eq!(cleared(&saved(home.path())), 1);
}

#[test]
fn a_failed_write_is_tried_again_on_quitting() {
    let home = TempDir::new().unwrap();
    let (folder, disk) = (home.path().join("data"), Disk::start());
    let mut saves = Saves::local(&folder, disk.clone(), Waker::default());
    fs::write(&folder, "in the way").unwrap();
    clear(&mut saves, "a".into());
    disk.flush();
    fs::remove_file(&folder).unwrap();
    drop(saves);
    assert_eq!(cleared(&saved(&folder)), 1);
}

#[test]
fn no_edit_or_tuning_costs_a_best() {
    let level = LoadedLevel::parse(Source::new("a.toml", "name = 'A'\ntiles = '''\n@.F\n###\n'''")).unwrap();
    let mut bests = Bests::default();
    bests.finish(&track("A", 1), 7, Some(&lap(9)));
    for step in 1..=20 {
        let mut rules = Rules::default();
        rules.physics.run_speed += f64::from(step);
        bests.finish(&Track::new(&level, &rules), 1, None);
        bests.finish(&track("A", 1 + step as usize), 1, None);
    }
    let first = track("A", 1);
    assert_eq!(bests.on(&first).map(|best| (best.score, best.lap)), Some((7, Some(lap(9)))));
    let count = |wanted| bests.earlier(&first).filter(|(difference, _)| *difference == wanted).count();
    assert_eq!([Difference::Version, Difference::Physics].map(count), [20, 20]);
    assert_eq!(bests.earlier(&track("B", 1)).count(), 0);
}

/// A pack called "levels", of a.toml, b.toml and c.toml.
fn pack_in(folder: Option<&Path>) -> Pack {
    let levels = ["a.toml", "b.toml", "c.toml"].map(|file| PackLevel { file: file.into(), ..PackLevel::default() });
    Pack { title: "levels".into(), levels: levels.into(), folder: folder.map(Path::to_owned), ..Pack::default() }
}

fn at(level: &str) -> SavedPlaythrough {
    SavedPlaythrough { level: level.into(), lives: 3, ..SavedPlaythrough::default() }
}

#[test]
fn a_pack_keeps_its_own_progress_through_edits_and_moves() {
    let home = TempDir::new().unwrap();
    let id = |name: &str| PackId::of(&pack_in(Some(&home.path().join(name))));
    let write =
        |name: &str, file: &str, text: &str| write_atomically(&home.path().join(name).join(file), text).unwrap();
    let mut profile = Profile::default();
    for (name, level) in [("mine", "b.toml"), ("yours", "c.toml")] {
        ["a.toml", "b.toml"].iter().for_each(|file| write(name, file, &format!("# {name} {file}")));
        profile.progress_mut(&id(name)).advance(&id(name), Some(&at(level)));
    }
    let reached = |pack: PackId| profile.progress(&pack).and_then(|progress| progress.journey.clone());
    assert_eq!([reached(id("mine")), reached(id("yours"))], [Some(at("b.toml")), Some(at("c.toml"))]);

    write("mine", "a.toml", "# edited");
    fs::rename(home.path().join("mine"), home.path().join("moved")).unwrap();
    let retitled = Pack { title: "Better".into(), ..pack_in(Some(&home.path().join("moved"))) };
    assert_eq!(reached(PackId::of(&retitled)), Some(at("b.toml")));

    write("copy", "a.toml", "# yours a.toml");
    write("new", "a.toml", "# new");
    assert_eq!([reached(id("copy")), reached(id("new"))], [None, None]);
}

#[test]
fn a_second_game_never_sets_continue_back() {
    let (pack, mut progress) = (PackId::of(&pack_in(None)), Progress::default());
    progress.advance(&pack, Some(&at("c.toml")));
    progress.advance(&pack, Some(&at("b.toml")));
    progress.abandon("b.toml");
    progress.advance(&pack, Some(&at("a.toml")));
    assert_eq!(progress.journey, Some(at("c.toml")));

    progress.abandon("c.toml");
    progress.advance(&pack, Some(&at("a.toml")));
    assert_eq!(progress.journey, Some(at("a.toml")));
}
