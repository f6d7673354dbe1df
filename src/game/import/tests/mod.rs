//! Small foreign files, and the levels that they become.

mod art;
mod catalog;
mod guesses;
mod ldtk;
mod lifts;
mod limits;
mod tiled;

use super::*;
use crate::game::level::LoadedLevel;
use crate::sim::{Content, Kind, Tile, TilePos};
use crate::support::Source;

/// Imports the first of `files`.
fn import_project(files: &[(&str, &str)], choices: &Choices) -> Result<Project> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    import(&folder.path().join(files[0].0), choices)
}

fn import_files(files: &[(&str, &str)], choices: &Choices) -> Result<Imported> {
    Ok(import_project(files, choices)?.levels.remove(0))
}

/// One of the maps in tests/maps.
fn fixture(name: &str) -> Result<Imported> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/maps").join(name);
    Ok(import(&path, &Choices::default())?.levels.remove(0))
}

/// Each as its column, its row and its legend entry.
fn objects(imported: &Imported) -> Vec<String> {
    let describe = |it: &crate::game::level::Object| {
        format!("{} {} {}", it.at.x, it.at.y, crate::game::level::thing_value(&it.thing))
    };
    imported.level.objects.iter().map(describe).collect()
}

/// What `check` would say against the file that `import` writes.
fn fault(imported: &Imported) -> Option<String> {
    LoadedLevel::parse(Source::new("saved", &imported.level.to_toml())).err().map(|error| error.to_string())
}

fn has_note(imported: &Imported, start: &str) -> bool {
    imported.notes.iter().any(|note| note.starts_with(start))
}

fn from_text(text: &str) -> Imported {
    import_files(&[("level.txt", text)], &Choices::default()).unwrap()
}

fn from_map(map: &str) -> Result<Imported> {
    import_files(&[("level.tmx", map)], &Choices::default())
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
    assert_eq!(from_text("M-~~-F\nXXXXXX").notes, ["dropped the unknown character `~`, at x 2, y 0 and at x 3, y 0"]);
    let refused = |text: &str| refusal(import_files(&[("a.txt", text)], &Choices::default()));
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

/// A map of 16-pixel tiles, with a layer for each name and picture. A digit is that tile, and `.` is none.
fn drawn(layers: &[(&str, &[&str])], rest: &str) -> String {
    let size = format!(r#"width="{}" height="{}""#, layers[0].1[0].len(), layers[0].1.len());
    let layer = |(name, rows): &(&str, &[&str])| {
        let tiles: String = rows.concat().replace('.', "0").chars().flat_map(|tile| [tile, ',']).collect();
        format!(r#"<layer name="{name}" {size}><data encoding="csv">{tiles}</data></layer>"#)
    };
    format!(r#"<map {size} tilewidth="16" tileheight="16">{}{rest}</map>"#, String::from_iter(layers.iter().map(layer)))
}

/// A map of 16 tiles by 8, with a floor and these objects.
fn field(objects: &str) -> String {
    let mut rows = ["................"; 8];
    rows[7] = "1111111111111111";
    drawn(&[("walls", &rows)], &format!(r#"<objectgroup name="things">{objects}</objectgroup>"#))
}

fn properties(list: &[(&str, &str)]) -> String {
    let each = list.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", String::from_iter(each))
}

fn layer(name: &str, tiles: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{tiles}</data></layer>"#)
}

fn floor(name: &str) -> String {
    layer(name, "0,0,0,0,1,1,1,1")
}
