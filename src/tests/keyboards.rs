//! Held keys where no release is reported, and other alphabets.

use std::time::Duration;

use super::{Home, PLAIN, Rig};
use crate::platform::terminal::Application;

/// Holds a key for two seconds, as X11 repeats it, and checks the screen after each arrival.
fn hold(rig: &mut Rig, key: char, always_shown: &str) {
    rig.press(key).wait(Duration::from_millis(660));
    for _ in 0..35 {
        rig.press(key).wait(Duration::from_millis(40)).sees(always_shown);
    }
    rig.wait(Duration::from_millis(300)).sees(always_shown);
}

#[test]
fn a_held_pause_key_pauses_once_and_the_next_tap_resumes() {
    let mut rig = Home::without_releases().play(PLAIN);
    hold(&mut rig, 'p', "Resume");
    rig.tap("p").ticks(10).lacks("Resume");
}

#[test]
fn a_held_quit_key_does_not_confirm_itself() {
    let mut rig = super::tour::pack(Home::without_releases(), PLAIN, PLAIN).title();
    rig.choose("New game").ticks(100).tap("\n").ticks(100);
    hold(&mut rig, 'q', "again");
    assert!(!rig.app.is_finished());
}

#[test]
fn cyrillic_and_greek_play_and_another_alphabet_is_pointed_to_the_arrows() {
    for right in ['в', 'δ'] {
        let home = Home::without_releases();
        home.play(PLAIN).press(right).ticks(5).stop();
        assert_eq!(Vec::from_iter(home.recording().inputs.entries()), ["5 right"]);
    }
    Home::without_releases().play(PLAIN).ticks(400).tap("ג").ticks(1).sees("Use the arrows");
}

#[test]
fn help_speaks_for_the_key_mode_and_keeps_the_tools_for_its_second_page() {
    Home::new().play(PLAIN).tap("?").sees("X/Shift").sees("hold it").lacks("Short hop").lacks("Hold mode");
    let mut rig = Home::without_releases().play(PLAIN);
    rig.tap("?").sees("Short hop").lacks("Shift").lacks("hold it").lacks("overlay");
    rig.tap("d").sees("Collision overlay").lacks("Move left");
}
