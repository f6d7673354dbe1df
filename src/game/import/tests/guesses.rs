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
    assert_eq!(rows(&fixture("item-spawn.tmx").unwrap())[6], "@...........m.F.");
    let spawns =
        field(r#"<object name="meteor" x="128" y="104"/><object x="64" y="104"/>"#).replace("things", "Spawns");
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

#[test]
fn bare_shapes_that_the_hero_stands_on_are_the_ground() {
    let shapes = r#"<objectgroup name="a"><object x="0" y="32" width="48" height="16"/><object x="64" y="32" width="32" height="16"/>
        </objectgroup><objectgroup><object name="player" x="24" y="24"/></objectgroup>"#;
    let imported = from_map(&drawn(&[("b", &["...11.", "......", "111111"])], shapes)).unwrap();
    assert_eq!(rows(&imported), ["......", ".@...F", "###.##"]);
    assert!(has_note(&imported, "guessed that the layer `a` is solid"));
}

#[test]
fn a_door_that_is_named_like_a_key_is_a_lock() {
    let things = r#"<object name="red_key" x="40" y="104"/><object name="RedDoor" x="64" y="80" width="16" height="32"/>
        <object name="blue_door" x="200" y="104"/>"#;
    assert_eq!(rows(&from_map(&field(things)).unwrap())[5..7], ["....&...........", "@.f.&.......F..."]);
}

#[test]
fn an_unknown_object_is_known_by_its_properties() {
    let row = |name: &str, list: &[(&str, &str)]| {
        let imported =
            from_map(&field(&format!(r#"<object name="{name}" x="72" y="104">{}</object>"#, properties(list))))
                .unwrap();
        rows(&imported).remove(6) + &objects(&imported).concat()
    };
    assert_eq!(row("turnip", &[("hp", "2")]), r#"@..............F4 6 { kind = "walker", toughness = 2 }"#);
    assert_eq!(row("zone", &[("trigger", "next_level")]), "@...F...........");
    assert_eq!(row("Help_Text", &[("help_text", "Jump")]), r#"@..............F4 6 { kind = "sign", text = "Jump" }"#);
    assert_eq!(row("Help_Text", &[]), "@..............F");
}

#[test]
fn a_coin_on_a_question_block_is_the_one_inside_it() {
    let things = r#"<object name="question" x="72" y="72"/><object name="coin" x="72" y="72"/>"#;
    assert_eq!(rows(&from_map(&field(things)).unwrap())[3..5], ["................", "....?..........."]);
}

#[test]
fn a_line_that_nearly_meets_its_start_is_filled() {
    let hill = r#"<object class="ground" x="64" y="48"><polyline points="0,0 64,0 64,64 0,64 1,3"/></object>"#;
    assert_eq!(rows(&from_map(&field(hill)).unwrap())[5], "....####........");
}

#[test]
fn tiles_with_collision_shapes_share_one_note() {
    let tile = |id| format!(r#"<tile id="{id}"><objectgroup><object width="16" height="16"/></objectgroup></tile>"#);
    let tileset = format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{}{}</tileset>"#, tile(0), tile(1));
    let notes = from_map(&drawn(&[("a", &["....", "1122"])], &tileset)).unwrap().notes;
    assert!(
        notes[0].starts_with("guessed that tiles of `a` with collision shapes are solid") && notes.len() == 3,
        "{notes:?}"
    );
}
