use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::style::Color;

use super::tour::pack;
use super::{Home, PIT, PLAIN, SHORT};
use crate::platform::keyboard::{Action, Bindings};
use crate::platform::terminal::Application;
use crate::support::ColorDepth;

#[test]
fn help_lists_the_keys_as_they_are_bound() {
    let mut home = Home::without_releases();
    home.config.keys = toml::from_str("jump = 'k'").unwrap();
    assert_snapshot!(home.play(PLAIN).tap("?").text());
}

#[test]
fn a_menu_needs_no_wake_and_no_redraw() {
    let mut rig = pack(Home::new(), SHORT, PIT).title();
    for label in ["New game", "Levels", "Saved levels", "Settings", "Help"] {
        rig.choose(label).stop();
        rig.ticks(1).buffer();
        rig.ticks(600);
        assert_eq!((rig.app.next_wake(), rig.app.needs_redraw()), (None, false), "{label}");
        rig.tap("\x1b");
    }
}

#[test]
fn esc_at_the_title_only_points_at_quit() {
    let mut rig = pack(Home::new(), SHORT, PIT).title();
    assert!(rig.tap("\x1b\x1b").sees("▸ Quit").tap("\n").app.is_finished());
}

#[test]
fn settings_act_at_once_and_are_kept() {
    let home = pack(Home::new(), SHORT, PIT);
    let mut rig = home.title();
    assert_snapshot!(rig.choose("Settings").text());
    rig.choose("Key mode").tap("d").choose("Colour").tap("dd").sees("16 colours").stop();

    let mut rig = home.play(PLAIN);
    let is_named = |color| !matches!(color, Color::Rgb(..) | Color::Indexed(_));
    assert!(rig.sees("Latch mode").buffer().content.iter().all(|cell| is_named(cell.fg) && is_named(cell.bg)));
}

#[test]
fn release_mode_saved_on_one_terminal_does_not_jam_another() {
    let mut home = pack(Home::new(), SHORT, PIT);
    home.title().choose("Settings").tap("a").lacks("auto (release)").sees("release").stop();
    home.capabilities.key_releases = false;
    home.play(PLAIN).sees("Hold mode");
}

#[test]
fn a_rebound_key_swaps_plays_and_can_be_reset() {
    let home = Home::new();
    let mut rig = home.play(PLAIN);
    rig.tap("p").choose("Settings").choose("Keys").choose("Jump").sees("Press the new key").tap("x");
    rig.sees("\"Run\" is now Space").stop();

    let mut rig = home.play(PLAIN);
    rig.press('x').ticks(1).press(' ').ticks(1).stop();
    assert_eq!(Vec::from_iter(home.recording().inputs.entries()), ["1 jump", "1 run jump"]);
    rig.tap("p").choose("Settings").choose("Keys").choose("Reset").tap("s").sees("X/Shift");
}

#[test]
fn the_bell_rings_only_if_asked_for_and_not_muted() {
    let mut home = Home::new();
    assert!(!home.play(PIT).hold_until("d", "✕ 1").app.take_bell());
    home.config.sound.bell = true;
    let mut rig = home.play(PIT);
    assert!(rig.hold_until("d", "✕ 1").app.take_bell());
    assert!(!rig.tap("m").hold_until("d", "✕ 2").app.take_bell());
}

#[test]
fn no_color_or_no_utf8_keeps_every_screen_to_ascii() {
    for (color, utf8, name) in [(ColorDepth::None, true, "Short"), (ColorDepth::Ansi256, false, "Café")] {
        let mut home = pack(Home::new(), &SHORT.replace("Short", name), PIT);
        (home.capabilities.color, home.capabilities.utf8) = (color, utf8);
        let mut rig = home.title();
        for key in "s\nqw\n\npsss\ns\n".chars() {
            let cells = rig.tap(&key.to_string()).buffer().content;
            assert!(cells.iter().all(|cell| cell.symbol().is_ascii()), "{}", rig.text());
            let is_plain = cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset));
            assert_eq!(is_plain, color == ColorDepth::None);
        }
        rig.sees("Move left");
    }
}

#[test]
fn saved_levels_lists_levels_packs_and_unfinished_work() {
    let home = pack(Home::new(), SHORT, PIT);
    home.write("data/levels/a.toml", SHORT);
    home.write("data/levels/draft.toml", "tiles = '@'");
    home.write("data/levels/a.run.toml", "inputs = []");
    home.write("data/levels/mine/pack.toml", "title = 'My Pack'\nlevels = ['b.toml']");
    home.write("data/levels/mine/b.toml", PIT);
    let mut rig = home.title();
    rig.choose("Saved levels").sees("unfinished").lacks("a.run");
    rig.choose("Short").finish("d").sees("Level clear").tap("q");
    rig.choose("My Pack").choose("New game").sees("Pit");
}

#[test]
fn a_damaged_save_is_reported() {
    let home = pack(Home::new(), SHORT, PIT);
    home.write("data/save.toml", "\0\0\0");
    let mut rig = home.title();
    rig.stop();
    rig.ticks(1).sees("save.toml.damaged-1");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    /// As a guest on a server, who can write no file by any key.
    #[test]
    fn no_keys_at_no_size_panic(steps in prop::collection::vec(("[\n\n\n\x1bssswdap?onbvrqg ]{1,6}", 1..100_u16, 1..32_u16, 0..40_u32), 30)) {
        let home = pack(Home::new(), SHORT, PIT);
        let host = home.host();
        let mut rig = home.visit(&host, "あいうえおかきく", None);
        for (keys, columns, rows, ticks) in steps {
            if rig.app.is_finished() {
                rig = home.visit(&host, "guest", None);
            }
            rig.resize(80, 24).tap(&keys).press('d').ticks(ticks).resize(40, 14).buffer();
            rig.resize(columns, rows).buffer();
        }
    }
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../docs/playing.md");
    let keys = Action::ALL.iter().map(|&key| format!("| {} | {} |", Bindings::default().describe(key), key.label()));
    for entry in keys {
        assert!(manual.contains(&entry), "{entry}");
    }
}
