//! What is made of names and shapes that do not say plainly, and the note that each guess gets.

use super::*;

#[test]
fn a_name_is_read_by_its_words() {
    let floor = fixture("killing-floor.tmx").unwrap();
    assert_eq!(rows(&floor)[6], ".@....~~~.....F.");
    assert!(has_note(&floor, "guessed that the object `killing_floor` in `things` is lava"));
    let player = fixture("main-player.tmx").unwrap();
    assert_eq!(rows(&player)[6], ".......@......F.");
    assert!(has_note(&player, "guessed that the object `mainPlayer` in `things` is start"));
}

#[test]
fn the_spawn_of_something_else_is_no_start() {
    assert_eq!(rows(&fixture("item-spawn.tmx").unwrap())[6], "@.............F.");
    let spawns =
        field(r#"<object name="potion" x="128" y="104"/><object x="64" y="104"/>"#).replace("things", "Spawns");
    assert_eq!(rows(&from_map(&spawns).unwrap())[6], "....@..........F");
    let both = field(r#"<object name="spawn" x="128" y="104"/><object name="player" x="64" y="104"/>"#);
    assert_eq!(rows(&from_map(&both).unwrap())[6], "....@..........F");
}

#[test]
fn a_layer_with_parallax_is_not_played_on() {
    let imported = fixture("parallax.tmx").unwrap();
    assert_eq!(rows(&imported)[1..], ["........", "@......F", "###..###"]);
    assert!(has_note(&imported, "dropped the layer `Tile Layer 1`, which has parallax"));
    let grouped = format!(r#"<group parallaxy="0.5">{}</group>{}"#, layer("walls", "0,1,1,0,0,0,0,0"), floor("main"));
    assert_eq!(rows(&from_map(&map(&grouped)).unwrap()), ["@..F", "####"]);
}

#[test]
fn platforms_over_a_floor_are_ledges() {
    let imported = fixture("platforms-over-foreground.tmx").unwrap();
    assert_eq!([&rows(&imported)[4], &rows(&imported)[7]], [".....====.......", "################"]);
    assert!(has_note(&imported, "guessed that the layer `Foreground` is solid"));
    assert!(has_note(&imported, "guessed that the layer `Platforms` is platform"));
}

#[test]
fn the_ground_is_what_the_hero_stands_on_and_not_the_fullest_layer() {
    let layers: [(&str, &[&str]); 2] = [("a", &[".11...", "11111.", "111111"]), ("b", &["......", "......", "111.11"])];
    let text = drawn(&layers, r#"<objectgroup><object name="player" x="24" y="24"/></objectgroup>"#);
    assert_eq!(rows(&from_map(&text).unwrap()), ["......", ".@...F", "###.##"]);
}

#[test]
fn every_guess_gets_a_note() {
    let cases = [
        (r#"name="enemy" width="16""#, "guessed that the object `enemy` in `things` is walker"),
        (r#"name="spawn" width="16""#, "guessed that the object `spawn` in `things` is start"),
        (r#"name="slope" width="16""#, "guessed that a slope is flat ground"),
        (r#"name="lift" width="16""#, "guessed the path of a lift"),
        (r#"name="lift" width="640""#, "changed the width of a lift"),
    ];
    for (object, note) in cases {
        let imported = from_map(&field(&format!(r#"<object {object} x="64" y="96" height="16"/>"#))).unwrap();
        assert!(has_note(&imported, note), "{object}: {:?}", imported.notes);
    }
}
