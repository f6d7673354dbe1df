//! Tiled's maps.

use super::*;

#[test]
fn every_encoding_and_compression_gives_the_same_level() {
    let elements = format!(r#"<data>{}{}</data>"#, "<tile/>\n".repeat(4), r#"<tile gid="1"/>"#.repeat(4));
    let encodings = [
        &elements,
        // With each of the three flips.
        r#"<data encoding="csv">0,0,0,0,1,2147483649,1073741825,536870913</data>"#,
        r#"<data encoding="base64">AAAAAAAAAAAAAAAAAAAAAAEAAAABAAAAAQAAAAEAAAA=</data>"#,
        r#"<data encoding="base64" compression="zlib">eJxjYEAFjGgYAABIAAU=</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NgQAWMaBgAqO/RWCAAAAA=</data>"#,
        r#"<data encoding="base64" compression="zstd">KLUv/SAgAQEAAAAAAAAAAAAAAAAAAAAAAAEAAAABAAAAAQAAAAEAAAA=</data>"#,
    ];
    for data in encodings {
        let imported = from_map(&map(&format!(r#"<layer name="WALLS" width="4" height="2">{data}</layer>"#)));
        assert_eq!(rows(&imported.unwrap()), ["@..F", "####"], "{data}");
    }
}

#[test]
fn layers_are_found_in_groups_and_the_rest_are_listed() {
    let layers = [layer("Hazards", "0,1,0,0,0,0,0,0"), layer("background", "0,1,1,0,0,0,0,0"), floor("fog")];
    let imported = from_map(&map(&format!("<group>{}</group>{}", floor("Walls"), layers.concat()))).unwrap();
    assert_eq!(rows(&imported), ["@^:F", "####"]);
    assert_eq!(imported.notes[0], "dropped the layer `fog`; keep it with --layer fog=KIND");
}

#[test]
fn objects_are_known_by_name_class_tile_or_layer() {
    let tileset =
        r#"<tileset tilewidth="16" tileheight="16" tilecount="2" columns="0"><tile id="1" type="Coin"/></tileset>"#;
    let objects = r#"
        <objectgroup name="things">
            <object name="Player Start" x="56" y="16"><point/></object>
            <object class="goal" x="0" y="-32" width="16" height="48"/>
            <object gid="2" x="16" y="16" width="16" height="16"/>
            <object name="teapot" x="0" y="0"/>
        </objectgroup>
        <objectgroup name="enemies"><object x="32" y="0" width="16" height="16"/></objectgroup>"#;
    let text = map(&(floor("walls") + objects)).replace(TILESET, r#"<tileset firstgid="1" source="t.tsx"/>"#);
    let imported = import_files(&[("a.tmx", &text), ("t.tsx", tileset)], &Choices::default()).unwrap();
    assert_eq!(rows(&imported), ["Foe@", "####"]);
    assert_eq!(
        imported.notes,
        [
            "guessed that the layer `enemies` is walker; change it with --layer enemies=KIND",
            "dropped the object `teapot` in `things`, at x 0, y 0; keep it with --layer teapot=KIND",
            "moved the start to a free tile, at x 3, y 0"
        ]
    );

    let without_tileset = from_map(&text).unwrap();
    assert_eq!(rows(&without_tileset), ["F.e@", "####"]);
    assert!(without_tileset.notes[0].contains("t.tsx"));
}

#[test]
fn walls_may_be_rectangles() {
    let walls = r#"<objectgroup name="walls"><object x="1" y="15" width="62" height="17"/></objectgroup>"#;
    assert_eq!(rows(&from_map(&map(walls)).unwrap()), ["@..F", "####"]);
}

#[test]
fn an_infinite_map_is_cut_to_what_is_drawn() {
    let chunk = r#"<chunk x="-18" y="40" width="3" height="1">1,1,1</chunk>"#;
    let text = map(&layer("walls", chunk)).replace("<map ", r#"<map infinite="1" "#);
    assert_eq!(rows(&from_map(&text).unwrap())[4..], ["...", "@.F", "###"]);
}

#[test]
fn another_solid_layer_is_named_or_guessed_or_asked_for() {
    let text = map(&(floor("rock") + &floor("sky")));
    assert!(has_note(&from_map(&text).unwrap(), "guessed that the layer `rock` is solid"));
    let notes = from_map(&map(&floor("coins"))).unwrap().notes;
    assert_eq!(notes[0], "found nothing to stand on; name a layer with --walls; its layers are `coins`");

    let named =
        |name: &str| import_files(&[("a.tmx", &text)], &Choices { walls: vec![name.into()], ..Default::default() });
    assert_eq!(rows(&named("Rock").unwrap()), ["@..F", "####"]);
    assert!(refusal(named("rok")).contains("no layer of tiles or objects named `rok`"));
    for name in ["Platforms", "Tile Layer 1"] {
        let notes = from_map(&map(&floor(name))).unwrap().notes;
        assert!(notes[0].starts_with(&format!("guessed that the layer `{name}` is solid; change it")), "{notes:?}");
    }
}

#[test]
fn what_cannot_be_a_level_is_refused_with_the_reason() {
    let good = map(&floor("walls"));
    let cases = [
        (good.replace("orthogonal", "isometric"), "isometric"),
        (good.replace("orthogonal", "hexagonal"), "its layers are `walls`"),
        (good.replace("1,1,1,1", "1"), "fewer tiles"),
        (good.replace("1,1,1,1", "0,0,0,0"), "empty"),
        (good.replacen(r#"width="4""#, r#"width="4000000000""#, 1), "limit"),
        (good.replace("</layer>", "</lair>"), "level.tmx:1"),
    ];
    for (text, reason) in cases {
        let message = refusal(from_map(&text));
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn json_gives_the_same_level_as_xml_whatever_the_file_is_called() {
    let json = r#"{"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "source": "t.tsj"}],
        "layers": [{"type": "tilelayer", "name": "walls", "width": 4, "height": 2, "data": [0,2,0,0,1,1,1,1]}]}"#;
    let listed = r#"{"tiles": [{"id": 1, "properties": [{"name": "lethal", "type": "bool", "value": true}]}]}"#;
    let before_1_2 = r#"{"tileproperties": {"1": {"lethal": "true"}}}"#;
    for (name, tileset) in [("a.tmj", listed), ("a.json", before_1_2), ("a", listed)] {
        let imported = import_files(&[(name, json), ("t.tsj", tileset)], &Choices::default()).unwrap();
        assert_eq!(rows(&imported), ["@~.F", "####"], "{name}");
    }
    assert_eq!(rows(&fixture("small.tmj").unwrap())[6..], ["@..................F", "####################"]);
    assert_eq!(rows(&fixture("json-template.tmx").unwrap())[6], "@.......e......F");
}

#[test]
fn a_tiles_properties_win_over_its_layer() {
    let imported = fixture("tile-properties.tmx").unwrap();
    assert_eq!(rows(&imported)[4..7], ["....===.............", "....................", "@.......^^.........F"]);
}

#[test]
fn a_layer_may_be_named_for_any_kind() {
    let rows = rows(&fixture("names.tmx").unwrap());
    assert_eq!(rows[6..], ["@.........!..F......", "#####~~~############"]);
    assert_eq!(rows.concat().matches('B').count(), 3);
}

#[test]
fn an_object_is_any_kind_by_its_class_and_keeps_its_settings() {
    let imported = fixture("object-classes.tmx").unwrap();
    let expected = [
        r#"1 0 { kind = "lift", width = 2 }"#,
        r#"6 1 { kind = "walker", speed = 6 }"#,
        r#"2 1 { kind = "sign", text = "hi" }"#,
    ];
    assert_eq!(objects(&imported), expected);
    assert_eq!(rows(&imported)[0], "...?....");
}

#[test]
fn a_property_that_does_not_fit_is_named_with_its_place() {
    let walker = r#"<objectgroup><object type="walker" x="16" y="0" width="16" height="16"><properties>
        <property name="speed" value="200"/><property name="mood" value="cross"/></properties></object></objectgroup>"#;
    assert_eq!(
        from_map(&map(&(floor("walls") + walker))).unwrap().notes[..2],
        [
            "dropped the property `speed` of the walker (ours is a number from 0 to 30), at x 1, y 0",
            "dropped the property `mood` of the walker (it has no such setting), at x 1, y 0"
        ]
    );
}

#[test]
fn shapes_keep_their_turn_and_their_outline() {
    let column = |rows: &[String], x: usize| String::from_iter(rows.iter().map(|row| &row[x..=x]));
    let turned = rows(&fixture("rotated.tmx").unwrap());
    assert_eq!([8, 9, 10].map(|x| column(&turned, x)), [".......#", "....####", ".......#"]);
    let outlined = rows(&fixture("outline.tmx").unwrap());
    assert_eq!([5, 16, 18].map(|x| column(&outlined, x)), [".......#", "..######", "..######"]);
}

#[test]
fn a_flag_of_several_tiles_is_one_flag() {
    assert_eq!(rows(&fixture("tall-flag.tmx").unwrap()).concat().matches('F').count(), 1);
}

#[test]
fn a_lift_follows_the_line_that_it_links_to_or_lies_on() {
    let line = r#"<object id="7" x="24" y="4"><polyline points="0,0 16,0 16,-32"/></object>"#;
    let link = r#"<properties><property name="route" type="object" value="7"/></properties>"#;
    for properties in [link, ""] {
        let lift =
            format!(r#"<object type="Moving Platform" x="16" y="0" width="16" height="8">{properties}</object>"#);
        let imported = from_map(&map(&format!("{}<objectgroup>{line}{lift}</objectgroup>", floor("walls")))).unwrap();
        assert_eq!(objects(&imported), [r#"1 0 { kind = "lift", path = [[1, 0], [1, -2]], width = 1 }"#]);
        assert!(imported.notes.iter().all(|note| note.starts_with("guessed the")), "{:?}", imported.notes);
    }
}

#[test]
fn the_option_that_a_note_offers_keeps_what_was_dropped() {
    let text = map(&(floor("walls") + &layer("Odd bits", "0,2,3,0,0,0,0,0")));
    assert!(from_map(&text).unwrap().notes[0].ends_with("keep it with --layer='Odd bits=KIND'"));
    let chosen = |options: &[&str]| {
        let layer = options.iter().map(|option| choices::parse_choice(option).unwrap()).collect();
        rows(&import_files(&[("a.tmx", &text)], &Choices { layer, ..Choices::default() }).unwrap()).remove(0)
    };
    assert_eq!(chosen(&["odd bits=Bricks"]), "@BBF");
    assert_eq!(chosen(&["Odd bits=brick", "Odd bits:3=coin"]), "@BoF");
    let misspelt = Choices { layer: vec![("walls".into(), "brik".into())], ..Choices::default() };
    assert!(
        import_files(&[("a.tmx", &text)], &misspelt)
            .is_err_and(|error| error.to_string().contains("did you mean `brick`"))
    );
}

#[test]
fn a_world_is_its_maps_in_order() {
    let world = r#"{"type": "world", "maps": [{"fileName": "b.tmx"}, {"fileName": "more/a.tmx"}]}"#;
    let text = map(&floor("walls"));
    let project = import_project(&[("w.world", world), ("b.tmx", &text), ("more/a.tmx", &text)], &Choices::default());
    let names: Vec<String> = project.unwrap().pack_files().into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["b.toml", "a.toml", "pack.toml"]);
}

#[test]
fn the_slanting_top_of_a_polygon_becomes_slopes() {
    let hill = r#"<objectgroup name="walls"><object x="16" y="48"><polygon points="0,0 32,-32 48,-32 112,0"/></object>
        <object x="0" y="48" width="144" height="16"/></objectgroup>"#;
    let text = map(hill).replace(r#"width="4" height="2""#, r#"width="9" height="4""#);
    assert_eq!(rows(&from_map(&text).unwrap())[1..], ["../#})...", "@/####})F", "#########"]);
}

#[test]
fn tiles_become_ladders_water_and_slopes_that_face_as_they_are_drawn() {
    let tiles = r#"<tile id="1" type="Climbable"/><tile id="2" type="swimmable"/>
        <tile id="3"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>"#;
    let level = |top: &str| {
        let text =
            map(&layer("walls", &format!("0,{top},0,1,1,1,1"))).replace("</tileset>", &format!("{tiles}</tileset>"));
        rows(&from_map(&text).unwrap()).remove(0)
    };
    assert_eq!(level("2,3"), "@E;F");
    assert_eq!(level("4,2147483652"), r"@/\F");
}

#[test]
fn a_start_left_outside_the_map_yields_to_one_inside() {
    let starts = r#"<objectgroup name="start"><object x="900" y="8"/><object x="24" y="8"/></objectgroup>"#;
    assert_eq!(rows(&from_map(&map(&(floor("walls") + starts))).unwrap())[0], ".@.F");
}

#[test]
fn a_start_under_water_stays_there() {
    let start = r#"<objectgroup><object type="start" x="24" y="8"/></objectgroup>"#;
    let imported = from_map(&map(&(floor("walls") + &layer("water", "1,1,0,0,0,0,0,0") + start))).unwrap();
    assert_eq!((&*rows(&imported)[0], objects(&imported)), (";;.F", vec![r#"1 0 "start""#.to_owned()]));
}

#[test]
fn a_platform_among_walls_is_one_way_and_a_name_wins_over_a_picture() {
    let tile = r#"<tile id="1"><image source="coin.png"/></tile></tileset>"#;
    let objects = r#"<objectgroup name="collisions"><object type="Platform" x="0" y="16" width="64" height="16"/></objectgroup>
        <objectgroup><object gid="2" x="16" y="16"/><object name="Skateboard" gid="2" x="32" y="16"/></objectgroup>"#;
    assert_eq!(rows(&from_map(&map(objects).replace("</tileset>", tile)).unwrap()), ["@o.F", "===="]);
}

#[test]
fn an_object_wins_over_its_template_and_its_tile() {
    assert_eq!(rows(&fixture("override.tmx").unwrap())[1..], ["........#.", "@...#....F", "##########"]);
    let tile = r#"<tileset firstgid="1"><tile id="0" type="coin"/></tileset></map>"#;
    let text = field(r#"<object type="ground" gid="1" x="64" y="112"/>"#).replace("</map>", tile);
    assert_eq!(&rows(&from_map(&text.replace("1,", "2,")).unwrap())[6][4..5], "#");
}

#[test]
fn text_keeps_its_escaped_characters() {
    let imported = from_map(&field(r#"<object x="64" y="96"><text>Fish &amp; chips&#33;</text></object>"#)).unwrap();
    assert_eq!(objects(&imported), [r#"4 6 { kind = "sign", text = "Fish & chips!" }"#]);
}

#[test]
fn a_map_that_cannot_be_read_does_not_cost_a_world_the_others() {
    let world = r#"{"maps": [{"fileName": "gone.tmx"}, {"fileName": "a.tmx"}]}"#;
    let project = import_project(&[("w.world", world), ("a.tmx", &map(&floor("walls")))], &Choices::default()).unwrap();
    assert_eq!(project.levels.len(), 1);
    assert_eq!(project.notes, ["dropped the level `gone.tmx`: there is no such file"]);
}
