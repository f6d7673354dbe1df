//! However the game ends or stops, the terminal comes back whole.

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Emulator, Home, Kind, TILEHOP, Terminal, without_terminal};

/// The doctor's screen is run as the game is, and shows each key that reaches it.
fn start(home: &Home, kind: Kind, remote: bool) -> Terminal {
    let mut command = home.tilehop(&["doctor"]);
    if remote {
        command.env("SSH_CONNECTION", "127.0.0.1 1 127.0.0.1 22");
    }
    let terminal = Terminal::start(kind, (80, 24), command);
    terminal.wait_for_picture();
    terminal
}

/// The doctor, stopped by Ctrl-Z under a shell with job control. After Enter, the shell runs `then`.
fn suspend_in_shell(home: &Home, then: &str) -> Terminal {
    let script = format!(r#"set -m; "$0" doctor; echo Stopped; read -r line; {then}; read -r line"#);
    let terminal = Terminal::start(Kind::Kitty, (80, 24), home.command("sh", &["-c", &script, TILEHOP]));
    terminal.wait_for_picture();
    terminal.send("\x1b[122;5u");
    terminal.wait_for("Stopped");
    terminal
}

#[test]
fn ctrl_c_restores_every_kind_of_terminal() {
    for (kind, remote) in [(Kind::Kitty, false), (Kind::Kitty, true), (Kind::Xterm, false), (Kind::Silent, false)] {
        let home = Home::new();
        let mut terminal = start(&home, kind, remote);
        terminal.send(if kind == Kind::Kitty { "\x1b[99;5u" } else { "\x03" });
        assert!(terminal.wait_for_exit().success());
        terminal.assert_restored();
    }
}

#[test]
fn a_signal_restores_the_terminal_and_is_the_cause_of_death() {
    for (signal, name) in [(Signal::INT, "Interrupt"), (Signal::TERM, "Terminated"), (Signal::HUP, "Hangup")] {
        let home = Home::new();
        let mut terminal = start(&home, Kind::Kitty, false);
        terminal.signal(signal);
        assert!(terminal.wait_for_exit().signal().unwrap().starts_with(name));
        terminal.assert_restored();
    }
}

#[test]
fn a_hang_up_ends_the_process() {
    for remote in [false, true] {
        let home = Home::new();
        let mut terminal = start(&home, Kind::Kitty, remote);
        terminal.hang_up();
        assert!(terminal.wait_for_exit().signal().unwrap().starts_with("Hangup"));
    }
}

#[test]
fn a_hang_up_ends_the_process_even_when_no_signal_reaches_it() {
    let home = Home::new();
    let script = r#"trap '' HUP; "$0" doctor; exit 7"#;
    let mut terminal = Terminal::start(Kind::Kitty, (80, 24), home.command("sh", &["-c", script, TILEHOP]));
    terminal.wait_for_picture();
    terminal.hang_up();
    assert_eq!(terminal.wait_for_exit().exit_code(), 7);
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let home = Home::new();
    let terminal = suspend_in_shell(&home, "fg");
    terminal.assert_restored();
    terminal.resize((100, 30));
    terminal.send("\n");
    terminal.wait_for("100 x 30");
    terminal.tap("d");
    terminal.wait_for("release d");
    terminal.tap("q");
    terminal.wait_until("the shell", Emulator::is_restored);
}

#[test]
fn the_terminal_is_set_up_again_after_sigstop_and_fg() {
    let home = Home::new();
    // An interactive shell puts the terminal in its own modes when a job stops, as `stty` does here.
    let script = r#"set -m; modes=$(stty -g); sh -c 'echo $$ > pid; exec "$0" doctor' "$0"
        stty "$modes"; echo Stopped; read -r line; fg; read -r line"#;
    let terminal = Terminal::start(Kind::Kitty, (80, 24), home.command("sh", &["-c", script, TILEHOP]));
    terminal.wait_for_picture();
    let pid = std::fs::read_to_string(home.path("pid")).unwrap().trim().parse().unwrap();
    kill_process(Pid::from_raw(pid).unwrap(), Signal::STOP).unwrap();
    terminal.wait_for("Stopped");
    terminal.send("\n");
    terminal.wait_until("a second start", |screen| {
        let starts = String::from_utf8_lossy(&screen.received).matches("\x1b[?1049h").count();
        starts == 2 && screen.text().contains("Tilehop doctor")
    });
    terminal.tap("d");
    terminal.wait_for("release d");
    terminal.tap("q");
    terminal.wait_until("the shell", Emulator::is_restored);
}

#[test]
fn a_suspended_game_can_be_killed() {
    let home = Home::new();
    let terminal = suspend_in_shell(&home, r#"kill %1; bg; wait %1; echo "ended by $(kill -l $?)""#);
    terminal.send("\n");
    terminal.wait_for("ended by TERM");
    terminal.assert_restored();
}

#[test]
fn ctrl_z_does_nothing_when_there_is_no_shell_to_return_to() {
    let home = Home::new();
    let terminal = start(&home, Kind::Xterm, false);
    terminal.send("\x1a");
    terminal.tap("d");
    terminal.wait_for("press   d");
}

#[test]
fn nothing_is_left_for_the_shell_to_read() {
    let home = Home::new();
    let script = r#""$0" doctor; echo over; read -r line; echo "[$line]""#;
    let terminal = Terminal::start(Kind::Kitty, (80, 24), home.command("sh", &["-c", script, TILEHOP]));
    terminal.wait_for_picture();
    // This release is sent at the last moment at which a terminal could still send it.
    terminal.screen().reply_once(b"\x1b[<u", "\x1b[113;1:3u");
    terminal.press('q');
    terminal.wait_for("over");
    terminal.send("typed\n");
    terminal.wait_for("[typed]");
}

#[test]
fn konsoles_wrong_places_for_keys_are_not_believed() {
    let home = Home::new();
    home.write("a.toml", "tiles = '''\n@..............................F\n################################\n'''");
    let terminal = Terminal::start(Kind::Kitty, (80, 24), home.tilehop(&["play", "a.toml"]));
    terminal.wait_for_picture();
    // P, said to be in the place of D, which would steer.
    terminal.send("\x1bP>|Konsole 26.08.0\x1b\\\x1b[112::100u");
    terminal.wait_for("Paused");
}

#[test]
fn a_burst_of_input_is_read_to_its_end() {
    for remote in [false, true] {
        let home = Home::new();
        let terminal = start(&home, Kind::Xterm, remote);
        terminal.send(&("8".repeat(3000) + "d"));
        terminal.wait_for("press   d");
    }
}

#[test]
fn late_answers_are_not_taken_for_keys() {
    let home = Home::new();
    let terminal = start(&home, Kind::Silent, false);
    terminal.send("\x1bP1$r0;48:2::1:2:3m\x1b\\\x1b[1;1R\x1b[?62cd");
    terminal.wait_for("press   d");
    assert_eq!(terminal.text().matches("press ").count(), 1, "{}", terminal.text());
}

#[test]
#[ignore = "needs tmux"]
fn runs_inside_tmux() {
    let home = Home::new();
    let tmux = ["-S", "tmux.socket", "-f", "/dev/null"];
    let mut command = home.command("tmux", &tmux);
    command.args(["new-session", TILEHOP, "doctor", ";", "set", "destroy-unattached", "on"]);
    // tmux needs the terminal's description, and kitty's comes only with kitty.
    command.env("TERM", Kind::Xterm.term());
    let mut terminal = Terminal::start(Kind::Kitty, (100, 30), command);
    terminal.wait_for("key mode: hold");
    terminal.wait_for("Play outside them");
    terminal.send("\x1b[C");
    terminal.wait_for("press   Right");
    terminal.tap("q");
    assert!(terminal.wait_for_exit().success());
}

#[test]
fn no_terminal_is_an_error_and_writes_no_escape() {
    let home = Home::new();
    let output = without_terminal(home.tilehop(&["play"])).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("needs a terminal"));
    assert!(output.stdout.is_empty());
}
