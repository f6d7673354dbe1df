//! The clipboard, flips, rows and columns, and what they leave in the file.

use super::*;

const SLOPE: &str = "tiles = '''\n......\n@./#.F\n##>###\n'''\n";

#[test]
fn a_flip_turns_slopes_and_belts_round_and_a_second_puts_them_back() {
    let flipped = after(SLOPE, "^akf");
    assert!(flipped.contains("F.#\\.@\n###1##") && flipped.contains("speed = -4"), "{flipped}");
    assert_eq!(after(SLOPE, "^akfkf"), SLOPE);
}

#[test]
fn a_column_or_a_row_comes_and_goes_and_what_lies_beyond_keeps_its_links() {
    let level = format!("{SLOPE}objects = [{{ kind = 'door', x = 1, y = 1, to = [4, 1] }}]\n");
    let wider = after(&level, "kc");
    assert!(wider.contains("@../#.F\n##.>###") && wider.contains("x = 1, y = 1, to = [5, 1]"), "{wider}");
    assert_eq!(after(&level, "kckx"), level);
    assert!(after(&level, "↑kd").contains("'''\n@./#.F\n##>###\n'''"));
    assert_eq!(after(&level, "krkd"), level);
}

#[test]
fn choosing_from_the_palette_fills_the_selection() {
    assert!(after(SLOPE, "↑s →→ 2").contains("\n..XXX.\n"));
}

#[test]
fn what_is_copied_in_one_level_is_pasted_in_another_with_its_meaning() {
    let home = Home::without_releases();
    home.write("a.toml", "tiles = '@.1F'\nlegend.1 = { kind = 'spring', height = 12 }");
    home.write("b.toml", "tiles = '@..1F'\nlegend.1 = 'coin'");
    open(&home, "a.toml").keys("c");
    open(&home, "b.toml").keys("v ^s");
    let pasted = read(&home, "b.toml");
    assert!(pasted.contains("@.21F") && pasted.contains("height = 12"), "{pasted}");
}

#[test]
fn a_sign_in_the_legend_is_changed_on_its_own_line() {
    let level = "tiles = '@.1F'\n[legend]\n1 = { kind = \"sign\", text = \"Old\" } # mine\n";
    assert_eq!(after(level, "\nNew\n\x1b"), level.replace("Old", "New"));
}

#[test]
fn a_setting_that_is_taken_back_leaves_no_key_and_no_empty_table() {
    let level = format!("time = 90\n{SLOPE}\n[colors]\nsky = 'red'\n");
    assert_eq!(after(&level, "l↓↓⌫↓⌫\x1b"), SLOPE);
}

#[test]
fn a_read_only_file_is_said_to_be_so_at_once() {
    let home = Home::without_releases();
    let path = home.write("level.toml", SLOPE);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    open(&home, "level.toml").sees("level.toml is read-only");
}

#[test]
fn the_banner_goes_once_a_changed_file_is_back() {
    let home = Home::without_releases();
    home.write("level.toml", SLOPE);
    let mut rig = open(&home, "level.toml");
    rig.keys("↑ ").ticks(2);
    home.write("level.toml", "tiles = '@F'");
    rig.comes_to_see("changed outside");
    home.write("level.toml", SLOPE);
    rig.comes_to(|rig| !rig.shows("changed outside")).lacks("changed outside");
}
