//! Real pixels, in a terminal that keeps its images by a model of the protocol.

use rustix::process::Signal;

use crate::harness::{Emulator, Home, Kind, Server, TILEHOP, Terminal};

const LEVEL: &str = "name = 'Plain'\ntiles = '''\n@..........F\n############\n'''";

fn home() -> Home {
    let home = Home::new();
    home.write("a.toml", LEVEL);
    home
}

/// Waits until images fill the last row of the window, and no more than the window.
#[track_caller]
fn wait_for_images(terminal: &Terminal) {
    let is_whole = |screen: &Emulator| {
        let ((columns, rows), (width, height)) = (screen.size(), screen.images.cell);
        let (width, height) = (usize::from(columns) * width, usize::from(rows) * height);
        screen.images.is_showing() && screen.images.extent().1 == height && screen.images.extent().0 >= width
    };
    terminal.wait_until("images that fit the window", is_whole);
}

#[track_caller]
fn assert_nothing_is_left(terminal: &Terminal) {
    assert!(terminal.screen().images.sent > 0);
    assert_eq!(terminal.screen().images.bytes_held(), 0);
    terminal.assert_restored();
}

#[test]
fn it_follows_the_window_and_the_font_and_leaves_nothing_locally_and_over_ssh() {
    let home = home();
    let server = Server::start(&home, &[]);
    let local = || Terminal::start(Kind::KittyWithImages, (80, 24), home.tilehop(&[]));
    let remote = || Terminal::connect(Kind::KittyWithImages, (80, 24), home.client(&server, None));
    for start in [&local as &dyn Fn() -> Terminal, &remote] {
        let mut terminal = start();
        wait_for_images(&terminal);
        terminal.resize((100, 30));
        wait_for_images(&terminal);
        terminal.screen().images.cell = (10, 21);
        terminal.resize((80, 23));
        wait_for_images(&terminal);
        terminal.send("\x03");
        assert!(terminal.wait_for_exit().success());
        assert_nothing_is_left(&terminal);
    }
}

#[test]
fn a_signal_frees_the_images() {
    let home = home();
    let mut terminal = Terminal::start(Kind::KittyWithImages, (80, 24), home.tilehop(&["play", "a.toml"]));
    wait_for_images(&terminal);
    terminal.signal(Signal::TERM);
    terminal.wait_for_exit();
    assert_nothing_is_left(&terminal);
}

#[test]
fn ctrl_z_frees_the_images_and_fg_sends_them_again() {
    let home = home();
    let script = r#"set -m; "$0" play a.toml; echo Stopped; read -r line; fg"#;
    let terminal = Terminal::start(Kind::KittyWithImages, (80, 24), home.command("sh", &["-c", script, TILEHOP]));
    wait_for_images(&terminal);
    terminal.send("\x1b[122;5u");
    terminal.wait_for("Stopped");
    assert_nothing_is_left(&terminal);
    terminal.send("\n");
    wait_for_images(&terminal);
}

#[test]
fn a_multiplexer_is_sent_nothing_of_the_protocol_and_the_player_is_told() {
    let home = home();
    let mut command = home.tilehop(&["play", "a.toml", "--render", "pixels"]);
    command.env("TMUX", "socket,1,0");
    let terminal = Terminal::start(Kind::KittyWithImages, (80, 24), command);
    terminal.wait_for("cannot show real pixels");
    assert!(!terminal.screen().received.windows(2).any(|bytes| bytes == b"\x1b_"));
}

#[test]
fn doctor_shows_a_sample() {
    let home = home();
    let terminal = Terminal::start(Kind::KittyWithImages, (80, 24), home.tilehop(&["doctor"]));
    terminal.wait_for("Picture       pixels");
    // Only real pixels change colour within a cell, which is 8 of them wide.
    let is_fine = |row: &[Option<[u8; 3]>]| row.chunks(8).any(|cell| cell.iter().any(|pixel| *pixel != cell[0]));
    terminal.wait_until("a sample", |screen| screen.images.screenshot(640, 384).chunks(640).any(is_fine));
}
