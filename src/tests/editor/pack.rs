use super::*;
use crate::game::level::Pack;

const LEVEL: &str = "tiles = '''\n@..F\n####\n'''";

fn with_pack() -> Home {
    let home = Home::without_releases();
    home.write("pack/pack.toml", "title = 'Tale'\nlevels = ['a.toml']\n");
    home.write("pack/a.toml", LEVEL);
    home
}

#[test]
fn a_pack_is_made_with_levels_in_order_and_a_story() {
    let home = Home::without_releases();
    let elsewhere = home.write("old.toml", LEVEL);
    let mut rig = open(&home, "my-tale/");
    rig.keys("↑↑↑Hi!\n↓\nOnce.\n\nTwice.\x1b")
        .click_on("Add a new level")
        .keys("Up & Away\n\n")
        .sees("Brush")
        .keys("q");
    rig.click_on("Add a saved level")
        .send(Event::Paste(elsewhere.display().to_string()))
        .keys("\n←\n↓\nLong ago.\x1b\x1b^s");

    let pack = Pack::load(&home.path("my-tale")).unwrap();
    assert_eq!([&pack.title, &pack.greeting, &pack.intro], ["My tale", "Hi!", "Once.\n\nTwice."]);
    let levels: Vec<_> = pack.levels.iter().map(|level| (level.file.as_str(), level.story.as_str())).collect();
    assert_eq!(levels, [("old.toml", "Long ago."), ("up-away.toml", "")]);
    assert!(pack.levels.iter().all(|level| pack.level(level).is_ok()));
}

#[test]
fn the_levels_on_offer_are_those_named_as_levels_in_any_letter_case() {
    let home = with_pack();
    for name in ["LOUD.TOML", "best.run.toml", "config.toml"] {
        home.write(&format!("pack/{name}"), LEVEL);
    }
    open(&home, "pack").click_on("Add a saved level").sees("LOUD.TOML").lacks("best.run").lacks("config.toml");
}

#[test]
fn typing_is_undone_a_field_at_a_time() {
    let home = with_pack();
    open(&home, "pack")
        .keys("↑↑↑↑Saga\n↓↓↓↓⌫")
        .lacks("1. a.toml")
        .keys("^z")
        .sees("1. a.toml")
        .keys("^z")
        .sees("Tale")
        .lacks("*");
}

#[test]
fn a_story_half_written_is_recovered() {
    let home = with_pack();
    open(&home, "pack").keys("↑↑\nIt was a dark").stop();
    open(&home, "pack").sees("Recover").keys("\n").sees("It was a dark").keys("^c").sees("Save before leaving");
}

#[test]
fn a_level_made_from_the_title_menu_appears_in_it() {
    let home = with_pack();
    let mut rig = home.title();
    rig.choose("Editor").keys("nMy Own\n\n ^sq").sees("my-own.toml").keys("\x1b");
    rig.choose("Saved levels").sees("My Own");
}

#[test]
fn the_title_menu_offers_recovered_work() {
    let home = with_pack();
    open(&home, "never-saved.toml").keys(" ").stop();
    home.title().sees("unsaved work").choose("Editor").sees("never-saved.toml").keys("\n\n").sees("Recovered");
}

#[test]
fn a_server_offers_no_editor() {
    let home = with_pack();
    home.visit(&home.host(), "ann", Some(1)).sees("Settings").lacks("Editor");
}
