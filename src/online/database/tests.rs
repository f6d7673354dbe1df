use std::fs;

use tempfile::TempDir;

use super::boards::GUEST_PLACES;
use super::purge::Moved;
use super::*;
use crate::game::level::{LoadedLevel, Pack};
use crate::game::library::{Shelf, WriteState};
use crate::game::store::{PackId, Player, Saves, TimedRun, Track};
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

/// Each row's place and name.
fn places(database: &Database, track: &Track) -> Vec<(u32, String)> {
    database.board(track, u32::MAX).unwrap().into_iter().map(|it| (it.place, it.player.name().into())).collect()
}

/// Publishes a level, and gives its code and its track.
pub fn publish(database: &Database, maker: &Player, name: &str) -> (Code, Track) {
    let text = &format!("name = '{name}'\ntiles = '''\n@.F\n###\n'''");
    let level = crate::game::level::LoadedLevel::parse(crate::support::Source::new("level.toml", text)).unwrap();
    let track = |code: &Code| Track::new(&level.clone().published_as(code.to_string()), &Rules::default());
    let new = ClearedLevel { maker, name, text, difficulty: 1, winning_run: &lap(1) };
    let code = database.add_level::<rusqlite::Error>(&new, |_| Ok(()), |code| track(code).key().into()).unwrap();
    (code.clone(), track(&code))
}

fn saves(database: &Database, player: &Player, most: usize) -> Saves {
    database.save_of(player.key().unwrap(), most).unwrap().open(Waker::default())
}

#[test]
fn a_board_has_one_time_for_each_player_and_equal_times_share_a_place() {
    let (_home, database) = database();
    let (track, [ann, bob, cy]) = (track(1), [player("ann", 1), player("bob", 2), player("cy", 3)]);
    let submit = |player: &Player, ticks| database.submit(&track, player, &lap(ticks)).unwrap();
    assert_eq!([submit(&ann, 100), submit(&bob, 100), submit(&cy, 110)].map(|it| it.place), [1, 1, 3].map(Some));
    assert_eq!(places(&database, &track), [(1, "ann".into()), (1, "bob".into()), (3, "cy".into())]);
    let ranking = database.ranking(std::slice::from_ref(&track)).unwrap();
    assert_eq!(Vec::from_iter(ranking.iter().map(|it| (it.place, it.points))), [(1, 25), (1, 25), (3, 15)]);

    assert_eq!(submit(&cy, 100).dethroned, []);
    assert_eq!(submit(&cy, 90).dethroned, [ann, bob]);
    assert_eq!((submit(&cy, 95).place, submit(&cy, 85).dethroned), (None, vec![]));
    assert_eq!(places(&database, &track), [(1, "cy".into()), (2, "ann".into()), (2, "bob".into())]);
}

#[test]
fn guests_push_only_guests_off_a_board() {
    let database = Database::open_if_present(TempDir::new().unwrap().path()).unwrap();
    let (track, ann) = (track(1), player("ann", 1));
    database.submit(&track, &ann, &lap(500)).unwrap();
    for number in 0..103 {
        database.submit(&track, &Player::new(&format!("guest{number}"), None), &lap(400 - number)).unwrap();
    }
    assert_eq!(database.submit(&track, &Player::new("slow", None), &lap(450)).unwrap().place, None);
    let board = places(&database, &track);
    assert_eq!(board[99..], [(GUEST_PLACES, "guest3".into()), (GUEST_PLACES + 1, "ann".into())]);
    let own = database.board_for(&ann, &track, 10).unwrap().pop().unwrap();
    assert_eq!((own.place, own.player), (101, ann));
}

#[test]
fn winning_a_removed_level_leaves_no_board() {
    let (_home, database) = database();
    let (code, track) = publish(&database, &player("ann", 1), "Gone");
    database.remove_level(&code).unwrap();
    assert_eq!(database.submit(&track, &player("bob", 2), &lap(5)).unwrap().place, None);
    assert!(database.boards().unwrap().is_empty());
}

#[test]
fn purges_are_undone_in_any_order() {
    for first_restored in [0, 1] {
        let (_home, database) = database();
        let players = [player("ann", 1), player("bob", 2)];
        let keys = players.each_ref().map(|player| player.key().unwrap());
        let levels = players.each_ref().map(|maker| publish(&database, maker, maker.name()));
        for ((code, track), fan) in levels.iter().zip(players.iter().rev()) {
            database.submit(track, fan, &lap(5)).unwrap();
            database.set_like(code, fan.key().unwrap(), true).unwrap();
            assert!(database.report(code, fan.key().unwrap(), "dull").unwrap());
        }
        let everything = || {
            let levels = database.browse(ListOrder::Newest, None, 0, 9).unwrap();
            let texts = Vec::from_iter(levels.iter().map(|level| database.published_file(&level.code).unwrap()));
            let times = Vec::from_iter(database.boards().unwrap().into_iter().flat_map(|board| board.standings));
            (levels, texts, times, database.reports().unwrap().len())
        };
        let before = everything();
        assert_eq!(database.purge(keys[0]).unwrap(), Moved { times: 1, levels: 1 });
        database.purge(keys[1]).unwrap();
        assert_eq!(everything(), (vec![], vec![], vec![], 0));

        assert_eq!(database.restore(keys[first_restored]).unwrap(), Some(Moved { times: 0, levels: 1 }));
        let (levels, _, times, reports) = everything();
        assert_eq!((levels.len(), levels[0].likes, times, reports), (1, 0, vec![], 0), "the other is still purged");
        database.restore(keys[1 - first_restored]).unwrap().unwrap();
        assert_eq!(everything(), before);
        assert_eq!((database.restore(keys[0]).unwrap(), database.is_banned(keys[0]).unwrap()), (None, false));
    }
}

#[test]
fn linked_keys_keep_the_best_of_both() {
    let (_home, database) = database();
    let players = [player("ann", 1), player("laptop", 2)];
    let [first, added] = players.each_ref().map(|player| player.key().unwrap());
    let pack = PackId::of(&Pack::built_in().unwrap());
    for (player, ticks) in players.iter().zip([50, 40]) {
        assert!(database.take_name(player).unwrap());
        database.submit(&track(1), player, &lap(ticks)).unwrap();
        publish(&database, player, player.name());
        database.shelf(player.key().unwrap(), 9).unwrap().write(Path::new("a.toml"), player.name()).unwrap();
        let mut saves = saves(&database, player, 9);
        saves.change(move |profile| profile.bests.finish(&track(ticks), 1, Some(&lap(ticks))));
        saves.change_progress(&pack, move |progress, _| _ = progress.cleared.insert(ticks.to_string()));
    }
    let (open_shelf, mut late_saves) = (database.shelf(first, 9).unwrap(), saves(&database, &players[1], 9));
    assert_eq!(database.link(first, added).unwrap(), Ok(()));
    late_saves.change_progress(&pack, |progress, _| _ = progress.cleared.insert("late".into()));

    let profile = saves(&database, &players[0], 9).profile().clone();
    assert_eq!(Vec::from_iter(&profile.progress(&pack).unwrap().cleared), ["40", "50", "late"]);
    assert!([40, 50].iter().all(|&ticks| profile.bests.on(&track(ticks)).is_some()));
    let board = database.board(&track(1), 9).unwrap();
    assert_eq!((board.len(), &board[0].player, board[0].lap.ticks), (1, &players[0], 40));
    assert_eq!(database.count_levels(ListOrder::Own, Some(first)).unwrap(), 2);
    assert_eq!(open_shelf.read(Path::new("2-a.toml")).unwrap().as_deref(), Some("laptop"));
    assert_eq!(open_shelf.read(Path::new("a.toml")).unwrap().as_deref(), Some("ann"));
    assert!(database.link(added, first).unwrap().is_err());
    database.set_banned(first, true).unwrap();
    assert!(database.is_banned(added).unwrap());
}

#[test]
fn names_of_version_1_that_now_look_alike_both_keep_their_keys() {
    let home = TempDir::new().unwrap();
    let (ann, forger) = (player("ann", 1), player("ａｎｎ", 2));
    let old = Connection::open(home.path().join("tilehop.db")).unwrap();
    old.execute_batch(concat!(include_str!("migration_1.sql"), "PRAGMA user_version = 1")).unwrap();
    for player in [&ann, &forger] {
        old.execute("INSERT INTO names VALUES (NULL, ?1, ?1, ?2)", [Some(player.name()), player.key()]).unwrap();
    }
    let database = Database::open(home.path()).unwrap();
    assert_eq!([&ann, &forger, &player("ANN", 3)].map(|it| database.is_taken(it).unwrap()), [false, false, true]);
}

#[test]
fn the_ranking_adds_up_places_on_the_tracks_asked_for() {
    let (_home, database) = database();
    let (ann, bob, guest) = (player("ann", 1), player("bob", 2), Player::new("guest", None));
    for (length, player, ticks) in [(1, &ann, 5), (1, &bob, 6), (2, &guest, 5), (2, &bob, 6), (3, &ann, 5)] {
        database.submit(&track(length), player, &lap(ticks)).unwrap();
    }
    let ranking = database.ranking(&[track(1), track(2)]).unwrap();
    let ranks = Vec::from_iter(ranking.iter().map(|rank| (rank.player.name(), rank.points, rank.records, rank.levels)));
    assert_eq!(ranks, [("bob", 36, 0, 2), ("ann", 25, 1, 1)]);
}

#[test]
fn a_name_and_its_look_alikes_belong_to_one_key_until_it_takes_another() {
    let (_home, database) = database();
    let free = |name: &str| database.free_name(&Player::new(name, None)).unwrap().name().to_owned();
    assert!(database.take_name(&player("Olli", 1)).unwrap() && database.take_name(&player("OLLI", 1)).unwrap());
    assert!(!database.take_name(&player("0lli", 2)).unwrap() && database.take_name(&player("Olli-2", 2)).unwrap());
    assert_eq!(free("OIIi"), "OIIi-3");
    database.take_name(&player("abcdefghijklmnop", 3)).unwrap();
    assert_eq!(free("abcdefghijklmnopqr"), "abcdefghijklmn-2");

    database.submit(&track(1), &player("OLLI", 1), &lap(5)).unwrap();
    let (code, _) = publish(&database, &player("OLLI", 1), "Mine");
    database.take_name(&player("ann", 1)).unwrap();
    assert_eq!((free("Olli"), places(&database, &track(1))), ("Olli".into(), vec![(1, "ann".into())]));
    assert_eq!(database.listing(&code).unwrap().unwrap().maker.name(), "ann");
}

#[test]
fn a_fingerprint_is_openssh_s() {
    let ann = player("ann", 0xfb);
    let shown = fingerprint(ann.key().unwrap());
    assert_eq!(shown, "SHA256:+/v7+/v7+/v7+/v7+/v7+/v7+/v7+/v7+/v7+/v7+/s");
    assert_eq!((key_of_fingerprint(&shown).as_deref(), key_of_fingerprint("SHA256:short")), (ann.key(), None));
}

#[test]
fn a_full_server_keeps_its_old_players_and_tells_the_new_before_they_play() {
    let (_home, database) = database();
    let play = |key: u8| {
        let mut saves = saves(&database, &player("ann", key), 2);
        saves.change(|profile| *profile.settings.volume.get_or_insert(0) += 1);
        (saves.profile().settings.volume, saves.take_message())
    };
    assert_eq!([play(1), play(2), play(1)], [(Some(1), None), (Some(1), None), (Some(2), None)]);
    assert!(saves(&database, &player("ann", 3), 2).take_message().unwrap().contains("no room"));
}

#[test]
fn a_damaged_save_is_kept_aside() {
    let (_home, database) = database();
    let ann = player("ann", 1);
    database.execute("INSERT INTO saves VALUES (?, '{oops')", [ann.key()]).unwrap();
    assert!(saves(&database, &ann, 9).take_message().unwrap().contains("damaged"));
    assert_eq!(saves(&database, &ann, 9).take_message(), None);
    assert_eq!(value(&database.read(), "SELECT profile FROM damaged_saves", []), Ok("{oops".to_owned()));
}

#[test]
fn what_is_written_on_a_full_disk_is_kept_once_there_is_room() {
    let (_home, database) = database();
    let (database, ann) = (database.with_threads(), player("ann", 1));
    let set_most_pages =
        |pages: u32| database.shared.writer.lock().pragma_update(None, "max_page_count", pages).unwrap();
    let long_lap = TimedRun::stored(5, "1 right,".repeat(4000));
    set_most_pages(1);
    let (mut saved, shelf) = (saves(&database, &ann, 9), database.shelf(ann.key().unwrap(), 9).unwrap());
    let (player, lap, best) = (ann.clone(), long_lap.clone(), long_lap.clone());
    let placing = database.change_until_done(&Waker::default(), move |it| it.submit(&track(1), &player, &lap));
    saved.change(move |profile| profile.bests.finish(&track(1), 1, Some(&best)));
    shelf.write(Path::new("a.toml"), long_lap.entries()).unwrap();
    database.flush();
    assert!(placing.take().unwrap().unwrap_err().to_string().contains("disk is full"));
    assert!(saved.take_message().unwrap().contains("disk is full"));
    assert!(matches!(shelf.write_state(), WriteState::Failing(reason) if reason.contains("disk is full")));

    drop((saved, shelf));
    set_most_pages(1 << 20);
    database.flush();
    assert_eq!(database.board(&track(1), 9).unwrap()[0].lap, long_lap);
    assert!(saves(&database, &ann, 9).profile().bests.on(&track(1)).is_some());
    assert_eq!(value(&database.read(), "SELECT count(*) FROM shelves", []), Ok(1));
}

#[test]
fn a_commit_waits_for_the_disk() {
    const FULL: u32 = 2;
    let (_home, database) = database();
    assert_eq!(value(&database.shared.writer.lock(), "PRAGMA synchronous", []), Ok(FULL));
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
    let board = reopen().board(&track, 9).unwrap();
    assert_eq!(Vec::from_iter(board.iter().map(|standing| standing.player.name())), ["ann", "bob"]);
    reopen().remove_time(track.key(), &board[0]).unwrap();
    assert_eq!(reopen().board(&track, 9).unwrap(), [Standing { place: 1, ..board[1].clone() }]);
}

#[test]
fn a_newer_database_is_left_alone() {
    let (home, database) = database();
    database.shared.writer.lock().pragma_update(None, "user_version", 99).unwrap();
    assert!(format!("{:#}", Database::open(home.path()).err().unwrap()).contains("newer Tilehop"));
}
