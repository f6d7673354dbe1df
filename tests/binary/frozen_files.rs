//! What every release stored opens whole. `tests/frozen/README.md` describes the files.

use std::fs;

use crate::harness::{Home, Kind, Terminal, eventually};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen");
const SAVE: &str = "data/tilehop/save.toml";

pub fn releases() -> Vec<String> {
    let folders = fs::read_dir(FROZEN).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir());
    let names = Vec::from_iter(folders.map(|entry| entry.file_name().into_string().unwrap()));
    assert!(!names.is_empty());
    names
}

fn homes() -> impl Iterator<Item = Home> {
    releases().into_iter().map(|release| Home::frozen(&release))
}

pub fn start(home: &Home, arguments: &[&str]) -> Terminal {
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
    for home in homes() {
        let (status, output, errors) = home.run(&["check", "pond", "short.toml", "--config", "config.toml"]);
        assert_eq!(status, 0, "{output}{errors}");
        assert!(output.contains("reeds") && output.contains("lilies"), "{output}");
    }
}

#[test]
fn a_save_that_is_written_again_keeps_every_value() {
    for home in homes() {
        let read = || toml::Value::Table(fs::read_to_string(home.path(SAVE)).unwrap().parse().unwrap());
        let mut before = read();
        home.write("new/pack.toml", "levels = ['fresh.toml']");
        home.write("new/fresh.toml", "tiles = '''\n@F\n##\n'''");
        let terminal = start(&home, &["play", "new"]);
        terminal.choose("New game");
        let after = eventually(|| Some(read()).filter(|after| after.to_string().contains("fresh.toml"))).unwrap();
        before.as_table_mut().unwrap().remove("format");
        let mut kept = leaves(&after);
        for leaf in leaves(&before) {
            kept.swap_remove(kept.iter().position(|&it| it == leaf).unwrap_or_else(|| panic!("{leaf} is lost")));
        }
    }
}

#[test]
fn unsaved_work_is_recovered() {
    for home in homes() {
        let terminal = start(&home, &["edit", "draft.toml"]);
        terminal.wait_for("Recover unsaved work?");
        terminal.send("\r");
        terminal.send("\x13");
        terminal.wait_for("Saved");
        assert!(fs::read_to_string(home.path("draft.toml")).unwrap().contains("@.#..F"));
    }
}

#[test]
fn a_servers_times_are_listed_as_they_were() {
    for home in homes() {
        // In each release the equal times were those at the top, which now share first place.
        let listed = fs::read_to_string(home.path("times.txt")).unwrap();
        let listed = (2..=4).fold(listed, |text, place| text.replace(&format!("   {place}  id"), "   1  id"));
        assert_eq!(home.run(&["times", "--data-dir", "server"]), (0, listed, String::new()));
    }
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
    let now = facts(include_str!("../../docs/reference.md"));
    for release in releases() {
        let then = facts(&fs::read_to_string(format!("{FROZEN}/{release}/reference.md")).unwrap());
        assert!(then.contains(&"`walker` speed = 2".into()));
        assert_eq!(Vec::from_iter(then.iter().filter(|fact| !now.contains(fact))), [""; 0], "{release}");

        let home = Home::frozen(&release);
        let record = |config: &str| {
            assert_eq!(home.run(&["check", "short.toml", "--config", config, "--save-runs", "runs"]).0, 0);
            fs::read_to_string(home.path("runs/short.run.toml")).unwrap()
        };
        home.write("empty.toml", "");
        assert_eq!(record("empty.toml"), record("config.toml"));
    }
}
