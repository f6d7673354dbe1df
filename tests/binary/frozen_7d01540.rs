//! What 7d01540 stored shows on the screen: a save of format 2, a pack with art, a zip and a server's database.
//! `tests/frozen/README.md` describes the files.

use std::fs;

use alacritty_terminal::vte::ansi::{Color, Rgb};

use crate::frozen_files::start;
use crate::harness::{Home, Kind, Server, Terminal};

const CODE: &str = "HTRKJR";

/// Each is on the screen only if that file of the pack is drawn.
const COLORS: [(&str, u32); 4] =
    [("dusk.toml", 0x574088), ("moth.txt", 0xe8d8ff), ("slime.png", 0x2c9a4b), ("hero-small.txt", 0x2fd1b5)];

fn home() -> Home {
    Home::frozen("7d01540")
}

fn read(home: &Home, file: &str) -> String {
    fs::read_to_string(home.path(file)).unwrap()
}

#[track_caller]
fn wait_for_rows(terminal: &Terminal, rows: &[[&str; 2]]) {
    for row in rows {
        terminal.wait_for_line(row);
    }
}

#[test]
fn the_settings_the_assists_and_a_rebound_key_are_kept() {
    let home = home();
    let terminal = start(&home, &[]);
    terminal.choose("Settings");
    wait_for_rows(&terminal, &[["Key mode", "latch"], ["Colour", "256"], ["Painter", "characters"], ["Ghost", "off"]]);
    wait_for_rows(&terminal, &[["Volume", "40%"], ["Music", "30%"], ["Terminal bell", " on"], ["Mute", " on"]]);
    terminal.choose("Keys");
    terminal.wait_for_line(&["Dash", " U"]);
    terminal.tap("q");
    terminal.choose("Assists");
    wait_for_rows(&terminal, &[["Game speed", "80%"], ["Invincibility", " on"], ["Extra dashes", " 1"]]);
    wait_for_rows(&terminal, &[["Always run", " on"], ["Skip levels", " on"]]);
}

#[test]
fn the_map_has_the_gems_the_medals_the_secret_exit_and_the_skipped_level() {
    let home = home();
    let terminal = start(&home, &["play", "pond"]);
    terminal.choose("World map");
    terminal.wait_for_line(&["Levels 3/6", "Gems 3/4", "Secret exits 1/1", "G 0 S 2 B 0"]);
    terminal.tap("a");
    terminal.wait_for("Skipped");
}

#[test]
fn a_finished_game_keeps_its_time() {
    let home = home();
    let terminal = start(&home, &["play", "brook"]);
    terminal.choose("World map");
    terminal.wait_for("Best game 0:01.35");
}

#[test]
fn bests_are_found_under_their_own_physics() {
    let home = home();
    // A pack's list of levels shows both the time and the score.
    home.write("one/pack.toml", "levels = ['short.toml']");
    home.write("one/short.toml", &read(&home, "short.toml"));
    for (config, time) in [("config.toml", "0:01.28"), ("fast.toml", "0:01.10")] {
        let terminal = start(&home, &["play", "one", "--config", config]);
        terminal.choose("Levels");
        wait_for_rows(&terminal, &[["Best time", time], ["Best score", "150"]]);
    }
}

#[test]
fn a_game_continues_at_its_checkpoint_with_its_key() {
    let home = home();
    let terminal = start(&home, &["play", "pond"]);
    terminal.wait_for_line(&["Continue", "Lilies"]);
    terminal.choose("Continue");
    terminal.wait_for_line(&["Pip x4", "o x02", "002300", "key x1", "Lilies"]);
}

#[test]
fn the_campaign_continues() {
    let home = home();
    start(&home, &[]).wait_for_line(&["Continue", "Skittle Lane"]);
}

#[test]
fn a_packs_art_and_enemies_are_drawn_from_its_folder_and_from_its_zip() {
    let home = home();
    for pack in ["moths", "moths.zip"] {
        let command = home.tilehop(&["play", pack, "--color", "truecolor", "--render", "blocks"]);
        let terminal = Terminal::start(Kind::Kitty, (160, 40), command);
        terminal.choose("New game");
        terminal.wait_for("Who left all the lamps on?");
        terminal.tap("\r");
        terminal.wait_for_line(&["Wick", "Lamp Lane"]);
        for (what, rgb) in COLORS {
            let [_, r, g, b] = u32::to_be_bytes(rgb);
            terminal.wait_until(what, |screen| {
                let mut cells = (0..40).flat_map(|row| (0..160).map(move |column| screen.cell(column, row)));
                cells.any(|cell| [cell.fg, cell.bg].contains(&Color::Spec(Rgb { r, g, b })))
            });
        }
    }
}

#[test]
fn a_packs_tunes_are_read() {
    // No sound can be heard here. But `check` names every bad file, so each shows that the other is good.
    for tune in ["music/dusk.toml", "sounds/jump.toml"] {
        let (home, path) = (home(), format!("moths/{tune}"));
        home.write(&path, &read(&home, &path).replace("sine", "kazoo"));
        let errors = home.run(&["check", "moths/lamp-lane.toml"]).2;
        assert!(errors.contains(&format!("{tune}:5")) && errors.contains("1 of 2 failed"), "{errors}");
    }
}

#[test]
fn a_recording_made_in_a_pack_plays_on_the_packs_level() {
    let home = home();
    let replay = |more: &[&str]| home.run(&[&["replay", "lamp-lane.run.toml", "--trace"], more].concat());
    let alone = replay(&[]);
    assert!(alone.1.contains("\"won\""), "{}", alone.2);
    assert!(replay(&["--level", "moths/lamp-lane.toml"]) == alone);
}

#[test]
fn a_servers_players_and_levels_are_listed_as_they_were() {
    let home = home();
    for list in ["players", "levels"] {
        let listed = read(&home, &format!("{list}.txt"));
        assert_eq!(home.run(&["admin", list, "--data-dir", "server"]), (0, listed, String::new()));
    }
}

fn serve(home: &Home) -> Server {
    Server::start(home, &["--data-dir", "server", "--levels", "served", "--allow-publishing"])
}

fn join(home: &Home, server: &Server, name: &str, key: &str) -> Terminal {
    Terminal::connect(Kind::Kitty, (100, 30), home.client(server, Some(key)).user(name))
}

#[test]
fn a_server_keeps_its_key_its_board_and_its_players_saves() {
    let home = home();
    let host_key = read(&home, "server/host_key");
    let server = serve(&home);
    let ann = join(&home, &server, "ann", "ann");
    ann.wait_for_line(&["Continue", "Amble"]);
    ann.choose("Levels and times");
    ann.wait_for("Best time");
    ann.tap("w");
    wait_for_rows(&ann, &[["Best time", "0:01.87"], ["Best score", "1150"], ["1 0:01.87", "bob"], ["cat", "guest"]]);
    ann.tap("q");
    ann.choose("Settings");
    ann.wait_for_line(&["Other players", "hidden"]);
    assert_eq!(read(&home, "server/host_key"), host_key);
}

#[test]
fn a_name_stays_with_its_key_and_a_ban_holds() {
    let home = home();
    let server = serve(&home);
    join(&home, &server, "annie", "bob").wait_for("belongs to another key");
    join(&home, &server, "dan", "dan").wait_for("this key is banned");
}

#[test]
fn a_published_level_keeps_its_text_its_like_and_its_record() {
    let home = home();
    let server = serve(&home);
    let fetched = home.client(&server, None).command(&format!("get {CODE}")).run("");
    assert_eq!(fetched.text(), Ok(read(&home, "hop.toml")));
    let bob = join(&home, &server, "bob", "bob");
    bob.choose("Published levels");
    wait_for_rows(&bob, &[["Code", CODE], ["Maker", "ann"], ["Difficulty", "1 of 5"], ["Likes", "1, with yours"]]);
    wait_for_rows(&bob, &[["Clear rate", "(1 of 1)"], ["Record", "0:01.42 bob"], ["Your best", "0:01.42"]]);
}

#[test]
fn a_shelf_keeps_its_file_and_its_unsaved_work_for_its_owner_alone() {
    let home = home();
    let server = serve(&home);
    let bob = join(&home, &server, "bob", "bob");
    bob.choose("Your shelf");
    bob.wait_for("0 of 50 files");

    let ann = join(&home, &server, "ann", "ann");
    ann.choose("Your shelf");
    ann.wait_for_line(&["secret.toml", "2 KiB"]);
    ann.choose("unsaved work");
    ann.wait_for("New level");
    ann.choose("secret.toml");
    ann.choose("Recover it");
    ann.wait_for("secret.toml*");
}
