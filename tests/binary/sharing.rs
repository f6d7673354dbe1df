//! `tilehop export`, and runs as films.

use std::fs::{self, File};
use std::io::Write;

use serde_json::Value;

use crate::harness::{Emulator, Home, Kind, Terminal};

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
    home.write("p/sprites/coin.txt", "like coin");
    home.write("p/LICENSE", "");
    home.write("p/config.toml", "");
    home
}

#[test]
fn a_packs_zip_holds_what_it_needs_and_is_used_as_it_is() {
    let home = with_a_pack();
    assert_eq!(run(&home, "export p -o p.zip").0, 0);
    assert_eq!(names_in(&home, "p.zip"), ["pack.toml", "LICENSE", "b.toml", "more/a.toml", "sprites/coin.txt"]);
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
    assert_eq!(names_in(&home, "a.zip"), ["pack.toml", "LICENSE", "more/a.toml", "sprites/coin.txt"]);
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

#[test]
fn a_zip_holds_what_is_used_and_its_licences_and_lists_them() {
    let home = Home::new();
    assert_eq!(run(&home, "init --pack p").0, 0);
    assert_eq!(run(&home, "check p").2, "");
    assert_eq!(run(&home, "export p -o before.zip").2, "");
    let drafts = ["sprites/moth-old.txt", "sprites/backup/moth.txt", "sounds/jump-2.wav", "themes/trial.toml"];
    let private = ["readme-private.txt", "README.md.bak", "sprites/moth.txt~", "sprites/moth.aseprite"];
    for name in drafts.iter().chain(&private).chain(&["LICENSE-MIT", "sprites/CREDITS.md"]) {
        home.write(&format!("p/{name}"), "junk");
    }
    let (status, output, errors) = run(&home, "export p -o p.zip");
    assert!(status == 0 && drafts.iter().all(|name| errors.contains(&format!("{name} is left out"))), "{errors}");
    let (before, mut names) = (names_in(&home, "before.zip"), names_in(&home, "p.zip"));
    assert_eq!(Vec::from_iter(output.lines().skip(1).map(str::trim)), names);
    assert!(before.contains(&"sprites/slime.png".into()) && before.contains(&"music/dusk.toml".into()));
    names.retain(|name| !before.contains(name));
    assert_eq!(names, ["LICENSE-MIT", "sprites/CREDITS.md"]);
}

#[test]
fn a_level_for_two_takes_its_proof_along_without_its_makers_folders() {
    let home = Home::new();
    home.write("p/pack.toml", "levels = ['a.toml']");
    home.write("p/a.toml", &format!("heroes = 2\n{LEVEL}"));
    let old_level = "[level]\nfile = '/home/ann/p/a.toml'\ntext = ''";
    home.write("p/a.run.toml", &format!("inputs = ['200 right']\npartners = [['200 right']]\n{old_level}"));
    assert_eq!(run(&home, "export p -o p.zip").0, 0);
    assert!(run(&home, "check p.zip").1.contains("a stored run"));
    let mut zip = zip::ZipArchive::new(File::open(home.path("p.zip")).unwrap()).unwrap();
    assert!(!std::io::read_to_string(zip.by_name("a.run.toml").unwrap()).unwrap().contains("ann"));

    home.write("p/a.run.toml", "inputs = ['9']");
    assert!(run(&home, "export p -o stale.zip").2.contains("does not win"));
}

#[test]
fn a_recording_names_its_level_without_its_folders() {
    let home = Home::new();
    let path = home.write("private/a.toml", LEVEL);
    assert_eq!(home.run(&["check", path.to_str().unwrap(), "--save-runs", "."]).0, 0);
    let text = fs::read_to_string(home.path("a.run.toml")).unwrap();
    assert!(text.contains("file = \"a.toml\"") && !text.contains("private"));
}

#[test]
fn a_jump_that_is_given_by_gravity_is_pinned_for_everybody() {
    let home = with_a_run();
    home.write("a.toml", &format!("{LEVEL}[physics]\ngravity = 40"));
    home.write("a.run.toml", "inputs = ['20 right', '30 right jump', '60']");
    home.write("maker.toml", "physics.jump_height = 7\nplayer.lives = 9");
    home.write("other.toml", "physics = { time_to_apex = 1, air_friction = 0, walk_speed = 2 }");
    let trace = |config| run(&home, &format!("replay a.run.toml --level a.toml --trace --config {config}")).1;
    let expected = trace("maker.toml");
    assert_ne!(trace("other.toml"), expected);
    assert_eq!(run(&home, "check a.toml --pin --config maker.toml").0, 0);
    assert!(trace("maker.toml") == expected && trace("other.toml") == expected);
    assert!(!fs::read_to_string(home.path("a.toml")).unwrap().contains("lives"));
}

#[test]
fn a_config_inside_the_pack_is_named_when_it_is_not_in_force() {
    let home = with_a_pack();
    home.write("p/config.toml", "physics.jump_height = 6");
    let errors = run(&home, "export p -o a.zip --pin").2;
    assert!(errors.contains("physics.jump_height = 6 is left out; pass --config p/config.toml --pin"), "{errors}");
    assert!(!run(&home, "export p -o b.zip --config p/config.toml --pin").2.contains("config"));
}

#[test]
fn a_zip_with_decomposed_names_opens() {
    let home = Home::new();
    let mut zip = zip::ZipWriter::new(File::create(home.path("p.zip")).unwrap());
    let manifest = "levels = ['caf\u{e9}.toml']\nenemies.moth = { like = 'walker', sprite = 'f\u{e9}e' }";
    for (name, text) in [
        ("pack.toml", manifest),
        ("cafe\u{301}.toml", &format!("theme = '\u{e9}t\u{e9}'\n{LEVEL}")),
        ("themes/e\u{301}te\u{301}.toml", ""),
        ("sprites/fe\u{301}e.txt", "like walker"),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    for command in ["check p.zip", "export p.zip -o q.zip", "check q.zip"] {
        let (status, _, errors) = run(&home, command);
        assert_eq!((status, errors.as_str()), (0, ""), "{command}");
    }
}

#[test]
fn a_map_that_a_pack_lists_plays_checks_and_exports() {
    let home = Home::new();
    let objects = "<object id='1' type='start' x='0' y='0' width='16' height='16'/>\
                   <object id='2' type='flag' x='80' y='0' width='16' height='16'/>";
    home.write(
        "p/pond.tmx",
        &format!(
            "<map orientation='orthogonal' width='6' height='2' tilewidth='16' tileheight='16'>\
             <tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='1' columns='1'/>\
             <layer name='ground' width='6' height='2'><data encoding='csv'>0,0,0,0,0,0,1,1,1,1,1,1</data></layer>\
             <objectgroup name='things'>{objects}</objectgroup></map>"
        ),
    );
    home.write("p/pack.toml", "title = 'Maps'\nphysics.walk_speed = 3\n[[levels]]\nfile = 'pond.tmx'");
    home.write("a.run.toml", "inputs = ['30 right']");
    assert!(run(&home, "replay a.run.toml --level p/pond.tmx --trace").1.contains(r#""vx":3.0"#));
    for command in ["check p --solve", "export p -o p.zip --pin", "export p/pond.tmx -o one.zip", "check p.zip one.zip"]
    {
        let (status, _, errors) = run(&home, command);
        assert_eq!(status, 0, "{command}: {errors}");
    }
    assert_eq!(names_in(&home, "p.zip"), ["pack.toml", "pond.tmx.toml"]);
    let terminal = Terminal::start(Kind::Kitty, (80, 24), home.tilehop(&["play", "p"]));
    terminal.wait_for("Maps");
    terminal.send("\r");
    terminal.wait_for("pond");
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

#[test]
fn a_cast_plays_in_the_corner_of_a_larger_terminal() {
    let home = Home::new();
    let (sky, ledges) = (".\n".repeat(30), "..o.B..B?.T.".repeat(8));
    home.write(
        "a.toml",
        &format!("physics.jump_height = 14\ntiles = '''\n{sky}..........@{ledges}F\n{}'''", "#".repeat(110)),
    );
    home.write("a.run.toml", "inputs = ['70 right run jump', '10', '70 right run jump', '60 left run jump']");
    assert_eq!(run(&home, "replay a.run.toml --level a.toml --cast a.cast").0, 0);
    let text = fs::read_to_string(home.path("a.cast")).unwrap();
    let writes = Vec::from_iter(text.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let [mut exact, mut larger, blank] = [(80, 24), (100, 30), (100, 30)].map(|size| Emulator::new(Kind::Kitty, size));
    // The last write leaves the picture for the shell's prompt.
    for write in &writes[..writes.len() - 1] {
        let bytes = write[2].as_str().unwrap().as_bytes();
        assert_eq!(exact.feed(bytes) + &larger.feed(bytes), "");
        for (x, y) in (0..30).flat_map(|y| (0..100).map(move |x| (x, y))) {
            let expected = if x < 80 && y < 24 { &exact } else { &blank };
            assert_eq!(larger.cell(x, y), expected.cell(x, y), "column {x}, row {y}, at {} s", write[0]);
        }
    }
}
