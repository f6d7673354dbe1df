//! What terminals are asked about keys, and the bytes of other layouts and of Windows Terminal.

use std::thread;
use std::time::Duration;

use alacritty_terminal::term::TermMode;

use crate::harness::{Emulator, Home, Kind, Server, Terminal, eventually};

/// Runs `script` at the title menu, locally and over SSH. It must end the game.
fn here_and_over_ssh(kind: Kind, script: impl Fn(&Terminal)) {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    let local = Terminal::start(kind, (80, 24), home.tilehop(&[]));
    for mut terminal in [local, Terminal::connect(kind, (80, 24), home.client(&server, None))] {
        terminal.wait_for("New game");
        script(&terminal);
        assert!(terminal.wait_for_exit().success());
        terminal.assert_restored();
    }
}

#[test]
fn a_russian_keyboard_in_kitty_works_the_menus_names_its_keys_and_quits() {
    here_and_over_ssh(Kind::Kitty, |terminal| {
        // Up twice, from the first row to Help.
        terminal.send(&"\x1b[1094::119u\x1b[1094::119;1:3u".repeat(2));
        terminal.tap("\r");
        terminal.wait_for("ф/Left");
        terminal.send("\x1b[1089::99;5u");
    });
}

#[test]
fn win32_input_mode_brings_releases() {
    here_and_over_ssh(Kind::Xterm, |terminal| {
        for key in ["38;72;0", "38;72;0", "13;28;13"] {
            terminal.send(&format!("\x1b[{key};1;0;1_"));
            // A finger stays down for a while, unlike a console that makes releases up.
            thread::sleep(Duration::from_millis(200));
            terminal.send(&format!("\x1b[{key};0;0;1_"));
        }
        terminal.wait_for("Run, while held");
        terminal.send("\x1b[17;29;0;1;8;1_\x1b[67;46;3;1;8;1_");
    });
}

/// Ends at the pause menu of a level.
fn play_and_pause(terminal: &Terminal) {
    let has_plain_keys = |screen: &Emulator| !screen.mode().intersects(TermMode::KITTY_KEYBOARD_PROTOCOL);
    terminal.wait_for("New game");
    assert!(has_plain_keys(&terminal.screen()));
    let playing = eventually(|| {
        terminal.tap("\r");
        thread::sleep(Duration::from_millis(400));
        terminal.screen().mode().contains(TermMode::REPORT_ALL_KEYS_AS_ESC).then_some(())
    });
    assert!(playing.is_some(), "{}", terminal.text());
    terminal.press('p');
    terminal.wait_for("Resume");
    assert!(has_plain_keys(&terminal.screen()));
}

#[test]
fn keys_are_escape_codes_only_in_play() {
    here_and_over_ssh(Kind::Kitty, |terminal| {
        play_and_pause(terminal);
        terminal.send("\r");
        terminal.wait_until("releases", |screen| screen.mode().contains(TermMode::REPORT_ALL_KEYS_AS_ESC));
        terminal.send("\x1b[99;5u");
    });
}

#[test]
fn win32_input_mode_is_on_only_in_play() {
    let home = Home::new();
    home.write("level.toml", "tiles = '''\n@..F\n####\n'''");
    let terminal = Terminal::start(Kind::Xterm, (80, 24), home.tilehop(&["play", "level.toml"]));
    let is_on = |screen: &Emulator| {
        let output = String::from_utf8_lossy(&screen.received);
        output.rfind("\x1b[?9001h") > output.rfind("\x1b[?9001l")
    };
    terminal.wait_until("the mode", is_on);
    terminal.tap("p");
    terminal.wait_for("Resume");
    assert!(!is_on(&terminal.screen()));
}
