//! `import --art`, on maps whose tiles have 4 by 4 pixels.

use serde_json::json;

use super::*;
use crate::cli::check;
use crate::game::import::art::{Bitmap, CLEAR, Rgba};
use crate::game::load;
use crate::sim::{Plane, Rules, Value};

const RED: Rgba = [255, 0, 0, 255];
const GREEN: Rgba = [0, 255, 0, 255];
const BLUE: Rgba = [0, 0, 255, 255];
const PINK: Rgba = [255, 0, 255, 255];

/// Tile 1 is red, 2 is green with a blue top right corner, and 3 is blue on the left and pink on the right.
/// There is a pink margin of 1, and spacing of 2.
fn tileset() -> Vec<u8> {
    let pixel = |x, y| match (x, y) {
        (1..5, 1..5) => RED,
        (10, 1) | (13..15, 1..5) => BLUE,
        (7..11, 1..5) => GREEN,
        _ => PINK,
    };
    Bitmap::from_fn(18, 6, pixel).to_png().unwrap()
}

fn plain(width: u32, height: u32, color: Rgba) -> Vec<u8> {
    Bitmap::from_fn(width, height, |_, _| color).to_png().unwrap()
}

/// Six tiles by three, with a floor. `tiles` go in the tileset, and `layers` over the floor.
fn map(tiles: &str, layers: &str) -> String {
    format!(
        "<map width='6' height='3' tilewidth='4' tileheight='4' backgroundcolor='#000000'>
         <tileset firstgid='1' tilewidth='4' tileheight='4' margin='1' spacing='2'>
         <image source='art/tiles.png' trans='ff00ff'/>{tiles}</tileset>
         <tileset firstgid='10'><tile id='0'><image source='art/tree.png'/></tile></tileset>
         {}{layers}</map>",
        layer("name='walls'", "0,0,0,0,0,0, 0,0,0,0,0,0, 1,1,1,1,1,1")
    )
}

fn layer(attributes: &str, cells: &str) -> String {
    let rest = ",0".repeat(18 - cells.split(',').count());
    format!("<layer {attributes} width='6' height='3'><data encoding='csv'>{cells}{rest}</data></layer>")
}

fn folder_with(name: &str, text: &str) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    let files =
        [("maps/art/tiles.png", tileset()), ("maps/art/tree.png", plain(4, 8, GREEN)), ("private.png", tileset())];
    for (name, bytes) in files.into_iter().chain([(name, text.into())]) {
        crate::support::write_atomically(&home.path().join(name), bytes).unwrap();
    }
    home
}

fn try_import(home: &Path, name: &str) -> Result<Project> {
    import_with_art(&home.join("maps").join(name), &Choices::default(), &home.join("maps"))
}

/// The pack must pass `check`, and play as the map does without its art.
fn dressed(name: &str, text: &str) -> Project {
    let home = folder_with(&format!("maps/{name}"), text);
    let project = try_import(home.path(), name).unwrap();
    let texts = project.pack_files().into_iter().map(|(name, text)| (name, text.into()));
    let open = |files| load::open_files(home.path(), Folder::in_memory(home.path(), files)).unwrap();
    let loaded = open(Vec::from_iter(texts.chain(project.art.clone())));
    let bare = import(&home.path().join("maps").join(name), &Choices::default()).unwrap().levels[0].level.to_toml();
    let digest = |level: LoadedLevel| level.play_digest(&Rules::default());
    assert_eq!(digest(loaded.levels[0].load().unwrap()), digest(LoadedLevel::parse(Source::new("", &bare)).unwrap()));
    assert_eq!(check::errors(loaded, &Rules::default()).unwrap(), [""; 0]);
    project
}

/// The heading and the frames of the pose that a cell has.
fn pose(project: &Project, plane: Plane, x: i32, y: i32) -> Option<(String, Vec<Bitmap>)> {
    let level = &project.levels[0].level;
    let thing = level.meaning(level.plane(plane)?.get(TilePos::new(x, y)))?;
    let Value::Choice(name) = thing.settings.get("sprite")? else { return None };
    let (sprite, pose) = name.split_once(':')?;
    let file = |extension| &project.art.iter().find(|it| it.0 == format!("sprites/{sprite}.{extension}")).unwrap().1;
    let (text, sheet) = (str::from_utf8(file("txt")).unwrap(), Bitmap::from_png(file("png"), None).unwrap());
    let is_its = |block: &&str| block.split([' ', ']']).take(2).eq(["[sheet", pose]);
    let (heading, numbers) = text.split("\n\n").find(is_its)?.split_once('\n')?;
    let frame = |index: u32| Bitmap::from_fn(4, 4, |x, y| sheet.get(index % 16 * 4 + x, index / 16 * 4 + y));
    Some((heading.into(), numbers.split_whitespace().map(|it| frame(it.parse::<u32>().unwrap() - 1)).collect()))
}

/// A cell's corners, clockwise from the top left.
fn corners(project: &Project, plane: Plane, x: i32, y: i32) -> [Rgba; 4] {
    pose(project, plane, x, y)
        .map_or([CLEAR; 4], |(_, it)| [(0, 0), (3, 0), (3, 3), (0, 3)].map(|(x, y)| it[0].get(x, y)))
}

#[test]
fn tiles_keep_their_pictures_however_they_are_turned() {
    let turned =
        [0_u32, 0x8000_0000, 0x4000_0000, 0xa000_0000, 0x6000_0000].map(|bits| (bits | 2).to_string()).join(",");
    let project = dressed("a.tmx", &map("", &layer("name='one'", &format!("{turned},3"))));
    for (x, blue) in [(0, 1), (1, 0), (2, 2), (3, 2), (4, 0)] {
        let expected: [Rgba; 4] = std::array::from_fn(|corner| if corner == blue { BLUE } else { GREEN });
        assert_eq!(corners(&project, Plane::Back(0), x, 0), expected, "{x}");
    }
    assert_eq!(corners(&project, Plane::Back(0), 5, 0), [BLUE, CLEAR, CLEAR, BLUE]);
    assert_eq!(corners(&project, Plane::Tiles, 0, 2), [RED; 4]);
    assert!(project.levels[0].level.to_toml().contains("sky = [\"#000000\"]"));
}

#[test]
fn layers_lie_behind_or_in_front_and_are_mixed_or_hidden_as_in_the_map() {
    let layers = [
        layer("name='one'", "1"),
        layer("name='two' opacity='0.5'", "2,2"),
        layer("name='three' visible='0'", "0,0,1"),
        layer("name='foreground'", "0,0,0,1"),
    ];
    let project = dressed("a.tmx", &map("", &layers.concat()));
    assert_eq!(corners(&project, Plane::Back(0), 0, 0)[0], [127, 128, 0, 255]);
    assert_eq!(corners(&project, Plane::Back(0), 1, 0)[0], [0, 128, 0, 255]);
    assert_eq!(corners(&project, Plane::Back(0), 2, 0), [CLEAR; 4]);
    assert_eq!(corners(&project, Plane::Front(0), 3, 0), [RED; 4]);

    let many = String::from_iter((0..12).map(|index| layer("name='decor'", &format!("{}1", "0,".repeat(index)))));
    let objects = "<objectgroup><object type='start' x='0' y='4'/></objectgroup>";
    let project = dressed("a.tmx", &map("", &(many + objects)));
    assert_eq!(project.levels[0].level.layers.back.len(), 8);
    assert_eq!([0, 4].map(|x| corners(&project, Plane::Back(0), x, 0)), [[RED; 4]; 2]);
}

#[test]
fn objects_and_images_are_cut_along_the_grid() {
    let layers = "<imagelayer name='far' repeatx='1' offsety='-6'><image source='art/tree.png'/></imagelayer>
        <objectgroup name='things'><object gid='10' x='6' y='8'/><object gid='10' x='16' y='0' rotation='90'/></objectgroup>";
    let project = dressed("a.tmx", &map("", layers));
    assert_eq!(corners(&project, Plane::Back(0), 3, 0), [GREEN, GREEN, CLEAR, CLEAR]);
    assert_eq!(corners(&project, Plane::Back(1), 1, 1), [CLEAR, GREEN, GREEN, CLEAR]);
    assert_eq!(corners(&project, Plane::Back(1), 2, 0), [GREEN, CLEAR, CLEAR, GREEN]);
    assert_eq!([4, 5].map(|x| corners(&project, Plane::Back(1), x, 0)), [[GREEN; 4]; 2]);
}

#[test]
fn a_coin_takes_its_animation_with_it_and_leaves_nothing_behind() {
    let coin =
        "<tile id='1' type='coin'><animation><frame tileid='0' duration='100'/><frame tileid='1' duration='200'/>
        </animation></tile>";
    let project = dressed("a.tmx", &map(coin, &layer("name='one'", "0,0,2")));
    let (heading, frames) = pose(&project, Plane::Tiles, 2, 0).unwrap();
    assert!(heading.ends_with("every 6]"), "{heading}");
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.get(0, 0))), [RED, GREEN, GREEN]);
    assert_eq!(project.levels[0].level.layers.count(), 0);
}

#[test]
fn an_ldtk_grid_takes_the_tiles_of_its_rules_and_an_entity_its_own() {
    let floor = Vec::from_iter((0..6).map(|x| json!({"px": [4 * x, 4], "src": [7, 1], "f": x % 4})));
    let slime =
        json!({"__identifier": "Enemy", "px": [8, 0], "__tile": {"tilesetUid": 7, "x": 1, "y": 1, "w": 4, "h": 4}});
    let level = json!({"identifier": "A", "pxWid": 24, "pxHei": 8, "__bgColor": "#102030", "layerInstances": [
        {"__identifier": "Entities", "__type": "Entities", "__gridSize": 4, "entityInstances": [slime]},
        {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 4, "__cWid": 6, "__cHei": 2, "__tilesetDefUid": 7,
         "intGridCsv": [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1], "autoLayerTiles": floor},
    ]});
    let tilesets = json!([{"uid": 7, "relPath": "art/tiles.png", "tileGridSize": 4}]);
    let project = dressed("a.ldtk", &json!({"defs": {"tilesets": tilesets}, "levels": [level]}).to_string());
    for (x, blue) in [(0, 1), (1, 0), (2, 2), (3, 3)] {
        assert_eq!(corners(&project, Plane::Tiles, x, 1)[blue], BLUE, "{x}");
    }
    assert_eq!(corners(&project, Plane::Tiles, 2, 0), [RED; 4]);
}

#[test]
fn a_picture_outside_the_maps_folder_is_refused_unless_its_folder_is_named() {
    let home = folder_with("maps/a.tmx", &map("", "").replace("art/tiles.png", "..\\private.png"));
    let refusal = |name| format!("{:#}", try_import(home.path(), name).err().unwrap());
    assert!(refusal("a.tmx").contains("--art-from"));
    let allowed = import_with_art(&home.path().join("maps/a.tmx"), &Choices::default(), home.path());
    assert_eq!(corners(&allowed.unwrap(), Plane::Tiles, 0, 2), [RED; 4]);

    let write = |name: &str, image: &str| {
        std::fs::write(home.path().join("maps").join(name), map("", "").replace("art/tiles.png", image)).unwrap();
    };
    write("whole.tmx", &home.path().join("private.png").to_string_lossy());
    let project = try_import(home.path(), "whole.tmx").unwrap();
    assert!(project.art.is_empty() && project.notes[0].ends_with("there is no such file"), "{:?}", project.notes);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../private.png", home.path().join("maps/link.png")).unwrap();
        write("link.tmx", "link.png");
        assert!(refusal("link.tmx").contains("--art-from"));
    }
}

#[test]
fn without_its_picture_a_map_has_the_games_look_and_a_vast_picture_is_refused_unread() {
    let project = dressed("a.tmx", &map("", "").replace("art/tiles.png", "a.tmx"));
    assert!(project.notes[0].ends_with("it is not a PNG"));
    assert_eq!(rows(&project.levels[0])[2], "######");

    let (home, mut header) = (folder_with("maps/a.tmx", &map("", "")), Vec::new());
    drop(png::Encoder::new(&mut header, 9000, 9000).write_header().unwrap());
    std::fs::write(home.path().join("maps/art/tiles.png"), header).unwrap();
    assert!(format!("{:#}", try_import(home.path(), "a.tmx").err().unwrap()).contains("past the limit"));
}

#[test]
fn odd_numbers_in_what_is_drawn_cause_no_panic() {
    let layers = "<imagelayer repeatx='1' repeaty='1' offsetx='N' x='N'><image source='art/tree.png'/></imagelayer>
        <objectgroup opacity='N'><object gid='2' x='N' y='4' width='N' height='N' rotation='N'/></objectgroup>";
    let tiles = "<tileoffset x='N' y='N'/><tile id='0'><animation><frame tileid='N' duration='N'/></animation></tile>";
    for number in ["0", "-1", "-4", "1e300", "-1e300", "1e-300", "4294967295"] {
        for text in
            [map("", layers), map(tiles, ""), map("", "").replace("margin='1' spacing='2'", "margin='N' spacing='N'")]
        {
            let home = folder_with("maps/a.tmx", &text.replace("'N'", &format!("'{number}'")));
            assert_eq!(fault(&try_import(home.path(), "a.tmx").unwrap().levels[0]), None, "{number}");
        }
    }
}

#[test]
fn a_box_of_bricks_is_cut_into_each_and_a_clear_tile_of_the_background_shows_nothing() {
    let bricks = "<objectgroup><object type='brick' gid='2' x='8' y='8' width='8' height='8'/></objectgroup>";
    let project = dressed("a.tmx", &map("", &(layer("name='background'", "4") + bricks)));
    assert_eq!(corners(&project, Plane::Tiles, 3, 0), [GREEN, BLUE, GREEN, GREEN]);
    assert_eq!(corners(&project, Plane::Tiles, 2, 1), [GREEN; 4]);
    assert!(rows(&project.levels[0])[0].starts_with('.'));
}
