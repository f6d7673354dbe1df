//! Tuning for one level: by the forms, by the panel in a test, and by pinning the config.

use super::*;
use crate::game::config::Config;

const LEVEL: &str = "tiles = '''\n@....F\n######\n'''\n";
const PINNED: &str = "tiles = '''\n@....F\n######\n'''\n\n[physics]\nwalk_speed = 3 # slow\n";

/// With a config of its own, and a pack that lists the level.
fn home(level: &str) -> Home {
    let mut home = Home::without_releases();
    home.config.path = Some(home.write("config.toml", "# Mine\n"));
    home.write("pack.toml", "levels = ['level.toml']\n");
    home.write("level.toml", level);
    home
}

fn files(home: &Home) -> [String; 3] {
    ["level.toml", "pack.toml", "config.toml"].map(|name| read(home, name))
}

impl Rig {
    /// Slowly enough that two presses of one key are not taken for a hold.
    fn strokes(&mut self, keys: &[&str]) -> &mut Self {
        keys.iter().fold(self, |rig, key| rig.keys(key).wait(Duration::from_secs(2)))
    }
}

#[test]
fn the_panel_saves_to_the_one_file_that_is_chosen() {
    for (index, label) in ["This level", "Its pack", "Your config"].into_iter().enumerate() {
        let home = home(LEVEL);
        let mut expected = files(&home);
        open(&home, "level.toml").strokes(&["t", "t", "\n6\n", "^s"]).choose(label).sees("Saved to");
        let saved = files(&home);
        assert!(saved[index].contains("[physics]\nwalk_speed = 6"), "{saved:?}");
        expected[index] = saved[index].clone();
        assert_eq!(saved, expected);
    }
}

#[test]
fn a_pinned_value_changes_in_sight_and_never_reaches_the_config() {
    let home = home(PINNED);
    let mut rig = open(&home, "level.toml");
    rig.strokes(&["t", "t", "\n6.5\n"]).sees("walk_speed pin*").sees("6.5");
    rig.keys("^s").choose("Your config").sees("this level pins were");
    assert_eq!(read(&home, "config.toml"), "# Mine\n");
    rig.keys("^s").choose("This level").lacks("pin*");
    assert_eq!(read(&home, "level.toml"), PINNED.replace("= 3", "= 6.5"));
}

#[test]
fn one_key_goes_between_two_sets_of_values_and_a_set_is_kept_by_name() {
    let home = home(LEVEL);
    let mut rig = open(&home, "level.toml");
    rig.strokes(&["t", "t", "\n6.25\n", "8"]).sees("set A").lacks("6.25");
    rig.strokes(&["8"]).sees("set B").sees("6.25");
    rig.strokes(&["7", "\n", "brisk\n", "0"]).lacks("6.25").keys("7").choose("brisk").sees("6.25");
    let config = Config::load(&home.path("config.toml")).unwrap();
    assert_eq!((config.rules.physics.walk_speed, config.presets[0].1.physics.walk_speed), (4.7, 6.25));
}

#[test]
fn the_forms_pin_physics_moves_and_kinds_and_unpin_them_again() {
    let home = home(LEVEL);
    let mut rig = open(&home, "level.toml");
    rig.keys("l")
        .click_on("physics")
        .keys("5.5\n\x1bl")
        .click_on("moves")
        .keys("→\x1bl↑↑\n")
        .click_on("lift")
        .keys("7\n\x1b^s");
    let tables = "\n[physics]\nwalk_speed = 5.5\n\n[moves]\nwall_jump = true\n\n[kinds.lift]\nspeed = 7\n";
    assert_eq!(read(&home, "level.toml"), format!("{LEVEL}{tables}"));
    let mut rig = open(&home, "level.toml");
    rig.keys("l")
        .click_on("physics")
        .keys("⌫\x1bl")
        .click_on("moves")
        .keys("⌫\x1bl↑↑\n")
        .click_on("lift")
        .keys("⌫\x1b^s");
    assert_eq!(read(&home, "level.toml"), LEVEL);
}

#[test]
fn a_verdict_that_rests_on_the_config_says_so_and_offers_to_pin_it() {
    let mut home = home(&format!("tiles = '''\n{}@.X.F\n#####\n'''\n", "..X..\n".repeat(5)));
    home.config.rules.physics.jump_height = 6.5;
    let mut rig = open(&home, "level.toml");
    rig.comes_to_see("only with your config").sees("jump_height = 6.5");
    rig.keys("j^s").comes_to_see("can be finished, ");
    assert!(read(&home, "level.toml").ends_with("[physics]\njump_height = 6.5\n"));
}

const WITH_AREA: &str = "tiles = '''\n@....F\n######\n'''\n\n[[objects]]\nkind = 'area'\nx = 0\ny = 0\n\n\
    [objects.physics]\n# Like mud\nwalk_speed = 3 # slow\n";

#[test]
fn an_areas_form_edits_its_tables_and_keeps_their_comments() {
    let home = home(&WITH_AREA.replace("x = 0", "x = 2"));
    let mut rig = open(&home, "level.toml");
    rig.keys("\n").sees("1 of its own").click_on("physics").sees("In this area: physics").keys("2.5\n\x1b");
    rig.click_on("moves").keys("↓→\x1b\x1b^s");
    let expected = WITH_AREA.replace("x = 0", "x = 2").replace("= 3", "= 2.5");
    assert_eq!(read(&home, "level.toml"), expected.replace("y = 0\n", "y = 0\nmoves = { dash = true }\n"));
}

#[test]
fn the_panel_marks_what_an_area_sets_and_has_the_hills_preset() {
    let home = home(WITH_AREA);
    let mut rig = open(&home, "level.toml");
    rig.strokes(&["t", "t"])
        .sees("walk_speed area")
        .sees("In this area it is 3.")
        .sees("9 hills 0 reset O overlay ^S save");
    rig.strokes(&["9"]).sees("13");
}

#[test]
fn hit_points_and_dashes_are_tuned_shown_and_saved() {
    let home = home(LEVEL);
    let mut rig = open(&home, "level.toml");
    rig.strokes(&["t", "t", "↑", "\n2\n", "↑", "↑", "↑", "↑", "\n", "↑", "↑", "\n3\n"]).sees("HP ");
    rig.keys("^s").choose("Your config");
    assert_eq!(
        read(&home, "config.toml").replace("\n\n", "\n").replace("# Mine\n", ""),
        "[moves]\ndash = true\ndashes = 2\n[player]\nhit_points = 3\n"
    );
}
