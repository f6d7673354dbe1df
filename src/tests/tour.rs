use insta::assert_snapshot;

use super::{Home, PIT, SHORT};

const PACK: &str = r#"
title = "Two Hills"
greeting = "Off we go!"
intro = """
The carrots are gone,
every one.
Somebody should look for them."""
ending = "The carrots are home."

[[levels]]
file = "one.toml"
world = "The Near Hill"
story = "The tracks lead east."

[[levels]]
file = "two.toml"
story = "They go on."
"#;

pub fn pack(home: Home, one: &str, two: &str) -> Home {
    home.write("pack/pack.toml", PACK);
    home.write("pack/one.toml", one);
    home.write("pack/two.toml", two);
    home
}

#[test]
fn a_game_goes_from_title_to_victory_with_its_score() {
    let home = pack(Home::new(), SHORT, SHORT);
    let mut rig = home.title();
    assert_snapshot!("title", rig.text());
    assert_snapshot!("story", rig.tap("\n").text());
    rig.tap("\n").sees("♥ 5").finish("d").tap("\n").sees("Levels 1/2").tap("\n").sees("They go on.");
    rig.tap("\n").sees("● 01  ★ 000150").finish("d");
    assert_snapshot!("victory", rig.tap("\n").text());
    rig.tap("\n").sees("Levels 2/2").tap("\x1b").sees("▸ New game").lacks("Continue");
}

#[test]
fn quitting_after_the_last_level_does_not_skip_the_ending() {
    let mut rig = pack(Home::new(), SHORT, SHORT).title();
    rig.tap("\n\n").finish("d").tap("\n\n\n").finish("d").tap("q").sees("The carrots are home.");
}

#[test]
fn continue_takes_up_the_level_lives_and_score_even_after_a_kill() {
    let home = pack(Home::new(), SHORT, PIT);
    home.title().tap("\n\n").finish("d").tap("\n\n\n").hold_until("d", "♥ 4").stop();
    home.title().sees("▸ Continue").tap("\n").sees("They go on.").tap("\n").sees("Pit").sees("♥ 4  ● 01  ★ 000150");
}

#[test]
fn continue_keeps_the_levels_coins_and_none_counts_twice() {
    let home =
        pack(Home::new(), "name = 'Purse'\ntiles = '''\n@.o.!.o........o....F\n#####################\n'''", SHORT);
    let mut rig = home.title();
    (0..5).find(|_| rig.tap("\n").shows("♥ 5")).unwrap();
    rig.hold_until("d", "● 02").stop();
    home.title().choose("Continue").sees("● 02").finish("d").sees("● 03");
}

#[test]
fn a_hero_who_arrives_big_earns_a_medal_but_no_best_time() {
    let big = "tiles = '''\n@.m..F\n######\n'''\nlegend.m = 'mushroom'";
    let home = pack(Home::new(), big, &format!("{SHORT}\nmedals.gold = 30"));
    let mut rig = home.title();
    for _ in 0..2 {
        (0..5).find(|_| rig.tap("\n").shows("♥ 5")).unwrap();
        rig.finish("d");
    }
    rig.sees("it began with a power-up");
    assert!(rig.text().lines().any(|line| line.contains("Medal") && line.contains("gold")), "{}", rig.text());
    rig.stop();
    home.title().choose("World map").tap("d").sees("● gold");
}

#[test]
fn the_list_does_not_name_a_secret_level_until_it_is_found() {
    let secret_exit = format!("{SHORT}\nlegend.F = {{ kind = 'flag', secret = true }}");
    let home = pack(Home::new(), &secret_exit, PIT);
    home.write("pack/pack.toml", "levels = ['one.toml', { file = 'two.toml', secret_of = 'one.toml' }]");
    let mut rig = home.title();
    rig.choose("Levels").sees("2 A secret level").lacks("Pit");
    rig.tap("\n").finish("d").tap("q").sees("2 Pit");
}

#[test]
fn a_new_game_asks_before_it_replaces_a_saved_one() {
    let home = pack(Home::new(), SHORT, PIT);
    let mut rig = home.title();
    rig.tap("\n\n").finish("d").tap("q").choose("New game").sees("replaces your saved game");
    rig.tap("\x1b").sees("Pit").tap("\n\n").sees("carrots").tap("\x1b").sees("Short");
}

#[test]
fn game_over_keeps_the_level_and_the_high_score() {
    let mut home = pack(Home::new(), SHORT, PIT);
    home.config.rules.player.lives = 2;
    let mut rig = home.title();
    rig.tap("\n\n").finish("d").tap("\n\n\n").hold_until("d", "Last life").finish("d");
    assert_snapshot!("game_over", rig.text());
    rig.stop();
    home.title().tap("\n\n").sees("♥ 2  ● 00  ★ 000000");
    rig.tap("r").sees("♥ 2  ● 00  ★ 000000");
}

#[test]
fn coins_of_different_levels_add_up_to_a_life() {
    let mut home = pack(Home::new(), SHORT, SHORT);
    home.config.rules.score.coins_per_life = 2;
    home.title().tap("\n\n").finish("d").tap("\n\n\n").sees("♥ 5  ● 01").finish("d").sees("♥ 6  ● 00");
}

#[test]
fn a_form_is_carried_on_and_lost_by_dying() {
    let mushroom = format!("{}\n[legend]\n'%' = 'mushroom'", SHORT.replace("@.o", "@%o"));
    let home = pack(Home::new(), &mushroom, PIT);
    let save = || std::fs::read_to_string(home.path("data/save.toml")).unwrap();
    home.title().tap("\n\n").finish("d").stop();
    assert!(save().contains("form = \"big\""), "{}", save());
    home.title().tap("\n\n").hold_until("d", "♥ 4").stop();
    assert!(save().contains("form = \"small\""), "{}", save());

    let home = pack(Home::new(), &mushroom, SHORT);
    home.title().tap("\n\n").finish("d").tap("\n\n\n").finish("d").sees("began with a power-up");
}

#[test]
fn levels_open_as_they_are_cleared() {
    let mut rig = pack(Home::new(), SHORT, PIT).title();
    rig.choose("Levels").choose("Pit").sees("Clear the level before");
    assert_snapshot!("levels", rig.choose("Short").finish("d").tap("q").text());
    rig.choose("Pit").hold_until("d", "✕ 1");
}

#[test]
fn a_broken_level_says_why_and_loses_no_progress() {
    let home = pack(Home::new(), SHORT, "tiles = '@'");
    let mut rig = home.title();
    rig.tap("\n\n").finish("d").tap("\n\n").sees("two.toml").sees("flag").tap("\x1b");
    home.write("pack/two.toml", PIT);
    rig.choose("Continue").sees("Pit");
}

#[test]
fn a_blank_line_in_a_story_starts_a_page() {
    let outline = "intro = '''\nFirst\npage.\n\nSecond page.\n \t\n\nThird page.'''\nending = '''\nThe end.\n\nTruly.'''\nlevels = ['one.toml']";
    for line_end in ["\n", "\r\n"] {
        let home = pack(Home::new(), SHORT, PIT);
        home.write("pack/pack.toml", &outline.replace('\n', line_end));
        let mut rig = home.title();
        rig.tap("\n").sees("First page.").sees("1 of 3").lacks("Second").lacks("Level 1");
        rig.tap("\n").sees("Second page.").lacks("First").tap("a").sees("First page.");
        rig.tap("\n\n").sees("Third page.").sees("Level 1");
        rig.tap("\n").finish("d").tap("\n").sees("The end.").lacks("Deaths");
        rig.tap("\x1b").sees("Truly.").sees("Deaths");
    }
}
