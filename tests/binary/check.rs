//! `tilehop check`, as a person and as a script use it.

use serde_json::Value;

use crate::harness::{Home, Kind, Terminal};

const EASY: &str = "tiles = '''\n.@.......F.\n####...####\n'''\n";
const IMPOSSIBLE: &str = "tiles = '''\n.@......................F.\n####....................##\n'''\n";
const BROKEN: &str = "tiles = '''\n.@..§..F.\n#########\n'''\n";

/// The exit status, each line of standard output as JSON, and standard error.
fn json(home: &Home, command: &str) -> (i32, Vec<Value>, String) {
    let (status, output, errors) = home.run(&Vec::from_iter(command.split(' ')));
    (status, output.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), errors)
}

fn statuses(lines: &[Value]) -> Vec<String> {
    lines
        .iter()
        .map(|line| format!("{} {}", line["status"].as_str().unwrap(), line["file"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_folder_stands_for_its_levels_and_nothing_else() {
    let home = Home::new();
    home.write("f/b.toml", EASY);
    home.write("f/a/broken.toml", BROKEN);
    for other in ["f/config.toml", "f/b.run.toml", "f/notes.txt", "f/.git/x.toml"] {
        home.write(other, "not a level");
    }
    let (status, lines, errors) = json(&home, "check f --json");
    assert_eq!(status, 1);
    assert_eq!(statuses(&lines), ["invalid f/a/broken.toml", "ok f/b.toml"]);
    assert_eq!((&lines[0]["problems"][0]["line"], &lines[0]["problems"][0]["column"]), (&2.into(), &5.into()));
    assert!(errors.contains("f/a/broken.toml:2:5"), "{errors}");
}

#[test]
fn a_pack_is_checked_in_its_order_and_under_its_physics() {
    let home = Home::new();
    home.write(
        "p/pack.toml",
        "levels = ['z.toml', 'gone.toml']\n[physics]\njump_height = 0.25\ntime_to_apex = 0.02\nrun_jump_bonus = 0",
    );
    home.write("p/z.toml", EASY);
    let (_, lines, _) = json(&home, "check p --budget 20000 --json");
    assert_eq!(statuses(&lines), ["unsolved p/z.toml", "invalid p/gone.toml"]);
    assert_eq!(lines[0]["pins_physics"], true);
}

#[test]
fn a_pack_file_is_known_in_any_letter_case() {
    let home = Home::new();
    home.write("p/Pack.TOML", "levels = ['z.toml']");
    home.write("p/z.toml", EASY);
    let (status, lines, _) = json(&home, "check p/Pack.TOML --json");
    assert_eq!((status, statuses(&lines)), (0, vec!["ok p/z.toml".into()]));
}

#[test]
fn what_holds_no_level_fails() {
    let home = Home::new();
    home.write("empty/notes.txt", "");
    home.write("p/pack.toml", "levles = []");
    home.write("c/config.toml", "[physics]\nrun_speed = -1");
    let (status, lines, _) = json(&home, "check empty p c/config.toml nowhere --json");
    assert_eq!(status, 1);
    assert_eq!(statuses(&lines), ["invalid empty", "invalid p/pack.toml", "invalid c/config.toml", "invalid nowhere"]);
}

#[test]
fn a_saved_run_wins_when_replayed() {
    let home = Home::new();
    home.write("f/world/one.toml", EASY);
    for keys in ["release", "hold"] {
        let (status, lines, _) = json(&home, &format!("check f --solve --keys {keys} --save-runs {keys} --json"));
        assert_eq!((status, statuses(&lines)), (0, vec!["solved f/world/one.toml".into()]));
        let (_, trace, warnings) = json(&home, &format!("replay {keys}/world/one.run.toml --trace"));
        assert_eq!(trace.last().unwrap()["outcome"], "won");
        assert_eq!(lines[0]["ticks"], trace.len());
        assert_eq!(warnings, "");
    }
}

#[test]
fn one_run_never_overwrites_another() {
    let home = Home::new();
    home.write("a/one.toml", EASY);
    home.write("b/one.toml", EASY);
    let (status, _, errors) = json(&home, "check a b --solve --save-runs runs --json");
    assert_eq!(status, 1);
    assert!(errors.contains("would both be saved as one.run.toml"), "{errors}");
}

#[test]
fn unfair_places_are_warnings_that_point_into_the_file() {
    let home = Home::new();
    let sky = "............#####\n".repeat(6);
    let shaft = "#####.......#####\n".repeat(14);
    let blind = format!("{sky}.@..........#####\n{shaft}#####..........F.\n#####..##...#####\n");
    let trap = format!(".@..........F....\n{}#################\n", "#####...#########\n".repeat(7));
    for (code, tiles, line, columns) in [
        ("blind-landing", blind.as_str(), 8, 5..=5),
        ("unsafe-rest", ".@....e..F\n##########\n", 2, 2..=2),
        ("trap", trap.as_str(), 9, 6..=8),
    ] {
        home.write("level.toml", &format!("tiles = '''\n{tiles}'''"));
        let (status, lines, errors) = json(&home, "check level.toml --solve --json");
        assert_eq!((status, statuses(&lines)), (0, vec!["solved level.toml".into()]));
        let [problem] = &lines[0]["problems"].as_array().unwrap()[..] else { panic!("{errors}") };
        assert!(problem["code"] == code && problem["severity"] == "warning" && problem["line"] == line, "{problem}");
        assert!(columns.contains(&problem["column"].as_u64().unwrap()), "{problem}");
        assert_eq!(json(&home, "check level.toml --json").2, "");
    }
}

#[test]
fn unsolved_points_into_the_file() {
    let home = Home::new();
    home.write("gap.toml", IMPOSSIBLE);
    let (status, lines, errors) = json(&home, "check gap.toml --solve --budget 20000 --json");
    assert_eq!(status, 1);
    assert_eq!(lines[0]["stuck"], serde_json::json!({"x": 3, "y": 0, "line": 2, "column": 4}));
    assert!(errors.contains("gap.toml:2:4") && errors.contains("20000 states"), "{errors}");
}

#[test]
fn a_config_shows_which_levels_its_physics_break() {
    let home = Home::new();
    home.write("easy.toml", EASY);
    home.write("slow.toml", "[physics]\nwalk_speed = 1.5\nrun_speed = 1.5");
    assert_eq!(json(&home, "check easy.toml --budget 30000 --json").0, 0);
    assert_eq!(json(&home, "check easy.toml --budget 30000 --json --config slow.toml").0, 1);
}

#[test]
fn a_terminal_shows_progress() {
    let home = Home::new();
    home.write("easy.toml", EASY);
    home.write("gap.toml", IMPOSSIBLE);
    let command = home.tilehop(&["check", "easy.toml", "gap.toml", "--budget", "1000000000000"]);
    let terminal = Terminal::start(Kind::Xterm, (80, 24), command);
    terminal.wait_for("solved   easy.toml");
    terminal.wait_for("] 1/2");
}

#[test]
fn a_config_is_known_by_its_content() {
    let home = Home::new();
    home.write("floaty.toml", "format = 1\n[physics]\ntime_to_apex = 0.7");
    home.write("slip.toml", "[physics]\njump_hieght = 3");
    home.write("level/config.toml", BROKEN);
    let (_, lines, errors) = json(&home, "check floaty.toml slip.toml level/config.toml --json");
    assert_eq!(statuses(&lines), ["ok floaty.toml", "invalid slip.toml", "invalid level/config.toml"]);
    assert!(errors.contains("did you mean `jump_height`") && errors.contains("unknown character"), "{errors}");
}

#[test]
fn a_win_that_needs_the_makers_config_is_named_and_can_be_pinned() {
    let home = Home::new();
    home.write("wall.toml", &format!("# mine\r\ntiles = '''\r\n{}.@.#.F\r\n######\r\n'''\r\n", "...#..\r\n".repeat(6)));
    home.write("easy.toml", EASY);
    home.write("mine.toml", "physics.jump_height = 7.5");
    let (status, lines, errors) = json(&home, "check wall.toml easy.toml --budget 20000 --json --config mine.toml");
    assert_eq!((status, &lines[1]["problems"]), (0, &serde_json::json!([])));
    assert!(
        errors.contains("only with your config's physics.jump_height = 7.5") && errors.contains("--pin"),
        "{errors}"
    );

    assert_eq!(json(&home, "check wall.toml --pin --json --config mine.toml").0, 0);
    let pinned = std::fs::read_to_string(home.path("wall.toml")).unwrap();
    assert!(pinned.starts_with("# mine\r\n") && pinned.ends_with("[physics]\r\njump_height = 7.5\r\n"), "{pinned}");
    assert_eq!(statuses(&json(&home, "check wall.toml --budget 20000 --json").1), ["solved wall.toml"]);
}

/// The file and the code of each problem.
fn codes(lines: &[Value]) -> Vec<String> {
    let problems = lines.iter().flat_map(|line| line["problems"].as_array().unwrap());
    problems.map(|it| format!("{} {}", it["file"].as_str().unwrap(), it["code"].as_str().unwrap())).collect()
}

#[test]
fn every_problem_has_a_code() {
    let home = Home::new();
    for (name, text) in [("a", BROKEN), ("b", "tiles = '@'"), ("c", "tiles = '@F'\nthem = 1"), ("d", "tiles = '")] {
        home.write(&format!("{name}.toml"), text);
    }
    let expected = ["a.toml unknown-symbol", "b.toml no-flag", "c.toml unknown-key", "d.toml syntax", "e unreadable"];
    assert_eq!(codes(&json(&home, "check a.toml b.toml c.toml d.toml e --json").1), expected);
}

#[test]
fn art_and_sound_that_nothing_uses_is_named_with_the_names_that_would_work() {
    let home = Home::new();
    home.write("p/pack.toml", "levels = ['a.toml']\nhero = 'Wick'");
    home.write("p/a.toml", EASY);
    home.write("p/sprites/hero.txt", "[4 idle]\nrr");
    home.write("p/sounds/jmp.toml", "step = 0.05\n[[voices]]\nnotes = 'c5 e5'");
    home.write("p/sprites/walker.gif", "");
    let (status, lines, errors) = json(&home, "check p --json");
    assert_eq!((status, statuses(&lines)), (0, vec!["ok p/a.toml".into()]));
    let art = ["p/sprites/hero.txt unused-art", "p/sprites/walker.gif unused-art"];
    assert_eq!(codes(&lines), ["p/sounds/jmp.toml unused-sound", art[0], art[1]]);
    assert!(errors.contains("`jump`") && errors.contains("`hero-small`"), "{errors}");
}

#[test]
fn a_hero_who_is_drawn_in_one_form_is_named() {
    let home = Home::new();
    home.write("p/pack.toml", "levels = ['a.toml']");
    home.write("p/a.toml", EASY);
    home.write("p/sprites/hero-small.txt", "[4 idle]\nrr");
    let (_, lines, errors) = json(&home, "check p --json");
    assert!(
        codes(&lines) == ["p/sprites/hero-small.txt missing-hero-form"] && errors.contains("`hero-big`"),
        "{errors}"
    );
    home.write("p/sprites/hero-big.txt", "like hero-small");
    assert_eq!(json(&home, "check p --json").2, "");
}

#[test]
fn a_level_that_can_never_be_opened_fails() {
    let home = Home::new();
    let gem = format!("{EASY}[[objects]]\nkind = 'gem'\nx = 2\ny = 0");
    for name in ["a", "b", "c", "d", "e"] {
        home.write(&format!("p/{name}.toml"), &gem);
    }
    // The gem of `e` opens `d`. With that of `b` or its own, there would be enough for `c`.
    let entries = "{ file = 'b.toml', secret_of = 'a.toml' }, { file = 'c.toml', gems = 4 }, \
                   { file = 'd.toml', gems = 2 }, { file = 'e.toml', gems = 1 }";
    home.write("p/pack.toml", &format!("levels = ['a.toml', {entries}]"));
    let (status, lines, errors) = json(&home, "check p --json");
    assert_eq!((status, codes(&lines)), (1, vec!["p/b.toml locked-out".into(), "p/c.toml locked-out".into()]));
    assert!(errors.contains("a.toml has no secret exit") && errors.contains("can be opened hold 3"), "{errors}");
    assert!(home.run(&["export", "p", "-o", "p.zip"]).2.contains("can never be opened"));
}
