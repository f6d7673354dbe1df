//! Playing with the real binary: from the keys to the files that are left behind.

use std::fs;
use std::time::Duration;

use rustix::process::Signal;

use crate::harness::{Home, Kind, Server, Terminal, eventually};

const SHORT: &str = "name = 'Short'\ntiles = '''\n@.o..F\n######\n'''";

fn start(home: &Home, kind: Kind, arguments: &[&str]) -> Terminal {
    home.write("short.toml", SHORT);
    let terminal = Terminal::start(kind, (80, 24), home.tilehop(arguments));
    terminal.wait_for_picture();
    terminal
}

#[test]
fn a_level_is_won_recorded_and_watched() {
    for (kind, keys) in [(Kind::Kitty, "auto"), (Kind::Xterm, "latch")] {
        let home = Home::new();
        let mut terminal = start(&home, kind, &["play", "short.toml", "--keys", keys, "--record", "runs/a.toml"]);
        terminal.press('d');
        terminal.wait_for("Level clear");
        terminal.tap("q");
        assert!(terminal.wait_for_exit().success());
        terminal.assert_restored();

        let (_, trace, _) = home.run(&["replay", "runs/a.toml", "--trace"]);
        assert!(trace.trim_end().ends_with(r#""outcome":"won"}"#), "{trace}");
        start(&home, kind, &["replay", "runs/a.toml"]).wait_for("Replay: level clear");
        start(&home, kind, &["play", "short.toml"]).wait_for("Racing your best");
    }
}

#[test]
fn a_signal_keeps_the_recording() {
    let home = Home::new();
    let mut terminal = start(&home, Kind::Kitty, &["play", "short.toml", "--record", "a.toml"]);
    terminal.signal(Signal::TERM);
    terminal.wait_for_exit();
    assert!(fs::read_to_string(home.path("a.toml")).unwrap().contains("outcome = \"playing\""));
}

#[test]
fn the_campaign_starts_within_three_presses_of_enter_from_any_folder() {
    let home = Home::new();
    let terminal = start(&home, Kind::Kitty, &[]);
    terminal.wait_for("New game");
    terminal.tap("\r\r\r");
    terminal.wait_for("★ 000000");
}

#[test]
fn a_paused_game_writes_nothing() {
    let home = Home::new();
    let terminal = start(&home, Kind::Kitty, &["play", "short.toml"]);
    terminal.tap("p");
    terminal.wait_until("the whole pause menu", |screen| {
        screen.text().contains("Paused") && screen.received.ends_with(b"\x1b[?2026l")
    });
    let before = terminal.screen().received.len();
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(terminal.screen().received.len(), before);
}

#[test]
fn flags_and_the_environment_choose_the_painter() {
    let home = Home::new();
    home.write("short.toml", SHORT);
    for (variable, value, flags, ascii) in [
        ("NO_COLOR", "1", &[][..], true),
        ("LANG", "en_US.ISO-8859-1", &[], true),
        ("LANG", "en_IN", &[], false),
        ("NO_COLOR", "", &["--render", "chars"], true),
        ("NO_COLOR", "", &["--color", "none"], true),
        ("NO_COLOR", "", &["--color", "16"], false),
        ("NO_COLOR", "1", &["--color", "256"], false),
    ] {
        let mut command = home.tilehop(&[&["play", "short.toml"], flags].concat());
        command.env(variable, value);
        let terminal = Terminal::start(Kind::Kitty, (80, 24), command);
        terminal.wait_for("000000");
        assert_eq!(terminal.text().is_ascii(), ascii, "{variable}={value} {flags:?}");
    }
}

#[test]
fn the_flags_of_play_need_no_command() {
    let home = Home::new();
    for (flags, ascii) in [(&[][..], false), (&["--color", "none"], true)] {
        let terminal = Terminal::start(Kind::Kitty, (80, 24), home.tilehop(flags));
        terminal.wait_for("New game");
        assert_eq!(terminal.text().is_ascii(), ascii, "{flags:?}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_before_the_screen_is_taken() {
    let home = Home::new();
    home.write("short.toml", SHORT);
    home.write("empty/notes.txt", "");
    for (arguments, status, cause) in [
        (&["play", "missing.toml"][..], 1, "missing.toml"),
        (&["play", "empty"], 1, "no levels in empty"),
        (&["play", "short.toml", "--record", "short.toml"], 1, "is an input"),
        (&["play", "--color", "8"], 2, "truecolor"),
        (&["--color", "16", "play"], 2, "after the command"),
    ] {
        let (code, _, output) = home.run(arguments);
        assert!(code == status && output.contains(cause), "{arguments:?} gave {code:?}: {output}");
    }
}

#[test]
fn a_servers_time_survives_a_kill_and_the_host_can_remove_it() {
    let home = Home::new();
    home.write("mine/short.toml", SHORT);
    home.make_key("ann");
    let times = |more: &[&str]| home.run(&[&["times", "--data-dir", "server"], more].concat());
    let visit = |server: &Server| {
        let terminal = Terminal::connect(Kind::Kitty, (80, 24), home.client(server, Some("ann")));
        terminal.wait_for("New game");
        terminal
    };
    let serve = || Server::start(&home, &["--levels", "mine", "--data-dir", "server"]);

    let server = serve();
    let terminal = visit(&server);
    terminal.tap("\r");
    terminal.press('d');
    terminal.wait_for("fastest on this server");
    let id = eventually(|| Some(times(&[]).1.split_once(" id ")?.1[..8].to_owned())).unwrap();
    drop(server);

    let server = serve();
    let terminal = visit(&server);
    terminal.tap("s\r");
    terminal.wait_for("Fastest on this server");
    assert!(times(&["--remove", &id]).1.contains("Removed from Short"));
    assert_eq!(times(&["--remove", &id]).0, 1);
    terminal.tap("s");
    terminal.wait_for("No times on this server yet");
}

#[test]
fn a_trace_gives_the_view_of_a_window() {
    let home = Home::new();
    home.write("long.toml", &format!("tiles = '''\n@{}F\n{}\n'''", ".".repeat(98), "#".repeat(100)));
    home.write("a.toml", "format = 1\ninputs = ['240 right run']");
    let trace = |flags: &[&str]| home.run(&[&["replay", "a.toml", "--level", "long.toml", "--trace"], flags].concat());
    let last =
        |flags: &[&str]| serde_json::from_str::<serde_json::Value>(trace(flags).1.lines().last().unwrap()).unwrap();

    let line = last(&["--window", "80x24"]);
    let view = |name| line["view"][name].as_f64().unwrap();
    assert_eq!([view("y"), view("w"), view("h")], [-9.5, 20.0, 11.5]);
    assert!(view("x") + 20.0 - (line["x"].as_f64().unwrap() + 0.75) >= 13.5, "{line}");
    assert!(last(&["--window", "160x45"])["view"]["w"].as_f64().unwrap() >= 26.0);
    assert_eq!(last(&["--window", "160x45", "--view", "close"])["view"]["w"], 20.0);
    assert!(last(&[])["view"].is_null());
    assert!(
        trace(&["--window", "80"]).2.contains("such as 80x24")
            && trace(&["--window", "8x2"]).2.contains("at least 40x14")
    );
}
