//! Live reload and the tuning panel.

use std::fs;

use crate::harness::{Home, Kind, Terminal, eventually};

/// A wall that a jump of 4 clears and one of 2 does not.
const WALL: &str = "name = 'Wall'\ntiles = '''\n....#....\n....#....\n....#....\n.@..#...F\n#########\n'''\n";

fn play(home: &Home, more: &[&str]) -> Terminal {
    let arguments = [&["play", "wall.toml", "--overlay", "--record", "run.toml"], more].concat();
    let terminal = Terminal::start(Kind::Kitty, (80, 24), home.tilehop(&arguments));
    terminal.wait_for("Wall");
    terminal
}

fn recording(home: &Home, mut terminal: Terminal) -> String {
    terminal.send("\x03");
    assert!(terminal.wait_for_exit().success());
    fs::read_to_string(home.path("run.toml")).unwrap()
}

#[test]
fn a_saved_level_shows_with_the_hero_in_place_and_a_broken_one_does_not_stop_the_game() {
    let home = Home::new();
    let path = home.write("wall.toml", WALL);
    let terminal = play(&home, &[]);
    terminal.press('d');
    terminal.wait_for("3.25");
    terminal.release('d');

    fs::rename(home.write("wall.toml~", &WALL.replace("Wall", "Renamed")), &path).unwrap();
    terminal.wait_for("Renamed");
    assert!(terminal.text().contains("3.25"));

    home.write("wall.toml", &WALL.replace('F', "5"));
    terminal.wait_for("wall.toml:6:9: unknown character");
    assert!(terminal.text().contains("Renamed"));

    home.write("wall.toml", &WALL.replace("Wall", "Mended"));
    terminal
        .wait_until("the error to go", |screen| screen.text().contains("Mended") && !screen.text().contains("unknown"));
    assert!(recording(&home, terminal).contains("changed_midway"));
}

#[test]
fn a_config_saved_during_play_changes_the_physics_even_if_there_was_none() {
    let home = Home::new();
    home.write("wall.toml", WALL);
    let terminal = play(&home, &[]);
    terminal.press('d');
    terminal.wait_for("3.25");
    home.write("config.toml", "[physics]\nwalk_speed = 1.234");
    terminal.wait_for("Settings reloaded");
    let run = recording(&home, terminal);
    assert!(run.contains("walk_speed = 1.234") && run.contains("changed_midway"), "{run}");
}

#[test]
fn tuning_is_saved_with_comments_kept_and_reports_the_level_that_it_breaks() {
    let home = Home::new();
    home.write("wall.toml", WALL);
    let config = home.write("mine.toml", "# Mine\n[physics]\njump_height = 4 # high\n");
    let terminal = play(&home, &["--config", "mine.toml"]);
    terminal.tap("t");
    terminal.wait_for("gravity 41.3");
    terminal.tap("]]]]]]]]]]]\r");
    terminal.wait_for("standing jump");
    terminal.tap("2\r");
    terminal.wait_for("gravity 20.7");
    terminal.send("\x13");
    assert!(
        eventually(
            || (fs::read_to_string(&config).unwrap() == "# Mine\n[physics]\njump_height = 2.0 # high\n").then_some(())
        )
        .is_some()
    );
    terminal.wait_for("1 of 1: Wall.");
}

#[test]
fn the_panel_works_by_mouse_and_reset_goes_back_to_the_file() {
    let home = Home::new();
    home.write("wall.toml", WALL);
    let terminal = play(&home, &[]);
    let click = |label: &str| {
        terminal.wait_for(label);
        let text = terminal.text();
        let (row, before) =
            text.lines().enumerate().find_map(|(row, line)| Some((row, line.split_once(label)?.0))).unwrap();
        terminal.send(&format!("\x1b[<0;{};{}M", before.chars().count() + 1, row + 1));
    };
    terminal.tap("t");
    click("moon");
    terminal.wait_for("gravity 9.7");
    click("reset");
    terminal.wait_for("gravity 41.3");
    click("<   4.7");
    terminal.wait_for("4.6");
}
