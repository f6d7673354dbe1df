use crossterm::event::MouseButton::{Left, Right};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::config::Painter;
use crate::game::level::LevelFile;
use crate::sim::{Rgb, Theme, Value, Vec2};
use crate::support::Source;

/// As large as the canvas at 80x24. The cursor starts at 2,7.
const ROOM: [&str; 9] = [
    "....................",
    "....................",
    "....................",
    "....................",
    "....................",
    "....................",
    "....................",
    "@..................F",
    "####################",
];

fn room() -> (Home, Rig) {
    let home = Home::without_releases();
    home.write("level.toml", &format!("tiles = '''\n{}\n'''\n", ROOM.join("\n")));
    let rig = open(&home, "level.toml");
    (home, rig)
}

/// The cell in the middle of a tile of the room.
fn tile(x: u16, y: u16) -> (u16, u16) {
    (4 * x + 2, 2 * y + 1)
}

fn saved(home: &Home, rig: &mut Rig) -> LevelFile {
    rig.keys("^s");
    LevelFile::parse(&Source::new("", &read(home, "level.toml"))).unwrap().0
}

/// The left half of the room's three rows above the floor.
fn corner(home: &Home, rig: &mut Rig) -> Vec<String> {
    saved(home, rig).grid.rows().skip(5).take(3).map(|row| String::from_iter(&row[..10])).collect()
}

#[test]
fn the_left_button_paints_without_gaps_and_the_right_erases() {
    let (home, mut rig) = room();
    rig.drag(Left, tile(1, 5), tile(8, 5)).drag(Right, tile(3, 5), tile(4, 5));
    assert_eq!(corner(&home, &mut rig)[0], ".##..####.");
    assert_eq!(corner(&home, rig.keys("^z"))[0], ".########.");
    assert_eq!(corner(&home, rig.keys("^z"))[0], "..........");
    assert_eq!(corner(&home, rig.keys("^y"))[0], ".########.");
}

#[test]
fn the_keyboard_paints_by_tile_stroke_rectangle_and_fill() {
    let (home, mut rig) = room();
    rig.keys("4↑⇒⇒").keys("↑d←←d").keys("↓↓→→→r →↑ ");
    assert_eq!(corner(&home, &mut rig), ["..___.....", ".._____...", "@....__..."]);
    rig.keys("f\t ");
    assert_eq!(corner(&home, &mut rig), ["..BBB.....", "..BBBBB...", "@....BB..."]);
    assert_eq!(corner(&home, rig.keys("zzz")), ["..........", "..___.....", "@........."]);
}

#[test]
fn a_selection_is_moved_copied_and_pasted() {
    let (home, mut rig) = room();
    rig.keys("⇒↑\t\t s⇐⇓").sees("2x2").keys("m↑→ ");
    assert_eq!(corner(&home, &mut rig), ["....o.....", "...##.....", "@........."]);
    rig.keys("cv→→→↓ v→→\x1b");
    assert_eq!(corner(&home, &mut rig), ["....o.....", "...##..o..", "@.....##.."]);
}

#[test]
fn the_mouse_alone_picks_selects_moves_and_saves() {
    let (home, mut rig) = room();
    rig.click_on("enemies").drag(Left, tile(3, 7), tile(3, 7));
    rig.click_on("Select").drag(Left, tile(3, 7), tile(5, 6));
    rig.click_on("Menu").click_on("Pick").drag(Left, tile(0, 8), tile(0, 8)).drag(Left, tile(9, 5), tile(9, 5));
    rig.click_on("save").sees("Saved");
    assert_eq!(
        read(&home, "level.toml").lines().skip(6).take(2).collect::<Vec<_>>(),
        [".........#..........", ".....e.............."]
    );
}

#[test]
fn what_is_only_being_carried_is_not_saved() {
    let (home, mut rig) = room();
    rig.keys("r →→↑");
    assert_eq!(corner(&home, &mut rig), ["..........", "..........", "@........."]);
}

#[test]
fn a_bosss_form_sets_its_name_skills_and_weapon_in_one_step() {
    let (home, mut rig) = room();
    rig.keys("\t\t\t0→→→→ \nOld Moss\n↓↓7\n↓→→→ ↓↓ ↓→\x1b");
    let boss = saved(&home, &mut rig).objects.remove(0).thing.settings;
    assert_eq!((&boss["name"], &boss["health"]), (&Value::Text("Old Moss".into()), &Value::Number(7.0)));
    assert_eq!(boss["phases"], Value::Phases(vec![vec!["charge", "summon"], vec!["leap", "throw"], vec!["summon"]]));
    assert_eq!(corner(&home, rig.keys("z"))[2], "@.....W...");
}

#[test]
fn a_form_does_not_hide_its_thing() {
    let (_home, mut rig) = room();
    rig.keys("-\t\t\t→→→→→→→→ \n").sees("points").sees(" ee.");
}

#[test]
fn a_number_out_of_range_is_refused_with_its_limits() {
    let (home, mut rig) = room();
    rig.keys("\t2 \n↓500").sees("from 1 to 99").keys("\n").sees("from 1 to 99");
    assert_eq!(saved(&home, &mut rig).legend[&'1'].settings["count"], Value::Number(50.0));
}

#[test]
fn a_lifts_path_and_a_warps_end_are_pointed_out_on_the_map() {
    let (home, mut rig) = room();
    rig.keys("9 \n\n↑↑ →→→\n\x1b").keys("\t\t\t\t\t\t\t5→→→→ ").sees("where it leads").keys("→→↑ ");
    let objects = saved(&home, &mut rig).objects;
    assert_eq!(objects[0].thing.settings["path"], Value::Path(vec![Vec2::new(0.0, -2.0), Vec2::new(3.0, -2.0)]));
    assert_eq!(objects[1].thing.settings["to"], Value::Place(Vec2::new(8.0, 6.0)));
}

#[test]
fn a_rectangle_sizes_a_lift_whether_the_tool_or_the_lift_is_chosen_first() {
    for choice in ["r9", "9r"] {
        let (home, mut rig) = room();
        rig.keys(choice).keys(" →→→→ ");
        assert_eq!(saved(&home, &mut rig).objects[0].thing.settings["width"], Value::Number(5.0));
    }
}

#[test]
fn the_levels_form_sets_name_theme_time_colours_and_size() {
    let (home, mut rig) = room();
    rig.keys("lDeep\n↓←←←↓90\n↓orange\n↑↑↑↑\n30\n↓↓12\n↓↓\n").sees(" 2,10");
    let file = saved(&home, &mut rig);
    assert_eq!((file.name.as_str(), file.look.theme, file.time_limit), ("Deep", Theme::Cave, Some(90)));
    assert_eq!(file.look.color(crate::sim::ColorRole::Sky), Some(Rgb(255, 150, 0)));
    assert_eq!((file.grid.size().width, file.grid.get(crate::sim::TilePos::new(0, 10))), (30, '@'));
}

#[test]
fn problems_and_the_solvers_verdict_follow_the_edits() {
    let (_home, mut rig) = room();
    rig.comes_to_see("can be finished").keys("←←⌫").lacks("can be finished").comes_to_see("no start");
    rig.sees("1 problem").keys("z").comes_to_see("can be finished");
}

#[test]
fn an_unfair_place_is_marked_and_explained_until_it_is_mended() {
    let home = Home::without_releases();
    home.write("level.toml", "time = 60\ntiles = '''\n@.e.F\n#####\n'''");
    let mut rig = open(&home, "level.toml");
    rig.comes_to_see("can be finished, unfair").keys("→n").sees(" 0,0").sees("stands at this start is killed");
    rig.keys("→→⌫").comes_to_see("can be finished, 1/5").keys("n").sees("No problems");
}

#[test]
fn a_level_that_cannot_be_finished_shows_where_the_solver_stopped() {
    let home = Home::without_releases();
    home.write("level.toml", "tiles = '''\n#####\n#@#F#\n#####\n'''");
    let mut rig = open(&home, "level.toml");
    rig.keys("-").comes_to_see("no way").keys("n").sees(" 1,1").sees("got no nearer").keys("→→");
    // The level lies in the middle of the canvas, two columns a tile.
    let backgrounds = |rig: &mut Rig| [36, 38].map(|column| rig.buffer()[(column, 9)].bg);
    let ([reached, wall], [plain, plain_wall]) = (backgrounds(&mut rig), backgrounds(rig.keys("w")));
    assert!(reached != plain && wall == plain_wall, "{}", rig.text());
}

#[test]
fn a_test_run_starts_at_the_cursor_and_leaves_a_trail() {
    let (_home, mut rig) = room();
    rig.keys("⇒⇒^z").keys("wg-").send(Event::Key(KeyCode::End.into())).keys("⌫←←←←↑↑↑↑");
    let trail = |rig: &mut Rig| rig.text().lines().take(19).filter(|line| line.contains('+')).count();
    assert_eq!(trail(&mut rig), 0);
    rig.keys("p").ticks(60).sees("TEST").keys("\x1b").sees("Brush");
    assert!(trail(&mut rig) >= 3, "{}", rig.text());
}

#[test]
fn jump_arcs_follow_the_physics() {
    let rows_with_arc = |height: f64| {
        let (mut home, _) = room();
        home.config.rules.physics.jump_height = height;
        let text = open(&home, "level.toml").keys("w-a").text();
        text.lines().take(19).filter(|line| line.contains('*') && !line.contains("running")).count()
    };
    assert_eq!(rows_with_arc(5.0), rows_with_arc(2.0) + 3);
}

#[test]
fn a_new_level_offers_its_sizes_and_is_created_by_saving() {
    let home = Home::without_releases();
    let mut rig = open(&home, "level.toml");
    rig.click_on("large");
    assert!(!home.path("level.toml").exists());
    assert_eq!(saved(&home, &mut rig).grid.size(), Template::Large.size());
}

#[test]
fn an_outside_change_is_read_in_unless_there_is_unsaved_work() {
    let (home, mut rig) = room();
    home.write("level.toml", "tiles = '@.e.F'");
    rig.comes_to_see("read again").keys("↑ ");
    home.write("level.toml", "tiles = '@.ee.F'");
    rig.comes_to_see("Saving will ask").keys("^s").sees("Not saved").click_on("Discard mine").keys("q");
    assert_eq!(read(&home, "level.toml"), "tiles = '@.ee.F'");
    assert!(crate::platform::terminal::Application::is_finished(&rig.app));
}

#[test]
fn the_character_painter_keeps_to_ascii() {
    let (mut home, _) = room();
    home.config.display.render = Some(Painter::Chars);
    let mut rig = open(&home, "level.toml");
    for keys in ["a", "o", "o?", "\x1bl↓", "\x1b\x1b", "\x1b\t\t\t0 \n↓"] {
        assert!(rig.keys(keys).buffer().content.iter().all(|cell| cell.symbol().is_ascii()), "{}", rig.text());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_keys_or_clicks_at_any_size_make_a_level_that_cannot_be_read(
        (columns, rows) in prop::sample::select(vec![(40, 14), (61, 17), (80, 24), (150, 45)]),
        actions in prop::collection::vec((0..6, "[ \n\t\x1b←↑→↓⇐⇑⇒⇓⌫0-9bcdefilmnorsvxyza?+-]{3}", 0..150u16, 0..45u16), 40),
    ) {
        let (home, mut rig) = room();
        rig.resize(columns, rows);
        for (action, keys, x, y) in actions {
            let (from, to) = ((x % columns, y % rows), (y % columns, x % rows));
            match action {
                0 => rig.drag(Left, from, to),
                1 => rig.drag(Right, from, to),
                _ => rig.keys(&keys),
            };
        }
        rig.buffer();
        rig.stop();
        drop(rig);
        for leftover in crate::game::library::Library::local(Some(home.path("data"))).recovered_work() {
            prop_assert!(LevelFile::parse(&Source::new("", &leftover.copy.text)).is_ok());
        }
        prop_assert!(LevelFile::parse(&Source::new("", &read(&home, "level.toml"))).is_ok());
    }
}

#[test]
fn a_form_offers_the_packs_own_enemies_and_a_flip_keeps_them() {
    let home = Home::without_releases();
    home.write("pack.toml", "levels = ['level.toml']\nenemies.moth.like = 'walker'");
    home.write("level.toml", "tiles = '''\n@.P..F\n######\n'''\n");
    let mut rig = open(&home, "level.toml");
    rig.keys("\n←").sees("moth").keys("\x1bkf^s");
    let text = read(&home, "level.toml");
    assert!(text.contains("F..1.@") && text.contains("{ kind = \"spawner\", enemy = \"moth\" }"), "{text}");
}

#[test]
fn things_of_the_level_and_of_its_packs_files_have_forms_and_are_saved_by_their_names() {
    let home = Home::without_releases();
    home.write("pack.toml", "levels = ['level.toml']");
    home.write("things/a.toml", "things.moth.like = 'walker'");
    let things = "# Mine.\n[things.nest]\nlike = 'spawner'\nsymbol = 'n'\n";
    home.write("level.toml", &format!("tiles = '''\n@.n..F\n######\n'''\n{things}"));
    let mut rig = open(&home, "level.toml");
    rig.keys("\n←").sees("nest").sees("moth").keys("\x1b^s");
    let text = read(&home, "level.toml");
    assert!(text.contains(things) && text.contains("{ kind = \"nest\", enemy = \"moth\" }"), "{text}");
}

#[test]
fn a_table_of_states_has_a_form_of_the_settings_that_it_declares() {
    let home = Home::without_releases();
    let things =
        "[things.mole]\nsymbol = 'n'\nsettings.shy = false\nstates = [{ name = 'a', hidden = 'shy' }] # Mine.\n";
    home.write("level.toml", &format!("tiles = '''\n@.n..F\n######\n'''\n{things}"));
    let mut rig = open(&home, "level.toml");
    rig.keys("\n→").sees("mole").sees("shy").keys("\x1b^s");
    let text = read(&home, "level.toml");
    assert!(text.contains(things) && text.contains("kind = \"mole\"") && text.contains("shy = true"), "{text}");
}
