//! Over SSH the game borrows the terminal's palette, and must give it back.

use alacritty_terminal::vte::ansi::Rgb;

use crate::harness::{Emulator, Home, Kind, Server, Terminal, eventually};

/// What a colour scheme's script might have run before the game.
const SCHEME: &[u8] = b"\x1b]4;2;rgb:12/34/56\x1b\\\x1b]4;17;rgb:ab/cd/ef\x1b\\";

fn changed_colors(terminal: &Terminal) -> Vec<(usize, Rgb)> {
    let screen = terminal.screen();
    (0..256).filter_map(|entry| Some((entry, screen.changed_color(entry)?))).collect()
}

/// Starts the campaign, and jumps about for long enough to send many colours.
fn play(terminal: Terminal) -> Terminal {
    terminal.choose("New game");
    terminal.wait_until("the first level", |screen| !screen.text().contains("New game"));
    let started = eventually(|| {
        if terminal.text().contains("0:0") {
            return Some(());
        }
        terminal.tap("\r");
        std::thread::sleep(std::time::Duration::from_millis(100));
        None
    });
    assert!(started.is_some(), "the level did not start:\n{}", terminal.text());
    "d ".chars().for_each(|key| terminal.press(key));
    terminal.wait_until("forty frames", |screen| screen.frames() > 40);
    terminal
}

#[test]
fn it_is_given_back_as_a_script_had_set_it() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    let mut emulator = Emulator::new(Kind::Kitty, (80, 24));
    emulator.feed(SCHEME);
    let mut terminal = play(Terminal::connect_from(emulator, home.client(&server, None)));
    terminal.wait_until("borrowed colours", |screen| (0..4).all(|entry| screen.changed_color(entry).is_some()));
    terminal.send("\x03");
    assert!(terminal.wait_for_exit().success());
    let scheme = [(2, Rgb { r: 0x12, g: 0x34, b: 0x56 }), (17, Rgb { r: 0xab, g: 0xcd, b: 0xef })];
    assert_eq!(changed_colors(&terminal), scheme);
}

#[test]
fn it_is_given_back_when_the_server_stops() {
    let home = Home::new();
    let mut server = Server::start(&home, &[]);
    let mut terminal = play(Terminal::connect(Kind::Kitty, (80, 24), home.client(&server, None)));
    terminal.wait_until("a borrowed colour", |screen| screen.changed_color(0).is_some());
    server.terminate();
    terminal.wait_for_exit();
    terminal.assert_restored();
}

#[test]
fn it_is_left_alone_in_local_play_and_where_it_cannot_be_read() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    assert_eq!(changed_colors(&play(Terminal::start(Kind::Kitty, (80, 24), home.tilehop(&[])))), []);
    assert_eq!(changed_colors(&play(Terminal::connect(Kind::FixedPalette, (80, 24), home.client(&server, None)))), []);
}
