//! What `tilehop doctor` detects, on each kind of terminal and on none.

use crate::harness::{Home, Kind, Terminal, without_terminal};

fn doctor(home: &Home, kind: Kind, size: (u16, u16)) -> Terminal {
    let terminal = Terminal::start(kind, size, home.tilehop(&["doctor"]));
    terminal.wait_for_picture();
    terminal
}

#[test]
fn shows_releases_where_they_are_reported() {
    let home = Home::new();
    let mut terminal = doctor(&home, Kind::Kitty, (80, 24));
    terminal.wait_for("key mode: release");
    terminal.tap("d");
    terminal.wait_for("release d");
    terminal.tap("q");
    assert!(terminal.wait_for_exit().success());
    terminal.assert_restored();
    assert!(terminal.text().contains("truecolor"), "the report stays");
}

#[test]
fn advises_a_terminal_without_releases() {
    for kind in [Kind::Xterm, Kind::Silent] {
        let home = Home::new();
        let terminal = doctor(&home, kind, (80, 24));
        for text in ["key mode: hold", "256 colours", "Konsole", "Warp", "--keys latch"] {
            terminal.wait_for(text);
        }
    }
}

#[test]
fn follows_the_window_down_to_nothing_and_back() {
    let home = Home::new();
    let terminal = doctor(&home, Kind::Xterm, (80, 24));
    terminal.resize((2, 1));
    terminal.resize((120, 40));
    terminal.wait_for("120 x 40");
}

#[test]
fn measures_a_window_that_reports_no_size() {
    let home = Home::new();
    doctor(&home, Kind::Xterm, (0, 0)).wait_for("100 x 30");
}

#[test]
fn reads_the_environment_when_there_is_no_terminal() {
    let home = Home::new();
    let mut command = without_terminal(home.tilehop(&["doctor"]));
    let output = command.env("NO_COLOR", "1").output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    assert!(report.contains("characters") && report.contains("NO_COLOR is set"), "{report}");
    assert!(!report.contains('\x1b'));
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "audio")))]
fn says_why_there_is_no_sound() {
    let home = Home::new();
    let _mute_server = std::os::unix::net::UnixListener::bind(home.path("mute")).unwrap();
    for (variable, value, finding) in [
        ("PULSE_SERVER", String::new(), "none: no PulseAudio or PipeWire server was found"),
        ("PULSE_SERVER", home.path("gone\x1b[2J").display().to_string(), "none: cannot use /"),
        ("PULSE_SERVER", home.path("mute").display().to_string(), "did not let the game in"),
        ("SSH_TTY", "pts".into(), "only the terminal's bell"),
    ] {
        let output = without_terminal(home.tilehop(&["doctor"])).env(variable, value).output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(report.contains(finding) && !report.contains('\x1b'), "{report}");
    }
}
