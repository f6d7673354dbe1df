use super::*;
use crate::platform::keyboard::Action;
use crate::sim::{Rules, SettingTable};

fn parse(text: &str) -> Result<Config, FileError> {
    Config::parse(&Source::new("config.toml", text))
}

#[test]
fn the_shipped_file_says_what_the_defaults_are() {
    assert_eq!(parse(DEFAULT_TEXT), Ok(Config::default()));
    assert_eq!(parse(""), Ok(Config::default()));
}

#[test]
fn the_shipped_file_lists_every_number_and_every_key() {
    fn names<T: SettingTable>(_table: T) -> Vec<&'static str> {
        T::SETTINGS.iter().map(|setting| setting.name).collect()
    }
    let Rules { physics, moves, player, score, .. } = Rules::default();
    for name in [names(physics), names(moves), names(player), names(score), names(Camera::default())].concat() {
        assert!(DEFAULT_TEXT.replace("\n# ", "\n").contains(&format!("\n{name} = ")), "{name} is missing");
    }
    let line = |action: &Action| DEFAULT_TEXT.lines().find(|line| line.starts_with(&format!("# {} = ", action.name())));
    let lines: Vec<&str> = Action::ALL
        .iter()
        .map(|action| &line(action).unwrap_or_else(|| panic!("{action:?} is missing"))[2..])
        .collect();
    assert_eq!(parse(&format!("[keys]\n{}", lines.join("\n"))), Ok(Config::default()));
}

#[test]
fn gravity_and_jump_velocity_give_a_height_and_a_time() {
    let physics = parse("[physics]\ngravity = 50\njump_velocity = 10").unwrap().rules.physics;
    assert_eq!((physics.jump_height, physics.time_to_apex), (1.0, 0.2));
}

#[test]
fn names_take_any_case_and_numbers_either_form() {
    let config = parse(
        "[Physics]\nWalk_Speed = 4\n[Display]\ncolor = 256\nrender = 'Chars'\n[keys]\nMode = 'LATCH'\njump = 'k'",
    )
    .unwrap();
    assert_eq!((config.rules.physics.walk_speed, config.key_mode), (4.0, Some(KeyMode::Latch)));
    assert_eq!(
        (config.display.color, config.display.render),
        (Some(crate::support::ColorDepth::Ansi256), Some(Painter::Chars))
    );
    assert_eq!(config.keys.describe(Action::Jump), "K");
}

#[test]
fn a_mistake_gets_its_place_and_its_cause() {
    for (text, expected) in [
        ("[physics]\njump_height = 4\ngravity = 30", "3:1: `gravity` cannot be mixed with `jump_height`"),
        ("[physics]\njump_velocity = 9\ntime_to_apex = 1", "2:1: `jump_velocity` cannot be mixed with `time_to_apex`"),
        ("[physics]\ngravity = 0.1", "2:11: this makes jump_height"),
        ("[physics]\njump_hieght = 4", "2:1: unknown key `jump_hieght`; did you mean `jump_height`?"),
        ("[phisics]", "1:2: unknown key `phisics`; did you mean `physics`?"),
        ("[physics]\ntime_to_apex = 0", "2:16: `time_to_apex` is out of range: it must be from 0.02 to 5"),
        ("[physics]\nrun_speed = nan", "2:13: `run_speed` must be a number from 0.1 to 1000, not NaN"),
        ("[player]\nlives = 2.5", "2:9: `lives` must be a whole number"),
        ("[keys]\njump = 'spcae'", "2:8: unknown key `spcae`; did you mean `space`?"),
        ("[kinds.walkr]", "1:8: unknown kind `walkr`; did you mean `walker`?"),
        ("[display]\noverlay_solid = '#12'", "2:17: `overlay_solid` must be a colour"),
        ("format = 9", "1:10: format 9 is newer"),
    ] {
        let complaint = parse(text).unwrap_err().one_line();
        assert!(complaint.starts_with(&format!("config.toml:{expected}")), "{complaint}");
    }
}

#[test]
fn another_programs_config_is_passed_over_but_a_broken_one_of_ours_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let is_ours = |text: &str| {
        std::fs::write(folder.path().join(FILE_NAME), text).unwrap();
        is_tilehops(&folder.path().join(FILE_NAME))
    };
    for foreign in [
        "title = 'My blog'\n[params]",
        "not toml at all",
        "theme = 'onedark'\n[editor]\nmouse = false\n[keys.normal]\nC-s = ':w'",
        "[keys.normal]\nC-s = ':w'",
        "server = 'a'\nport = 1\n[keys]\nquit = 'q'",
        "[core]\neditor = 'vi'\n[display]\nwidth = 800",
    ] {
        assert!(!is_ours(foreign), "{foreign}");
    }
    for ours in [
        DEFAULT_TEXT,
        "physics.walk_speed = 3",
        "physics = { walk_speed = 3 }\nmine = 1",
        "[Physics]\nwalk_speed = = 3",
        "[physics\nwalk_speed = 3",
        "[phisics]\njump_height = 3",
        "[physics]\nbounciness = 3",
        "jump_height = 3",
        "[physics]\njump_hieght = 3\n[cheats]\nfly = true",
        "[keys]\njmup = 'k'",
        "[kinds.dragon]\nspeed = 3",
        "[presets.mine.physics]\nskid = 3",
        "[sound.files]\njump = 'a.wav'",
    ] {
        assert!(is_ours(ours), "{ours}");
    }
}

#[test]
fn pinning_twice_is_pinning_once() {
    let pins =
        |text: &str| Source::new("pins", text).parse(|mut file| read_pins(&mut file, &Default::default())).unwrap();
    let rules = parse("physics.jump_height = 3.3").unwrap().rules;
    for gravity in 10..90 {
        let pack = pins(&format!("physics.gravity = {gravity}.1"));
        for pins in [pack.overlaid(&pins("physics.jump_height = 2.7")), pack] {
            assert_eq!(rules.pinned(&pins).pinned(&pins), rules.pinned(&pins));
        }
    }
}

#[test]
fn lift_momentum_is_written_down_only_once_it_is_set() {
    for line in ["", "lift_momentum = false\n", "lift_momentum = true\n"] {
        let rules = parse(&format!("[moves]\npound = true\n[physics]\n{line}")).unwrap().rules;
        assert_eq!(parse(&write_rules(&rules)).unwrap().rules, rules);
        let track = crate::game::level::describe_rules(&rules);
        assert_eq!(track.replace("physics.", ""), format!("moves.pound = true\n{line}"));
    }
}
