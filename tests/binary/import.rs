//! `tilehop import`.

use std::fs;

use crate::harness::{Home, Kind, Terminal};

#[test]
fn writes_a_level_that_can_be_finished_and_overwrites_only_when_asked() {
    let home = Home::new();
    home.write("theirs.txt", "---------\n----E----\nXXXXXX-XX\n");
    let import = ["import", "theirs.txt", "-o", "ours.toml"];

    let (status, notes, _) = home.run(&import);
    assert_eq!(status, 0);
    assert!(notes.contains("guessed the flag"));
    assert_eq!(home.run(&["check", "--solve", "ours.toml"]).0, 0);

    let edited = home.write("ours.toml", "my edits");
    let (status, _, errors) = home.run(&import);
    assert_eq!(status, 1);
    assert!(errors.contains("--force"));
    assert_eq!(fs::read_to_string(&edited).unwrap(), "my edits");

    assert_eq!(home.run(&[&import[..], &["--force"]].concat()).0, 0);
    assert!(fs::read_to_string(&edited).unwrap().contains("@...e...F"));
}

const MAP: &str = r#"{"width": 6, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [
    {"type": "tilelayer", "name": "walls", "width": 6, "height": 2, "data": [0,0,0,0,0,0,1,1,1,1,1,1]},
    {"type": "tilelayer", "name": "jam", "width": 6, "height": 2, "data": [0,0,2,0,0,0,0,0,0,0,0,0]}]}"#;

#[test]
fn check_and_play_take_a_map_as_it_is() {
    let home = Home::new();
    home.write("pond.tmj", MAP);
    let (status, output, warnings) = home.run(&["check", "pond.tmj", "--solve"]);
    assert!(status == 0 && output.starts_with("solved   pond.tmj"), "{output}{warnings}");
    assert!(warnings.contains("dropped the layer `jam`; keep it with --layer jam=KIND"), "{warnings}");

    let terminal = Terminal::start(Kind::Xterm, (80, 24), home.tilehop(&["play", "pond.tmj"]));
    terminal.wait_for("pond");
    home.write("pond.tmj", &MAP.replace("jam", "coins"));
    terminal.wait_for("Level reloaded");
}

#[test]
fn a_project_of_several_levels_becomes_a_pack() {
    let home = Home::new();
    home.write("a.tmj", MAP);
    home.write("all.world", r#"{"maps": [{"fileName": "a.tmj"}, {"fileName": "a.tmj"}]}"#);
    assert!(home.run(&["import", "all.world", "-o", "all.toml"]).2.contains("name a folder, as in -o all"));
    assert_eq!(home.run(&["import", "all.world", "-o", "all", "--layer", "jam=coin"]).0, 0);
    assert_eq!(home.run(&["check", "all"]).1, "ok       all/a.toml\nok       all/a-2.toml\n");
    assert!(fs::read_to_string(home.path("all/a-2.toml")).unwrap().contains("@.o..F"));
}

#[test]
fn a_layer_becomes_an_enemy_of_the_pack_that_it_is_written_into() {
    let home = Home::new();
    home.write("a.tmj", MAP);
    home.write("pack/pack.toml", "levels = ['a.toml']\nenemies.moth = { like = 'walker', symbol = '#' }");
    assert!(home.run(&["import", "a.tmj", "-o", "a.toml", "--layer", "jam=moth"]).2.contains("unknown kind `moth`"));
    assert_eq!(home.run(&["import", "a.tmj", "-o", "pack/a.toml", "--layer", "jam=Moth"]).0, 0);
    let text = fs::read_to_string(home.path("pack/a.toml")).unwrap();
    assert!(text.contains("\"moth\"") && text.contains("\"#\" = \"ground\""), "{text}");
    assert_eq!(home.run(&["check", "pack"]).0, 0);
}

#[test]
fn art_makes_a_pack_of_one_level_and_replaces_nothing_unless_forced() {
    let home = Home::new();
    let map = "<map width='4' height='2' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>
        <layer name='walls' width='4' height='2'><data encoding='csv'>0,0,0,0,1,1,1,1</data></layer></map>";
    home.write("a.tmx", map);
    fs::write(home.path("tiles.png"), include_bytes!("../../starter/sprites/slime.png")).unwrap();
    assert!(home.run(&["import", "a.tmx", "-o", "a.toml", "--art"]).2.contains("name a folder, as in -o a"));
    home.write("pack/sprites/tileset.txt", "mine");
    assert!(home.run(&["import", "a.tmx", "-o", "pack", "--art"]).2.contains("--force"));
    assert!(!home.path("pack/pack.toml").exists());
    assert_eq!(home.run(&["import", "a.tmx", "-o", "pack", "--art", "--force"]).0, 0);
    assert!(fs::read_to_string(home.path("pack/a.toml")).unwrap().contains("sprite = \"tileset:1\""));
    assert_eq!(home.run(&["check", "pack"]).0, 0);
}
