//! What 66fa0e0 stored shows on the screen: a save of format 1, and a server's folder of files.
//! `tests/frozen/README.md` describes the files.

use std::fs;

use crate::frozen_files::start;
use crate::harness::{Home, Kind, Server, Terminal};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/66fa0e0");

fn home() -> Home {
    Home::frozen("66fa0e0")
}

#[test]
fn a_pack_continues_with_its_best_time_and_the_settings() {
    let home = home();
    let terminal = start(&home, &["play", "pond"]);
    terminal.wait_for_line(&["Continue", "Lilies"]);
    terminal.choose("Settings");
    terminal.wait_for_line(&["Colour", "256"]);
    terminal.wait_for_line(&["40%"]);
    terminal.wait_for_line(&["Terminal bell", "on"]);
    terminal.tap("\x1b");
    terminal.choose("Continue");
    terminal.wait_for("Lilies");
    terminal.wait_for("150");
}

#[test]
fn bests_are_found_under_their_own_physics_and_outlive_a_comment() {
    let home = home();
    let assert_best = |config: &str, time: &str| {
        let mut terminal = start(&home, &["play", "short.toml", "--config", config]);
        terminal.wait_for(time);
        terminal.send("\x03");
        terminal.wait_for_exit();
    };
    for _ in 0..2 {
        assert_best("config.toml", "0:04.07");
        assert_best("fast.toml", "0:03.88");
        home.write("short.toml", &(fs::read_to_string(home.path("short.toml")).unwrap() + "# A comment\n"));
    }
}

#[test]
fn a_server_keeps_its_key_and_its_players_games() {
    let home = home();
    let host_key = fs::read(home.path("server/host_key")).unwrap();
    let server = Server::start(&home, &["--data-dir", "server", "--levels", &format!("{FROZEN}/levels")]);
    let ann = Terminal::connect(Kind::Kitty, (100, 30), home.client(&server, Some("ann")).user("ann"));
    ann.choose("Continue");
    ann.wait_for("Skittle Lane");
    assert_eq!(fs::read(home.path("server/host_key")).unwrap(), host_key);
}
