//! The camera as a player meets it: its keys, the choice of view, and the words that are laid over the picture.

use crossterm::event::KeyEventKind;

use super::{Home, Rig};
use crate::game::config::Painter;
use crate::game::level::LoadedLevel;
use crate::platform::keyboard::KeyMode;
use crate::support::Source;
use crate::ui::screens::Play;

/// A floor with the hero 60 tiles from each end, and `rock` rows of ground.
fn field(rock: usize) -> String {
    let (air, ground, gap) = (".\n".repeat(30), format!("{}\n", "#".repeat(122)).repeat(rock), ".".repeat(60));
    format!("tiles = '''\n{air}{gap}@{gap}F\n{ground}'''\n")
}

/// In characters, so that the hero can be found in the text.
fn play(home: &Home, level: &str, mode: KeyMode) -> Rig {
    let level = LoadedLevel::parse(Source::new("field.toml", level)).unwrap();
    let mut rig = home.start(|context| {
        (context.flags.painter, context.flags.key_mode) = (Some(Painter::Chars), Some(Some(mode)));
        Play::level(level, None, context)
    });
    rig.ticks(1).buffer();
    rig
}

/// The hero's column and row.
fn hero(rig: &mut Rig) -> (usize, usize) {
    let text = rig.text();
    text.lines().enumerate().find_map(|(row, line)| Some((line.find('@')?, row))).unwrap_or_else(|| panic!("{text}"))
}

/// As a keyboard does it.
fn hold(rig: &mut Rig, key: char, mode: KeyMode, ticks: u32) {
    let repeat = if mode == KeyMode::Release { KeyEventKind::Repeat } else { KeyEventKind::Press };
    rig.press(key).ticks(30);
    (0..(ticks - 30) / 2).for_each(|_| _ = rig.key(key, repeat).ticks(2));
}

#[test]
fn a_player_looks_ahead_up_and_down_in_every_key_mode() {
    for mode in [KeyMode::Release, KeyMode::Hold, KeyMode::Latch] {
        let home = if mode == KeyMode::Release { Home::new() } else { Home::without_releases() };
        for (key, way) in [('l', (-1, 0)), ('s', (0, -1)), ('i', (0, 1))] {
            let mut rig = play(&home, &field(30), mode);
            let before = hero(&mut rig);
            hold(&mut rig, key, mode, 150);
            let during = hero(&mut rig);
            assert_eq!((during.0.cmp(&before.0) as i32, during.1.cmp(&before.1) as i32), way, "{key} in {mode:?}");
            if mode == KeyMode::Release {
                rig.key(key, KeyEventKind::Release);
            }
            // A latched look up lasts until another key.
            if (mode, key) != (KeyMode::Latch, 'i') {
                assert_eq!(hero(rig.ticks(150)), before, "{key} in {mode:?}");
            }
        }
    }
}

#[test]
fn the_key_goes_between_close_and_wide_and_the_choice_is_kept() {
    let home = Home::new();
    home.play(&field(3)).resize(160, 45).tap("u").sees("The view is close: 20 by 11 tiles.").stop();
    let mut rig = home.play(&field(3));
    rig.resize(160, 45).tap("p").choose("Settings").sees("close (20 by 11)");
    rig.choose("View").sees("wide (26 by 14)").tap("d").sees("auto (26 by 14)");
}

#[test]
fn a_server_keeps_a_players_view() {
    let home = Home::new();
    home.write("pack/field.toml", &field(3));
    let host = home.host();
    home.visit(&host, "ann", Some(1)).resize(160, 45).choose("Settings").choose("View").sees("close (20 by 11)").stop();
    home.visit(&host, "ann", Some(1)).resize(160, 45).choose("Settings").sees("close (20 by 11)");
}

#[test]
fn a_window_with_room_for_one_view_says_so() {
    Home::new().play(&field(3)).tap("u").sees("room for one view only. V shows more");
}

#[test]
fn a_notice_goes_to_the_top_rather_than_cover_the_hero_or_the_floor() {
    for (rock, row) in [(30, 23), (1, 1)] {
        let mut rig = play(&Home::new(), &field(rock), KeyMode::Release);
        let text = rig.tap("m").text();
        assert_eq!(text.lines().position(|line| line.contains("Sound is muted")), Some(row), "{text}");
    }
}

#[test]
fn a_sign_covers_neither_the_hero_nor_the_ground_below_a_ledge() {
    let (air, cliff, words) = (".\n".repeat(20), "#".repeat(30) + "\n", "Mind the drop. ".repeat(8));
    let ground = format!("{}\n", "#".repeat(60)).repeat(9);
    let sign = format!("[[objects]]\nkind = 'sign'\nx = 29\ny = 20\ntext = '{words}'");
    let tiles = format!("tiles = '''\n{air}{}@{}F\n{}{ground}'''\n", ".".repeat(29), ".".repeat(29), cliff.repeat(8));
    let (with, without) =
        (Home::new().play(&(tiles.clone() + &sign)).ticks(1).buffer(), Home::new().play(&tiles).ticks(1).buffer());
    let is_text = |position| with[position].symbol().chars().all(|it| it.is_alphabetic());
    let words = Vec::from_iter(with.area.positions().filter(|&it| it.y > 0 && is_text(it)));
    // The hero is in columns 28 to 32, and all of the drop is to their right.
    assert!(words.len() > 80 && words.iter().all(|word| word.x < 26), "{with:?}");
    assert!(with.area.positions().filter(|it| it.x > 34).all(|it| with[it] == without[it]));
}
