use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::input::{Action, KeyMode};
use crate::level::LoadedLevel;
use crate::sim::{Form, Input, Rules};
use crate::source::Source;
use crate::term::{ColorDepth, Waker};

fn course(name: &str, length: usize) -> Course {
    let text = format!("name = '{name}'\ntiles = '''\n@{}F\n###\n'''", ".".repeat(length));
    Course::new(&LoadedLevel::parse(Source::new("a.toml", &text)).unwrap(), &Rules::default())
}

fn lap(ticks: usize) -> Lap {
    Lap::new(&std::iter::repeat_n(Input::RIGHT, ticks).collect())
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

fn clear(saves: &mut Saves, level: String) {
    saves.change(move |profile| _ = profile.progress_mut("pack").cleared.insert(level.clone()));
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
    assert_eq!(before.packs["Tilehop"].journey.as_ref().unwrap().form, Form::Fire);
    let best = before.best(&Course { level: "A".into(), fingerprint: "00ff".into() }).unwrap();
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
                    saves.change(move |profile| profile.finish(&course("A", 1), game, Some(&lap(10 + game as usize))));
                    disk.flush();
                }
            });
        }
    });
    let profile = saved(folder);
    let best = profile.best(&course("A", 1)).unwrap();
    assert_eq!((profile.packs["pack"].cleared.len(), best.score, &best.lap), (20, 3, &Some(lap(10))));
}

#[test]
fn each_damaged_save_is_set_aside_and_none_overwritten() {
    let home = TempDir::new().unwrap();
    let damage: [&[u8]; 4] = [b"", b"format = 1\n[sett", b"\xff\xfe", b"format = 1\npacks = 3"];
    for (number, bytes) in (1..).zip(damage) {
        fs::write(home.path().join("save.toml"), bytes).unwrap();
        let messages = with_saves(home.path(), |saves| clear(saves, "a".into()));
        assert!(matches!(&messages[..], [message] if message.contains(&format!("damaged-{number}"))), "{messages:?}");
        assert!(saved(home.path()).packs.contains_key("pack"));
    }
    for (number, bytes) in (1..).zip(damage) {
        assert_eq!(fs::read(home.path().join(format!("save.toml.damaged-{number}"))).unwrap(), bytes);
    }
}

#[test]
fn a_newer_save_is_left_alone_even_if_it_comes_midway() {
    let home = TempDir::new().unwrap();
    let (path, newer) = (home.path().join("save.toml"), "format = 2\npacks = 3");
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
    assert_eq!(saved(&folder).packs["pack"].cleared.len(), 3);
}

#[test]
fn a_busy_disk_does_not_hold_up_a_change() {
    let (home, disk) = (TempDir::new().unwrap(), Disk::start());
    let (release, held) = std::sync::mpsc::channel::<()>();
    disk.submit(move || _ = held.recv());
    let mut saves = Saves::local(home.path(), disk.clone(), Waker::default());
    clear(&mut saves, "a".into());
    assert_eq!((saves.profile().packs.len(), saved(home.path()).packs.len()), (1, 0));
    drop(release);
    disk.flush();
    assert_eq!(saved(home.path()).packs.len(), 1);
}

#[test]
fn a_full_server_keeps_its_old_players_and_tells_the_new() {
    let (home, disk) = (TempDir::new().unwrap(), Disk::start());
    let play = |key: u8, level: &str| {
        let player = Player::new("ann", Some([key; 32]));
        let mut saves = Saves::on_server(home.path(), &player, 2, disk.clone(), Waker::default());
        clear(&mut saves, level.into());
        disk.flush();
        saves.take_message()
    };
    assert_eq!([play(1, "a"), play(2, "a"), play(1, "b")], [None, None, None]);
    assert!(play(3, "a").unwrap().contains("no room"));
    assert_eq!(toml_files(&home.path().join("players")).unwrap().len(), 2);
}

#[test]
fn editing_one_level_for_ever_costs_no_other_its_best() {
    let mut profile = Profile::default();
    profile.finish(&course("Kept", 1), 1, None);
    (1..=20).for_each(|length| profile.finish(&course("Edited", length), 1, None));
    let kept = (1..=20).filter(|&length| profile.best(&course("Edited", length)).is_some());
    assert_eq!(Vec::from_iter(kept), Vec::from_iter(13..=20));
    assert!(profile.best(&course("Kept", 1)).is_some());
}

#[test]
fn a_table_has_ten_places_one_for_each_player() {
    let player = |key: u8| Player::new("same name", Some([key; 32]));
    let mut table = Table::default();
    for key in 1..=10 {
        assert_eq!(table.enter(&player(key), &lap(100)), Some(key.into()), "a tie goes to the earlier");
    }
    assert_eq!(table.enter(&player(11), &lap(100)), None);
    assert_eq!(table.enter(&player(5), &lap(90)), Some(1));
    assert_eq!(table.enter(&player(5), &lap(95)), None);
    assert_eq!(table.enter(&Player::new("same name", None), &lap(80)), Some(1));
    assert_eq!(table.entries.len(), 10);
    assert!(table.entries[1].belongs_to(&player(5)) && table.entries[9].belongs_to(&player(9)));
}

/// Saves and servers file their times under these, so a change would hide every stored best.
#[test]
fn a_course_keeps_its_fingerprint_until_its_level_or_rules_change() {
    use sha2::{Digest, Sha256};

    let text = "tiles = '''\n@.F\n###\n'''";
    let level = LoadedLevel::parse(Source::new("a.toml", &text.replace('\n', "\r\n"))).unwrap();
    let expected = |changes: &str| hexadecimal(&Sha256::digest(format!("\x01\0\0\0{changes}{text}"))[..12]);
    let mut rules = Rules::default();
    assert_eq!(Course::new(&level, &rules).fingerprint, expected(""));
    rules.physics.run_speed = 9.5;
    assert_eq!(Course::new(&level, &rules).fingerprint, expected("\n[physics]\nrun_speed = 9.5\n"));
}
