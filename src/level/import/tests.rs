//! Small foreign files, and the levels that they become.

use super::*;
use crate::level::LoadedLevel;
use crate::sim::{Content, Kind, Tile, TilePos};
use crate::source::Source;

/// Imports the first of `files`.
fn import_files(files: &[(&str, &str)], layers: &LayerNames) -> Result<Imported> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    import(&folder.path().join(files[0].0), layers)
}

fn from_text(text: &str) -> Imported {
    import_files(&[("level.txt", text)], &LayerNames::default()).unwrap()
}

fn from_map(map: &str) -> Result<Imported> {
    import_files(&[("level.tmx", map)], &LayerNames::default())
}

fn refusal(result: Result<Imported>) -> String {
    format!("{:#}", result.err().expect("it should be refused"))
}

fn rows(imported: &Imported) -> Vec<String> {
    imported.level.grid.rows().map(String::from_iter).collect()
}

#[test]
fn every_character_of_the_text_legend_has_a_meaning() {
    let imported = from_text("-----------B*-\nMEgkryGKRYob*F\nX#D%|S?@Q!2<>t\nCUL1[]--------");
    assert_eq!(rows(&imported), ["...........CC.", "@eekrywKRYoCCF", "#XD=:BMM??h|||", "1234||........"]);
    assert_eq!(imported.notes, [""; 0]);

    let level = LoadedLevel::parse(Source::new("saved", &imported.level.to_toml())).unwrap().level;
    let item = |name| Content::Item(Kind::named(name).unwrap().id());
    let blocks = [0, 1, 2, 3].map(|x| level.tile(TilePos::new(x, 3)));
    let expected = [Content::Coins(1), item("mushroom"), item("life")].map(Tile::Brick);
    assert_eq!(blocks[..3], expected);
    assert_eq!(blocks[3], Tile::Hidden(item("life")));
}

#[test]
fn a_pipe_gets_one_plant_beside_whatever_stands_on_it() {
    let imported = from_text("------g--\n--TT--TT-\nM-TT--TTF\nXXXXXXXXX");
    assert_eq!(rows(&imported)[..2], ["..p...ep.", "..||..||."]);
}

#[test]
fn a_guessed_start_is_neither_on_a_side_wall_nor_in_a_pocket() {
    let imported = from_text("------------\nS-----------\nS-----------\nXXXXXXXXXX--\nX-XXXXXXXX--\nXXXXXXXXXX--");
    assert_eq!(rows(&imported)[2], "B@.......F..");
    assert_eq!(imported.notes.len(), 2);
    assert!(imported.notes[0].starts_with("guessed the start"), "{:?}", imported.notes);
}

#[test]
fn text_as_editors_save_it_gives_the_same_level() {
    let untidy = "\u{feff}\r\n  ----\r\n  M-oF  \r\n\r\n  XXXX\r\n\r\n";
    assert_eq!(from_text(untidy).level, from_text("----\nM-oF\nXXXX").level);
}

#[test]
fn a_stray_character_is_listed_and_a_stray_file_is_refused() {
    assert_eq!(from_text("M-~~-F\nXXXXXX").notes, ["dropped the unknown character `~` (2 times)"]);
    let refused = |text: &str| refusal(import_files(&[("a.txt", text)], &LayerNames::default()));
    assert!(refused("Dear diary,\nnothing happened.").contains("neither a Tiled map"));
    assert!(refused("\n\n").contains("empty"));
    assert!(refused("----\n----").contains("no ground"));
    assert!(refused(&"X".repeat(5000)).contains("limit is 4096"));
}

const TILESET: &str =
    r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="gone.png"/></tileset>"#;

/// A map of four tiles by two.
fn map(contents: &str) -> String {
    let size = r#"width="4" height="2" tilewidth="16" tileheight="16""#;
    format!(r#"<?xml version="1.0"?><map version="1.0" orientation="orthogonal" {size}>{TILESET}{contents}</map>"#)
}

fn layer(name: &str, tiles: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{tiles}</data></layer>"#)
}

fn floor(name: &str) -> String {
    layer(name, "0,0,0,0,1,1,1,1")
}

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
    assert_eq!(imported.notes[0], "dropped the layer `fog`");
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
            <object name="lever" x="0" y="0"/>
        </objectgroup>
        <objectgroup name="enemies"><object x="32" y="0" width="16" height="16"/></objectgroup>"#;
    let text = map(&(floor("walls") + objects)).replace(TILESET, r#"<tileset firstgid="1" source="t.tsx"/>"#);
    let imported = import_files(&[("a.tmx", &text), ("t.tsx", tileset)], &LayerNames::default()).unwrap();
    assert_eq!(rows(&imported), ["Foe@", "####"]);
    assert_eq!(
        imported.notes,
        ["dropped the object `lever` in `things`", "moved the start to a free tile, at x 3, y 0"]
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
    let message = refusal(from_map(&text));
    assert!(message.contains("--walls") && message.contains("`rock`, `sky`"), "{message}");

    let named =
        |name: &str| import_files(&[("a.tmx", &text)], &LayerNames { walls: vec![name.into()], ..Default::default() });
    assert_eq!(rows(&named("Rock").unwrap()), ["@..F", "####"]);
    assert!(refusal(named("rok")).contains("no layer of tiles or objects named `rok`"));
    assert_eq!(from_map(&map(&floor("Platforms"))).unwrap().notes[0], "guessed that the layer `Platforms` is solid");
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
