//! The terminal's keys and the server's answers, as a script.

use std::sync::mpsc;

use super::*;

/// Runs words that are 10 ms apart: `d` arrives from the terminal, the server says `+d` is down or `-d` is up, and `~`
/// is a second of silence. Gives the events, with `=` for a repeat, the keys that were asked about, and the final state.
fn run(script: &str) -> (String, String, X11Releases) {
    let (questions, asked) = mpsc::sync_channel(MOST_KEYS);
    let (mut keys, mut now, mut events) = (X11Keys::new(questions), Duration::ZERO, Vec::new());
    for word in script.split(' ') {
        now += Duration::from_millis(if word == "~" { 1000 } else { 10 });
        let code = KeyCode::Char(word.chars().last().unwrap());
        events.extend(match &word[..1] {
            "~" => keys.expire(now),
            "+" | "-" => keys.answered(&[(code, word.starts_with('+'))], now),
            _ => keys.arrived(code.into(), now),
        });
    }
    let word = |key: KeyEvent| {
        let sign = match key.kind {
            KeyEventKind::Press => '+',
            KeyEventKind::Repeat => '=',
            KeyEventKind::Release => '-',
        };
        format!("{sign}{}", key.code)
    };
    let events = Vec::from_iter(events.into_iter().map(word)).join(" ");
    (events, asked.try_iter().filter_map(|code| code.as_char()).collect(), keys.state())
}

#[test]
fn a_direction_stays_down_through_a_jump_and_only_their_keys_are_asked_about() {
    assert_eq!(run("d +d w +w -w d -d"), ("+d +w -w =d =d -d".into(), "dw".into(), X11Releases::InUse));
}

#[test]
fn a_server_that_sees_no_key_is_never_believed() {
    assert_eq!(run("d -d d -d w -w"), ("+d +d +w".into(), "ddw".into(), X11Releases::No));
}

#[test]
fn a_tap_that_is_too_quick_to_see_is_let_go_and_several_end_the_use_of_the_server() {
    assert_eq!(run("x +x -x d -d"), ("+x -x +d -d".into(), "xd".into(), X11Releases::InUse));
    let (events, _, state) = run("x +x -x a -a b -b c -c d -d");
    assert_eq!((&*events, state), ("+x -x +a -a +b -b +c -c +d", X11Releases::No));
}

#[test]
fn a_late_repeat_is_no_press_and_a_quick_second_press_is() {
    assert_eq!(run("x +x -x p +p p -p p -p").0, "+x -x +p =p -p");
    assert_eq!(run("x +x -x p +p p -p p +p -p").0, "+x -x +p =p -p +p -p");
}

#[test]
fn a_server_that_hangs_leaves_no_key_down_and_is_used_again_when_it_recovers() {
    let (events, _, state) = run("x +x -x d +d ~ a");
    assert_eq!((&*events, state), ("+x -x +d -d +a", X11Releases::No));
    assert_eq!(run("x +x -x d +d ~ -d a +a -a").2, X11Releases::InUse);
}

#[test]
fn only_this_machines_display_is_used_and_never_over_ssh() {
    assert_eq!(local_display(":0.1", false).as_deref(), Some("unix/:0.1"));
    for (display, is_remote) in [(":0", true), ("localhost:10.0", false), ("/tmp/launch/x:0", false), ("", false)] {
        assert_eq!(local_display(display, is_remote), None, "{display}");
    }
}
