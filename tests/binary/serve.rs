//! `tilehop serve`: who gets in, what they may ask for, and its limits.

use std::fs;
use std::io::Read;
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use alacritty_terminal::term::TermMode;
use russh::{ChannelMsg, Error};

use crate::harness::{Client, Home, Kind, Server, Terminal, eventually};

fn join(home: &Home, server: &Server, key: Option<&str>) -> Terminal {
    let terminal = Terminal::connect(Kind::Kitty, (80, 24), home.client(server, key));
    terminal.wait_for_picture();
    terminal
}

/// What a command that must fail writes to standard error.
#[track_caller]
fn complaint(client: Client) -> String {
    client.run("").text().unwrap_err()
}

/// Why a client cannot log in.
#[track_caller]
fn refusal(client: Client) -> String {
    client.log_in().err().expect("it was let in").to_string()
}

#[track_caller]
fn assert_dismissed(mut terminal: Terminal, reason: &str) {
    assert!(!terminal.wait_for_exit().success());
    terminal.assert_restored();
    assert!(terminal.text().contains(reason), "{}", terminal.text());
}

#[test]
fn a_guest_and_a_key_holder_play_and_leave() {
    let home = Home::new();
    home.make_key("ann");
    let server = Server::start(&home, &[]);
    for mut terminal in [None, Some("ann")].map(|key| join(&home, &server, key)) {
        terminal.send("\x03");
        assert!(terminal.wait_for_exit().success());
        terminal.assert_restored();
    }
    let log = Server::log(&home);
    assert!(log.contains("key=none") && log.contains("key=SHA256:"), "{log}");
}

#[test]
fn each_player_has_their_own_colours() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    let depths = [(Kind::Kitty, ""), (Kind::Xterm, ""), (Kind::Kitty, "1")].map(|(kind, no_color)| {
        let terminal = Terminal::connect(kind, (80, 24), home.client(&server, None).env("NO_COLOR", no_color));
        terminal.wait_for_picture();
        terminal.wait_until("a whole frame", |screen| screen.frames() > 0);
        let output = String::from_utf8_lossy(&terminal.screen().received).into_owned();
        let frames = output.split_once("\x1b[2J").unwrap().1.to_owned();
        (frames.contains("48;2;"), frames.contains("48;5;"))
    });
    assert_eq!(depths, [(true, false), (false, true), (false, false)]);
}

#[test]
fn the_clients_locale_decides_between_blocks_and_ascii() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    for (locale, ascii) in [("en_IN", false), ("en_US", true)] {
        let terminal = Terminal::connect(Kind::Xterm, (80, 24), home.client(&server, None).env("LC_CTYPE", locale));
        terminal.wait_for("New game");
        assert_eq!(terminal.text().is_ascii(), ascii, "{locale}");
    }
}

#[test]
fn the_host_key_is_made_once_and_never_replaced() {
    let home = Home::new();
    let path = home.path("state/host_key");
    let keys = [(); 2].map(|()| {
        assert!(Server::start(&home, &["--data-dir", "state"]).terminate().success());
        fs::read(&path).unwrap()
    });
    assert_eq!(keys[0], keys[1]);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);

    fs::write(&path, "damaged").unwrap();
    let (status, output, errors) = home.run(&["serve", "--listen", "127.0.0.1:0", "--data-dir", "state"]);
    assert!(status != 0 && output.is_empty() && errors.contains("cannot load the host key"), "{errors}");
    assert_eq!(fs::read(&path).unwrap(), b"damaged");
}

#[test]
fn a_list_of_keys_keeps_others_out() {
    let home = Home::new();
    home.make_key("ann");
    home.make_key("stranger");
    let server = Server::start(&home, &["--authorized-keys", "ann.pub"]);
    join(&home, &server, Some("ann"));
    for key in [Some("stranger"), None] {
        assert_eq!(refusal(home.client(&server, key)), "Permission denied");
    }
}

#[test]
fn there_is_nothing_but_the_game() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    let guest = || home.client(&server, None);
    for (client, reason) in [
        (guest().command("touch made"), "there is no command `touch`"),
        (guest().subsystem("sftp"), "no file transfer"),
        (guest(), "needs a terminal"),
    ] {
        let complaint = complaint(client);
        assert!(complaint.contains(reason), "{complaint}");
    }
    guest().log_in().unwrap().ask(async |ssh| {
        let to_itself = ssh.channel_open_direct_tcpip("127.0.0.1", server.port.into(), "127.0.0.1", 0).await;
        assert!(matches!(to_itself, Err(Error::ChannelOpenFailure(_))), "{to_itself:?}");
        let back = ssh.tcpip_forward("127.0.0.1", 0).await;
        assert!(matches!(back, Err(Error::RequestDenied)), "{back:?}");
    });
    assert!(!home.path("made").exists());
}

#[test]
fn an_unknown_command_gets_the_list_with_and_without_a_terminal() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    let command = |line| home.client(&server, None).command(line);
    let list = command("help").run("").text().unwrap();
    assert!(list.contains("\n  play"), "{list}");

    let refusal = format!("tilehop: there is no command `ls`\n\n{list}");
    assert_eq!(complaint(command("ls")), refusal);
    let mut terminal = Terminal::connect(Kind::Xterm, (120, 40), command("ls"));
    assert_eq!(terminal.wait_for_exit().exit_code(), 1);
    let shown = terminal.text();
    assert!(shown.lines().map(str::trim_end).take(refusal.lines().count()).eq(refusal.lines()), "{shown}");
}

#[test]
fn the_word_play_opens_the_game_given_a_terminal() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    let play = || home.client(&server, None).command("play");
    assert!(complaint(play()).contains("try `ssh -t`"));
    Terminal::connect(Kind::Xterm, (80, 24), play()).wait_for_picture();
}

#[test]
fn a_second_game_on_one_connection_counts_against_the_limits() {
    let home = Home::new();
    let server = Server::start(&home, &["--max-per-address", "2"]);
    home.client(&server, None).log_in().unwrap().ask(async |ssh| {
        let (mut open, mut are_refused) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            let mut channel = ssh.channel_open_session().await.unwrap();
            channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
            channel.request_shell(false).await.unwrap();
            are_refused.push(loop {
                match channel.wait().await.unwrap() {
                    ChannelMsg::Data { .. } => break false,
                    ChannelMsg::ExtendedData { data, .. } => break data.starts_with(b"tilehop: too many connections"),
                    _ => {}
                }
            });
            open.push(channel);
        }
        assert_eq!(are_refused, [false, false, true]);
    });
}

#[test]
fn a_full_server_says_so_until_someone_leaves() {
    for (limit, reason) in [("--max-connections", "is full"), ("--max-per-address", "your address")] {
        let home = Home::new();
        let server = Server::start(&home, &[limit, "1"]);
        let first = join(&home, &server, None);
        let refusal = refusal(home.client(&server, None));
        assert!(refusal.contains(reason), "{refusal}");
        drop(first);
        Server::wait_for_log(&home, "closed");
        join(&home, &server, None);
    }
}

#[test]
fn a_connection_that_never_plays_is_dropped() {
    let home = Home::new();
    let server = Server::start(&home, &["--login-timeout", "1"]);
    let mut silent = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    assert_eq!(home.client(&server, None).log_in().unwrap().wait_for_disconnect(), "log-in took too long");
    silent.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    silent.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(Server::log(&home).matches("log-in took too long").count(), 2);
}

#[test]
fn an_idle_player_is_told_why_they_were_dropped() {
    let home = Home::new();
    let server = Server::start(&home, &["--idle-timeout", "1"]);
    assert_dismissed(Terminal::connect(Kind::Kitty, (80, 24), home.client(&server, None)), "idle for too long");
}

#[test]
fn a_flood_ends_that_session_alone() {
    let home = Home::new();
    let server = Server::start(&home, &["--max-input-rate", "1024"]);
    let [flooder, mut other] = [(); 2].map(|()| join(&home, &server, None));
    flooder.send(&"8".repeat(4200));
    assert_dismissed(flooder, "too much input");
    other.send("\x03");
    assert!(other.wait_for_exit().success());
}

#[test]
fn a_window_past_the_limit_gets_a_notice_until_it_shrinks() {
    let home = Home::new();
    let server = Server::start(&home, &["--max-window", "100x40"]);
    let terminal = join(&home, &server, None);
    terminal.resize((101, 30));
    terminal.wait_for("too large");
    terminal.resize((90, 30));
    terminal.wait_until("the game", |screen| !screen.text().contains("too large"));
}

#[test]
fn sigterm_restores_every_terminal_even_while_one_link_is_stalled() {
    let home = Home::new();
    let mut server = Server::start(&home, &[]);
    let [stalled, first, second] = [(); 3].map(|()| join(&home, &server, None));
    stalled.link().stall();
    assert!(first.screen().mode().contains(TermMode::ALT_SCREEN | TermMode::FOCUS_IN_OUT));
    assert!(server.terminate().success());
    assert_dismissed(first, "shutting down");
    assert_dismissed(second, "shutting down");
}

#[test]
fn a_link_carries_bytes_both_ways_and_cutting_it_ends_the_game() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    let mut terminal = join(&home, &server, None);
    let totals = || (terminal.link().bytes_sent(), terminal.link().bytes_received());
    let (sent, received) = totals();
    terminal.choose("Settings");
    eventually(|| (totals().0 > sent && totals().1 > received).then_some(())).expect("no bytes were counted");
    terminal.link().cut();
    assert_eq!(terminal.wait_for_exit().exit_code(), 255);
    Server::wait_for_log(&home, "ended: the connection was lost");
}

#[test]
fn a_stalled_link_pauses_the_hosts_level_and_recovers() {
    let home = Home::new();
    let (air, ground) = (".".repeat(2000), "#".repeat(2002));
    home.write("mine/long.toml", &format!("name = 'Long Walk'\ntiles = '''\n@{air}F\n{ground}\n'''"));
    let server = Server::start(&home, &["--levels", "mine"]);
    let terminal = join(&home, &server, None);
    terminal.tap("\r\r\r");
    terminal.wait_for("Long Walk");
    terminal.press('d');
    terminal.wait_for("0:01");
    terminal.link().stall();
    Server::wait_for_log(&home, "the link has stalled");
    terminal.link().resume();
    terminal.wait_for("Paused");
    terminal.tap("p");
    terminal.wait_until("play", |screen| !screen.text().contains("Paused"));
}

#[test]
fn a_client_that_prefers_no_compression_gets_it_all_the_same() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    let terminal = Terminal::connect(Kind::Kitty, (200, 50), home.client(&server, None));
    terminal.wait_until("a frame", |screen| screen.frames() > 0);
    let (on_socket, on_screen) = (terminal.link().bytes_received(), terminal.screen().received.len());
    assert!(on_socket < on_screen, "{on_socket} of {on_screen}");
}
