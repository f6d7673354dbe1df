//! What 66fa0e0 stored opens whole. `tests/frozen/README.md` describes the files.

use std::fs;

use crate::harness::{Home, Kind, Server, Terminal, eventually};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/66fa0e0");
const SAVE: &str = "data/tilehop/save.toml";

fn home() -> Home {
    Home::frozen("66fa0e0")
}

fn start(home: &Home, arguments: &[&str]) -> Terminal {
    Terminal::start(Kind::Kitty, (100, 30), home.tilehop(arguments))
}

/// Every number, flag and text in a TOML value.
fn leaves(value: &toml::Value) -> Vec<&toml::Value> {
    match value {
        toml::Value::Table(table) => table.values().flat_map(leaves).collect(),
        toml::Value::Array(list) => list.iter().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

#[test]
fn the_config_and_the_packs_pass_their_check() {
    let home = home();
    let (status, output, errors) = home.run(&["check", "pond", "short.toml", "--config", "config.toml"]);
    assert_eq!(status, 0, "{output}{errors}");
    assert!(output.contains("reeds") && output.contains("lilies"), "{output}");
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
fn a_save_that_is_written_again_keeps_every_value() {
    let home = home();
    let read = || toml::Value::Table(fs::read_to_string(home.path(SAVE)).unwrap().parse().unwrap());
    let mut before = read();
    home.write("new.toml", "tiles = '''\n@F\n##\n'''");
    let terminal = start(&home, &["play", "new.toml"]);
    terminal.wait_for_picture();
    terminal.press('d');
    let after = eventually(|| Some(read()).filter(|after| *after != before)).unwrap();
    before.as_table_mut().unwrap().remove("format");
    let mut kept = leaves(&after);
    for leaf in leaves(&before) {
        kept.swap_remove(kept.iter().position(|&it| it == leaf).unwrap_or_else(|| panic!("{leaf} is lost")));
    }
}

#[test]
fn unsaved_work_is_recovered() {
    let home = home();
    let terminal = start(&home, &["edit", "draft.toml"]);
    terminal.wait_for("Recover unsaved work?");
    terminal.send("\r");
    terminal.send("\x13");
    terminal.wait_for("Saved");
    assert!(fs::read_to_string(home.path("draft.toml")).unwrap().contains("@.#..F"));
}

#[test]
fn a_servers_times_are_listed_as_they_were() {
    let home = home();
    let listed = fs::read_to_string(home.path("times.txt")).unwrap();
    assert_eq!(home.run(&["times", "--data-dir", "server"]), (0, listed, String::new()));
}

#[test]
fn a_server_keeps_its_key_and_its_players_games() {
    let home = home();
    let host_key = fs::read(home.path("server/host_key")).unwrap();
    let server = Server::start(&home, &["--data-dir", "server", "--levels", &format!("{FROZEN}/levels")]);
    let ann = Terminal::start(Kind::Kitty, (100, 30), home.ssh(server.port, Some("ann"), &["-l", "ann"]));
    ann.choose("Continue");
    ann.wait_for("Skittle Lane");
    assert_eq!(fs::read(home.path("server/host_key")).unwrap(), host_key);
}

#[test]
fn a_setting_that_a_file_leaves_out_means_what_it_did() {
    /// Each kind's symbol and defaults, as `walker e` and `walker speed = 2`.
    fn facts(reference: &str) -> Vec<String> {
        let rows = reference.lines().map(|line| Vec::from_iter(line.split(" | "))).filter(|cells| cells.len() == 4);
        let facts_of = |cells: Vec<&str>| {
            let quoted = [cells[0], cells[3]].into_iter().flat_map(|cell| cell.split('`').skip(1).step_by(2));
            Vec::from_iter(quoted.map(|fact| format!("{} {fact}", cells[1])))
        };
        rows.flat_map(facts_of).collect()
    }
    let then = facts(&fs::read_to_string(format!("{FROZEN}/reference.md")).unwrap());
    let now = facts(include_str!("../../docs/reference.md"));
    assert!(then.contains(&"`walker` speed = 2".into()));
    assert_eq!(Vec::from_iter(then.iter().filter(|fact| !now.contains(fact))), [""; 0]);

    let home = home();
    let record = |config: &str| {
        assert_eq!(home.run(&["check", "short.toml", "--config", config, "--save-runs", "runs"]).0, 0);
        fs::read_to_string(home.path("runs/short.run.toml")).unwrap()
    };
    home.write("empty.toml", "");
    assert_eq!(record("empty.toml"), record("config.toml"));
}
