//! `tilehop export`, and runs as films.

use std::fs::{self, File};

use serde_json::Value;

use crate::harness::{Home, Kind, Terminal};

const LEVEL: &str = "name = 'Mill Pond'\ntiles = '''\n@.........F\n###########\n'''\n";

fn run(home: &Home, command: &str) -> (i32, String, String) {
    home.run(&Vec::from_iter(command.split(' ')))
}

fn names_in(home: &Home, zip: &str) -> Vec<String> {
    zip::ZipArchive::new(File::open(home.path(zip)).unwrap()).unwrap().file_names().map(String::from).collect()
}

fn with_a_pack() -> Home {
    let home = Home::new();
    home.write("p/pack.toml", "title = 'Pond Life'\nlevels = ['b.toml', 'more/a.toml']\nphysics.run_speed = 12");
    for name in ["p/b.toml", "p/more/a.toml", "p/draft.toml"] {
        home.write(name, LEVEL);
    }
    home.write("p/sprites/notes.md", "");
    home.write("p/LICENSE", "");
    home.write("p/config.toml", "");
    home
}

#[test]
fn a_packs_zip_holds_what_it_needs_and_is_used_as_it_is() {
    let home = with_a_pack();
    assert_eq!(run(&home, "export p -o p.zip").0, 0);
    assert_eq!(names_in(&home, "p.zip"), ["pack.toml", "LICENSE", "b.toml", "more/a.toml", "sprites/notes.md"]);
    assert!(run(&home, "export p -o p.zip").2.contains("--force"));

    fs::remove_dir_all(home.path("p")).unwrap();
    let (status, output, _) = run(&home, "check p.zip --save-runs runs");
    assert_eq!((status, output.matches("pins physics").count()), (0, 2), "{output}");
    assert!(home.path("runs/more/a.run.toml").is_file());
    Terminal::start(Kind::Xterm, (80, 24), home.tilehop(&["play", "p.zip"])).wait_for("Pond Life");
}

#[test]
fn one_level_takes_its_packs_physics_and_art_along() {
    let home = with_a_pack();
    assert_eq!(run(&home, "export p/more/a.toml -o a.zip").0, 0);
    assert_eq!(names_in(&home, "a.zip"), ["pack.toml", "LICENSE", "more/a.toml", "sprites/notes.md"]);
    assert_eq!(run(&home, "check a.zip").1, "ok       a.zip/more/a.toml (it pins physics of its own)\n");
}

#[test]
fn the_makers_config_goes_along_only_when_asked() {
    let home = Home::new();
    home.write("a.toml", LEVEL);
    home.write("config.toml", "physics.jump_height = 6");
    assert!(run(&home, "export a.toml -o plain.zip").2.contains("physics.jump_height = 6; pass --pin"));
    assert_eq!(run(&home, "export a.toml -o pinned.zip --pin").2, "");
    let checked = run(&home, "check plain.zip pinned.zip").1;
    assert_eq!(checked, "ok       plain.zip/a.toml\nok       pinned.zip/a.toml (it pins physics of its own)\n");
}

#[test]
fn a_broken_level_is_not_exported() {
    let home = with_a_pack();
    home.write("p/b.toml", "tiles = '@'");
    assert!(run(&home, "export p -o p.zip").2.contains("no flag"));
    assert!(!home.path("p.zip").exists());
}

fn with_a_run() -> Home {
    let home = Home::new();
    home.write("a.toml", LEVEL);
    home.write("a.run.toml", "inputs = ['60 right']");
    home
}

#[test]
fn a_gif_lasts_as_long_as_its_part_of_the_run_and_has_sharp_dots() {
    let home = with_a_run();
    assert_eq!(run(&home, "replay a.run.toml --level a.toml --gif a.gif --from 0.5").0, 0);
    let decoder = gif::Decoder::new(File::open(home.path("a.gif")).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (480, 288));
    let frames: Vec<gif::Frame> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 50);
    for frame in &frames {
        assert!(frame.buffer.chunks(3).all(|dot| dot == [dot[0]; 3]));
        assert!(frame.buffer.iter().any(|&index| Some(index) != frame.transparent), "the hero moves in every frame");
    }
    assert!(run(&home, "replay a.run.toml --level a.toml --gif a.gif --from 2").2.contains("lasts from 0 to 1.0 s"));
}

#[test]
fn a_cast_is_the_screen_in_order_of_time() {
    let home = with_a_run();
    assert_eq!(run(&home, "replay a.run.toml --level a.toml --cast a.cast").0, 0);
    let text = fs::read_to_string(home.path("a.cast")).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[0], serde_json::json!({"version": 2, "width": 80, "height": 24, "title": "Mill Pond"}));
    let times: Vec<f64> = lines[1..].iter().map(|line| line[0].as_f64().unwrap()).collect();
    assert!(times.is_sorted() && times.len() > 10 && times.last() == Some(&1.0), "{times:?}");
    assert!(lines[2][2].as_str().unwrap().contains("Pond"));
}
