//! The bytes of other layouts and of Windows Terminal, read alike from a local player and a remote one.

use std::thread;
use std::time::Duration;

use crate::harness::{Home, Kind, Server, Terminal};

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
