//! Every command takes a level's pack to be the same thing.

use std::io::Write;

use crate::harness::{Home, Kind, Terminal};

const LEVEL: &str = "tiles = '''\n@.......e...F\n#############\n'''\n";

fn run(home: &Home, command: &str) -> (i32, String, String) {
    home.run(&Vec::from_iter(command.split(' ')))
}

#[test]
fn a_typo_in_a_pack_is_the_error_of_every_command() {
    let home = Home::new();
    home.write("p/pack.toml", "levels = ['a.toml']\n[physics]\njump_height = 2\nwalk_sped = 3");
    home.write("p/a.toml", LEVEL);
    home.write("a.run.toml", "inputs = ['9 right']");
    for command in [
        "check p",
        "check p/a.toml --solve",
        "play p",
        "play p/a.toml",
        "play p/a.toml --ghost a.run.toml",
        "replay a.run.toml --level p/a.toml --trace",
        "export p -o p.zip",
        "export p/a.toml -o p.zip",
    ] {
        let (status, _, errors) = run(&home, command);
        assert!(status == 1 && errors.contains("p/pack.toml:4:1"), "{command}: {errors}");
    }
}

#[test]
fn an_unlisted_level_plays_as_its_neighbours_do_and_is_named() {
    let home = Home::new();
    home.write("p/pack.toml", "levels = ['a.toml']\nphysics.jump_height = 6");
    home.write("p/themes/grove.toml", "");
    for name in ["p/a.toml", "p/b.toml"] {
        home.write(name, &format!("theme = 'grove'\n{LEVEL}"));
    }
    home.write("a.run.toml", "inputs = ['40 jump']");
    let trace = |level| run(&home, &format!("replay a.run.toml --trace --level {level}")).1;
    assert!(trace("p/a.toml").lines().count() == 40 && trace("p/a.toml") == trace("p/b.toml"));
    assert!(run(&home, "check p").2.contains("p/b.toml: p/pack.toml does not list this level"));
    assert!(run(&home, "export p -o p.zip").2.contains("b.toml is left out"));
    assert_eq!(run(&home, "export p/b.toml -o b.zip").0, 0);
    assert_eq!(run(&home, "check b.zip").1, "ok       b.zip/b.toml (it pins physics of its own)\n");
}

#[test]
fn junk_art_and_sound_are_named_in_the_folder_and_the_zip() {
    let home = Home::new();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(home.path("p.zip")).unwrap());
    let junk = [("sounds/jump.wav", "junk"), ("sprites/walker.png", "junk")];
    for (name, text) in [("pack.toml", "levels = ['a.toml']"), ("a.toml", LEVEL)].into_iter().chain(junk) {
        home.write(&format!("p/{name}"), text);
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    for command in ["check p", "check p/a.toml", "check p.zip", "export p -o out.zip", "export p.zip -o out.zip"] {
        let (status, _, errors) = run(&home, command);
        assert!(status == 1 && junk.iter().all(|(name, _)| errors.contains(name)), "{command}: {errors}");
    }
}

#[test]
fn play_names_broken_art_that_it_draws_and_keeps_the_last_good_pack() {
    let home = Home::new();
    home.write("pack.toml", "levels = ['a.toml']");
    home.write("a.toml", "tiles = '''\n@.#.e.#.F\n#########\n'''");
    home.write("sprites/unused.png", "junk");
    home.write("sprites/walker.txt", "[8 walk]\nz");
    let terminal = Terminal::start(Kind::Xterm, (120, 24), home.tilehop(&["play", "a.toml"]));
    terminal.wait_for("walker.txt:2:1");
    home.write("sprites/walker.txt", "[8 walk]\nr\nrr");
    terminal.wait_for("walker.txt:3:1");
    home.write("pack.toml", "levels = ['a.toml']\nphysics.walk_sped = 3");
    terminal.wait_for("pack.toml:2:9");
}
