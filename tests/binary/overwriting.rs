//! No command destroys a file unless it is forced to.

use std::fs;
use std::os::unix::fs::symlink;

use crate::harness::{Home, Kind, TILEHOP, Terminal, without_terminal};

const LEVEL: &str = "tiles = '''\n@.......F\n#########\n'''\n";

fn run(home: &Home, command: &str) -> (i32, String, String) {
    home.run(&Vec::from_iter(command.split(' ')))
}

fn read(home: &Home, name: &str) -> Vec<u8> {
    fs::read(home.path(name)).unwrap()
}

fn with_a_level_and_a_run() -> Home {
    let home = Home::new();
    home.write("a.toml", LEVEL);
    home.write("walk.toml", "inputs = ['6 right']");
    home
}

#[test]
fn no_command_replaces_another_kind_of_file_by_any_of_its_names() {
    let home = with_a_level_and_a_run();
    home.write("map.txt", "M--F\nXXXX\n");
    let mine = home.write("keep/mine.toml", LEVEL);
    symlink("keep/mine.toml", home.path("link")).unwrap();
    symlink("keep", home.path("folder")).unwrap();
    symlink("gone/../keep/mine.toml", home.path("winding")).unwrap();
    let names =
        ["keep/mine.toml", "link", "folder/mine.toml", "gone/../keep/mine.toml", "winding", mine.to_str().unwrap()];
    for command in [
        "replay walk.toml --level a.toml --gif",
        "replay walk.toml --level a.toml --cast",
        "play a.toml --record",
        "export a.toml -o",
        "import map.txt -o",
        "generate --seed 1 -o",
        "init",
        "init --level 1",
        "init --pack",
    ] {
        for name in names {
            let (status, _, errors) = run(&home, &format!("{command} {name}"));
            assert!(status == 1 && read(&home, "link") == LEVEL.as_bytes(), "{command} {name}: {errors}");
            assert!(errors.contains("--force"), "{command} {name}: {errors}");
        }
    }
    assert!(!home.path("gone").exists());

    symlink("mine.toml", home.path("keep/a.run.toml")).unwrap();
    assert!(run(&home, "check a.toml --save-runs keep").2.contains("is not a run"));
    assert_eq!(run(&home, "replay walk.toml --level a.toml --gif link --force").0, 0);
    assert!(read(&home, "keep/mine.toml").starts_with(b"GIF"));
}

#[test]
fn a_film_replaces_an_earlier_one_of_its_own_kind_only() {
    let home = with_a_level_and_a_run();
    let film = |more: &str| run(&home, &format!("replay walk.toml --level a.toml {more}")).0;
    assert_eq!(["--gif g", "--gif g", "--cast c", "--cast c", "--gif c", "--cast g"].map(film), [0, 0, 0, 0, 1, 1]);
}

#[test]
fn a_win_gives_way_only_to_a_better_one_and_an_input_to_nothing() {
    let home = with_a_level_and_a_run();
    home.write("runs/a.run.toml", "inputs = ['30', '200 right']");
    assert_eq!(run(&home, "check a.toml --save-runs runs").2, "");
    let best = read(&home, "runs/a.run.toml");
    assert!(best.starts_with(b"format"));

    let errors = run(&home, "play --ghost runs/a.run.toml --record ./runs/../runs/a.run.toml").2;
    assert!(errors.contains("is an input of this command"), "{errors}");
    let abandon = |more: &[&str]| {
        let command = home.tilehop(&[&["play", "a.toml", "--record", "runs/a.run.toml"], more].concat());
        let mut terminal = Terminal::start(Kind::Kitty, (80, 24), command);
        terminal.wait_for("0:00");
        terminal.send("\x03");
        assert!(terminal.wait_for_exit().success());
        terminal
    };
    abandon(&[]).wait_for("holds a better run");
    assert_eq!(read(&home, "runs/a.run.toml"), best);
    abandon(&["--force"]);
    assert_ne!(read(&home, "runs/a.run.toml"), best);

    let quick = "inputs = ['200 right run']";
    home.write("runs/a.run.toml", quick);
    let (status, _, errors) = run(&home, "check a.toml --keys hold --save-runs runs");
    assert!(status == 0 && errors.contains("holds a better run"), "{errors}");
    assert_eq!(read(&home, "runs/a.run.toml"), quick.as_bytes());
}

#[test]
fn an_init_that_fails_leaves_nothing() {
    let home = Home::new();
    // Each file may have one block, which is room for only some of the pack's.
    for arguments in ["new/config.toml", "--pack new/pack"] {
        let script = format!("ulimit -f 1; exec \"$0\" init {arguments}");
        let output = without_terminal(home.command("sh", &["-c", &script, TILEHOP])).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{output:?}");
        assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0, "{arguments}");
    }
}
