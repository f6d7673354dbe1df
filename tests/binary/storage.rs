//! A server whose database is locked, full, damaged or open to others.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use rusqlite::Connection;

use crate::harness::{Home, Kind, Server, Terminal, eventually};
use crate::hosting::{LEVEL, dash, home, join, serve, win};

const FOLDER: &str = "data/tilehop/server";
const DATABASE: &str = "data/tilehop/server/tilehop.db";

fn run_sql(home: &Home, sql: &str) -> Connection {
    let connection = Connection::open(home.path(DATABASE)).unwrap();
    connection.execute_batch(sql).unwrap();
    connection
}

/// A debug build also panics if a game's thread so much as reads the database.
#[test]
fn every_screen_works_under_a_lock_and_what_was_done_is_saved_after_it() {
    let home = home();
    let server = Server::start(&home, &["--levels", "mine", "--allow-publishing"]);
    join(&home, &server, "ann", Some("ann")).wait_for("Welcome, ann");
    home.client(&server, Some("ann")).command("publish").run(format!("name = 'Hop'\n{LEVEL}")).text().unwrap();
    let lock = run_sql(&home, "BEGIN EXCLUSIVE");

    let ann = join(&home, &server, "ann", Some("ann"));
    ann.choose("Levels and times");
    ann.wait_for("No times on this server yet");
    ann.tap("g\r");
    ann.wait_for("000000");
    ann.press('d');
    ann.wait_for("new best!");
    ann.wait_for("Your time is not on the board yet");
    Server::wait_for_log(&home, "database error: database is locked");

    let bob = join(&home, &server, "bob", Some("bob"));
    bob.wait_for("That name could not be saved");
    bob.wait_for("Welcome, bob");
    for (screen, words) in [("Boards", "No player with a key"), ("Published levels", "not yet tried")] {
        bob.choose(screen);
        bob.wait_for(words);
        bob.tap("\x1b");
    }
    bob.choose("Your shelf");
    bob.wait_for("0 of 50 files");

    drop(lock);
    ann.wait_for("is on the board now");
    assert!(home.run(&["times"]).1.contains("ann"));
    let saves =
        || run_sql(&home, "").query_row("SELECT count(*) FROM saves WHERE profile LIKE '%Dash%'", [], |row| row.get(0));
    eventually(|| (saves() == Ok(1)).then_some(())).expect("the best is saved");
}

#[test]
fn a_database_error_is_reported_as_one() {
    let home = home();
    let server = serve(&home);
    let ann = join(&home, &server, "ann", Some("ann"));
    run_sql(&home, "DROP TABLE times; DROP TABLE names");
    ann.choose("Boards");
    ann.wait_for("database error (no such table: times)");
    join(&home, &server, "bob", Some("bob")).wait_for("database error (no such table: names)");
    Server::wait_for_log(&home, "database error: no such table: names");
}

#[test]
fn past_the_limit_of_saves_the_player_and_the_host_are_told_at_once() {
    let home = home();
    let server = Server::start(&home, &["--levels", "mine", "--max-saves", "1"]);
    win(&join(&home, &server, "ann", Some("ann")));
    let bob = join(&home, &server, "bob", Some("bob"));
    bob.wait_for("No room for your save: bob");
    bob.wait_for("This game will not be saved");
    Server::wait_for_log(&home, "raise --max-saves");
}

#[test]
fn a_read_only_folder_or_an_emptied_database_stops_the_start() {
    let home = home();
    assert!(serve(&home).terminate().success());
    let assert_stops = |reason: &str| {
        let (status, _, errors) = home.run(&["serve", "--listen", "127.0.0.1:0"]);
        assert!(status != 0 && errors.contains(reason), "{errors}");
    };
    fs::set_permissions(home.path(FOLDER), Permissions::from_mode(0o555)).unwrap();
    assert_stops("its folder is read-only");
    fs::set_permissions(home.path(FOLDER), Permissions::from_mode(0o755)).unwrap();
    fs::write(home.path(DATABASE), "").unwrap();
    assert_stops("it has been emptied");
    assert_eq!(fs::read(home.path(DATABASE)).unwrap(), b"");
}

#[test]
fn other_users_cannot_read_the_database_though_they_once_could() {
    let home = home();
    for _ in 0..2 {
        let server = serve(&home);
        join(&home, &server, "ann", Some("ann")).wait_for("Welcome, ann");
        for suffix in ["", "-wal", "-shm"] {
            let path = home.path(&format!("{DATABASE}{suffix}"));
            assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600, "{suffix}");
            fs::set_permissions(&path, Permissions::from_mode(0o644)).unwrap();
        }
    }
}

#[test]
fn equal_times_share_a_place_on_the_board_and_in_the_ranking() {
    let home = home();
    home.write("mine/dash.toml", "name = 'Dash'\ntiles = '''\n.@.....F..\n>>>>>>>>>>\n'''");
    let server = serve(&home);
    for name in ["ann", "bob"] {
        let terminal = join(&home, &server, name, Some(name));
        terminal.choose("Levels and times");
        terminal.choose("Dash");
        terminal.press('s');
        terminal.wait_for("The fastest on this server!");
    }
    let guest = join(&home, &server, "cy", None);
    guest.choose("Boards");
    guest.wait_for_line(&["1 ann", "25"]);
    guest.wait_for_line(&["1 bob", "25"]);
    guest.tap("s");
    guest.wait_for_line(&["1 ann", "0:0"]);
    guest.wait_for_line(&["1 bob", "0:0"]);
}

#[test]
fn a_board_that_is_full_of_faster_guests_keeps_a_keys_time() {
    let home = home();
    let server = serve(&home);
    win(&join(&home, &server, "ann", Some("ann")));
    run_sql(
        &home,
        "WITH RECURSIVE guests (number) AS (VALUES (1) UNION ALL SELECT number + 1 FROM guests WHERE number < 103)
         INSERT INTO times (label, track, level, name, ticks, inputs)
         SELECT number, track, level, 'guest' || number, 1, '' FROM guests, times",
    );
    let guest = join(&home, &server, "cy", None);
    dash(&guest);
    eventually(|| (home.run(&["times"]).1.matches("(guest)").count() == 100).then_some(()))
        .expect("guests are bounded");
    let ann = join(&home, &server, "ann", Some("ann"));
    ann.choose("Levels and times");
    ann.wait_for("guest1");
    assert!(home.run(&["times"]).1.lines().any(|line| line.starts_with(" 101") && line.ends_with("ann")));
}

#[test]
fn winning_a_level_that_has_just_been_removed_leaves_no_board() {
    let home = home();
    let server = Server::start(&home, &["--levels", "mine", "--allow-publishing"]);
    let code = home.client(&server, Some("ann")).command("publish").run(LEVEL).text().unwrap();
    let bob =
        Terminal::connect(Kind::Kitty, (80, 24), home.client(&server, Some("bob")).command(&format!("play {code}")));
    bob.wait_for("0:0");
    assert_eq!(home.run(&["admin", "remove", code.trim()]).0, 0);
    bob.press('d');
    bob.wait_until("the results", |screen| screen.text().contains("new best!") && !screen.text().contains("Saving"));
    assert!(home.run(&["times"]).1.starts_with("There are no times"));
}

#[test]
fn the_editor_says_saved_only_once_the_file_is_on_the_disk() {
    let home = Home::frozen("7d01540");
    let server = Server::start(&home, &["--data-dir", "server", "--levels", "served", "--allow-publishing"]);
    let ann = join(&home, &server, "ann", Some("ann"));
    ann.choose("Your shelf");
    ann.choose("secret.toml");
    ann.choose("Edit");
    ann.choose("Recover it");
    ann.wait_for("secret.toml*");
    let lock = Connection::open(home.path("server/tilehop.db")).unwrap();
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    ann.send("\x13");
    ann.wait_for("Your shelf is not saved yet");
    assert!(!ann.text().contains("Saved secret.toml"));
    lock.execute_batch("ROLLBACK").unwrap();
    ann.wait_for("Your shelf is saved now");
    assert_eq!(lock.query_row("SELECT count(*) FROM spares", [], |row| row.get(0)), Ok(0));
}
