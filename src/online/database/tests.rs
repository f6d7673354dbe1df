use std::fs;

use tempfile::TempDir;

use super::boards::PLACES;
use super::*;
use crate::game::level::LoadedLevel;
use crate::game::store::{Player, TimedRun, Track};
use crate::sim::{Input, Rules};
use crate::support::{Source, Waker, write_atomically};

pub fn database() -> (TempDir, Database) {
    let home = TempDir::new().unwrap();
    let database = Database::open(home.path()).unwrap();
    (home, database)
}

pub fn player(name: &str, key: u8) -> Player {
    Player::new(name, Some([key; 32]))
}

fn track(length: usize) -> Track {
    let text = format!("tiles = '@{}F'", ".".repeat(length));
    Track::new(&LoadedLevel::parse(Source::new("a.toml", &text)).unwrap(), &Rules::default())
}

fn lap(ticks: usize) -> TimedRun {
    TimedRun::new(&std::iter::repeat_n(Input::RIGHT, ticks).collect())
}

#[test]
fn a_board_has_one_place_for_each_player() {
    let (_home, database) = database();
    let (track, news) = (track(1), database.listen(&Waker::default()));
    let submit = |player: &Player, ticks| database.submit(&track, player, &lap(ticks)).unwrap();
    for key in 1..=PLACES {
        assert_eq!(submit(&player("same", key as u8), 100).place, Some(key), "a tie goes to the earlier");
    }
    assert!(news.take_change());
    assert_eq!(submit(&player("late", 200), 100).place, None);
    assert!(!news.take_change());

    let record = submit(&player("same", 5), 90);
    assert_eq!((record.place, record.dethroned.unwrap().player), (Some(1), player("same", 1)));
    assert_eq!(submit(&player("same", 5), 95).place, None);
    assert_eq!(submit(&player("same", 5), 85).dethroned, None);
    assert_eq!(submit(&Player::new("same", None), 80).place, Some(1));

    let board = database.board(&track, usize::MAX);
    assert_eq!((board.len(), &board[1].player, &board[1].lap), (PLACES, &player("same", 5), &lap(85)));
    assert_eq!(board[PLACES - 1].player, player("same", PLACES as u8 - 1));
}

#[test]
fn the_ranking_adds_up_places_on_the_tracks_asked_for() {
    let (_home, database) = database();
    let (ann, bob, guest) = (player("ann", 1), player("bob", 2), Player::new("guest", None));
    for (length, player, ticks) in [(1, &ann, 5), (1, &bob, 6), (2, &guest, 5), (2, &bob, 6), (3, &ann, 5)] {
        database.submit(&track(length), player, &lap(ticks)).unwrap();
    }
    let ranking = database.ranking(&[track(1), track(2)]);
    let ranks = Vec::from_iter(ranking.iter().map(|rank| (rank.player.name(), rank.points, rank.records, rank.levels)));
    assert_eq!(ranks, [("bob", 36, 0, 2), ("ann", 25, 1, 1)]);
}

#[test]
fn a_name_and_its_look_alikes_belong_to_the_first_key() {
    let (_home, database) = database();
    let admit =
        |name: &str, key: Option<u8>| database.admit(&Player::new(name, key.map(|key| [key; 32]))).name().to_owned();
    assert_eq!([admit("Olli", None), admit("Olli", Some(1)), admit("OLLI", Some(1))], ["Olli", "Olli", "OLLI"]);
    assert_eq!(
        [admit("Olli", Some(2)), admit("Olli", Some(3)), admit("Olli", Some(2))],
        ["Olli-2", "Olli-3", "Olli-2"]
    );
    for forged in ["olli", "0lli", "OIIi", "Оlli", "O.lli"] {
        assert_eq!(admit(forged, None), format!("{forged}-4"));
    }
    assert_eq!([4, 5].map(|key| admit("abcdefghijklmnopqr", Some(key))), ["abcdefghijklmnop", "abcdefghijklmn-2"]);
    assert_eq!(["b", "c", "d", "e", "f"].map(|name| admit(name, Some(1))), ["b", "c", "d", "e", "Olli"]);
}

#[test]
fn a_key_is_found_by_its_name_or_its_fingerprint() {
    let (_home, database) = database();
    let ann = database.admit(&player("ann", 0xfb));
    let shown = fingerprint(ann.key().unwrap());
    assert_eq!(shown, "SHA256:+/v7+/v7+/v7+/v7+/v7+/v7+/v7+/v7+/v7+/v7+/s");
    for who in ["Ann", &shown] {
        assert_eq!(database.key_of(who).unwrap().as_deref(), ann.key());
    }
    assert_eq!(database.key_of("SHA256:short").unwrap(), None);
}

#[test]
fn a_full_server_keeps_its_old_players_and_tells_the_new() {
    let (_home, database) = database();
    let play = |key: u8| {
        let mut saves = database.saves(&player("ann", key), 2, Waker::default());
        saves.change(|profile| *profile.settings.volume.get_or_insert(0) += 1);
        (saves.profile().settings.volume, saves.take_message())
    };
    assert_eq!([play(1), play(2), play(1)], [(Some(1), None), (Some(1), None), (Some(2), None)]);
    assert!(play(3).1.unwrap().contains("no room"));
}

#[test]
fn a_damaged_save_is_kept_aside() {
    let (_home, database) = database();
    let ann = player("ann", 1);
    database.read().execute("INSERT INTO saves VALUES (?, '{oops')", [ann.key()]).unwrap();
    assert!(database.saves(&ann, 9, Waker::default()).take_message().unwrap().contains("damaged"));
    assert_eq!(database.saves(&ann, 9, Waker::default()).take_message(), None);
    assert_eq!(value(&database.read(), "SELECT profile FROM damaged_saves", []), Ok("{oops".to_owned()));
}

#[test]
fn a_file_of_times_is_taken_in_once_and_refiled_under_its_track() {
    let (home, track) = (TempDir::new().unwrap(), track(1));
    let path = home.path().join(format!("times/{}.toml", track.text_key()));
    let row = |name: &str, ticks: u32| format!("[[entries]]\nname = '{name}'\nticks = {ticks}\n");
    write_atomically(&path, format!("format = 1\n{}{}", row("ann", 5), row("bob", 6))).unwrap();
    fs::write(home.path().join("times/damaged.toml"), "format = 1\n[[entr").unwrap();
    let reopen = || {
        let database = Database::open(home.path()).unwrap();
        database.refile(&track).unwrap();
        database
    };
    let board = reopen().board(&track, 9);
    assert_eq!(Vec::from_iter(board.iter().map(|standing| standing.player.name())), ["ann", "bob"]);
    reopen().remove_time(track.key(), &board[0]).unwrap();
    assert_eq!(reopen().board(&track, 9), board[1..]);
}

#[test]
fn a_newer_database_is_left_alone() {
    let (home, database) = database();
    database.read().pragma_update(None, "user_version", 99).unwrap();
    assert!(format!("{:#}", Database::open(home.path()).err().unwrap()).contains("newer Tilehop"));
}
